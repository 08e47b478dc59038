/** From values as a file stores them to values of our types, a vector at a time. */

import { isAscii, isUtf8 } from 'node:buffer';
import {
  BIGINT,
  BLOB,
  exactRange,
  type Flat,
  flat,
  INTERVAL,
  laneBytes,
  type Scalar,
  type ScalarType,
  toFrameColumn,
  toVector,
  typeName,
  valuesOf,
  vectorOf,
} from '@ordinaldb/columns';
import { type Allocator, I128, type Workspace } from '@ordinaldb/runtime';
import { intervalOf, textOrHex } from './foreign.ts';

/** The result may share memory with `stored`. What it needs besides lies in `memory`. No row is NULL. */
export type Convert = (stored: Flat, space: Workspace, memory: Allocator) => Flat;

export const asStored: Convert = (stored) => stored;

/** For the rare types. `read` gets a `bigint` for an integer and a BLOB for bytes. */
export function eachValue<Stored>(
  from: 'integer' | 'bytes',
  type: ScalarType,
  read: (value: Stored) => Scalar | undefined,
): Convert {
  const checked = (value: unknown): Scalar => {
    const result = read(value as Stored);
    if (result === undefined) throw new Error(`a value is not a ${typeName(type)}`);
    return result;
  };
  return (stored, space, memory) =>
    vectorOf(memory, valuesOf(space, stored, from === 'bytes' ? BLOB : BIGINT).map(checked), type) as Flat;
}

export function intervalsOf(unit: 'months' | 'micros'): Convert {
  return eachValue('integer', INTERVAL, (count: bigint) =>
    unit === 'months' ? intervalOf(Number(count), 0, 0n) : intervalOf(0, 0, count),
  );
}

/** The least and the greatest of integers of at most 64 bits, of which some are not NULL. */
export function integerBounds(space: Workspace, { lane, address, nulls, length }: Flat): [bigint, bigint] {
  const out = space.allocate(16);
  space.kernels.bounds(lane, address, nulls, length, out);
  return [space.heap.data.getBigInt64(out, true), space.heap.data.getBigInt64(out + 8, true)];
}

/** For a type that does not use all of its lane. */
export function withinRange(type: ScalarType, convert: Convert = asStored): Convert {
  const [least, greatest] = exactRange(type);
  return (stored, space, memory) => {
    const values = convert(stored, space, memory);
    const [min, max] = values.length > 0 && values.lane !== I128 ? integerBounds(space, values) : [least, greatest];
    if (min < least || max > greatest) throw new Error(`a value does not fit ${typeName(type)}`);
    return values;
  };
}

/** Of spans that lie in order in one buffer, with nothing but ASCII between them. Each that is not UTF-8 becomes its hex. */
export const asText: Convert = (spans, space, memory) => {
  const { u32, u8 } = space.heap;
  const [first, end] = [spans.address >>> 2, (spans.address >>> 2) + 2 * spans.length];
  if (spans.length === 0) return spans;
  const bytes = u8.subarray(u32[first], u32[end - 2] + u32[end - 1]);
  let isText = isAscii(bytes);
  if (!isText && isUtf8(bytes)) {
    isText = true;
    for (let word = first; word < end; word += 2)
      if (u32[word + 1] > 0 && (u8[u32[word]] & 0xc0) === 0x80) isText = false;
  }
  return isText ? spans : (toVector(memory, textOrHex(toFrameColumn(space, spans))) as Flat);
};

/** Puts values that lie side by side into the rows that are not NULL. */
export function spreadValues(memory: Allocator, values: Flat, nulls: number, length: number): Flat {
  if (!nulls) return values;
  const address = memory.allocate(length * laneBytes(values.lane));
  memory.kernels.spreadValues(laneBytes(values.lane), values.address, nulls, length, address);
  return flat(values.lane, address, length, nulls);
}
