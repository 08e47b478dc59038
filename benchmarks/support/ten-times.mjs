/** A program: takes a CSV file through every step under a memory limit, and prints what each cost. */
import assert from 'node:assert/strict';
import { setTimeout as sleep } from 'node:timers/promises';
import { library } from './build.mjs';
import { THREADS } from './limits.mjs';
import { peakResidentBytes, timed } from './measure.mjs';

const [folder, file, limit, rows] = process.argv.slice(2);
const rowCount = Number(rows);
const db = await (await library()).open(folder, { threads: THREADS, memoryLimit: Number(limit) });

const STEPS = {
  import: async () => assert.equal((await db.import('t', file)).rowCount, rowCount),
  'delete a tenth and merge': () => db.sql('DELETE FROM t WHERE id % 10 = 0; OPTIMIZE t'),
  async 'group by a unique key'() {
    const groups = 'SELECT name, count(*) AS n, max(note) AS note FROM t GROUP BY name';
    const result = await db.sql(`SELECT count(*), max(n), count(note) FROM (${groups})`);
    assert.deepEqual(result.tuples(), [[rowCount * 0.9, 1, rowCount * 0.9]]);
  },
  async 'sort, and stream to a slow reader'() {
    let [last, count] = ['', 0];
    for await (const batch of db.stream('SELECT name, id, note FROM t ORDER BY name')) {
      if (count === 0) await sleep(2000);
      for (const name of batch.getChild('name')) {
        assert(name > last);
        last = name;
        count++;
      }
    }
    assert.equal(count, rowCount * 0.9);
  },
};

const steps = {};
for (const [label, run] of Object.entries(STEPS))
  steps[label] = { ms: (await timed(run)).ms, peak: peakResidentBytes() };
await db.close();
console.log(JSON.stringify(steps));
