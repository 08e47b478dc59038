/**
 * A JSON path whose values are all plain integers of 32 bits can also be read as an INTEGER column, whose id is minus the
 * path's. Only its bounds are stored. A block is made of the path's ordinals and terms when it is first read,
 * and is then cached, so that a filter or a sum costs what it does on an ordinary column.
 */

import {
  type Coded,
  type Flat,
  flat,
  flatten,
  gather,
  INTEGER,
  laneBytes,
  laneOfRange,
  nullsOf,
  sequence,
  widen,
} from '@ordinaldb/columns';
import { type Allocator, I32, type Workspace } from '@ordinaldb/runtime';
import type { ColumnFooter, PathFooter } from './footer.ts';

const [MINUS, ZERO] = Buffer.from('-0');

export const integerPathId = (pathId: number): number => -pathId;

/** The values of some texts, unless one is not an INTEGER as SQL would write it. An empty text, a NULL's, gives 0. */
export function integersOf(space: Workspace, { address, length }: Flat): Flat | undefined {
  const { u8, buffer } = space.heap;
  const spans = new Uint32Array(buffer, address, 2 * length);
  const values = new Int32Array(buffer, space.allocate(4 * length), length);
  for (let row = 0; row < length; row++) {
    const end = spans[2 * row] + spans[2 * row + 1];
    const isNegative = end > spans[2 * row] && u8[spans[2 * row]] === MINUS;
    let at = spans[2 * row] + Number(isNegative);
    if (isNegative && u8[at] === ZERO) return undefined;
    let size = 0;
    for (; at < end; at++) {
      const digit = u8[at] - ZERO;
      if (digit < 0 || digit > 9) return undefined;
      size = size * 10 + digit;
    }
    const value = isNegative ? -size : size;
    values[row] = value;
    if (values[row] !== value) return undefined;
  }
  return flat(I32, values.byteOffset, length);
}

export function integerFooter({ id, blocks, integers }: PathFooter): ColumnFooter[] {
  if (!integers) return [];
  const bounded = blocks.map(({ chunk, valueCount, nullCount }, block) => {
    const [min, max] = integers[block];
    return { chunk, valueCount, nullCount, min, max };
  });
  return [{ id: integerPathId(id), type: INTEGER, blocks: bounded }];
}

/** `texts` is the path's block, and `min` and `max` are those of the integer column's. */
export function integerBlock(
  space: Workspace,
  texts: Coded,
  { min = 0, max = 0 }: ColumnFooter['blocks'][0],
  target: Allocator,
): Flat {
  const { codes, dictionary, length } = texts;
  const read = (some: Flat): Flat => integersOf(space, some) as Flat;
  const values =
    dictionary.size < length
      ? gather(space, read(dictionary.decode(space, sequence(space, 0, dictionary.size))), codes)
      : read(flatten(space, texts));
  const { lane, address } = widen(space, values, laneOfRange(min as number, max as number));
  const nulls = nullsOf(space, texts);
  return flat(lane, target.clone(address, length * laneBytes(lane)), length, nulls && target.clone(nulls, length));
}
