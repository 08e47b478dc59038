/**
 * Aggregate states. `groups` has the address of each row's group, and a state lies `offset` bytes into its group.
 * Every state starts as zeros.
 */

import { F64, I32, I64, I128, U8, U16 } from '../src/kernels/constants';
import {
  compareTexts,
  compareWide,
  copyShort,
  get,
  isNull,
  lengthOf,
  loadFour,
  rankAt,
  set,
  span,
  startOf,
} from './values';

// @inline
function addTo(state: usize, value: i64): void {
  store<i64>(state, load<i64>(state) + value);
}

/** An integer, or 0 for a NULL, with no branch on which it is. */
// @inline
function orZero<T>(values: usize, nulls: usize, row: i32): i64 {
  return <i64>get<T>(values, row) & (nulls === 0 ? -1 : <i64>get<u8>(nulls, row) - 1);
}

/** state := count:i64 */
export function addCounts(groups: usize, offset: i32, nulls: usize, count: i32): void {
  let row = 0;
  for (; nulls === 0 && row + 4 <= count; row += 4) {
    const next = groups + row * 4;
    addTo(load<usize>(next) + offset, 1);
    addTo(load<usize>(next, 4) + offset, 1);
    addTo(load<usize>(next, 8) + offset, 1);
    addTo(load<usize>(next, 12) + offset, 1);
  }
  for (; row < count; row++) addTo(get<usize>(groups, row) + offset, nulls === 0 ? 1 : 1 - get<u8>(nulls, row));
}

function addIntegersOf<T>(groups: usize, offset: i32, values: usize, nulls: usize, count: i32): void {
  let row = 0;
  for (; nulls === 0 && row + 4 <= count; row += 4) {
    const next = groups + row * 4;
    const four = values + row * sizeof<T>();
    addTo(load<usize>(next) + offset, <i64>load<T>(four));
    addTo(load<usize>(next, 4) + offset, <i64>load<T>(four, sizeof<T>()));
    addTo(load<usize>(next, 8) + offset, <i64>load<T>(four, 2 * sizeof<T>()));
    addTo(load<usize>(next, 12) + offset, <i64>load<T>(four, 3 * sizeof<T>()));
  }
  for (; row < count; row++) {
    addTo(get<usize>(groups, row) + offset, orZero<T>(values, nulls, row));
  }
}

/** state := sum:i64 */
export function addIntegers(groups: usize, offset: i32, lane: i32, values: usize, nulls: usize, count: i32): void {
  if (lane === U8) addIntegersOf<u8>(groups, offset, values, nulls, count);
  else if (lane === U16) addIntegersOf<u16>(groups, offset, values, nulls, count);
  else if (lane === I32) addIntegersOf<i32>(groups, offset, values, nulls, count);
  else addIntegersOf<i64>(groups, offset, values, nulls, count);
}

/** Gives the value's bits without its sign. */
// @inline
function addToCode<Code, T>(codes: usize, values: usize, row: i32, extra: i64, sums: usize): i64 {
  const value = <i64>get<T>(values, row);
  addTo(sums + <usize>get<Code>(codes, row) * 8, sizeof<T>() <= 2 ? value + extra : value);
  return sizeof<T>() === 8 ? value ^ (value >> 63) : 0;
}

function sumByCodeOf<Code, T>(codes: usize, values: usize, count: i32, extra: i64, sums: usize): bool {
  let sizes: i64 = 0;
  let row = 0;
  for (; row + 4 <= count; row += 4) {
    const four = codes + <usize>row * sizeof<Code>();
    const addends = values + <usize>row * sizeof<T>();
    sizes |= addToCode<Code, T>(four, addends, 0, extra, sums) | addToCode<Code, T>(four, addends, 1, extra, sums);
    sizes |= addToCode<Code, T>(four, addends, 2, extra, sums) | addToCode<Code, T>(four, addends, 3, extra, sums);
  }
  for (; row < count; row++) sizes |= addToCode<Code, T>(codes, values, row, extra, sums);
  return clz(sizes) > 32 - clz(count);
}

function sumByCodes<Code>(codes: usize, lane: i32, values: usize, count: i32, extra: i64, sums: usize): bool {
  if (lane === U8) return sumByCodeOf<Code, u8>(codes, values, count, extra, sums);
  if (lane === U16) return sumByCodeOf<Code, u16>(codes, values, count, extra, sums);
  if (lane === I32) return sumByCodeOf<Code, i32>(codes, values, count, extra, sums);
  return sumByCodeOf<Code, i64>(codes, values, count, extra, sums);
}

/**
 * Adds each integer to the i64 of its row's code, and `extra` with each of at most 16 bits. Returns false if a sum may
 * have wrapped.
 */
export function sumByCode(
  codeLane: i32,
  codes: usize,
  lane: i32,
  values: usize,
  count: i32,
  extra: i64,
  sums: usize,
): bool {
  if (codeLane === U8) return sumByCodes<u8>(codes, lane, values, count, extra, sums);
  if (codeLane === U16) return sumByCodes<u16>(codes, lane, values, count, extra, sums);
  return sumByCodes<i32>(codes, lane, values, count, extra, sums);
}

