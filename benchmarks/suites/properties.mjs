/** JSON properties: loading them, and filtering and grouping by one, beside the same values in an ordinary column. */
import { readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { COLUMNS, propertiesFile, QUERIES } from '../data/properties.mjs';
import { connect as connectChdb } from '../engines/chdb.mjs';
import { connect as connectDuckdb } from '../engines/duckdb.mjs';
import { using } from '../engines/index.mjs';
import { library } from '../support/build.mjs';
import { inScratch } from '../support/cache.mjs';
import { MEMORY_GB, THREADS } from '../support/limits.mjs';
import { geometricMean, sameAnswer, timed, warmMedian } from '../support/measure.mjs';
import { figure, megabytes, speedup, table, targets } from '../support/report.mjs';

export const engines = ['duckdb', 'chdb', 'ordinaldb'];
export const datasets = async () => [];

const CREATE = 'CREATE TABLE t (id BIGINT, plan VARCHAR, city VARCHAR, ms INTEGER, variant VARCHAR, props JSON)';
const ARROWS = [(path) => `(props ->> '$.${path}')`, (path) => `(props ->> '$.${path}')::INTEGER`];

/** For each engine: how it writes a property as text and as a number, and a session that loads a file durably. */
const ADAPTERS = {
  ordinaldb: {
    spellings: ARROWS,
    async open(folder) {
      const db = await (await library()).open(folder, { threads: THREADS, memoryLimit: `${MEMORY_GB}GB` });
      await db.sql(CREATE);
      return {
        load: (file) => db.import('t', file).then(() => db.settle()),
        run: async (sql) => (await db.sql(`SET aggregate_cache = false; ${sql}`)).tuples(),
        close: () => db.close(),
      };
    },
  },
  duckdb: {
    spellings: ARROWS,
    async open(folder) {
      const db = await connectDuckdb(join(folder, 't.duckdb'));
      await db.run(CREATE);
      return { ...db, load: (file) => db.run('COPY t FROM $1 (FORMAT json)', [file]).then(() => db.run('CHECKPOINT')) };
    },
  },
  chdb: {
    spellings: [(path) => `props.${path}.:String`, (path) => `props.${path}.:Int64`],
    async open(folder) {
      const session = await connectChdb(folder);
      const text = 'LowCardinality(String)';
      session.query(
        `CREATE TABLE t (id Int64, plan ${text}, city ${text}, ms Int32, variant LowCardinality(Nullable(String)), props JSON)
        ENGINE = MergeTree ORDER BY tuple()`,
      );
      // So that no merge runs beside the queries, nor changes the folder while it is measured.
      session.query('SYSTEM STOP MERGES t');
      return {
        load: (file) => session.queryBind('INSERT INTO t SELECT * FROM file({file:String}, JSONEachRow)', { file }),
        run: (sql) => JSON.parse(session.query(sql, 'JSONCompact')).data,
        close: () => session.close(),
      };
    },
  },
};

const bytesIn = (folder) =>
  readdirSync(folder, { recursive: true })
    .map((name) => statSync(join(folder, name), { throwIfNoEntry: false }))
    .reduce((sum, entry) => sum + (entry?.isFile() ? entry.size : 0), 0);

const plain = (value) => (typeof value === 'string' && !/^\d+$/.test(value) ? value : Number(value));
const labelsOf = (only) => Object.keys(QUERIES).filter((label) => only.test(label));

export async function measure(engine, { scale, only, seconds }, log) {
  const file = await propertiesFile(scale);
  const { spellings, open } = ADAPTERS[engine.name];
  const column = (path) => COLUMNS[path];
  return inScratch((folder) =>
    using(open(folder), async (session) => {
      const load = { ms: (await timed(() => session.load(file))).ms, bytes: bytesIn(folder) };
      log(`load: ${figure(load.ms)} ms`);
      const ask = async (sql) => {
        const { answer, ms } = await warmMedian(() => timed(() => session.run(sql)), seconds);
        return { ms, answer: answer.map((row) => row.map(plain)) };
      };
      const cells = {};
      for (const label of labelsOf(only)) {
        cells[label] = {
          ...(await ask(QUERIES[label](...spellings))),
          ofColumn: await ask(QUERIES[label](column, column)),
        };
        log(`${label}: ${figure(cells[label].ms)} ms, and ${figure(cells[label].ofColumn.ms)} ms of a column`);
      }
      return { load, cells };
    }),
  );
}

export function report(results, { only }) {
  const labels = labelsOf(only);
  const cell = (engine, label) => results[engine]?.cells[label];
  const differs = (engine, label) =>
    results[engine] &&
    !sameAnswer((cell('duckdb', label) ?? cell(engine, label).ofColumn).answer, cell(engine, label).answer);
  const speedups = labels.map((label) => [label, cell('duckdb', label)?.ms / cell('ordinaldb', label)?.ms]);
  const overColumn = labels.map((label) => cell('ordinaldb', label)?.ms / cell('ordinaldb', label)?.ofColumn.ms);
  const wrongCount = labels.filter((label) => differs('ordinaldb', label)).length;
  const columns = ['ordinaldb', 'duckdb', 'chdb'];
  const rows = speedups.map(([label, ratio]) => [
    label,
    ...columns.map((engine) => figure(cell(engine, label)?.ms) + (differs(engine, label) ? ' †' : '')),
    figure(cell('ordinaldb', label)?.ofColumn.ms),
    speedup(ratio),
  ]);
  return {
    isWrong: wrongCount > 0,
    plot: { title: "properties: how many times faster than DuckDB's JSON", speedups },
    blocks: [
      targets([
        ["10x DuckDB's JSON: the least", Math.min(...speedups.map(([, ratio]) => ratio)), 'x', (x) => x >= 10],
        ['Within 1.5x of a column of ours, in geometric mean', geometricMean(overColumn), 'x', (x) => x <= 1.5],
        ['Within 1.5x of a column of ours: the worst', Math.max(...overColumn), 'x', (x) => x <= 1.5],
        ['Loading within 2x of DuckDB', results.ordinaldb?.load.ms / results.duckdb?.load.ms, 'x', (x) => x <= 2],
        ["Our answers equal DuckDB's", results.duckdb && wrongCount, ' differ', (count) => count === 0],
      ]),
      table(['ms', ...columns, 'a column of ours', 'duckdb / ordinaldb'], rows),
      table(
        ['loading NDJSON', ...columns],
        [
          ['ms', ...columns.map((engine) => figure(results[engine]?.load.ms))],
          ['MB on disk', ...columns.map((engine) => megabytes(results[engine]?.load.bytes))],
        ],
      ),
    ],
  };
}
