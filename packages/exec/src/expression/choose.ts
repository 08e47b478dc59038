import {
  concat,
  flat,
  flatten,
  gather,
  laneBytes,
  sequence,
  unlessEmpty,
  type Vector,
  widen,
} from '@ordinaldb/columns';
import { U8, type Workspace } from '@ordinaldb/runtime';

/** The rows of `chosen` where the mask is set, and those of `other` elsewhere. */
export function choose(space: Workspace, mask: number, chosen: Vector, other: Vector): Vector {
  const { length } = chosen;
  if (chosen.form === 'list') {
    const places = sequence(space, 0, length);
    space.kernels.addressPart(U8, mask, 0, length, 0, length, 0, places.address);
    return gather(space, concat(space, [other, chosen]), places);
  }
  const [left, right] = [flatten(space, chosen), flatten(space, other)];
  const lane = Math.max(left.lane, right.lane);
  const blend = (width: number, first: number, second: number): number => {
    const out = space.allocate(length * width);
    space.kernels.blend(width, mask, first, second, length, out);
    return out;
  };
  const nulls =
    (left.nulls || right.nulls) && blend(1, left.nulls || space.zeroed(length), right.nulls || space.zeroed(length));
  const values = blend(laneBytes(lane), widen(space, left, lane).address, widen(space, right, lane).address);
  return flat(lane, values, length, unlessEmpty(space, nulls, length));
}
