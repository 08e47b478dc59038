import { gzipSync } from 'node:zlib';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { runs } from '../../../test/support/seed.ts';
import { contents, database, failure, file, imported, lines, warnings } from './support.ts';

const at = (text) => new Date(`${text}Z`);

describe('a file as people save it', () => {
  const clean = 'name,price,day\nAnn,1234.5,2024-01-15\nBo,2.25,2024-02-03\n';
  const table = ['name VARCHAR, price DOUBLE, day DATE', ['Ann', 1234.5, '2024-01-15'], ['Bo', 2.25, '2024-02-03']];

  test.each([
    ['clean', clean],
    ['gzip', gzipSync(clean)],
    ['a byte order mark', `\ufeff${clean}`],
    ['CRLF', clean.replaceAll('\n', '\r\n')],
    ['CR', clean.replaceAll('\n', '\r')],
    ['mixed line ends', clean.replace('15\n', '15\r\n')],
    ['no last line end', clean.trimEnd()],
    ['tabs', clean.replaceAll(',', '\t')],
    ['bars', clean.replaceAll(',', '|')],
    ['a space after each comma', clean.replaceAll(',', ', ').replace('day', '"day"')],
    ['every field quoted', clean.replace(/[^,\n]+/g, '"$&"').replaceAll('\n', '\r\n')],
    ['a delimiter after each line', clean.replaceAll('\n', ',\n')],
    ['blank rows', `\n${clean.replace('Bo', '\n,,\nBo')}\n\n`],
    ['a title', `Prices\n${clean}`],
    ['a padded title', `Prices,,\n,,\n${clean}`],
    ['a title with a comma', `Prices, 2024\n\n${clean}`],
    ['comments', `# made, by, hand\n${clean}`],
    ["Excel's sep line", `sep=:\n${clean.replaceAll(',', ':')}`],
    ['German', 'name;price;day\nAnn;1.234,5;15.01.2024\nBo;2,25;03.02.2024\n'],
    ['American', 'name,price,day\nAnn,"1,234.50",1/15/2024\nBo,2.25,2/3/2024\n'],
    ['British', 'name,price,day\nAnn,1234.5,15/01/2024\nBo,2.25,03/02/2024\n'],
    ['names of months', 'name,price,day\nAnn,1234.5,15-Jan-24\nBo,2.25,"February 3, 2024"\n'],
  ])('%s', async (_name, text) => {
    expect(await imported('a.csv', text)).toEqual(table);
  });
});

test('the space after a comma may be left out before a quote', async () => {
  expect(await imported('a.csv', 'id, name, note\n1,"Li, Wei", "a,""b"""\n2, Bo, c\n')).toEqual([
    'id BIGINT, name VARCHAR, note VARCHAR',
    [1, 'Li, Wei', 'a,"b"'],
    [2, 'Bo', 'c'],
  ]);
});

test.each([
  [['1', '-2', ''], 'BIGINT', [1, -2, null]],
  [['1', '2.5', '1e3', 'NaN', '-inf'], 'DOUBLE', [1, 2.5, 1000, Number.NaN, -Infinity]],
  [[' 7 ', 'NA', 'null', '\\N'], 'BIGINT', [7, null, null, null]],
  [['NA', 'ZA', ' x '], 'VARCHAR', ['NA', 'ZA', ' x ']],
  [['Nan', 'Inf'], 'VARCHAR', ['Nan', 'Inf']],
  [['00501', '10001'], 'VARCHAR', ['00501', '10001']],
  [['+4915112345678'], 'VARCHAR', ['+4915112345678']],
  [['12E345'], 'VARCHAR', ['12E345']],
  [['"1,5"', '"2,10"'], 'VARCHAR', ['1,5', '2,10']],
  [['"1,234"', '"1,234,567"'], 'BIGINT', [1234, 1234567]],
  [['1.234', '5.678'], 'DOUBLE', [1.234, 5.678]],
  [['9223372036854775807', '1'], 'BIGINT', [9223372036854775807n, 1]],
  [['9223372036854775808', '1'], 'DECIMAL(38,0)', ['9223372036854775808', '1']],
  [['9007199254740993', '1.5'], 'VARCHAR', ['9007199254740993', '1.5']],
  [['TRUE', 'false'], 'BOOLEAN', [true, false]],
  [['2024-02-29', '2024/3/1'], 'DATE', ['2024-02-29', '2024-03-01']],
  [['2023-02-29', '2024-03-01'], 'VARCHAR', ['2023-02-29', '2024-03-01']],
  [['2024.1.2'], 'VARCHAR', ['2024.1.2']],
  [['2024-01-01', '2024-01-01T01:30:00+02:00'], 'TIMESTAMPTZ', [at('2024-01-01T00:00'), at('2023-12-31T23:30')]],
  [['1/13/2024 12:05 AM', '1/2/2024 1:05:06 pm'], 'TIMESTAMP', [at('2024-01-13T00:05'), at('2024-01-02T13:05:06')]],
  [['13/01/2024', '01/13/2024'], 'VARCHAR', ['13/01/2024', '01/13/2024']],
  [['', ''], 'VARCHAR', [null, null]],
])('the fields %j are %s', async (fields, type, values) => {
  const [header, ...rows] = await imported('a.csv', `k,v\n${fields.map((field) => `x,${field}\n`).join('')}`);
  expect([header, rows.map((row) => row[1])]).toEqual([`k VARCHAR, v ${type}`, values]);
});

