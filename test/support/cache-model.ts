/** Random histories of a database, after each step of which some queries are asked with the aggregate cache and without. */

import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import fc from 'fast-check';
import { open } from 'ordinaldb';
import { expect } from 'vitest';

const TABLE = `CREATE TABLE logs (id BIGINT, at TIMESTAMPTZ, service VARCHAR, host INTEGER, latency INTEGER, load DOUBLE,
  price DECIMAL(10, 2), message VARCHAR, tags VARCHAR[], props JSON)`;

/** Rows are a minute apart. Doubles are quarters, so that their sums are exact in any order. */
const insertion = (
  first,
  count,
  salt,
) => `INSERT INTO logs (id, at, service, host, latency, load, price, message, tags, props)
  SELECT n, to_timestamp(n * 60), CASE WHEN n % 11 > 0 THEN 's' || (n * 7 + ${salt}) % (5 + ${salt} % 3) END, n % 4,
    CASE WHEN n % 13 > 0 THEN (n * 37 + ${salt}) % 50 END, (n % 9) / 4, (n % 7) * 1.25,
    ['disk full', 'disk slow', 'all well'][1 + n % 3], CASE WHEN n % 2 = 0 THEN ['x', 'y'] ELSE ['y'] END,
    ('{"plan":"p' || n % 2 || '","k' || ${salt} % 3 || '":' || n % 3 || '}')::JSON
  FROM (SELECT range AS n FROM range(${first}, ${first + count}))`;

/** Each takes a variant from 0 to 2, which changes one small thing, and the start of a window. */
const QUERIES = [
  (v, from) =>
    `SELECT service, count(*), sum(latency), avg(price) FROM logs WHERE id ${['>=', '>', '<'][v]} ${from} GROUP BY ALL`,
  (v, from) =>
    `SELECT ${['host', 'service', 'host + 1'][v]}, min(latency), max(message), sum(load) FROM logs WHERE id >= ${from} GROUP BY ALL`,
  (v, from) =>
    `SELECT date_trunc('${['day', 'hour', 'day'][v]}', at)::VARCHAR, count(*) FROM logs WHERE at >= to_timestamp(${from * 60}) GROUP BY ALL`,
  (v) => `SELECT hour(at), max(latency) FROM logs WHERE latency > ${10 * v} GROUP BY ALL`,
  (v, from) =>
    `SELECT host, quantile_cont(latency, 0.${5 + 2 * v}), count(DISTINCT service), count(*) FROM logs WHERE id < ${from} GROUP BY ALL`,
  (v) => `SELECT count(DISTINCT latency % ${7 + v}), median(price), max(id) FILTER (WHERE host = ${v}) FROM logs`,
  (v) =>
    `SELECT floor(${['var_pop', 'stddev', 'skewness'][v]}(latency) * 97 + 0.1234567), arg_max(message, id), bit_xor(id) FROM logs GROUP BY host`,
  (v, from) =>
    `SELECT region, count(*), sum(price * weight) FROM logs ${['', 'LEFT', 'RIGHT'][v]} JOIN hosts USING (host) WHERE coalesce(id, 0) >= ${v} AND id < ${from} GROUP BY ALL`,
  (v) =>
    `SELECT service, max(latency) FROM logs WHERE host ${['', 'NOT', ''][v]} IN (SELECT host FROM hosts WHERE weight > ${v}) GROUP BY ALL`,
  (v, from) =>
    `SELECT service, count(*) FROM logs WHERE match(message, '${['disk', 'slow well', 'full'][v]}') AND id >= ${from} GROUP BY ALL`,
  (v) =>
    `SELECT service, host, count(*) FROM logs WHERE service IN ('s0', 's${v + 1}') GROUP BY ROLLUP (service, host)`,
  (v) =>
    `SELECT service, sum(latency) FROM logs WHERE service IN ('s0', 's${v + 1}') GROUP BY service HAVING count(*) > ${v}`,
  (v) => `SELECT tag, count(*) FROM (SELECT unnest(tags) AS tag FROM logs WHERE host <> ${v}) GROUP BY ALL`,
  (v) =>
    `SELECT host, sum(n) FROM (SELECT host, latency AS n FROM logs UNION ALL SELECT host, weight * ${v} FROM hosts) GROUP BY ALL`,
  (v) => `SELECT extra, count(*), ${['sum', 'min', 'count'][v]}(extra) FROM logs GROUP BY ALL`,
  (v) => `SELECT props ->> '${['plan', 'k0', 'k1'][v]}', count(*) FROM logs GROUP BY ALL`,
  (v, from) =>
    `SELECT host, service, count(latency), sum(id), count_if(load > 1) FROM logs WHERE id > ${from} AND id <= ${from * 2 + v} GROUP BY ALL`,
  (v, from) => `SELECT count(*), sum(price) FROM logs WHERE latency >= ${v} AND at < to_timestamp(${from * 120})`,
  (v, from) =>
    `SELECT load, tags, price, latency > ${v}, count(*) FROM logs WHERE message >= 'd' AND id >= ${from} GROUP BY ALL`,
  (v, from) =>
    `SELECT service, sum(latency) - (SELECT sum(latency) FROM logs WHERE id >= ${from + 3 + v}) FROM logs WHERE id >= ${from} GROUP BY ALL`,
  (v, from) =>
    `SELECT host, count(*) FROM logs WHERE ${[`epoch(at) > ${from * 60}.5`, `to_timestamp(${from * 60}) - at < INTERVAL 2 MINUTE`, `at::TIMESTAMP + INTERVAL 1 HOUR >= epoch_ms(${from * 60_000})`][v]} GROUP BY ALL`,
  (v, from) =>
    `SELECT max(latency), count(*) FROM logs WHERE ${[`7 - id * 2 >= ${-from}`, `date_trunc('hour', at) <= to_timestamp(${from * 120})`, `at::DATE < to_timestamp(${from * 60})::DATE`][v]}`,
  (v, from) =>
    `SELECT ${['service,', 'host,', ''][v]} count(DISTINCT host) FILTER (at > to_timestamp(${from * 120})), sum(CASE WHEN at < to_timestamp(${from * 60}) AND host > 1 THEN price END), min(id) FROM logs GROUP BY ALL`,
  (v) => `SELECT DISTINCT service FROM logs WHERE latency = ${v}`,
  (v, from) => ({
    query: { range: { id: { gte: from } } },
    aggs: {
      top: {
        terms: { field: ['service', 'tags', 'host'][v], size: 2 },
        aggs: { p: { percentiles: { field: 'latency' } }, u: { cardinality: { field: 'host' } } },
      },
    },
  }),
  (v, from) => ({
    query: {
      bool: {
        filter: [{ match: { message: ['disk', 'slow well', 'full'][v] } }, { range: { id: { lt: from } } }],
        must_not: [{ match: { message: ['slow', 'all', 'none'][v] } }],
      },
    },
    aggs: {
      days: {
        date_histogram: { field: 'at', calendar_interval: 'month', time_zone: ['UTC', '+05:00', 'UTC'][v] },
        aggs: { s: { stats: { field: 'latency' } } },
      },
    },
  }),
];

