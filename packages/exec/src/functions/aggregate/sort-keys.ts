/** Values of any type as doubles in the same order, so that one loop selects among them. */

import { flat, flatten, narrow, unlessEmpty, type Vector, withNulls } from '@ordinaldb/columns';
import { F64, I64, type Workspace } from '@ordinaldb/runtime';
import { boundsOf } from '@ordinaldb/storage';
import { asVector, doubles, integers, NO_ROW, numbersOf, pick, rank } from './arrays.ts';

export interface SortKeys {
  /** One for each row, in an array of their own. None is NaN. */
  readonly keys: Float64Array;
  /** Whether they are the values themselves, or their unscaled integers, rather than their ranks. */
  readonly areValues: boolean;
  /** The values that some keys stand for, and NULL for NaN. */
  valuesOf(keys: Float64Array): Vector;
}

/** The vector has no NULL. */
export function sortKeysOf(space: Workspace, vector: Vector): SortKeys {
  const { length } = vector;
  const keys = doubles(space, length);
  const values = vector.form === 'list' ? undefined : narrow(space, flatten(space, vector));
  const fitsDoubles = (): boolean => {
    if (!values || values.lane > F64) return false;
    if (values.lane === F64) return !numbersOf(space, values).values.includes(Number.NaN);
    return values.lane <= I64 && boundsOf(space, values).every((bound) => Number.isSafeInteger(Number(bound)));
  };
  if (values && fitsDoubles()) {
    keys.set(numbersOf(space, values).values);
    return {
      keys,
      areValues: true,
      valuesOf: (some) => (values.lane === F64 ? orNull(space, some) : asIntegers(space, some)),
    };
  }
  const { ranks, rows } = rank(space, vector);
  keys.set(ranks);
  const valuesOf = (some: Float64Array): Vector => {
    const picked = integers(space, some.length);
    for (let index = 0; index < some.length; index++)
      picked[index] = Number.isNaN(some[index]) ? NO_ROW : rows[some[index]];
    return pick(space, vector, picked);
  };
  return { keys, areValues: false, valuesOf };
}

/** The doubles, with NULL for NaN. */
function orNull(space: Workspace, numbers: Float64Array) {
  const nulls = space.allocate(numbers.length);
  const { u8 } = space.heap;
  for (let index = 0; index < numbers.length; index++) u8[nulls + index] = Number(Number.isNaN(numbers[index]));
  return withNulls(space, asVector(numbers), unlessEmpty(space, nulls, numbers.length));
}

/** The whole parts of doubles, with NULL for NaN. */
export function asIntegers(space: Workspace, numbers: Float64Array): Vector {
  const { address, length, nulls } = orNull(space, numbers);
  const out = space.allocate(length * 8);
  space.kernels.wholeDoubles(address, length, out);
  return flat(I64, out, length, nulls);
}
