import { Runtime } from '@ordinaldb/runtime';
import { expect, test, vi } from 'vitest';
import { failure, filesIn, opened, scratch, times, tuples } from './support/databases.ts';

const ROW_COUNT = 2 ** 20;
const MEGABYTE = 2 ** 20;

/** A database with a shared memory of its own, and the bytes in use there once the cache has been emptied. */
async function watched(path, megabytes, tuning = {}) {
  const acquire = vi.spyOn(Runtime, 'acquire');
  const db = await opened(path, { memoryLimit: megabytes * MEGABYTE, tuning });
  const { pages, cache } = (await acquire.mock.results[0].value).heap;
  acquire.mockRestore();
  const heldBytes = async () => {
    await db.settle();
    pages.lock();
    while (cache.evict());
    pages.unlock();
    return pages.usedBytes;
  };
  return { db, pages, heldBytes };
}

/** Rows numbered from 0, with a word of 1,000 and a distinct name. */
async function fill(db, rowCount) {
  await db.sql('CREATE TABLE t (n BIGINT, word VARCHAR, name VARCHAR)');
  await db.table('t').insert(
    (function* () {
      for (let n = 0; n < rowCount; n++) yield { n, word: `w${n % 1000}`, name: `name-${n}` };
    })(),
  );
  await db.settle();
}

test('a table larger than the memory limit is read right, again and again', async () => {
  const { db } = await watched(scratch(), 32);
  const columns = times(6, (index) => `c${index}`);
  await db.sql(`CREATE TABLE t (n BIGINT, ${columns.map((name) => `${name} DOUBLE PLAIN`).join(', ')})`);
  await db.sql(`INSERT INTO t VALUES (0, ${times(6, (index) => index).join(', ')})`);
  for (let count = 1; count < ROW_COUNT; count *= 2) {
    await db.sql(`INSERT INTO t SELECT n + ${count}, ${columns.map((name) => `${name} + ${count}`).join(', ')} FROM t`);
  }
  // Decoded, the doubles alone take 48 MB.
  const sums = times(6, (index) => (ROW_COUNT * (ROW_COUNT - 1)) / 2 + index * ROW_COUNT);
  const sql = `SELECT ${columns.map((name) => `sum(${name})`).join(', ')} FROM t`;
  expect(await Promise.all(times(3, () => tuples(db, sql)))).toEqual(times(3, () => [sums]));

  expect(await failure(db.sql('SELECT repeat(c0::VARCHAR, 20000000) FROM t'))).toMatch(/^OUT_OF_MEMORY: .*memoryLimit/);
  expect(await tuples(db, sql)).toEqual([sums]);
});

test('global ordinals that were evicted come back', async () => {
  const folder = scratch();
  const { db, heldBytes } = await watched(folder, 64, { segmentRows: 5000 });
  await fill(db, 20_000);
  const top = () => tuples(db, 'SELECT word, sum(n) FROM t GROUP BY 1 ORDER BY 2 DESC LIMIT 1');
  const state = async () => (await db.table('t').inspect()).columns[1].ordinals.state;
  expect([await top(), await state()]).toEqual([[['w999', '209980']], 'loaded']);
  await heldBytes();
  expect([await state(), filesIn(folder, '.base').length]).toEqual(['saved', 1]);
  expect([await top(), await state()]).toEqual([[['w999', '209980']], 'loaded']);
});

