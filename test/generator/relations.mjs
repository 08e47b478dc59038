/** What stands in FROM, as `(scope) => { sql, columns }`, and joins, which also take the relation on their left. */
import fc from 'fast-check';
import { comparison } from './expressions.mjs';
import { reshaped } from './reshaping.mjs';
import {
  choice,
  columnOf,
  columnsOf,
  index,
  inside,
  kind,
  kinds,
  maybe,
  named,
  perColumn,
  pick,
  several,
  shape,
  words,
} from './scope.mjs';
import { LITERALS } from './tables.mjs';

export const JOINS = [
  'JOIN',
  'JOIN',
  'JOIN',
  'LEFT JOIN',
  'LEFT JOIN',
  'RIGHT JOIN',
  'FULL JOIN',
  'SEMI JOIN',
  'ANTI JOIN',
];
const RANGED_COPIES = 12;
const inequality = words('>=', '>', '<=', '<');

/** Compares a column of each. */
export const link = shape(
  [kind, index, fc.oneof(words('=', '=', '=', 'IS NOT DISTINCT FROM'), words('='), comparison), index],
  (_, of, a, operator, b, left, right) => {
    const shared = [left, right].every((columns) => columns.some((column) => column.kind === of)) ? of : 'integer';
    return `${columnOf(left, shared, a)} ${operator} ${columnOf(right, shared, b)}`;
  },
);

export function relations(tie) {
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
  /** The right rows are repeated, since a join searches by ranges only where a key has many. No relation follows. */
  const ranged = shape(
    [words(...JOINS), table, kind, several(index, 4, 4), several(inequality, 2, 2), maybe(link, 3)],
    (scope, type, write, of, ats, operators, equal, left) => {
      const inner = write(scope);
      const copy = scope.newName();
      const items = inner.columns.map(
        ({ sql, name, kind }) => `${sql}${kind === 'integer' ? ` + ${copy}.n % 5` : ''} AS ${name}`,
      );
      const right = named(
        scope,
        `(SELECT ${items.join(', ')} FROM ${inner.sql}, range(${RANGED_COPIES}) ${copy}(n))`,
        inner.columns,
      );
      const shared = [left, right].every(({ columns }) => columns.some(({ kind }) => kind === of)) ? of : 'integer';
      const bounds = operators.map(
        (operator, at) =>
          `${columnOf(left.columns, shared, ats[at])} ${operator} ${columnOf(right.columns, shared, ats[at + 2])}`,
      );
      const tests = [
        ...bounds.slice(ats[0] % 4 === 0 ? 1 : 0),
        ...(equal ? [equal(scope, left.columns, right.columns)] : []),
      ];
      scope.fill();
      return {
        sql: `${left.sql} ${type} ${right.sql} ON ${tests.join(' AND ')}`,
        columns: /SEMI|ANTI/.test(type) ? left.columns : [...left.columns, ...right.columns],
      };
    },
  );
  /**
   * No two right rows have the same key and time, since either might be the nearest. They read no outer column, as DuckDB
   * then loses matches.
   */
  const asOf = shape(
    [words('JOIN', 'LEFT JOIN'), query, kind, index, index, inequality, fc.boolean()],
    (scope, type, write, wanted, key, time, operator, hasKey, left) => {
      const has = (of) => left.columns.some((column) => column.kind === of);
      if (!has('integer')) return { ...left, sql: `${left.sql} CROSS JOIN (SELECT 1) ${scope.newName()}` };
      const of = has(wanted) ? wanted : 'integer';
      const rows = `(${write({ ...scope, outer: [] }, ['integer', of])}) ${scope.newName()}`;
      const distinct = `(SELECT ${hasKey ? 'c0' : 'min(c0) AS c0'}, c1, count(*) AS c2 FROM ${rows} GROUP BY ALL)`;
      const right = named(scope, distinct, columnsOf(['integer', of, 'integer']));
      const equal = hasKey ? `${columnOf(left.columns, 'integer', key)} = ${right.columns[0].sql} AND ` : '';
      const nearest = `${columnOf(left.columns, of, time)} ${operator} ${right.columns[1].sql}`;
      return {
        sql: `${left.sql} ASOF ${type} ${right.sql} ON ${equal}${nearest}`,
        columns: [...left.columns, ...right.columns],
      };
    },
  );
  const unnested = shape([words('integer', 'text'), index], (scope, of, at, left) => {
    const right = named(scope, `unnest(${columnOf(left.columns, `${of}s`, at)})`, columnsOf([of]), '(c0)');
    return { sql: `${left.sql} CROSS JOIN ${right.sql}`, columns: [...left.columns, ...right.columns] };
  });
  const join = choice('query', 4, [16, joinOn], [1, cross], [1, lateral], [1, ranged], [2, asOf], [1, unnested]);

  return {
    relation: choice('query', 4, [16, table], [4, derived], [1, values], [2, nested], [2, reshaped(tie)]),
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
