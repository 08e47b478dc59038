/** The aggregate cache gives the answers that reading the rows gives, whatever has happened to them since it was filled. */

import fc from 'fast-check';
import { open } from 'ordinaldb';
import { afterEach, expect, test, vi } from 'vitest';
import * as changes from '../packages/exec/src/aggregate-cache/changes.ts';
import * as keys from '../packages/exec/src/aggregate-cache/keys.ts';
import { checkHistory, history, smallHistory } from './support/cache-model.ts';
import { column, opened, scratch, tuples } from './support/databases.ts';
import { runs } from './support/seed.ts';

vi.mock('../packages/exec/src/aggregate-cache/keys.ts', { spy: true });
vi.mock('../packages/exec/src/aggregate-cache/changes.ts', { spy: true });
afterEach(() => vi.resetAllMocks());

test('answers are the same with the cache as without it', async () => {
  const tally = { hits: 0 };
  await fc.assert(
    fc.asyncProperty(history, (steps) => checkHistory(steps, tally)),
    runs(8),
  );
  expect(tally.hits).toBeGreaterThan(200);
});

const { planKey } = await vi.importActual('../packages/exec/src/aggregate-cache/keys.ts');
const withoutInKey = (pattern) => () =>
  keys.planKey.mockImplementation((...args) => planKey(...args)?.replace(pattern, ''));

const sameVersions = ({ reader }) => Array(reader.blockCount).fill(1);

