/** The encodings of Parquet's pages (github.com/apache/parquet-format/blob/master/Encodings.md). Their input may be damaged. */

import { U8, U16 } from '../src/kernels/constants';
import { compareTexts, copyShort, get, lengthOf, set, span, startOf } from './values';

/** A run's header and, in the high half, where it ends. 0 if there is none. */
// @inline
function readHeader(start: usize, end: usize): u64 {
  if (start < end && load<u8>(start) < 128) return <u64>load<u8>(start) | ((<u64>(start + 1)) << 32);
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

/** Eight values of up to 16 bits, in a lane that holds them. */
// @inline
function storeEight<T>(to: usize, values: v128): void {
  if (sizeof<T>() === 2) v128.store(to, values);
  else v128.store64_lane(to, i8x16.narrow_i16x8_u(values, values), 0);
}

/** Groups of eight values of up to 24 bits, four to a register, or eight if they have up to 9. Returns the greatest. */
// @inline
function unpackGroups<T>(input: usize, bits: i32, count: i32, bias: i32, out: usize): u32 {
  const low = i32x4.mul(i32x4(0, 1, 2, 3), i32x4.splat(bits));
  const end = out + <usize>count * sizeof<T>();
  const mask = i32x4.splat((1 << bits) - 1);
  const biases = sizeof<T>() === 4 ? i32x4.splat(bias) : i16x8.splat(<i16>bias);
  let greatest = i32x4.splat(0);
  if (sizeof<T>() < 4 && bits <= 9) {
    const high = i32x4.add(low, i32x4.splat(4 * bits));
    const bytes = v128.shuffle<i16>(byteIndexes(low), byteIndexes(high), 0, 2, 4, 6, 8, 10, 12, 14);
    const factors = i16x8.narrow_i32x4_u(multipliers(low), multipliers(high));
    const masks = i16x8.narrow_i32x4_u(mask, mask);
    for (let at = input, to = out; to < end; at += bits, to += 8 * sizeof<T>()) {
      const values = v128.and(i16x8.shr_u(i16x8.mul(v128.swizzle(v128.load(at), bytes), factors), 7), masks);
      greatest = i16x8.max_u(greatest, values);
      storeEight<T>(to, i16x8.add(values, biases));
    }
    greatest = i32x4.max_u(i32x4.extend_low_i16x8_u(greatest), i32x4.extend_high_i16x8_u(greatest));
  } else {
    const high = i32x4.add(low, i32x4.splat((4 * bits) & 7));
    const lowBytes = byteIndexes(low);
    const highBytes = byteIndexes(high);
    const lowFactors = multipliers(low);
    const highFactors = multipliers(high);
    for (let at = input, to = out; to < end; at += bits, to += 8 * sizeof<T>()) {
      const first = v128.and(i32x4.shr_u(i32x4.mul(v128.swizzle(v128.load(at), lowBytes), lowFactors), 7), mask);
      const second = v128.and(
        i32x4.shr_u(i32x4.mul(v128.swizzle(v128.load(at + (bits >> 1)), highBytes), highFactors), 7),
        mask,
      );
      greatest = i32x4.max_u(greatest, i32x4.max_u(first, second));
      if (sizeof<T>() === 4) {
        v128.store(to, i32x4.add(first, biases));
        v128.store(to, i32x4.add(second, biases), 16);
      } else storeEight<T>(to, i16x8.add(i16x8.narrow_i32x4_u(first, second), biases));
    }
  }
  greatest = i32x4.max_u(greatest, v128.shuffle<i32>(greatest, greatest, 2, 3, 0, 1));
  return max<u32>(i32x4.extract_lane(greatest, 0), i32x4.extract_lane(greatest, 1));
}

function decodeRunsTo<T>(input: usize, length: i32, bits: i32, count: i32, limit: u32, bias: i32, out: usize): bool {
  const end = input + <usize>length;
  const mask = ((<u64>1) << (<u64>bits)) - 1;
  let at = input;
  let greatest: u32 = 0;
  for (let row = 0; row < count; ) {
    const read = readHeader(at, end);
    if (read === 0) return false;
    const header = <u32>read;
    at = <usize>(read >> 32);
    const slots = out + <usize>row * sizeof<T>();
    const run = <i32>min<u64>(<u64>(header >> 1) * ((header & 1) !== 0 ? 8 : 1), count - row);
    const used = (header & 1) !== 0 ? (<u64>run * bits + 7) >> 3 : <u64>((bits + 7) >> 3);
    if (used > <u64>(end - at)) return false;
    if ((header & 1) !== 0) {
      const unpacked = bits <= 24 ? run & ~7 : 0;
      if (unpacked > 0) greatest = max(greatest, unpackGroups<T>(at, bits, unpacked, bias, slots));
      let position = <u64>unpacked * bits;
      for (let index = unpacked; index < run; index++, position += bits) {
        const value = <u32>((load<u64>(at + <usize>(position >> 3)) >> (position & 7)) & mask);
        greatest = max(greatest, value);
        set<T>(slots, index, <T>(value + bias));
      }
    } else {
      const value = <u32>(load<u64>(at) & mask);
      const copies = v128.splat<T>(<T>(value + bias));
      greatest = max(greatest, value);
      v128.store(slots, copies);
      v128.store(slots, copies, 16);
      for (let done: usize = 32; done < <usize>run * sizeof<T>(); done += 16) v128.store(slots + done, copies);
    }
    at += <usize>used;
    row += run;
  }
  return count === 0 || greatest < limit;
}

/**
 * Repeated and bit-packed runs, with `bias` added. Returns whether there were `count`, and all below `limit`.
 * A lane narrower than I32 takes at most 16 `bits`.
 */
export function decodeRuns(
  input: usize,
  length: i32,
  bits: i32,
  count: i32,
  limit: u32,
  bias: i32,
  lane: i32,
  out: usize,
): bool {
  if (lane === U8) return decodeRunsTo<u8>(input, length, bits, count, limit, bias, out);
  if (lane === U16) return decodeRunsTo<u16>(input, length, bits, count, limit, bias, out);
  return decodeRunsTo<u32>(input, length, bits, count, limit, bias, out);
}

/** Writes the distances of i32s above `least` in up to 28 `bits` each, two at a time. */
export function packCodes(values: usize, count: i32, least: i32, bits: i32, out: usize): void {
  let pending: u64 = 0;
  let pendingBits = 0;
  let to = out;
  for (let row = 0; row < count; row += 2) {
    const second = row + 1 < count ? get<i32>(values, row + 1) - least : 0;
    pending |= (<u64>(get<i32>(values, row) - least) | ((<u64>second) << (<u64>bits))) << (<u64>pendingBits);
    pendingBits += 2 * bits;
    store<u64>(to, pending);
    to += pendingBits >> 3;
    pending >>= <u64>(pendingBits & ~7);
    pendingBits &= 7;
  }
}

/** Eight bits, the lowest first, as eight bytes. */
// @inline
function spreadBits(byte: u8): u64 {
  return ((<u64>(byte & 127) * 0x0002040810204081) & 0x0001010101010101) | ((<u64>(byte >> 7)) << 56);
}

export function unpackBits(input: usize, count: i32, out: usize): void {
  for (let row = 0; row < count; row += 8) store<u64>(out + row, spreadBits(load<u8>(input + (row >> 3))));
}

/**
 * The same runs, of one bit, as a mask of the rows that have a 0. Returns how many do, or -1 if there were not `count`.
 * The mask starts as zeros, so a run of values costs the same whatever its length, and no branch depends on that.
 */
export function decodeNullRuns(input: usize, length: i32, count: i32, out: usize): i32 {
  const end = input + <usize>length;
  let at = input;
  let nullCount = 0;
  for (let row = 0; row < count; ) {
    const read = readHeader(at, end);
    if (read === 0) return -1;
    const header = <u32>read;
    at = <usize>(read >> 32);
    if ((header & 1) !== 0) {
      const run = <i32>min<u64>(<u64>(header >> 1) * 8, count - row);
      if (<usize>((run + 7) >> 3) > end - at) return -1;
      for (let index = 0; index < run; index += 8) {
        const nulls = ~(<i32>load<u8>(at++)) & (255 >> max(0, index + 8 - run));
        nullCount += popcnt<i32>(nulls);
        store<u64>(out + row + index, spreadBits(<u8>nulls));
      }
      row += run;
    } else {
      const run = min(<i32>(header >> 1), count - row);
      if (at === end) return -1;
      if ((load<u8>(at++) & 1) === 0) {
        for (let index = 0; index < run; index += 16) v128.store(out + row + index, i8x16.splat(1));
        v128.store(out + row + run, i8x16.splat(0));
        nullCount += run;
      }
      row += run;
    }
  }
  return nullCount;
}

/** Eight rows at a time, by shuffles: where NULLs lie cannot be predicted. One multiplication counts the values before each row. */
function spreadNarrow<T>(values: usize, nulls: usize, count: i32, out: usize): void {
  const ones: u64 = 0x0101010101010101;
  const bytes = i8x16(0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15);
  const rows = i8x16.shr_u(bytes, sizeof<T>() >> 1);
  const offsets = v128.and(bytes, i8x16.splat(<i8>(sizeof<T>() - 1)));
  let from = values;
  for (let row = 0; row < count; row += 8) {
    const areNull = load<u64>(nulls + row) & ones;
    const through = (areNull ^ ones) * ones;
    const to = out + <usize>row * sizeof<T>();
    const starts = i64x2.splat(((through << 8) * sizeof<T>()) | (areNull << 7));
    v128.store(to, v128.swizzle(v128.load(from), v128.or(v128.swizzle(starts, rows), offsets)));
    if (sizeof<T>() === 4) {
      const skipped = <u32>(through >> 24) & 255;
      const later = i32x4.splat(((<u32>(through >> 24) - skipped * 0x01010101) << 2) | ((<u32>(areNull >> 32)) << 7));
      v128.store(to, v128.swizzle(v128.load(from + 4 * skipped), v128.or(v128.swizzle(later, rows), offsets)), 16);
    }
    from += <usize>(through >> 56) * sizeof<T>();
  }
}

function spreadWide<T>(values: usize, nulls: usize, count: i32, out: usize): void {
  let from = values;
  for (let row = 0; row < count; row++) {
    const ifValue = <i32>get<u8>(nulls, row) - 1;
    if (isVector<T>()) set<v128>(out, row, v128.and(v128.load(from), i32x4.splat(ifValue)));
    else set<i64>(out, row, load<i64>(from) & <i64>ifValue);
    from += sizeof<T>() & ifValue;
  }
}

/** Puts values that lie side by side into the rows that are not NULL, and zeros into the others. */
export function spreadValues(width: i32, values: usize, nulls: usize, count: i32, out: usize): void {
  if (width === 1) spreadNarrow<u8>(values, nulls, count, out);
  else if (width === 2) spreadNarrow<u16>(values, nulls, count, out);
  else if (width === 4) spreadNarrow<u32>(values, nulls, count, out);
  else if (width === 8) spreadWide<u64>(values, nulls, count, out);
  else spreadWide<v128>(values, nulls, count, out);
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