/** Adds to a 128-bit sum, and gives a word that is negative if that overflowed. */
// @inline
function addToWide(state: usize, low: u64, high: i64): i64 {
  const sumLow = load<u64>(state) + low;
  store<u64>(state, sumLow);
  const carry = <i64>(sumLow < low);
  // The high word of a sum of narrower values seldom changes.
  if (high === -carry) return 0;
  const oldHigh = load<i64>(state, 8);
  const sumHigh = oldHigh + high + carry;
  store<i64>(state, sumHigh, 8);
  return (oldHigh ^ sumHigh) & (high ^ sumHigh);
}

function addWideOf<T>(groups: usize, offset: i32, values: usize, nulls: usize, count: i32): bool {
  let overflow: i64 = 0;
  if (isVector<T>()) {
    for (let row = 0; row < count; row++) {
      if (isNull(nulls, row)) continue;
      overflow |= addToWide(get<usize>(groups, row) + offset, get<u64>(values, 2 * row), get<i64>(values, 2 * row + 1));
    }
  } else {
    for (let row = 0; row < count; row++) {
      const value = orZero<T>(values, nulls, row);
      overflow |= addToWide(get<usize>(groups, row) + offset, value, value >> 63);
    }
  }
  return overflow >= 0;
}

function sumOf<T>(values: usize, nulls: usize, count: i32, out: usize): void {
  let lows: i64 = 0;
  let highs: i64 = 0;
  let row = 0;
  if (sizeof<T>() <= 4 && nulls === 0) {
    let sums = i64x2.splat(0);
    for (; row + 4 <= count; row += 4) {
      const four = loadFour<T>(values, row);
      sums = i64x2.add(sums, i64x2.add(i64x2.extend_low_i32x4_s(four), i64x2.extend_high_i32x4_s(four)));
    }
    lows = i64x2.extract_lane(sums, 0) + i64x2.extract_lane(sums, 1);
  }
  for (; row < count; row++) {
    const value = orZero<T>(values, nulls, row);
    lows += sizeof<T>() === 8 ? value & 0xffffffff : value;
    if (sizeof<T>() === 8) highs += value >> 32;
  }
  store<i64>(out, lows);
  store<i64>(out, lows >> 63, 8);
  addToWide(out, highs << 32, highs >> 32);
}

/** Writes the sum of integers of at most 64 bits, as an i128. */
export function sumIntegers(lane: i32, values: usize, nulls: usize, count: i32, out: usize): void {
  if (lane === U8) sumOf<u8>(values, nulls, count, out);
  else if (lane === U16) sumOf<u16>(values, nulls, count, out);
  else if (lane === I32) sumOf<i32>(values, nulls, count, out);
  else sumOf<i64>(values, nulls, count, out);
}

/** state := sum:i128. Returns false if a sum overflowed. */
export function addWide(groups: usize, offset: i32, lane: i32, values: usize, nulls: usize, count: i32): bool {
  if (lane === U8) return addWideOf<u8>(groups, offset, values, nulls, count);
  if (lane === U16) return addWideOf<u16>(groups, offset, values, nulls, count);
  if (lane === I32) return addWideOf<i32>(groups, offset, values, nulls, count);
  if (lane === I64) return addWideOf<i64>(groups, offset, values, nulls, count);
  return addWideOf<v128>(groups, offset, values, nulls, count);
}

// @inline
function addToDouble(state: usize, value: f64, error: f64): void {
  const before = load<f64>(state);
  const sum = before + value;
  const added = sum - before;
  store<f64>(state, sum);
  store<f64>(state, load<f64>(state, 8) + (before - (sum - added) + (value - added) + error), 8);
}

/** state := sum:f64 error:f64, where `error` is what rounding took from the sum (Knuth's two-sum). */
export function addDoubles(groups: usize, offset: i32, values: usize, nulls: usize, count: i32): void {
  for (let row = 0; row < count; row++) {
    if (!isNull(nulls, row)) addToDouble(get<usize>(groups, row) + offset, get<f64>(values, row), -0.0);
  }
}

/** Writes the sum of some doubles and its rounding error. Four sums run side by side, so that none waits for the last. */
export function sumDoubles(values: usize, nulls: usize, count: i32, out: usize): void {
  let lows = f64x2.splat(0);
  let highs = lows;
  let errors = lows;
  let row = 0;
  for (; row + 4 <= count; row += 4) {
    let low = v128.load(values + <usize>row * 8);
    let high = v128.load(values + <usize>row * 8, 16);
    if (nulls !== 0) {
      const kept = i32x4.eq(loadFour<u8>(nulls, row), i32x4.splat(0));
      low = v128.and(low, i64x2.extend_low_i32x4_s(kept));
      high = v128.and(high, i64x2.extend_high_i32x4_s(kept));
    }
    errors = f64x2.add(errors, f64x2.add(roundingErrors(lows, low), roundingErrors(highs, high)));
    lows = f64x2.add(lows, low);
    highs = f64x2.add(highs, high);
  }
  v128.store(out, f64x2.splat(0));
  addToDouble(out, f64x2.extract_lane(lows, 0), f64x2.extract_lane(errors, 0));
  addToDouble(out, f64x2.extract_lane(lows, 1), f64x2.extract_lane(errors, 1));
  addToDouble(out, f64x2.extract_lane(highs, 0), 0);
  addToDouble(out, f64x2.extract_lane(highs, 1), 0);
  for (; row < count; row++) if (!isNull(nulls, row)) addToDouble(out, get<f64>(values, row), 0);
}

