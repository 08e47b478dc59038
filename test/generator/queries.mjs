/** Queries, as `(scope, kinds) => sql`, whose columns c0, c1, ... have those kinds. Each has one right bag of rows. */
import fc from 'fast-check';
import { calls, direction } from './calls.mjs';
import { expressions } from './expressions.mjs';
import { JOINS, link, relations } from './relations.mjs';
import { pivotOnValues } from './reshaping.mjs';
import {
  choice,
  columnsOf,
  index,
  kinds,
  listOf,
  losingTotals,
  maybe,
  named,
  perColumn,
  pick,
  scopeOf,
  several,
  shape,
  words,
} from './scope.mjs';

const SET_OPERATORS = ['UNION ALL', 'UNION ALL', 'UNION', 'INTERSECT', 'EXCEPT', 'INTERSECT ALL', 'EXCEPT ALL'];
const GROUPINGS = [
  (keys) => keys.join(', '),
  (keys) => keys.join(', '),
  (keys) => keys.join(', '),
  (keys) => `ROLLUP (${keys.join(', ')})`,
  (keys) => `CUBE (${keys.join(', ')})`,
  (keys) => `GROUPING SETS (${keys.map((key) => `(${key})`).join(', ')}, ())`,
];

function selects(tie) {
  const [query, value, test, source] = ['query', 'value', 'test', 'source'].map(tie);
  const { aggregate, overPeers, overRows, ranking } = calls(tie);
  const plain = shape(
    [words('', '', '', 'DISTINCT '), source, perColumn(value)],
    (outer, distinct, from, values, wanted) => {
      const { sql, scope } = from(distinct ? losingTotals(outer) : outer);
      return `SELECT ${distinct}${listOf(scope, values, wanted)} ${sql}`;
    },
  );
  const grouped = shape(
    [source, several(index, 0, 3), words(...GROUPINGS), perColumn(aggregate), perColumn(value), maybe(test, 3)],
    (outer, from, ats, grouping, aggregates, values, having, wanted) => {
      const hasTotal = ats.length === 0 || grouping([]) !== '';
      const { sql, scope } = from(losingTotals(hasTotal && outer.losesTotals ? { ...outer, outer: [] } : outer));
      const keys = [...new Set(ats.map((at) => pick(scope.columns, at)))];
      const results = wanted.map((each, at) => ({ sql: aggregates[at](scope, each), kind: each, isLocal: true }));
      const after = { ...scope, columns: [...keys, ...results] };
      const items = keys.length > 0 ? values : [() => results[0].sql, ...values.slice(1)];
      const by = keys.length > 0 ? ` GROUP BY ${grouping(keys.map((key) => key.sql))}` : '';
      return `SELECT ${listOf(after, items, wanted)} ${sql}${by}${having ? ` HAVING ${having(after)}` : ''}`;
    },
  );
  const windowed = shape(
    [
      source,
      fc.oneof(overPeers, overRows),
      perColumn(fc.oneof(value, value, overPeers)),
      maybe(words('= 1', '<= 2', '> 1'), 3),
    ],
    (outer, from, first, rest, qualify, wanted) => {
      const { sql, scope } = from(outer);
      if (qualify) return `SELECT ${listOf(scope, rest, wanted)} ${sql} QUALIFY ${first(scope, 'integer')} ${qualify}`;
      return `SELECT ${listOf(scope, [first, ...rest], wanted)} ${sql}`;
    },
  );
  const leading = shape(
    [source, ranking, words('= 1', '<= 2', '< 2', '= 2', '<= $three'), perColumn(value)],
    (outer, from, rank, bound, values, wanted) => {
      const { sql, scope } = from(outer);
      return `SELECT ${listOf(scope, values, wanted)} ${sql} QUALIFY ${rank(scope)} ${bound}`;
    },
  );
  const limited = shape(
    [query, perColumn(direction), fc.nat(3), maybe(fc.nat(2), 3)],
    (scope, write, ways, count, offset, wanted) => {
      const keys = wanted.map((_, at) => `c${at}${ways[at]}`).join(', ');
      const { sql } = named(scope, `(${write(scope, wanted)})`, []);
      return `SELECT * FROM ${sql} ORDER BY ${keys} LIMIT ${count}${offset ? ` OFFSET ${offset}` : ''}`;
    },
  );
  const combined = shape(
    [query, words(...SET_OPERATORS), maybe(query, 2), plain],
    (scope, left, operator, right, other, wanted) =>
      `(${left(losingTotals(scope), wanted)}) ${operator} (${(right ?? other)(losingTotals(scope), wanted)})`,
  );
  /** A CTE is listed several times among the tables, so that it is often read more than once. */
  const reading = (scope, name, all) => ({
    ...scope,
    tables: [...Array(5).fill({ name, columns: columnsOf(all) }), ...scope.tables],
  });
  const body = fc.oneof(plain, grouped);
  const shared = shape(
    [kinds, words('', '', 'MATERIALIZED ', 'NOT MATERIALIZED '), query, fc.oneof(body, combined)],
    (scope, all, hint, define, write, wanted) => {
      const name = scope.newName();
      return `WITH ${name} AS ${hint}(${define(losingTotals(scope), all)}) ${write(reading(scope, name, all), wanted)}`;
    },
  );
  /** The same definition twice, but for its aliases. */
  const twice = shape(
    [kinds, body, link, words(...JOINS.slice(0, -2)), perColumn(value)],
    (scope, all, define, on, type, values, wanted) => {
      const [left, right] = [0, 1].map(() => named(scope, `(${define(scope, all)})`, columnsOf(all)));
      const own = { ...scope, columns: [...left.columns, ...right.columns] };
      return `SELECT ${listOf(own, values, wanted)} FROM ${left.sql} ${type} ${right.sql} ON ${on(scope, left.columns, right.columns)}`;
    },
  );
  const recursive = shape([index, words('UNION', 'UNION ALL'), body], (scope, at, union, write, wanted) => {
    const [name, { name: table }] = [
      scope.newName(),
      pick(
        scope.tables.filter(({ columns }) => columns[0].name === 'a'),
        at,
      ),
    ];
    const step = `SELECT e.b::BIGINT, p.c1 + 1 FROM ${name} p JOIN ${table} e ON e.a = p.c0 WHERE p.c1 < 2`;
    const definition = `SELECT a::BIGINT AS c0, 0 AS c1 FROM ${table} ${union} ${step}`;
    return `WITH RECURSIVE ${name} AS (${definition}) ${write(reading(scope, name, ['integer', 'integer']), wanted)}`;
  });

  return {
    query: choice(
      'query',
      4,
      [16, plain],
      [8, grouped],
      [4, windowed],
      [2, leading],
      [2, limited],
      [3, combined],
      [5, shared],
      [1, twice],
      [1, recursive],
    ),
    /** At most one row. */
    scalar: choice(
      'query',
      4,
      [
        3,
        shape([source, aggregate], (outer, from, call, [wanted]) => {
          const { sql, scope } = from(losingTotals(outer));
          return `SELECT ${call(scope, wanted)} ${sql}`;
        }),
      ],
      [1, shape([plain, direction], (scope, write, way, wanted) => `${write(scope, wanted)} ORDER BY 1${way} LIMIT 1`)],
    ),
  };
}

const { statement } = fc.letrec((tie) => ({
  ...expressions(tie),
  ...relations(tie),
  ...selects(tie),
  statement: choice('statement', 1, [40, tie('query')], [1, pivotOnValues(tie)]),
}));

export const queriesOn = (tables) =>
  fc.tuple(statement, kinds).map(([write, wanted]) => write(scopeOf(tables), wanted));
