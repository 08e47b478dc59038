/**
 * A function of a date or a time runs once for each distinct value of a batch. Most cannot tell apart the times within
 * a minute, an hour or a day, so those are first made one value.
 */

import { I64, type Workspace } from '@ordinaldb/runtime';
import {
  flat,
  flatten,
  gather,
  Interner,
  isTemporal,
  MICROS_PER_DAY,
  type ScalarType,
  slice,
  type Vector,
  widen,
} from '@ordinaldb/storage';
import { scalarFunction } from '../functions/catalog.ts';
import type { Call, Cast } from '../plan/expression.ts';

/** The operand that it applies to: the only one that is not constant, if that is a date or a time. */
export function momentOperand({ args }: Call | Cast): number {
  const varying = args.filter(({ kind }) => kind !== 'constant');
  return varying.length === 1 && isTemporal(varying[0].type) ? args.indexOf(varying[0]) : -1;
}

function grainOf(expression: Call | Cast): bigint {
  if (expression.kind === 'cast') return expression.type.kind === 'date' ? MICROS_PER_DAY : 1n;
  return scalarFunction(expression.name)?.grain?.(expression) ?? 1n;
}

export function perMoment(
  space: Workspace,
  expression: Call | Cast,
  evaluate: (moments: Vector) => Vector,
): (moments: Vector) => Vector {
  const type = expression.args[momentOperand(expression)].type as ScalarType;
  const grain = type.kind === 'timestamp' ? grainOf(expression) : 1n;
  return (vector) => {
    const { address, length, nulls } = widen(space, flatten(space, vector), I64);
    const rounded = space.allocate(length * 8);
    space.kernels.roundDown(address, length, grain, rounded);
    const interner = new Interner(space, type);
    const codes = interner.codesOf(flat(I64, rounded, length, nulls));
    // Code 0 is NULL's. Where there is none it repeats the first moment, so that the results need no mask.
    const { entries } = interner;
    const isNull = nulls && space.zeroed(entries.length);
    if (isNull) space.heap.u8[isNull] = 1;
    else space.heap.copy(entries.address, slice(entries, 1, 1).address, 8);
    return gather(space, evaluate(flat(I64, entries.address, entries.length, isNull)), codes);
  };
}
