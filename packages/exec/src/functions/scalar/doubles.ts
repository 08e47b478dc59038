/**
 * The commonest functions of one number, as a few passes over a vector of doubles, two at a time. Integers and decimals
 * take part as the doubles that equal them. A batch for which a pass would not be exact goes to another implementation.
 */

import { DOUBLE, exactRange, flat, flatten, isFloating, narrow, widen } from '@ordinaldb/columns';
import { assert, F64, I64, type Kernels } from '@ordinaldb/runtime';
import { byKernel } from './by-kernel.ts';
import type { Implementation, VectorFunction } from './function.ts';

/** So many doubles stay in the processor's nearest cache from one pass to the next. */
const CACHED_ROWS = 2048;

/** Says whether it vouches for its results. `from` may be `to`. */
export type Pass = (kernels: Kernels, from: number, length: number, to: number) => boolean;

/** `operation` is a way to round, or ABSOLUTE, NEGATIVE or SQUARE_ROOT. */
export function mapping(operation: number, needsFinite = false): Pass {
  return (kernels, from, length, to) => kernels.mapDoubles(operation, from, length, to) === 1 || !needsFinite;
}

export function scaling(factor: number, divisor = 1): Pass {
  return (kernels, from, length, to) => {
    kernels.scaleDoubles(from, length, factor, divisor, to);
    return true;
  };
}

/** It vouches only for finite results. */
export const toFloats: Pass = (kernels, from, length, to) => kernels.roundToFloats(from, length, to) === 1;

/** Rounds the DOUBLEs that an implementation gives to FLOATs. One that is too large becomes infinite. */
export function asFloats(implement: Implementation): Implementation {
  return (call) => {
    const apply = implement({ ...call, type: DOUBLE });
    return (space, args, length) => {
      const { address, nulls } = flatten(space, apply(space, args, length));
      const out = space.allocate(length * 8);
      space.kernels.roundToFloats(address, length, out);
      return flat(F64, out, length, nulls);
    };
  };
}

/** A double's result by its class: for zero, a finite number, an infinity and NaN, and then for the same with a minus. */
export function byClass(lane: number, ...results: number[]): Implementation {
  const [table] = new BigInt64Array(Int8Array.from(results).buffer);
  return byKernel([F64], lane, ({ kernels }, [values], count, out) =>
    kernels.classifyDoubles(values, count, table, lane, out),
  );
}

/** Over a call's first argument. For an exact result, the passes must leave whole numbers. A FLOAT result is not rounded. */
export function inPasses(given: readonly Pass[], otherwise?: Implementation): Implementation {
  return (call) => {
    const passes = [...given];
    if (!isFloating(call.args[0].type))
      passes.unshift((kernels, from, length, to) => kernels.integersToDoubles(from, length, to) === 1);
    if (!isFloating(call.type)) {
      const [least, greatest] = exactRange(call.type).map(Number);
      passes.push((kernels, from, length, to) => kernels.doublesToIntegers(from, length, least, greatest, to) === 1);
    }
    let general: VectorFunction | undefined;
    return (space, [first, ...others], length) => {
      const values = narrow(space, flatten(space, first));
      if (values.lane <= I64 || values.lane === F64) {
        const { address } = widen(space, values, Math.max(I64, values.lane));
        const out = space.allocate(length * 8);
        let done = 0;
        for (; done < length; done += CACHED_ROWS) {
          const [from, count, to] = [address + done * 8, Math.min(CACHED_ROWS, length - done), out + done * 8];
          if (!passes.every((pass, index) => pass(space.kernels, index === 0 ? from : to, count, to))) break;
        }
        if (done >= length) return flat(isFloating(call.type) ? F64 : I64, out, length, values.nulls);
      }
      assert(otherwise, 'passes that can decline have a fallback');
      general ??= otherwise(call);
      return general(space, [values, ...others], length);
    };
  };
}
