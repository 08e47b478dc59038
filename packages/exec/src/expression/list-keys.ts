/** Whatever compares, hashes or sorts texts does so for lists too, by way of bytes that compare as the lists do. */

import {
  compact,
  type DataType,
  type Flat,
  flat,
  flatten,
  type ListType,
  type ListVector,
  laneBytes,
  laneOfType,
  list,
  type ScalarType,
  type ScalarVector,
  unlessEmpty,
  VARCHAR,
  type Vector,
  widen,
} from '@ordinaldb/columns';
import { F64, I128, SPAN, type Workspace } from '@ordinaldb/runtime';

/** Equal integers may come in different lanes, so all go to the widest. */
const keyLane = (lane: number): number => (lane === F64 || lane === SPAN ? lane : I128);

export const comparableType = (type: DataType): ScalarType => (type.kind === 'list' ? VARCHAR : type);

/** Lists as their keys, and any other vector as it is. */
export function comparable(space: Workspace, vector: Vector): ScalarVector {
  if (vector.form !== 'list') return vector;
  const { spans, items } = compact(space, vector);
  const given = flatten(space, items);
  const { lane, address, length, nulls } = widen(space, given, keyLane(given.lane));
  const bytes = space.allocate(lane === SPAN ? 2 * (length + space.kernels.totalLength(address, length)) : 17 * length);
  const keys = space.allocate(spans.length * 8);
  space.kernels.encodeLists(spans.address, spans.length, lane, address, nulls, bytes, keys);
  return flat(SPAN, keys, spans.length, spans.nulls);
}

export function listsOfKeys(space: Workspace, { address, length, nulls }: Flat, { item }: ListType): ListVector {
  const { kernels } = space;
  const lane = keyLane(laneOfType(item));
  const count = kernels.decodeLists(address, length, lane, 0, 0, 0, 0);
  const [values, nullItems, spans] = [
    space.zeroed(count * laneBytes(lane)),
    space.zeroed(count),
    space.allocate(length * 8),
  ];
  const bytes = lane === SPAN ? space.allocate(kernels.totalLength(address, length)) : 0;
  kernels.decodeLists(address, length, lane, values, nullItems, bytes, spans);
  const items = flat(lane, values, count, unlessEmpty(space, nullItems, count));
  return list(flat(SPAN, spans, length, nulls), widen(space, items, laneOfType(item)));
}
