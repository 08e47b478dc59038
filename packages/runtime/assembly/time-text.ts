/**
 * Times to and from texts in which every digit has a fixed place, such as `31.01.2024 13:05`.
 *
 * A time's digits lie in two registers, as `YYYYMMDDhhmmss` and as the six of its fraction. A swizzle moves them to or
 * from their places in up to 32 bytes of text. A place of 0xff is none.
 *
 *   to write := template:32 mainPlaces:32 fractionPlaces:32                  for each byte of the text
 *   to read  := template:32 alternative:32 limits:32 mainPlaces:16 fractionPlaces:16 defaults:16
 *
 * The template has `0` for a digit. A byte may exceed it by its limit, or be the alternative. `defaults` are the digits
 * of the fields that the text lacks.
 */

import {
  civilOf,
  DAY,
  daysOf,
  firstOfMonth,
  HOUR,
  intervalDays,
  intervalMicros,
  intervalMonths,
  SECOND,
} from './calendar';
import { putDigits, putEight, putSign } from './decimal-digits';
import { get, lengthOf, set, span, startOf } from './values';

/** 0000-01-01 and 10000-01-01. */
const FIRST_DAY = -719528;
const END_DAY = 2932897;
const PLUS_00 = 0x30302b;

/** Eight numbers below 100 as their digits. */
// @inline
function digitsOfPairs(pairs: v128): v128 {
  const tens = i16x8.shr_u(i16x8.mul(pairs, i16x8.splat(103)), 10);
  return v128.or(tens, i16x8.shl(i16x8.sub(pairs, i16x8.mul(tens, i16x8.splat(10))), 8));
}

// @inline
function pairsOfDigits(digits: v128): v128 {
  return i16x8.shr_u(i16x8.mul(digits, i16x8.splat(0x0a01)), 8);
}

/** A number's three digits in a base, 16 bits each. */
// @inline
function threeOf(value: u32, base: u32): u64 {
  const high = value / (base * base);
  const upper = value / base;
  return <u64>(high | ((upper - high * base) << 16)) | ((<u64>(value - upper * base)) << 32);
}

/**
 * Writes texts of `length` bytes, for which `bytes` has room. With `trims`, they end in a point and six digits, which
 * lose their last zeros. With `addsOffset`, `+00` follows. Lists the rows whose years do not have four digits.
 */
export function writeFixedTimes(
  times: usize,
  count: i32,
  out: usize,
  others: usize,
  bytes: usize,
  layout: usize,
  length: i32,
  trims: bool,
  addsOffset: bool,
): i32 {
  let otherCount = 0;
  let next = bytes;
  for (let row = 0; row < count; row++) {
    const days = daysOf(get<i64>(times, row));
    if (days < FIRST_DAY || days >= END_DAY) set<i32>(others, otherCount++, row);
    const clock = <u64>(get<i64>(times, row) - DAY * days);
    const seconds = <u32>(clock >> 6) / 15625;
    const civil = <u32>civilOf(days);
    const year = (civil >> 5) / 12;
    const century = year / 100;
    const monthAndDay = ((civil >> 5) - year * 12 + 1) | (((civil & 31) + 1) << 16);
    const date = <u64>(century | ((year - century * 100) << 16)) | ((<u64>monthAndDay) << 32);
    const main = digitsOfPairs(i64x2(date, threeOf(seconds, 60)));
    const fraction = digitsOfPairs(i64x2(threeOf(<u32>clock - seconds * 1000000, 100), 0));
    for (let done = 0; done < length; done += 16) {
      const at = layout + done;
      const digits = v128.or(v128.swizzle(main, v128.load(at, 32)), v128.swizzle(fraction, v128.load(at, 64)));
      v128.store(next + done, i8x16.add(v128.load(at), digits));
    }
    let size = length;
    if (trims) {
      const kept = 32 - clz(i8x16.bitmask(i8x16.ne(fraction, i8x16.splat(0))));
      size -= 7 - kept - <i32>(kept > 0);
    }
    if (addsOffset) {
      store<u32>(next + size, PLUS_00);
      size += 3;
    }
    set<u64>(out, row, span(next, size));
    next += size;
  }
  return otherCount;
}

/** The digits in 16 bytes of a text of which `left` remain, and 0xff for a byte that does not suit. */
// @inline
function digitsAt(text: usize, layout: usize, left: i32): v128 {
  const bytes = v128.load(text);
  const digits = i8x16.sub(bytes, v128.load(layout));
  const exists = i8x16.lt_s(i8x16(0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15), i8x16.splat(<i8>left));
  const counts = v128.andnot(exists, i8x16.eq(bytes, v128.load(layout, 32)));
  return v128.and(v128.or(digits, i8x16.gt_u(digits, v128.load(layout, 64))), counts);
}

// @inline
function digitsFrom(first: v128, second: v128, places: v128): v128 {
  return v128.or(v128.swizzle(first, places), v128.swizzle(second, i8x16.sub(places, i8x16.splat(16))));
}

