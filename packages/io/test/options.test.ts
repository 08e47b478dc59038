import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import writeWorkbook from 'write-excel-file/node';
import { contents, database, failure, file, folder, imported, lines } from './support.ts';

test.each([
  ['a,b\n007,1.005\n', { types: { A: 'INTEGER', b: 'DECIMAL(4,2)' } }, ['a INTEGER, b DECIMAL(4,2)', [7, '1.01']]],
  ['a,b\n1,2\n', { types: ['VARCHAR'] }, ['a VARCHAR, b BIGINT', ['1', 2]]],
  ['a,b\n1,2.50\n', { allVarchar: true, types: { a: 'INT' } }, ['a INTEGER, b VARCHAR', [1, '2.50']]],
  ["a,b\n'x,''y''',\"\n", { quote: "'" }, ['a VARCHAR, b VARCHAR', ["x,'y'", '"']]],
  ['a,b\n"x,"y\n', { quote: '' }, ['a VARCHAR, b VARCHAR', ['"x', '"y']]],
  ['a,b\n"x\\",\\\\",1\n', { escape: '\\' }, ['a VARCHAR, b BIGINT', ['x",\\', 1]]],
  ['a,b,c\n1\n2,3,4\n', { nullPadding: true }, ['a BIGINT, b BIGINT, c BIGINT', [1, null, null], [2, 3, 4]]],
  ['a,b\n20240131,7\n', { dateFormat: '%Y%m%d' }, ['a DATE, b BIGINT', ['2024-01-31', 7]]],
  ['a\n31.01.24 1.05 PM\n', { timestampFormat: '%d.%m.%y %I.%M %p' }, ['a TIMESTAMP', [new Date('2024-01-31T13:05Z')]]],
  ['a\n24/01/15\n', { dateOrder: 'ymd' }, ['a DATE', ['2024-01-15']]],
  ['a\n24/01/15\n13/01/99\n', {}, ['a DATE', ['2015-01-24'], ['1999-01-13']]],
  ['x,1\n', { header: false, names: ['k'] }, ['k VARCHAR, column1 BIGINT', ['x', 1]]],
  ['# ----\n# Users\n#\n# ----\n\nDate,Users\n20240101,7\n', {}, ['Date BIGINT, Users BIGINT', [20240101, 7]]],
  [
    `a,b\n"[0, NULL]","['a,b', '', c]"\n`,
    { types: ['INT[]', 'VARCHAR[]'] },
    [
      'a INTEGER[], b VARCHAR[]',
      [
        [0, null],
        ['a,b', '', 'c'],
      ],
    ],
  ],
  ['a\n-999\n1\n', { nullText: '-999' }, ['a BIGINT', [null], [1]]],
  ['a\tb\n1.250\tx\n', {}, ['a DOUBLE, b VARCHAR', [1.25, 'x']]],
  ['a,b\n+1.5,\ufeff5\n+2,6\n', {}, ['a DOUBLE, b VARCHAR', [1.5, '\ufeff5'], [2, '6']]],
  ['a\n0.10000000000000001\n', {}, ['a DOUBLE', [0.1]]],
  ['a\n3.3333333333333333\n120\n', {}, ['a DECIMAL(38,16)', ['3.3333333333333333'], ['120.0000000000000000']]],
  ['"a","b"\n"1",""\n"2","x"\n', {}, ['a BIGINT, b VARCHAR', [1, null], [2, 'x']]],
  [Buffer.concat([gzipSync('a\n1\n'), Buffer.alloc(9), gzipSync('2\n'), Buffer.alloc(3)]), {}, ['a BIGINT', [1], [2]]],
])('reads case %#', async (text, options, table) => {
  expect(await imported('a.csv', text, options)).toEqual(table);
});

test.each([
  ['a\n1\n', { types: { aa: 'INT' } }, /names "aa", but there is no such column\. Did you mean "a"/],
  ['a\n1\n', { types: { a: 'NUMBR' } }, /There is no type "NUMBR"/],
  ['a\n1\n', { dateFormat: '%Y%Q' }, /has %Q, which is not supported/],
  ['filename\nx\n', { filename: true }, /has a column "filename" already/],
  ['# of rooms,town\nmany,Oslo\n4,Lima\n', {}, /the header or a comment\. Set the option skipLines/],
  ['Who,,How much\nname,city,qty\nAnn,Oslo,1\n', {}, /this row or the next\. Set the option skipLines to 0 or 1/],
  ['tags\nred;green;blue\nx;y;z\n', {}, /the header or a title\. Set the option skipLines/],
  [Buffer.concat([gzipSync('a\n1\n'), Buffer.from('2\n')]), {}, /damaged gzip/],
])('refuses case %#', async (text, options, message) => {
  expect(await failure(imported('a.csv', text, options))).toMatch(message);
});

test.each([
  ['DOUBLE', '9007199254740993'],
  ['DOUBLE', '1.000000000000000001'],
  ['FLOAT', '16777217'],
  ['DECIMAL(9,2)', '1.005'],
  ['INTEGER', '+44'],
  ['INTEGER', '00501'],
])('%s refuses %s, in CSV and in JSON', async (type, text) => {
  const db = await database();
  await db.sql(`CREATE TABLE t (v ${type})`);
  expect(await failure(db.import('t', file('a.csv', `v\n${text}\n`)))).toMatch(/^BAD_VALUE: .*option types/);
  const json = /^[+0]/.test(text) ? `"${text}"` : text;
  expect(await failure(db.import('t', file('a.ndjson', `{"v":${json}}`)))).toMatch(/^BAD_VALUE/);
});

