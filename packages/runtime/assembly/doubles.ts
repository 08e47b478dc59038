/** Doubles two at a time, and integers as doubles, in which they can be divided and rounded that way. */

import { ABSOLUTE, DOWN, HALF_AWAY, HALF_EVEN, NEGATIVE, TO_ZERO, U8, UP } from '../src/kernels/constants';
import { get, loadFour, set } from './values';

/** 1.5 times 2^52. Added to a whole number below 2^51, it leaves that number in the low bits of the sum. */
const BIAS: f64 = 6755399441055744;
const LIMIT: f64 = 2251799813685247;
/** The double just under a half, so that adding it carries nothing smaller than a half over. */
const NEARLY_HALF: f64 = 0.49999999999999994;

/** The pair from a row on. The last of an odd number of rows is paired with itself. */
// @inline
function pairAt(values: usize, row: i32, count: i32): v128 {
  return row + 1 < count ? v128.load(values + <usize>row * 8) : v128.load64_splat(values + <usize>row * 8);
}

/** Rounds, negates, or takes the size or the square root. Returns whether every result is finite. */
export function mapDoubles(operation: i32, values: usize, count: i32, out: usize): bool {
  let flaws = f64x2.splat(0);
  for (let row = 0; row < count; row += 2) {
    const pair = pairAt(values, row, count);
    let result: v128;
    if (operation === HALF_AWAY)
      result = f64x2.trunc(f64x2.add(pair, v128.bitselect(pair, f64x2.splat(NEARLY_HALF), i64x2.splat(i64.MIN_VALUE))));
    else if (operation === DOWN) result = f64x2.floor(pair);
    else if (operation === UP) result = f64x2.ceil(pair);
    else if (operation === HALF_EVEN) result = f64x2.nearest(pair);
    else if (operation === TO_ZERO) result = f64x2.trunc(pair);
    else if (operation === ABSOLUTE) result = f64x2.abs(pair);
    else if (operation === NEGATIVE) result = f64x2.neg(pair);
    else result = f64x2.sqrt(pair);
    flaws = v128.or(flaws, f64x2.sub(result, result));
    v128.store(out + <usize>row * 8, result);
  }
  return !v128.any_true(flaws);
}

/** out = values * factor / divisor */
export function scaleDoubles(values: usize, count: i32, factor: f64, divisor: f64, out: usize): void {
  for (let at: usize = 0; at < <usize>count * 8; at += 16) {
    const product = f64x2.mul(v128.load(values + at), f64x2.splat(factor));
    v128.store(out + at, divisor === 1 ? product : f64x2.div(product, f64x2.splat(divisor)));
  }
}

/** Returns false unless every i64 is within 2^51. */
export function integersToDoubles(values: usize, count: i32, out: usize): bool {
  const bias = f64x2.splat(BIAS);
  let outside = i64x2.splat(0);
  for (let row = 0; row < count; row += 2) {
    const biased = i64x2.add(pairAt(values, row, count), bias);
    outside = v128.or(outside, i64x2.shr_u(v128.xor(biased, bias), 52));
    v128.store(out + <usize>row * 8, f64x2.sub(biased, bias));
  }
  return !v128.any_true(outside);
}

/** Of whole numbers. Returns false unless every one is within 2^51, and from `least` to `greatest`. */
export function doublesToIntegers(values: usize, count: i32, least: f64, greatest: f64, out: usize): bool {
  const bias = f64x2.splat(BIAS);
  const low = f64x2.splat(max(least, -LIMIT));
  const high = f64x2.splat(min(greatest, LIMIT));
  let inside = i64x2.splat(-1);
  for (let row = 0; row < count; row += 2) {
    const pair = pairAt(values, row, count);
    inside = v128.and(inside, v128.and(f64x2.ge(pair, low), f64x2.le(pair, high)));
    v128.store(out + <usize>row * 8, i64x2.sub(f64x2.add(pair, bias), bias));
  }
  return i64x2.all_true(inside);
}

/** Rounds to the nearest FLOAT. Returns whether every result is finite. */
export function roundToFloats(values: usize, count: i32, out: usize): bool {
  let flaws = f64x2.splat(0);
  for (let row = 0; row < count; row += 2) {
    const result = f64x2.promote_low_f32x4(f32x4.demote_f64x2_zero(pairAt(values, row, count)));
    flaws = v128.or(flaws, f64x2.sub(result, result));
    v128.store(out + <usize>row * 8, result);
  }
  return !v128.any_true(flaws);
}

