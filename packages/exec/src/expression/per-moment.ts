/**
 * A function of a date or a time runs once for each distinct value of a batch. Most cannot tell apart the times within
 * a minute, an hour or a day, so those are first made one value.
 */

import {
  coded,
  concatFlat,
  EntryDictionary,
  flat,
  flatten,
  gather,
  Interner,
  isTemporal,
  type ScalarType,
  sequence,
  type Vector,
  widen,
} from '@ordinaldb/columns';
import { I32, I64, type Workspace } from '@ordinaldb/runtime';
import { scalarFunction } from '../functions/scalar/catalog.ts';
import type { Call } from '../plan/expression.ts';

/** The operand that it applies to: the only one that is not constant, if that is a date or a time. */
export function momentOperand({ args }: Call): number {
  const varying = args.filter(({ kind }) => kind !== 'constant');
  return varying.length === 1 && isTemporal(varying[0].type) ? args.indexOf(varying[0]) : -1;
}

export function perMoment(
  space: Workspace,
  expression: Call,
  evaluate: (moments: Vector) => Vector,
): (moments: Vector) => Vector {
  const type = expression.args[momentOperand(expression)].type as ScalarType;
  const grain = (type.kind === 'timestamp' && scalarFunction(expression.name)?.grain?.(expression)) || 1n;
  return (vector) => {
    const { address, length, nulls } = widen(space, flatten(space, vector), I64);
    const [runs, starts] = [space.allocate(length * 4), space.allocate(length * 8)];
    const runCount = space.kernels.roundedRuns(address, nulls, length, grain, runs, starts);
    const interner = new Interner(space, type);
    const runCodes = concatFlat(space, [sequence(space, 0, 1), interner.codesOf(flat(I64, starts, runCount))]);
    const codes = gather(space, runCodes, flat(I32, runs, length));

    const { entries } = interner;
    const isNull = space.zeroed(entries.length);
    space.heap.u8[isNull] = 1;
    const results = evaluate(flat(I64, entries.address, entries.length, isNull));
    // Codes can stand for the results if NULL gave NULL, and nothing else did.
    const isStrict =
      results.form === 'flat' &&
      results.nulls &&
      space.heap.u8[results.nulls] &&
      space.kernels.countMask(results.nulls, results.length) === 1;
    if (!isStrict) return gather(space, results, codes);
    return coded(codes, new EntryDictionary({ ...results, nulls: 0 }), nulls !== 0);
  };
}
