/** Column types and values that Elasticsearch does not have, so that it cannot be asked. */

import { open } from 'ordinaldb';
import { afterAll, beforeAll, expect, test } from 'vitest';

let db = null;
beforeAll(async () => {
  db = await open(':memory:');
  await db.sql(`
    CREATE TABLE t (id TINYINT, price DECIMAL(10, 2), wide DECIMAL(38, 0), day DATE, at TIMESTAMP, "__proto__" VARCHAR);
    INSERT INTO t VALUES
      (1, 0.10, '100000000000000000001', '2024-02-29', '2024-02-29 12:00:00.000001', 'constructor'),
      (2, 0.20, '100000000000000000002', '2024-02-29', '2024-02-29 12:00:00.000999', '__proto__'),
      (4, -7.25, '-3', '1969-12-31', '1969-12-31 23:59:59.999999', '__proto__'),
      (8, NULL, NULL, NULL, NULL, NULL)`);
});
afterAll(() => db.close());

const answer = async (aggregation, query) =>
  (await db.table('t').search({ size: 0, query, aggs: { a: aggregation } })).aggregations.a;

const LEAP_DAY = Date.UTC(2024, 1, 29);
const LEAP_NOON = Date.UTC(2024, 1, 29, 12);

// Ids are powers of two, so their sum names the rows.
test.each([
  [{ term: { price: 0.1 } }, 1],
  [{ term: { price: 0.101 } }, 0],
  [{ range: { price: { gt: 0.099, lt: '0.2' } } }, 1],
  [{ range: { price: { lte: -7.249 } } }, 4],
  [{ range: { price: { gt: -1e-300 } } }, 3],
  [{ term: { wide: '100000000000000000002' } }, 2],
  [{ term: { id: 1000 } }, 0],
  [{ terms: { id: [1000, 2, -1000] } }, 2],
  [{ range: { id: { gt: -1e30, lt: 1e30 } } }, 15],
  [{ range: { id: { gte: 128 } } }, 0],
  [{ range: { price: { lte: 1e300 } } }, 7],
  [{ term: { day: '2024-02-29' } }, 3],
  [{ term: { day: LEAP_NOON } }, 0],
  [{ terms: { day: ['1969-12-31', LEAP_NOON] } }, 4],
  [{ range: { day: { lt: '2024-02-29T00:00:00.001Z' } } }, 7],
  [{ range: { day: { gt: '1969-12-31' } } }, 3],
  [{ term: { at: new Date(LEAP_NOON) } }, 3],
  [{ terms: { at: [-1, LEAP_NOON] } }, 7],
  [{ range: { at: { gt: LEAP_NOON } } }, 0],
  [{ range: { at: { lte: -1 } } }, 4],
  [{ range: { at: { lt: 2024 } } }, 4],
  [{ range: { at: { lt: 'now+999999999y' } } }, 7],
])('%j matches the rows that add up to %d', async (query, sum) => {
  expect(await answer({ sum: { field: 'id' } }, query)).toEqual({ value: sum });
});

// biome-ignore format: a case to a line
test.each([
  [{ field: 'price' }, [[-7.25, 1], [0.1, 1], [0.2, 1]]],
  [{ field: 'price', missing: 0.1, size: 1 }, [[0.1, 2]]],
  [{ field: 'price', missing: 0.105, exclude: [-7.25] }, [[0.1, 1], [0.105, 1], [0.2, 1]]],
  [{ field: 'wide' }, [[-3, 1], [100000000000000000001n, 1], [100000000000000000002n, 1]]],
  [{ field: 'day', missing: LEAP_NOON }, [[LEAP_DAY, 2], [-86_400_000, 1], [LEAP_NOON, 1]]],
  [{ field: 'at' }, [[LEAP_NOON, 2], [-1, 1]]],
  [{ field: 'at', missing: -1, include: [-1] }, [[-1, 2]]],
  [{ field: '__proto__' }, [['__proto__', 2], ['constructor', 1]]],
])('the terms of %j', async (terms, expected) => {
  const { buckets } = await answer({ terms });
  expect(buckets.map((bucket) => [bucket.key, bucket.doc_count])).toEqual(expected);
});

test.each([
  [{ sum: { field: 'price' } }, { value: -6.95 }],
  [{ sum: { field: 'wide' } }, { value: 2e20 }],
  [{ cardinality: { field: 'at' } }, { value: 2 }],
  [{ min: { field: 'at' } }, { value: -1, value_as_string: '1969-12-31T23:59:59.999Z' }],
  [{ max: { field: 'day' } }, { value: LEAP_DAY, value_as_string: '2024-02-29T00:00:00.000Z' }],
  [{ max: { field: 'day', missing: LEAP_NOON } }, { value: LEAP_NOON, value_as_string: '2024-02-29T12:00:00.000Z' }],
  [{ sum: { field: 'day', format: 'epoch_millis' } }, { value: 3418243200000, value_as_string: '3418243200000' }],
])('%j gives %j', async (aggregation, result) => {
  expect(await answer(aggregation)).toEqual(result);
});

test('an aggregation may be named __proto__', async () => {
  const aggs = JSON.parse('{"__proto__": {"max": {"field": "id"}}}');
  const { aggregations } = await db.table('t').search({ size: 0, aggs });
  expect(JSON.stringify(aggregations)).toBe('{"__proto__":{"value":8}}');
});

test('a NULL array takes the missing value, beside an array of NULL', async () => {
  await db.sql(
    'CREATE TABLE lists (id INTEGER, items INTEGER[] PLAIN); INSERT INTO lists VALUES (1, [NULL]), (2, NULL)',
  );
  const aggs = { a: { avg: { field: 'items', missing: 7 } } };
  const { aggregations } = await db.table('lists').search({ size: 0, query: { term: { id: 2 } }, aggs });
  expect(aggregations.a.value).toBe(7);
});
