/**
 * Decimals of 128 bits. Their sizes are worked on in memory as limbs of 32 bits, the lowest first, and nine digits at a
 * time. A kernel that takes `others` lists there the rows that it leaves, and returns how many. `work` is 64 bytes, and
 * `most` is the address of the greatest size that a result may have.
 */

import { DOWN, HALF_AWAY, HALF_EVEN, UP } from '../src/kernels/constants';
import { putDigits, putEight, putPoint, putSign } from './decimal-digits';
import { compareWide, get, lengthOf, set, span, startOf } from './values';

// @inline
function tenTo(power: i32): u32 {
  return (power & 1 ? 10 : 1) * (power & 2 ? 100 : 1) * (power & 4 ? 10000 : 1) * (power & 8 ? 100000000 : 1);
}

/** Gives the remainder. */
// @inline
function divideLimbs(limbs: usize, count: i32, divisor: u32): u32 {
  let rest: u64 = 0;
  for (let limb = count - 1; limb >= 0; limb--) {
    const part = (rest << 32) | get<u32>(limbs, limb);
    const quotient = part / divisor;
    set<u32>(limbs, limb, <u32>quotient);
    rest = part - quotient * divisor;
  }
  return <u32>rest;
}

/** Says whether any of the digits was not zero. */
// @inline
function dropDigits(limbs: usize, count: i32, places: i32): bool {
  let lost: u32 = 0;
  for (let left = places; left > 0; left -= 9) lost |= divideLimbs(limbs, count, tenTo(min(left, 9)));
  return lost !== 0;
}

// @inline
function multiplyAndAdd(limbs: usize, factor: u32, addend: u32): void {
  let carry = <u64>addend;
  for (let limb = 0; limb < 4; limb++) {
    carry += <u64>get<u32>(limbs, limb) * factor;
    set<u32>(limbs, limb, <u32>carry);
    carry >>= 32;
  }
}

// @inline
function copySigned(to: usize, from: usize, negates: bool): void {
  const low = load<u64>(from);
  const high = load<u64>(from, 8);
  store<u64>(to, select<u64>(0 - low, low, negates));
  store<u64>(to, select<u64>(~high + <u64>(low === 0), high, negates), 8);
}

/** Reads plain numbers such as `-12.50`, with `scale` digits after the point. A dropped half goes away from zero. */
export function parseWideDecimals(texts: usize, count: i32, out: usize, others: usize, scale: i32, most: usize): i32 {
  let otherCount = 0;
  for (let row = 0; row < count; row++) {
    const start = startOf(get<u64>(texts, row));
    const end = start + lengthOf(get<u64>(texts, row));
    const first = start + <usize>(load<u8>(start) === 0x2d);
    let point = first;
    while (point < end && <u32>load<u8>(point) - 48 < 10) point++;
    let last = point + <usize>(point < end && load<u8>(point) === 0x2e);
    while (last < end && <u32>load<u8>(last) - 48 < 10) last++;
    const digitCount = <i32>(point - first) + scale;
    const limbs = out + <usize>row * 16;
    v128.store(limbs, i64x2.splat(0));
    if (last !== end || point === first || digitCount > 38) {
      set<i32>(others, otherCount++, row);
      continue;
    }
    let at = first;
    for (let left = digitCount; left > 0; left -= 9) {
      let part: u32 = 0;
      for (let digit = min(left, 9); digit > 0; digit--, at++) {
        at += <usize>(at === point);
        part = part * 10 + (at < end ? <u32>load<u8>(at) - 48 : 0);
      }
      multiplyAndAdd(limbs, tenTo(min(left, 9)), part);
    }
    at += <usize>(at === point);
    if (at < end && load<u8>(at) >= 0x35) multiplyAndAdd(limbs, 1, 1);
    if (compareWide(limbs, most) > 0) set<i32>(others, otherCount++, row);
    copySigned(limbs, limbs, first > start);
  }
  return otherCount;
}

/** `bytes` has room for 42 a row. */
export function formatWideDecimals(values: usize, count: i32, out: usize, bytes: usize, scale: i32, work: usize): void {
  let at = bytes;
  for (let row = 0; row < count; row++) {
    const start = at;
    const isNegative = get<i64>(values, 2 * row + 1) < 0;
    copySigned(work, values + <usize>row * 16, isNegative);
    let partCount = 0;
    while (load<u64>(work, 8) !== 0) set<u32>(work + 16, partCount++, divideLimbs(work, 4, 100000000));
    at = putDigits(putSign(at, isNegative), load<u64>(work), scale + 1 - 8 * partCount);
    while (partCount > 0) at = putEight(at, get<u32>(work + 16, --partCount), 8);
    at = putPoint(at, scale);
    set<u64>(out, row, span(start, <i32>(at - start)));
  }
}

/** Rounds off at least one digit. The others are the rows whose results are too large, which are written as 0. */
export function roundWideDecimals(
  values: usize,
  count: i32,
  out: usize,
  others: usize,
  places: i32,
  mode: i32,
  most: usize,
): i32 {
  let otherCount = 0;
  const lastUnit = tenTo(min(places, 9));
  for (let row = 0; row < count; row++) {
    const limbs = out + <usize>row * 16;
    const isNegative = get<i64>(values, 2 * row + 1) < 0;
    copySigned(limbs, values + <usize>row * 16, isNegative);
    const lostMore = dropDigits(limbs, 4, places - 9);
    // Twice what is dropped, and odd if that is a little more than its first nine digits show.
    const dropped = divideLimbs(limbs, 4, lastUnit) * 2 + <u32>lostMore;
    let goesAway = dropped > 0 && mode === (isNegative ? DOWN : UP);
    if (mode === HALF_AWAY) goesAway = dropped >= lastUnit;
    else if (mode === HALF_EVEN) goesAway = dropped + (load<u32>(limbs) & 1) > lastUnit;
    multiplyAndAdd(limbs, 1, <u32>goesAway);
    if (compareWide(limbs, most) > 0) {
      set<i32>(others, otherCount++, row);
      v128.store(limbs, i64x2.splat(0));
    }
    copySigned(limbs, limbs, isNegative);
  }
  return otherCount;
}

/** The nearest doubles. The quotient is taken to at least 64 bits, the last of which shows whether more would follow. */
export function wideDecimalsToDoubles(values: usize, count: i32, out: usize, scale: i32, work: usize): void {
  const fractionLimbs = 3 + scale / 9;
  for (let row = 0; row < count; row++) {
    const isNegative = get<i64>(values, 2 * row + 1) < 0;
    v128.store(work, i64x2.splat(0));
    v128.store(work, i64x2.splat(0), 16);
    copySigned(work + 4 * fractionLimbs, values + <usize>row * 16, isNegative);
    let lost = <u64>dropDigits(work, fractionLimbs + 4, scale);
    let top = fractionLimbs + 3;
    while (top > 2 && get<u32>(work, top) === 0) top--;
    const high = load<u64>(work + 4 * (top - 1));
    const shift = clz(high) & 63;
    const next = (<u64>get<u32>(work, top - 2)) << shift;
    for (let limb = 0; limb < top - 2; limb++) lost |= get<u32>(work, limb);
    const bits = (high << shift) | (next >> 32) | <u64>((lost | <u32>next) !== 0);
    const power = <i64>(32 * (top - 1 - fractionLimbs)) - <i64>shift;
    const size = <f64>bits * reinterpret<f64>((power + 1023) << 52);
    set<f64>(out, row, isNegative ? -size : size);
  }
}
