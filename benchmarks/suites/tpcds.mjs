/** The 99 queries of TPC-DS as generated, and what join order and the CTE cache are worth to them. */
import { figure, table } from '../support/report.mjs';
import { difference } from '../tpc/answers.mjs';
import { generated } from '../tpc/data.mjs';
import { measureQueries } from '../tpc/measure.mjs';
import { reportQueries } from '../tpc/report.mjs';

export { loaded } from '../tpc/databases.mjs';

const SHOWCASE = 'q72';

const ON_FILES = ['ordinaldb-parquet', 'ordinaldb-orc'];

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
  const onFiles = table(['straight from files', "answers unlike DuckDB's", 'total ms'], rows);
  return {
    plot,
    blocks: rows.length > 0 ? [...blocks, onFiles] : blocks,
    isWrong: isWrong || rows.some(([, wrongCount]) => wrongCount > 0),
  };
}
