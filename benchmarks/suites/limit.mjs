/** A table of ten times the memory limit, in a process of its own whose resident size is watched. */
import { execFileSync } from 'node:child_process';
import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { split } from '../data/ranges.mjs';
import { MAX_TERM_BYTES, spellUuid } from '../data/terms.mjs';
import { inScratch } from '../support/cache.mjs';
import { figure, megabytes, table, targets } from '../support/report.mjs';

const LIMITS_MB = [32, 128];
/** What the values of a row take: an integer, a UUID and a note of two. */
const ROW_BYTES = 8 + 3 * MAX_TERM_BYTES;

export const engines = ['ordinaldb'];
export const datasets = () => [];

function* csvOf(rowCount) {
  const bytes = Buffer.alloc(MAX_TERM_BYTES);
  const uuid = (rank) => bytes.toString('latin1', 0, spellUuid(rank, bytes, 0));
  const line = (id) => `${id},${uuid(3 * id)},${uuid(3 * id + 1)}${uuid(3 * id + 2)}\n`;
  yield 'id,name,note\n';
  for (const { from, count } of split({ from: 0, count: rowCount }, 10_000))
    yield Array.from({ length: count }, (_, index) => line(from + index)).join('');
}

export async function measure(_engine, { scale }) {
  const runs = [];
  for (const limit of LIMITS_MB.map((size) => size * scale * 2 ** 20)) {
    const rowCount = 10 * Math.ceil(limit / ROW_BYTES);
    await inScratch(async (folder) => {
      const file = join(folder, 'rows.csv');
      await writeFile(file, csvOf(rowCount));
      const args = [join(import.meta.dirname, '../support/ten-times.mjs'), join(folder, 'db'), file, limit, rowCount];
      runs.push({ limit, rowCount, steps: JSON.parse(execFileSync(process.execPath, args)) });
    });
  }
  return runs;
}

export function report({ ordinaldb: runs }) {
  const nameOf = (limit) => `${limit / 2 ** 20} MB`;
  return {
    blocks: [
      targets(
        runs.map(({ limit, rowCount, steps }) => [
          `${figure(rowCount)} rows: resident memory is at most 300 MB over the limit of ${nameOf(limit)}`,
          (Object.values(steps).at(-1).peak - limit) / 1e6,
          ' MB over',
          (size) => size <= 300,
        ]),
      ),
      table(
        ['limit', 'step', 'seconds', 'peak resident MB so far'],
        runs.flatMap(({ limit, steps }) =>
          Object.entries(steps).map(([label, { ms, peak }]) => [
            nameOf(limit),
            label,
            figure(ms / 1000),
            megabytes(peak),
          ]),
        ),
        2,
      ),
    ],
  };
}
