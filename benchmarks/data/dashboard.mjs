/**
 * A week of log rows, and the panels of a dashboard over them. Every value is a function of its row's number `n`, in
 * arithmetic that SQL and JavaScript both do exactly, so that each engine makes the same rows.
 */

export const FULL_ROWS = 50_000_000;
export const NEW_ROWS = 2000;
const DELETED_ROWS = 3;
/** The window starts this far into the week, and moves on by as many rows as are added. */
const WINDOW_START = 0.2;
const START_MS = Date.UTC(2024, 0, 1);
const WEEK_MS = 7 * 86_400_000;
const PRIME = 33_554_393;

const mixed = (factor, modulus) =>
  `((n * ${factor} % ${PRIME}) * (n * ${factor} % ${PRIME}) + n) % ${PRIME} % ${modulus}`;
const MESSAGES = ['request served', 'cache miss', 'upstream timeout', 'request queued', 'token refreshed'];

/** A column with a prefix is text: the prefix, and then the number. */
export const COLUMNS = [
  { name: 'service', prefix: 'service-', number: mixed(48_271, 12) },
  { name: 'path', prefix: '/page/', number: mixed(69_621, 50_000), isWide: true },
  { name: 'visitor', prefix: 'visitor-', number: mixed(16_807, 200_000), isWide: true },
  { name: 'host', number: mixed(40_692, 200) },
  { name: 'status', number: `200 + 100 * ((${mixed(39_373, 7)}) % 4)` },
  { name: 'latency', number: `(${mixed(45_742, 20)}) * (${mixed(52_774, 40)})` },
  { name: 'bytes', number: mixed(40_014, 100_000) },
];
const MESSAGE = mixed(62_089_911, MESSAGES.length);

/** Rows are evenly spaced, a whole number of milliseconds apart. */
const stepOf = (rowCount) => Math.max(1, Math.floor(WEEK_MS / rowCount));

/** The query that makes some rows, in a dialect. */
export function rowsSql({ numbers, time, text }, rowCount, from, count) {
  const values = COLUMNS.map(({ prefix, number }) => (prefix ? `'${prefix}' || ${text(number)}` : number));
  const message = `CASE ${MESSAGE} ${MESSAGES.map((each, index) => `WHEN ${index} THEN '${each}'`).join(' ')} ELSE '' END`;
  return `SELECT n, ${time(`${START_MS} + n * ${stepOf(rowCount)}`)}, ${values}, ${message} FROM ${numbers(from, count)}`;
}

const numbersOf = new Function('n', `return [${[...COLUMNS.map(({ number }) => number), MESSAGE]}]`);

export function rowAt(rowCount, n) {
  const numbers = numbersOf(n);
  const values = COLUMNS.map(({ name, prefix }, index) => [name, prefix ? prefix + numbers[index] : numbers[index]]);
  return { ts: START_MS + n * stepOf(rowCount), ...Object.fromEntries(values), message: MESSAGES[numbers.at(-1)] };
}

export const HOSTS_SQL = ({ numbers, text }) =>
  `SELECT n AS host, 'region-' || ${text('n % 8')} AS region, 'tier-' || ${text('n % 3')} AS tier FROM ${numbers(0, 200)}`;

/** What happens before a refresh, counting from 0, and where its window then starts. */
export function refreshAt(rowCount, index) {
  const deleted = Array.from(
    { length: DELETED_ROWS },
    (_, each) => ((index * DELETED_ROWS + each + 1) * 7_368_787) % rowCount,
  );
  const since = new Date(START_MS + (Math.floor(rowCount * WINDOW_START) + index * NEW_ROWS) * stepOf(rowCount));
  return { from: rowCount + index * NEW_ROWS, deleted, since };
}

const hourly = (aggs) => ({ date_histogram: { field: 'ts', fixed_interval: '1h', min_doc_count: 1 }, aggs });
const top = (field, size, aggs) => ({ terms: { field, size }, aggs });
const p95 = { p95: { percentiles: { field: 'latency', percents: [95] } } };
const visitors = { cardinality: { field: 'visitor', precision_threshold: 40_000 } };