test.each([
  ['the calling thread', 65, 1e9],
  ['workers', 66, 0],
])('memory returns to its level however work on %s ends, and to nothing on close', async (_name, size, inlineRows) => {
  const { db, heldBytes } = await watched(scratch(), size, { inlineRows, segmentRows: 10_000 });
  await fill(db, 80_000);
  const terms = (hint) => ({ terms: { field: 'name', execution_hint: hint }, aggs: { n: { avg: { field: 'n' } } } });
  const search = (hint, options = {}) => db.table('t').search({ size: 0, aggs: { top: terms(hint) } }, options);
  const cancelled = (start) => {
    const controller = new AbortController();
    const running = start({ signal: controller.signal }, () => controller.abort());
    setImmediate(() => controller.abort());
    return running;
  };
  const drain = async (options, each) => {
    for await (const _ of db.stream('SELECT * FROM t', [], options)) if (each()) break;
  };
  const endings = [
    ['no error', () => search('map')],
    ['no error', () => search('global_ordinals')],
    ['no error', () => db.sql('SELECT upper(word), count(DISTINCT name) FROM t GROUP BY 1 ORDER BY 2, 1')],
    ['no error', () => drain({}, () => true)],
    ['BAD_VALUE', () => db.sql('SELECT word, max(CASE WHEN n = 70000 THEN name::INTEGER END) FROM t GROUP BY 1')],
    ['OVERFLOW', () => db.sql('INSERT INTO t SELECT n * 150000000000000, word, name FROM t')],
    ['no error', () => db.sql('SELECT repeat(name, 30) FROM t ORDER BY n % 7, name OFFSET 79999')],
    [
      'OUT_OF_MEMORY',
      () =>
        db.sql(
          'SELECT repeat(name, 3000000), repeat(name, 3000001), repeat(name, 3000002) FROM t ORDER BY n % 7, name',
        ),
    ],
    ['CANCELLED', () => cancelled(drain)],
    ...(inlineRows === 0 ? [['CANCELLED', () => cancelled((options) => search('global_ordinals', options))]] : []),
  ];
  // A segment or a column's ordinals, once opened, keep a page.
  for (const [, run] of endings) await failure(run());
  const level = await heldBytes();
  expect(level).toBeLessThan(MEGABYTE / 4);
  for (const [ending, run] of endings) {
    expect((await failure(run())).split(':')[0], String(run)).toBe(ending);
    expect(await heldBytes(), String(run)).toBeLessThanOrEqual(level);
  }
  await db.close();
  expect(await heldBytes()).toBe(0);
});

test('a database in memory that is full refuses the commit, and has room again after a DROP', async () => {
  const { db, heldBytes } = await watched(':memory:', 33);
  await db.sql('CREATE TABLE t (x DOUBLE PLAIN)');
  await db.table('t').insert(times(1024, (n) => ({ x: Math.sin(n) })));
  let outcome = 'no error';
  let rowCount = 512;
  for (; outcome === 'no error'; rowCount *= 2) outcome = await failure(db.sql('INSERT INTO t SELECT sin(x) FROM t'));
  expect(outcome).toMatch(/^OUT_OF_MEMORY/);
  expect(await tuples(db, 'SELECT count(x) FROM t')).toEqual([[rowCount]]);
  await db.sql('DROP TABLE t');
  expect(await heldBytes()).toBe(0);
});

test('a dictionary is not spelled out whole where there is no room for that', async () => {
  const path = scratch();
  const writer = await opened(path);
  await writer.sql("CREATE TABLE t AS SELECT range AS n, repeat(range * 7919 || ' ', 5) AS note FROM range(300000)");
  await writer.close();
  const { db, pages } = await watched(path, 64, { inlineRows: 1e12 });
  expect(await tuples(db, "SELECT count(*), max(n) FROM t WHERE note LIKE '% % % % % '")).toEqual([[300_000, 299_999]]);
  expect(pages.usedBytes).toBeLessThan(28 * MEGABYTE);
});

test('commits that bring no new term leave nothing behind in the global ordinals', async () => {
  const { db, pages } = await watched(':memory:', 67);
  await fill(db, 2000);
  const churn = async (commitCount) => {
    for (let n = 0; n < commitCount; n++) {
      await db.sql("DELETE FROM t WHERE n < 0; INSERT INTO t VALUES (-1, 'w1', 'name-1')");
      await db
        .table('t')
        .search({ size: 0, aggs: { top: { terms: { field: 'word', execution_hint: 'global_ordinals' } } } });
    }
    await db.settle();
    return pages.usedBytes;
  };
  const level = await churn(20);
  expect((await churn(200)) - level).toBeLessThan(100_000);
});
