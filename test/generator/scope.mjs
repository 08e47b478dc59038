/**
 * An arbitrary here gives a function from a scope to SQL, so that one shape suits any tables and shrinks part by part.
 *
 *   scope  := { tables, columns, outer, newName(), newParameter(), fill(), isFull() }    `outer` are of the queries around
 *   column := { sql, kind, isLocal? }                            a subquery cannot read a local one, such as `count(*)`
 */
import fc from 'fast-check';
import { LITERALS } from './tables.mjs';

const MAX_COLUMNS = 4;
/** Once a query has named this many relations it takes no more, which bounds its rows. */
const MAX_RELATIONS = 8;

export const index = fc.nat(59);
export const pick = (items, at) => items[at % items.length];
export const words = (...all) => fc.constantFrom(...all);
export const maybe = (arbitrary, oneIn = 2) =>
  fc.oneof({ withCrossShrink: true }, { arbitrary: fc.constant(undefined), weight: oneIn - 1 }, arbitrary);
export const several = (arbitrary, minLength, maxLength) => fc.array(arbitrary, { minLength, maxLength });

export const kind = words(...Array(5).fill('integer'), 'text', 'text', ...Object.keys(LITERALS));

/** One of some `[weight, arbitrary]`. The first is the simplest, and the only one past `maxDepth` nested choices. */
export function choice(depthIdentifier, maxDepth, ...options) {
  const weighted = options.map(([weight, arbitrary]) => ({ weight, arbitrary }));
  return fc.oneof({ depthIdentifier, maxDepth, depthSize: 'xlarge', withCrossShrink: true }, ...weighted);
}

/** `write` gets the scope and a value of each part, then whatever else the caller passes. */
export const shape = (parts, write) =>
  fc.tuple(...parts).map(
    (values) =>
      (scope, ...more) =>
        write(scope, ...values, ...more),
  );

export function scopeOf(tables) {
  let count = 0;
  let parameterCount = 0;
  return {
    tables,
    columns: [],
    outer: [],
    newName: () => `r${++count}`,
    newParameter: () => `x${++parameterCount}`,
    fill: () => {
      count += MAX_RELATIONS;
    },
    isFull: () => count >= MAX_RELATIONS,
  };
}

/** The scope of a subquery. */
export const inside = (scope) => ({
  ...scope,
  losesTotals: false,
  columns: [],
  outer: [...scope.columns.filter(({ isLocal }) => !isLocal), ...scope.outer],
});

/**
 * The scope below a set operation, a DISTINCT or an aggregate that may be `list`. There, DuckDB loses the row of NULLs
 * that a correlated aggregate gives as the total of no rows, so no aggregate with a total is correlated.
 */
export const losingTotals = (scope) => ({ ...scope, losesTotals: true });

/** A column of the kind, or a literal if there is none. */
export function columnOf(columns, wanted, at) {
  const fitting = columns.filter((column) => column.kind === wanted);
  return fitting.length > 0 ? pick(fitting, at).sql : pick(LITERALS[wanted], at);
}

export const kinds = several(kind, 0, MAX_COLUMNS - 1).map((more) => ['integer', ...more]);
export const perColumn = (arbitrary) => several(arbitrary, MAX_COLUMNS, MAX_COLUMNS);
export const columnsOf = (all) => all.map((each, at) => ({ name: `c${at}`, kind: each }));
export const listOf = (scope, values, wanted) =>
  wanted.map((each, at) => `${values[at](scope, each)} AS c${at}`).join(', ');

/** A relation is `{ sql, columns }`. */
export function named(scope, sql, columns, names = '') {
  const alias = scope.newName();
  return {
    sql: `${sql} ${alias}${names}`,
    columns: columns.map((each) => ({ ...each, sql: `${alias}.${each.name}` })),
  };
}
