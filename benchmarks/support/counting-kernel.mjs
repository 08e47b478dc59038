/** The engine's counting kernel with nothing around it: the least time that a count by ordinal could take. */
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { random } from '../data/terms.mjs';
import { ROOT } from './build.mjs';
import { THREADS } from './limits.mjs';
import { timed, warmMedian } from './measure.mjs';

const [PAGE_BYTES, CALL_ROWS, BYTE_LANE] = [65536, 65536, 0];

/** One thread's time for its share of the rows, as if the threads shared them out at no cost. */
export async function countingKernelMs(rowCount, termCount) {
  const [, base64] = /BASE64: string = '(.*)'/.exec(
    readFileSync(join(ROOT, 'packages/runtime/src/kernels/compiled.ts')),
  );
  const share = Math.ceil(rowCount / THREADS / CALL_ROWS) * CALL_ROWS;
  const pages = 2 + share / PAGE_BYTES;
  const memory = new WebAssembly.Memory({ initial: pages, maximum: pages, shared: true });
  const { instance } = await WebAssembly.instantiate(Buffer.from(base64, 'base64'), { env: { memory } });
  const ordinals = new Uint8Array(memory.buffer, PAGE_BYTES, share);
  for (let row = 0; row < share; row++) ordinals[row] = 1 + random(0, row) * termCount;
  const count = () => {
    for (let first = 0; first < share; first += CALL_ROWS)
      instance.exports.countCodes(BYTE_LANE, PAGE_BYTES + first, CALL_ROWS, 0);
  };
  return (await warmMedian(() => timed(count), 1)).ms;
}
