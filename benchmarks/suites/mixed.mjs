/** Readers beside a writer for minutes on end, many small inserts at once, and short calls beside long queries. */

import assert from 'node:assert/strict';
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { monitorEventLoopDelay } from 'node:perf_hooks';
import { setTimeout as sleep } from 'node:timers/promises';
import { library } from '../support/build.mjs';
import { inScratch, requirePeer } from '../support/cache.mjs';
import { THREADS } from '../support/limits.mjs';
import { median, timed } from '../support/measure.mjs';
import { figure, megabytes, table, targets } from '../support/report.mjs';

const [READERS, INSERTERS, SAMPLES] = [8, 64, 5];
const [KEPT_ROWS, COMMIT_ROWS] = [1_000_000, 5000];
const MEMORY_BYTES = 512 * 2 ** 20;
const INSERT_MS = 5000;
const LONG_COUNTS = [0, 1, 4, 16];
const SHORT_RUNS = 40;
const TIMEOUT_MS = 100;
const ENDLESS = 'SELECT count(*) FROM t a JOIN t b ON a.id + b.id < a.amount';

export const engines = ['duckdb', 'ordinaldb'];
export const datasets = () => [];

const rowsFrom = (from, to) =>
  `SELECT range AS id, 'user-' || (range * 7919 % 200000) AS name, range % 100 AS amount FROM range(${from}, ${to})`;
const repeatUntil = async (deadline, work) => {
  let count = 0;
  for (; performance.now() < deadline; count++) await work();
  return count;
};
const together = async (count, work) =>
  (await Promise.all(Array.from({ length: count }, work))).reduce((sum, done) => sum + done);
const insertRate = async (inserters) => {
  const deadline = performance.now() + INSERT_MS;
  return (await together(INSERTERS, (_, index) => repeatUntil(deadline, inserters[index]))) / (INSERT_MS / 1000);
};

/** Each commit adds rows and deletes as many old ones, so every snapshot has the same count, which the readers check. */
async function churn(db, folder, ms) {
  await db.sql(`CREATE TABLE t AS ${rowsFrom(0, KEPT_ROWS)}`);
  const delay = monitorEventLoopDelay({ resolution: 1 });
  delay.enable();
  const deadline = performance.now() + ms;
  let first = 0;
  const writing = repeatUntil(deadline, async () => {
    first += COMMIT_ROWS;
    await db.transaction((tx) =>
      tx.sql(
        `INSERT INTO t ${rowsFrom(first + KEPT_ROWS - COMMIT_ROWS, first + KEPT_ROWS)}; DELETE FROM t WHERE id < ${first}`,
      ),
    );
  });
  const read = async () => {
    const { top } = (await db.table('t').search({ size: 0, aggs: { top: { terms: { field: 'name' } } } })).aggregations;
    assert.equal(
      top.buckets.reduce((sum, bucket) => sum + bucket.doc_count, top.sum_other_doc_count),
      KEPT_ROWS,
    );
    assert.deepEqual((await db.sql('SELECT count(*) FROM t WHERE amount < 10')).tuples(), [[KEPT_ROWS / 10]]);
  };
  const reading = together(READERS, () => repeatUntil(deadline, read));
  const samples = [];
  while (samples.length < SAMPLES) {
    await sleep(ms / SAMPLES);
    const { segments } = await db.table('t').inspect();
    samples.push({
      resident: process.memoryUsage.rss(),
      fileCount: readdirSync(folder).length,
      segmentCount: segments.length,
    });
  }
  const [commitCount, readCount] = await Promise.all([writing, reading]);
  return { commitCount, readCount, samples, heldMs: delay.max / 1e6, heldMs99: delay.percentile(99) / 1e6 };
}

async function cancelMs(db) {
  const controller = new AbortController();
  const endless = db.sql(ENDLESS, [], {
    signal: controller.signal,
  });
  await sleep(1000);
  const start = performance.now();
  controller.abort();
  await assert.rejects(endless, { code: 'CANCELLED' });
  return performance.now() - start;
}

