import { dirname } from 'node:path';
import { expect, test } from 'vitest';
import { contents, database, failure, file } from './support.ts';

test('a new table takes the columns of all the files, in types that hold them', async () => {
  const db = await database();
  const report = await db.import('t', [file('a.csv', 'a,b\n1,x\n'), file('b.ndjson', '{"A":0.5,"c":true}\n')]);
  expect(report.rowCount).toBe(2);
  expect(await contents(db)).toEqual(['a DOUBLE, b VARCHAR, c BOOLEAN', [1, 'x', null], [0.5, null, true]]);
});

test("appending matches names and reads values in the table's types", async () => {
  const db = await database();
  await db.sql('CREATE TABLE t (zip VARCHAR, price DECIMAL(20,2), ok BOOLEAN, tags VARCHAR[], n INTEGER, rest DATE)');
  await db.import('T', file('a.csv', 'Price;ZIP;ok;tags;n\n123456789012345678,91;10001;yes;x;007\n'));
  expect((await contents(db)).slice(1)).toEqual([['10001', '123456789012345678.91', true, ['x'], 7, null]]);
});

test.each([
  ['origin,delay\nSFO,soon\n', /^BAD_VALUE: .*b\.csv, line 2, column "delay": cannot store 'soon' as BIGINT\.$/],
  ['orign\nSFO\n', /^UNKNOWN_COLUMN: .*b\.csv: table "t" has no column "orign"\. Did you mean "origin"\?$/],
])('a bad second file leaves out the first too: %j', async (text, message) => {
  const db = await database();
  await db.sql('CREATE TABLE t (origin VARCHAR, delay BIGINT)');
  expect(await failure(db.import('t', [file('a.csv', 'origin\nLHR\n'), file('b.csv', text)]))).toMatch(message);
  expect(await contents(db)).toHaveLength(1);
});

test.each([
  [() => 'missing.csv', {}, /^NOT_FOUND: There is no file missing\.csv/],
  [() => '*.csv', {}, /Patterns are not supported/],
  [() => dirname(file('a.csv', '')), {}, /^UNSUPPORTED: .*a folder/],
  [() => file('a.orc', 'ORC'), {}, /^UNSUPPORTED: .*ORC/],
  [() => file('a.bin', 'ARROW1\0\0'), {}, /^UNSUPPORTED: .*Arrow IPC/],
  [() => file('a.ndjson', '{"a":1}'), { delimiter: ';' }, /^BAD_ARGUMENT: The option delimiter is for CSV/],
  [() => file('a.csv', 'a\n1\n'), { delimeter: ';' }, /^BAD_ARGUMENT: .*Did you mean "delimiter"/],
  [() => [], {}, /^BAD_ARGUMENT: .*at least one path/],
])('refuses case %#', async (files, options, message) => {
  const db = await database();
  expect(await failure(db.import('t', files(), options))).toMatch(message);
  expect(await db.tables()).toEqual([]);
});
