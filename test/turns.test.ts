/** Queries beside each other. Nothing here is timed: the long queries never end, so a short one that waits for them hangs. */

import { expect, onTestFinished, test, vi } from 'vitest';
import { opened, tuples } from './support/databases.ts';

const ENDLESS = 'SELECT count(*) FROM range(3000000) a, range(3000000) b WHERE a.range + b.range < 0';
const LONG_TEXTS = "(SELECT range AS n, repeat('x', 20000) || range AS s FROM range(4000))";

test('short reads and writes, and a timeout, pass queries that never end', async () => {
  const db = await opened(':memory:', { memoryLimit: '256MB' });
  await db.sql('CREATE TABLE t AS SELECT range AS n FROM range(300000)');
  const controller = new AbortController();
  const endless = Array.from({ length: 3 }, () =>
    db.sql(ENDLESS, [], { signal: controller.signal }).catch(({ code }) => code),
  );
  await expect(db.sql(ENDLESS, [], { timeout: 200 })).rejects.toMatchObject({ code: 'TIMEOUT' });
  await db.sql('INSERT INTO t SELECT range FROM range(200000)');
  expect(await tuples(db, 'SELECT count(*) FROM t WHERE n % 2 = 0')).toEqual([[250_000]]);
  controller.abort();
  expect(await Promise.all(endless)).toEqual(['CANCELLED', 'CANCELLED', 'CANCELLED']);
});

test('a short query passes the encoding of a large segment on its worker', async () => {
  const db = await opened(':memory:', { threads: 1, memoryLimit: '2GB', tuning: { inlineRows: 0 } });
  await db.sql('CREATE TABLE small AS SELECT range AS n FROM range(10)');
  const { runtime } = db.session.engine;
  const start = runtime.start.bind(runtime);
  const ended = [];
  const spy = vi.spyOn(runtime, 'start').mockImplementation((task, ...rest) => {
    const part = start(task, ...rest);
    if (task.name !== 'encode') return part;
    db.sql('SELECT sum(n) FROM small').then(() => ended.push('query'));
    return part.finally(() => ended.push('encoding'));
  });
  onTestFinished(() => spy.mockRestore());
  await db.sql('CREATE TABLE large AS SELECT md5(range::VARCHAR) AS a, range * 7919 % 100003 AS b FROM range(1000000)');
  expect(ended).toEqual(['query', 'encoding']);
});

test('endless work on the calling thread lets its timeout fire', async () => {
  const db = await opened(':memory:', { tuning: { inlineRows: Number.POSITIVE_INFINITY } });
  await expect(db.sql(ENDLESS, [], { timeout: 100 })).rejects.toMatchObject({ code: 'TIMEOUT' });
});

test('an insert stops at its signal or timeout, also while its source is silent, and adds nothing', async () => {
  const db = await opened(':memory:');
  const table = db.table('t');
  await table.insert({ n: 0 });
  async function* silent() {
    yield { n: 1 };
    await new Promise(() => {});
  }
  function* endless() {
    for (;;) yield { n: 2 };
  }
  for (const rows of [silent(), endless()])
    await expect(table.insert(rows, { timeout: 50 })).rejects.toMatchObject({ code: 'TIMEOUT' });
  await expect(table.insert({ n: 3 }, { signal: AbortSignal.abort() })).rejects.toMatchObject({ code: 'CANCELLED' });
  expect(await tuples(db, 'FROM t')).toEqual([[0]]);
});

test.each([
  ['long texts', 2000, (id) => ({ id, s: 'é'.repeat(10_000) })],
  ['large objects', 2000, (id) => ({ id, j: { items: Array(500).fill(id) } })],
])('an insert converts %s in short batches', async (_, length, rowAt) => {
  const db = await opened(':memory:');
  await db.sql('CREATE TABLE t (id INTEGER, s VARCHAR, j JSON)');
  const { target } = db.session;
  const append = target.append.bind(target);
  const rowCounts = [];
  vi.spyOn(target, 'append').mockImplementation((table, frames, options) => {
    async function* counted() {
      for await (const frame of frames) {
        rowCounts.push(frame.rowCount);
        yield frame;
      }
    }
    return append(table, counted(), options);
  });
  expect(await db.table('t').insert(Array.from({ length }, (_, id) => rowAt(id)))).toBe(length);
  expect(Math.max(...rowCounts)).toBeLessThan(500);
});

test('a call that ends clears the timer of its timeout', async () => {
  const db = await opened(':memory:');
  vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'] });
  onTestFinished(() => vi.useRealTimers());
  await db.sql('SELECT 1', [], { timeout: 60_000 });
  await db.sql('SELECT nothing', [], { timeout: 60_000 }).catch(() => {});
  expect(vi.getTimerCount()).toBe(0);
});

test('queries that together need more than the memory all succeed', async () => {
  const db = await opened(':memory:', { memoryLimit: '64MB' });
  const sql = "SELECT count(DISTINCT 'text ' || range) FROM range(120000)";
  const answers = await Promise.all(Array.from({ length: 24 }, () => tuples(db, sql)));
  expect(new Set(answers.flat(2))).toEqual(new Set([120_000]));
});

test.each([false, true])('texts that exceed the memory are sorted and streamed (on workers: %s)', async (onWorkers) => {
  const db = await opened(':memory:', { memoryLimit: '48MB', tuning: { inlineRows: onWorkers ? 0 : 1e12 } });
  expect(await tuples(db, `SELECT n FROM ${LONG_TEXTS} ORDER BY s OFFSET 3999`)).toEqual([[999]]);
  let rowCount = 0;
  for await (const { numRows } of db.stream(`FROM ${LONG_TEXTS}`)) rowCount += numRows;
  expect(rowCount).toBe(4000);
  for await (const _ of db.stream(`FROM ${LONG_TEXTS}`)) break;
  await expect.poll(() => db.session.engine.runtime.heap.pages.usedBytes).toBe(0);
});