/** The median and the worst time of each short call, beside so many queries that never end. */
async function latencies(db, longCount) {
  const controller = new AbortController();
  const endless = Array.from({ length: longCount }, () =>
    assert.rejects(db.sql(ENDLESS, [], { signal: controller.signal }), { code: 'CANCELLED' }),
  );
  await sleep(100 * longCount);
  const calls = {
    read: () => db.sql('SELECT sum(amount % 7) FROM t'),
    write: () => db.table('small').insert({ id: 0, name: 'a' }),
  };
  const results = { longCount };
  for (const [name, call] of Object.entries(calls)) {
    const times = [];
    while (times.length < SHORT_RUNS) times.push((await timed(call)).ms);
    results[name] = { ms: median(times), worstMs: Math.max(...times) };
  }
  const { ms } = await timed(() => assert.rejects(db.sql(ENDLESS, [], { timeout: TIMEOUT_MS }), { code: 'TIMEOUT' }));
  controller.abort();
  await Promise.all(endless);
  return { ...results, lateMs: ms - TIMEOUT_MS };
}

const MEASURES = {
  async ordinaldb(folder, { scale }) {
    const db = await (await library()).open(folder, {
      threads: THREADS,
      memoryLimit: MEMORY_BYTES,
    });
    const results = { ...(await churn(db, folder, 300_000 * scale)), cancelMs: await cancelMs(db) };
    await db.sql('CREATE TABLE small (id BIGINT, name VARCHAR)');
    const rate = await insertRate(
      Array.from({ length: INSERTERS }, (_, id) => () => db.table('small').insert({ id, name: 'a' })),
    );
    const beside = [];
    for (const longCount of LONG_COUNTS) beside.push(await latencies(db, longCount));
    await db.close();
    return { ...results, rate, beside };
  },
  async duckdb(folder) {
    const { DuckDBInstance } = await requirePeer('duckdb', '@duckdb/node-api', '2.0.0-r.1');
    const instance = await DuckDBInstance.create(join(folder, 'mixed.duckdb'), { threads: String(THREADS) });
    const connections = await Promise.all(Array.from({ length: INSERTERS }, () => instance.connect()));
    await connections[0].run('CREATE TABLE small (id BIGINT, name VARCHAR)');
    const statements = await Promise.all(
      connections.map((connection, id) => connection.prepare(`INSERT INTO small VALUES (${id}, 'a')`)),
    );
    const rate = await insertRate(statements.map((statement) => () => statement.run()));
    instance.closeSync();
    return { rate };
  },
};

export const measure = (engine, options) => inScratch((folder) => MEASURES[engine.name](folder, options));

export function report({ ordinaldb: ours, duckdb: peer }) {
  const samples = ours?.samples ?? [];
  const over = ours && Math.max(...samples.map(({ resident }) => resident - MEMORY_BYTES)) / 1e6;
  const rows = samples.map(({ resident, fileCount, segmentCount }, index) => [
    `${index + 1}/${SAMPLES}`,
    megabytes(resident),
    fileCount,
    segmentCount,
  ]);
  const [alone, ...crowded] = ours?.beside ?? [];
  const shareOfAllowed = crowded.flatMap((each) =>
    ['read', 'write'].map((call) => each[call].worstMs / (3 * alone[call].worstMs + 20 * each.longCount)),
  );
  const latencyRows = (ours?.beside ?? []).map(({ longCount, read, write, lateMs }) => [
    longCount,
    ...[read.ms, read.worstMs, write.ms, write.worstMs, lateMs].map((ms) => figure(ms)),
  ]);
  return {
    blocks: [
      targets([
        [
          `The event loop is never held over 50 ms (99th percentile: ${figure(ours?.heldMs99)} ms)`,
          ours?.heldMs,
          ' ms',
          (ms) => ms <= 50,
        ],
        ['Resident memory is at most 300 MB over the limit of 512 MB', over, ' MB over', (size) => size <= 300],
        [
          'Beside long queries, a short read or write takes at most 3x its own time plus 20 ms for each',
          ours && 100 * Math.max(...shareOfAllowed),
          '% of that',
          (share) => share <= 100,
        ],
        ['A cancelled query stops within 100 ms', ours?.cancelMs, ' ms', (ms) => ms <= 100],
        [
          `${INSERTERS} inserters reach 10,000 rows a second, or 10x DuckDB's ${figure(peer?.rate)}`,
          ours?.rate,
          '',
          (rate) => rate >= 10_000 || rate >= 10 * peer?.rate,
        ],
      ]),
      `${figure(ours?.commitCount)} commits and ${figure(ours?.readCount)} pairs of reads, each of which saw a whole commit.`,
      table(['time', 'resident MB', 'files', 'segments'], rows),
      table(['long queries', 'read, median ms', 'worst', 'write, median ms', 'worst', 'timeout late by'], latencyRows),
    ],
  };
}
