/** Moving values about: by index, between lanes, and into whole vectors. */

import { F64, I32, I64, U8, U16 } from '../src/kernels/constants';
import { doubleOfRank, get, isNull, loadFour, rankAt, set } from './values';

function gatherBy<T, Index>(values: usize, indexes: usize, count: i32, out: usize): void {
  let row = 0;
  for (; row + 4 <= count; row += 4) {
    const from = indexes + <usize>row * sizeof<Index>();
    const to = out + <usize>row * sizeof<T>();
    store<T>(to, get<T>(values, <i32>load<Index>(from)));
    store<T>(to, get<T>(values, <i32>load<Index>(from, sizeof<Index>())), sizeof<T>());
    store<T>(to, get<T>(values, <i32>load<Index>(from, 2 * sizeof<Index>())), 2 * sizeof<T>());
    store<T>(to, get<T>(values, <i32>load<Index>(from, 3 * sizeof<Index>())), 3 * sizeof<T>());
  }
  for (; row < count; row++) set<T>(out, row, get<T>(values, <i32>get<Index>(indexes, row)));
}

function gatherOf<T>(values: usize, indexLane: i32, indexes: usize, count: i32, out: usize): void {
  if (indexLane === U8) gatherBy<T, u8>(values, indexes, count, out);
  else if (indexLane === U16) gatherBy<T, u16>(values, indexes, count, out);
  else gatherBy<T, i32>(values, indexes, count, out);
}

/** out[row] = values[indexes[row]] */
export function gather(width: i32, values: usize, indexLane: i32, indexes: usize, count: i32, out: usize): void {
  if (width === 1) gatherOf<u8>(values, indexLane, indexes, count, out);
  else if (width === 2) gatherOf<u16>(values, indexLane, indexes, count, out);
  else if (width === 4) gatherOf<u32>(values, indexLane, indexes, count, out);
  else if (width === 8) gatherOf<u64>(values, indexLane, indexes, count, out);
  else gatherOf<v128>(values, indexLane, indexes, count, out);
}

function scatterOf<T>(values: usize, indexes: usize, count: i32, out: usize): void {
  for (let row = 0; row < count; row++) set<T>(out, get<i32>(indexes, row), get<T>(values, row));
}

/** out[indexes[row]] = values[row] */
export function scatter(width: i32, values: usize, indexes: usize, count: i32, out: usize): void {
  if (width === 1) scatterOf<u8>(values, indexes, count, out);
  else if (width === 2) scatterOf<u16>(values, indexes, count, out);
  else if (width === 4) scatterOf<u32>(values, indexes, count, out);
  else if (width === 8) scatterOf<u64>(values, indexes, count, out);
  else scatterOf<v128>(values, indexes, count, out);
}

/** Fills `out` with copies of the value at `value`. */
export function broadcast(width: i32, value: usize, count: i32, out: usize): void {
  let pattern = v128.load(value);
  if (width === 1) pattern = v128.load8_splat(value);
  else if (width === 2) pattern = v128.load16_splat(value);
  else if (width === 4) pattern = v128.load32_splat(value);
  else if (width === 8) pattern = v128.load64_splat(value);
  for (let done = 0; done < count * width; done += 16) v128.store(out + done, pattern);
}

/** out[row] = first + row * step */
export function sequence(first: i32, step: i32, count: i32, out: usize): void {
  let next = i32x4.add(i32x4.splat(first), i32x4.mul(i32x4(0, 1, 2, 3), i32x4.splat(step)));
  const stride = i32x4.splat(4 * step);
  for (let row = 0; row < count; row += 4) {
    v128.store(out + <usize>row * 4, next);
    next = i32x4.add(next, stride);
  }
}

function convertTo<From, To>(values: usize, count: i32, out: usize): void {
  let row = 0;
  for (; !isFloat<To>() && sizeof<To>() >= 4 && sizeof<From>() + sizeof<To>() < 16 && row + 4 <= count; row += 4) {
    const four = loadFour<From>(values, row);
    const to = out + <usize>row * sizeof<To>();
    v128.store(to, sizeof<To>() === 4 ? four : i64x2.extend_low_i32x4_s(four));
    if (sizeof<To>() === 8) v128.store(to, i64x2.extend_high_i32x4_s(four), 16);
  }
  for (; row < count; row++) set<To>(out, row, <To>get<From>(values, row));
}

