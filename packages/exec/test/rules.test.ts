/**
 * For each rule: a query that it changes, with its plan before and after in plans/, and its rows; and one that it must
 * leave alone. `vitest -u` writes the plans, which are then to be read.
 */

import { DEFAULT_SETTINGS, outputOf } from '@ordinaldb/exec';
import { bind, Parameters, parse } from '@ordinaldb/sql';
import { open } from 'ordinaldb';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { ADAPTIVE, PURE } from '../src/optimizer/passes.ts';
import { explain } from '../src/plan/explain.ts';
import { nodesOf } from '../src/plan/walk.ts';

const TABLES = `
  CREATE TABLE shops (id INTEGER PRIMARY KEY, city VARCHAR, props JSON);
  INSERT INTO shops SELECT range, 'city ' || range % 3, '{"size": "s' || range % 2 || '"}' FROM range(10);
  CREATE TABLE notes AS SELECT 'note n' || range % 501 AS body, 's' || range % 2 AS shop FROM range(2000);
  CREATE TABLE days AS SELECT range AS day, range % 7 AS weekday FROM range(1000);
  CREATE TABLE sales AS
    SELECT range AS id, (range % 10)::INTEGER AS shop, range // 6000 AS day, 'item ' || range % 4 AS item,
      range % 5 AS qty, nullif(range % 3, 0) AS tip
    FROM range(600000)`;

/** The pass, a query that it changes, the rows of that, and a query that it leaves alone. */
const CASES = [
  [
    'decorrelate',
    'SELECT id FROM shops s WHERE EXISTS (FROM days WHERE day = s.id + 998) ORDER BY id',
    [[0], [1]],
    'SELECT id FROM shops',
  ],
  [
    'useComparisonKeys',
    "SELECT count(*) FROM shops WHERE id * INTERVAL '12 hours' = INTERVAL '1 day'",
    [[1]],
    'SELECT count(*) FROM shops WHERE id = 2',
  ],
  [
    'mergeDuplicates',
    'SELECT a.n + b.n FROM (SELECT sum(day) n FROM days) a, (SELECT sum(day) n FROM days) b',
    [['999000']],
    'FROM (SELECT sum(random()) FROM days) a, (SELECT sum(random()) FROM days) b',
  ],
  ['pruneColumns', 'SELECT id FROM (FROM shops) WHERE id = 1', [[1]], 'FROM days'],
  [
    'simplifyExpressions',
    "SELECT id FROM shops WHERE id > 4 + 4 AND city LIKE 'city%'",
    [[9]],
    'SELECT id FROM shops WHERE id > 8',
  ],
  [
    'inlineCte',
    'WITH t AS (SELECT max(id) m FROM shops) SELECT m FROM t',
    [[9]],
    'WITH t AS (SELECT max(id) m FROM shops) FROM t a, t b',
  ],
  [
    'simplifyOuterJoins',
    'SELECT id FROM shops LEFT JOIN days ON day = id WHERE weekday = 6',
    [[6]],
    'SELECT id FROM shops LEFT JOIN days ON day = id WHERE weekday IS NULL',
  ],
  [
    'pushFilters',
    "SELECT n FROM (SELECT city, count(*) n FROM shops GROUP BY city) WHERE city = 'city 0'",
    [[4]],
    'FROM (SELECT id FROM shops LIMIT 3) WHERE id > 1',
  ],
  ['readJsonPaths', "SELECT count(*) FROM shops WHERE props ->> 'size' = 's1'", [[5]], 'SELECT props FROM shops'],
  [
    'boundJoinKeys',
    'SELECT count(*) FROM shops JOIN days ON day = id::BIGINT JOIN sales USING (day)',
    [[60000]],
    'SELECT count(*) FROM shops s JOIN sales ON shop = s.id',
  ],
  [
    'useIndexes',
    "SELECT count(*) FROM shops WHERE match(city, '2')",
    [[3]],
    "SELECT count(*) FROM shops WHERE city > 'city 1'",
  ],
  [
    'countMatches',
    'SELECT count(*) FROM days a JOIN days b USING (day) WHERE a.weekday = 6',
    [[142]],
    'SELECT count(*) FROM days a JOIN days b USING (day)',
  ],
  [
    'orderJoins',
    'SELECT city, sum(qty) FROM shops s JOIN sales ON shop = s.id GROUP BY city ORDER BY city LIMIT 1',
    [['city 0', '480000']],
  ],
  [
    'findJoinKeys',
    'SELECT count(*) FROM days a JOIN days b ON a.day = b.day + 1 AND a.weekday > b.weekday',
    [[857]],
    'SELECT count(*) FROM days a JOIN days b ON a.day < b.day',
  ],
  [
    'mergeProjections',
    'SELECT b + 1 FROM (SELECT s.id AS b FROM shops s JOIN sales ON sales.id = s.id + 599999)',
    [[1]],
  ],
  [
    'unwrapColumns',
    'SELECT count(*) FROM sales WHERE 3 - id // 1000 = -2',
    [[1000]],
    'SELECT count(*) FROM sales WHERE id % 1000 = 5',
  ],
  [
    'dropTruePredicates',
    'SELECT count(*) FROM days WHERE day >= 0 AND weekday = 6',
    [[142]],
    'SELECT count(*) FROM sales WHERE tip >= 0',
  ],
  [
    'fuseTopN',
    'SELECT id FROM shops ORDER BY city, id LIMIT 2',
    [[0], [3]],
    'SELECT id FROM shops ORDER BY city OFFSET 2',
  ],
  [
    'limitWindows',
    'SELECT id FROM shops QUALIFY row_number() OVER (PARTITION BY city ORDER BY id) <= 1 ORDER BY id',
    [[0], [1], [2]],
    'SELECT id FROM shops QUALIFY row_number() OVER (ORDER BY id) > 1',
  ],
  [
    'lowerAggregate',
    'SELECT avg(id), sum(id) FROM shops',
    [[4.5, 45]],
    'SELECT city, count(*) FROM shops GROUP BY city',
  ],
  [
    'countRows',
    'SELECT count(qty) FROM sales WHERE id % 2 = 0',
    [[300000]],
    'SELECT count(tip) FROM sales WHERE id % 2 = 0',
  ],
  ['useFooters', 'SELECT min(day), count(*) FROM days', [[0, 1000]], 'SELECT min(day) FROM days WHERE weekday = 6'],
  [
    'splitDistinct',
    'SELECT count(DISTINCT weekday), count(*) FROM days',
    [[7, 1000]],
    'SELECT count(weekday) FROM days WHERE day > 5',
  ],
  [
    'useTermCounts',
    'SELECT item, count(*) FROM sales GROUP BY item ORDER BY item LIMIT 1',
    [['item 0', 150000]],
    'SELECT item, count(*) FROM sales WHERE qty = 1 GROUP BY item',
  ],
  [
    'boundTopN',
    'SELECT id FROM sales ORDER BY id DESC LIMIT 1',
    [[599999]],
    'SELECT id FROM sales ORDER BY qty DESC LIMIT 1',
  ],
  [
    'gatherRows',
    `SELECT shop, count(*) FROM notes WHERE match(body, 'n7') GROUP BY shop ORDER BY shop`,
    [
      ['s0', 2],
      ['s1', 2],
    ],
    `SELECT shop, count(*) FROM notes WHERE match(body, 'note') GROUP BY shop`,
  ],
  [
    'chooseOrdinals',
    'SELECT item, max(id) FROM sales GROUP BY item ORDER BY item LIMIT 1',
    [['item 0', 599996]],
    'SELECT qty, max(id) FROM sales GROUP BY qty',
  ],
];

