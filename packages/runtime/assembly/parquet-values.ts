/** Values as Parquet's plain encoding has them, to our lanes and back. The input may be damaged. */

import { compareTexts, copyShort, get, lengthOf, set, span, startOf } from './values';

/**
 * Finds strings that each follow their length, and zeroes the lengths, so that the whole is UTF-8 just if each one is.
 * Returns the bytes that they take, or -1.
 */
export function findPlainStrings(input: usize, length: i32, count: i32, out: usize): i32 {
  const end = input + <usize>length;
  let at = input;
  for (let row = 0; row < count; row++) {
    const size = load<u32>(at);
    if (end - at < 4 || <usize>size > end - at - 4) return -1;
    store<u32>(at, 0);
    set<u64>(out, row, span(at + 4, size));
    at += 4 + size;
  }
  return <i32>(at - input);
}

export function writePlainStrings(spans: usize, count: i32, out: usize): void {
  let at = out;
  for (let row = 0; row < count; row++) {
    const text = get<u64>(spans, row);
    store<u32>(at, lengthOf(text));
    copyShort(at + 4, startOf(text), lengthOf(text));
    at += 4 + lengthOf(text);
  }
}

export function fixedSpans(input: usize, width: i32, count: i32, out: usize): void {
  for (let row = 0; row < count; row++) set<u64>(out, row, span(input + <usize>(row * width), width));
}

export function floatsToDoubles(input: usize, count: i32, out: usize): void {
  for (let row = 0; row < count; row++) set<f64>(out, row, <f64>get<f32>(input, row));
}

/** Big-endian two's complement, as 128-bit integers. Returns whether none has more than 16 bytes. */
export function readBigEndian(spans: usize, count: i32, out: usize): bool {
  for (let row = 0; row < count; row++) {
    const start = startOf(get<u64>(spans, row));
    const length = <u64>lengthOf(get<u64>(spans, row));
    if (length > 16) return false;
    const first = length === 0 ? 0 : bswap<i64>(load<i64>(start));
    const low = length <= 8 ? first >> (64 - 8 * length) : bswap<i64>(load<i64>(start + <usize>length - 8));
    set<i64>(out, 2 * row, low);
    set<i64>(out, 2 * row + 1, length <= 8 ? low >> 63 : first >> (128 - 8 * length));
  }
  return true;
}

/** 128-bit integers as 16 big-endian bytes each, with `highBits` flipped in their high words. */
export function writeBigEndian(values: usize, count: i32, highBits: i64, out: usize): void {
  for (let row = 0; row < count; row++) {
    set<i64>(out, 2 * row, bswap<i64>(get<i64>(values, 2 * row + 1) ^ highBits));
    set<i64>(out, 2 * row + 1, bswap<i64>(get<i64>(values, 2 * row)));
  }
}

/** Counts of another unit as microseconds, rounded down. One of the two factors is 1. Returns whether all fit. */
export function scaleTimes(values: usize, count: i32, multiplier: i64, divisor: i64, out: usize): bool {
  const greatest = i64.MAX_VALUE / multiplier;
  let fits = true;
  for (let row = 0; row < count; row++) {
    const value = get<i64>(values, row);
    if (multiplier > 1 && (value > greatest || value < -greatest)) fits = false;
    set<i64>(out, row, divisor === 1 ? value * multiplier : value / divisor - <i64>(value % divisor < 0));
  }
  return fits;
}

/** Nanoseconds into a day, then the Julian day. Spark lets the sum overflow for far years, and so must its reader. */
export function readInt96(spans: usize, count: i32, out: usize): void {
  for (let row = 0; row < count; row++) {
    const start = startOf(get<u64>(spans, row));
    const nanos = load<i64>(start);
    set<i64>(
      out,
      row,
      (<i64>load<i32>(start, 8) - 2_440_588) * 86_400_000_000 + nanos / 1000 - <i64>(nanos % 1000 < 0),
    );
  }
}

/** Writes the least span and the greatest, of one or more. */
export function textBounds(spans: usize, count: i32, out: usize): void {
  let least = get<u64>(spans, 0);
  let greatest = least;
  for (let row = 1; row < count; row++) {
    const text = get<u64>(spans, row);
    if (compareTexts(text, least) < 0) least = text;
    else if (compareTexts(text, greatest) > 0) greatest = text;
  }
  set<u64>(out, 0, least);
  set<u64>(out, 1, greatest);
}
