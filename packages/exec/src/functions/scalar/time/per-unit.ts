import { coded, EntryDictionary, flat, flatten, floorDivide, narrow, repeat, widen } from '@ordinaldb/columns';
import { I32, I64 } from '@ordinaldb/runtime';
import { boundsOf } from '@ordinaldb/storage';
import type { Implementation } from '../function.ts';

/**
 * Where a batch spans far fewer units than it has rows, runs a function of a time once for each of those units, and
 * gives the rows codes into the results. A unit is so many of the integers that the time is stored as, and the function
 * has one result for all the times in it. Its other arguments are constants, and it gives NULL only for NULL.
 */
export function perUnit(unit: number, implement: Implementation): Implementation {
  const width = BigInt(unit);
  return (call) => {
    const apply = implement(call);
    if (call.args.slice(1).some(({ kind }) => kind !== 'constant')) return apply;
    return (space, [vector, ...others], length) => {
      const times = narrow(space, flatten(space, vector));
      const [first, last] = boundsOf(space, times).map((bound) => floorDivide(bound, width));
      const count = Number(last - first) + 1;
      if (!(count > 0 && count <= length / 2 && Math.abs(Number(first * width)) < 2 ** 62))
        return apply(space, [times, ...others], length);
      const starts = space.allocate(count * 8);
      const series = space.store(BigInt64Array.of(first * width, width, BigInt(count) << 32n));
      space.kernels.fillSeries(series, series + 8, series + 16, 1, starts);
      const constants = others.map((other) => repeat(space, other, count));
      const results = flatten(space, apply(space, [flat(I64, starts, count), ...constants], count));
      if (results.nulls) return apply(space, [times, ...others], length);
      const codes = space.allocate(length * 4);
      space.kernels.codesOfUnits(widen(space, times, I64).address, length, first * width, unit, codes);
      if (times.nulls) space.kernels.overwrite(4, codes, times.nulls, length, 0n);
      return coded(flat(I32, codes, length), EntryDictionary.ofTerms(space, results), times.nulls !== 0);
    };
  };
}
