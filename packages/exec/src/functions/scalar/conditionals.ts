/** Functions that choose among their arguments, all of which are evaluated. What must be lazy is a CASE. */

import {
  BLOB,
  combine,
  type Flat,
  flatten,
  INTEGER,
  type ListVector,
  list,
  nullsOf,
  VARCHAR,
  type Vector,
  withNulls,
} from '@ordinaldb/columns';
import { AND_NOT, EQUAL, GREATER, LESS, OR, OrdinalError, type Workspace } from '@ordinaldb/runtime';
import { choose } from '../../expression/choose.ts';
import { compareFlat } from '../../expression/comparisons.ts';
import { comparable } from '../../expression/list-keys.ts';
import { commonType } from '../coercion.ts';
import { boxed } from './boxed.ts';
import { aliased, define, fixed, internal } from './define.ts';
import type { Functions, ScalarFunction } from './function.ts';
import { countsOf, singletons } from './lists/items.ts';
import { joinTexts } from './text/building.ts';
import { tryFunction } from './try.ts';

/** Folds arguments of one type from the left. */
function folding(step: (space: Workspace, best: Vector, next: Vector) => Vector): ScalarFunction {
  return define(
    (args) => {
      const type = commonType(args);
      return type && { parameters: args.map(() => type), returns: type };
    },
    () => (space, args) =>
      args
        .map((arg): Vector => (arg.form === 'list' ? arg : flatten(space, arg)))
        .reduce((best, next) => step(space, best, next)),
    { takesNulls: true },
  );
}

/** The rows where neither is NULL and the comparison has one of the outcomes. */
function holds(space: Workspace, left: Vector, outcomes: number, right: Vector): number {
  const [a, b] = [left, right].map((vector) => flatten(space, comparable(space, vector)));
  const { address, nulls, length } = compareFlat(space, a, b, 1, outcomes);
  return nulls ? combine(space, AND_NOT, address, nulls, length) : address;
}

function extreme(outcome: number): ScalarFunction {
  return folding((space, best, next) => {
    const [isBetter, isMissing] = [holds(space, next, outcome, best), nullsOf(space, best)];
    return choose(space, isMissing ? combine(space, OR, isBetter, isMissing, best.length) : isBetter, next, best);
  });
}

/** The key of a list of one value says where it ends. A whole list's does not, so its length goes first. */
function keysOf(space: Workspace, vector: Vector): Flat[] {
  const keyOf = (lists: ListVector): Flat => comparable(space, lists) as Flat;
  return vector.form === 'list'
    ? [keyOf(singletons(space, countsOf(space, vector))), keyOf(vector)]
    : [keyOf(singletons(space, vector))];
}

export const CONDITIONALS: Functions = {
  try: tryFunction,
  greatest: extreme(GREATER),
  least: extreme(LESS),
  nullif: folding((space, value, unwanted) => {
    const isEqual = holds(space, value, EQUAL, unwanted);
    return value.form === 'list'
      ? list(withNulls(space, value.spans, isEqual), value.items)
      : withNulls(space, value, isEqual);
  }),
  coalesce: aliased(
    ['ifnull', 'nvl'],
    folding((space, value, next) => {
      const isMissing = nullsOf(space, value);
      return isMissing ? choose(space, isMissing, next, value) : value;
    }),
  ),
  /** Bytes that are equal for rows that are not distinct. */
  row_key: internal(
    define(
      (args) => ({ parameters: args.map(({ type }) => type), returns: BLOB }),
      () => (space, args) =>
        joinTexts(
          space,
          args.flatMap((arg) => keysOf(space, arg)),
          0,
        ),
      { takesNulls: true },
    ),
  ),
  /** Fails with a message. It is volatile so that it stays where it was written. In a CASE it takes the type of the other results. */
  error: fixed(
    [VARCHAR],
    INTEGER,
    boxed(() => (message: string) => {
      throw new OrdinalError('BAD_VALUE', message);
    }),
    { volatile: true },
  ),
};
