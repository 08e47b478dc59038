import { scalarFunction } from '@ordinaldb/exec';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { column, failure, filesIn, flipByte, opened, scratch, times, tuples, using } from './support/databases.ts';

const ROW_COUNT = 20_000;

/** Two segments, each with all of 50 words and half of the names. All work stays on this thread. */
async function table(path = ':memory:') {
  const db = await opened(path, { tuning: { inlineRows: 1e9, segmentRows: ROW_COUNT / 2 } });
  await db.sql('CREATE TABLE t (n BIGINT, word VARCHAR, plain VARCHAR PLAIN, name VARCHAR, day DATE, tags VARCHAR[])');
  const row = (n) => {
    const word = `w${n % 50}`;
    return { n, word, plain: word, name: `name-${n}`, day: `${2000 + (n % 50)}-01-01`, tags: [word, 'all'] };
  };
  await db.table('t').insert(times(ROW_COUNT, row));
  return db;
}

/** How many values the function's definition is given while the SQL runs. */
async function callsOf(name, db, sql) {
  const definition = scalarFunction(name);
  const implement = definition.implement.bind(definition);
  let count = 0;
  const spy = vi.spyOn(definition, 'implement').mockImplementation((call) => {
    const apply = implement(call);
    return (space, args, ...rest) => {
      count += args[0].length;
      return apply(space, args, ...rest);
    };
  });
  onTestFinished(() => spy.mockRestore());
  await db.sql(sql);
  return count;
}

describe('a function', () => {
  test.each([
    ['of a plain column runs for each row', 'reverse', 'SELECT n, reverse(plain) FROM t', ROW_COUNT],
    ['of a dictionary column runs for each term of each segment', 'reverse', 'SELECT n, reverse(word) FROM t', 100],
    ['does so in a filter', 'reverse', "SELECT sum(n) FROM t WHERE upper(reverse(word)) LIKE '1%'", 100],
    ['does so in a key', 'reverse', 'SELECT reverse(word), sum(n) FROM t GROUP BY 1', 100],
    ['does so for dates', 'strftime', "SELECT n, strftime(day, '%Y') FROM t", 100],
    ['runs only for the terms that a filter lets through', 'reverse', 'SELECT reverse(name) FROM t WHERE n < 7', 7],
  ])('%s', async (_name, name, sql, count) => {
    expect(await callsOf(name, await table(), sql)).toBe(count);
  });

  test('fails for a term only if a row with that term reaches it', async () => {
    const db = await opened(':memory:');
    await db.table('t').insert(times(100, (n) => ({ n, digit: n === 99 ? 'none' : String(n % 2) })));
    expect(await tuples(db, 'SELECT count(*) FROM t WHERE n < 99 AND digit::INTEGER = 1')).toEqual([[49]]);
    expect(await failure(db.sql('SELECT digit::INTEGER FROM t'))).toMatch(/^BAD_VALUE: .*none/);
  });
});

test.each([
  ['SELECT word, count(*) FROM t GROUP BY 1', /from stored term counts/],
  ['SELECT count(DISTINCT word) FROM t', /from stored term counts/],
  ["SELECT count(*) FROM t WHERE word LIKE 'w1%'", /from stored term counts/],
  ['SELECT name, avg(n) FROM t GROUP BY 1', /by name on global ordinals/],
  ['SELECT name, avg(n) FROM t WHERE n >= 100 GROUP BY 1', /on global ordinals\n.*19900 matching rows/],
  ['SELECT name, avg(n) FROM t WHERE n < 100 GROUP BY 1', /on segment ordinals \(filter first\)\n.* 100 matching rows/],
  ["SELECT name, avg(n) FROM t WHERE name = 'name-7' GROUP BY 1", /on segment ordinals/],
  ['SELECT plain, count(*) FROM t GROUP BY 1', /by plain\n +Scan t \[plain\]$/],
  ['SELECT name FROM t ORDER BY n DESC LIMIT 3', /TopN 3 by n DESC/],
  ['SELECT * FROM (SELECT n, word FROM t) WHERE n > 1 + 2', /Scan t \[n, word\] where n > 3$/],
])('EXPLAIN %s shows %s', async (sql, pattern) => {
  expect((await column(await table(), `EXPLAIN ${sql}`)).join('\n')).toMatch(pattern);
});

test('an aggregation of few matches builds no global ordinals, and one of many does', async () => {
  const db = await table();
  const stateAfter = async (lt) => {
    const body = { size: 0, query: { range: { n: { lt } } }, aggs: { names: { terms: { field: 'name' } } } };
    await db.table('t').search(body);
    return (await db.table('t').inspect()).columns[3].ordinals.state;
  };
  expect([await stateAfter(100), await stateAfter(15_000)]).toEqual(['unbuilt', 'loaded']);
});

test('a query reads only the columns and blocks that it needs', async () => {
  const folder = scratch();
  await (await table(folder)).close();
  // The first chunk of a segment is the first block of its first column.
  for (const segment of filesIn(folder, '.segment')) flipByte(segment, 12);
  await using(folder, {}, async (db) => {
    expect(await failure(db.sql('SELECT sum(n) FROM t'))).toMatch(/^CORRUPT/);
    expect(await tuples(db, 'SELECT count(*), max(plain) FROM t')).toEqual([[ROW_COUNT, 'w9']]);
    expect(await tuples(db, 'SELECT word FROM t WHERE n < 0 OR n IN (20000, 30000)')).toEqual([]);
  });
});
