import { type Database, open } from 'ordinaldb';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { LAYOUTS } from './support/layouts.ts';

let db: Database;
const tuples = async (sql, parameters) => (await db.sql(sql, parameters)).tuples();

beforeAll(async () => {
  db = await open(':memory:', { threads: 1 });
  await db.sql(`CREATE TABLE flights (origin LowCardinality(VARCHAR), delay INTEGER, day DATE);
    INSERT INTO flights VALUES ('SFO', 70, '2024-01-01'), ('SFO', 5, '2024-01-02'), ('LAX', 90, '2024-01-02')`);
});
afterAll(() => db.close());

describe('parameters', () => {
  test.each([
    [7, 'INTEGER'],
    [2 ** 40, 'BIGINT'],
    [2n ** 63n - 1n, 'BIGINT'],
    [0.5, 'DOUBLE'],
    ["'; DROP TABLE flights; --", 'VARCHAR'],
    [true, 'BOOLEAN'],
    [new Date(1e12), 'TIMESTAMPTZ'],
    [Uint8Array.of(0, 255), 'BLOB'],
    [{ id: 2n ** 60n, size: 1e20, tags: ['a'] }, 'JSON'],
    [['a', null], 'VARCHAR[]'],
    [null, 'INTEGER'],
  ])('%s comes back as a %s', async (value, type) => {
    const result = await db.sql('SELECT $1 AS v', [value]);
    expect([result.columns, result.tuples()]).toEqual([[{ name: 'v', type }], [[value]]]);
  });

  test.each([
    ['SELECT delay FROM flights WHERE origin = ? AND delay > ?', ['SFO', 10], [[70]]],
    ['SELECT $2 - $1, $2', [1, 5], [[4, 5]]],
    ['SELECT delay FROM flights WHERE day < $1', ['2024-01-02'], [[70]]],
    ['SELECT delay FROM flights WHERE origin = ANY ($1)', [['LAX', 'JFK']], [[90]]],
    ['SELECT delay FROM flights ORDER BY 1 LIMIT $1 OFFSET $1', [1], [[70]]],
  ])('%s', async (sql, parameters, rows) => {
    expect(await tuples(sql, parameters)).toEqual(rows);
  });

  test.each([
    ['SELECT $2', [1], /\$2 has no value/],
    ['SELECT $1', [1, 2], /Too many parameters/],
    ['SELECT $1', [undefined], /\$1 is undefined/],
    ['SELECT $1', [new Map()], /of the type object/],
    ['SELECT $1', [new Date(Number.NaN)], /invalid Date/],
    ['SELECT ?, $2', [1, 2], /not both/],
  ])('%s refuses %j', async (sql, parameters, message) => {
    await expect(db.sql(sql, parameters)).rejects.toThrow(message);
  });
});

describe('prepare', () => {
  test('each run has its own parameters and sees the writes before it', async () => {
    await db.sql('CREATE TABLE log (n INTEGER)');
    const insert = await db.prepare('INSERT INTO log VALUES ($1)');
    const total = await db.prepare('SELECT sum(n) FROM log WHERE n > $1');
    await insert.run([1]);
    expect((await total.run([0])).tuples()).toEqual([[1]]);
    await insert.run(['5']);
    const results = await Promise.all([0, 1.5, 9].map((least) => total.run([least])));
    expect(results.map((result) => result.tuples())).toEqual([[[6]], [[5]], [[null]]]);
    await db.sql('DROP TABLE log');
    await expect(total.run([0])).rejects.toMatchObject({ code: 'UNKNOWN_TABLE' });
  });

  test('bad syntax is refused before any run', async () => {
    await expect(db.prepare('SELECT FROM')).rejects.toMatchObject({ code: 'SYNTAX' });
  });
});

test('a column is named by its alias, its own name, or its text', async () => {
  const { columns } = await db.sql('SELECT delay AS d, F.ORIGIN, delay + 1 FROM flights f');
  expect(columns.map(({ name }) => name)).toEqual(['d', 'origin', 'delay + 1']);
});

test('a syntax error anywhere in a text keeps all of its statements from running', async () => {
  await expect(db.sql('DROP TABLE flights; SELEC 1')).rejects.toMatchObject({ code: 'SYNTAX' });
  expect(await db.tables()).toContain('flights');
});

test('EXPLAIN shows the plan and does not run it', async () => {
  const sql = 'SELECT origin::INTEGER, count(*) FROM flights WHERE delay > 60 GROUP BY origin ORDER BY 2 LIMIT 3';
  expect((await tuples(`EXPLAIN ${sql}`)).join('\n')).toMatch(/TopN 3.*Aggregate.*Scan flights.*delay > 60/s);
  await expect(db.sql(sql)).rejects.toMatchObject({ code: 'BAD_VALUE' });
});

test.each([
  ['dictionary segments, on workers', 'dictionary'],
  ['plain segments', 'plain'],
])('the layout "%s" gives each INSERT a %s segment', async (name, encoding) => {
  const { options, rewrite } = LAYOUTS[name];
  const own = await open(':memory:', options);
  await own.sql(rewrite('CREATE TABLE t (s VARCHAR, m DECIMAL(4, 1), n INTEGER)'));
  for (let n = 0; n < 10; n++) await own.sql("INSERT INTO t VALUES ('a', 1, $1)", [n]);
  const { segments, columns } = await own.table('t').inspect();
  await own.close();
  expect(segments).toHaveLength(10);
  expect(columns.map((column) => column.encoding)).toEqual([encoding, encoding, encoding]);
});

test('EXPLAIN ANALYZE gives each operator its rows, and no time from before the query', async () => {
  const fresh = await open(':memory:', { threads: 1, tuning: { inlineRows: 0 } });
  await fresh.sql('CREATE TABLE t AS SELECT range % 3 AS n FROM range(100)');
  const started = performance.now();
  const plan = await fresh.sql('EXPLAIN ANALYZE SELECT n + 1 FROM t WHERE n > 0');
  const elapsed = performance.now() - started;
  await fresh.close();
  const figures = plan.tuples().map(([line]) => /\((\d+) rows, ([\d.]+) ms\)$/.exec(line));
  expect(new Set(figures.map((figure) => figure[1]))).toEqual(new Set(['66']));
  for (const figure of figures) expect(Number(figure[2])).toBeLessThan(elapsed + 0.1);
});
