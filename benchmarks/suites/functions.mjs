/** Every scalar function, cast, aggregate and window function, each over one table of two million rows. */
import { allCalls } from '../data/calls.mjs';
import { samples } from '../data/samples.mjs';
import { using } from '../engines/index.mjs';
import { figure } from '../support/report.mjs';
import { loaded, plain, reportAgainstDuckdb, timeQuery } from '../support/sql-tables.mjs';

export { loaded };
export const engines = ['duckdb', 'ordinaldb'];
export const datasets = (_engine, scale) => [samples(scale)];

/** For each kind of call, the rows `(id, r)` of its results, and a test that leaves a few of them. */
const KINDS = {
  scalar: { rows: (call, where) => `SELECT id, ${call} AS r FROM t WHERE ${where}`, few: 'id < 200' },
  aggregate: {
    rows: (call, where) => `SELECT grp AS id, ${call} AS r FROM t WHERE ${where} GROUP BY grp`,
    few: 'grp < 3',
  },
  window: {
    rows: (call, where) =>
      `SELECT id, ${call} OVER (PARTITION BY grp ORDER BY id ROWS 20 PRECEDING) AS r FROM t WHERE ${where}`,
    few: 'grp = 1',
  },
};

/** The cheapest way to use every result. `max(id)` keeps an engine from answering by its counts of terms. */
function summaryOf(type) {
  if (type.endsWith('[]')) return 'max(len(r))';
  return (
    { VARCHAR: 'max(strlen(r))', JSON: 'max(strlen(r))', BLOB: 'max(octet_length(r))', BOOLEAN: 'count_if(r)' }[type] ??
    'max(r)::VARCHAR'
  );
}

async function measureCall(session, { call, kind, isCompared }, seconds) {
  const { rows, few } = KINDS[kind];
  const some = await session.run(`SELECT r::VARCHAR, typeof(r) FROM (${rows(call, few)}) ORDER BY id`);
  const { ms, cpuMs } = await timeQuery(
    session,
    `SELECT ${summaryOf(some[0][1])}, max(id) FROM (${rows(call, 'true')})`,
    seconds,
  );
  return { ms, cpuMs, answer: isCompared ? plain(some.map(([text]) => text)) : undefined };
}

export async function measure(engine, { scale, only, seconds }, log) {
  const dataset = samples(scale);
  const calls = await allCalls();
  return using(engine.open(await loaded(engine, dataset), dataset), async (session) => {
    const cells = {};
    for (const each of calls) {
      const label = each.kind === 'scalar' ? each.call : `${each.kind} ${each.call}`;
      if (!only.test(label)) continue;
      cells[label] = await measureCall(session, each, (seconds * Math.min(1, scale)) / 8).catch(({ message }) => ({
        error: message.split('\n')[0],
      }));
      log(`${label}: ${cells[label].error ?? `${figure(cells[label].ms)} ms`}`);
    }
    return cells;
  });
}

export const report = (results) => reportAgainstDuckdb(results, { mostMean: 0.7, mostWorst: 2 });