test.each([
  ['which rows are deleted', /min\(latency/, () => keys.deletionVersions.mockImplementation(sameVersions)],
  ['the version of a joined table', /JOIN/, withoutInKey(/(?<=\{)\d+ /g)],
  ['the bound of a range', /avg\(price/, () => keys.scalarKey.mockImplementation(() => '')],
  ['that a bound has gone back', /count_if/, () => changes.follows.mockReturnValue(true)],
  ['the time zone', /hour\(at/, withoutInKey(/zone:"[^"]*",/g)],
])('that property fails if the cache overlooks %s', async (_, asked, breakKeys) => {
  breakKeys();
  const property = fc.asyncProperty(smallHistory(asked), (steps) => checkHistory(steps, { hits: 0 }));
  const { errorInstance } = await fc.check(property, { seed: 1, numRuns: 100, endOnFailure: true });
  expect(errorInstance?.name).toBe('AssertionError');
});

const ROWS = 400_000;
const LOGS = `CREATE TABLE logs AS SELECT range AS time, 's' || range % 7 AS service, range * 31 % 1000 AS latency FROM range(${ROWS})`;
const PANEL = 'SELECT service, count(*), sum(latency) FROM logs WHERE time >= $1 GROUP BY ALL';

async function logs(path = ':memory:', options = {}) {
  const db = await opened(path, { tuning: { segmentRows: 2 ** 17 }, ...options });
  await db.sql(LOGS);
  await db.settle();
  return db;
}

/** The rows that a query took from entries and those that it read, unless it did not use the cache. */
async function account(db, sql, parameters = []) {
  const [, reused, read] =
    /for (\d+) rows, read (\d+) rows/.exec(await column(db, `EXPLAIN ANALYZE ${sql}`, parameters)) ?? [];
  return reused && { reused: Number(reused), read: Number(read) };
}

test('a refresh reads only what has changed', async () => {
  const db = await logs();
  expect(await account(db, PANEL, [10])).toBeUndefined();
  expect(await account(db, PANEL, [20])).toEqual({ reused: 0, read: ROWS });
  await db.sql(`INSERT INTO logs SELECT ${ROWS} + range, 'new', 1 FROM range(100)`);
  await db.sql('DELETE FROM logs WHERE time IN (200000, 300000)');
  const { reused, read } = await account(db, PANEL, [30]);
  expect(read).toBe(10 + 100 + 2);
  expect(reused + read).toBe(ROWS + 100 - 2);
  expect((await db.table('logs').inspect()).aggregateCache).toMatchObject({ hits: 1 });
});

test.each([
  ['a function of its column', 'SELECT count(*) FROM events WHERE epoch(at) + 0.5 > $1'],
  ['an age', 'SELECT count(*) FROM events WHERE to_timestamp($1 + 60) - at <= INTERVAL 1 MINUTE'],
  ['local time', 'SELECT count(*) FROM events WHERE local >= to_timestamp($1)'],
  ["a call's filter", 'SELECT count(*) FILTER (at >= to_timestamp($1)) FROM events'],
])('a window may be written with %s', async (_, sql) => {
  const db = await opened(':memory:');
  await db.sql(`SET TimeZone = 'America/New_York';
    CREATE TABLE events AS SELECT to_timestamp(range) AS at, at::TIMESTAMP AS local FROM range(${ROWS})`);
  for (const from of [1000, 2000]) await db.sql(sql, [from]);
  expect((await account(db, sql, [2010])).read).toBe(10);
  expect(await tuples(db, sql, [2020])).toEqual([[ROWS - 2020]]);
});

test('a window of local time is exact where the clocks go back', async () => {
  const db = await opened(':memory:');
  await db.sql(`SET TimeZone = 'America/New_York';
    CREATE TABLE events AS SELECT to_timestamp(1730400000 + range) AS at FROM range(${ROWS})`);
  const sql = "SELECT count(*) FROM events WHERE at::TIMESTAMP >= '2024-11-03 01:30:00'";
  const answers = [await tuples(db, sql), await tuples(db, sql), await tuples(db, sql)];
  expect(answers).toEqual(Array(3).fill([[1730400000 + ROWS - 1730611800 - 1800]]));
});

test('a window within one block has a running total', async () => {
  const db = await logs();
  const sql = 'SELECT service, count(*) FROM logs WHERE time >= $1 AND time < $1 + 5000 GROUP BY ALL';
  for (const from of [0, 10]) await db.sql(sql, [from]);
  expect((await account(db, sql, [20])).read).toBe(20);
});

test('a total stays right while its groups leave the window and are cleared away', async () => {
  const db = await logs();
  const groups = 'SELECT time // 8, count(*) AS n FROM logs WHERE time >= $1 AND time < $2 GROUP BY ALL';
  for (let from = 0; from < 300_000; from += 20_000)
    expect(await tuples(db, `SELECT count(*), min(n), max(n) FROM (${groups})`, [from, from + 80_000])).toEqual([
      [10_000, 8, 8],
    ]);
  expect((await account(db, groups, [281_000, 361_000])).read).toBe(2000);
});

test('a merge costs a refresh nothing, unless it has dropped rows that were still counted', async () => {
  const db = await logs();
  const insert = (first) => db.sql(`INSERT INTO logs SELECT ${ROWS + first} + range, 'new', 1 FROM range(100)`);
  await insert(0);
  await db.sql(`DELETE FROM logs WHERE time IN (5, ${ROWS + 5})`);
  for (let use = 0; use < 2; use++) await db.sql(PANEL, [0]);
  await insert(100);
  await db.sql('OPTIMIZE TABLE logs');
  expect((await account(db, PANEL, [0])).read).toBe(100);
  await db.sql(`DELETE FROM logs WHERE time = ${ROWS + 6}; OPTIMIZE TABLE logs`);
  expect(await tuples(db, `FROM (${PANEL}) WHERE service = 'new'`, [0])).toEqual([['new', 198, '198']]);
});

test('a total that a query is still reading is copied, not changed', async () => {
  const db = await logs();
  const counts = (from) => `SELECT service, count(*) AS n FROM logs WHERE time >= ${from} GROUP BY ALL`;
  for (let use = 0; use < 2; use++) await db.sql(counts(0));
  const sql = `SELECT sum(a.n - b.n) FROM (${counts(1)}) a JOIN (${counts(71)}) b USING (service)`;
  expect(await tuples(db, sql)).toEqual([['70']]);
});

test('keys that repeat in the table, but too little in a segment, have a running total', async () => {
  const db = await logs(':memory:', { tuning: { segmentRows: 2 ** 16, mergeFactor: Number.POSITIVE_INFINITY } });
  const sql = 'SELECT count(DISTINCT time * 7919 % 40000) FROM logs WHERE time >= $1';
  for (const from of [0, 10]) await db.sql(sql, [from]);
  expect((await account(db, sql, [20])).read).toBe(10);
});

test.each([
  ['a window', []],
  ['words', [{ match: { service: 's3 s4' } }]],
  ['rows without some words', [{ bool: { must_not: { match_phrase: { service: 's3' } } } }]],
])('a repeated search of %s is answered from entries', async (_, more) => {
  const db = await logs();
  const search = async (from) => {
    const query = { bool: { filter: [{ range: { time: { gte: from } } }, ...more] } };
    const aggs = { top: { terms: { field: 'service', size: 2 }, aggs: { p: { percentiles: { field: 'latency' } } } } };
    const { hits, aggregations } = await db.table('logs').search({ size: 1, sort: 'time', query, aggs });
    return { hits, aggregations };
  };
  for (const from of [10, 20]) await search(from);
  const cached = await search(30);
  expect((await db.table('logs').inspect()).aggregateCache.hits).toBeGreaterThanOrEqual(3);
  await db.sql('SET aggregate_cache = false');
  expect(cached).toEqual(await search(30));
});

test.each([
  ['a volatile function', 'SELECT service, sum(latency * random()) FROM logs GROUP BY ALL'],
  ['a call that follows the order of its rows', 'SELECT service, first(latency) FROM logs GROUP BY ALL'],
  ['groups that are as many as their rows', 'SELECT time, max(latency) FROM logs GROUP BY ALL'],
])('keeps nothing of %s', async (_, sql) => {
  const db = await logs();
  for (let use = 0; use < 4; use++) expect(await account(db, sql)).toBeUndefined();
  expect((await db.table('logs').inspect()).aggregateCache.entryCount).toBe(0);
});

test('a value that fails to convert is no error once its row is deleted', async () => {
  const db = await logs();
  await db.sql("INSERT INTO logs SELECT range, CASE WHEN range = 5 THEN 'bad' ELSE 's1' END, 1 FROM range(50000)");
  await db.sql("DELETE FROM logs WHERE service = 'bad'");
  const sql = 'SELECT sum(substr(service, 2)::INTEGER) FROM logs';
  const answers = [await tuples(db, sql), await tuples(db, sql), await tuples(db, sql)];
  expect(answers).toEqual(Array(3).fill(answers[0]));
});

test('an option and a setting turn it off', async () => {
  const [without, db] = [await logs(':memory:', { aggregateCache: false }), await logs()];
  await db.sql('SET aggregate_cache = false');
  for (const each of [without, db]) {
    for (let use = 0; use < 3; use++) {
      expect(await account(each, PANEL, [0])).toBeUndefined();
      await each.table('logs').search({ size: 0, aggs: { total: { sum: { field: 'latency' } } } });
    }
    expect((await each.table('logs').inspect()).aggregateCache).toEqual({
      entryCount: 0,
      bytes: 0,
      hits: 0,
      misses: 0,
    });
  }
});

test('entries give way to a query that needs their memory, and closing frees them', async () => {
  const folder = scratch();
  const other = await opened(':memory:', { memoryLimit: '48MB' });
  const { heap } = other.session.engine.runtime;
  const before = heap.spareBytes;
  const db = await open(folder, { threads: 2, memoryLimit: '48MB' });
  await db.sql(LOGS);
  const expected = await tuples(db, `${PANEL} ORDER BY ALL`, [0]);
  await db.sql(PANEL, [0]);
  expect((await db.table('logs').inspect()).aggregateCache.bytes).toBeGreaterThan(0);
  expect(() => heap.takePages(heap.buffer.byteLength - 4096)).toThrow(/Out of memory/);
  expect((await db.table('logs').inspect()).aggregateCache.bytes).toBe(0);
  for (let use = 0; use < 2; use++) expect(await tuples(db, `${PANEL} ORDER BY ALL`, [0])).toEqual(expected);
  await db.close();
  expect(heap.spareBytes).toBe(before);
});
