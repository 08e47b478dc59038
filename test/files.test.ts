/** Files in FROM, and files out. The samples were written by pyarrow, with files/make-samples.py. */

import { createReadStream, existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { expect, onTestFinished, test, vi } from 'vitest';
import { column, failure, opened, scratch, tuples } from './support/databases.ts';

const sample = (name) => fileURLToPath(new URL(`files/${name}`, import.meta.url));
const ROWS = [
  [
    9007199254740993n,
    'Zürich',
    '12.50',
    '2024-02-29',
    new Date('2024-02-29T12:00:00.123Z'),
    true,
    ['a', 'b'],
    3,
    '{"k":1}',
  ],
  [-1, '', '-0.01', '1969-12-31', new Date('1969-12-31T23:59:58.000Z'), false, [], null, '{}'],
  [null, null, null, null, null, null, null, null, null],
];

test.each(['sample.orc', 'sample.parquet', 'sample.arrow'])('%s is read where it lies', async (name) => {
  const db = await opened(':memory:');
  const result = await db.sql(`FROM '${sample(name)}'`);
  expect(result.columns.map((each) => each.name)).toEqual([
    'id',
    'city',
    'price',
    'day',
    'at',
    'paid',
    'tags',
    'size.width',
    'counts',
  ]);
  expect(result.tuples()).toEqual(ROWS);
  expect(await column(db, `SELECT counts ->> 'k' FROM '${sample(name)}' WHERE sample.paid`)).toEqual(['1']);
});

test.each(['csv', 'tsv', 'csv.gz', 'json', 'ndjson', 'parquet', 'arrow'])(
  'what COPY writes as %s, it reads back',
  async (ending) => {
    const db = await opened(':memory:');
    const path = join(scratch(), `out.${ending}`);
    await db.sql(
      `CREATE TABLE t AS SELECT * EXCLUDE (tags, city), nullif(city, '') AS city FROM '${sample('sample.parquet')}' WHERE id NOTNULL;
       CREATE TABLE back AS FROM t LIMIT 0`,
    );
    expect(await column(db, 'COPY t TO $1; COPY back FROM $1', [path])).toEqual([2]);
    expect(await tuples(db, 'FROM back')).toEqual(await tuples(db, 'FROM t'));
  },
);

test('files join stored tables, and partitions that a filter rules out are not read', async () => {
  const db = await opened(':memory:');
  const folder = scratch();
  for (const year of [2023, 2024]) {
    mkdirSync(join(folder, `year=${year}`));
    await db.sql(
      `COPY (SELECT range % 3 AS shop, range AS cents FROM range(${year})) TO '${folder}/year=${year}/part.parquet'`,
    );
  }
  const spoilt = join(folder, 'year=2023/part.parquet');
  writeFileSync(spoilt, readFileSync(spoilt).fill(0xff, 4, 200));
  await db.sql("CREATE TABLE shops AS FROM (VALUES (1, 'mill'), (7, 'quay')) AS v(shop, name)");
  const sql = `SELECT name, count(*) FROM '${folder}/*/*.parquet' JOIN shops USING (shop) WHERE year = $1 GROUP BY 1`;
  expect(await tuples(db, sql, [2024])).toEqual([['mill', 675]]);
  expect(await failure(db.sql(sql, [2023]))).toMatch(/^BAD_FILE: .*year=2023/);
});

test('options go by name, and a mistake names its place', async () => {
  const db = await opened(':memory:');
  const path = join(scratch(), 'data.txt');
  writeFileSync(path, '1|NA\n2|x\n');
  expect(await tuples(db, "FROM read_csv($1, delim = '|', header := false, nullstr => 'NA')", [path])).toEqual([
    [1, null],
    [2, 'x'],
  ]);
  expect(await failure(db.sql('FROM read_csv($1, heder = false)', [path]))).toMatch(
    /^UNSUPPORTED: .*Did you mean "header"\?\nAt line 1, column 6/,
  );
  expect(await failure(db.sql("SELECT 1 FROM 'absent.csv'"))).toMatch(/absent\.csv.*\nAt line 1, column 15/);
});

test('an export that fails leaves no file, and one for spreadsheets keeps formulas text', async () => {
  const db = await opened(':memory:');
  const path = join(scratch(), 'out.csv');
  expect(await failure(db.sql("COPY (SELECT 'x'::INTEGER FROM range(3)) TO $1", [path]))).toMatch(/^BAD_VALUE/);
  expect(existsSync(path)).toBe(false);
  await db.sql("COPY (SELECT '=1+1' AS a, -1 AS b) TO $1 (SPREADSHEET_SAFE, HEADER false)", [path]);
  expect(readFileSync(path, 'utf8').trim()).toBe("'=1+1,-1");
});

test('a stream that fails before it is read fails the import, not the process', async () => {
  const db = await opened(':memory:');
  const missing = createReadStream(join(scratch(), 'missing.csv'));
  expect(await failure(db.import('t', missing))).toMatch(/the stream/);
  expect(await db.tables()).toEqual([]);
});

test('a file that is remembered gives its warnings again, and is surveyed anew once it changes', async () => {
  const [db, path] = [await opened(':memory:'), join(scratch(), 'a.csv')];
  writeFileSync(path, 'Prices\n\na,b\n1,2\n');
  // Only a file that has not changed for a while is remembered.
  const clock = vi.spyOn(Date, 'now').mockReturnValue(Date.now() + 10_000);
  onTestFinished(() => clock.mockRestore());
  const warnings = [];
  const rows = async () => (await db.sql(`FROM '${path}'`, [], { onWarning: (text) => warnings.push(text) })).tuples();
  expect([await rows(), await rows(), warnings.length]).toEqual([[[1, 2]], [[1, 2]], 2]);
  writeFileSync(path, 'a\nx\n');
  expect(await rows()).toEqual([['x']]);
  rmSync(path);
  await expect(rows()).rejects.toMatchObject({ code: 'NOT_FOUND' });
});
