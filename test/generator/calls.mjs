/** Calls of aggregates and of window functions, as `(scope, kind) => sql`. */
import fc from 'fast-check';
import { choice, columnOf, index, maybe, pick, several, shape, words } from './scope.mjs';

/** Marks where FILTER and OVER go in a call that is part of an expression. They follow any other call. */
const CLAUSES = '\0';
const followedBy = (call, text) => (call.includes(CLAUSES) ? call.replace(CLAUSES, () => text + CLAUSES) : call + text);
const finished = (call) => call.replace(CLAUSES, '');

/** These give one of their values. Ties among keys would leave it open which, so a value is its own key. */
const OF_ANY_KIND = [
  (of, kind) => `min(${of(kind)})`,
  (of, kind) => `max(${of(kind)})`,
  (of, kind) => `quantile_disc(${of(kind)}, 0.25)`,
  (of, kind) => `arg_max(${of(kind)}, ${of(kind)})`,
];

/** The engines round differently, so a statistic is of small numbers, and is cut off where no exact value lies. */
const statistic =
  (name, ...moduli) =>
  (of) =>
    `floor(${name}(${moduli.map((modulus) => `${of('integer')} % ${modulus}`)})${CLAUSES} * 97 + 0.1234567)::INTEGER`;

const AGGREGATES = {
  integer: [
    () => 'count(*)',
    (of) => `count(${of('integer')})`,
    (of) => `count(DISTINCT ${of('text')})`,
    (of) => `count(DISTINCT ${of('interval')})`,
    (of) => `count(DISTINCT ${of('integers')})`,
    (of) => `sum(${of('integer')})`,
    (of) => `sum(DISTINCT ${of('integer')})`,
    (of) => `len(list(${of('text')})${CLAUSES})`,
    (of) => `length(string_agg(${of('text')}, '-')${CLAUSES})`,
    (of) => `bit_xor((${of('integer')})::BIGINT)`,
    (of) => `bit_and((${of('integer')})::BIGINT)`,
    (of) => `len(max(${of('text')}, 2)${CLAUSES})`,
    statistic('avg', 7),
    statistic('mad', 7),
    statistic('var_pop', 7),
    statistic('stddev', 7),
    statistic('covar_samp', 7, 2),
  ],
  double: [(of) => `sum(${of('double')})`, (of) => `median(${of('integer')}::DOUBLE)`],
  decimal: [(of) => `sum(${of('decimal')})`],
  boolean: [(of) => `bool_or(${of('boolean')})`],
  integers: [(of) => `list_sort(list(${of('integer')})${CLAUSES})`, (of) => `min(${of('integer')}, 2)`],
  texts: [(of) => `list_sort(list(DISTINCT ${of('text')})${CLAUSES})`],
};

export const direction = words('', ' DESC', ' NULLS FIRST', ' DESC NULLS FIRST');

const BOUNDS = [
  'UNBOUNDED PRECEDING',
  '2 PRECEDING',
  '1 PRECEDING',
  'CURRENT ROW',
  '1 FOLLOWING',
  'UNBOUNDED FOLLOWING',
];
const exclusion = words('', '', '', ' EXCLUDE CURRENT ROW', ' EXCLUDE GROUP', ' EXCLUDE TIES');
const frame = fc
  .tuple(exclusion, fc.nat(BOUNDS.length - 2), fc.integer({ min: 1, max: BOUNDS.length - 1 }))
  .map(([excluded, ...ends]) => `BETWEEN ${BOUNDS[Math.min(...ends)]} AND ${BOUNDS[Math.max(...ends)]}${excluded}`);

const clause = (name, items) => (items.length > 0 ? `${name} ${items.join(', ')} ` : '');

export function calls(tie) {
  // An aggregate of outer columns alone would belong to the outer query.
  const unfinished = shape([index, tie('value'), maybe(tie('test'), 6)], (scope, at, value, filter, kind) => {
    const own = { ...scope, outer: [] };
    const call = pick([...(AGGREGATES[kind] ?? []), ...OF_ANY_KIND], at)((of) => value(own, of), kind);
    return filter ? followedBy(call, ` FILTER (WHERE ${filter(own)})`) : call;
  });
  const aggregate = shape([unfinished], (scope, call, kind) => finished(call(scope, kind)));
  const over = (call, window) => finished(followedBy(call, ` OVER (${window})`));
  const columns = (most) =>
    shape([several(index, 0, most)], (scope, ats) => ats.map((at) => pick(scope.columns, at).sql));
  const partition = shape([columns(2)], (scope, of) => clause('PARTITION BY', of(scope)));

  /** Gives peers the same value, so it needs no total order. */
  const overPeers = choice(
    'window',
    1,
    [
      2,
      shape(
        [unfinished, words('rank()', 'dense_rank()', ''), partition, columns(2), direction],
        (scope, call, rank, by, keys, way, kind) => {
          const order = clause(
            'ORDER BY',
            keys(scope).map((key) => key + way),
          );
          return over((kind === 'integer' && rank) || call(scope, kind), `${by(scope)}${order}`);
        },
      ),
    ],
    [
      1,
      shape([unfinished, partition, index, direction, frame], (scope, call, by, at, way, bounds, kind) => {
        const key = columnOf(scope.columns, 'integer', at);
        return over(call(scope, kind), `${by(scope)}ORDER BY ${key}::BIGINT${way} RANGE ${bounds}`);
      }),
    ],
    [
      1,
      shape([unfinished, partition, columns(2), direction, frame], (scope, call, by, keys, way, bounds, kind) => {
        const order = [scope.columns[0].sql + way, ...keys(scope)];
        return over(call(scope, kind), `${by(scope)}ORDER BY ${order.join(', ')} GROUPS ${bounds}`);
      }),
    ],
    [
      1,
      shape(
        [unfinished, partition, words('timestamp', 'timestamptz', 'date'), index, direction, frame],
        (scope, call, by, of, at, way, bounds, kind) => {
          const range = bounds.replaceAll(/\d/g, 'INTERVAL $& DAY');
          return over(
            call(scope, kind),
            `${by(scope)}ORDER BY ${columnOf(scope.columns, of, at)}${way} RANGE ${range}`,
          );
        },
      ),
    ],
  );

  /** Orders by every column. Equal rows may still swap, so a query has only one of these. */
  const byPosition = words(
    '',
    '',
    'row_number()',
    'ntile(3)',
    'lag(?)',
    'lead(?, 2)',
    'first_value(?)',
    'last_value(?)',
    'nth_value(?, 2)',
  );
  const overRows = shape(
    [unfinished, byPosition, index, partition, direction, frame],
    (scope, call, name, at, by, way, bounds, kind) => {
      const fits = name.includes('?') || (name && kind === 'integer');
      const written = fits ? name.replace('?', columnOf(scope.columns, kind, at)) : call(scope, kind);
      const keys = [pick(scope.columns, at).sql + way, ...scope.columns.map(({ sql }) => sql)];
      return over(written, `${by(scope)}ORDER BY ${keys.join(', ')} ROWS ${bounds}`);
    },
  );

  /** The number of a row in its partition. Only equal rows may swap theirs. */
  const ranking = shape(
    [words('row_number()', 'rank()', 'dense_rank()'), index, partition, direction],
    (scope, name, at, by, way) => {
      const rest = name === 'row_number()' ? scope.columns.map(({ sql }) => sql) : [];
      return over(name, `${by(scope)}ORDER BY ${[pick(scope.columns, at).sql + way, ...rest].join(', ')}`);
    },
  );

  return { aggregate, overPeers, overRows, ranking };
}
