/** The 22 queries of TPC-H as generated, and what join order and the CTE cache are worth to them. */
import { generated } from '../tpc/data.mjs';
import { measureQueries } from '../tpc/measure.mjs';
import { reportQueries } from '../tpc/report.mjs';

export { loaded } from '../tpc/databases.mjs';

const SHOWCASE = 'q09';

export const engines = ['duckdb', 'ordinaldb'];
export const datasets = (_engine, scale) => [generated('tpch', scale)];

export const measure = (engine, options, log) =>
  measureQueries(engine, generated('tpch', options.scale), SHOWCASE, options, log);

export const report = (results) =>
  reportQueries(results, { mostRatio: 0.75, showcase: SHOWCASE, judgesAblation: false });
