import { geometricMean, median } from '../support/measure.mjs';
import { figure, table, targets } from '../support/report.mjs';
import { difference } from './answers.mjs';
import { CAP_SECONDS, variantName } from './measure.mjs';

/** Two times are within noise of each other if they differ by less than this share, plus so many milliseconds. */
const NOISE = { share: 0.2, ms: 10 };
const FILTERS = [true, false];

const sum = (values) => values.reduce((total, value) => total + value, 0);
const onOrOff = (filters) => `runtime filters ${filters ? 'on' : 'off'}`;
const timeOf = (cell) => (cell?.isCapped ? `> ${figure(1000 * CAP_SECONDS)}` : figure(cell?.ms));
const variant = (query, ...settings) => query?.variants?.[variantName(...settings)];
const linesOf = ({ plan }, operator) => plan.filter((line) => line.trimStart().startsWith(operator));

function speedTargets(queries, mostRatio) {
  const isSlow = ({ ms, peer }) => ms > Math.max(3 * peer.ms, peer.ms + 50);
  const isWrong = ({ answer, variants, peer }) =>
    !answer || difference(answer, peer.answer) || Object.values(variants).some(({ differs }) => differs);
  const count = (test) => (queries.every(({ ms, peer }) => ms && peer) ? queries.filter(test).length : Number.NaN);
  const planning = queries.map(({ planningMs }) => planningMs);
  const ratio = (key) => sum(queries.map((query) => query[key])) / sum(queries.map(({ peer }) => peer?.[key]));
  return {
    isWrong: count(isWrong) > 0,
    rows: [
      ["Answers equal DuckDB's, under every setting", count(isWrong), ' differ', (n) => n === 0],
      [`Total time within ${mostRatio}x of DuckDB's`, ratio('ms'), 'x', (x) => x <= mostRatio],
      ["First runs within 1.2x of DuckDB's in total", ratio('firstMs'), 'x', (x) => x <= 1.2],
      ["No query over both 3x DuckDB's time and its time plus 50 ms", count(isSlow), ' over', (n) => n === 0],
      ['Planning under 20 ms for the median query', median(planning), ' ms', (ms) => ms < 20],
      ['Planning under 200 ms for any', Math.max(...planning), ' ms', (ms) => ms < 200],
    ],
  };
}

/** What the optimizations are worth, with runtime filters on or off. */
function worthOf(queries, showcase, filters) {
  const [both, neither] = [
    (query) => variant(query, 'cost', true, filters),
    (query) => variant(query, 'written', false, filters),
  ];
  const total = (cellOf) => sum(queries.map((query) => cellOf(query).ms));
  const shown = queries.find(({ name }) => name === showcase);
  const caching = queries.filter(({ reusesCte }) => reusesCte);
  return {
    cost: neither(shown)?.ms / both(shown)?.ms,
    greedy: neither(shown)?.ms / variant(shown, 'greedy', false, filters)?.ms,
    cache: geometricMean(caching.map((query) => variant(query, 'cost', false, filters).ms / both(query).ms)),
    saved: 100 * (1 - total(both) / total(neither)),
    slower: queries.filter((query) => both(query).ms > neither(query).ms * (1 + NOISE.share) + NOISE.ms),
  };
}

function ablationTargets([on, off], showcase) {
  return [
    [`${showcase}, \`cost\` 12x faster than \`written\`, runtime filters off`, off.cost, 'x', (x) => x >= 12],
    [`${showcase}, \`greedy\` 12x faster than \`written\`, runtime filters off`, off.greedy, 'x', (x) => x >= 12],
    ...[on, off].flatMap((worth) => {
      const state = onOrOff(worth === on);
      return [
        [`The cache 1.5x faster where a CTE is reused, ${state}`, worth.cache, 'x', (x) => x >= 1.5],
        [`Both optimizations take 30% less time than neither, ${state}`, worth.saved, '%', (x) => x >= 30],
        [`No query slower with both than with neither, ${state}`, worth.slower.length, ' slower', (n) => n === 0],
      ];
    }),
  ];
}

