/**
 * An implementation that is one kernel over flat vectors. The kernel decides the usual rows and lists the others, which
 * go to a slower implementation. That one also raises every error, so a kernel needs to know of none.
 */

import {
  eitherNull,
  type Flat,
  flat,
  flatten,
  laneBytes,
  narrow,
  type ScalarVector,
  unlessEmpty,
  widen,
} from '@ordinaldb/columns';
import { assert, I32, I64, I128, SPAN, type Workspace } from '@ordinaldb/runtime';
import { decideRows } from './each-row.ts';
import type { Implementation, VectorFunction } from './function.ts';

/** In place of a lane: an argument that the kernel does not read, such as a constant that was prepared. */
export const UNREAD = -1;

/**
 * `rows` are the parameters that such kernels share: their number, the address of the results, and that of the I32 list
 * of the others. It gives the length of that list, or nothing. It sees the rows of NULLs too, which hold any number.
 */
export type RowKernel = (
  space: Workspace,
  args: readonly number[],
  ...rows: [count: number, out: number, others: number]
  // biome-ignore lint/suspicious/noConfusingVoidType: a kernel that leaves no rows returns nothing.
) => number | void;

/** The kernel takes its arguments in `lanes`. A batch with an integer that is too wide for its lane goes to `otherwise`. */
export function byKernel(
  lanes: readonly number[],
  resultLane: number,
  kernel: RowKernel,
  otherwise?: Implementation,
): Implementation {
  return (call) => {
    // It is prepared at once, since it is what refuses a bad constant.
    const general = otherwise?.(call);
    const rest: VectorFunction = (...given) => {
      assert(general, 'a kernel that leaves rows has a fallback');
      return general(...given);
    };
    return (space, vectors, length) => {
      const given = vectors.map((vector, index) =>
        lanes[index] === I128 ? flatten(space, vector) : narrow(space, flatten(space, vector as ScalarVector)),
      );
      if (given.some(({ lane }, index) => lane === I128 && lanes[index] === I64)) return rest(space, given, length);
      const args = given.map((values, index) => (lanes[index] < 0 ? 0 : widen(space, values, lanes[index]).address));
      const nulls = given.reduce((mask, values) => eitherNull(space, mask, values.nulls, length), 0);
      const [out, others] = [space.allocate(length * laneBytes(resultLane)), space.allocate(length * 4)];
      const otherCount = kernel(space, args, length, out, others);
      if (nulls && resultLane === SPAN) space.kernels.overwrite(8, out, nulls, length, 0n);
      if (!otherCount) return flat(resultLane, out, length, nulls);
      const results = flat(resultLane, out, length, nulls ? space.clone(nulls, length) : space.zeroed(length));
      const all: Flat = decideRows(space, results, flat(I32, others, otherCount), given, rest, call.type);
      return { ...all, nulls: unlessEmpty(space, all.nulls, length) };
    };
  };
}
