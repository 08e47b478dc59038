/** Queries of one Parquet file and of one CSV file where they lie, and a table written to Parquet. Both engines get the same text. */
import { statSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { flightsFile } from '../data/flights.mjs';
import { connect } from '../engines/duckdb.mjs';
import { using } from '../engines/index.mjs';
import { inScratch } from '../support/cache.mjs';
import { timed, warmMedian } from '../support/measure.mjs';
import { figure, megabytes, table, targets } from '../support/report.mjs';
import { difference } from '../tpc/answers.mjs';
import { CONNECT } from '../tpc/databases.mjs';

const FORMATS = ['parquet', 'csv'];
const EXPORT = 'export to parquet';
const MOST_RATIO = 1.5;

const QUERIES = {
  'count with a filter': 'SELECT count(*) FROM t WHERE delay > 60',
  'sums and averages': 'SELECT sum(distance)::BIGINT, avg(delay), max(delay) FROM t',
  'one airport': "SELECT count(*), avg(delay) FROM t WHERE origin = 'SFO'",
  'top airports': 'SELECT origin, count(*), avg(delay) FROM t GROUP BY 1 ORDER BY 2 DESC, 1 LIMIT 10',
  'top routes': 'SELECT origin, destination, count(*) FROM t GROUP BY 1, 2 ORDER BY 3 DESC, 1, 2 LIMIT 10',
  'by month': 'SELECT month(date), count(*), max(distance) FROM t GROUP BY 1 ORDER BY 1',
  'worst delays': 'SELECT delay, origin, destination, distance FROM t ORDER BY 1 DESC, 2, 3, 4 LIMIT 10',
  'first rows': 'SELECT origin, delay FROM t LIMIT 10',
};

export const engines = ['duckdb', 'ordinaldb'];
export const datasets = () => [];

const quoted = (path) => `'${path.replaceAll("'", "''")}'`;

export function measure(engine, { scale, only, seconds }, log) {
  const cells = {};
  const time = async (db, label, sql) => {
    const first = await timed(() => db.run(sql));
    const { ms } = await warmMedian(() => timed(() => db.run(sql)), seconds);
    cells[label] = { ms, firstMs: first.ms, answer: first.answer };
    log(`${label}: ${figure(ms)} ms`);
  };
  return inScratch((folder) =>
    using(CONNECT[engine.name](folder), async (db) => {
      for (const format of FORMATS) {
        const { file } = await flightsFile(scale, format);
        // ordinaldb remembers nothing of a file that has only just been written.
        await sleep(Math.max(0, statSync(file).ctimeMs + 2500 - Date.now()));
        for (const [name, sql] of Object.entries(QUERIES).filter(([name]) => only.test(`${format}: ${name}`)))
          await time(db, `${format}: ${name}`, sql.replace('FROM t', `FROM ${quoted(file)}`));
      }
      if (!only.test(EXPORT)) return cells;
      await db.run(`CREATE TABLE t AS FROM ${quoted((await flightsFile(scale, 'parquet')).file)}`);
      await db.settle();
      await inScratch(async (out) => {
        const path = join(out, 'out.parquet');
        await time(db, EXPORT, `COPY t TO ${quoted(path)}`);
        const digest = `SELECT count(*)::DOUBLE, (sum(hash(date, delay, distance, origin, destination)) % 1000003)::DOUBLE FROM ${quoted(path)}`;
        Object.assign(cells[EXPORT], {
          bytes: statSync(path).size,
          answer: await using(connect(':memory:'), (reader) => reader.run(digest)),
        });
      });
      return cells;
    }),
  );
}

export function report({ ordinaldb = {}, duckdb = {} }) {
  const labels = Object.keys({ ...ordinaldb, ...duckdb });
  const ratio = (prefix) => {
    const total = (cells) =>
      labels.filter((label) => label.startsWith(prefix)).reduce((sum, label) => sum + cells[label]?.ms, 0);
    return total(ordinaldb) / total(duckdb);
  };
  const wrongCount = labels.filter(
    (label) => ordinaldb[label] && duckdb[label] && difference(ordinaldb[label].answer, duckdb[label].answer),
  ).length;
  const rows = labels.map((label) => {
    const [ours, peer] = [ordinaldb[label], duckdb[label]];
    return [
      label,
      figure(ours?.ms),
      figure(peer?.ms),
      figure(ours?.ms / peer?.ms, 'x'),
      figure(ours?.firstMs),
      figure(peer?.firstMs),
    ];
  });
  const sizes = [ordinaldb, duckdb].map((cells) => megabytes(cells[EXPORT]?.bytes));
  return {
    isWrong: wrongCount > 0,
    blocks: [
      targets([
        ...[...FORMATS, EXPORT].map((prefix) => [
          `${prefix}: within ${MOST_RATIO}x of DuckDB in total`,
          ratio(prefix),
          'x',
          (x) => x <= MOST_RATIO,
        ]),
        ["Answers equal DuckDB's", wrongCount, ' differ', (count) => count === 0],
      ]),
      `Milliseconds. The first query of a CSV file also reads all of it for its types, which ordinaldb then remembers. No rows are kept between queries. The exported file has ${sizes[0]} MB, and DuckDB's ${sizes[1]} MB.`,
      table(['query', 'ordinaldb', 'duckdb', 'ordinaldb / duckdb', 'first run', "DuckDB's first run"], rows),
    ],
  };
}
