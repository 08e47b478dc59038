/** A group or a partition that is too large for one thread's memory is computed another way, with the same result. */

import { describe, expect, test } from 'vitest';
import { opened, tuples } from './support/databases.ts';

const TABLE = `CREATE TABLE t AS SELECT range AS id,
  CASE WHEN range % 10 < 6 THEN 'big' WHEN range % 10 < 9 THEN NULL ELSE 'p' || range % 70 END AS part,
  CASE WHEN range % 3 = 0 THEN 500 WHEN range % 41 > 0 THEN range * 7919 % 997 END AS k,
  CASE WHEN range % 700 > 300 THEN range * 31 % 1009 END AS n,
  (range * 7919 % 10007)::DECIMAL(30, 2) * 1.25 AS amount,
  CASE WHEN range % 9 > 0 THEN 'w' || range * 13 % 101 END AS word
FROM range(3000)`;

const BY_ROW = 'ORDER BY k DESC, id';
const WINDOWS = [
  `row_number() OVER (? ${BY_ROW}), ntile(7) OVER (? ${BY_ROW})`,
  'rank() OVER w, dense_rank() OVER w, percent_rank() OVER w, cume_dist() OVER w, sum(n) OVER w, max(word) OVER w',
  'count(*) OVER (?), min(word) OVER (?), median(n) OVER (?), count(DISTINCT word) OVER (?)',
  `lag(word, 3, 'none') OVER (? ${BY_ROW}), lead(n IGNORE NULLS) OVER (? ORDER BY id), lag(n, id % 400) OVER (? ${BY_ROW})`,
  `avg(n) OVER (? ${BY_ROW} ROWS BETWEEN UNBOUNDED PRECEDING AND 2 PRECEDING), median(n) OVER (? ${BY_ROW} ROWS 5 PRECEDING)`,
  `first_value(word IGNORE NULLS) OVER (? ${BY_ROW}), last_value(n) OVER (? ${BY_ROW} ROWS BETWEEN 1 FOLLOWING AND UNBOUNDED FOLLOWING)`,
  'sum(n) OVER (w RANGE BETWEEN 40 PRECEDING AND 3 FOLLOWING), count(DISTINCT word) OVER (w RANGE 7 PRECEDING)',
  'sum(n) OVER (w GROUPS BETWEEN CURRENT ROW AND 2 FOLLOWING), count(n) OVER (w RANGE UNBOUNDED PRECEDING EXCLUDE TIES)',
  'sum(n) OVER (w RANGE BETWEEN CURRENT ROW AND UNBOUNDED FOLLOWING EXCLUDE CURRENT ROW)',
  `count(DISTINCT word) OVER w, sum(DISTINCT n) FILTER (WHERE id > 9) OVER (? ${BY_ROW} ROWS BETWEEN 2 FOLLOWING AND UNBOUNDED FOLLOWING)`,
  `nth_value(n, 40) OVER (? ${BY_ROW}), nth_value(n, 7 IGNORE NULLS) OVER (? ORDER BY id ROWS BETWEEN UNBOUNDED PRECEDING AND 3 FOLLOWING)`,
  'rank() OVER w, mad(n) OVER (w ROWS BETWEEN UNBOUNDED PRECEDING AND UNBOUNDED FOLLOWING), avg(DISTINCT n) OVER w',
];
const AGGREGATES = [
  'median(n), quantile_cont(amount, [0, 0.1, 0.37, 1]), quantile_disc(word, 0.9), count(*), arg_max(word, id)',
  'median(n) FILTER (WHERE k > 100), count(DISTINCT word), round(stddev(n), 6), mode(k), mad(n)',
  "string_agg(word, '' ORDER BY id DESC), arg_min(n, id, 3), first(word ORDER BY k, id), last(n ORDER BY id)",
  'round(entropy(word), 9), approx_top_k(n, 4), approx_top_k(word, 3) FILTER (WHERE k > 100), mode(word ORDER BY k, id)',
  'mad((n / 8)::DECIMAL(9, 2)) FILTER (WHERE k > 100), mad(CASE WHEN n > 50 THEN n ELSE sqrt(-1) END), round(1 + corr(DISTINCT n % 9, k % 4), 9)',
  'arg_max(id, k ORDER BY word, id DESC), arg_min(word, n, 5 ORDER BY id DESC), arg_max_null(word, k ORDER BY id), last(n ORDER BY word, id)',
  "string_agg(DISTINCT word, '+' ORDER BY word), string_agg((9 // (id % 3))::VARCHAR, '-' ORDER BY word, id) FILTER (WHERE id % 3 > 0), list(n ORDER BY word, id)",
];
const QUERIES = [
  ...['', 'PARTITION BY part'].flatMap((by) =>
    WINDOWS.map(
      (calls) => `SELECT ${calls.replaceAll('?', by)} FROM t WINDOW w AS (${by} ORDER BY k NULLS FIRST) ORDER BY id`,
    ),
  ),
  ...AGGREGATES.flatMap((calls) => [
    `SELECT ${calls} FROM t`,
    `SELECT ${calls} FROM t GROUP BY part HAVING count(*) > 99 ORDER BY part`,
  ]),
  'SELECT id FROM t QUALIFY rank() OVER (PARTITION BY part ORDER BY n DESC) <= 3 ORDER BY id',
];

