/** What is exported reads back equal, in every format. */

import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { runs } from '../../../test/support/seed.ts';
import { database, failure, folder, imported } from './support.ts';

const COLUMNS = {
  BOOLEAN: ['true', 'false', 'true'],
  TINYINT: ['-128', '127', '0'],
  BIGINT: ['-9223372036854775808', '9223372036854775807', '9007199254740993'],
  'DECIMAL(9,2)': ['-0.01', '1234567.89', '1.25'],
  'DECIMAL(38,18)': ['1.000000000000000001', '-99999999999999999999.5', '0'],
  FLOAT: ['0.1', '-inf', '3.4e38'],
  DOUBLE: ['nan', '0.30000000000000004', '1.234'],
  DATE: ['2024-02-29', '0001-01-01', '1969-12-31'],
  TIME: ['00:00', '23:59:59.999999', '12:30'],
  TIMESTAMP: ['2024-02-29 12:00:01', '1969-12-31 23:59:59.999999', '2000-01-01'],
  TIMESTAMPTZ: ['2024-02-29 12:00:00.5+02', '1900-01-01 00:00Z', '2000-01-01'],
  INTERVAL: ['1 year 2 days 03:00:00.000001', '-1 month', '0 seconds'],
  UUID: [
    'ffffffff-0000-4000-8000-000000000001',
    '00000000-0000-4000-8000-000000000002',
    '7fffffff-0000-4000-8000-000000000003',
  ],
  VARCHAR: [' 北京;|"x" ', '\ufeffa\nb,', 'NULL'],
  BLOB: ['\\x00\\xFF', 'plain', '\\x5Cx41'],
  JSON: ['{"a": [1, 2.50], "2":{"b":null}}', '"{}"', '1.50'],
  'JSON[]': [`['"{}"', '"[1]"', '{"a": 2.50}']`, `['[1.0,  2]', NULL, '1.10']`, '[]'],
  "ENUM('small', 'big', 'NA')": ['big', 'NA', 'small'],
  'INTEGER[]': ['[1, NULL]', '[]', '[3]'],
  'VARCHAR[]': [`['a,b', '']`, '[NULL]', '[x]'],
  FLOAT8: ['-0.0', '5e-324', '1e308'],
  'DOUBLE[]': ['[nan, 1.5]', '[]', '[inf]'],
};
const TYPES = Object.keys(COLUMNS);
const TEXTS = `SELECT ${TYPES.map((_, index) => `c${index}::VARCHAR`)} FROM`;

async function filled() {
  const db = await database();
  await db.sql(`CREATE TABLE t (id INTEGER, ${TYPES.map((type, index) => `c${index} ${type}`)})`);
  const cell = (type, row) => `'${COLUMNS[type][row].replaceAll("'", "''")}'::${type}`;
  await db.sql(`INSERT INTO t VALUES ${[0, 1, 2].map((row) => `(${row}, ${TYPES.map((type) => cell(type, row))})`)}`);
  await db.sql('INSERT INTO t (id) VALUES (3)');
  return db;
}

test.each(['csv', 'tsv', 'csv.gz', 'json', 'ndjson', 'parquet', 'arrow', 'arrows', 'xlsx'])(
  'every type as %s',
  async (ending) => {
    const [db, path] = [await filled(), join(folder({}), `t.${ending}`)];
    await db.sql('COPY t TO $1; CREATE TABLE back AS FROM t LIMIT 0; COPY back FROM $1', [path]);
    const original = (await db.sql(`${TEXTS} t`)).tuples();
    expect((await db.sql(`${TEXTS} back`)).tuples()).toEqual(original);
    if (!/parquet|arrow/.test(ending)) return;
    expect((await db.sql('FROM read_files($1)', [path])).columns).toEqual((await db.sql('FROM t')).columns);
    expect((await db.sql(`${TEXTS} read_files($1)`, [path])).tuples()).toEqual(original);
  },
);

/** Texts that a reader could take for nothing, a remark, another delimiter or an escape. */
const AWKWARD = [
  '',
  ' ',
  '\n',
  'a\r',
  '\r\n',
  '"',
  '# x',
  'a;b;c',
  'a,b',
  'a\tb',
  'NULL',
  '\\N',
  '\ufeff',
  '\ufeffa',
  '_x0041_',
  '_xFFFF_',
  '_x0041\x01',
  'sep=;',
  'Prices',
  ' b',
  '1',
];
const TABLES = fc.integer({ min: 1, max: 3 }).chain((width) =>
  fc.array(fc.array(fc.option(fc.constantFrom(...AWKWARD), { freq: 2 }), { minLength: width, maxLength: width }), {
    minLength: 1,
    maxLength: 4,
  }),
);

