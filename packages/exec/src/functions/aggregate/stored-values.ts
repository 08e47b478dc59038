/**
 * Values of any type inside a state. A text is its span and then `room:u32 roomBytes:u32`: the place that it was copied
 * to, which the next one may reuse.
 */

import {
  type DataType,
  type Flat,
  flatten,
  laneBytes,
  laneOfType,
  type Vector,
  widen,
  withNulls,
} from '@ordinaldb/columns';
import { type Allocator, I64, SPAN, type Workspace } from '@ordinaldb/runtime';
import { comparable, comparableType } from '../../expression/list-keys.ts';

export const storedLane = (type: DataType): number => Math.max(I64, laneOfType(comparableType(type)));
export const fieldBytes = (lane: number): number => (lane === SPAN ? 16 : laneBytes(lane));

/** Values as a state holds them, with zeros for NULL. */
export function stored(space: Workspace, vector: Vector, lane: number): Flat {
  const values = widen(space, flatten(space, comparable(space, vector)), lane);
  return withNulls(space, values, values.nulls);
}

/** Copies the texts that some groups point to into room of their own. */
export function ownTexts(
  { kernels }: Workspace,
  target: Allocator,
  groups: number,
  count: number,
  offset: number,
): void {
  const needed = kernels.roomForTexts(groups, offset, count);
  kernels.ownTexts(groups, offset, count, needed && target.allocate(needed));
}
