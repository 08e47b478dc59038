/**
 * Implementations over `Value`s: strings, bigints and arrays. They cost some 100 ns a row, so they are for the rows that
 * `eachRow` cannot decide, such as integers past 2^53, and for work that is far dearer than that.
 */

import { type DataType, exactRange, isBig, typeName, type Value, valuesOf, vectorOf } from '@ordinaldb/columns';
import { OrdinalError } from '@ordinaldb/runtime';
import type { Call } from '../../plan/expression.ts';
import type { Implementation, Traits } from './function.ts';

/** Its parameters are typed as the values that its signature lets through. */
type ValueFunction = (...values: never[]) => Value;

const ROWS_PER_CHECK = 256;

export function boxed(prepare: (call: Call) => ValueFunction, { takesNulls }: Traits = {}): Implementation {
  return (call) => {
    const apply = prepare(call) as (...values: Value[]) => Value;
    return (space, vectors, length) => {
      const columns = call.args.map((arg, index) =>
        arg.kind === 'constant' ? undefined : valuesOf(space, vectors[index], arg.type),
      );
      const values = call.args.map((arg) => (arg.kind === 'constant' ? arg.value : null));
      const results = new Array<Value>(length);
      for (let row = 0; row < length; row++) {
        if (row % ROWS_PER_CHECK === 0) space.checkStop();
        for (let arg = 0; arg < values.length; arg++) if (columns[arg]) values[arg] = (columns[arg] as Value[])[row];
        results[row] = !takesNulls && values.includes(null) ? null : apply(...values);
      }
      return vectorOf(space, results, call.type);
    };
  };
}

export function overflow(type: DataType, operation: string): OrdinalError {
  return new OrdinalError('OVERFLOW', `Overflow in ${operation}: the result does not fit in ${typeName(type)}.`);
}

/** Passes on the results of an operation that fit its exact type, in that type's form. */
export function fitting(type: DataType, operation: string): (result: number | bigint) => number | bigint {
  const box: (value: number | bigint) => number | bigint = isBig(type) ? BigInt : Number;
  const [least, greatest] = exactRange(type).map((bound) => box(bound));
  return (result) => {
    // An integer has no negative zero.
    if (result >= least && result <= greatest) return box(result || 0);
    throw overflow(type, operation);
  };
}