test.each(['csv', 'tsv', 'xlsx', 'ndjson'])(
  'NULLs and awkward texts as %s, with a header and without',
  async (ending) => {
    const [db, path] = [await database(), join(folder({}), `t.${ending}`)];
    const check = async (rows, header) => {
      const options = header || ending === 'ndjson' ? '' : '(HEADER false)';
      let count = 0;
      await db.sql(`CREATE OR REPLACE TABLE t (${rows[0].map((_, index) => `c${index} VARCHAR`)})`);
      await db.sql(`INSERT INTO t VALUES ${rows.map((row) => `(${row.map(() => `$${++count}`)})`)}`, rows.flat());
      await db.sql(`COPY t TO $1 ${options}; DELETE FROM t; COPY t FROM $1 ${options}`, [path]);
      expect((await db.sql('FROM t')).tuples()).toEqual(rows);
    };
    const examples = [
      [
        [
          [null, null],
          ['', ''],
          [null, ' '],
          [null, null],
        ],
        true,
      ],
      [
        [
          [null, null, null],
          ['Prices', null, null],
          [null, null, null],
        ],
        false,
      ],
      [[[null], [''], [null]], false],
      [[['sep=x'], ['# x']], false],
      [[[null, ' b']], false],
    ];
    await fc.assert(fc.asyncProperty(TABLES, fc.boolean(), check), { ...runs(25), examples });
  },
);

test.each(['\n', '\r\n'])('the empty rows of a spreadsheet are skipped, where lines end in %j', async (end) => {
  const text = [',', 'a,b', ',', 'x,y', '', ',', ''].join(end);
  expect(await imported('t.csv', text)).toEqual(['a VARCHAR, b VARCHAR', ['x', 'y']]);
  expect((await imported('t.csv', text, { header: false })).slice(1)).toEqual([
    ['a', 'b'],
    ['x', 'y'],
  ]);
});

test.each(['csv', 'xlsx'])('names keep their spaces in %s, where the table has them', async (ending) => {
  const [db, path] = [await database(), join(folder({}), `t.${ending}`)];
  await db.sql('CREATE TABLE t AS SELECT 1 AS " a ", 2 AS a; COPY t TO $1; COPY t FROM $1', [path]);
  expect((await db.sql('FROM t')).tuples()).toEqual([
    [1, 2],
    [1, 2],
  ]);
});

test.each(['snappy', 'zstd', 'gzip', 'brotli', 'lz4', 'uncompressed'])('Parquet with %s', async (compression) => {
  const [db, path] = [await database(), join(folder({}), 't.parquet')];
  const count = compression === 'snappy' ? 250_000 : 3000;
  const rows = `SELECT range AS n, nullif(range % 7, 3) AS few, range % 11 * 3 - 4294967310 AS far, 'term ' || nullif(range % 500, 9) AS text, range / 3 AS x FROM range(${count})`;
  await db.sql(`COPY (${rows}) TO $1 (COMPRESSION ${compression})`, [path]);
  const totals =
    'SELECT count(*), sum(n * few), count(few), sum(n * far), sum(n * length(text)), count(DISTINCT text), max(x) FROM';
  expect((await db.sql(`${totals} read_parquet($1)`, [path])).tuples()).toEqual(
    (await db.sql(`${totals} (${rows})`)).tuples(),
  );
});

test('partitions are folders, whose names give their values back', async () => {
  const [db, root] = [await database(), folder({})];
  const rows =
    "(VALUES (1, 'a/b=c', 2023), (2, '', 2023), (3, NULL, 2024), (4, '..', 2024), (5, '..', 2024)) v(n, _key, year)";
  const copy = () =>
    db.sql(`COPY (FROM ${rows}) TO $1 (FORMAT parquet, PARTITION_BY (_key, year))`, [join(root, 'out')]);
  expect((await copy()).tuples()).toEqual([[5]]);
  expect(readdirSync(join(root, 'out', '_key=..', 'year=2024'))).toEqual(['data_0.parquet']);
  expect((await db.sql('FROM read_files($1) ORDER BY n', [join(root, 'out')])).tuples()).toEqual(
    (await db.sql(`FROM ${rows}`)).tuples(),
  );
  expect(await failure(copy())).toMatch(/^ALREADY_EXISTS: .*not empty/);
  expect(readdirSync(root)).toEqual(['out']);
});
