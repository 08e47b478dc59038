/**
 * Times each query of a data set. Every engine gets the same three passes over the queries, and a query's time is the
 * median of those. Only then does ordinaldb run it under the settings that show what each optimization is worth.
 */
import { using } from '../engines/index.mjs';
import { median, timed } from '../support/measure.mjs';
import { figure } from '../support/report.mjs';
import { difference } from './answers.mjs';
import { CONNECT, loaded } from './databases.mjs';

/** A run is cancelled after this long, and counts as having taken just that. */
export const CAP_SECONDS = 30;
const PASSES = 3;
const MAX_RUNS = 5;

export const variantName = (order, cache, filters) =>
  `${order}, cache ${cache ? 'on' : 'off'}, filters ${filters ? 'on' : 'off'}`;
export const DEFAULT = variantName('cost', true, true);

/** Whether the query's text reads one of its WITH queries more than once. */
export function reusesCte(sql) {
  const names = [...sql.matchAll(/(?:\bWITH|,)\s+(\w+)\s+AS\s*\(/gi)].map(([, name]) => name);
  return names.some(
    (name) => sql.match(new RegExp(`(?:\\bFROM|\\bJOIN|,)\\s+${name}\\b(?!\\.|\\s+AS\\s*\\()`, 'gi'))?.length > 1,
  );
}

function variantsOf({ sql }, isShowcase) {
  const pairs = [
    ['cost', true],
    ['written', false],
    ...(reusesCte(sql) ? [['cost', false]] : []),
    ...(isShowcase ? [['greedy', false]] : []),
  ];
  return [true, false].flatMap((filters) =>
    pairs.map(([order, cache]) => ({
      name: variantName(order, cache, filters),
      settings: `SET join_order = '${order}'; SET cte_cache = ${cache}; SET runtime_filters = ${filters}`,
    })),
  );
}

/** Gives no answer for a run that was capped. */
function capped(db, sql) {
  const signal = AbortSignal.timeout(1000 * CAP_SECONDS);
  return timed(() => db.run(sql, signal).catch((error) => (signal.aborted ? undefined : Promise.reject(error))));
}

/** Variants take turns, so that a drift of the machine's speed falls on all alike. One that is slow is timed once. */
async function timeVariants(db, sql, variants, seconds) {
  const cells = variants.map((variant) => ({ ...variant, times: [], spentMs: 0 }));
  for (let round = 0; round <= MAX_RUNS; round++) {
    for (const cell of cells.filter(({ spentMs }) => spentMs <= 1000 * seconds)) {
      if (cell.settings) await db.run(cell.settings);
      const { ms, answer } = await capped(db, sql);
      const isWarmUp = round === 0 && ms < 3000 * seconds;
      cell.answer = answer;
      if (isWarmUp) continue;
      cell.times.push(ms);
      cell.spentMs += ms;
    }
  }
  return cells;
}

async function measureVariants(db, query, answer, isShowcase, seconds) {
  const cells = await timeVariants(db, query.sql, variantsOf(query, isShowcase), seconds);
  const [{ settings }] = cells;
  const variants = {};
  for (const cell of cells) {
    await db.run(cell.settings);
    const explaining = isShowcase && cell.answer ? 'EXPLAIN ANALYZE' : 'EXPLAIN';
    variants[cell.name] = {
      ms: median(cell.times),
      isCapped: !cell.answer,
      differs: Boolean(answer && cell.answer && difference(cell.answer, answer)),
      plan: (await db.run(`${explaining} ${query.sql}`)).map(([line]) => line),
    };
  }
  const [planning] = await timeVariants(db, `EXPLAIN ${query.sql}`, [{ settings }], seconds);
  return { planningMs: median(planning.times), variants };
}

/** `showcase` names the query whose join orders are shown one by one. */
export async function measureQueries(engine, dataset, showcase, { only, seconds }, log) {
  return using(CONNECT[engine.name](await loaded(engine, dataset)), async (db) => {
    const queries = dataset.queries.filter(({ name }) => only.test(name));
    const runs = new Map(queries.map(({ name }) => [name, []]));
    for (let pass = 0; pass < PASSES; pass++)
      for (const { name, sql } of queries) runs.get(name).push(await timed(() => db.run(sql)));
    const results = {};
    for (const query of queries) {
      const [first] = runs.get(query.name);
      const ms = median(runs.get(query.name).map((run) => run.ms));
      const variants =
        engine.name === 'ordinaldb'
          ? await measureVariants(db, query, first.answer, query.name === showcase, seconds)
          : {};
      results[query.name] = {
        ms,
        firstMs: first.ms,
        answer: first.answer,
        reusesCte: reusesCte(query.sql),
        ...variants,
      };
      log(`${query.name}: ${figure(ms)} ms`);
    }
    return results;
  });
}
