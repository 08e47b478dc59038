/** The first aggregation after a commit, on a field of five million terms. */
import { execFileSync } from 'node:child_process';
import { cpSync } from 'node:fs';
import { uuids } from '../data/generated.mjs';
import { TopTerms } from '../data/model.mjs';
import { loaded, using } from '../engines/index.mjs';
import { inScratch } from '../support/cache.mjs';
import { median, sameAnswer, timed } from '../support/measure.mjs';
import { figure, megabytes, table, targets } from '../support/report.mjs';

const FIELD = 'uuid';
const ROUNDS = 20;
const COMMIT_ROWS = 1000;
const MATCH_ROWS = 100;
/** The long run gives up after this many small commits. */
const MAX_LONG_ROUNDS = 2000;

export const engines = ['ordinaldb', 'ordinaldb-eager', 'opensearch'];
export const datasets = (engine, scale) =>
  engine.name === 'ordinaldb-eager' ? [uuids(scale), uuids(scale, 500_000)] : [uuids(scale)];

/** Commits and questions on one session. Answers are checked at the end, so that no pause hides background work. */
class Trial {
  #dataset;
  #rowCount;
  #samples = [];

  constructor(session, dataset) {
    this.session = session;
    this.#dataset = dataset;
    this.#rowCount = dataset.rowCount;
  }