const db = await open(':memory:', { threads: 2, tuning: { logRows: 0 } });
beforeAll(() => db.sql(`${TABLES}; SET aggregate_cache = false`));
afterAll(() => db.close());

/** The query's plan just before and just after the first pass of that name to run. */
function plansAround(name, sql) {
  return db.session.reading(undefined, async (query) => {
    let { plan } = bind(parse(sql)[0], query, new Parameters([]));
    const context = { settings: DEFAULT_SETTINGS, output: outputOf(plan), provider: query };
    for (const pass of [...PURE, ...ADAPTIVE]) {
      const hasJoins = nodesOf(plan).some(({ kind }) => kind === 'join');
      if ((pass.joins ?? hasJoins) !== hasJoins) continue;
      const before = plan;
      plan = await pass.apply(plan, context);
      if (pass.name === name) return [before, plan].map((each) => explain(each).join('\n'));
    }
    throw new Error(`${name} does not run on ${sql}`);
  });
}

test('every pass has a case', () => {
  expect(new Set(CASES.map(([name]) => name))).toEqual(new Set([...PURE, ...ADAPTIVE].map(({ name }) => name)));
});

test.each(CASES)('%s', async (name, sql, rows, untouched) => {
  const [before, after] = await plansAround(name, sql);
  expect(after).not.toBe(before);
  await expect(`${sql}\n\n${before}\n\n=>\n\n${after}\n`).toMatchFileSnapshot(`plans/${name}.txt`);
  expect((await db.sql(sql)).tuples()).toEqual(rows);
  if (untouched) expect(new Set(await plansAround(name, untouched)).size).toBe(1);
});

const explained = async (sql) => (await db.sql(`EXPLAIN ANALYZE ${sql}`)).tuples().join('\n');

test('rows are not grouped before a join if an operand could fail for those that it drops', async () => {
  const sql = `SELECT city, sum(6 // (shop - 9)) FROM shops s JOIN sales ON shop = s.id + 0 AND s.id < 9 GROUP BY city`;
  expect((await explained(sql)).match(/Aggregate/g)).toHaveLength(1);
});

test.each([
  ['', 'run it under their runtime filters', 60_000],
  ['MATERIALIZED', 'read it from the cache', 600_000],
])('readers that want little of a %s CTE %s', async (hint, _, scannedRows) => {
  const sql = `WITH t AS ${hint} (SELECT day, shop, max(id) AS last FROM sales GROUP BY ALL)
    SELECT max(last) FROM t JOIN days USING (day) WHERE days.day * 2 < 10
    UNION ALL SELECT max(last) FROM t JOIN days USING (day) WHERE days.day * 2 BETWEEN 10 AND 19`;
  expect(await explained(sql)).toMatch(new RegExp(`Scan sales.*\\(${scannedRows} rows`));
  expect((await db.sql(sql)).tuples()).toEqual([[29_999], [59_999]]);
});
