/**
 * Logarithms, powers and the gamma function. Each lists in `others` the rows that it leaves to the function's own
 * definition, such as those that are not finite, and returns how many.
 */

import { binaryLog, decimalLog, exponential, naturalLog, plus, power, step, times } from './exponents';
import { set } from './values';

const LEAST_NORMAL: f64 = 2.2250738585072014e-308;
/** From here on, Stirling's series is good to the last digit. */
const STIRLING_FROM: f64 = 12;

// @inline
function listOthers(others: usize, otherCount: i32, row: i32, count: i32, areDecided: v128): i32 {
  const decided = i64x2.bitmask(areDecided);
  if (decided === 3) return otherCount;
  let next = otherCount;
  if ((decided & 1) === 0) set<i32>(others, next++, row);
  if ((decided & 2) === 0 && row + 1 < count) set<i32>(others, next++, row + 1);
  return next;
}

// @inline
function liesIn(pair: v128, least: f64, greatest: f64): v128 {
  return v128.and(f64x2.ge(pair, f64x2.splat(least)), f64x2.le(pair, f64x2.splat(greatest)));
}

// @inline
function logarithmsTo(base: i32, values: usize, count: i32, out: usize, others: usize): i32 {
  let otherCount = 0;
  for (let row = 0; row < count; row += 2) {
    const pair = v128.load(values + <usize>row * 8);
    otherCount = listOthers(others, otherCount, row, count, liesIn(pair, LEAST_NORMAL, 1e308));
    v128.store(out + <usize>row * 8, base === 2 ? binaryLog(pair) : base === 10 ? decimalLog(pair) : naturalLog(pair));
  }
  return otherCount;
}

/** A `base` other than 2 and 10 is e. */
export function logarithms(values: usize, count: i32, out: usize, others: usize, base: i32): i32 {
  if (base === 2) return logarithmsTo(2, values, count, out, others);
  return base === 10 ? logarithmsTo(10, values, count, out, others) : logarithmsTo(0, values, count, out, others);
}

export function exponentials(values: usize, count: i32, out: usize, others: usize): i32 {
  let otherCount = 0;
  for (let row = 0; row < count; row += 2) {
    const pair = v128.load(values + <usize>row * 8);
    otherCount = listOthers(
      others,
      otherCount,
      row,
      count,
      v128.and(liesIn(pair, -700, 700), f64x2.ne(pair, f64x2.splat(1))),
    );
    v128.store(out + <usize>row * 8, exponential(pair));
  }
  return otherCount;
}

export function powers(bases: usize, exponents: usize, count: i32, out: usize, others: usize): i32 {
  let otherCount = 0;
  for (let row = 0; row < count; row += 2) {
    const base = v128.load(bases + <usize>row * 8);
    const exponent = v128.load(exponents + <usize>row * 8);
    const areSquares = f64x2.eq(exponent, f64x2.splat(2));
    let result = f64x2.mul(base, base);
    if (!i64x2.all_true(areSquares)) {
      result = v128.bitselect(result, power(base, exponent), areSquares);
      // These have exact results of their own.
      const areSimple = v128.or(f64x2.eq(f64x2.abs(exponent), f64x2.splat(1)), f64x2.eq(exponent, f64x2.splat(0.5)));
      const areUsual = v128.and(liesIn(base, LEAST_NORMAL, 1e308), liesIn(exponent, -2e9, 2e9));
      const areDecided = v128.andnot(v128.and(areUsual, f64x2.eq(result, result)), areSimple);
      otherCount = listOthers(others, otherCount, row, count, v128.or(areDecided, areSquares));
    }
    v128.store(out + <usize>row * 8, result);
  }
  return otherCount;
}

/** What Stirling's series adds to `ln(sqrt(2 pi) x^(x - 1/2) e^-x)`. */
// @inline
function stirlingRest(x: v128): v128 {
  const y = f64x2.div(f64x2.splat(-1), f64x2.mul(x, x));
  const high = step(step(times(y, 691 / 360360.0), 1 / 1188.0, y), 1 / 1680.0, y);
  return f64x2.div(plus(step(step(high, 1 / 1260.0, y), 1 / 360.0, y), 1 / 12.0), x);
}

/** The gamma function or its logarithm, of positive numbers that are not whole. */
export function gammas(values: usize, count: i32, out: usize, others: usize, asLogarithms: bool): i32 {
  const rootOfTau = Math.sqrt(2 * Math.PI);
  let otherCount = 0;
  for (let row = 0; row < count; row += 2) {
    const pair = v128.load(values + <usize>row * 8);
    const areUsual = v128.and(liesIn(pair, 1e-290, asLogarithms ? 1e290 : 171), f64x2.ne(pair, f64x2.trunc(pair)));
    otherCount = listOthers(others, otherCount, row, count, areUsual);
    let x = v128.bitselect(pair, f64x2.splat(STIRLING_FROM), areUsual);
    let divisor = f64x2.splat(1);
    for (let turn: f64 = 0; turn < STIRLING_FROM; turn++) {
      const areSmall = f64x2.lt(x, f64x2.splat(STIRLING_FROM));
      divisor = f64x2.mul(divisor, v128.bitselect(x, f64x2.splat(1), areSmall));
      x = f64x2.add(x, v128.and(areSmall, f64x2.splat(1)));
    }
    let result: v128;
    if (asLogarithms) {
      const leading = f64x2.sub(f64x2.mul(plus(x, -0.5), naturalLog(x)), x);
      result = f64x2.add(f64x2.add(leading, naturalLog(f64x2.div(f64x2.splat(rootOfTau), divisor))), stirlingRest(x));
    } else {
      const root = power(x, plus(times(x, 0.5), -0.25));
      const product = f64x2.mul(f64x2.mul(root, exponential(f64x2.sub(stirlingRest(x), x))), root);
      result = f64x2.div(times(product, rootOfTau), divisor);
    }
    v128.store(out + <usize>row * 8, result);
  }
  return otherCount;
}
