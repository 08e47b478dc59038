/** Twelve panels over a window that moves, with inserts and scattered deletes before each refresh. Caches are on. */
import { cpSync } from 'node:fs';
import { bodyOf, FULL_ROWS, PANELS, refreshAt } from '../data/dashboard.mjs';
import { DASHBOARD_ENGINES } from '../engines/dashboard.mjs';
import { using } from '../engines/index.mjs';
import { storageOf } from '../support/build.mjs';
import { inScratch, kept } from '../support/cache.mjs';
import { geometricMean, median, sameAnswer, timed } from '../support/measure.mjs';
import { figure, speedup, table, targets } from '../support/report.mjs';

/** Every engine makes so many refreshes, and the answers of the last are compared. DuckDB and chDB are timed on all but the first. */
const SHARED_REFRESHES = 6;
/** We are timed on the refreshes after those: enough, at the full size, to take in several levels of merges. */
const ownRefreshes = (scale) => Math.max(40, Math.round(200 * Math.min(1, scale)));
/** OpenSearch too is timed after them, since its compiler needs some. */
const OPENSEARCH_REFRESHES = 20;
/** Each panel is asked once in so many forms, with the cache and without. */
const ONCE_PAIRS = 15;
const SQL_PEERS = ['duckdb', 'chdb'];

export const engines = [...SQL_PEERS, 'opensearch', 'ordinaldb'];

/** OpenSearch has a tenth of the rows, and we have both sizes. */
export function datasets({ name }, scale) {
  const [full, tenth] = [1, 0.1].map((share) => ({ rowCount: Math.round(FULL_ROWS * scale * share) }));
  return { opensearch: [tenth], ordinaldb: [full, tenth] }[name] ?? [full];
}

export function loaded(engine, { rowCount }, options) {
  const load = (folder) => DASHBOARD_ENGINES[engine.name].load(folder, rowCount);
  return kept(`data/${storageOf(engine)}/dashboard-${rowCount}`, load, options);
}

/** Numbers, however an engine gives them. Of a search, the keys and figures of its buckets. */
function plain(value) {
  if (Array.isArray(value)) return value.map(plain);
  if (typeof value !== 'object' || value === null) return Number.isNaN(Number(value)) ? value : Number(value);
  const names = Object.keys(value).filter((name) => !/_as_string$|_upper_bound$/.test(name));
  return names.sort().map((name) => plain(value[name]));
}

/** For each panel, its time in each refresh, and the answer to compare. */
async function refreshes(engine, dataset, asking, count, only) {
  const ask = {
    sql: (session, panel, since) => session.sql(panel, since),
    search: async (session, panel, since) => (await session.search(bodyOf(panel, since))).aggregations,
  }[asking];
  const panels = Object.entries(PANELS).filter(([label, { agg }]) => only.test(label) && (asking === 'sql' || agg));
  const cells = Object.fromEntries(panels.map(([label]) => [label, { times: [] }]));
  await inScratch(async (copy) => {
    cpSync(await loaded(engine, dataset), copy, { recursive: true, verbatimSymlinks: true });
    await using(DASHBOARD_ENGINES[engine.name].open(copy, dataset.rowCount), async (session) => {
      for (let index = 0; index < count; index++) {
        const refresh = refreshAt(dataset.rowCount, index);
        await session.change(refresh);
        for (const [label, panel] of panels) {
          const { ms, answer } = await timed(() => ask(session, panel, refresh.since));
          cells[label].times.push(ms);
          if (index === SHARED_REFRESHES - 1) cells[label].answer = plain(answer);
        }
      }
    });
  });
  return cells;
}

/** For each panel, its time with the cache over its time without. A test that all rows pass makes each query a new one. */
function askedOnce(engine, dataset, only) {
  const { since } = refreshAt(dataset.rowCount, 0);
  return inScratch(async (copy) => {
    cpSync(await loaded(engine, dataset), copy, { recursive: true });
    const ratios = {};
    let form = 1000;
    await using(DASHBOARD_ENGINES[engine.name].open(copy, dataset.rowCount), async (session) => {
      for (const [label, panel] of Object.entries(PANELS).filter(([name]) => only.test(name))) {
        const pairs = [];
        while (pairs.length < ONCE_PAIRS) {
          const times = {};
          for (const isOn of pairs.length % 2 ? [true, false] : [false, true]) {
            await session.run(`SET aggregate_cache = ${isOn}`);
            times[isOn] = (await timed(() => session.sql(panel, since, `status <> ${form++}`))).ms;
          }
          pairs.push(times.true / times.false);
        }
        ratios[label] = median(pairs);
      }
    });
    return ratios;
  });
}