const small = fc.nat(99);
const step = (kind, weight, fields = {}) => ({
  weight,
  arbitrary: fc.record({ kind: fc.constant(kind), n: small, ...fields }),
});
const write = [step('insert', 4), step('delete', 5), step('deleteRange', 1), step('update', 2), step('hosts', 3)];
const change = fc.oneof(
  ...write,
  step('rollBack', 3, { inner: fc.oneof(...write, step('column', 2)) }),
  step('column', 1),
  step('nothing', 3),
  step('zone', 3),
  step('setting', 1),
  step('merge', 2),
  step('burst', 3),
  step('crowd', 2),
  step('evict', 1),
  step('reopen', 1),
  step('recreate', 1),
);

export const history = fc.record({
  // Few have segments of several blocks, which are slow to make.
  firstRows: fc.constantFrom(40, 40, 40, 40, 40, 140_000),
  segmentCount: fc.constantFrom(1, 3, 12),
  shards: fc.constantFrom(1, 1, 2),
  order: fc.constantFrom('', '', 'ORDER BY (host)'),
  tuning: fc.record({
    cachedRows: fc.constantFrom(0, 0, 2),
    rowsPerCachedGroup: fc.constantFrom(0, 0, 0, 4),
    mergeFactor: fc.constantFrom(4, Number.POSITIVE_INFINITY),
    tailTerms: fc.constantFrom(1, 4096),
    inlineRows: fc.constantFrom(0, 1e5, 1e5, 1e5),
  }),
  asksReader: fc.constantFrom(false, false, false, true),
  queries: fc.uniqueArray(fc.nat(QUERIES.length - 1), { minLength: 4, maxLength: 4 }),
  steps: fc.array(
    fc.record({ change, variant: fc.constantFrom(0, 0, 0, 1, 2), move: fc.constantFrom(0, 0, 0.03, 0.03, 0.2, -0.2) }),
    {
      minLength: 8,
      maxLength: 14,
    },
  ),
});

/** The same histories, of small tables, and asking only the queries that match a pattern. */
export const smallHistory = (pattern) =>
  history.map((each) => ({
    ...each,
    firstRows: 40,
    segmentCount: 2,
    tuning: { ...each.tuning, rowsPerCachedGroup: 0, inlineRows: 1e5 },
    queries: [QUERIES.findIndex((query) => pattern.test(query(0, 0)))],
  }));

function answer(db, query) {
  return typeof query === 'string'
    ? db.sql(query).then((result) =>
        result
          .tuples()
          .map((row) => fc.stringify(row))
          .sort(),
      )
    : db
        .table('logs')
        .search({ size: 0, ...query })
        .then(({ hits, aggregations }) => [hits.total, aggregations]);
}

