/** Numbers to and from text. A kernel that takes `others` lists there the rows that it leaves, and returns how many. */

import { putDigits, putPoint, putSign } from './decimal-digits';
import { get, isNull, lengthOf, set, span, startOf } from './values';

const MINUS = 0x2d;
const POINT = 0x2e;

/**
 * Reads plain numbers such as `-12.50` as 64-bit integers with `scale` digits after the point. It sets `invalid` for a
 * text that is empty or starts with a letter, and `undecided` for any other that it does not read or that is out of range.
 */
export function parseDecimals(
  spans: usize,
  count: i32,
  scale: i32,
  least: i64,
  greatest: i64,
  out: usize,
  invalid: usize,
  undecided: usize,
): void {
  for (let row = 0; row < count; row++) {
    const text = get<u64>(spans, row);
    const end = startOf(text) + lengthOf(text);
    const first = <u32>load<u8>(startOf(text));
    let at = startOf(text) + <usize>(first === MINUS);
    let value: u64 = 0;
    const digits = at;
    for (; at < end && <u32>load<u8>(at) - 48 < 10; at++) value = value * 10 + (load<u8>(at) - 48);
    const wholeDigits = <i32>(at - digits);
    let places = 0;
    if (at < end && load<u8>(at) === POINT) {
      for (at++; at < end && <u32>load<u8>(at) - 48 < 10; at++, places++) {
        if (places < scale) value = value * 10 + (load<u8>(at) - 48);
        else if (places === scale) value += <u64>(load<u8>(at) >= 0x35);
      }
    }
    for (; places < scale; places++) value *= 10;
    const signed = first === MINUS ? -(<i64>value) : <i64>value;
    const isRead = at === end && wholeDigits > 0 && wholeDigits + scale <= 19 && <i64>value >= 0;
    set<i64>(out, row, signed);
    if (isRead && signed >= least && signed <= greatest) continue;
    set<u8>(lengthOf(text) === 0 || (first | 0x20) - 0x61 < 26 ? invalid : undecided, row, 1);
  }
}

/** Writes 64-bit integers with `scale` digits after the point. `bytes` has room for `22 + scale` bytes a row. */
export function formatDecimals(values: usize, nulls: usize, count: i32, scale: i32, bytes: usize, out: usize): void {
  let at = bytes;
  for (let row = 0; row < count; row++) {
    const start = at;
    const value = get<i64>(values, row);
    if (!isNull(nulls, row)) at = putPoint(putDigits(putSign(at, value < 0), <u64>abs(value), scale + 1), scale);
    set<u64>(out, row, span(start, <i32>(at - start)));
  }
}

/** Writes i64s as unsigned, in a base up to 36 and at least `width` long. `bytes` has room for 64 a row. */
export function formatInBase(values: usize, count: i32, out: usize, bytes: usize, base: u32, width: i32): void {
  const bits = <u64>(popcnt(base) === 1 ? ctz(base) : 0);
  const reciprocal = u64.MAX_VALUE / base / 0x100000000 + 1;
  let at = bytes + <usize>count * 64;
  for (let row = count - 1; row >= 0; row--) {
    const end = at;
    let rest = get<u64>(values, row);
    do {
      // The product is exact for so small a number.
      const higher = bits > 0 ? rest >> bits : rest >> 26 === 0 ? (rest * reciprocal) >> 32 : rest / base;
      const digit = <u32>(rest - higher * base);
      store<u8>(--at, <u8>(digit + select<u32>(0x30, 0x37, digit < 10)));
      rest = higher;
    } while (rest !== 0);
    while (<i32>(end - at) < width) store<u8>(--at, 0x30);
    set<u64>(out, row, span(at, <i32>(end - at)));
  }
}

/** Reads `-12.5` and its like, if the digits make an integer that is exact, and so one division rounds correctly. */
export function parseShortDoubles(texts: usize, count: i32, out: usize, others: usize): i32 {
  let otherCount = 0;
  for (let row = 0; row < count; row++) {
    const start = startOf(get<u64>(texts, row));
    const end = start + lengthOf(get<u64>(texts, row));
    const first = start + <usize>(load<u8>(start) === MINUS);
    let at = first;
    let digits: i64 = 0;
    let unit: i64 = 1;
    for (; at < end && <u32>load<u8>(at) - 48 < 10; at++) digits = digits * 10 + (load<u8>(at) - 48);
    const hasWhole = at > first;
    if (at + 1 < end && load<u8>(at) === POINT)
      for (at++; at < end && <u32>load<u8>(at) - 48 < 10; at++, unit *= 10) digits = digits * 10 + (load<u8>(at) - 48);
    if (at !== end || !hasWhole || end - first > 18 || digits >> 53 !== 0) set<i32>(others, otherCount++, row);
    const size = <f64>digits / <f64>unit;
    set<f64>(out, row, first > start ? -size : size);
  }
  return otherCount;
}

/**
 * Writes numbers such as 19.99, which have up to 15 digits or, as FLOATs, up to 6: no two such texts read as one
 * number, so the one that reads back is the shortest but for its last zeros. `bytes` has room for 24 a row.
 */
export function formatShortDoubles(
  values: usize,
  count: i32,
  out: usize,
  others: usize,
  bytes: usize,
  areFloats: bool,
): i32 {
  const limit: f64 = areFloats ? 1e6 : 1e15;
  let otherCount = 0;
  let at = bytes;
  for (let row = 0; row < count; row++) {
    const size = abs(get<f64>(values, row));
    let places = 6;
    let unit: f64 = 1e6;
    for (; places > 1 && size * unit >= limit; places--) unit /= 10;
    if (!readsBack(size, unit, areFloats)) for (; places < 18 && size * unit * 10 < limit; places++) unit *= 10;
    if (!((size >= 1e-4 || size === 0) && size * unit < limit && readsBack(size, unit, areFloats))) {
      set<i32>(others, otherCount++, row);
      continue;
    }
    const start = at;
    at = putDigits(putSign(at, get<i64>(values, row) < 0), <u64>(<i64>nearest(size * unit)), places + 1);
    for (; places > 1 && load<u8>(at - 1) === 0x30; places--) at--;
    at = putPoint(at, places);
    set<u64>(out, row, span(start, <i32>(at - start)));
  }
  return otherCount;
}

// @inline
function readsBack(size: f64, unit: f64, isFloat: bool): bool {
  const read = nearest(size * unit) / unit;
  return (isFloat ? <f64>(<f32>read) : read) === size;
}
