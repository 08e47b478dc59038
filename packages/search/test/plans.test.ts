/** What a search asks of the engine, on a table with too many terms to compute everything for all of them. */

import { frameColumnOf, INTEGER, VARCHAR } from '@ordinaldb/columns';
import { Engine } from '@ordinaldb/exec';
import { Search } from '@ordinaldb/search';
import { afterAll, beforeAll, expect, test } from 'vitest';

const ROW_COUNT = 240_000;
const USER_COUNT = ROW_COUNT / 2;
const COLUMNS = [
  { name: 'id', type: INTEGER, of: (id) => id },
  { name: 'user', type: VARCHAR, of: (id) => `u${String(id % USER_COUNT).padStart(6, '0')}` },
  { name: 'shop', type: VARCHAR, of: (id) => `s${id % 7}` },
];

let engine = null;
beforeAll(async () => {
  const workerUrl = new URL('../../../dist/worker.js', import.meta.url);
  engine = await Engine.open(undefined, { workerUrl, threads: 2, memoryBytes: 2 ** 29, readOnly: false });
  const ids = Array.from({ length: ROW_COUNT }, (_, id) => id);
  const frame = { rowCount: ROW_COUNT, columns: COLUMNS.map(({ type, of }) => frameColumnOf(ids.map(of), type)) };
  await engine.store.append({ name: 't', columns: COLUMNS.map(({ name, type }) => ({ name, type })) }, [frame]);
});
afterAll(() => engine.close());

/** The result of one aggregation, and how many rows each of its plans gave. */
async function trace(aggregation, filter) {
  const query = await engine.begin();
  const rowCounts = [];
  const traced = {
    table: (name) => query.table(name),
    distinctBound: (table, column) => query.distinctBound(table, column),
    match: (scan) => query.match(scan),
    async *frames(plan) {
      rowCounts.push(0);
      for await (const frame of query.frames(plan)) {
        rowCounts[rowCounts.length - 1] += frame.rowCount;
        yield frame;
      }
    },
  };
  try {
    const { aggregations } = await new Search(
      traced,
      { tables: ['t'] },
      { size: 0, query: filter, aggs: { a: aggregation } },
    ).next();
    return { rowCounts, buckets: aggregations.a.buckets };
  } finally {
    await query.end();
  }
}

const terms = (field, options, aggs) => ({ terms: { field, ...options }, aggs });
const mean = { avg: { field: 'id' } };
const first100 = { range: { id: { lt: 100 } } };

test.each([
  ['only the winners leave the engine', terms('user'), undefined, [10]],
  ['metrics of few groups share their pass', terms('shop', {}, { mean }), undefined, [7]],
  ['so do metrics of few rows', terms('user', {}, { mean }), first100, [10]],
  ['and metrics that rank', terms('user', { order: { mean: 'desc' } }, { mean }), undefined, [10]],
  ['other metrics wait for the winners', terms('user', {}, { mean }), undefined, [10, 10]],
  ['a level is one plan', terms('user', { size: 500 }, { b: terms('shop', { size: 1 }) }), undefined, [500, 500]],
  ['missing costs one row', terms('user', { missing: 'none' }), undefined, [11]],
  ['empty buckets cost a page of terms', terms('user', { min_doc_count: 0 }), first100, [10, 10]],
  ['no match runs no plan', terms('user', {}, { mean }), { term: { shop: 'absent' } }, []],
])('%s', async (_name, aggregation, filter, rowCounts) => {
  expect((await trace(aggregation, filter)).rowCounts).toEqual(rowCounts);
});

test('metrics that waited are those of their own buckets, at each level', async () => {
  const users = terms(
    'user',
    { size: 2, order: { _key: 'desc' } },
    { mean, shops: { cardinality: { field: 'shop' } } },
  );
  const { buckets, rowCounts } = await trace(terms('shop', { size: 2 }, { users }));
  const found = buckets.map((shop) => [shop.key, shop.users.buckets.map((user) => [user.key, user.mean.value])]);
  expect(rowCounts).toHaveLength(3);
  // biome-ignore format: a shop to a line
  expect(found).toEqual([
    ['s0', [['u119995', 239_995], ['u119994', 119_994]]],
    ['s1', [['u119996', 239_996], ['u119995', 119_995]]],
  ]);
});
