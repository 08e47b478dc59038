/** The top terms of a string field, for every cardinality, distribution and shape of question. */
import { termFields } from '../data/generated.mjs';
import { loaded, using } from '../engines/index.mjs';
import { countingKernelMs } from '../support/counting-kernel.mjs';
import { geometricMean, sameAnswer, timed, warmMedian } from '../support/measure.mjs';
import { figure, speedup, table, targets } from '../support/report.mjs';

const SHAPES = {
  bare: (field) => ({ field }),
  filtered: (field) => ({ field, range: { field: 'amount', from: 0, to: 100 } }),
  avg: (field) => ({ field, average: 'amount' }),
  nested: (field) => ({ field, nested: 'kind' }),
  'by key': (field) => ({ field, byKey: true }),
  'size 1000': (field) => ({ field, size: 1000 }),
  cardinality: (field) => ({ field, cardinality: true }),
  'multi-valued': (field) => ({ field: `${field}_list` }),
};
/** We answer the others from the counts that are stored with each dictionary. */
const READS_ROWS = /(filtered|avg|nested)$/;

export const engines = ['duckdb', 'ordinaldb', 'chdb', 'opensearch', 'ordinaldb-plain'];
export const optionalEngines = ['opensearch-serial'];
export const datasets = (_engine, scale) => [termFields(scale)];

function cellsOf({ scale, only }) {
  const compact = new Intl.NumberFormat('en-US', { notation: 'compact' });
  const fields = termFields(scale).columns.filter(({ type, distribution }) => distribution && type === 'VARCHAR');
  const cells = fields.flatMap(({ name, termCount, distribution }) =>
    Object.entries(SHAPES).map(([shape, questionOf]) => ({
      label: `${compact.format(termCount)} ${distribution}, ${shape}`,
      question: questionOf(name),
    })),
  );
  return cells.filter(({ label }) => only.test(label));
}

export async function measure(engine, options, log) {
  const dataset = termFields(options.scale);
  return using(engine.open(await loaded(engine, dataset), dataset), async (session) => {
    const cells = {};
    for (const { label, question } of cellsOf(options)) {
      cells[label] = await warmMedian(() => timed(() => session.ask(question)), options.seconds);
      log(`${label}: ${figure(cells[label].ms)} ms, median of ${cells[label].runCount}`);
    }
    const { segmentCount } = await session.footprint();
    if (engine.name !== 'ordinaldb') return { cells, segmentCount };
    // A test of another column, though every row passes it, rules out the stored counts.
    const scan = { field: 'uniform_100', range: { field: 'id', from: 0, to: dataset.rowCount } };
    const { ms: scanMs } = await warmMedian(() => timed(() => session.ask(scan)), options.seconds);
    return { cells, segmentCount, scanMs, kernelMs: await countingKernelMs(dataset.rowCount, 100) };
  });
}

export function report(results, options) {
  const [ours, peers] = [true, false].map((isOurs) =>
    Object.keys(results).filter((name) => name.startsWith('ordinaldb') === isOurs),
  );
  const lines = cellsOf(options).map(({ label }) => {
    const cell = (name) => results[name]?.cells[label];
    const differs = (name) => cell(name) && cell('duckdb') && !sameAnswer(cell('duckdb').answer, cell(name).answer);
    const ratio = Math.min(...peers.map((name) => cell(name)?.ms)) / cell('ordinaldb')?.ms;
    const times = [...ours, ...peers].map((name) => figure(cell(name)?.ms) + (differs(name) ? ' †' : ''));
    const row = [label, ...times, speedup(ratio)];
    return { row, ratio, wrongCount: cell('duckdb') && ours.length > 0 ? ours.filter(differs).length : Number.NaN };
  });
  const [ofRows, ofCounts] = [true, false].map((readsRows) =>
    lines.filter(({ row: [label] }) => READS_ROWS.test(label) === readsRows).map(({ ratio }) => ratio),
  );
  const { scanMs, kernelMs } = results.ordinaldb ?? {};
  const wrongCount = lines.reduce((sum, line) => sum + line.wrongCount, 0);
  const segments = Object.entries(results).filter(([, { segmentCount }]) => segmentCount);
  return {
    isWrong: wrongCount > 0,
    plot: {
      title: 'terms: how many times faster than the fastest peer',
      speedups: lines.map(({ row, ratio }) => [row[0], ratio]),
    },
    blocks: [
      targets([
        ['Questions that read rows: 8x the fastest peer in geometric mean', geometricMean(ofRows), 'x', (x) => x >= 8],
        ['Questions that read rows: 2.5x in the worst', Math.min(...ofRows), 'x', (x) => x >= 2.5],
        ['Questions that stored counts answer: 5x in geometric mean', geometricMean(ofCounts), 'x', (x) => x >= 5],
        ['Questions that stored counts answer: ahead in the worst', Math.min(...ofCounts), 'x', (x) => x > 1],
        [
          `100 terms, counted from the rows, within 1.5x of the bare kernel's ${figure(kernelMs)} ms`,
          scanMs / kernelMs,
          'x',
          (x) => x <= 1.5,
        ],
        ["Our answers equal DuckDB's", wrongCount, ' differ', (count) => count === 0],
      ]),
      `Milliseconds on ${figure(termFields(options.scale).rowCount)} rows. † marks an answer that is not exact.`,
      ...(segments.length > 0
        ? [`Segments: ${segments.map(([name, run]) => `${name} ${run.segmentCount}`).join(', ')}.`]
        : []),
      table(
        ['terms, question', ...ours, ...peers, 'fastest peer / ordinaldb'],
        lines.map(({ row }) => row),
      ),
    ],
  };
}
