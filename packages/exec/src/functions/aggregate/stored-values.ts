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
export function ownTexts({ heap }: Workspace, target: Allocator, groups: Uint32Array, offset: number): void {
  const { u32, u8 } = heap;
  const lacks = (at: number): number => (u32[at + 1] > u32[at + 3] ? Math.ceil(u32[at + 1] * 1.25) : 0);
  const needed = groups.reduce((sum, group) => sum + lacks((group + offset) >>> 2), 0);
  let next = needed && target.allocate(needed);
  for (const group of groups) {
    const at = (group + offset) >>> 2;
    const bytes = lacks(at);
    if (bytes > 0) {
      u32[at + 2] = next;
      u32[at + 3] = bytes;
      next += bytes;
    }
    const [from, length, to] = [u32[at], u32[at + 1], u32[at + 2]];
    if (length > 64) u8.copyWithin(to, from, from + length);
    else for (let byte = 0; byte < length; byte++) u8[to + byte] = u8[from + byte];
    u32[at] = to;
  }
}
