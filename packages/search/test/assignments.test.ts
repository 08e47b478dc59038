import { open } from 'ordinaldb';
import { afterAll, beforeAll, expect, test } from 'vitest';

let db = null;
beforeAll(async () => {
  db = await open(':memory:');
  await db.index('one').put('1', { v: 3 });
});
afterAll(() => db.close());

// The values follow from the rules for compound assignment and narrowing in the Java Language Specification.
test.each([
  ['int x = 3; x *= 1.5', 4],
  ['long x = -3; x /= 2.0', -1],
  ['def x = 3; x += 0.9', 3],
  ['def x = 3; x = 1.5; x *= 3', 4.5],
  ['def x = 1.5; x = 3; x /= 2', 1],
  ['double x = 1; x = 3; x /= 2', 1.5],
  ['int x = 2147483647; x++', -2147483648],
  ['long x = 2147483647; ++x', 2147483648],
  ['byte x = -128; x--', 127],
  ['int x = 3; x *= 1e10', 2147483647],
  ['short x = 3; x *= 1e10', -1],
])('%s gives %d in both kinds of script', async (source, expected) => {
  const index = db.index('one');
  const { hits } = await index.search({ script_fields: { x: { script: `${source}; return x` } } });
  expect(hits.hits[0].fields.x).toEqual([expected]);
  await index.update('1', { script: `${source}; ctx._source.x = x` });
  expect((await index.get('1'))._source.x).toBe(expected);
});
