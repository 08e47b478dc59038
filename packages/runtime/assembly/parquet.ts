/** The encodings of Parquet's pages (github.com/apache/parquet-format/blob/master/Encodings.md). Their input may be damaged. */

import { compareTexts, copyShort, get, lengthOf, set, span, startOf } from './values';

/** A run's header and, in the high half, where it ends. 0 if there is none. */
// @inline
function readHeader(start: usize, end: usize): u64 {
  let header: u32 = 0;
  for (let at = start, shift: u32 = 0; at < end && shift < 32; shift += 7) {
    header |= (<u32>(load<u8>(at) & 127)) << shift;
    if (load<u8>(at++) < 128) return <u64>header | ((<u64>at) << 32);
  }
  return 0;
}

/** For each of four values, the indexes of the four bytes from the one that it starts in. */
// @inline
function byteIndexes(positions: v128): v128 {
  return i32x4.add(i32x4.mul(i32x4.shr_u(positions, 3), i32x4.splat(0x01010101)), i32x4.splat(0x03020100));
}

/** Lanes cannot shift by different counts, so each is multiplied until its value starts at bit 7. */
// @inline
function multipliers(positions: v128): v128 {
  const powers = i8x16(-128, 64, 32, 16, 8, 4, 2, 1, 0, 0, 0, 0, 0, 0, 0, 0);
  return v128.and(v128.swizzle(powers, v128.and(positions, i32x4.splat(7))), i32x4.splat(255));
}

/** Groups of eight values of up to 24 bits, four to a register. Returns the greatest. */
// @inline
function unpackGroups(input: usize, bits: i32, count: i32, bias: i32, out: usize): u32 {
  const low = i32x4.mul(i32x4(0, 1, 2, 3), i32x4.splat(bits));
  const high = i32x4.add(low, i32x4.splat((4 * bits) & 7));
  const lowBytes = byteIndexes(low);
  const highBytes = byteIndexes(high);
  const lowFactors = multipliers(low);
  const highFactors = multipliers(high);
  const mask = i32x4.splat((1 << bits) - 1);
  const biases = i32x4.splat(bias);
  let greatest = i32x4.splat(0);
  for (let at = input, to = out; to < out + ((<usize>count) << 2); at += bits, to += 32) {
    const first = v128.and(i32x4.shr_u(i32x4.mul(v128.swizzle(v128.load(at), lowBytes), lowFactors), 7), mask);
    const second = v128.and(
      i32x4.shr_u(i32x4.mul(v128.swizzle(v128.load(at + (bits >> 1)), highBytes), highFactors), 7),
      mask,
    );
    greatest = i32x4.max_u(greatest, i32x4.max_u(first, second));
    v128.store(to, i32x4.add(first, biases));
    v128.store(to, i32x4.add(second, biases), 16);
  }
  greatest = i32x4.max_u(greatest, v128.shuffle<i32>(greatest, greatest, 2, 3, 0, 1));
  return max<u32>(i32x4.extract_lane(greatest, 0), i32x4.extract_lane(greatest, 1));
}

/** Repeated and bit-packed runs, as i32s with `bias` added. Returns whether there were `count`, and all below `limit`. */
export function decodeRuns(input: usize, length: i32, bits: i32, count: i32, limit: u32, bias: i32, out: usize): bool {
  const end = input + <usize>length;
  const mask = ((<u64>1) << (<u64>bits)) - 1;
  let at = input;
  let greatest: u32 = 0;
  for (let row = 0; row < count; ) {
    const read = readHeader(at, end);
    if (read === 0) return false;
    const header = <u32>read;
    at = <usize>(read >> 32);
    const slots = out + ((<usize>row) << 2);
    const run = <i32>min<u64>(<u64>(header >> 1) * ((header & 1) !== 0 ? 8 : 1), count - row);
    const used = (header & 1) !== 0 ? (<u64>run * bits + 7) >> 3 : <u64>((bits + 7) >> 3);
    if (used > <u64>(end - at)) return false;
    if ((header & 1) !== 0) {
      const unpacked = bits <= 24 ? run & ~7 : 0;
      if (unpacked > 0) greatest = max(greatest, unpackGroups(at, bits, unpacked, bias, slots));
      let position = <u64>unpacked * bits;
      for (let index = unpacked; index < run; index++, position += bits) {
        const value = <u32>((load<u64>(at + <usize>(position >> 3)) >> (position & 7)) & mask);
        greatest = max(greatest, value);
        set<u32>(slots, index, value + bias);
      }
    } else {
      const value = <u32>(load<u64>(at) & mask);
      greatest = max(greatest, value);
      for (let index = 0; index < run; index += 4) v128.store(slots + ((<usize>index) << 2), i32x4.splat(value + bias));
    }
    at += <usize>used;
    row += run;
  }
  return count === 0 || greatest < limit;
}

