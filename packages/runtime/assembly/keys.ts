/** Group keys. A part of a key is stored as `value - bias`, or as 0 for NULL. */

import { I32, U8, U16 } from '../src/kernels/constants';
import { get, loadFour, set } from './values';

function packPartOf<T>(
  values: usize,
  nulls: usize,
  count: i32,
  bias: i64,
  shift: i32,
  words: usize,
  stride: i32,
): void {
  const biases = i64x2.splat(bias);
  for (let row = 0; row < count; row += 2) {
    const two =
      sizeof<T>() === 8 ? v128.load(values + <usize>row * 8) : i64x2.extend_low_i32x4_s(loadFour<T>(values, row));
    let parts = i64x2.shl(i64x2.sub(two, biases), shift);
    if (nulls !== 0)
      parts = v128.and(parts, i64x2.extend_low_i32x4_s(i32x4.eq(loadFour<u8>(nulls, row), i32x4.splat(0))));
    const word = words + <usize>row * stride;
    if (stride === 8) v128.store(word, v128.or(v128.load(word), parts));
    else {
      store<i64>(word, load<i64>(word) | i64x2.extract_lane(parts, 0));
      if (row + 1 < count) store<i64>(word + stride, load<i64>(word + stride) | i64x2.extract_lane(parts, 1));
    }
  }
}

// @inline
function floorDivide(value: i64, divisor: i64): i64 {
  return value / divisor - <i64>(value % divisor < 0);
}

/** `rescale` in doubles, two rows at a time. They are exact, and it returns true, if no value is 2^51 from the first. */
function rescaleNear(values: usize, count: i32, origin: i64, width: i64, scale: i64, base: i64, out: usize): bool {
  const first = floorDivide(load<i64>(values) - origin, width);
  // The low bits of this double's sum with a whole number are that number.
  const bias = f64x2.splat(6755399441055744);
  const inwards = i64x2.sub(bias, i64x2.splat(origin + first * width));
  const outwards = i64x2.sub(i64x2.splat(base + first * scale), bias);
  const widths = f64x2.splat(<f64>width);
  const scales = f64x2.splat(<f64>scale);
  let outside = i64x2.splat(0);
  for (let row = 0; row < count; row += 2) {
    const at = <usize>row * 8;
    const biased = i64x2.add(row + 1 < count ? v128.load(values + at) : v128.load64_splat(values + at), inwards);
    outside = v128.or(outside, v128.xor(biased, bias));
    const quotients = f64x2.floor(f64x2.div(f64x2.sub(biased, bias), widths));
    const results = f64x2.add(f64x2.mul(quotients, scales), bias);
    outside = v128.or(outside, v128.xor(results, bias));
    v128.store(out + at, i64x2.add(results, outwards));
  }
  return !v128.any_true(i64x2.shr_u(outside, 52));
}

/**
 * out[row] = base + floor((values[row] - origin) / width) * scale, in i64s. Returns false if a value may be so large
 * that this wraps.
 */
export function rescale(values: usize, count: i32, origin: i64, width: i64, scale: i64, base: i64, out: usize): bool {
  const isModest = <u64>abs(load<i64>(values)) >> 61 === 0 && <u64>(width | scale) >> 51 === 0;
  if (isModest && rescaleNear(values, count, origin, width, scale, base, out)) return true;
  let signs: i64 = 0;
  for (let row = 0; row < count; row++) {
    const value = get<i64>(values, row);
    signs |= value ^ (value << 1);
    set<i64>(out, row, base + floorDivide(value - origin, width) * scale);
  }
  return signs >= 0;
}

/** Adds a part to one word of each row's key. */
export function packPart(
  lane: i32,
  values: usize,
  nulls: usize,
  count: i32,
  bias: i64,
  shift: i32,
  words: usize,
  stride: i32,
): void {
  if (lane === U8) packPartOf<u8>(values, nulls, count, bias, shift, words, stride);
  else if (lane === U16) packPartOf<u16>(values, nulls, count, bias, shift, words, stride);
  else if (lane === I32) packPartOf<i32>(values, nulls, count, bias, shift, words, stride);
  else packPartOf<i64>(values, nulls, count, bias, shift, words, stride);
}

/** Takes a part of `bits` bits, fewer than 64, out of each word, and marks those that were stored as 0. */
export function unpackPart(words: usize, count: i32, bias: i64, shift: i32, bits: i32, out: usize, zeros: usize): void {
  const mask = ((<u64>1) << (<u64>bits)) - 1;
  for (let row = 0; row < count; row++) {
    const part = (get<u64>(words, row) >> <u64>shift) & mask;
    set<i64>(out, row, <i64>part + bias);
    set<bool>(zeros, row, part === 0);
  }
}

function addressPartOf<T>(
  values: usize,
  nulls: usize,
  count: i32,
  bias: i32,
  stride: i32,
  base: usize,
  out: usize,
): void {
  const biases = i32x4.splat(bias);
  const strides = i32x4.splat(stride);
  const bases = i32x4.splat(<i32>base);
  if (nulls === 0 && base !== 0) {
    const starts = i32x4.sub(bases, i32x4.mul(biases, strides));
    for (let row = 0; row < count; row += 8) {
      v128.store(out + row * 4, i32x4.add(i32x4.mul(loadFour<T>(values, row), strides), starts));
      v128.store(out + row * 4, i32x4.add(i32x4.mul(loadFour<T>(values, row + 4), strides), starts), 16);
    }
    return;
  }
  for (let row = 0; row < count; row += 4) {
    let offsets = i32x4.mul(i32x4.sub(loadFour<T>(values, row), biases), strides);
    if (nulls !== 0) offsets = v128.and(offsets, i32x4.eq(loadFour<u8>(nulls, row), i32x4.splat(0)));
    v128.store(out + row * 4, i32x4.add(offsets, base !== 0 ? bases : v128.load(out + row * 4)));
  }
}

/** Where groups lie in an array: out[row] = base + part * stride. A `base` of 0 adds to `out` as it is. */
export function addressPart(
  lane: i32,
  values: usize,
  nulls: usize,
  count: i32,
  bias: i32,
  stride: i32,
  base: usize,
  out: usize,
): void {
  if (lane === U8) addressPartOf<u8>(values, nulls, count, bias, stride, base, out);
  else if (lane === U16) addressPartOf<u16>(values, nulls, count, bias, stride, base, out);
  else if (lane === I32) addressPartOf<i32>(values, nulls, count, bias, stride, base, out);
  else addressPartOf<i64>(values, nulls, count, bias, stride, base, out);
}

function addGatheredBy<Index>(values: usize, indexes: usize, count: i32, out: usize): void {
  for (let row = 0; row < count; row++) {
    set<i32>(out, row, get<i32>(out, row) + get<i32>(values, <i32>get<Index>(indexes, row)));
  }
}

/** out[row] += values[indexes[row]], in i32s. */
export function addGathered(values: usize, indexLane: i32, indexes: usize, count: i32, out: usize): void {
  if (indexLane === U8) addGatheredBy<u8>(values, indexes, count, out);
  else if (indexLane === U16) addGatheredBy<u16>(values, indexes, count, out);
  else addGatheredBy<i32>(values, indexes, count, out);
}

/** Lists, counting from `first`, the rows of an array whose first word is not 0. Returns how many. */
export function occupiedRows(array: usize, stride: i32, first: i32, count: i32, out: usize): i32 {
  let found = 0;
  for (let row = first; row < first + count; row++) {
    set<i32>(out, found, row);
    found += <i32>(load<u64>(array + <usize>row * stride) !== 0);
  }
  return found;
}
