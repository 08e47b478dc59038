/** What small work costs: starting the command, a prepared query on a small table, and a prepared lookup by key. */
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { CLI, library } from '../support/build.mjs';
import { inScratch } from '../support/cache.mjs';
import { THREADS } from '../support/limits.mjs';
import { median, timed } from '../support/measure.mjs';
import { figure, targets } from '../support/report.mjs';

/** A prime, so that its multiples come in no order. */
const KEY_COUNT = 1_000_003;

export const engines = ['ordinaldb'];
export const datasets = () => [];

async function medianOf(count, work) {
  const times = [];
  while (times.length < count) times.push((await timed(work)).ms);
  return { ms: median(times) };
}

export const measure = () =>
  inScratch(async (folder) => {
    const db = await (await library()).open(folder, { threads: THREADS });
    await db.sql("CREATE TABLE t AS SELECT range AS id, 'name-' || range % 100 AS name FROM range(10000)");
    const query = await db.prepare(
      'SELECT name, count(*) FROM t WHERE id > $1 GROUP BY name ORDER BY 2 DESC, 1 LIMIT 5',
    );
    const prepared = await medianOf(2000, () => query.run([5000]));
    await db.sql(`CREATE TABLE keyed (id BIGINT PRIMARY KEY, name VARCHAR, amount DOUBLE);
      INSERT INTO keyed SELECT range * 7919 % ${KEY_COUNT}, 'name-' || range % 100, range / 7 FROM range(${KEY_COUNT})`);
    const byKey = await db.prepare('SELECT * FROM keyed WHERE id = $1');
    let id = 0;
    const lookup = await medianOf(5000, async () => {
      id = (id + 104_729) % KEY_COUNT;
      assert.equal((await byKey.run([id])).rows()[0].id, id);
    });
    await db.close();
    const node = (...args) => medianOf(15, () => execFileSync(process.execPath, args));
    return {
      prepared,
      lookup,
      bare: await node('-e', ''),
      command: await node(CLI, 'sql', folder, 'SELECT count(*) FROM t'),
    };
  });

export function report({ ordinaldb: { prepared, lookup, bare, command } }) {
  const start = `\`ordinaldb sql\` of a count within 100 ms of bare \`node\`, which takes ${figure(bare.ms)} ms`;
  return {
    blocks: [
      targets([
        [start, command.ms - bare.ms, ' ms more', (ms) => ms <= 100],
        ['A prepared filter, group and top 5 of 10,000 rows under 1 ms', prepared.ms, ' ms', (ms) => ms < 1],
        ['A prepared lookup among a million unordered keys within 0.2 ms', lookup.ms, ' ms', (ms) => ms <= 0.2],
      ]),
    ],
  };
}
