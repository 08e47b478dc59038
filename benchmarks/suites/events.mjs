/** Questions in the manner of ClickBench, over a web server's log. */
import { QUERIES, weblog } from '../data/weblog.mjs';
import { loaded, using } from '../engines/index.mjs';
import { geometricMean, sameAnswer, timed, warmMedian } from '../support/measure.mjs';
import { figure, speedup, table, targets } from '../support/report.mjs';

const PEERS = ['duckdb', 'chdb'];

export const engines = [...PEERS, 'ordinaldb'];
export const datasets = async (_engine, scale) => [await weblog(scale)];

/** Times become milliseconds and big integers numbers, however an engine gives them. */
function plain(value) {
  if (typeof value === 'string' && /^\d{4}-\d\d-\d\d /.test(value)) return Date.parse(`${value}Z`);
  return typeof value === 'string' && !/^[1-9]\d*$/.test(value) ? value : Number(value);
}

export async function measure(engine, { scale, only, seconds }, log) {
  const dataset = await weblog(scale);
  return using(engine.open(await loaded(engine, dataset), dataset), async (session) => {
    const cells = {};
    for (const [label, sql] of Object.entries(QUERIES).filter(([label]) => only.test(label))) {
      const { answer, ms } = await warmMedian(() => timed(() => session.run(sql)), seconds);
      cells[label] = { ms, answer: answer.map((row) => row.map(plain)) };
      log(`${label}: ${figure(ms)} ms`);
    }
    return cells;
  });
}

export function report(results, { only }) {
  const labels = Object.keys(QUERIES).filter((label) => only.test(label));
  const ms = (engine, label) => results[engine]?.[label].ms;
  const differs = (engine, label) =>
    results[engine] && results.duckdb && !sameAnswer(results.duckdb[label].answer, results[engine][label].answer);
  const speedups = labels.map((label) => [
    label,
    Math.min(...PEERS.map((peer) => ms(peer, label))) / ms('ordinaldb', label),
  ]);
  const wrongCount = labels.filter((label) => differs('ordinaldb', label)).length;
  const columns = ['ordinaldb', ...PEERS];
  const rows = speedups.map(([label, ratio]) => [
    label,
    ...columns.map((engine) => figure(ms(engine, label)) + (differs(engine, label) ? ' †' : '')),
    speedup(ratio),
  ]);
  const lead = (peer) => geometricMean(labels.map((label) => ms(peer, label) / ms('ordinaldb', label)));
  return {
    isWrong: wrongCount > 0,
    plot: { title: 'events: how many times faster than the faster of DuckDB and chDB', speedups },
    blocks: [
      targets([
        ...PEERS.map((peer) => [`Ahead of ${peer} in geometric mean`, lead(peer), 'x', (x) => x > 1]),
        ['No loss to either peer', speedups.filter(([, x]) => x < 1).length, ' lose', (count) => count === 0],
        [
          "No query over 2x the faster peer's time: the worst",
          1 / Math.min(...speedups.map(([, x]) => x)),
          'x',
          (x) => x <= 2,
        ],
        ["Our answers equal DuckDB's", results.duckdb && wrongCount, ' differ', (count) => count === 0],
      ]),
      table(['ms', ...columns, 'faster peer / ordinaldb'], rows),
    ],
  };
}