export async function measure(engine, { scale, only }, log) {
  const isOurs = engine.name === 'ordinaldb';
  const count =
    SHARED_REFRESHES + ({ ordinaldb: ownRefreshes(scale), opensearch: OPENSEARCH_REFRESHES }[engine.name] ?? 0);
  const [first, second] = datasets(engine, scale);
  const runs = isOurs
    ? { full: [first, 'sql'], tenth: [second, 'sql'], search: [second, 'search'] }
    : engine.name === 'opensearch'
      ? { search: [first, 'search'] }
      : { full: [first, 'sql'] };
  const results = {};
  for (const [name, [dataset, asking]] of Object.entries(runs)) {
    results[name] = await refreshes(engine, dataset, asking, count, only);
    log(
      `${asking}, ${figure(dataset.rowCount)} rows: ${figure(median(totals(results[name], engine.name)))} ms a refresh`,
    );
  }
  if (isOurs) results.once = await askedOnce(engine, second, only);
  return results;
}

const timedPart = (times, engine) => times.slice(SQL_PEERS.includes(engine) ? 1 : SHARED_REFRESHES);

/** The time of each whole refresh: of all, or of those on which an engine is timed. */
function totals(cells = {}, engine = undefined) {
  const all = Object.values(cells).map(({ times }) => (engine ? timedPart(times, engine) : times));
  return (all[0] ?? []).map((_, index) => all.reduce((sum, times) => sum + times[index], 0));
}

export function report(results, { only }) {
  const labels = Object.keys(PANELS).filter((label) => only.test(label));
  const cell = (engine, run, label) => results[engine]?.[run]?.[label];
  const ms = (engine, run, label) => median(timedPart(cell(engine, run, label)?.times ?? [], engine));
  const differs = (peer, run, label) =>
    cell(peer, run, label) &&
    cell('ordinaldb', run, label) &&
    !sameAnswer(cell(peer, run, label).answer, cell('ordinaldb', run, label).answer);
  const shown = (peer, run, label) => figure(ms(peer, run, label)) + (differs(peer, run, label) ? ' †' : '');
  const lead = (peers, run, label) =>
    Math.min(...peers.filter((peer) => results[peer]).map((peer) => ms(peer, run, label))) /
    ms('ordinaldb', run, label);

  const speedups = labels.map((label) => [label, lead(SQL_PEERS, 'full', label)]);
  const searched = labels.filter((label) => PANELS[label].agg);
  const ratios = speedups.map(([, ratio]) => ratio);
  const [own, tenth] = ['full', 'tenth'].map((run) => totals(results.ordinaldb?.[run], 'ordinaldb'));
  const p99 = own.toSorted((a, b) => a - b)[Math.ceil(own.length * 0.99) - 1];
  const wrongCount =
    labels.filter((label) => differs('duckdb', 'full', label)).length +
    searched.filter((label) => !PANELS[label].isEstimated && differs('opensearch', 'search', label)).length;
  const warming = totals(results.ordinaldb?.full).slice(0, SHARED_REFRESHES);
  return {
    isWrong: wrongCount > 0,
    plot: { title: 'dashboard: how many times faster than the faster of DuckDB and chDB', speedups },
    blocks: [
      targets([
        ['30x the faster of DuckDB and chDB in geometric mean', geometricMean(ratios), 'x', (x) => x >= 30],
        ['No panel under 3x: the worst', Math.min(...ratios), 'x', (x) => x >= 3],
        [
          '30x OpenSearch in geometric mean, on a tenth of the rows',
          geometricMean(searched.map((label) => lead(['opensearch'], 'search', label))),
          'x',
          (x) => x >= 30,
        ],
        ['The 99th percentile of a refresh within 3x its median', p99 / median(own), 'x', (x) => x <= 3],
        ['Ten times the rows take at most 2x the time', median(own) / median(tenth), 'x', (x) => x <= 2],
        [
          'A query that is asked once pays at most 3%, on a tenth of the rows',
          100 * (geometricMean(Object.values(results.ordinaldb?.once ?? {})) - 1),
          '%',
          (percent) => percent <= 3,
        ],
        [
          "Our answers equal DuckDB's, and OpenSearch's exact ones",
          (results.duckdb ?? results.opensearch) && wrongCount,
          ' differ',
          (count) => count === 0,
        ],
      ]),
      `The cache fills during our first refreshes, which take ${warming.map((total) => figure(total)).join(', ')} ms. The median of the next ${own.length} is ${figure(median(own))} ms.`,
      table(
        ['ms, in SQL', 'ordinaldb', ...SQL_PEERS, 'faster peer / ordinaldb', 'ordinaldb, a tenth of the rows'],
        speedups.map(([label, ratio]) => [
          label,
          figure(ms('ordinaldb', 'full', label)),
          ...SQL_PEERS.map((peer) => shown(peer, 'full', label)),
          speedup(ratio),
          figure(ms('ordinaldb', 'tenth', label)),
        ]),
      ),
      table(
        ['ms, as searches of a tenth of the rows', 'ordinaldb', 'opensearch', 'opensearch / ordinaldb'],
        searched.map((label) => [
          label,
          figure(ms('ordinaldb', 'search', label)),
          shown('opensearch', 'search', label),
          speedup(lead(['opensearch'], 'search', label)),
        ]),
      ),
    ],
  };
}