/**
 * `sql` takes a dialect and the window's test. `agg` and `filter` ask the same of a search, which has no joins.
 * OpenSearch does not give the exact answer of one that `isEstimated`.
 */
export const PANELS = {
  'requests by hour and service': {
    sql: (d, recent) =>
      `SELECT ${d.hour} AS hour, service, count(*) FROM t WHERE ${recent} GROUP BY hour, service ORDER BY hour, service`,
    agg: hourly({ service: top('service', 12) }),
  },
  'errors by hour': {
    sql: (d, recent) =>
      `SELECT ${d.hour} AS hour, count(*) FROM t WHERE ${recent} AND status >= 500 GROUP BY hour ORDER BY hour`,
    agg: hourly(),
    filter: { range: { status: { gte: 500 } } },
  },
  'mean and worst latency by hour': {
    sql: (d, recent) =>
      `SELECT ${d.hour} AS hour, avg(latency), max(latency) FROM t WHERE ${recent} GROUP BY hour ORDER BY hour`,
    agg: hourly({ mean: { avg: { field: 'latency' } }, worst: { max: { field: 'latency' } } }),
  },
  'bytes by service': {
    sql: (_, recent) => `SELECT service, sum(bytes) FROM t WHERE ${recent} GROUP BY service ORDER BY service`,
    agg: top('service', 12, { bytes: { sum: { field: 'bytes' } } }),
  },
  'status codes': {
    sql: (_, recent) => `SELECT status, count(*) FROM t WHERE ${recent} GROUP BY status ORDER BY status`,
    agg: top('status', 10),
  },
  'top 10 of 50,000 paths': {
    sql: (_, recent) =>
      `SELECT path, count(*) AS n FROM t WHERE ${recent} GROUP BY path ORDER BY n DESC, path LIMIT 10`,
    agg: top('path', 10),
  },
  'top 10 of 200,000 visitors': {
    sql: (_, recent) =>
      `SELECT visitor, count(*) AS n FROM t WHERE ${recent} GROUP BY visitor ORDER BY n DESC, visitor LIMIT 10`,
    agg: top('visitor', 10),
  },
  'a text filter, by service': {
    sql: (_, recent) =>
      `SELECT service, count(*) FROM t WHERE ${recent} AND message LIKE '%timeout%' GROUP BY service ORDER BY service`,
    agg: top('service', 12),
    filter: { wildcard: { message: '*timeout*' } },
  },
  'p95 latency by service': {
    sql: (d, recent) => `SELECT service, ${d.p95} FROM t WHERE ${recent} GROUP BY service ORDER BY service`,
    agg: top('service', 12, p95),
    isEstimated: true,
  },
  'distinct visitors': {
    sql: (d, recent) => `SELECT ${d.distinct('visitor')} FROM t WHERE ${recent}`,
    agg: visitors,
    isEstimated: true,
  },
  'slow requests by host': {
    sql: (_, recent) =>
      `SELECT host, count(*) AS n FROM t WHERE ${recent} AND latency > 500 GROUP BY host ORDER BY n DESC, host LIMIT 20`,
    agg: top('host', 20),
    filter: { range: { latency: { gt: 500 } } },
  },
  'a star join, by region and tier': {
    sql: (_, recent) =>
      `SELECT region, tier, count(*), sum(bytes) FROM t JOIN hosts ON t.host = hosts.host WHERE ${recent} GROUP BY region, tier ORDER BY region, tier`,
  },
};

export function bodyOf({ agg, filter }, since) {
  const recent = { range: { ts: { gte: since.toISOString() } } };
  return {
    size: 0,
    track_total_hits: false,
    query: { bool: { filter: [recent, ...(filter ? [filter] : [])] } },
    aggs: { panel: agg },
  };
}
