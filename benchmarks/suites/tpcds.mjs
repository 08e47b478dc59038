/** The 99 queries of TPC-DS as generated, and what join order and the CTE cache are worth to them. */
import { generated } from '../tpc/data.mjs';
import { measureQueries } from '../tpc/measure.mjs';
import { reportQueries } from '../tpc/report.mjs';

export { loaded } from '../tpc/databases.mjs';

const SHOWCASE = 'q72';

export const engines = ['duckdb', 'ordinaldb'];
export const datasets = (_engine, scale) => [generated('tpcds', scale)];

export const measure = (engine, options, log) =>
  measureQueries(engine, generated('tpcds', options.scale), SHOWCASE, options, log);

export const report = (results) => reportQueries(results, { showcase: SHOWCASE, judgesAblation: true });