function convertFrom<From>(values: usize, count: i32, to: i32, out: usize): void {
  if (to === U8) convertTo<From, u8>(values, count, out);
  else if (to === U16) convertTo<From, u16>(values, count, out);
  else if (to === I32) convertTo<From, i32>(values, count, out);
  else if (to === I64) convertTo<From, i64>(values, count, out);
  else if (to === F64) convertTo<From, f64>(values, count, out);
  else {
    for (let row = 0; row < count; row++) {
      const value = <i64>get<From>(values, row);
      set<i64>(out, 2 * row, value);
      set<i64>(out, 2 * row + 1, value >> 63);
    }
  }
}

/** Converts integers of at most 64 bits to any numeric lane that holds them. */
export function convert(from: i32, values: usize, count: i32, to: i32, out: usize): void {
  if (from === U8) convertFrom<u8>(values, count, to, out);
  else if (from === U16) convertFrom<u16>(values, count, to, out);
  else if (from === I32) convertFrom<i32>(values, count, to, out);
  else convertFrom<i64>(values, count, to, out);
}

/** Keeps the low words of 128-bit integers, and says whether that lost nothing. */
export function narrowWide(values: usize, count: i32, out: usize): bool {
  let lost: i64 = 0;
  for (let row = 0; row < count; row++) {
    const low = get<i64>(values, 2 * row);
    lost |= get<i64>(values, 2 * row + 1) ^ (low >> 63);
    set<i64>(out, row, low);
  }
  return lost === 0;
}

/** Copies a 64-bit word from each row of one array to each row of another. Strides are in bytes. */
export function copyWords(from: usize, fromStride: i32, count: i32, to: usize, toStride: i32): void {
  for (let row = 0; row < count; row++) store<u64>(to + row * toStride, load<u64>(from + row * fromStride));
}

function overwriteOf<T>(values: usize, mask: usize, count: i32, value: T): void {
  for (let row = 0; row < count; row++) set<T>(values, row, select<T>(value, get<T>(values, row), get<u8>(mask, row)));
}

/** Puts `value` in the rows where the mask is set. */
export function overwrite(width: i32, values: usize, mask: usize, count: i32, value: i64): void {
  if (width === 1) overwriteOf<u8>(values, mask, count, <u8>value);
  else if (width === 2) overwriteOf<u16>(values, mask, count, <u16>value);
  else if (width === 4) overwriteOf<i32>(values, mask, count, <i32>value);
  else if (width === 8) overwriteOf<i64>(values, mask, count, value);
  else for (let word = 0; word < 2 * count; word++) if (get<u8>(mask, word >> 1)) set<i64>(values, word, value);
}

// @inline
function lesserPair<T>(a: v128, b: v128): v128 {
  return isFloat<T>() ? f64x2.pmin(a, b) : v128.bitselect(b, a, i64x2.gt_s(a, b));
}

// @inline
function greaterPair<T>(a: v128, b: v128): v128 {
  return isFloat<T>() ? f64x2.pmax(a, b) : v128.bitselect(a, b, i64x2.gt_s(a, b));
}