// @inline
function roundingErrors(before: v128, values: v128): v128 {
  const sums = f64x2.add(before, values);
  const added = f64x2.sub(sums, before);
  return f64x2.add(f64x2.sub(before, f64x2.sub(sums, added)), f64x2.sub(values, added));
}

export function readDoubleSums(groups: usize, offset: i32, count: i32, out: usize): void {
  for (let row = 0; row < count; row++) {
    const state = get<usize>(groups, row) + offset;
    const error = load<f64>(state, 8);
    set<f64>(out, row, load<f64>(state) + (isFinite(error) ? error : 0));
  }
}

function keepNumbers<T>(groups: usize, offset: i32, values: usize, nulls: usize, count: i32, sign: i32): void {
  const flip: i64 = sign < 0 ? -1 : 0;
  for (let row = 0; row < count; row++) {
    if (isNull(nulls, row)) continue;
    const state = get<usize>(groups, row) + offset;
    const kept = isFloat<T>() ? rankAt<f64>(state, 1) : get<i64>(state, 1);
    if ((rankAt<T>(values, row) ^ flip) <= (kept ^ flip) && load<bool>(state)) continue;
    store<bool>(state, true);
    set<i64>(state, 1, isFloat<T>() ? get<i64>(values, row) : rankAt<T>(values, row));
  }
}

/**
 * state := seen:u64 value. Keeps the greatest value for a `sign` of 1, and the least for -1.
 * A text is copied to `spare`, which has room for all of them. Returns how many bytes of it were used.
 */
export function keepExtremes(
  groups: usize,
  offset: i32,
  lane: i32,
  values: usize,
  nulls: usize,
  count: i32,
  sign: i32,
  spare: usize,
): i32 {
  let used = 0;
  if (lane === U8) keepNumbers<u8>(groups, offset, values, nulls, count, sign);
  else if (lane === U16) keepNumbers<u16>(groups, offset, values, nulls, count, sign);
  else if (lane === I32) keepNumbers<i32>(groups, offset, values, nulls, count, sign);
  else if (lane === I64) keepNumbers<i64>(groups, offset, values, nulls, count, sign);
  else if (lane === F64) keepNumbers<f64>(groups, offset, values, nulls, count, sign);
  else {
    for (let row = 0; row < count; row++) {
      if (isNull(nulls, row)) continue;
      const state = get<usize>(groups, row) + offset;
      if (lane === I128) {
        if (load<bool>(state) && compareWide(values + row * 16, state + 8) * sign <= 0) continue;
        v128.store(state, get<v128>(values, row), 8);
      } else {
        const text = get<u64>(values, row);
        if (load<bool>(state) && compareTexts(text, get<u64>(state, 1)) * sign <= 0) continue;
        copyShort(spare + used, startOf(text), lengthOf(text));
        set<u64>(state, 1, span(spare + used, lengthOf(text)));
        used += lengthOf(text);
      }
      store<bool>(state, true);
    }
  }
  return used;
}

function readStatesOf<T>(groups: usize, offset: i32, count: i32, out: usize): void {
  for (let row = 0; row < count; row++) set<T>(out, row, load<T>(get<usize>(groups, row) + offset));
}

/** Copies 1, 8 or 16 bytes out of each group. */
export function readStates(groups: usize, offset: i32, width: i32, count: i32, out: usize): void {
  if (width === 1) readStatesOf<u8>(groups, offset, count, out);
  else if (width === 8) readStatesOf<u64>(groups, offset, count, out);
  else readStatesOf<v128>(groups, offset, count, out);
}

/** Copies 8 or 16 bytes into each group. */
export function writeStates(groups: usize, offset: i32, width: i32, count: i32, values: usize): void {
  for (let row = 0; row < count; row++) {
    const state = get<usize>(groups, row) + offset;
    if (width === 8) store<u64>(state, get<u64>(values, row));
    else v128.store(state, get<v128>(values, row));
  }
}

/** Adds the sum at each address of `from` to that at the same place of `into`, in turn. Returns false if one overflowed. */
export function combineSums(into: usize, from: usize, offset: i32, lane: i32, count: i32): bool {
  let overflow: i64 = 0;
  for (let pair = 0; pair < count; pair++) {
    const target = get<usize>(into, pair) + offset;
    const source = get<usize>(from, pair) + offset;
    if (lane === I64) addTo(target, load<i64>(source));
    else if (lane === I128) overflow |= addToWide(target, load<u64>(source), load<i64>(source, 8));
    else addToDouble(target, load<f64>(source), load<f64>(source, 8));
  }
  return overflow >= 0;
}