export async function checkHistory(given, tally) {
  const { firstRows, segmentCount, shards, order, tuning, asksReader, queries, steps } = given;
  const folder = mkdtempSync(join(tmpdir(), 'ordinaldb-cache-'));
  const options = { threads: 2, memoryLimit: '256MB', tuning };
  let db = await open(folder, options);
  let reader = null;
  let rowCount = 0;
  let window = 0.3;

  const insert = (target, count, salt) => {
    rowCount += count;
    return target.sql(insertion(rowCount - count, count, salt));
  };
  const create = async (salt) => {
    rowCount = 0;
    await db.sql(`DROP TABLE IF EXISTS logs; ${TABLE} ${order} WITH (shards = ${shards}, shard_key = 'host')`);
    for (let segment = 0; segment < segmentCount; segment++)
      await insert(db, segment === 0 ? firstRows : 20, salt + segment);
    await db.sql(
      `ALTER TABLE logs ADD COLUMN extra INTEGER; UPDATE logs SET extra = ${salt} WHERE id % 10 = 3 AND id < 99`,
    );
  };
  const countHits = async () => {
    tally.hits += (await (reader ?? db).table('logs').inspect()).aggregateCache.hits;
  };
  /** Each query is asked of some windows at once. */
  const compare = async (asked, { variant }, windows = [window]) => {
    for (const index of queries) {
      const family = windows.map((share) =>
        QUERIES[index](variant, Math.round(share * (firstRows + 20 * segmentCount))),
      );
      const answers = () => Promise.all(family.map((query) => answer(asked, query)));
      const cached = await answers();
      await asked.sql('SET aggregate_cache = false');
      expect(cached, fc.stringify(family)).toEqual(await answers());
      await asked.sql('SET aggregate_cache = true');
    }
  };
  const changes = {
    nothing() {},
    insert: (target, n) => insert(target, 1 + (n % 30), n),
    delete: (target, n) => target.sql(`DELETE FROM logs WHERE id = ${Math.floor((n / 100) * rowCount)}`),
    deleteRange: (target, n) => target.sql(`DELETE FROM logs WHERE id < ${n} OR service = 's${n % 9}'`),
    update: (target, n) =>
      target.sql(`UPDATE logs SET latency = ${n}, service = 'moved' WHERE id % ${firstRows} = ${n % 40}`),
    hosts: (target, n) =>
      target.sql(`UPDATE hosts SET weight = ${n % 4}, region = 'r${n % 3}' WHERE host = ${1 + (n % 3)}`),
    column: (target, n) =>
      target.sql(
        `ALTER TABLE logs DROP COLUMN extra; ALTER TABLE logs ADD COLUMN extra ${n % 2 ? 'INTEGER' : 'DOUBLE'}`,
      ),
    zone: (_, n) => (reader ?? db).sql(`SET TimeZone = '${['UTC', 'Asia/Kolkata', 'America/New_York'][n % 3]}'`),
    setting: (_, n) =>
      (reader ?? db).sql(`SET runtime_filters = ${n % 2 === 0}; SET join_order = '${n % 3 ? 'cost' : 'written'}'`),
    merge: () => db.sql('OPTIMIZE TABLE logs'),
    async burst(_, n) {
      for (let commit = 0; commit < 5; commit++) await insert(db, 3, n);
      if (n % 2 === 0) await db.sql(`DELETE FROM logs WHERE id = ${rowCount - 1 - (n % 20)}`);
      await db.settle();
    },
    crowd: (_, __, view) => compare(reader ?? db, view, [window, window + 0.03, window + 0.06, window]),
    recreate: (_, n) => create(n),
    evict(_, n) {
      const { pages, cache } = db.session.engine.runtime.heap;
      pages.lock();
      for (let left = 4 * n; left > 0 && cache.evict(); left--);
      pages.unlock();
    },
    async reopen() {
      if (!reader) await countHits();
      await db.close();
      db = await open(folder, options);
    },
    async rollBack(_, __, { change: { inner }, ...view }) {
      const undone = new Error('undone');
      const work = db.transaction(async (transaction) => {
        await changes[inner.kind](transaction, inner.n);
        for (let use = 0; use < 2; use++) await compare(transaction, view);
        throw undone;
      });
      await work.catch((error) => (error === undone ? undefined : Promise.reject(error)));
    },
  };

  try {
    await db.sql(
      "CREATE TABLE hosts AS SELECT range::INTEGER AS host, 'r' || range % 2 AS region, range AS weight FROM range(1, 6)",
    );
    await create(0);
    reader = asksReader ? await open(folder, { ...options, readOnly: true }) : null;
    await compare(reader ?? db, steps[0]);
    for (const each of steps) {
      window += each.move;
      await changes[each.change.kind](db, each.change.n, each);
      await compare(reader ?? db, each);
    }
    await countHits();
  } finally {
    await reader?.close();
    await db.close();
    rmSync(folder, { recursive: true });
  }
}
