import { readFileSync, writeFileSync } from 'node:fs';
import { parquetWriteBuffer } from 'hyparquet-writer';
import { expect, test } from 'vitest';
import { contents, database, failure, file, imported } from './support.ts';

const optional = (name, rest) => ({ name, repetition_type: 'OPTIONAL', ...rest });
const text = { type: 'BYTE_ARRAY', converted_type: 'UTF8' };
const list = (name, ...item) => [
  optional(name, { converted_type: 'LIST', num_children: 1 }),
  { name: 'list', repetition_type: 'REPEATED', num_children: 1 },
  ...item,
];

/** A file of one column `v`, whose schema is `elements`. */
function parquet(elements, data, options = {}) {
  const schema = [{ name: 'root', num_children: 1 }, ...elements];
  return Buffer.from(parquetWriteBuffer({ schema, columnData: [{ name: 'v', data }], ...options }));
}

test.each([
  [{ type: 'BOOLEAN' }, [true, null, false], 'BOOLEAN', ['true', null, 'false']],
  [{ type: 'INT32', converted_type: 'INT_8' }, [-128], 'TINYINT', ['-128']],
  [{ type: 'INT32', converted_type: 'UINT_32' }, [2 ** 32 - 1], 'BIGINT', ['4294967295']],
  [{ type: 'INT64' }, [2n ** 63n - 1n, null], 'BIGINT', ['9223372036854775807', null]],
  [{ type: 'INT32', converted_type: 'DATE' }, [new Date('1969-12-31')], 'DATE', ['1969-12-31']],
  [{ type: 'INT64', converted_type: 'TIMESTAMP_MILLIS' }, [1n], 'TIMESTAMP', ['1970-01-01 00:00:00.001']],
  [
    { type: 'INT64', logical_type: { type: 'TIMESTAMP', unit: 'NANOS', isAdjustedToUTC: true } },
    [-1n],
    'TIMESTAMPTZ',
    ['1969-12-31 23:59:59.999999+00'],
  ],
  [{ type: 'INT32', converted_type: 'TIME_MILLIS' }, [3_600_250], 'TIME', ['01:00:00.25']],
  [
    { type: 'FIXED_LEN_BYTE_ARRAY', type_length: 16, converted_type: 'DECIMAL', precision: 38, scale: 2 },
    [1n - 10n ** 38n, null],
    'DECIMAL(38,2)',
    [`-${'9'.repeat(36)}.99`, null],
  ],
  [text, ['é', null, '', 'é', 'é', 'é'], 'VARCHAR', ['é', null, '', 'é', 'é', 'é']],
  [text, [null, null], 'VARCHAR', [null, null]],
  [{ type: 'BYTE_ARRAY' }, [Uint8Array.of(0xc3), Uint8Array.of(0xa9), Uint8Array.of(65)], 'VARCHAR', ['c3', 'a9', 'A']],
])('reads %j', async (element, data, type, texts) => {
  const db = await database();
  const { columns } = await db.import('t', file('a.parquet', parquet([optional('v', element)], data)));
  expect(columns).toEqual([{ name: 'v', type }]);
  expect((await db.sql('SELECT CAST(v AS VARCHAR) FROM t')).tuples().flat()).toEqual(texts);
});

test.each([
  [
    'a list',
    list('v', optional('element', text)),
    [['a', null], null, []],
    ['v VARCHAR[]', [['a', null]], [null], [[]]],
  ],
  [
    'a struct',
    [optional('v', { num_children: 2 }), optional('n', { type: 'INT32' }), ...list('l', optional('element', text))],
    [{ n: 1, l: ['x'] }, null, { n: null, l: [] }],
    ['v.n INTEGER, v.l VARCHAR[]', [1, ['x']], [null, null], [null, []]],
  ],
  [
    'a list of structs',
    list('v', optional('element', { num_children: 1 }), optional('n', { type: 'INT64' })),
    [[{ n: 2n ** 62n + 1n }, null, { n: null }], [], null],
    ['v VARCHAR', ['[{"n":4611686018427387905},null,{"n":null}]'], ['[]'], [null]],
  ],
])('reads %s', async (_name, elements, data, table) => {
  expect(await imported('a.parquet', parquet(elements, data))).toEqual(table);
});

test('keeps the order of row groups and pages', async () => {
  const data = Array.from({ length: 20_000 }, (_, row) => (row % 5 === 0 ? null : `term ${row % 1000}`));
  const bytes = parquet([optional('v', text)], data, { rowGroupSize: 7000, pageSize: 500 });
  expect((await imported('no-extension', bytes)).slice(1).flat()).toEqual(data);
});