async function answers(tuning) {
  const db = await opened(':memory:', { tuning });
  await db.sql(TABLE);
  const all = [];
  for (const sql of QUERIES) all.push([sql, await tuples(db, sql)]);
  return all;
}

describe('gives what it gives in memory', () => {
  test.each([200_000, 800_000])('with %i bytes for each operator', async (operatorBytes) => {
    const [expected, actual] = [await answers({}), await answers({ operatorBytes, inlineRows: 0 })];
    for (const [index, [sql, rows]] of expected.entries()) expect(actual[index][1], sql).toEqual(rows);
  });
});

test.each(['row_number() OVER w <= 2', 'rank() OVER w < 4', 'row_number() OVER w = 1'])(
  'only the rows that can pass %s are sorted',
  async (test) => {
    const db = await opened(':memory:');
    await db.sql(TABLE);
    const query = (condition) =>
      `SELECT part, k FROM t WINDOW w AS (PARTITION BY part ORDER BY k DESC NULLS FIRST) QUALIFY ${condition} ORDER BY ALL`;
    expect(await tuples(db, query(test))).toEqual(await tuples(db, query(`(${test} OR id < 0)`)));
    expect((await tuples(db, `EXPLAIN ${query(test)}`)).join()).toMatch(/Window .*, first \d/);
  },
);

test.each([
  'n',
  'n / 7',
  'n::DECIMAL(38, 2) * 1e20::DECIMAL(21, 0)',
  "repeat('w', n % 90) || n",
  'CASE WHEN n > 0 THEN [n % 5, n] END',
  'id',
])('the few best of %s are the start of all of them in order', async (key) => {
  const db = await opened(':memory:', { tuning: { inlineRows: 0 } });
  await db.sql(`CREATE TABLE t AS SELECT id, id % 7 AS part, ${key} AS k
    FROM (SELECT range AS id, nullif(range * range % 10007, 4) AS n FROM range(150000))`);
  const grouped = (calls) => tuples(db, `SELECT ${calls} FROM t GROUP BY part ORDER BY part`);
  const calls = (order) => `arg_min(k::VARCHAR, k, 1 ${order}), arg_max(k::VARCHAR, k, 40 ${order})`;
  expect(await grouped(calls(''))).toEqual(await grouped(calls('ORDER BY id')));
});