test.each([
  ['a,A,,a_1\nw,x,y,z\n', {}, ['a VARCHAR, A_2 VARCHAR, column2 VARCHAR, a_1 VARCHAR', ['w', 'x', 'y', 'z']]],
  ['__proto__, b \n1,2\n', {}, ['__proto__ BIGINT, b BIGINT', [1, 2]]],
  ['a,b\n', {}, ['a VARCHAR, b VARCHAR']],
  ['land,2019,2020\nx,1,2\n', {}, ['land VARCHAR, 2019 BIGINT, 2020 BIGINT', ['x', 1, 2]]],
  ['a,b\n5" disk,"x\r\n""y"""\n', {}, ['a VARCHAR, b VARCHAR', ['5" disk', 'x\r\n"y"']]],
  ['x,1\ny,2\n', { header: false }, ['column0 VARCHAR, column1 BIGINT', ['x', 1], ['y', 2]]],
  ['x,1\ny,2\n', { header: true }, ['x VARCHAR, 1 BIGINT', ['y', 2]]],
  ['by,me\na,b\n1,2\n', { skipLines: 1 }, ['a BIGINT, b BIGINT', [1, 2]]],
  ['a:b\n1:2\n', { delimiter: ':' }, ['a BIGINT, b BIGINT', [1, 2]]],
  ['a,b\n-,-\n1,x\n', { nullText: '-' }, ['a BIGINT, b VARCHAR', [null, null], [1, 'x']]],
  ['a\n01/02/2024\n', { dateOrder: 'dmy' }, ['a DATE', ['2024-02-01']]],
  ['a\n01/02/2024\n', { dateOrder: 'mdy' }, ['a DATE', ['2024-01-02']]],
  ['a,b\n01/02/2024,13/02/2024\n', {}, ['a DATE, b DATE', ['2024-02-01', '2024-02-13']]],
  ['a;b\n1.234;0,5\n', {}, ['a BIGINT, b DOUBLE', [1234, 0.5]]],
  ['a\n"1,234"\n', { decimalMark: ',' }, ['a DOUBLE', [1.234]]],
  ['a\n"1,234"\n', { decimalMark: '.' }, ['a BIGINT', [1234]]],
])('%j with %j', async (text, options, table) => {
  expect(await imported('a.csv', text, options)).toEqual(table);
});

test.each([
  ['a,b\n1,"x\ny"\n\n2\n3,z\n', /^BAD_FILE: .*a\.csv, line 5: the row has 1 field, not 2: it ends before column "b"/],
  ['a,b\n1,2,3\n4,5,6\n', /line 2: the row has 3 fields, not 2/],
  ['a,b\n1,2\n3,"x\n4,5\n', /line 3: a quote is opened and never closed/],
  ['a,"b\n1,2\n', /line 1: a quote is opened/],
  ['a,b\n1,"x"y\n2,"z"\n', /line 2: .*quote inside that is not doubled/],
  ['k,a\nx,01/02/2024\n', /line 2, column "a": '01\/02\/2024' could be 2024-01-02 or 2024-02-01\. .*dateOrder/],
  ['k;a\nx;1.234\n', /line 2, column "a": '1.234' could be 1.234 or 1234\. .*decimalMark/],
  ['x,1\ny,2\n', /line 1: the first row looks like data.*option header/],
  [Buffer.from('a\nb\nZ\xfcrich\n', 'latin1'), /line 3: the text is not UTF-8/],
  [Buffer.from('a,b\n1,2\n', 'utf16le'), /not UTF-8/],
  [gzipSync('a,b\n1,2\n').subarray(0, 20), /^BAD_FILE: .*damaged gzip/],
  [`${'a,'.repeat(5000)}\n`, /^LIMIT_EXCEEDED: .*4096 columns/],
  ['', /is empty/],
])('refuses case %#', async (text, message) => {
  expect(await failure(imported('a.csv', text))).toMatch(message);
});

