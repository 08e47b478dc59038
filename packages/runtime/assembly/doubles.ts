/** Doubles two at a time, and integers as doubles, in which they can be divided and rounded that way. */

import { ABSOLUTE, DOWN, HALF_AWAY, HALF_EVEN, NEGATIVE, TO_ZERO, UP } from '../src/kernels/constants';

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
