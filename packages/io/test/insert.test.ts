import fc from 'fast-check';
import { expect, test } from 'vitest';
import { contents, database, failure } from './support.ts';

const DAY = new Date('2024-02-29');
const NOON = new Date('2024-02-29T12:00Z');

test('creates a table with the types of its values', async () => {
  const db = await database();
  const rows = [
    { n: 1, x: 1, s: '2024-02-29', at: NOON, tags: 'a', place: null, gone: undefined },
    { n: 2n ** 62n, x: 0.5, ok: true, tags: ['b', null], place: { city: 'Oslo' }, parts: [{ n: 1n }] },
  ];
  expect(await db.table('t').insert(rows)).toBe(2);
  expect(await contents(db)).toEqual([
    'n BIGINT, x DOUBLE, s VARCHAR, at TIMESTAMPTZ, tags VARCHAR[], ok BOOLEAN, place.city VARCHAR, parts VARCHAR',
    [1, 1, '2024-02-29', NOON, ['a'], null, null, null],
    [2n ** 62n, 0.5, null, null, ['b', null], true, 'Oslo', '[{"n":1}]'],
  ]);
});

test.each([
  ['TINYINT', -128, -128],
  ['INTEGER', 7n, 7],
  ['BIGINT', '9223372036854775807', 9223372036854775807n],
  ['FLOAT', 0.1, Math.fround(0.1)],
  ['DOUBLE', Number.NaN, Number.NaN],
  ['DECIMAL(4,2)', 0.1 + 0.2, '0.30'],
  ['DECIMAL(38,1)', '-1234567890123456789012345678901234567.8', '-1234567890123456789012345678901234567.8'],
  ['DATE', DAY, '2024-02-29'],
  ['DATE', '2024-02-29T00:00:00Z', '2024-02-29'],
  ['TIMESTAMP', '2024-02-29 13:00+01', NOON],
  ['VARCHAR', 12, '12'],
  ['VARCHAR', 'a\ud800', 'a\ufffd'],
  ['VARCHAR', Uint8Array.of(255), 'ff'],
  ['INTEGER[]', 5, [5]],
  ['DATE[]', [DAY, undefined], ['2024-02-29', null]],
])('%s takes %o', async (type, value, stored) => {
  const db = await database();
  await db.sql(`CREATE TABLE t (v ${type})`);
  await db.table('t').insert([{ V: value }, {}]);
  expect((await contents(db)).slice(1)).toEqual([[stored], [null]]);
});

test.each([
  ['TINYINT', 128],
  ['INTEGER', 1.5],
  ['INTEGER', '1.5'],
  ['INTEGER', ''],
  ['INTEGER', true],
  ['INTEGER', [1]],
  ['BIGINT', 2n ** 63n],
  ['BIGINT', 2 ** 63],
  ['BIGINT', '9007199254740993.5'],
  ['FLOAT', 1e300],
  ['DECIMAL(4,2)', 100],
  ['BOOLEAN', 2],
  ['DATE', NOON],
  ['DATE', '2024-02-29 00:00:01'],
  ['DATE', '2023-02-29'],
  ['TIMESTAMP', new Date(Number.NaN)],
  ['TIMESTAMP', 1700000000],
  ['VARCHAR', ['a']],
  ['VARCHAR', () => 1],
  ['INTEGER[]', [1, 'x']],
])('%s refuses %o', async (type, value) => {
  const db = await database();
  await db.sql(`CREATE TABLE t (v ${type})`);
  expect(await failure(db.table('t').insert([{}, { v: value }]))).toMatch(
    /^BAD_VALUE: Row 2, column "v": cannot store/,
  );
  expect(await contents(db)).toHaveLength(1);
});

test('a time in text is the one that Date reads', async () => {
  const db = await database();
  await db.sql('CREATE TABLE t (v TIMESTAMP)');
  const date = fc.date({ min: new Date('1600-01-01'), max: new Date('2400-01-01'), noInvalidDate: true });
  const text = fc.tuple(date, fc.constantFrom(16, 19, 21, 23)).map(([at, end]) => `${at.toISOString().slice(0, end)}Z`);
  const texts = fc.sample(text, 5000);
  await db.table('t').insert(texts.map((v) => ({ v })));
  expect((await contents(db)).slice(1).flat()).toEqual(texts.map((v) => new Date(v)));
});

const circular = {};
circular.self = circular;

test.each([
  [[{ name: 'a' }, { nane: 'b' }], /^UNKNOWN_COLUMN: Row 2: table "t" has no column "nane"\. Did you mean "name"\?$/],
  [[{ name: 'a' }, null], /^BAD_VALUE: Row 2: a row must be an object, not null/],
  [[['a']], /Row 1: a row must be an object, not an array/],
  [[circular], /^LIMIT_EXCEEDED: Row 1/],
  ['text', /^BAD_ARGUMENT/],
])('refuses case %#', async (rows, message) => {
  const db = await database();
  await db.sql('CREATE TABLE t (name VARCHAR)');
  expect(await failure(db.table('t').insert(rows))).toMatch(message);
});

test('takes one object, and iterables of rows or of arrays of them', async () => {
  const db = await database();
  const table = db.table('t');
  async function* later() {
    yield { n: 3 };
    yield [{ n: 4 }, { n: 5 }];
  }
  const counts = [];
  for (const rows of [[], { n: 1 }, new Set([{ n: 2 }]), later(), []]) counts.push(await table.insert(rows));
  expect(counts).toEqual([0, 1, 1, 3, 0]);
  expect((await db.sql('SELECT n FROM t ORDER BY n')).tuples().flat()).toEqual([1, 2, 3, 4, 5]);
});

test('a late failure of an iterable leaves no table', async () => {
  const db = await database();
  function* rows() {
    for (let n = 0; n < 70_000; n++) yield { n };
    yield { n: 'x' };
  }
  expect(await failure(db.table('t').insert(rows()))).toMatch('Row 70001, column "n"');
  expect(await db.tables()).toEqual([]);
});

test('writers that all find no table create it once', async () => {
  const db = await database();
  await Promise.all(Array.from({ length: 20 }, (_, n) => db.table('t').insert({ n })));
  expect((await db.sql('SELECT count(DISTINCT n) FROM t')).tuples()).toEqual([[20]]);
});

test('objects with varied keys keep their rows, and a refusal names the right one', async () => {
  const db = await database();
  await db.table('t').insert(Array.from({ length: 6000 }, (_, row) => ({ [`f${row % 500}`]: row })));
  expect((await db.sql('SELECT count(*), count(f7), sum(f7)::BIGINT, count(f7 + f8) FROM t')).tuples()).toEqual([
    [6000, 12, 33_084, 0],
  ]);
  await db.sql('CREATE TABLE u (a INTEGER, b INTEGER)');
  expect(await failure(db.table('u').insert([{ a: 1 }, { b: 1 }, { a: 'x' }]))).toMatch('Row 3, column "a"');
});

test('a JSON column takes an object whole', async () => {
  const db = await database();
  await db.sql('CREATE TABLE t (Props JSON)');
  await db.table('t').insert([{ props: { geo: { city: 'Oslo' } } }]);
  expect(await contents(db)).toEqual(['Props JSON', [{ geo: { city: 'Oslo' } }]]);
});
