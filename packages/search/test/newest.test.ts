import { open } from 'ordinaldb';
import { afterAll, expect, test } from 'vitest';

const db = await open(':memory:', { tuning: { mergeFactor: Infinity } });
afterAll(() => db.close());

test('hits sorted by a date skip the blocks that cannot win, but for ties within a millisecond', async () => {
  await db.sql('CREATE TABLE t (id INTEGER, "at" TIMESTAMP)');
  // Each millisecond has four rows, and straddles two commits.
  for (let first = 2; first < 66; first += 4)
    await db.sql(
      `INSERT INTO t SELECT range, TIMESTAMP '2024-01-01' + to_microseconds(250 * range) FROM range(${first}, ${first + 4})`,
    );
  const idsOf = async (...sort) =>
    (await db.table('t').search({ size: 4, sort })).hits.hits.map(({ _source }) => _source.id);
  expect(await idsOf({ at: 'desc' }, { id: 'asc' })).toEqual([64, 65, 60, 61]);
  expect(await idsOf({ at: 'asc' }, { id: 'desc' })).toEqual([3, 2, 7, 6]);
  const plan = await db.sql(`EXPLAIN SELECT id FROM t ORDER BY date_trunc('millisecond', "at") DESC LIMIT 4`);
  expect(plan.tuples().join()).toMatch(/Scan t.* where .*at.* >= /);
});
