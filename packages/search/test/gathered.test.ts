/** A word with few matches has its rows gathered from many segments. The same rows, found by a scan, are read by block. */

import { open } from 'ordinaldb';
import { afterAll, beforeAll, expect, test } from 'vitest';

const ROWS = 9000;
const db = await open(':memory:', { threads: 2, aggregateCache: false, tuning: { mergeFactor: Infinity } });

beforeAll(async () => {
  await db.sql('CREATE TABLE t (id INTEGER, body VARCHAR, room VARCHAR, tags VARCHAR[], n DOUBLE)');
  for (let first = 0; first < 3 * ROWS; first += ROWS) {
    await db.sql(`INSERT INTO t (id, body, room, tags, n)
      SELECT range, CASE WHEN range % 41 = 0 THEN 'rare word' ELSE 'word' END,
        CASE WHEN range % 7 > 0 THEN 'room ' || range % 5003 END,
        CASE WHEN range % 3 > 0 THEN ['t' || range % 4, 'u' || range % 5] END, nullif(range % 11, 0)
      FROM range(${first}, ${first + ROWS})`);
    if (first === 0) await db.sql(`ALTER TABLE t ADD COLUMN late VARCHAR`);
  }
  await db.sql(`DELETE FROM t WHERE id % 10 = 0; UPDATE t SET late = 'l' || id % 2 WHERE id > ${2.5 * ROWS}`);
});
afterAll(() => db.close());

test.each([
  'SELECT * FROM t WHERE $ ORDER BY id',
  'SELECT room, count(*), max(n) FROM t WHERE $ GROUP BY room ORDER BY ALL',
  `SELECT id, tags FROM t WHERE $ AND room LIKE '%1' AND n > 3 ORDER BY room DESC, id LIMIT 9`,
  'SELECT late, unnest(tags) AS tag, id FROM t WHERE $ ORDER BY ALL',
])('%s', async (sql) => {
  const [gathered, scanned] = [`match(body, 'rare')`, 'id % 41 = 0'].map((test) => sql.replace('$', test));
  expect((await db.sql(`EXPLAIN ${gathered}`)).tuples().join()).toContain('gathered');
  expect((await db.sql(gathered)).tuples()).toEqual((await db.sql(scanned)).tuples());
});

test('a later plan of a search reads what an earlier one gathered', async () => {
  const best = { top_hits: { size: 2, sort: ['id'] } };
  const aggs = {
    rooms: { terms: { field: 'room', order: { n: 'desc' } }, aggs: { n: { max: { field: 'n' } }, best } },
  };
  const search = (filter) => db.table('t').search({ size: 0, query: { bool: { filter } }, aggs });
  const [found, every] = [[{ match: { body: 'rare' } }], [{ script: { script: `doc['id'].value % 41 == 0` } }]];
  const { aggregations } = await search(found);
  const expected = await db.sql(`SELECT room, count(*) FROM t WHERE id % 41 = 0 AND room NOTNULL
    GROUP BY room ORDER BY max(n) DESC NULLS LAST, room LIMIT 10`);
  expect(aggregations.rooms.buckets.map(({ key, best }) => [key, best.hits.total.value])).toEqual(expected.tuples());
  expect(aggregations.rooms.buckets.map(({ best }) => best.hits.hits[0]._source.room)).toEqual(
    expected.tuples().map(([room]) => room),
  );
  expect((await search(every)).aggregations).toEqual(aggregations);
});
