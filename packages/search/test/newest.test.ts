import { open } from 'ordinaldb';
import { afterAll, expect, test } from 'vitest';

const db = await open(':memory:', { tuning: { mergeFactor: Infinity } });
afterAll(() => db.close());

test('hits sorted by a date skip the blocks that cannot win, but for ties within a millisecond', async () => {
  await db.sql('CREATE TABLE t (id BIGINT, "at" TIMESTAMP)');
  // Each millisecond has four rows, and straddles two commits.
  for (let first = 2; first < 66; first += 4)
    await db.sql(
      `INSERT INTO t SELECT range, TIMESTAMP '2024-01-01' + to_microseconds(250 * range) FROM range(${first}, ${first + 4})`,
    );
  const idsOf = async (...sort) =>
    (await db.table('t').search({ size: 4, sort })).hits.hits.map(({ _source }) => _source.id);
  expect(await idsOf({ at: 'desc' }, { id: 'asc' })).toEqual([64, 65, 60, 61]);
  expect(await idsOf({ at: 'asc' }, { id: 'desc' })).toEqual([3, 2, 7, 6]);
  for (const order of ['asc', 'desc']) {
    for (const first of ['at', 'id']) {
      const sort = [{ [first]: order }, { id: 'asc' }];
      const { hits } = await db.table('t').search({ size: 100, sort });
      const paged = [];
      while (paged.length < hits.hits.length)
        paged.push(...(await db.table('t').search({ size: 7, sort, search_after: paged.at(-1)?.sort })).hits.hits);
      expect(paged).toEqual(hits.hits);
    }
  }
  const byId = await db.sql('EXPLAIN SELECT id FROM t ORDER BY CASE WHEN id IS NULL THEN 0 ELSE id END DESC LIMIT 4');
  expect(byId.tuples().join()).toMatch(/Scan t.* where .*id >= /);
  await db.sql('INSERT INTO t VALUES (NULL, NULL)');
  expect(await idsOf({ id: { order: 'desc', missing: 64 } })).toEqual([65, 64, undefined, 63]);
  const plan = await db.sql(`EXPLAIN SELECT id FROM t ORDER BY date_trunc('millisecond', "at") DESC LIMIT 4`);
  expect(plan.tuples().join()).toMatch(/Scan t.* where .*at.* >= /);
});
