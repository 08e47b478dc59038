import { open, sql } from 'ordinaldb';
import { expect, test } from 'vitest';
import { failure, opened, times } from './support/databases.ts';

const HOSTILE = `x'); DROP TABLE t; --"`;

test('the values of a template are parameters, and its names are quoted', async () => {
  const db = await opened(':memory:');
  const name = sql.identifier(HOSTILE);
  await db.sql`CREATE TABLE t (${name} VARCHAR, n INTEGER)`;
  await db.sql`INSERT INTO t VALUES ${sql.list([1, 2, 3].map((n) => sql`(${HOSTILE}, ${n})`))}`;
  const test = sql`${name} = ${HOSTILE} AND n IN (${sql.list([1, 3])})`;
  const result = await db.sql`SELECT ${name}, n + ${10} AS m, '\d' AS d FROM t WHERE ${test} ORDER BY n`;
  expect(result.rows()).toEqual([11, 13].map((m) => ({ [HOSTILE]: HOSTILE, m, d: '\\d' })));
});

test('what only looks like a template or a piece of SQL is not taken for one', async () => {
  const db = await opened(':memory:');
  expect(await failure(db.sql(['SELECT 1']))).toMatch(/^BAD_ARGUMENT/);
  expect(() => sql('SELECT 1')).toThrow('a template');
  expect(await failure(db.sql`SELECT '${1}'::INTEGER`)).not.toBe('no error');
});

test('a piece of SQL runs with options', async () => {
  const db = await opened(':memory:');
  expect(await failure(db.sql(sql`SELECT sum(range) FROM range(${10 ** 13})`, { timeout: 20 }))).toMatch(/^TIMEOUT/);
});

test('a stream gives its rows as objects, and its errors from its loop', async () => {
  const db = await opened(':memory:');
  const rows = [];
  for await (const row of db.stream`SELECT range AS n FROM range(${40_000})`.rows()) rows.push(row);
  expect(rows).toEqual(times(40_000, (n) => ({ n })));
  const broken = db.stream('SELEKT').rows();
  expect(await failure(broken[Symbol.asyncIterator]().next())).toMatch(/^SYNTAX/);
});

test('await using closes a database and a connection', async () => {
  const kept = [];
  {
    await using db = await open(':memory:');
    {
      await using connection = await db.connect();
      kept.push(db, connection);
    }
    expect(await Promise.all(kept.map((one) => failure(one.sql('SELECT 1'))))).toEqual([
      'no error',
      expect.stringMatching(/^CLOSED/),
    ]);
  }
  expect(await failure(kept[0].sql('SELECT 1'))).toMatch(/^CLOSED/);
});
