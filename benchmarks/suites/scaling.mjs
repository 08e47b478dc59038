/** What a second thread gains at `--scale`, and what ten times that data costs. */
import { singleTermFields } from '../data/generated.mjs';
import { QUERIES, weblog } from '../data/weblog.mjs';
import { loaded as loadedTable, using } from '../engines/index.mjs';
import { timed, warmMedian } from '../support/measure.mjs';
import { figure, table, targets } from '../support/report.mjs';
import { generated } from '../tpc/data.mjs';
import { CONNECT, loaded as loadedTpc } from '../tpc/databases.mjs';

const THREADED = {
  scan: QUERIES['sum of a product'],
  group: QUERIES['addresses and statuses'],
  join: 'SELECT count(*), sum(bytes) FROM t JOIN (SELECT DISTINCT ip FROM t WHERE status = 503) failed USING (ip)',
};

export const engines = ['ordinaldb'];
export const datasets = async (_engine, scale) => [
  await weblog(scale),
  ...[scale, 10 * scale].flatMap((size) => [generated('tpcds', size), singleTermFields(size)]),
];
export const loaded = (engine, dataset, options) =>
  (dataset.queries ? loadedTpc : loadedTable)(engine, dataset, options);

const timeOf = async (work, seconds) => ({ ms: (await warmMedian(() => timed(work), seconds)).ms });

async function withThreads(engine, threads, sql, { scale, seconds }) {
  const dataset = await weblog(scale);
  const opening = engine.open(await loaded(engine, dataset), dataset, { threads });
  return using(opening, (session) => timeOf(() => session.run(sql), seconds));
}

const GROWING = {
  async tpcds(engine, scale, seconds) {
    const dataset = generated('tpcds', scale);
    return using(CONNECT.ordinaldb(await loaded(engine, dataset)), (db) =>
      timeOf(async () => {
        for (const { sql } of dataset.queries) await db.run(sql);
      }, seconds),
    );
  },
  async terms(engine, scale, seconds) {
    const dataset = singleTermFields(scale);
    return using(engine.open(await loaded(engine, dataset), dataset), async (session) => {
      let ms = 0;
      for (const { name } of dataset.columns.filter(({ distribution }) => distribution))
        ms += (await timeOf(() => session.ask({ field: name, average: 'amount' }), seconds)).ms;
      return { ms };
    });
  },
};

export async function measure(engine, options) {
  const { scale, only, seconds } = options;
  const [threads, growth] = [{}, {}];
  for (const [label, sql] of Object.entries(THREADED).filter(([label]) => only.test(label)))
    threads[label] = [await withThreads(engine, 1, sql, options), await withThreads(engine, 2, sql, options)];
  for (const [label, run] of Object.entries(GROWING).filter(([label]) => only.test(label)))
    growth[label] = [await run(engine, scale, seconds), await run(engine, scale * 10, seconds)];
  return { threads, growth };
}

export function report({ ordinaldb }, { scale }) {
  const [threads, growth] = [Object.entries(ordinaldb.threads), Object.entries(ordinaldb.growth)];
  const rowsOf = (pairs) => pairs.map(([label, runs]) => [label, ...runs.map(({ ms }) => figure(ms))]);
  return {
    blocks: [
      targets([
        ...threads.map(([label, [one, two]]) => [
          `${label}: two threads 1.7x one`,
          one.ms / two.ms,
          'x',
          (x) => x >= 1.7,
        ]),
        ...growth.map(([label, [small, large]]) => [
          `${label}: ten times the data in at most 12x the time`,
          large.ms / small.ms,
          'x',
          (x) => x <= 12,
        ]),
      ]),
      table(['ms', 'one thread', 'two'], rowsOf(threads)),
      table(['ms', `scale ${scale}`, `scale ${scale * 10}`], rowsOf(growth)),
    ],
  };
}
