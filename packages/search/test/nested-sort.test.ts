import { open } from 'ordinaldb';
import { afterAll, beforeAll, expect, test } from 'vitest';

const LEAST = -(2 ** 31);
const object = (w, e = 'a') => ({ w, e, d: [w].flat().map((each) => Math.abs(each)) });
const DOCUMENTS = [
  [object([1, 1, 1]), object(9), object(99, 'b')],
  [object(-6), object(-7)],
  [],
  [object([LEAST, -2])],
];

let db = null;
beforeAll(async () => {
  db = await open(':memory:');
  const properties = { w: { type: 'integer' }, e: { type: 'keyword' }, d: { type: 'date' } };
  await db.index('i').create({ mappings: { properties: { r: { type: 'nested', properties } } } });
  for (const [id, r] of DOCUMENTS.entries()) await db.index('i').put(String(id), { r });
});
afterAll(() => db.close());

test.each([
  ['r.w', 'avg', [3, -6, -(2 ** 30) - 1, LEAST]],
  ['r.w', 'sum', [12, -13, LEAST - 2, LEAST]],
  ['r.w', 'min', [1, -7, LEAST, LEAST]],
  ['r.d', 'avg', [2 ** 30 + 1, 7, 3, -(2n ** 63n)]],
])('a filtered sort of %s by %s counts each value once, page by page', async (field, mode, expected) => {
  const sort = [{ [field]: { order: 'desc', mode, nested: { path: 'r', filter: { term: { 'r.e': 'a' } } } } }, '_id'];
  const found = [];
  for (const _ of DOCUMENTS) {
    const { hits } = await db.index('i').search({ size: 1, sort, search_after: found.at(-1) });
    found.push(hits.hits[0].sort);
  }
  expect(found.map(([value]) => value)).toEqual(expected);
});