test.each([
  ['BIGINT', [[1], [null], [300]]],
  ['DECIMAL(5,1)', [['1.0'], [null], ['300.0']]],
  ['VARCHAR', [['1'], [null], ['300']]],
  ['INTEGER[]', [[[1]], [null], [[300]]]],
  ['TINYINT', /a\.parquet, row 3, column "v": cannot store '300' as TINYINT/],
  ['DATE', /row 1, column "v"/],
])('appends integers to a column of %s', async (type, expected) => {
  const db = await database();
  await db.sql(`CREATE TABLE t (V ${type})`);
  const outcome = await failure(
    db.import('t', file('a.parquet', parquet([optional('v', { type: 'INT32' })], [1, null, 300]))),
  );
  if (expected instanceof RegExp) expect(outcome).toMatch(expected);
  else expect((await contents(db)).slice(1)).toEqual(expected);
});

test.each([
  ['cut short', (bytes) => bytes.subarray(0, -9)],
  ['empty', (bytes) => bytes.subarray(0, 0)],
  ['damaged in a page', (bytes) => bytes.fill(0xff, 4, 30)],
])('refuses a file that is %s', async (_name, damage) => {
  const bytes = damage(parquet([optional('v', text)], ['some', 'text', 'values']));
  expect(await failure(imported('a.parquet', bytes))).toMatch(/^BAD_FILE: .*a\.parquet.*not Parquet that can be read/);
});

test("tests of a row group's terms answer as a table's do", async () => {
  const [db, path] = [await database(), file('t.parquet', '')];
  await db.sql(
    `CREATE TABLE t AS SELECT range AS n, 'k' || nullif(range * 7 % 300, 3) AS key,
       DATE '2024-01-01' + nullif(range % 40, 5)::INTEGER AS day FROM range(5000);
     COPY t TO $1 (ROW_GROUP_SIZE 1500)`,
    [path],
  );
  const tests = [
    "key = 'k7'",
    "key <> 'k7'",
    "key BETWEEN 'k1' AND 'k2'",
    "key NOT IN ('k9', 'x')",
    "day > '2024-02-01'",
  ];
  const queries = [
    `SELECT ${tests.map((test) => `sum(n) FILTER (${test}), count(${test})`)} FROM t`,
    "SELECT sum(n) FROM t WHERE n % 100 = 1 AND key < 'k5'",
  ];
  for (const query of queries) {
    const onFile = await db.sql(`WITH t AS NOT MATERIALIZED (FROM read_parquet($1)) ${query}`, [path]);
    expect(onFile.tuples()).toEqual((await db.sql(query)).tuples());
  }
});

test("a join's key is bounded by the other file's footer", async () => {
  const [db, wide, narrow] = [await database(), file('wide.parquet', ''), file('narrow.parquet', '')];
  await db.sql('COPY (FROM range(5000) r(n)) TO $1; COPY (FROM range(70, 80) r(n)) TO $2', [wide, narrow]);
  const query = `SELECT count(*) FROM '${wide}' JOIN '${narrow}' USING (n)`;
  expect(String((await db.sql(`EXPLAIN ${query}`)).tuples())).toMatch(/>= 70.*<= 79/);
  expect((await db.sql(query)).tuples()).toEqual([[10]]);
});

test.each([
  ['plain', 'range'],
  ['dictionary', 'range % 4 * 333'],
])('%s values beyond the bounds in the footer are refused, with a filter or without', async (_name, value) => {
  const [db, path] = [await database(), file('t.parquet', '')];
  await db.sql(`COPY (SELECT ${value} AS n, range % 2 AS odd FROM range(1000)) TO $1`, [path]);
  const bytes = readFileSync(path);
  const footerStart = bytes.length - 8 - bytes.readUInt32LE(bytes.length - 8);
  bytes.writeBigInt64LE(500n, bytes.indexOf(Buffer.from(BigInt64Array.of(999n).buffer), footerStart));
  writeFileSync(path, bytes);
  for (const filter of ['true', 'odd = 1']) {
    const query = `SELECT n, count(*) FROM '${path}' WHERE ${filter} GROUP BY 1`;
    expect(await failure(db.sql(query))).toMatch(/^BAD_FILE: .*"n" has values outside the bounds/);
  }
});

test.each([2 ** 30, -(2 ** 30)])('a decimal of the scale %i is refused at once', async (scale) => {
  const element = optional('v', { type: 'INT32', converted_type: 'DECIMAL', precision: 9, scale });
  expect(await failure(imported('a.parquet', parquet([element], [null])))).toMatch(/^UNSUPPORTED: .*scale/);
});
