/** The runs of Parquet's pages (github.com/apache/parquet-format/blob/master/Encodings.md). Their input may be damaged. */

import { U8, U16 } from '../src/kernels/constants';
import { get, set } from './values';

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