/** Eight bits, the lowest first, as eight bytes. */
// @inline
function spreadBits(byte: u8): u64 {
  return ((<u64>(byte & 127) * 0x0002040810204081) & 0x0001010101010101) | ((<u64>(byte >> 7)) << 56);
}

export function unpackBits(input: usize, count: i32, out: usize): void {
  for (let row = 0; row < count; row += 8) store<u64>(out + row, spreadBits(load<u8>(input + (row >> 3))));
}

/** The same runs, of one bit, as a mask of the rows that have a 0. Returns whether there were `count`. */
export function decodeNullRuns(input: usize, length: i32, count: i32, out: usize): bool {
  const end = input + <usize>length;
  let at = input;
  for (let row = 0; row < count; ) {
    const read = readHeader(at, end);
    if (read === 0) return false;
    const header = <u32>read;
    at = <usize>(read >> 32);
    const run = <i32>min<u64>(<u64>(header >> 1) * ((header & 1) !== 0 ? 8 : 1), count - row);
    const used = (header & 1) !== 0 ? <usize>((run + 7) >> 3) : 1;
    if (used > end - at) return false;
    if ((header & 1) !== 0) {
      for (let index = 0; index < run; index += 8)
        store<u64>(out + row + index, spreadBits(<u8>~load<u8>(at + (index >> 3))));
    } else {
      const isNull = i8x16.splat(<i8>(~load<u8>(at) & 1));
      for (let index = 0; index < run; index += 16) v128.store(out + row + index, isNull);
    }
    at += used;
    row += run;
  }
  return true;
}

function spreadOf<T>(values: usize, nulls: usize, count: i32, out: usize): void {
  let from = values;
  for (let row = 0; row < count; ) {
    // Whole registers are copied up to the next NULL, and what lies beyond it is overwritten later.
    const clear = min(ctz<i32>(i8x16.bitmask(i8x16.shl(v128.load(nulls + row), 7)) | 0x10000), count - row);
    const to = out + <usize>row * sizeof<T>();
    if (sizeof<T>() <= 4) {
      v128.store(to, v128.load(from));
      v128.store(to, v128.load(from, 16), 16);
      v128.store(to, v128.load(from, 32), 32);
      v128.store(to, v128.load(from, 48), 48);
    } else copyShort(to, from, clear * <i32>sizeof<T>());
    from += <usize>clear * sizeof<T>();
    row += clear;
    if (clear === 16) continue;
    if (sizeof<T>() === 16) v128.store(out + <usize>row * 16, i64x2.splat(0));
    else if (sizeof<T>() === 8) set<u64>(out, row, 0);
    else store<u32>(out + <usize>row * sizeof<T>(), 0);
    row++;
  }
}

/** Puts values that lie side by side into the rows that are not NULL, and zeros into the others. */
export function spreadValues(width: i32, values: usize, nulls: usize, count: i32, out: usize): void {
  if (width === 1) spreadOf<u8>(values, nulls, count, out);
  else if (width === 4) spreadOf<u32>(values, nulls, count, out);
  else if (width === 8) spreadOf<u64>(values, nulls, count, out);
  else spreadOf<v128>(values, nulls, count, out);
}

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
