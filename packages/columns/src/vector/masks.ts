/** Masks are addresses of a byte for each row, 0 or 1. A selection is a vector of ascending row numbers. */

import { type Allocator, I32, I64, OR } from '@ordinaldb/runtime';
import { type Flat, flat, type Vector } from './vector.ts';

const LANE_RANGES: readonly (readonly [bigint, bigint])[] = [
  [0n, 0xffn],
  [0n, 0xffffn],
  [-(2n ** 31n), 2n ** 31n - 1n],
  [-(2n ** 63n), 2n ** 63n - 1n],
];

/** Which integers, of at most 64 bits, lie in a range. An absent bound is open. */
export function between(
  space: Allocator,
  values: Flat,
  least: bigint | undefined,
  greatest: bigint | undefined,
): number {
  const [floor, ceiling] = LANE_RANGES[Math.min(values.lane, I64)];
  const from = least === undefined || least < floor ? floor : least;
  const to = greatest === undefined || greatest > ceiling ? ceiling : greatest;
  if (from > to) return space.zeroed(values.length);
  const mask = space.allocate(values.length);
  space.kernels.between(values.lane, values.address, values.length, from, to, mask);
  return mask;
}

/** Which integers, of at most 64 bits, are one of a few. */
export function among(space: Allocator, values: Flat, few: readonly bigint[]): number {
  const { lane, address, length } = values;
  const [floor, ceiling] = LANE_RANGES[lane];
  const listed = few.filter((value) => value >= floor && value <= ceiling);
  if (listed.length === 0) return space.zeroed(length);
  if (lane === I64)
    return listed
      .map((value) => between(space, values, value, value))
      .reduce((all, one) => combine(space, OR, all, one, length));
  const mask = space.allocate(length);
  space.kernels.among(lane, address, length, space.store(Int32Array.from(listed, Number)), listed.length, mask);
  return mask;
}

/** `operation` is AND, OR or AND_NOT. */
export function combine(space: Allocator, operation: number, left: number, right: number, length: number): number {
  const mask = space.allocate(length);
  space.kernels.combineMasks(operation, left, right, length, mask);
  return mask;
}

export function invert(space: Allocator, mask: number, length: number): number {
  const inverse = space.allocate(length);
  space.kernels.invertMask(mask, length, inverse);
  return inverse;
}

/** The union of two masks of NULLs, either of which may be 0. */
export function eitherNull(space: Allocator, left: number, right: number, length: number): number {
  return left && right ? combine(space, OR, left, right, length) : left || right;
}

/** The mask, or 0 if it is set for no row. */
export function unlessEmpty(space: Allocator, mask: number, length: number): number {
  return mask && space.kernels.countMask(mask, length) > 0 ? mask : 0;
}

/** The mask of a vector's NULLs, or 0. */
export function nullsOf(space: Allocator, vector: Vector): number {
  if (vector.form !== 'coded') return vector.form === 'list' ? vector.spans.nulls : vector.nulls;
  return vector.mayBeNull ? unlessEmpty(space, between(space, vector.codes, 0n, 0n), vector.length) : 0;
}

export function selectBits(space: Allocator, bitmap: number, length: number): Flat {
  const rows = space.allocate(length * 4);
  return flat(I32, rows, space.kernels.bitmapToSelection(bitmap, length, rows));
}

export function select(space: Allocator, mask: number, length: number): Flat {
  const bitmap = space.allocate(length / 8);
  space.kernels.maskToBitmap(mask, length, bitmap);
  return selectBits(space, bitmap, length);
}

export function sequence(space: Allocator, first: number, length: number, step = 1): Flat {
  const numbers = space.allocate(length * 4);
  space.kernels.sequence(first, step, length, numbers);
  return flat(I32, numbers, length);
}