/**
 * Looks up each double's class among the signed bytes of `table`: zero, finite, infinite and NaN, and then the same with
 * the sign set. Writes the lane U8 or I32.
 */
export function classifyDoubles(values: usize, count: i32, table: u64, lane: i32, out: usize): void {
  const infinite = i32x4.splat(0x7ff00000);
  for (let row = 0; row < count; row += 4) {
    const high = loadFour<u64>(values + 4, row);
    const size = v128.or(
      v128.and(high, i32x4.splat(i32.MAX_VALUE)),
      i32x4.min_u(loadFour<u64>(values, row), i32x4.splat(1)),
    );
    const steps = i32x4.add(
      i32x4.gt_s(size, i32x4.splat(0)),
      i32x4.add(i32x4.ge_s(size, infinite), i32x4.gt_s(size, infinite)),
    );
    const found = v128.swizzle(i64x2.splat(table), i32x4.sub(i32x4.shl(i32x4.shr_u(high, 31), 2), steps));
    if (lane === U8) store<i32>(out + row, i32x4.extract_lane(v128.swizzle(found, i32x4.splat(0x0c080400)), 0));
    else v128.store(out + <usize>row * 4, i32x4.shr_s(i32x4.shl(found, 24), 24));
  }
}

/**
 * Of i64s, `(value % modulus / divisor) * factor + addend`, where both divisions go towards zero and a modulus of 0 is
 * none. Returns false unless every value is within 2^51.
 */
export function cutIntegers(
  values: usize,
  count: i32,
  modulus: f64,
  divisor: f64,
  factor: f64,
  addend: f64,
  out: usize,
): bool {
  const bias = f64x2.splat(BIAS);
  let outside = i64x2.splat(0);
  for (let row = 0; row < count; row += 2) {
    const biased = i64x2.add(pairAt(values, row, count), bias);
    outside = v128.or(outside, v128.xor(biased, bias));
    let pair = f64x2.sub(biased, bias);
    if (modulus !== 0)
      pair = f64x2.sub(pair, f64x2.mul(f64x2.trunc(f64x2.div(pair, f64x2.splat(modulus))), f64x2.splat(modulus)));
    if (divisor !== 1) pair = f64x2.trunc(f64x2.div(pair, f64x2.splat(divisor)));
    pair = f64x2.add(f64x2.mul(pair, f64x2.splat(factor)), f64x2.splat(BIAS + addend));
    v128.store(out + <usize>row * 8, i64x2.sub(pair, bias));
  }
  return !v128.any_true(i64x2.shr_u(outside, 52));
}

/** The fewest digits that read back as a FLOAT, times `unit`, or NaN if some of them would have to be dropped. */
function shortDecimal(size: f64, unit: f64): f64 {
  let shown = unit;
  while (shown > 1 && size * shown >= 1e6) shown /= 10;
  const digits = nearest(size * shown);
  return size * shown < 1e6 && <f32>(digits / shown) === <f32>size ? digits * (unit / shown) : f64.NaN;
}

/**
 * Writes i64s that are the numbers times `unit`. A number that prints as a tie goes away from zero. It lists in `others`
 * the rows that have too many digits to tell, or whose results are past `greatest`, and returns how many.
 */
export function doublesToDecimals(
  values: usize,
  count: i32,
  out: usize,
  others: usize,
  unit: f64,
  greatest: f64,
  areFloats: bool,
): i32 {
  // Below this, a tie has few enough digits that the number nearest to it prints as it.
  const limit: f64 = areFloats ? 1e5 : 1e14;
  let otherCount = 0;
  for (let row = 0; row < count; row++) {
    const size = abs(get<f64>(values, row));
    const below = floor(size * unit);
    let result = f64.NaN;
    if (below < limit) {
      const tie = (below + 0.5) / unit;
      result = below + <f64>(size >= (areFloats ? <f64>(<f32>tie) : tie));
    } else if (areFloats) result = shortDecimal(size, unit);
    if (!(result <= min(greatest, LIMIT))) set<i32>(others, otherCount++, row);
    set<i64>(out, row, reinterpret<i64>(copysign(result, get<f64>(values, row)) + BIAS) - reinterpret<i64>(BIAS));
  }
  return otherCount;
}
