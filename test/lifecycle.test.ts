import { spawnSync } from 'node:child_process';
import { readdirSync } from 'node:fs';
import { setTimeout } from 'node:timers/promises';
import { expect, onTestFinished, test } from 'vitest';
import { column, failure, opened, scratch, using } from './support/databases.ts';

const ENDLESS = 'SELECT count(*) FROM range(1000000000000) WHERE range % 7 = 9';

function watchWorkers() {
  const workers = [];
  const note = (worker) => workers.push(worker);
  process.on('worker', note);
  onTestFinished(() => process.off('worker', note));
  return workers;
}

test('a worker that dies fails its queries, and the next query gets a new one', async () => {
  const workers = watchWorkers();
  const db = await opened(':memory:', { threads: 1, memoryLimit: '65MB' });
  const doomed = failure(db.sql(ENDLESS));
  await setTimeout(300);
  await workers[0].terminate();
  const next = column(db, 'SELECT count(*) FROM range(500000) WHERE range % 2 = 0');
  expect([await doomed, await next]).toEqual([expect.stringMatching(/^WORKER_DIED/), [250_000]]);
});

test('a query whose worker dies does not wait for its other threads to finish', async () => {
  const workers = watchWorkers();
  const db = await opened(':memory:', { memoryLimit: '66MB' });
  const doomed = failure(db.sql(ENDLESS));
  await expect.poll(() => workers.length).toBe(2);
  await workers[1].terminate();
  expect(await doomed).toMatch(/^WORKER_DIED/);
});

test.each([
  ENDLESS,
  'SELECT count(*) FROM (SELECT range FROM range(1000000000000) GROUP BY 1)',
  'SELECT count(*) FROM range(3000000) a, range(3000000) b WHERE a.range + b.range < 0',
  'WITH RECURSIVE r(n) AS (SELECT 1::BIGINT UNION ALL SELECT n + 1 FROM r) SELECT count(*) FROM r',
])('a signal or a timeout stops %s, and frees its memory', async (sql) => {
  const db = await opened(':memory:', { memoryLimit: '256MB' });
  const { heap } = db.session.engine.runtime;
  const before = heap.pages.usedBytes;
  expect(await failure(db.sql(sql, [], { timeout: 200 }))).toMatch(/^TIMEOUT/);
  const controller = new AbortController();
  const running = failure(db.sql(sql, [], { signal: controller.signal }));
  await setTimeout(100);
  controller.abort();
  expect(await running).toMatch(/^CANCELLED/);
  // The caller does not wait for the query's tasks to end their turns.
  await expect.poll(() => heap.pages.usedBytes, { timeout: 30_000 }).toBe(before);
});

test('an idle database does not keep the process alive', async () => {
  const folder = scratch();
  const program = `
    import { open } from 'ordinaldb';
    const db = await open(process.argv[1]);
    await db.sql('CREATE TABLE t AS FROM range(300000); DELETE FROM t WHERE range < 5', [], { timeout: 600000 });`;
  expect(
    spawnSync(process.execPath, ['--input-type=module', '--eval', program, folder], { timeout: 60_000 }).status,
  ).toBe(0);
  expect(await using(folder, {}, (db) => column(db, 'SELECT count(*) FROM t'))).toEqual([299_995]);
});

test('closing leaves no thread and no open file, whatever was under way', async () => {
  const folder = scratch();
  const openFiles = () => readdirSync('/dev/fd').length;
  const round = async () => {
    const workers = watchWorkers();
    const db = await opened(folder, { memoryLimit: '67MB' });
    await (await db.connect()).sql(
      "CREATE OR REPLACE TABLE t AS SELECT range AS n, 'k' || range % 9999 AS k FROM range(300000); BEGIN; DELETE FROM t WHERE n < 9",
    );
    await db.stream('SELECT k, count(*) FROM t GROUP BY k')[Symbol.asyncIterator]().next();
    const running = failure(db.sql(ENDLESS));
    await db.close();
    expect(await running).toMatch(/^CLOSED/);
    await expect.poll(() => workers.filter(({ threadId }) => threadId >= 0), { timeout: 20_000 }).toEqual([]);
    return openFiles();
  };
  const afterFirst = await round();
  expect(await round()).toBeLessThanOrEqual(afterFirst);
});

test('a loop of small queries lets the event loop turn', async () => {
  const db = await opened(':memory:');
  await db.sql('CREATE TABLE t AS FROM range(100)');
  let hasTurned = false;
  setImmediate(() => {
    hasTurned = true;
  });
  for (let count = 0; count < 5000 && !hasTurned; count++) await db.sql('SELECT sum(range) FROM t');
  expect(hasTurned).toBe(true);
});

test('the thread that merges ends when it is idle, and the next merge starts another', async () => {
  const workers = watchWorkers();
  const db = await opened(':memory:', { threads: 1, memoryLimit: '69MB' });
  const living = () => workers.filter(({ threadId }) => threadId >= 0).length;
  await db.sql('CREATE TABLE t AS SELECT range AS n FROM range(300000)');
  await db.sql('DELETE FROM t WHERE n % 3 = 0; OPTIMIZE t');
  expect(living()).toBe(2);
  await expect.poll(living, { timeout: 20_000 }).toBe(1);
  await db.sql('DELETE FROM t WHERE n % 3 = 1; OPTIMIZE t');
  expect((await db.table('t').inspect()).segments).toMatchObject([{ rowCount: 100_000, deletedRows: 0 }]);
});
