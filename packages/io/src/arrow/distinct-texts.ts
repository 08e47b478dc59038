import type { FlatFrameColumn } from '@ordinaldb/columns';
import { take } from '../frame-columns.ts';

type Texts = Extract<FlatFrameColumn, { form: 'text' }>;

/** So that no texts can be chosen to collide. */
const SEED = Math.floor(Math.random() * 2 ** 31);

/** The distinct texts that are not NULL, and each row's index in them. Making a string of each would cost far more. */
export function distinctTexts(texts: Texts): { terms: FlatFrameColumn; indices: Int32Array } {
  const { offsets, nulls } = texts;
  const bytes = Buffer.from(texts.bytes.buffer, texts.bytes.byteOffset, texts.bytes.length);
  const indices = new Int32Array(offsets.length - 1);
  const [rows, hashes] = [new Int32Array(indices.length), new Int32Array(indices.length)];
  const shift = Math.clz32(2 * indices.length + 1);
  const slots = new Int32Array(2 ** (32 - shift)).fill(-1);
  let count = 0;
  for (let row = 0; row < indices.length; row++) {
    if (nulls?.[row]) continue;
    const [start, end] = [offsets[row], offsets[row + 1]];
    let hash = SEED;
    for (let at = start; at < end; at++) hash = Math.imul(hash + bytes[at] + 1, 0x9e3779b1) ^ (hash >>> 15);
    const differs = (term: number): boolean =>
      hashes[term] !== hash || bytes.compare(bytes, start, end, offsets[rows[term]], offsets[rows[term] + 1]) !== 0;
    let slot = hash >>> shift;
    while (slots[slot] >= 0 && differs(slots[slot])) slot = (slot + 1) % slots.length;
    if (slots[slot] < 0) {
      rows[count] = row;
      hashes[count] = hash;
      slots[slot] = count++;
    }
    indices[row] = slots[slot];
  }
  return { terms: count === indices.length ? texts : take(texts, rows.subarray(0, count)), indices };
}
