import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import {
  cpSync,
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { buffer, text } from 'node:stream/consumers';
import { RecordBatchReader, tableFromIPC } from 'apache-arrow';
import { open } from 'ordinaldb';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';

const home = mkdtempSync(join(tmpdir(), 'ordinaldb-cli-'));
const at = (...path) => join(home, ...path);
const start = (args) => spawn(process.execPath, [resolve('dist/cli.js'), ...args], { cwd: home });

async function run(args, input = '') {
  const child = start(args);
  child.stdin.on('error', () => {}).end(input);
  const [bytes, stderr, [status]] = await Promise.all([buffer(child.stdout), text(child.stderr), once(child, 'close')]);
  return { status, stderr, bytes, stdout: bytes.toString() };
}

async function succeed(args, input = '') {
  const { status, stderr, stdout } = await run(args, input);
  expect({ status, stderr }).toEqual({ status: 0, stderr: '' });
  return stdout;
}

test('a code cache that does not fit is replaced', async () => {
  const folder = at('installed');
  cpSync('dist', join(folder, 'dist'), { recursive: true, filter: (path) => !path.includes('.cache') });
  cpSync('package.json', join(folder, 'package.json'));
  symlinkSync(resolve('node_modules'), join(folder, 'node_modules'));
  const cache = join(folder, 'dist', `${readdirSync('dist').find((name) => name.endsWith('.cjs'))}.cache`);
  writeFileSync(cache, 'of another version');
  const ask = () => execFileSync(process.execPath, [join(folder, 'dist/cli.js'), 'sql', ':memory:', 'SELECT 6 * 7']);
  expect(String(ask())).toContain('42');
  const { size, ino } = statSync(cache);
  expect(size).toBeGreaterThan(100_000);
  expect(String(ask())).toContain('42');
  expect(statSync(cache).ino).toBe(ino);
});

async function fail(args, input = '') {
  const { status, stderr, stdout } = await run(args, input);
  expect({ status, stdout }).toEqual({ status: 1, stdout: '' });
  expect(stderr).not.toMatch(/^\s+at .*:\d+/m);
  return stderr;
}

async function seed(name, sql) {
  const db = await open(at(name));
  await db.sql(sql);
  await db.close();
}

async function tuples(name, sql) {
  const db = await open(at(name), { readOnly: true });
  return db
    .sql(sql)
    .then((result) => result.tuples())
    .finally(() => db.close());
}

const CITIES = `
  CREATE TABLE t (id BIGINT, city VARCHAR);
  INSERT INTO t VALUES (9007199254740992, 'Oslo'), (9007199254740993, '北京'), (1, '北京')`;
const BY_CITY = '{"size": 0, "aggs": {"cities": {"terms": {"field": "city", "execution_hint": "global_ordinals"}}}}';
const BIG_ROWS = 150_000;

beforeAll(async () => {
  writeFileSync(at('good.csv'), 'city,n\nOslo,1\nRome,2\n');
  writeFileSync(at('bad.ndjson'), '{"city": "Oslo"}\n{"city": oops}\n');
  await seed('cities', CITIES);
  const db = await open(at('big'));
  const rows = Array.from({ length: BIG_ROWS }, (_, n) => ({ n, word: `w${Math.floor(n / 1000)}` }));
  // It takes two segments to need global ordinals.
  for (const part of [rows.slice(0, 50_000), rows.slice(50_000)]) await db.table('t').insert(part);
  await db.close();
});
afterAll(() => rmSync(home, { recursive: true }));

describe('usage', () => {
  test('gives its version, and help with examples', async () => {
    expect(await succeed(['--version'])).toBe(`${JSON.parse(readFileSync('package.json', 'utf8')).version}\n`);
    expect(await succeed(['sql', '--help'])).toMatch(/--memory-limit.*Examples:\n {2}ordinaldb sql /s);
  });

  test.each([
    [['serch'], /Did you mean search/],
    [['sql', 'cities', 'SELECT 1', '--format', 'xml'], /table, csv, json, ndjson, arrow/],
    [['sql', 'cities', 'SELECT 1', '-f', 'a.sql'], /not both/],
    [['sql', 'cities', '-f', 'missing.sql'], /missing\.sql: no such file/],
    [['sql', 'cities', 'SELECT 1', '--threads', 'many'], /threads must be a whole number.*'many'/],
    [['--memory-limit', '1KB', 'inspect', 'cities'], /32MB.*'1KB'/],
    [['inspect', 'cities', 'nope'], /"nope"/],
    [['--read-only', 'sql', 'cities', 'DROP TABLE t'], /read.only/i],
  ])('refuses %j', async (args, message) => {
    expect(await fail(args)).toMatch(message);
  });
});

describe('import', () => {
  test('creates a table, then appends to it', async () => {
    const first = await succeed(['import', 'imported', 't', 'good.csv']);
    expect(first).toBe('Imported 2 rows into t (city VARCHAR, n BIGINT).\n');
    await succeed(['import', 'imported', 't', 'good.csv', 'good.csv', '--threads', '1', '--memory-limit', '256MB']);
    expect(await tuples('imported', 'SELECT count(*), max(n) FROM t')).toEqual([[6, 2]]);
  });

  test('passes its options on', async () => {
    writeFileSync(at('odd.dat'), 'A title\n01/02/2024|1,5|NA\n03/04/2024|2,5|x\n');
    const flags =
      '--format csv --delimiter | --no-header --skip-lines 1 --null-text NA --decimal-mark , --date-order dmy';
    await succeed(['import', 'odd', 't', 'odd.dat', ...flags.split(' ')]);
    expect(await tuples('odd', 'SELECT * FROM t ORDER BY 1')).toEqual([
      ['2024-02-01', 1.5, null],
      ['2024-04-03', 2.5, 'x'],
    ]);
  });
});

describe('sql', () => {
  const EXACT = `SELECT 9007199254740993 AS n, 12345678901234567890.10::DECIMAL(38, 2) AS d, 0.1::FLOAT AS f,
    'nan'::DOUBLE AS x, TIMESTAMP '2024-02-29 01:02:03.000456' AS t, 'a,"b"' AS s, '' AS s, NULL::DATE AS z, [1, NULL] AS l`;
  const OBJECT =
    '{"n":9007199254740993,"d":12345678901234567890.10,"f":0.1,"x":"NaN","t":"2024-02-29 01:02:03.000456",' +
    '"s":"a,\\"b\\"","s_1":"","z":null,"l":[1,null]}';
  const RECORD = '9007199254740993,12345678901234567890.10,0.1,nan,2024-02-29 01:02:03.000456,"a,""b""","",,"[1,null]"';

  test.each([
    ['csv', `n,d,f,x,t,s,s,z,l\n${RECORD}\ncity\n`],
    ['json', `[\n  ${OBJECT}\n]\n[]\n`],
    ['ndjson', `${OBJECT}\n`],
  ])('prints exact values, and a result with no rows, as %s', async (format, expected) => {
    const sql = `${EXACT}; SELECT city FROM t WHERE id < 0`;
    expect(await succeed(['sql', 'cities', sql, '--format', format])).toBe(expected);
  });

  test('prints an Arrow stream for each result', async () => {
    const { bytes } = await run(['sql', 'cities', `${EXACT}; SELECT city FROM t WHERE id < 0`, '--format', 'arrow']);
    const [exact, empty] = Array.from(RecordBatchReader.readAll(bytes), (reader) => tableFromIPC(reader));
    expect(exact.getChild('n').get(0)).toBe(9007199254740993n);
    expect(exact.getChild('t').data[0].values[0]).toBe(1709168523000456n);
    expect([empty.numRows, empty.schema.names]).toEqual([0, ['city']]);
  });

  test.each([
    ['json', ({ stdout }) => JSON.parse(stdout)],
    ['arrow', ({ bytes }) => tableFromIPC(bytes).toArray()],
  ])('prints a long result whole as %s', async (format, read) => {
    const rows = read(await run(['sql', 'big', 'SELECT * FROM t', '--format', format]));
    const sound = rows.filter(({ n, word }) => word === `w${Math.floor(Number(n) / 1000)}`);
    expect([rows.length, new Set(sound.map(({ n }) => n)).size]).toEqual([BIG_ROWS, BIG_ROWS]);
  });

  test('prints the result of each statement, aligned, with control characters spelt out', async () => {
    const sql = `${CITIES}, (NULL, '\u001b[2J\n'); SELECT city, count(id) AS n FROM t GROUP BY 1 ORDER BY 2`;
    expect((await succeed(['sql', ':memory:', sql])).split('\n')).toEqual([
      'OK',
      'Inserted 4 rows.',
      'city        | n',
      '------------+--',
      '\\u001b[2J\\n | 0',
      'Oslo        | 1',
      '北京        | 2',
      '(3 rows)',
      '',
    ]);
  });

  test('takes SQL that starts with a comment from an argument, a file or standard input', async () => {
    const sql = '--count them\nSELECT count(*) AS n FROM t;';
    writeFileSync(at('count.sql'), `\ufeff${sql}`);
    for (const source of [[sql], ['-f', 'count.sql'], []]) {
      expect(await succeed(['sql', 'cities', ...source, '--format', 'csv'], sql)).toBe('n\n3\n');
    }
  });

  test('ends quietly when its reader leaves, and still does its writes', async () => {
    const child = start(['sql', 'big', 'SELECT * FROM t; CREATE TABLE later (a INTEGER)']);
    child.stdout.once('data', () => child.stdout.destroy());
    const [stderr, [status]] = await Promise.all([text(child.stderr), once(child, 'close')]);
    expect({ status, stderr }).toEqual({ status: 0, stderr: '' });
    expect(await tuples('big', 'SELECT count(*) FROM later')).toEqual([[0]]);
  });
});

describe('search', () => {
  test('reads and prints longs exactly', async () => {
    const body =
      '{"size": 0, "query": {"term": {"id": 9007199254740993}}, "aggs": {"ids": {"terms": {"field": "id"}}}}';
    const response = await succeed(['search', 'cities', 't'], body);
    expect(JSON.parse(response).hits.total.value).toBe(1);
    expect(response).toContain('"key": 9007199254740993,');
  });

  test('warns of an unknown field, which matches nothing', async () => {
    const { status, stdout, stderr } = await run([
      'search',
      'cities',
      't',
      '{"size": 0, "query": {"term": {"citty": "Oslo"}}}',
    ]);
    expect([status, JSON.parse(stdout).hits.total.value]).toEqual([0, 0]);
    expect(stderr).toMatch(/^warning: .*citty.*Did you mean "city"/);
  });

  test.each([
    ['a missing comma', '{"size": 0\n  "aggs": {}}', /not valid JSON at line 2, column 3: Comma/],
    ['no text', '', /line 1, column 1: JSON value expected/],
    ['a control character', '{"a\u001b": 1}', /column 4: Invalid character '\\u001b'/],
    ['endless nesting', '['.repeat(100_000), /nested too deeply/],
    ['bytes that are not UTF-8', Buffer.from([0x7b, 0xff]), /standard input: it is not UTF-8/],
  ])('refuses %s', async (_name, body, message) => {
    expect(await fail(['search', 'cities', 't'], body)).toMatch(message);
  });

  test('saves no ordinals, as it takes no lock, and inspect shows those that a writer has saved', async () => {
    const state = async () =>
      JSON.parse(await succeed(['inspect', 'big', 't', '--format', 'json'])).columns[1].ordinals;
    await succeed(['search', 'big', 't', BY_CITY.replace('"city"', '"word"')]);
    expect((await state()).state).not.toBe('saved');
    const writer = await open(at('big'));
    await writer
      .table('t')
      .search(JSON.parse(BY_CITY.replace('"city"', '"word"')))
      .finally(() => writer.close());
    expect(await state()).toMatchObject({ state: 'saved', baseTerms: BIG_ROWS / 1000 });
  });
});

test('inspect lists columns, segments and the aggregate cache', async () => {
  const report = await succeed(['inspect', 'cities']);
  expect(report).toMatch(/^aggregate cache \| entries \| size \| hits \| misses\n.*\nof this process \| +0 \| +0 B /m);
  expect(report).toMatch(/^Table t: 3 rows, 1 shard, 1 segment, /);
  expect(report).toMatch(/^city +\| VARCHAR \| dictionary \| +\d+ B \| +0 \| +2 \| +2$/m);
});

test('reads beside a process that writes, but does not write', async () => {
  const writer = await open(at('cities'));
  try {
    const { aggregations } = JSON.parse(await succeed(['search', 'cities', 't', BY_CITY]));
    expect(aggregations.cities.buckets[0]).toEqual({ key: '北京', doc_count: 2 });
    expect(await fail(['sql', 'cities', 'DROP TABLE t'])).toMatch(/cities.*another process/i);
  } finally {
    await writer.close();
  }
});

describe('a command that fails', () => {
  test.each([
    [['import', 'new/db', 't', 'missing.csv'], /missing\.csv/],
    [['import', 'new/db', 't', 'bad.ndjson'], /bad\.ndjson.*line 2/i],
    [['sql', 'new/db', 'CREATE TABLE t (a INTEGER); SELEC 1'], /line 1, column 29/],
    [['sql', 'new/db', 'SELECT 1'], /new\/db/],
    [['sql', 'new/db', 'INSERT INTO t VALUES (1)'], /new\/db/],
    [['search', 'new/db', 't', '{}'], /new\/db/],
    [['inspect', 'new/db'], /new\/db/],
  ])('leaves no folder behind: %j', async (args, message) => {
    expect(await fail(args)).toMatch(message);
    expect(existsSync(at('new'))).toBe(false);
  });

  test('leaves an empty folder empty, and other files alone', async () => {
    mkdirSync(at('empty'));
    await fail(['import', 'empty', 't', 'missing.csv']);
    expect(await fail(['sql', 'empty', 'SELECT 1'])).toMatch(/no database in .*empty/);
    expect(readdirSync(at('empty'))).toEqual([]);
    writeFileSync(at('empty', 'notes.txt'), 'mine');
    await fail(['import', 'empty', 't', 'missing.csv']);
    expect(readdirSync(at('empty'))).toEqual(['notes.txt']);
  });

  test.each([
    ['bad SQL', 'INSERT INTO t VALUES (2, NULL);\nSELECT FROM', /line 2/],
    ['an unknown column', 'INSERT INTO t VALUES (2, NULL);\nSELECT citty FROM t', /citty.*line 2|line 2.*citty/s],
    ['a table that it drops', 'DROP TABLE t; SELECT * FROM t', /"t"/],
    ['a table that exists', 'INSERT INTO t VALUES (2, NULL); CREATE TABLE T (a INTEGER)', /exists/],
    ['a column of a table that it creates', 'DROP TABLE t; CREATE TABLE t (a INTEGER); SELECT id FROM t', /"id"/],
  ])('commits none of a script with %s', async (_name, sql, message) => {
    expect(await fail(['sql', 'cities', sql, '--format', 'csv'])).toMatch(message);
    expect(await tuples('cities', 'SELECT count(*) FROM t')).toEqual([[3]]);
  });

  test('says what had committed before the data made a statement fail', async () => {
    await seed('partial', CITIES);
    const sql = 'BEGIN; INSERT INTO t VALUES (2, NULL); COMMIT; SELECT city::INTEGER FROM t';
    expect(await fail(['sql', 'partial', sql, '--format', 'csv'])).toMatch(/had already made 1 commit.*INTEGER/s);
    expect(await tuples('partial', 'SELECT count(*) FROM t')).toEqual([[4]]);
  });
});