test('replace makes the table anew, and a failure keeps the old one', async () => {
  const db = await database();
  await db.import('t', file('a.csv', 'a\n1\n'));
  expect(await failure(db.import('t', file('b.csv', 'b,c\n1,2\n3\n'), { replace: true }))).toMatch(/^BAD_FILE/);
  expect(await contents(db)).toEqual(['a BIGINT', [1]]);
  await db.import('t', file('b.csv', 'b\nx\n'), { replace: true });
  expect(await contents(db)).toEqual(['b VARCHAR', ['x']]);
});

test("SQL takes DuckDB's options, and gives an import's warnings", async () => {
  const [db, root, heard] = [await database(), folder({ 'a.csv': 'Title\n\na,b\n1,2\n', 'b.csv': 'a,c\n3,4\n' }), []];
  const read = async (options, pattern = '*.csv') =>
    (
      await db.sql(`FROM read_csv($1, ${options})`, [join(root, pattern)], { onWarning: (text) => heard.push(text) })
    ).rows();
  expect(await read("union_by_name = true, filename = true, types = {'a': 'VARCHAR'}")).toEqual([
    { a: '1', b: 2, filename: join(root, 'a.csv'), c: null },
    { a: '3', b: null, filename: join(root, 'b.csv'), c: 4 },
  ]);
  expect(heard).toEqual([expect.stringMatching(/the title above it was skipped/)]);
  expect(await read("columns = {X: 'DOUBLE', 'y z': 'VARCHAR'}", 'b.csv')).toEqual([{ X: 3, 'y z': '4' }]);
  expect(await failure(read('union_by_name = false'))).toMatch(/has a column "c"\. Set the option unionByName/);
});

test('a query reads the pieces of a file again from where they lie', async () => {
  const db = await database();
  const path = file('a.csv', `\ufeffn,note\r\n${lines(90_000, (row) => `${row},"é\n""${row % 3}"""\r`)}7,last`);
  const totals = await db.sql('SELECT count(*), sum(n)::BIGINT, count(DISTINCT note), max(note) FROM read_csv($1)', [
    path,
  ]);
  expect(totals.tuples()).toEqual([[90_001, 45_000 * 89_999 + 7, 4, 'é\n"2"']]);
});

test('a workbook of several sheets needs one named', async () => {
  const day = { value: new Date('2024-02-29'), type: Date, format: 'dd/mm/yyyy' };
  const sheets = [
    { sheet: 'Sales', data: [[null, 'Sales of 2024'], [], [null, 'zip', 'day', 'price'], [null, '00501', day, 1.1]] },
    { sheet: 'Notes', data: [['note'], ['x']] },
  ];
  const bytes = await writeWorkbook(sheets).toBuffer();
  expect(await failure(imported('a.xlsx', bytes))).toMatch(/Set the option sheet to one of 'Sales', 'Notes'/);
  expect(await imported('upload', bytes, { sheet: 'sales' })).toEqual([
    'zip VARCHAR, day DATE, price DOUBLE',
    ['00501', '2024-02-29', 1.1],
  ]);
  expect(await failure(imported('a.xlsx', bytes.subarray(0, 200)))).toMatch(/^BAD_FILE: .*not an Excel workbook/);
});

test('a decimal comma in a workbook leaves its true numbers as they are', async () => {
  const [db, path] = [await database(), file('a.xlsx', '')];
  await db.sql("COPY (SELECT 1.234 AS stored, '2,5' AS typed) TO $1", [path]);
  expect((await db.sql("FROM read_files($1, decimal_mark = ',')", [path])).tuples()).toEqual([[1.234, 2.5]]);
});

test.each([
  ['a.feather', 'FEA1\0\0\0\0', /Feather file of version 1/],
  ['a.xlsx', '\xd0\xcf\x11\xe0\xa1\xb1', /encrypted/],
])('%s in a form that is not read is called unsupported', async (name, start, message) => {
  const said = await failure(imported(name, Buffer.from(start, 'latin1')));
  expect([said.split(':')[0], message.test(said)]).toEqual(['UNSUPPORTED', true]);
});

test.each(['x,ann@a.org\ny,bob@b.org\n', '10:30,x\n11:00,y\n', '10.0.0.1,x\n10.0.0.2,y\n', 'x,$5\ny,$7\n'])(
  'the first row of %j is not taken for a header',
  async (text) => expect(await failure(imported('a.csv', text))).toMatch(/looks like data/),
);

test.each([
  ['-0', '0'],
  ['TRUE', 'true'],
])('the partitions %s and %s stay apart', async (...values) => {
  const [db, root] = [
    await database(),
    folder(Object.fromEntries(values.map((value, at) => [`${at}/k=${value}/a.csv`, 'a\n1\n']))),
  ];
  expect((await db.sql('SELECT k FROM read_files($1)', [root])).tuples().flat()).toEqual(values);
});
