/** Times mostly come in order, so a function that ignores their small units need only see one time of each run. */

import { type Flat, flat, flatten, gather, type ScalarVector, slice, widen } from '@ordinaldb/columns';
import { I32, I64 } from '@ordinaldb/runtime';
import type { Implementation } from '../function.ts';

/**
 * For a function whose arguments are constants but for the timestamp at `position`, and which gives one value, never
 * NULL, for all the times that round down to the same multiple of `micros`.
 */
export function perRun(position: number, micros: number, implement: Implementation): Implementation {
  return (call) => {
    const apply = implement(call);
    return (space, args, length) => {
      const { address, nulls } = widen(space, flatten(space, args[position] as ScalarVector), I64);
      const [runs, starts] = [space.allocate(4 * length), space.allocate(8 * length)];
      const count = space.kernels.roundedRuns(address, nulls, length, BigInt(micros), runs, starts);
      if (count === 0) return apply(space, args, length);
      const firsts = args.map((arg, index) => (index === position ? flat(I64, starts, count) : slice(arg, 0, count)));
      const results: Flat = flatten(space, apply(space, firsts, count) as ScalarVector);
      return { ...gather(space, results, flat(I32, runs, length)), nulls };
    };
  };
}