  async commit(series, count = COMMIT_ROWS) {
    const { ms } = await timed(this.session.prepareCommit(this.#dataset, { from: this.#rowCount, count }));
    this.#rowCount += count;
    this.#samples.push({ series, ms });
  }

  async askAll(series) {
    const sample = await timed(() => this.session.ask({ field: FIELD }));
    this.#samples.push({ series, ...sample, to: this.#rowCount });
  }

  /** Each time another range of the loaded rows. */
  async askFew(series, hint) {
    const from = (this.#samples.length * 1_234_567) % (this.#dataset.rowCount - MATCH_ROWS);
    const range = { field: 'id', from, to: from + MATCH_ROWS };
    const sample = await timed(() => this.session.ask({ field: FIELD, range, hint }));
    this.#samples.push({ series, ...sample, ...range });
  }

  /** The figures of each series. Samples of no series are warm-ups. */
  summarize() {
    const column = this.#dataset.columns.find(({ name }) => name === FIELD);
    const all = new TopTerms(column, 0, this.#rowCount);
    const summary = {};
    for (const { series, ms, answer, from, to } of this.#samples.filter(({ series }) => series)) {
      const truth = from === undefined ? all : new TopTerms(column, from, column.termCount);
      summary[series] ??= { times: [], wrongCount: 0 };
      summary[series].times.push(ms);
      if (answer && !sameAnswer(truth.upTo(to), answer)) summary[series].wrongCount++;
    }
    return summary;
  }
}

async function repeat(count, work) {
  for (let round = 0; round < count; round++) await work();
}

function afterCommits(trial, ask, rounds = ROUNDS) {
  return repeat(rounds, async () => {
    await trial.commit('commit');
    await ask();
  });
}

/** Large commits bring the tail to just under a quarter of the base, and small ones take it across. */
async function untilNewBase(trial) {
  const ordinals = () => trial.session.ordinalsOf(FIELD);
  const round = async (phase, rowCount) => {
    await trial.commit(`${phase}: commit`, rowCount);
    await trial.askFew(`${phase}: 100 rows match`);
    await trial.askAll(`${phase}: all rows match`);
  };
  const before = await ordinals();
  const rowsShort = 2 * Math.floor(before.baseTerms / 4 - before.tailTerms) - ROUNDS * COMMIT_ROWS;
  await repeat(10, () => round('large commits', Math.floor(rowsShort / 10)));
  for (let count = 0; count < MAX_LONG_ROUNDS && (await ordinals()).baseTerms === before.baseTerms; count++) {
    await round('across a new base');
  }
  await repeat(5, () => round('across a new base'));
  return { before, after: await ordinals() };
}

async function runTrial(engine, trial, only) {
  await repeat(3, () => trial.askAll());
  await repeat(3, () => trial.askFew());
  await trial.session.settle?.();
  await repeat(7, () => trial.askAll('steady state'));
  if (only.test('100 rows match')) await afterCommits(trial, () => trial.askFew('100 rows match'));
  if (engine.name === 'opensearch') {
    if (only.test('100 rows match, map')) await afterCommits(trial, () => trial.askFew('100 rows match, map', 'map'));
    // No target needs these, and each takes seconds.
    if (only.test('all rows match')) await afterCommits(trial, () => trial.askAll('all rows match'), 3);
  } else if (only.test('all rows match')) await afterCommits(trial, () => trial.askAll('all rows match'));
  if (engine.name === 'ordinaldb' && only.test('across a new base')) return untilNewBase(trial);
}

export async function measure(engine, { scale, only }, log) {
  const runs = [];
  for (const dataset of datasets(engine, scale)) {
    const folder = await loaded(engine, dataset);
    const run = await inScratch((copy) => {
      cpSync(folder, copy, { recursive: true });
      execFileSync('sync');
      return using(engine.open(copy, dataset, { merges: true }), async (session) => {
        const trial = new Trial(session, dataset);
        const bases = await runTrial(engine, trial, only);
        return { termCount: dataset.columns.at(-1).termCount, bases, series: trial.summarize() };
      });
    });
    for (const [name, { times }] of Object.entries(run.series)) log(`${name}: ${figure(median(times))} ms`);
    runs.push(run);
  }
  return runs;
}

function describeBases({ before, after }) {
  const state = ({ baseTerms, tailTerms, mapBytes }) =>
    `${figure(baseTerms)} terms in the base, ${figure(tailTerms)} in the tail and ${megabytes(mapBytes)} MB of maps`;
  return `The long run began with ${state(before)}. It ended with ${state(after)}.`;
}

export function report(results) {
  const ms = (engine, series, run = 0) => median(results[engine]?.[run].series[series]?.times ?? []);
  const lines = Object.entries(results).flatMap(([engine, runs]) =>
    runs.flatMap(({ termCount, series }) =>
      Object.entries(series).map(([name, figures]) => ({ engine, termCount, name, ...figures })),
    ),
  );
  const rows = lines.map(({ engine, termCount, name, times, wrongCount }) => [
    engine,
    name + (wrongCount > 0 ? ' †' : ''),
    ...[termCount, times.length, median(times), Math.max(...times)].map((value) => figure(value)),
  ]);
  const wrongCount = lines.reduce((sum, line) => sum + (line.engine === 'opensearch' ? 0 : line.wrongCount), 0);
  const bases = results.ordinaldb?.[0].bases;
  const swap = (series) => (bases?.after.baseTerms > bases?.before.baseTerms ? ms('ordinaldb', series) : Number.NaN);
  const againstPeers = (when, few, all) => [
    [
      `${when}100 rows match: 100x faster than OpenSearch`,
      ms('opensearch', '100 rows match') / few,
      'x',
      (x) => x >= 100,
    ],
    [
      `${when}100 rows match: as fast as its \`map\``,
      ms('opensearch', '100 rows match, map') / few,
      'x',
      (x) => x >= 1,
    ],
    [`${when}all rows match: within 1.5x of steady state`, all / ms('ordinaldb', 'steady state'), 'x', (x) => x <= 1.5],
  ];
  const growth = ms('ordinaldb-eager', 'commit') / ms('ordinaldb-eager', 'commit', 1);
  return {
    isWrong: wrongCount > 0,
    blocks: [
      targets([
        ...againstPeers('After a commit, ', ms('ordinaldb', '100 rows match'), ms('ordinaldb', 'all rows match')),
        ...againstPeers(
          'Across a new base, ',
          swap('across a new base: 100 rows match'),
          swap('across a new base: all rows match'),
        ),
        ['An eager commit with ten times the terms: within 2x', growth, 'x', (x) => x <= 2],
        ['Our answers are exact', wrongCount, ' differ', (count) => count === 0],
      ]),
      '† marks a series with an answer that is not exact.',
      table(['engine', 'series', 'terms', 'samples', 'median ms', 'worst ms'], rows, 2),
      ...(bases ? [describeBases(bases)] : []),
    ],
  };
}
