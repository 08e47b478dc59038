/** Comparisons, which give masks. */

import { EQUAL, F64, GREATER, I32, I64, I128, LESS, U8, U16 } from '../src/kernels/constants';
import { compareTexts, compareWide, get, rankAt, set } from './values';

// A value is in a range when its distance above the start, taken as unsigned, is at most the range's own.

// @inline
function within16(values: usize, least: v128, extent: v128): v128 {
  return i16x8.le_u(i16x8.sub(v128.load(values), least), extent);
}

// @inline
function within32(values: usize, least: v128, extent: v128): v128 {
  const low = i32x4.le_u(i32x4.sub(v128.load(values), least), extent);
  return i16x8.narrow_i32x4_s(low, i32x4.le_u(i32x4.sub(v128.load(values, 16), least), extent));
}

/** Whether least <= value <= greatest. The bounds are in order, and fit the lane. */
export function between(lane: i32, values: usize, count: i32, least: i64, greatest: i64, out: usize): void {
  const extent = <u64>(greatest - least);
  const one = i8x16.splat(1);
  if (lane === U8) {
    const from = i8x16.splat(<i8>least);
    const reach = i8x16.splat(<i8>extent);
    for (let row = 0; row < count; row += 16) {
      v128.store(out + row, v128.and(i8x16.le_u(i8x16.sub(v128.load(values + row), from), reach), one));
    }
  } else if (lane === U16) {
    const from = i16x8.splat(<i16>least);
    const reach = i16x8.splat(<i16>extent);
    for (let row = 0; row < count; row += 16) {
      const at = values + row * 2;
      v128.store(
        out + row,
        v128.and(i8x16.narrow_i16x8_s(within16(at, from, reach), within16(at + 16, from, reach)), one),
      );
    }
  } else if (lane === I32) {
    const from = i32x4.splat(<i32>least);
    const reach = i32x4.splat(<i32>extent);
    for (let row = 0; row < count; row += 16) {
      const at = values + row * 4;
      v128.store(
        out + row,
        v128.and(i8x16.narrow_i16x8_s(within32(at, from, reach), within32(at + 32, from, reach)), one),
      );
    }
  } else {
    for (let row = 0; row < count; row++) set<bool>(out, row, <u64>(get<i64>(values, row) - least) <= extent);
  }
}

// @inline
function equalLanes<T>(left: v128, right: v128): v128 {
  return sizeof<T>() === 1 ? i8x16.eq(left, right) : sizeof<T>() === 2 ? i16x8.eq(left, right) : i32x4.eq(left, right);
}

function amongOf<T>(values: usize, count: i32, listed: usize, listedCount: i32, out: usize): void {
  const one = i8x16.splat(1);
  for (let row = 0; row < count; row += 16) {
    const at = values + <usize>row * sizeof<T>();
    const first = v128.load(at);
    const second = sizeof<T>() > 1 ? v128.load(at, 16) : first;
    const third = sizeof<T>() > 2 ? v128.load(at, 32) : first;
    const fourth = sizeof<T>() > 2 ? v128.load(at, 48) : first;
    let a = i8x16.splat(0);
    let b = a;
    let c = a;
    let d = a;
    for (let next = listed; next < listed + <usize>listedCount * 4; next += 4) {
      const sought = v128.load_splat<T>(next);
      a = v128.or(a, equalLanes<T>(first, sought));
      if (sizeof<T>() > 1) b = v128.or(b, equalLanes<T>(second, sought));
      if (sizeof<T>() > 2) c = v128.or(c, equalLanes<T>(third, sought));
      if (sizeof<T>() > 2) d = v128.or(d, equalLanes<T>(fourth, sought));
    }
    if (sizeof<T>() === 4) a = i8x16.narrow_i16x8_s(i16x8.narrow_i32x4_s(a, b), i16x8.narrow_i32x4_s(c, d));
    else if (sizeof<T>() === 2) a = i8x16.narrow_i16x8_s(a, b);
    v128.store(out + row, v128.and(a, one));
  }
}

/** Whether each integer of at most 32 bits is one of a few i32s, all of which fit its lane. */
export function among(lane: i32, values: usize, count: i32, listed: usize, listedCount: i32, out: usize): void {
  if (lane === U8) amongOf<u8>(values, count, listed, listedCount, out);
  else if (lane === U16) amongOf<u16>(values, count, listed, listedCount, out);
  else amongOf<i32>(values, count, listed, listedCount, out);
}

// @inline
function accepts(outcomes: i32, order: i32): bool {
  return (outcomes & select<i32>(LESS, select<i32>(GREATER, EQUAL, order > 0), order < 0)) !== 0;
}

function compareNumbers<T>(left: usize, right: usize, rightStep: i32, count: i32, outcomes: i32, out: usize): void {
  for (let row = 0; row < count; row++) {
    const a = rankAt<T>(left, row);
    const b = rankAt<T>(right, row * rightStep);
    set<u8>(out, row, <u8>((outcomes >> (<i32>(a >= b) + <i32>(a > b))) & 1));
  }
}

/** Whether each pair compares with one of `outcomes`. With a `rightStep` of 0, the right side is one value. */
export function compare(
  lane: i32,
  left: usize,
  right: usize,
  rightStep: i32,
  count: i32,
  outcomes: i32,
  out: usize,
): void {
  if (lane === U8) compareNumbers<u8>(left, right, rightStep, count, outcomes, out);
  else if (lane === U16) compareNumbers<u16>(left, right, rightStep, count, outcomes, out);
  else if (lane === I32) compareNumbers<i32>(left, right, rightStep, count, outcomes, out);
  else if (lane === I64) compareNumbers<i64>(left, right, rightStep, count, outcomes, out);
  else if (lane === F64) compareNumbers<f64>(left, right, rightStep, count, outcomes, out);
  else if (lane === I128) {
    for (let row = 0; row < count; row++) {
      set<bool>(out, row, accepts(outcomes, compareWide(left + row * 16, right + row * rightStep * 16)));
    }
  } else {
    for (let row = 0; row < count; row++) {
      set<bool>(out, row, accepts(outcomes, compareTexts(get<u64>(left, row), get<u64>(right, row * rightStep))));
    }
  }
}
