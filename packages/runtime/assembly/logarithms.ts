/**
 * Logarithms and `exp`, two at a time and with no branches. They use the reductions and the polynomials that V8 has from
 * fdlibm, so they give the same bits as `Math`. Each lists in `others` the rows that it leaves to that, such as those
 * that are not finite, and returns how many.
 */

import { set } from './values';

/** ln 2, as a part whose product with an exponent is exact and the rest. */
const LN2_HIGH: f64 = 6.9314718036912381649e-1;
const LN2_LOW: f64 = 1.90821492927058770002e-10;
const LEAST_NORMAL: f64 = 2.2250738585072014e-308;
/** 1.5 times 2^52: the low bits of its sum with a whole number are that number. */
const BIAS: f64 = 6755399441055744;
const MANTISSA: i64 = 0xfffffffffffff;
const ONE: i64 = 0x3ff0000000000000;

// @inline
function times(pair: v128, factor: f64): v128 {
  return f64x2.mul(pair, f64x2.splat(factor));
}

// @inline
function plus(pair: v128, addend: f64): v128 {
  return f64x2.add(pair, f64x2.splat(addend));
}

/** A step of Horner's rule. */
// @inline
function step(sum: v128, coefficient: f64, x: v128): v128 {
  return f64x2.mul(plus(sum, coefficient), x);
}

// @inline
function asDoubles(integers: v128): v128 {
  return plus(i64x2.add(integers, f64x2.splat(BIAS)), -BIAS);
}

/** The power of two that leaves a number between about the roots of a half and of two. */
// @inline
function exponentOf(pair: v128): v128 {
  return i64x2.sub(i64x2.shr_u(i64x2.add(pair, i64x2.splat(0x95f6400000000)), 52), i64x2.splat(1023));
}

/** `2 atanh(s) / s - 2` */
// @inline
function atanhRest(s: v128): v128 {
  const square = f64x2.mul(s, s);
  const fourth = f64x2.mul(square, square);
  const even = step(
    step(times(fourth, 0.1531383769920937332), 0.2222219843214978396, fourth),
    0.3999999999940941908,
    fourth,
  );
  const odd = step(
    step(times(fourth, 0.1479819860511658591), 0.1818357216161805012, fourth),
    0.2857142874366239149,
    fourth,
  );
  return f64x2.add(step(odd, 0.666666666666673513, square), even);
}

/** Whether the first 20 bits of each mantissa, plus `shift` and wrapping, are below `count`. */
// @inline
function mantissaIn(pair: v128, shift: i64, count: i64): v128 {
  const shifted = v128.and(i64x2.add(pair, i64x2.splat(shift << 32)), i64x2.splat(MANTISSA));
  return i64x2.gt_s(i64x2.splat(count << 32), shifted);
}

// @inline
function naturalLog(pair: v128): v128 {
  const exponent = exponentOf(pair);
  const power = asDoubles(exponent);
  const f = plus(i64x2.sub(pair, i64x2.shl(exponent, 52)), -1);
  const s = f64x2.div(f, plus(f, 2));
  const rest = atanhRest(s);
  const low = times(power, LN2_LOW);
  // Three ways to find by how much ln(1 + f) falls short of f, each the most accurate for some sizes of f.
  const halfSquare = f64x2.mul(times(f, 0.5), f);
  const ofLarge = f64x2.sub(halfSquare, f64x2.add(f64x2.mul(s, f64x2.add(halfSquare, rest)), low));
  const ofTiny = f64x2.mul(f64x2.mul(f, f), plus(times(f, -1 / 3.0), 0.5));
  const ofSmall = f64x2.sub(v128.bitselect(ofTiny, f64x2.mul(s, f64x2.sub(f, rest)), mantissaIn(pair, 2, 3)), low);
  const shortfall = v128.bitselect(ofLarge, ofSmall, mantissaIn(pair, -0x6147a, 0x6b852 - 0x6147a));
  return f64x2.sub(times(power, LN2_HIGH), f64x2.sub(shortfall, f));
}

// @inline
function decimalLog(pair: v128): v128 {
  const isBelowOne = i64x2.gt_s(i64x2.splat(ONE), pair);
  const exponent = i64x2.sub(i64x2.sub(i64x2.shr_u(pair, 52), i64x2.splat(1023)), isBelowOne);
  const power = asDoubles(exponent);
  const ofRest = times(naturalLog(i64x2.sub(pair, i64x2.shl(exponent, 52))), Math.LOG10E);
  return f64x2.add(f64x2.add(times(power, 3.69423907715893078616e-13), ofRest), times(power, 0.301029995663611771306));
}

