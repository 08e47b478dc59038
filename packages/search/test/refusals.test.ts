import { open } from 'ordinaldb';
import { afterAll, beforeAll, expect, test } from 'vitest';

let db = null;
beforeAll(async () => {
  db = await open(':memory:');
  await db.sql('CREATE TABLE logs (host VARCHAR, status INTEGER, at TIMESTAMP, ok BOOLEAN, "geo.city" VARCHAR)');
  await db.table('logs').insert([{ host: 'a', status: 200 }]);
});
afterAll(() => db.close());

const where = (query) => ({ size: 0, query });
const agg = (aggregation) => ({ size: 0, aggs: { a: aggregation } });
const hosts = (options, aggs) => agg({ terms: { field: 'host', ...options }, aggs });
const nest = (depth, wrap, inner) => Array.from({ length: depth }).reduce(wrap, inner);
const max = { max: { field: 'status' } };

// biome-ignore format: a case to a line
test.each([
  [[], 'BAD_REQUEST', 'Search body: expected an object, but found an array.'],
  [{ sizes: 0 }, 'UNSUPPORTED', 'at sizes: the key "sizes" is not supported. Did you mean "size"?'],
  [{ size: -1 }, 'BAD_REQUEST', 'at size: expected a whole number of at least 0, but found -1.'],
  [{ size: 0, aggs: {}, aggregations: {} }, 'BAD_REQUEST', 'not both'],
  [where({}), 'BAD_REQUEST', 'at query: expected one query, but found none.'],
  [where({ constructor: {} }), 'UNSUPPORTED', 'the query "constructor" is not supported.'],
  [where({ term: { host: 'a', status: 1 } }), 'BAD_REQUEST', 'expected one field, but found "host" and "status".'],
  [where({ bool: { must: [{ term: { status: 'many' } }] } }), 'BAD_VALUE', 'at query.bool.must[0].term.status: expected a number'],
  [where({ term: { 'geo.city': ['a'] } }), 'BAD_REQUEST', 'at query.term["geo.city"]: expected a string'],
  [where({ term: { host: null } }), 'BAD_REQUEST', 'but found null.'],
  [where({ term: { host: { boost: 1 } } }), 'BAD_REQUEST', '"value" is required.'],
  [where({ term: { ok: 1 } }), 'BAD_VALUE', 'expected true or false, but found 1.'],
  [where({ term: { status: Number.NaN } }), 'BAD_VALUE', 'expected a number, but found NaN.'],
  [where({ term: { status: { value: 1, case_insensitive: true } } }), 'TYPE_MISMATCH', 'needs a keyword or text field'],
  [where({ terms: { host: { index: 'other' } } }), 'BAD_REQUEST', '"id" is required'],
  [where({ terms: { host: 'a' } }), 'BAD_REQUEST', 'expected an array'],
  [where({ prefix: { status: '4' } }), 'TYPE_MISMATCH', 'prefix needs a keyword or text field, but "status" is a number.'],
  [where({ range: { at: { gte: 'yesterday' } } }), 'BAD_VALUE', 'at query.range.at.gte: expected a date'],
  [where({ range: { at: { gte: '2023-02-29' } } }), 'BAD_VALUE', 'but found "2023-02-29".'],
  [where({ range: { at: { gte: 'now-1x' } } }), 'BAD_VALUE', 'but found "now-1x".'],
  [where({ range: { at: { gte: new Date(Number.NaN) } } }), 'BAD_VALUE', 'an invalid Date'],
  [where({ range: { status: { gtee: 0 } } }), 'UNSUPPORTED', 'Did you mean "gte"?'],
  [where({ bool: { should: [], minimum_should_match: 'most' } }), 'BAD_REQUEST', 'but found "most".'],
  [agg({ geohex_grid: { field: 'host' } }), 'UNSUPPORTED', 'the aggregation "geohex_grid" is not supported.'],
  [agg({ histogram: { field: 'status', interval: 1e-3, extended_bounds: { min: 0, max: 1e12 } } }), 'LIMIT_EXCEEDED', 'buckets.'],
  [{ from: 9999, size: 2 }, 'LIMIT_EXCEEDED', 'from + size is more than the limit of 10000.'],
  [agg({ termz: { field: 'host' } }), 'UNSUPPORTED', 'at aggs.a.termz: the aggregation "termz" is not supported. Did you mean "terms"?'],
  [agg({ ...max, min: { field: 'status' } }), 'BAD_REQUEST', 'expected one kind of aggregation, but found "max" and "min".'],
  [agg({ ...max, aggs: { b: max } }), 'BAD_REQUEST', 'max makes no buckets'],
  [agg({ avg: { field: 'host' } }), 'TYPE_MISMATCH', 'avg needs a number, date or boolean field, but "host" is a keyword.'],
  [agg({ avg: {} }), 'BAD_REQUEST', 'at aggs.a.avg: "field" is required.'],
  [agg({ sum: { script: 'while (true) {}' } }), 'UNSUPPORTED', 'a loop is not supported in a script that reads documents.'],
  [agg({ sum: { field: 'status', format: 'yyyy' } }), 'BAD_VALUE', 'a pattern of numbers'],
  [agg({ terms: { field: 'status', missing: 'N/A' } }), 'BAD_VALUE', 'at aggs.a.terms.missing: expected a number'],
  [agg({ terms: { field: 'status', include: '2.*' } }), 'TYPE_MISMATCH', 'a pattern needs a keyword field'],
  [{ size: 0, aggs: { 'a>b': max } }, 'BAD_REQUEST', 'the name of an aggregation'],
  [hosts({}, { doc_count: max }), 'BAD_REQUEST', 'a bucket has its own "doc_count"'],
  [hosts({ size: 0 }), 'BAD_REQUEST', 'at aggs.a.terms.size: expected a whole number of at least 1'],
  [hosts({ execution_hint: 'fast' }), 'BAD_REQUEST', 'expected "map" or "global_ordinals"'],
  [hosts({ order: { _count: 'up' } }), 'BAD_REQUEST', 'at aggs.a.terms.order._count: expected "asc" or "desc"'],
  [hosts({ order: { worts: 'asc' } }, { worst: max }), 'BAD_REQUEST', 'Did you mean "worst"?'],
  [hosts({ order: { s: 'asc' } }, { s: { stats: { field: 'status' } } }), 'BAD_REQUEST', '"s.max"'],
  [hosts({ include: { partition: 0 } }), 'BAD_REQUEST', '"num_partitions" is required'],
  [hosts({ include: 'web-(0' }), 'BAD_REQUEST', 'at aggs.a.terms.include: cannot read the pattern "web-(0" at character 6'],
  [hosts({ include: '[z-a]' }), 'BAD_REQUEST', 'runs backwards'],
  [hosts({ include: 'a{2,1}' }), 'BAD_REQUEST', 'n at most m'],
  [hosts({ include: 'a.*&.*b' }), 'UNSUPPORTED', 'the intersection operator "&"'],
  [hosts({ exclude: 'web-<1-9>' }), 'UNSUPPORTED', 'the numeric interval operator "<"'],
  [hosts({ include: '(a{100}){100}' }), 'LIMIT_EXCEEDED', '1000 repeats'],
  [hosts({ include: 'a'.repeat(1001) }), 'LIMIT_EXCEEDED', '1000 characters'],
  [where(nest(100_000, (query) => ({ bool: { must: query } }), {})), 'LIMIT_EXCEEDED', '64 levels'],
  [where({ bool: { should: Array(100).fill({ bool: { must: Array(100).fill({ match_all: {} }) } }) } }), 'LIMIT_EXCEEDED', '4096 query clauses'],
  [where({ terms: { status: Array(65_537).fill(1) } }), 'LIMIT_EXCEEDED', 'the limit of 65536'],
  [nest(100_000, (inner) => ({ aggs: { a: { terms: { field: 'host' }, ...inner } } }), {}), 'LIMIT_EXCEEDED', '32 levels'],
  [{ size: 0, aggs: { ...Array(1025).fill(max) } }, 'LIMIT_EXCEEDED', '1024 aggregations'],
].map(([body, code, message]) => [message, code, body]))('refuses with %s', async (message, code, body) => {
  await expect(db.table('logs').search(body)).rejects.toMatchObject({ code, message: expect.stringContaining(message) });
});

