/** Queries, as `(scope, kinds) => sql`, whose columns c0, c1, ... have those kinds. Each has one right bag of rows. */
import fc from 'fast-check';
import { calls, direction } from './calls.mjs';
import { comparison, expressions } from './expressions.mjs';
import { choice, columnOf, index, inside, kind, maybe, pick, scopeOf, several, shape, words } from './scope.mjs';
import { LITERALS } from './tables.mjs';

const MAX_COLUMNS = 4;
const JOINS = ['JOIN', 'JOIN', 'JOIN', 'LEFT JOIN', 'LEFT JOIN', 'RIGHT JOIN', 'FULL JOIN', 'SEMI JOIN', 'ANTI JOIN'];
const SET_OPERATORS = ['UNION ALL', 'UNION ALL', 'UNION', 'INTERSECT', 'EXCEPT', 'INTERSECT ALL', 'EXCEPT ALL'];
const GROUPINGS = [
  (keys) => keys.join(', '),
  (keys) => keys.join(', '),
  (keys) => keys.join(', '),
  (keys) => `ROLLUP (${keys.join(', ')})`,
  (keys) => `CUBE (${keys.join(', ')})`,
  (keys) => `GROUPING SETS (${keys.map((key) => `(${key})`).join(', ')}, ())`,
];

const kinds = several(kind, 0, MAX_COLUMNS - 1).map((more) => ['integer', ...more]);
const perColumn = (arbitrary) => several(arbitrary, MAX_COLUMNS, MAX_COLUMNS);
const columnsOf = (all) => all.map((each, at) => ({ name: `c${at}`, kind: each }));
const listOf = (scope, values, wanted) => wanted.map((each, at) => `${values[at](scope, each)} AS c${at}`).join(', ');

/** A relation is `{ sql, columns }`. */
function named(scope, sql, columns, names = '') {
  const alias = scope.newName();
  return {
    sql: `${sql} ${alias}${names}`,
    columns: columns.map((each) => ({ ...each, sql: `${alias}.${each.name}` })),
  };
}

/** Compares a column of each. */
const link = shape(
  [kind, index, fc.oneof(words('=', '=', '=', 'IS NOT DISTINCT FROM'), words('='), comparison), index],
  (_, of, a, operator, b, left, right) => {
    const shared = [left, right].every((columns) => columns.some((column) => column.kind === of)) ? of : 'integer';
    return `${columnOf(left, shared, a)} ${operator} ${columnOf(right, shared, b)}`;
  },
);

function relations(tie) {
  const [query, test, relation, from] = ['query', 'test', 'relation', 'from'].map(tie);
  const table = shape([index], (scope, at) => {
    const { name, columns } = pick(scope.tables, at);
    return named(scope, name, columns);
  });
  const derived = shape([kinds, query], (scope, all, write) => named(scope, `(${write(scope, all)})`, columnsOf(all)));
  const values = shape([kinds, several(perColumn(index), 1, 3)], (scope, all, rows) => {
    const written = rows.map((row) => `(${all.map((each, at) => pick(LITERALS[each], row[at])).join(', ')})`);
    return named(scope, `(VALUES ${written.join(', ')})`, columnsOf(all), `(${all.map((_, at) => `c${at}`)})`);
  });
  const nested = shape([table, tie('join')], (scope, first, join) => {
    const { sql, columns, isJoin } = join(scope, first(scope));
    return { sql: isJoin ? `(${sql})` : sql, columns };
  });

  const joinOn = shape(
    [words(...JOINS), relation, several(link, 1, 2), maybe(test, 4), index],
    (scope, type, write, links, more, at, left) => {
      const right = write(scope);
      const columns = [...left.columns, ...right.columns];
      // A FULL JOIN takes no subquery of both its sides.
      const own = { ...scope, columns, isFull: type === 'FULL JOIN' ? () => true : scope.isFull };
      const tests = [
        ...links.slice(0, at % 4 === 3 ? 2 : 1).map((each) => each(scope, left.columns, right.columns)),
        ...(more ? [more(own)] : []),
      ];
      return {
        sql: `${left.sql} ${type} ${right.sql} ON ${tests.join(at % 12 === 11 ? ' OR ' : ' AND ')}`,
        columns: /SEMI|ANTI/.test(type) ? left.columns : columns,
      };
    },
  );
  const cross = shape([relation], (scope, write, left) => {
    const right = write(scope);
    return { sql: `${left.sql} CROSS JOIN ${right.sql}`, columns: [...left.columns, ...right.columns] };
  });
  const lateral = shape([words('JOIN', 'LEFT JOIN'), derived], (scope, type, write, left) => {
    const right = write(inside({ ...scope, columns: left.columns }));
    return { sql: `${left.sql} ${type} LATERAL ${right.sql} ON true`, columns: [...left.columns, ...right.columns] };
  });
  const join = choice('query', 4, [16, joinOn], [1, cross], [1, lateral]);

  return {
    relation: choice('query', 4, [16, table], [4, derived], [1, values], [2, nested]),
    join: shape([join], (scope, write, left) => (scope.isFull() ? left : { ...write(scope, left), isJoin: true })),
    from: choice(
      'from',
      5,
      [1, relation],
      [1, shape([from, tie('join')], (scope, left, join) => join(scope, left(scope)))],
    ),
    /** FROM and WHERE, with the scope that they give. A subquery is mostly correlated. */
    source: shape([from, maybe(link), maybe(link, 8), maybe(test)], (scope, write, uncorrelated, within, filter) => {
      const { sql, columns } = write(scope);
      const own = { ...scope, columns };
      const correlation = scope.outer.length > 0 ? uncorrelated?.(scope, columns, scope.outer) : undefined;
      const tests = [correlation, within?.(scope, columns, columns), filter?.(own)].filter(Boolean);
      return { sql: `FROM ${sql}${tests.length > 0 ? ` WHERE ${tests.join(' AND ')}` : ''}`, scope: own };
    }),
  };
}

function selects(tie) {
  const [query, value, test, source] = ['query', 'value', 'test', 'source'].map(tie);
  const { aggregate, overPeers, overRows } = calls(tie);
  const plain = shape(
    [words('', '', '', 'DISTINCT '), source, perColumn(value)],
    (outer, distinct, from, values, wanted) => {
      const { sql, scope } = from(outer);
      return `SELECT ${distinct}${listOf(scope, values, wanted)} ${sql}`;
    },
  );
  const grouped = shape(
    [source, several(index, 0, 3), words(...GROUPINGS), perColumn(aggregate), perColumn(value), maybe(test, 3)],
    (outer, from, ats, grouping, aggregates, values, having, wanted) => {
      const { sql, scope } = from(outer);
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
      `(${left(scope, wanted)}) ${operator} (${(right ?? other)(scope, wanted)})`,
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
      return `WITH ${name} AS ${hint}(${define(scope, all)}) ${write(reading(scope, name, all), wanted)}`;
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
          const { sql, scope } = from(outer);
          return `SELECT ${call(scope, wanted)} ${sql}`;
        }),
      ],
      [1, shape([plain, direction], (scope, write, way, wanted) => `${write(scope, wanted)} ORDER BY 1${way} LIMIT 1`)],
    ),
  };
}

const { query } = fc.letrec((tie) => ({ ...expressions(tie), ...relations(tie), ...selects(tie) }));

export const queriesOn = (tables) => fc.tuple(query, kinds).map(([write, wanted]) => write(scopeOf(tables), wanted));
