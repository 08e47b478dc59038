/** `TRY(expression)`, which is NULL for the rows where a value makes the expression fail. The expression is the call's lambda. */

import { concat, slice, type Vector, vectorOf } from '@ordinaldb/columns';
import { OrdinalError } from '@ordinaldb/runtime';
import type { Implementation, ScalarFunction, VectorFunction } from './function.ts';

/** Rows are tried in so many parts once they have failed together. */
const PART_COUNT = 8;

const isOfValue = (error: unknown): boolean =>
  error instanceof OrdinalError && (error.code === 'BAD_VALUE' || error.code === 'OVERFLOW');

const attempt: Implementation = ({ type }, body) => {
  const evaluate: VectorFunction = (space, args, length) => {
    try {
      return (body as VectorFunction)(space, args, length);
    } catch (error) {
      if (!isOfValue(error)) throw error;
    }
    if (length === 1) return vectorOf(space, [null], type);
    space.checkStop();
    const partRows = Math.ceil(length / PART_COUNT);
    const parts: Vector[] = [];
    for (let first = 0; first < length; first += partRows) {
      const count = Math.min(partRows, length - first);
      parts.push(
        evaluate(
          space,
          args.map((arg) => slice(arg, first, count)),
          count,
        ),
      );
    }
    return concat(space, parts);
  };
  return evaluate;
};

export const tryFunction: ScalarFunction = { resolve: () => undefined, implement: attempt, takesNulls: true };