test('answers a body that is at the limits', async () => {
  const should = Array.from({ length: 4000 }, (_, status) => ({ range: { status: { gte: status } } }));
  const many = { terms: { status: Array.from({ length: 65_536 }, (_, status) => status) } };
  const inner = { bool: { filter: many, should, minimum_should_match: 201 } };
  const query = nest(62, (clause) => ({ bool: { must_not: clause } }), inner);
  const { aggs } = nest(32, (below) => ({ aggs: { a: { terms: { field: 'host' }, ...below } } }), {});
  const { hits, aggregations } = await db.table('logs').search({ size: 0, query, aggs });
  expect(hits.total.value).toBe(1);
  expect(nest(32, (results) => results.a.buckets[0], aggregations)).toEqual({ key: 'a', doc_count: 1 });
});

test('refuses more buckets than the limit, but not a size that merely allows them', async () => {
  await db.table('wide').insert(Array.from({ length: 1001 }, (_, id) => ({ id })));
  const ids = { field: 'id', size: 2 ** 31 - 1, min_doc_count: 0 };
  expect((await db.table('wide').search(agg({ terms: ids }))).aggregations.a.buckets).toHaveLength(1001);
  await expect(db.table('wide').search(agg({ terms: ids, aggs: { b: { terms: ids } } }))).rejects.toMatchObject({
    code: 'LIMIT_EXCEEDED',
    message: expect.stringContaining('at aggs.a.aggs.b.terms: the search has more than the limit of 1000000 buckets'),
  });
});

// biome-ignore format: a case to a line
test.each([
  [{ ...where({ term: { hots: 'a' } }), aggs: { a: { terms: { field: 'hots' } } } }, 'has no field "hots", so no row has a value for it. Did you mean "host"?'],
  [agg({ terms: { field: 'Host' } }), 'at aggs.a.terms.field: table "logs" has no field "Host"'],
  [where({ exists: { field: 'status.keyword' } }), 'has no field "status.keyword"'],
  [hosts({ order: { _count: 'desc', _key: 'asc' } }), 'only "_key", the last key, counts'],
])('warns once of %j', async (body, warning) => {
  const warnings = [];
  await db.table('logs').search(body, { onWarning: (message) => warnings.push(message) });
  expect(warnings).toEqual([expect.stringContaining(warning)]);
});