function boundsOf<T>(values: usize, nulls: usize, count: i32, out: usize): void {
  let least = i64.MAX_VALUE;
  let greatest = i64.MIN_VALUE;
  let row = 0;
  if (sizeof<T>() <= 4 && count >= 4) {
    const top = i32x4.splat(i32.MAX_VALUE);
    const bottom = i32x4.splat(i32.MIN_VALUE);
    let lows = top;
    let highs = bottom;
    for (; nulls === 0 && row + 4 <= count; row += 4) {
      lows = i32x4.min_s(lows, loadFour<T>(values, row));
      highs = i32x4.max_s(highs, loadFour<T>(values, row));
    }
    for (; row + 4 <= count; row += 4) {
      const areNull = i32x4.neg(loadFour<u8>(nulls, row));
      lows = i32x4.min_s(lows, v128.bitselect(top, loadFour<T>(values, row), areNull));
      highs = i32x4.max_s(highs, v128.bitselect(bottom, loadFour<T>(values, row), areNull));
    }
    for (let turn = 0; turn < 4; turn++) {
      least = min(least, <i64>i32x4.extract_lane(lows, 0));
      greatest = max(greatest, <i64>i32x4.extract_lane(highs, 0));
      lows = v128.shuffle<i32>(lows, lows, 1, 2, 3, 0);
      highs = v128.shuffle<i32>(highs, highs, 1, 2, 3, 0);
    }
  }
  if (sizeof<T>() === 8 && nulls === 0 && count >= 8) {
    let lows = v128.load(values);
    let highs = lows;
    let numbers = i64x2.splat(-1);
    for (; row + 8 <= count; row += 8) {
      const at = values + <usize>row * 8;
      const a = v128.load(at);
      const b = v128.load(at, 16);
      const c = v128.load(at, 32);
      const d = v128.load(at, 48);
      lows = lesserPair<T>(lows, lesserPair<T>(lesserPair<T>(a, b), lesserPair<T>(c, d)));
      highs = greaterPair<T>(highs, greaterPair<T>(greaterPair<T>(a, b), greaterPair<T>(c, d)));
      if (isFloat<T>()) numbers = v128.and(numbers, f64x2.eq(f64x2.add(a, b), f64x2.add(a, b)));
      if (isFloat<T>()) numbers = v128.and(numbers, f64x2.eq(f64x2.add(c, d), f64x2.add(c, d)));
    }
    // A NaN has a rank, which only the loops below know.
    if (!i64x2.all_true(numbers)) row = 0;
    for (let turn = 0; turn < 2 && row > 0; turn++) {
      v128.store(out, i64x2(i64x2.extract_lane(lows, 0), i64x2.extract_lane(highs, 0)));
      least = min(least, rankAt<T>(out, 0));
      greatest = max(greatest, rankAt<T>(out, 1));
      lows = v128.shuffle<i64>(lows, lows, 1, 0);
      highs = v128.shuffle<i64>(highs, highs, 1, 0);
    }
  }
  // Pairs halve the chain of results that each wait for the last.
  for (; nulls === 0 && row + 2 <= count; row += 2) {
    const first = rankAt<T>(values, row);
    const second = rankAt<T>(values, row + 1);
    least = min(least, min(first, second));
    greatest = max(greatest, max(first, second));
  }
  for (; row < count; row++) {
    if (isNull(nulls, row)) continue;
    const rank = rankAt<T>(values, row);
    least = min(least, rank);
    greatest = max(greatest, rank);
  }
  set<i64>(out, 0, isFloat<T>() ? reinterpret<i64>(doubleOfRank(least)) : least);
  set<i64>(out, 1, isFloat<T>() ? reinterpret<i64>(doubleOfRank(greatest)) : greatest);
}

/** Writes the least and the greatest value that is not NULL, 64 bits each. Some row must have one. */
export function bounds(lane: i32, values: usize, nulls: usize, count: i32, out: usize): void {
  if (lane === U8) boundsOf<u8>(values, nulls, count, out);
  else if (lane === U16) boundsOf<u16>(values, nulls, count, out);
  else if (lane === I32) boundsOf<i32>(values, nulls, count, out);
  else if (lane === I64) boundsOf<i64>(values, nulls, count, out);
  else boundsOf<f64>(values, nulls, count, out);
}

/** Gives -0 the bits of 0, and every NaN the same bits, so that equal doubles are equal words. */
export function normalizeDoubles(values: usize, count: i32, out: usize): void {
  for (let row = 0; row < count; row++) set<f64>(out, row, doubleOfRank(rankAt<f64>(values, row)));
}

/** The areas do not overlap. V8 copies shared memory a word or even a byte at a time, so this is faster. */
export function copyBytes(to: usize, from: usize, length: usize): void {
  let done: usize = 0;
  for (; done + 16 <= length; done += 16) v128.store(to + done, v128.load(from + done));
  for (; done < length; done++) store<u8>(to + done, load<u8>(from + done));
}

/** Writes whole registers. */
export function clear(address: usize, length: usize): void {
  for (let done: usize = 0; done < length; done += 16) v128.store(address + done, i32x4.splat(0));
}