/**
 * Writes microseconds or, `asDays`, days, and lists the rows that do not suit. `lengths` has a bit for each length that
 * a text may have: digits past its end are zeros. With `takesOffset`, a time of day may be followed by `Z` or `+00`.
 */
export function readFixedTimes(
  texts: usize,
  count: i32,
  out: usize,
  others: usize,
  layout: usize,
  lengths: u64,
  asDays: bool,
  takesOffset: bool,
): i32 {
  let otherCount = 0;
  for (let row = 0; row < count; row++) {
    const start = startOf(get<u64>(texts, row));
    let length = lengthOf(get<u64>(texts, row));
    if (takesOffset && length > 19) {
      const last = load<u32>(start + length - 4) >> 8;
      length -= last === PLUS_00 ? 3 : <i32>(last >> 16 === 0x5a);
    }
    const first = digitsAt(start, layout, length);
    const second = length > 16 ? digitsAt(start + 16, layout + 16, length - 16) : i8x16.splat(0);
    const pairs = pairsOfDigits(v128.or(digitsFrom(first, second, v128.load(layout, 96)), v128.load(layout, 128)));
    const inRange = i16x8.le_u(i16x8.sub(pairs, i16x8(0, 0, 1, 1, 0, 0, 0, 0)), i16x8(99, 99, 11, 30, 23, 59, 59, 0));
    const parts = i32x4.dot_i16x8_s(pairs, i16x8(1200, 12, 1, 0, 3600, 60, 1, 0));
    const months = i32x4.extract_lane(parts, 0) + i32x4.extract_lane(parts, 1) - 1;
    const day = <i32>i16x8.extract_lane_u(pairs, 3);
    const days = firstOfMonth(months) + day - 1;
    const suits =
      length <= 32 &&
      ((lengths >> <u64>length) & 1) !== 0 &&
      i8x16.bitmask(v128.or(v128.or(first, second), v128.not(inRange))) === 0 &&
      (day <= 28 || days < firstOfMonth(months + 1));
    if (!suits) set<i32>(others, otherCount++, row);
    if (asDays) {
      set<i64>(out, row, days);
      continue;
    }
    let micros = DAY * days + SECOND * (i32x4.extract_lane(parts, 2) + i32x4.extract_lane(parts, 3));
    if (load<u8>(layout, 112) < <u8>length) {
      const digits = digitsFrom(first, second, v128.load(layout, 112));
      const fraction = i32x4.dot_i16x8_s(pairsOfDigits(digits), i16x8(10000, 100, 1, 0, 0, 0, 0, 0));
      micros += i32x4.extract_lane(fraction, 0) + i32x4.extract_lane(fraction, 1);
    }
    set<i64>(out, row, micros);
  }
  return otherCount;
}

/** Writes a count, a unit that is spelt in a word, and a space. */
// @inline
function putCount(start: usize, count: i32, unit: u64): usize {
  if (count === 0) return start;
  let at = putDigits(putSign(start, count < 0), <u32>abs(count), 1);
  store<u64>(at, unit);
  at += 8 - (<i32>clz(unit) >> 3);
  store<u8>(at, 0x73);
  at += <usize>(abs(count) !== 1);
  store<u8>(at, 0x20);
  return at + 1;
}

/** `1 year 2 months 3 days 04:05:06`, without the parts that are zero. `bytes` has room for 72 a row. */
export function writeIntervals(intervals: usize, count: i32, out: usize, bytes: usize): void {
  let at = bytes;
  for (let row = 0; row < count; row++) {
    const interval = intervals + <usize>row * 16;
    const start = at;
    const months = <i32>intervalMonths(interval);
    const micros = intervalMicros(interval);
    at = putCount(at, months / 12, 0x7261657920);
    at = putCount(at, months % 12, 0x68746e6f6d20);
    at = putCount(at, <i32>intervalDays(interval), 0x79616420);
    if (micros === 0 && at > start) at--;
    else {
      const hours = <u64>abs(micros) / HOUR;
      const rest = <u32>(<u64>abs(micros) - hours * HOUR);
      const seconds = rest / 1000000;
      at = putDigits(putSign(at, micros < 0), hours, 2);
      const digits = digitsOfPairs(i64x2(threeOf(seconds, 60), 0));
      const placed = v128.swizzle(digits, i8x16(-1, 2, 3, -1, 4, 5, -1, -1, 0, 0, 0, 0, 0, 0, 0, 0));
      // `:00:00.`
      store<u64>(at, i64x2.extract_lane(placed, 0) + 0x2e30303a30303a);
      at += 6;
      if (rest > seconds * 1000000) {
        at = putEight(at + 1, rest - seconds * 1000000, 6);
        while (load<u8>(at - 1) === 0x30) at--;
      }
    }
    set<u64>(out, row, span(start, <i32>(at - start)));
  }
}