test.each([
  ['Prices\n\na,b\n1,2\n', /starts on line 3/],
  ['a,b\n1,2\n,\n', /Skipped 1 row with no values/],
  ['a,b\n1,x\n2,y\n3,z\nTotal,\n', /Column "a" is stored as text because of 'Total' \(.*line 5\)/],
  ['a\n13/1/24\n', /years of two digits/],
])('warns of %j', async (text, message) => {
  expect(await warnings('a.csv', text)).toEqual([expect.stringMatching(message)]);
});

test('any text survives quoting', async () => {
  const field = fc.string({ unit: fc.constantFrom('a', 'é', '😀', ',', ';', '\t', '"', '\n', '\r\n', ' ') });
  const row = fc.tuple(field, field).map((fields) => fields.map((text) => `x${text}`));
  await fc.assert(
    fc.asyncProperty(
      fc.array(row),
      fc.constantFrom(',', ';', '\t'),
      fc.constantFrom('\n', '\r\n'),
      async (rows, delimiter, end) => {
        const line = (fields) => fields.map((text) => `"${text.replaceAll('"', '""')}"`).join(delimiter) + end;
        const text = [['a', 'b'], ...rows].map(line).join('');
        expect(await imported('a.csv', text)).toEqual(['a VARCHAR, b VARCHAR', ...rows]);
      },
    ),
    runs(50),
  );
});

test('a piece reads the same with the parser, which a blank line calls in, as without', async () => {
  const field = fc.constantFrom('', 'a', 'é', ' ', ' b', '1', '2.5', '"1"', '""', '"x,y"', '5"', '"a""b"', '"a" ', '"');
  const row = fc.tuple(field, field, fc.constantFrom('\n', '\r\n')).map(([a, b, end]) => `${a},${b}${end}`);
  const read = (text) => imported('a.csv', text, { delimiter: ',', header: true }).catch(({ code }) => code);
  await fc.assert(
    fc.asyncProperty(fc.array(row, { maxLength: 4 }), async (rows) => {
      expect(await read(`a,b\n${rows.join('')}`)).toEqual(await read(`a,b\n\n${rows.join('')}`));
    }),
    runs(100),
  );
});

describe('a file of several pieces', () => {
  const ROWS = 120_000;
  const body = lines(ROWS, (row) => `${row},"one\n""two"",${row % 7}",5" disk,01/02/2024`);
  const big = (last) => file('big.csv', `id,note,size,day\n${body}${last}\n`);

  test('is cut only between records, and the last row widens and decides', async () => {
    const db = await database();
    const progress = [];
    const report = await db.import('t', big('0.5,x,y,13/02/2024'), { onProgress: (step) => progress.push(step) });
    expect(report.columns.map(({ type }) => type)).toEqual(['DOUBLE', 'VARCHAR', 'VARCHAR', 'DATE']);
    expect((await db.sql('SELECT count(*), sum(id), count(DISTINCT note), min(day) FROM t')).tuples()).toEqual([
      [ROWS + 1, (ROWS * (ROWS - 1)) / 2 + 0.5, 8, '2024-02-01'],
    ]);
    expect(progress.at(-1)).toMatchObject({ rowCount: ROWS + 1, bytesRead: progress[0].totalBytes });
  });

  test('names the line of a late bad value, and adds nothing', async () => {
    const db = await database();
    await db.sql('CREATE TABLE t (id INTEGER, note VARCHAR, size VARCHAR, day DATE)');
    expect(await failure(db.import('t', big('1.5,x,y,'), { dateOrder: 'dmy' }))).toMatch(
      `line ${2 * ROWS + 2}, column "id": cannot store '1.5' as INTEGER.`,
    );
    expect(await contents(db)).toHaveLength(1);
  });

  test('can be cancelled', async () => {
    const db = await database();
    const controller = new AbortController();
    const options = { dateOrder: 'dmy', signal: controller.signal, onProgress: () => controller.abort() };
    expect(await failure(db.import('t', big(''), options))).toMatch(/^CANCELLED/);
    expect(await db.tables()).toEqual([]);
  });
});
