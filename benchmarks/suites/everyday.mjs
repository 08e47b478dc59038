/** Queries that applications write and no other suite holds: the db-benchmark's groupings and joins, and product analytics. */
import { everyday, QUERIES } from '../data/everyday.mjs';
import { using } from '../engines/index.mjs';
import { figure } from '../support/report.mjs';
import { loaded, reportAgainstDuckdb, timeQuery } from '../support/sql-tables.mjs';

export { loaded };
export const engines = ['duckdb', 'ordinaldb'];
export const datasets = (_engine, scale) => [everyday(scale)];

export async function measure(engine, { scale, only, seconds }, log) {
  const dataset = everyday(scale);
  return using(engine.open(await loaded(engine, dataset), dataset), async (session) => {
    const cells = {};
    for (const [label, sql] of Object.entries(QUERIES).filter(([label]) => only.test(label))) {
      cells[label] = await timeQuery(session, sql, seconds * Math.min(1, 3 * scale)).catch(({ message }) => ({
        error: message,
      }));
      log(`${label}: ${cells[label].error ?? `${figure(cells[label].ms)} ms`}`);
    }
    return cells;
  });
}

export const report = (results) =>
  reportAgainstDuckdb(results, { title: 'everyday: how many times faster than DuckDB', mostMean: 0.6, mostWorst: 1.5 });
