import { existsSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { Readable } from 'node:stream';
import { gzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { contents, database, failure, file, folder, imported, lines } from './support.ts';

test('a new table takes the columns of all the files, in types that hold them', async () => {
  const db = await database();
  const report = await db.import('t', [file('a.csv', 'a,b\n1,x\n'), file('b.ndjson', '{"A":0.5,"c":true}\n')]);
  expect(report.rowCount).toBe(2);
  expect(await contents(db)).toEqual(['a DOUBLE, b VARCHAR, c BOOLEAN', [1, 'x', null], [0.5, null, true]]);
});

test("appending matches names and reads values in the table's types", async () => {
  const db = await database();
  await db.sql('CREATE TABLE t (zip VARCHAR, price DECIMAL(20,2), ok BOOLEAN, tags VARCHAR[], n INTEGER, rest DATE)');
  await db.import('T', file('a.csv', 'Price;ZIP;ok;tags;n\n123456789012345678,91;10001;yes;x;7\n'));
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
  [() => '*.csv', {}, /^NOT_FOUND: No file matches \*\.csv/],
  [() => dirname(file('notes.md', '')), {}, /^NOT_FOUND: The folder .* has no data files/],
  [() => file('a.orc', 'ORC'), {}, /^BAD_FILE: .*a\.orc: not ORC that can be read/],
  [() => file('a.bin', 'ARROW1\0\0'), {}, /^BAD_FILE: .*a\.bin: not Arrow that can be read/],
  [() => file('a.ods', ''), {}, /^UNSUPPORTED: .*a spreadsheet/],
  [() => file('a.csv', 'a\n1\n'), { encoding: 'klingon' }, /^BAD_ARGUMENT: The option encoding must be/],
  [() => file('a.ndjson', '{"a":1}'), { delimiter: ';' }, /^BAD_ARGUMENT: The option delimiter is for CSV/],
  [() => file('a.csv', 'a\n1\n'), { delimeter: ';' }, /^BAD_ARGUMENT: .*Did you mean "delimiter"/],
  [() => [], {}, /^BAD_ARGUMENT: .*at least one path/],
])('refuses case %#', async (files, options, message) => {
  const db = await database();
  expect(await failure(db.import('t', files(), options))).toMatch(message);
  expect(await db.tables()).toEqual([]);
});

const warehouse = () =>
  folder({
    'year=2023/city=S%C3%A3o Paulo/part10.csv': 'n\n2\n',
    'year=2023/city=S%C3%A3o Paulo/part2.csv': 'n\n1\n',
    'year=2024/city=__HIVE_DEFAULT_PARTITION__/000000_0': 'n\n3\n',
    'year=2024/_SUCCESS': 'x',
    '_temporary/part.csv': 'n\n9\n',
    '.hidden.csv': 'n\n9\n',
    'notes.md': '# Sales',
  });

test('a folder gives its data files in order, and its key=value folders give columns', async () => {
  const db = await database();
  const heard = [];
  await db.import('t', warehouse(), { onWarning: (message) => heard.push(message) });
  expect(await contents(db)).toEqual([
    'n BIGINT, year BIGINT, city VARCHAR',
    [1, 2023, 'São Paulo'],
    [2, 2023, 'São Paulo'],
    [3, 2024, null],
  ]);
  expect(heard).toEqual([expect.stringMatching(/^Skipped .*notes\.md/)]);
});

test('a pattern gives the files that match', async () => {
  const db = await database();
  await db.import('t', join(warehouse(), 'year=*/**/part*.csv'), { partitions: false });
  await db.import('t', join(folder({ 'sales (1).csv': 'n\n4\n' }), 'sales (*).csv'));
  expect(await contents(db)).toEqual(['n BIGINT', [1], [2], [4]]);
});

test('a stream is read again when a late row widens a column', async () => {
  const db = await database();
  await db.import('t', Readable.from([gzipSync(`n\n${lines(400_000, (row) => 100_000 + row)}0.5\n`)]));
  expect((await db.sql('SELECT count(*), min(n) FROM t')).tuples()).toEqual([[400_001, 0.5]]);
  expect(await failure(db.import('t', Readable.from([Buffer.from('n\nx\n')])))).toMatch(
    /the stream, line 2, column "n"/,
  );
});

test.each([
  ['windows-1252', Buffer.from('name;price\ncaf\xe9 \x80;1,5\n', 'latin1'), 'café €'],
  ['utf-16le', Buffer.from('\ufeffname\tprice\r\n北京\t1.5\r\n', 'utf16le'), '北京'],
  ['gbk', Buffer.from('name,price\n\xb1\xb1\xbe\xa9,1.5\n', 'latin1'), '北京'],
])('reads %s when told to, and otherwise names the option', async (encoding, bytes, name) => {
  expect(await imported('a.csv', bytes, { encoding })).toEqual(['name VARCHAR, price DOUBLE', [name, 1.5]]);
  expect(await failure(imported('a.csv', bytes))).toMatch(/Set the option encoding/);
});

test('bad rows go to the rejects, each with its place, problem and text', async () => {
  const db = await database();
  await db.sql('CREATE TABLE t (name VARCHAR, n TINYINT, tags VARCHAR[])');
  const root = folder({
    'a.csv': 'name,n\r\n"two\r\nlines",x\r\nshort\r\nok,1\r\nbig,300\r\n',
    'b.ndjson': '{"name":"bad","n":"y","tags":["z"]}\n{"name"\n{"name":"fine","n":2,"tags":["a","b"]}\n',
  });
  const rejects = join(folder({}), 'rejects.ndjson');
  expect(await db.import('t', root, { rejects })).toMatchObject({ rowCount: 2, rejectCount: 5 });
  expect((await contents(db)).slice(1)).toEqual([
    ['ok', 1, null],
    ['fine', 2, ['a', 'b']],
  ]);
  const rows = readFileSync(rejects, 'utf8')
    .trimEnd()
    .split('\n')
    .map((line) => JSON.parse(line));
  expect(rows.map(({ place, column, record }) => [place.slice(root.length + 1), column, record])).toEqual([
    ['a.csv, line 4', undefined, 'short'],
    ['a.csv, line 2', 'n', '"two\r\nlines",x'],
    ['a.csv, line 6', 'n', 'big,300'],
    ['b.ndjson, line 2', undefined, '{"name"'],
    ['b.ndjson, line 1', 'n', '{"name":"bad","n":"y","tags":["z"]}'],
  ]);
  expect(rows[2].problem).toBe("cannot store '300' as TINYINT");
});

test('the rejects take no ambiguous value, and never replace an input', async () => {
  const db = await database();
  const input = file('a.csv', 'day\n01/02/2024\n');
  const rejects = join(dirname(input), 'rejects.ndjson');
  expect(await failure(db.import('t', input, { rejects }))).toMatch(/Set the option dateOrder/);
  expect(existsSync(rejects)).toBe(false);
  expect(await failure(db.import('t', input, { rejects: input }))).toMatch(/one of the files to import/);
});

test.each([
  ['an array', '[{"a":1,"b":"}{\\""},{"a":2}]'],
  ['an indented array', '\r\n[\r\n  {\r\n    "a": 1, "b": "}{\\""\r\n  },\r\n  {"a": 2}\r\n]\r\n'],
  ['indented objects', '{\n  "a": 1,\n  "b": "}{\\""\n}\n{\n  "a": 2\n}\n'],
])('reads JSON as %s', async (_name, text) => {
  expect(await imported('a.json', text)).toEqual(['a BIGINT, b VARCHAR', [1, '}{"'], [2, null]]);
});

test('reads an array of many pieces on one line', async () => {
  const db = await database();
  const rows = Array.from({ length: 60_000 }, (_, n) => ({ n, text: '北'.repeat(20) }));
  await db.import('t', file('a.json', JSON.stringify(rows)));
  expect((await db.sql('SELECT count(*), max(n), count(DISTINCT text) FROM t')).tuples()).toEqual([
    [60_000, 59_999, 1],
  ]);
});

test.each([
  ['[{"a":1},\n{"a":2}', /line 2: .*expected \]/],
  ['[{"a":1},\n{"a":', /line 2: .*expected a whole object/],
  ['[{"a":1},\n\n7,{"a":2}]', /line 3: .*expected a whole object, not '7,'/],
  ['[{"a":1},\n{"a":x}]', /line 2: not valid JSON/],
])('refuses the JSON %j', async (text, message) => {
  expect(await failure(imported('a.json', text))).toMatch(message);
});
