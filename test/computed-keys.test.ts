/** A key whose range is worked out, or that is computed once for each unit of time, gives the groups of its rows. */

import { type Database, open } from 'ordinaldb';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { tuples } from './support/databases.ts';

let db: Database;
beforeAll(async () => {
  db = await open(':memory:', { aggregateCache: false });
  // `ts` passes a change of the clocks in New York, and `old` the start of 1970 and the end of Monrovia's odd offset.
  await db.sql(`CREATE TABLE t AS SELECT range AS id, (range * 7 % 1001 - 500)::INTEGER AS n,
      CASE WHEN range % 11 > 0 THEN TIMESTAMP '2024-10-31 23:59:58.5' + to_seconds(range * 7) END AS ts,
      TIMESTAMP '1969-12-30' + to_milliseconds(range * 4321) AS old,
      TIMESTAMPTZ '1972-01-06 20:00:00Z' + to_seconds(range) AS odd,
      (range % 300 / 100)::DECIMAL(6, 2) AS price
    FROM range(60000)`);
});
afterAll(() => db.close());

const counted = (rows) => {
  const counts = new Map();
  for (const [key, count = 1] of rows) counts.set(key, (counts.get(key) ?? 0) + count);
  return counts;
};

test.each([
  "date_trunc('minute', ts)",
  "date_trunc('hour', old)",
  "date_trunc('week', old)",
  "date_trunc('month', ts)",
  "date_trunc('day', old)::DATE",
  'time_bucket(INTERVAL 7 MINUTE, old)',
  'ts::DATE',
  'hour(ts) * 60 + minute(ts)',
  'year(old) - dayofweek(ts)',
  "date_diff('hour', ts, old) // -24",
  'n % 7',
  'n * n',
  '3 - n * (id % 3)',
  '(price * -3)::INTEGER',
  'CASE WHEN n > 0 THEN n // 100 WHEN n < -400 THEN 1000 END',
  'TRY_CAST(n AS TINYINT)',
  'CASE WHEN id = 0 THEN 2147483647 ELSE 0 END + CASE WHEN id > 0 THEN n ELSE 0 END',
])('groups by %s are those of its rows', async (key) => {
  const groups = await tuples(db, `SELECT k::VARCHAR, n FROM (SELECT ${key} AS k, count(*) AS n FROM t GROUP BY 1)`);
  const expected = counted(await tuples(db, `SELECT (${key})::VARCHAR FROM t`));
  expect(groups.length).toBe(expected.size);
  expect(counted(groups)).toEqual(expected);
});

describe.each(['UTC', 'America/New_York', 'Africa/Monrovia'])('in %s', (zone) => {
  // An argument that is no constant makes a function go row by row.
  const varying = (value) => `CASE WHEN id >= 0 THEN ${value} END`;
  const calls = ['second', 'minute', 'hour', 'day', 'week', 'quarter'].map((unit) => ['date_trunc', `'${unit}'`]);

  test.each([...calls, ['time_bucket', 'INTERVAL 90 SECOND'], ['date_part', "'minute'"], ['date_part', "'day'"]])(
    '%s(%s) of many rows is that of each',
    async (name, argument) => {
      const differs = (time) => `${name}(${argument}, ${time}) IS DISTINCT FROM ${name}(${varying(argument)}, ${time})`;
      const tests = ['ts', 'old', 'odd', "(ts AT TIME ZONE 'UTC')"].map(differs).join(' OR ');
      await db.sql(`SET TimeZone = '${zone}'`);
      expect(await tuples(db, `SELECT count(*) FROM t WHERE ${tests}`)).toEqual([[0]]);
    },
  );
});

test('rows that are nearly all distinct still meet in their groups', async () => {
  const rows = "(SELECT range % 250000 AS k, 'w' || range % 250000 // 2 AS word, range AS n FROM range(500000))";
  const groups = `SELECT k, count(*) AS c, sum(n) AS s, arg_max(word, n) AS w FROM ${rows} GROUP BY word, k`;
  const isRight = "c = 2 AND s = 2 * k + 250000 AND w = 'w' || k // 2";
  expect(await tuples(db, `SELECT count(*), count(*) FILTER (${isRight}) FROM (${groups})`)).toEqual([
    [250000, 250000],
  ]);
});

test('a sum of doubles keeps what rounding takes from it, and its infinities', async () => {
  const x = 'CASE range % 4 WHEN 0 THEN 1e16 WHEN 1 THEN 1e0 WHEN 2 THEN -1e16 END';
  const sums = `sum(x), sum(CASE WHEN n = 777 THEN 'infinity'::DOUBLE ELSE x END)`;
  expect(await tuples(db, `SELECT ${sums} FROM (SELECT ${x} AS x, range AS n FROM range(4003))`)).toEqual([
    [1001, Number.POSITIVE_INFINITY],
  ]);
});

test.each([
  ['range % 256', 1n],
  ['65535 - range % 2', 1n],
  ['range % 1000 * 4000000 - 2000000000', 1n],
  ['range % 7 - 1', 1n << 60n],
])('sums of %s times %s by few terms are exact', async (value, factor) => {
  await db.sql(
    `CREATE OR REPLACE TABLE s AS SELECT 'k' || range % 3 AS k, (${value}) * ${factor} AS v FROM range(70000)`,
  );
  const expected = new Map();
  for (const [k, v] of await tuples(db, 'SELECT k, v::VARCHAR FROM s')) {
    const [count, sum] = expected.get(k) ?? [0, 0n];
    expected.set(k, [count + 1, sum + BigInt(v)]);
  }
  const sums = await tuples(db, 'SELECT k, count(*), sum(v)::VARCHAR FROM s GROUP BY k');
  expect(new Map(sums.map(([k, count, sum]) => [k, [count, BigInt(sum)]]))).toEqual(expected);
});

test('the extremes of a dictionary column are those of its values', async () => {
  const word = "CASE WHEN range % 3 > 0 AND range % 5 > 0 THEN 'w' || range * 31 % 997 END";
  await db.sql(`CREATE OR REPLACE TABLE s (k VARCHAR, coded VARCHAR, plain VARCHAR PLAIN);
    INSERT INTO s SELECT 'k' || range % 3, ${word}, ${word} FROM range(70000)`);
  const of = (column) =>
    `SELECT k, min(${column}), max(${column}) FROM s WHERE k <> 'z' || random() GROUP BY ROLLUP (k) ORDER BY k`;
  const expected = await tuples(db, of('plain'));
  expect(expected[0]).toEqual(['k0', null, null]);
  expect(await tuples(db, of('coded'))).toEqual(expected);
});

test('a computed text with few terms groups beside a key with many', async () => {
  const groups = "SELECT strftime(ts, '%d') || 'th' AS day, id // 2 AS pair, count(*) AS c FROM t GROUP BY ALL";
  const expected = await tuples(db, "SELECT strftime(ts, '%d') || 'th ' || id // 2 FROM t");
  expect(counted(await tuples(db, `SELECT day || ' ' || pair, c FROM (${groups})`))).toEqual(counted(expected));
});