function ablationTable(worths, showcase) {
  const row = (label, show) => [label, ...worths.map(show)];
  return table(
    ['ablation', ...FILTERS.map(onOrOff)],
    [
      row(`${showcase}: \`written\` / \`cost\``, ({ cost }) => figure(cost, 'x')),
      row(`${showcase}: \`written\` / \`greedy\``, ({ greedy }) => figure(greedy, 'x')),
      row('Queries that reuse a CTE: cache off / on, geometric mean', ({ cache }) => figure(cache, 'x')),
      row('Time saved by both optimizations', ({ saved }) => figure(saved, '%')),
      row(
        `Slower with both, by over ${100 * NOISE.share}% and ${NOISE.ms} ms`,
        ({ slower }) => slower.map(({ name }) => name).join(', ') || 'none',
      ),
    ].filter(([, first]) => first),
  );
}

function joinTable(query) {
  const rows = FILTERS.flatMap((filters) =>
    ['cost', 'greedy', 'written'].map((order) => {
      const cell = variant(query, order, order === 'cost', filters);
      const counts = linesOf(cell, 'Join').map((line) => figure(Number(/\((\d+) rows?,/.exec(line)?.[1])));
      return [`\`${order}\`, ${onOrOff(filters)}`, cell.isCapped ? '' : counts.reverse().join(' → '), timeOf(cell)];
    }),
  );
  return table([query.name, 'rows out of each join, inputs first', 'ms'], rows, 2);
}

function cacheTable(queries) {
  const rows = queries.map((query) => {
    const cells = FILTERS.flatMap((filters) => [true, false].map((cache) => variant(query, 'cost', cache, filters)));
    return [query.name, ...cells.slice(0, 2).map((cell) => linesOf(cell, 'Scan').length), ...cells.map(timeOf)];
  });
  const times = ['cache on', 'off', 'on, no filters', 'off, no filters'];
  return table(['reuses a CTE', 'scans, cache on', 'scans, off', ...times], rows);
}

function queryTable(queries) {
  const others = [
    ['cost', true, true],
    ['written', false, true],
    ['cost', true, false],
    ['written', false, false],
  ];
  const rowOf = (name, ours, peer, planningMs, cells) => [
    name,
    timeOf(ours),
    figure(peer),
    ours?.ms > peer ? `**${figure(ours.ms / peer, 'x')}**` : figure(ours?.ms / peer, 'x'),
    figure(planningMs),
    ...cells.map(timeOf),
  ];
  const total = (timeIn) => sum(queries.map(timeIn));
  const rows = queries.map((query) => {
    const cells = others.map((settings) => variant(query, ...settings));
    return rowOf(query.name, query, query.peer?.ms, query.planningMs, cells);
  });
  const totals = rowOf(
    'total',
    { ms: total(({ ms }) => ms) },
    total(({ peer }) => peer?.ms),
    total(({ planningMs }) => planningMs),
    others.map((settings) => ({ ms: total((query) => variant(query, ...settings)?.ms) })),
  );
  return table(
    [
      'query',
      'ordinaldb',
      'duckdb',
      'ordinaldb / duckdb',
      'planning',
      'both',
      'neither',
      'both, no filters',
      'neither, no filters',
    ],
    [totals, ...rows],
  );
}

/** With `judgesAblation`, the optimizations are held to the figures of the openLooKeng paper, which are for TPC-DS. */
export function reportQueries({ ordinaldb, duckdb }, { showcase, judgesAblation, mostRatio }) {
  const queries = Object.keys(ordinaldb ?? duckdb).map((name) => ({
    name,
    ...ordinaldb?.[name],
    peer: duckdb?.[name],
  }));
  const legend = `Milliseconds; a loss to DuckDB is in bold. Each engine's time is the median of its first three runs. The later columns are of warm runs after those, and compare only with each other. "Both" is \`cost\` order with the CTE cache, "neither" is \`written\` order without it. A run is capped at ${CAP_SECONDS} s, and counts as that.`;
  if (!ordinaldb) return { isWrong: false, blocks: [legend, queryTable(queries)] };
  const { isWrong, rows } = speedTargets(queries, mostRatio);
  const worths = FILTERS.map((filters) => worthOf(queries, showcase, filters));
  const caching = queries.filter(({ reusesCte }) => reusesCte);
  return {
    isWrong,
    plot: {
      title: 'How many times faster than DuckDB',
      speedups: queries.map(({ name, ms, peer }) => [name, peer?.ms / ms]),
    },
    blocks: [
      targets([...rows, ...(judgesAblation ? ablationTargets(worths, showcase) : [])]),
      ablationTable(worths, showcase),
      ...queries.filter(({ name }) => name === showcase).map(joinTable),
      ...(caching.length > 0 ? [cacheTable(caching)] : []),
      legend,
      queryTable(queries),
    ],
  };
}
