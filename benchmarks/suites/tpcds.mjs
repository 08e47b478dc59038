/** The 99 queries of TPC-DS as generated, and what join order and the CTE cache are worth to them. */
import { figure, table, targets } from '../support/report.mjs';
import { difference } from '../tpc/answers.mjs';
import { generated } from '../tpc/data.mjs';
import { measureQueries } from '../tpc/measure.mjs';
import { reportQueries } from '../tpc/report.mjs';

export { loaded } from '../tpc/databases.mjs';

const SHOWCASE = 'q72';

const ON_FILES = ['duckdb-parquet', 'ordinaldb-parquet', 'ordinaldb-orc'];

export const engines = ['duckdb', 'ordinaldb', ...ON_FILES];
export const datasets = (_engine, scale) => [generated('tpcds', scale)];

export const measure = (engine, options, log) =>
  measureQueries(engine, generated('tpcds', options.scale), SHOWCASE, options, log);

export function report(results) {
  const { blocks, isWrong, plot } = reportQueries(results, {
    showcase: SHOWCASE,
    judgesAblation: true,
    mostRatio: 0.65,
  });
  const rows = ON_FILES.filter((engine) => results[engine] && results.duckdb).map((engine) => {
    const queries = Object.entries(results[engine]);
    const wrong = queries.filter(([name, { answer }]) => !answer || difference(answer, results.duckdb[name].answer));
    return [engine, wrong.length, figure(queries.reduce((sum, [, { ms }]) => sum + ms, 0))];
  });
  const total = (engine) => Object.values(results[engine] ?? {}).reduce((sum, { ms }) => sum + ms, 0) || Number.NaN;
  const fileTargets = targets([
    [
      "From Parquet, within 1.2x of DuckDB's time from Parquet",
      total('ordinaldb-parquet') / total('duckdb-parquet'),
      'x',
      (x) => x <= 1.2,
    ],
    [
      'From ORC, within 1.3x of our time from Parquet',
      total('ordinaldb-orc') / total('ordinaldb-parquet'),
      'x',
      (x) => x <= 1.3,
    ],
  ]);
  const onFiles = table(['straight from files', "answers unlike DuckDB's", 'total ms'], rows);
  return {
    plot,
    blocks: rows.length > 0 ? [...blocks, fileTargets, onFiles] : blocks,
    isWrong: isWrong || rows.some(([, wrongCount]) => wrongCount > 0),
  };
}