test('the last of each of many groups is found, and rounded keys group as others do', async () => {
  const db = await opened(':memory:');
  await db.sql(`CREATE TABLE t AS SELECT range AS id, range * 7919 % 30011 AS part, nullif('w' || range % 97, 'w5') AS word,
    ((range * 31 % 9973 - 5000) / 100)::DECIMAL(9, 2) AS price FROM range(150000)`);
  const lasts = 'SELECT arg_max_null(word, id) AS found, max(id) AS id FROM t GROUP BY part';
  const right = `SELECT count(*) FROM (${lasts}) JOIN t USING (id) WHERE found IS NOT DISTINCT FROM word`;
  expect(await tuples(db, right)).toEqual([[30011]]);
  for (const key of ['round(price * 1.19)', 'floor(price)', 'round(price, -1)', 'trunc(price, 1)']) {
    const counts = (by) => tuples(db, `SELECT ${by}, count(*) FROM t GROUP BY 1 ORDER BY min(price)`);
    expect(await counts(`(${key})::VARCHAR`)).toEqual(
      (await counts(key)).map(([value, count]) => [String(value), count]),
    );
  }
});

test('several calls that collect values share 32 MB, and two texts of one group line up', async () => {
  const db = await opened(':memory:', { memoryLimit: '32MB' });
  await db.sql(
    `CREATE TABLE t AS SELECT range % 4 AS part, range // 4 AS n, '/p/' || range % 60000 || repeat('é', 20) AS url FROM range(120004)`,
  );
  const calls =
    "max(url, 3)[1][:5], count(DISTINCT url), median(n), mad(n), string_agg(n % 7, '') = string_agg((n + 7) % 7, '')";
  expect((await tuples(db, `SELECT ${calls} FROM t GROUP BY part ORDER BY part`))[3]).toEqual([
    '/p/99',
    15000,
    15000,
    7500,
    true,
  ]);
});

test('the few best of more values than the memory holds', async () => {
  const db = await opened(':memory:', { memoryLimit: '32MB' });
  const best = 'SELECT max(range * range % 5000011, 2)::VARCHAR FROM range(5000011)';
  expect(await tuples(db, best)).toEqual([['[5000009, 5000009]']]);
});

test('one group and one partition of more values than the memory holds', async () => {
  const db = await opened(':memory:', { memoryLimit: '32MB' });
  const values = '(SELECT (range * 7919 % 1000003)::DOUBLE AS d FROM range(1000003))';
  expect(await tuples(db, `SELECT median(d) FROM ${values}`)).toEqual([[500001]]);
  const ranked = `SELECT d, row_number() OVER (ORDER BY d) AS n, lag(d) OVER (ORDER BY d) AS before FROM ${values}`;
  expect(await tuples(db, `SELECT count(*) FROM (${ranked}) WHERE n = d + 1 AND before = d - 1`)).toEqual([[1000002]]);
});

describe('in 32 MB, one group or partition that is larger takes', () => {
  const COUNT = 350_001;
  const VALUES = `(SELECT range * 7919 % ${COUNT} AS n, range % 1 AS part, 'a rather long word, number ' || range % 3 AS word FROM range(${COUNT}))`;
  const overAll = (call) =>
    `SELECT max(r), min(r) FROM (SELECT rank() OVER w AS place, ${call} AS r FROM ${VALUES} WINDOW w AS (PARTITION BY part ORDER BY n)) WHERE place > 0`;

  test.each([
    ['SELECT mad(range), round(2 ** entropy(range % 8)) FROM range(1000001)', [250_000, 8]],
    [
      `SELECT first(n ORDER BY word, n DESC) = max(n) FILTER (WHERE word LIKE '%0'), approx_top_k(word, 1)[1] FROM ${VALUES} GROUP BY part`,
      [true, 'a rather long word, number 0'],
    ],
    [
      `SELECT string_agg(DISTINCT word[-1], '' ORDER BY word[-1]), string_agg(n % 10, '' ORDER BY n) = repeat('0123456789', 35000) || '0' FROM ${VALUES}`,
      ['012', true],
    ],
    [overAll('count(DISTINCT word || n // 350000) OVER w + nth_value(n, 9) OVER w'), [12, 11]],
  ])('calls that would collect it (%#)', async (sql, row) => {
    expect(await tuples(await opened(':memory:', { memoryLimit: '32MB' }), sql)).toEqual([row]);
  });
});