// @inline
function binaryLog(pair: v128): v128 {
  const exponent = exponentOf(pair);
  const power = asDoubles(exponent);
  const f = plus(i64x2.sub(pair, i64x2.shl(exponent, 52)), -1);
  const s = f64x2.div(f, plus(f, 2));
  const halfSquare = f64x2.mul(times(f, 0.5), f);
  const high = v128.and(f64x2.sub(f, halfSquare), i64x2.splat(-0x100000000));
  const low = f64x2.add(f64x2.sub(f64x2.sub(f, high), halfSquare), f64x2.mul(s, f64x2.add(halfSquare, atanhRest(s))));
  const highBits = times(high, 1.44269504072144627571);
  const lowBits = f64x2.add(
    times(f64x2.add(low, high), 1.67517131648865118353e-10),
    times(low, 1.44269504072144627571),
  );
  const sum = f64x2.add(power, highBits);
  return f64x2.add(f64x2.add(lowBits, f64x2.add(f64x2.sub(power, sum), highBits)), sum);
}

// @inline
function listOthers(others: usize, otherCount: i32, row: i32, count: i32, areDecided: v128): i32 {
  const decided = i64x2.bitmask(areDecided);
  if (decided === 3) return otherCount;
  let next = otherCount;
  if ((decided & 1) === 0) set<i32>(others, next++, row);
  if ((decided & 2) === 0 && row + 1 < count) set<i32>(others, next++, row + 1);
  return next;
}

/** A `base` other than 2 and 10 is e. */
export function logarithms(values: usize, count: i32, out: usize, others: usize, base: i32): i32 {
  let otherCount = 0;
  for (let row = 0; row < count; row += 2) {
    const pair = v128.load(values + <usize>row * 8);
    const areNormal = v128.and(f64x2.ge(pair, f64x2.splat(LEAST_NORMAL)), f64x2.le(pair, f64x2.splat(1e308)));
    otherCount = listOthers(others, otherCount, row, count, areNormal);
    v128.store(out + <usize>row * 8, base === 2 ? binaryLog(pair) : base === 10 ? decimalLog(pair) : naturalLog(pair));
  }
  return otherCount;
}

export function exponentials(values: usize, count: i32, out: usize, others: usize): i32 {
  let otherCount = 0;
  for (let row = 0; row < count; row += 2) {
    const pair = v128.load(values + <usize>row * 8);
    const size = f64x2.abs(pair);
    const areUsual = v128.and(f64x2.lt(size, f64x2.splat(700)), f64x2.ne(pair, f64x2.splat(1)));
    otherCount = listOthers(others, otherCount, row, count, areUsual);
    const half = v128.bitselect(pair, f64x2.splat(0.5), i64x2.splat(i64.MIN_VALUE));
    const isReduced = i64x2.gt_s(size, i64x2.splat(0x3fd62e42ffffffff));
    const power = v128.and(f64x2.trunc(f64x2.add(times(pair, Math.LOG2E), half)), isReduced);
    const high = f64x2.sub(pair, times(power, LN2_HIGH));
    const low = times(power, LN2_LOW);
    const x = f64x2.sub(high, low);
    const square = f64x2.mul(x, x);
    let series = step(times(square, 4.13813679705723846039e-8), -1.6533902205465251539e-6, square);
    series = step(step(series, 6.61375632143793436117e-5, square), -2.77777777770155933842e-3, square);
    const c = f64x2.sub(x, step(series, 0.166666666666666019037, square));
    const ratio = f64x2.div(f64x2.mul(x, c), f64x2.sub(f64x2.splat(2), c));
    const reduced = f64x2.sub(f64x2.splat(1), f64x2.sub(f64x2.sub(low, ratio), high));
    const result = i64x2.add(reduced, i64x2.shl(plus(power, BIAS), 52));
    v128.store(
      out + <usize>row * 8,
      v128.bitselect(plus(pair, 1), result, f64x2.lt(size, f64x2.splat(1 / 268435456.0))),
    );
  }
  return otherCount;
}
