/**
 * The engines of the `dashboard` benchmark, each with its own caches on:
 *
 *   load(folder, rowCount)
 *   open(folder, rowCount)    gives { change(refresh), sql?(panel, since, ...tests), search?(body), close() }
 */
import { join } from 'node:path';
import { COLUMNS, HOSTS_SQL, NEW_ROWS, rowAt, rowsSql } from '../data/dashboard.mjs';
import { split } from '../data/ranges.mjs';
import { library } from '../support/build.mjs';
import { MEMORY_GB, THREADS } from '../support/limits.mjs';
import { connect as connectChdb } from './chdb.mjs';
import { connect as connectDuckdb } from './duckdb.mjs';
import { startNode } from './opensearch-node.mjs';

const STANDARD = {
  numbers: (from, count) => `(SELECT range AS n FROM range(${from}, ${from + count}))`,
  time: (ms) => `epoch_ms(${ms})`,
  text: (number) => `(${number})::VARCHAR`,
  hour: "epoch(date_trunc('hour', ts))",
  p95: 'quantile_cont(latency, 0.95)',
  distinct: (column) => `count(DISTINCT ${column})`,
  tables: [
    `CREATE TABLE t (id BIGINT, ts TIMESTAMP, ${COLUMNS.map(({ name, prefix }) => `${name} ${prefix ? 'VARCHAR' : 'INTEGER'}`)}, message VARCHAR)`,
    'CREATE TABLE hosts (host INTEGER, region VARCHAR, tier VARCHAR)',
  ],
};

const clickhouseType = ({ prefix, isWide }) => (prefix ? (isWide ? 'String' : 'LowCardinality(String)') : 'Int32');
const CLICKHOUSE = {
  numbers: (from, count) => `(SELECT toInt64(number) AS n FROM numbers(${from}, ${count}))`,
  time: (ms) => `fromUnixTimestamp64Milli(${ms})`,
  text: (number) => `toString(${number})`,
  hour: 'toUnixTimestamp(toStartOfHour(ts))',
  p95: 'quantileExactInclusive(0.95)(latency)',
  distinct: (column) => `uniqExact(${column})`,
  tables: [
    `CREATE TABLE t (id Int64, ts DateTime64(3), ${COLUMNS.map((column) => `${column.name} ${clickhouseType(column)}`)},
      message LowCardinality(String), INDEX by_id id TYPE minmax) ENGINE = MergeTree ORDER BY ts
      SETTINGS old_parts_lifetime = 0`,
    'CREATE TABLE hosts (host Int32, region LowCardinality(String), tier LowCardinality(String)) ENGINE = MergeTree ORDER BY host',
  ],
};

/** `connect` gives `{ run(sql), settle(), close() }`, and perhaps `search`. */
function sqlEngine(dialect, connect) {
  return {
    async load(folder, rowCount) {
      const db = await connect(folder);
      for (const table of dialect.tables) await db.run(table);
      await db.run(`INSERT INTO hosts ${HOSTS_SQL(dialect)}`);
      const ranges = [...split({ from: 0, count: rowCount }, Math.ceil(rowCount / (dialect.loadParts ?? 1)))];
      await db.run(
        `INSERT INTO t ${ranges.map(({ from, count }) => rowsSql(dialect, rowCount, from, count)).join(' UNION ALL ')}`,
      );
      await db.settle();
      await db.close();
    },
    async open(folder, rowCount) {
      const db = await connect(folder);
      return {
        ...db,
        async change({ from, deleted }) {
          await db.run(`INSERT INTO t ${rowsSql(dialect, rowCount, from, NEW_ROWS)}`);
          await db.run(`DELETE FROM t WHERE id IN (${deleted})`);
        },
        sql: (panel, since, ...tests) =>
          db.run(
            panel.sql(
              dialect,
              [`ts >= '${since.toISOString().slice(0, -1).replace('T', ' ')}'`, ...tests].join(' AND '),
            ),
          ),
      };
    },
  };
}

async function ordinaldb(folder) {
  const db = await (await library()).open(folder, {
    threads: THREADS,
    memoryLimit: `${MEMORY_GB}GB`,
    aggregateCache: true,
  });
  return {
    run: async (sql) => (await db.sql(sql)).tuples(),
    search: (body) => db.table('t').search(body),
    settle: () => db.settle(),
    close: () => db.close(),
  };
}

async function duckdb(folder) {
  const db = await connectDuckdb(join(folder, 't.duckdb'));
  return { ...db, settle: () => db.run('CHECKPOINT') };
}

async function chdb(folder) {
  const session = await connectChdb(folder);
  session.query('SET use_query_cache = 1, use_query_condition_cache = 1');
  return {
    run: (sql) => JSON.parse(session.query(sql, 'JSONCompact') || '{}').data,
    settle: () => session.query('OPTIMIZE TABLE t FINAL'),
    close: () => session.close(),
  };
}

async function bulk(node, lines) {
  const body = Buffer.from(lines.map((line) => `${JSON.stringify(line)}\n`).join(''));
  const { errors } = await node.request('POST', '/t/_bulk?filter_path=errors', body);
  if (errors) throw new Error('OpenSearch refused a row.');
}

const documents = (rowCount, { from, count }) =>
  Array.from({ length: count }, (_, index) => [
    { index: { _id: `${from + index}` } },
    rowAt(rowCount, from + index),
  ]).flat();

/** Its global ordinals are built at each refresh, before the clock starts. */
const KEYWORD = { type: 'keyword', eager_global_ordinals: true };

const opensearch = {
  async load(folder, rowCount) {
    const node = await startNode(folder);
    const fields = COLUMNS.map(({ name, prefix }) => [name, prefix ? KEYWORD : { type: 'integer' }]);
    await node.request('PUT', '/t', {
      settings: { number_of_replicas: 0, refresh_interval: -1, 'translog.durability': 'async' },
      mappings: { properties: { ts: { type: 'date' }, ...Object.fromEntries(fields), message: { type: 'keyword' } } },
    });
    const ranges = [...split({ from: 0, count: rowCount }, 10_000)].values();
    const client = async () => {
      for (const range of ranges) await bulk(node, documents(rowCount, range));
    };
    await Promise.all(Array.from({ length: THREADS + 1 }, client));
    await node.request('POST', '/t/_flush');
    await node.stop({ save: true });
  },
  async open(folder, rowCount) {
    const node = await startNode(folder);
    return {
      async change({ from, deleted }) {
        await bulk(node, [
          ...documents(rowCount, { from, count: NEW_ROWS }),
          ...deleted.map((id) => ({ delete: { _id: `${id}` } })),
        ]);
        await node.request('POST', '/t/_refresh');
      },
      search: (body) => node.request('POST', '/t/_search?request_cache=true', body),
      close: node.stop,
    };
  },
};

export const DASHBOARD_ENGINES = {
  ordinaldb: sqlEngine(STANDARD, ordinaldb),
  // Its `range` runs on one thread. The rows of a union keep their order.
  duckdb: sqlEngine({ ...STANDARD, loadParts: THREADS }, duckdb),
  chdb: sqlEngine(CLICKHOUSE, chdb),
  opensearch,
};
