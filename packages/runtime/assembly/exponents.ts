/**
 * Logarithms and powers of two doubles at a time, with no branches, for arguments and results that are normal numbers.
 * They use the reductions and the polynomials that V8 has from fdlibm, so they give the same bits as `Math`.
 */

/** ln 2, as a part whose product with an exponent is exact and the rest. */
const LN2_HIGH: f64 = 6.9314718036912381649e-1;
const LN2_LOW: f64 = 1.90821492927058770002e-10;
/** 1.5 times 2^52: the low bits of its sum with a whole number are that number. */
const BIAS: f64 = 6755399441055744;
const MANTISSA: i64 = 0xfffffffffffff;
const ONE: i64 = 0x3ff0000000000000;

// @inline
export function times(pair: v128, factor: f64): v128 {
  return f64x2.mul(pair, f64x2.splat(factor));
}

// @inline
export function plus(pair: v128, addend: f64): v128 {
  return f64x2.add(pair, f64x2.splat(addend));
}

/** A step of Horner's rule. */
// @inline
export function step(sum: v128, coefficient: f64, x: v128): v128 {
  return f64x2.mul(plus(sum, coefficient), x);
}

// @inline
function asDoubles(integers: v128): v128 {
  return plus(i64x2.add(integers, f64x2.splat(BIAS)), -BIAS);
}

/** The first 21 bits of each, so that the product of two is exact. */
// @inline
function upperHalf(pair: v128): v128 {
  return v128.and(pair, i64x2.splat(-0x100000000));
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
export function naturalLog(pair: v128): v128 {
  const exponent = exponentOf(pair);
  const twos = asDoubles(exponent);
  const f = plus(i64x2.sub(pair, i64x2.shl(exponent, 52)), -1);
  const s = f64x2.div(f, plus(f, 2));
  const rest = atanhRest(s);
  const low = times(twos, LN2_LOW);
  // Three ways to find by how much ln(1 + f) falls short of f, each the most accurate for some sizes of f.
  const halfSquare = f64x2.mul(times(f, 0.5), f);
  const ofLarge = f64x2.sub(halfSquare, f64x2.add(f64x2.mul(s, f64x2.add(halfSquare, rest)), low));
  const ofTiny = f64x2.mul(f64x2.mul(f, f), plus(times(f, -1 / 3.0), 0.5));
  const ofSmall = f64x2.sub(v128.bitselect(ofTiny, f64x2.mul(s, f64x2.sub(f, rest)), mantissaIn(pair, 2, 3)), low);
  const shortfall = v128.bitselect(ofLarge, ofSmall, mantissaIn(pair, -0x6147a, 0x6b852 - 0x6147a));
  return f64x2.sub(times(twos, LN2_HIGH), f64x2.sub(shortfall, f));
}

// @inline
export function decimalLog(pair: v128): v128 {
  const isBelowOne = i64x2.gt_s(i64x2.splat(ONE), pair);
  const exponent = i64x2.sub(i64x2.sub(i64x2.shr_u(pair, 52), i64x2.splat(1023)), isBelowOne);
  const twos = asDoubles(exponent);
  const ofRest = times(naturalLog(i64x2.sub(pair, i64x2.shl(exponent, 52))), Math.LOG10E);
  return f64x2.add(f64x2.add(times(twos, 3.69423907715893078616e-13), ofRest), times(twos, 0.301029995663611771306));
}

// @inline
export function binaryLog(pair: v128): v128 {
  const exponent = exponentOf(pair);
  const twos = asDoubles(exponent);
  const f = plus(i64x2.sub(pair, i64x2.shl(exponent, 52)), -1);
  const s = f64x2.div(f, plus(f, 2));
  const halfSquare = f64x2.mul(times(f, 0.5), f);
  const high = upperHalf(f64x2.sub(f, halfSquare));
  const low = f64x2.add(f64x2.sub(f64x2.sub(f, high), halfSquare), f64x2.mul(s, f64x2.add(halfSquare, atanhRest(s))));
  const highBits = times(high, 1.44269504072144627571);
  const lowBits = f64x2.add(
    times(f64x2.add(low, high), 1.67517131648865118353e-10),
    times(low, 1.44269504072144627571),
  );
  const sum = f64x2.add(twos, highBits);
  return f64x2.add(f64x2.add(lowBits, f64x2.add(f64x2.sub(twos, sum), highBits)), sum);
}

/** The nearest whole number to each of `scaled`, or 0 where the size of `given` is within `bound`, which is in bits. */
// @inline
function wholePart(scaled: v128, given: v128, bound: i64): v128 {
  const half = v128.bitselect(scaled, f64x2.splat(0.5), i64x2.splat(i64.MIN_VALUE));
  return v128.and(f64x2.trunc(f64x2.add(scaled, half)), i64x2.gt_s(f64x2.abs(given), i64x2.splat(bound)));
}

/** The c for which e^x is 1 + x + x c / (2 - c), for a small x. */
// @inline
function expCorrection(x: v128): v128 {
  const square = f64x2.mul(x, x);
  const high = step(
    step(times(square, 4.13813679705723846039e-8), -1.6533902205465251539e-6, square),
    6.61375632143793436117e-5,
    square,
  );
  return f64x2.sub(x, step(step(high, -2.77777777770155933842e-3, square), 0.166666666666666019037, square));
}

// @inline
function timesTwoTo(pair: v128, twos: v128): v128 {
  return i64x2.add(pair, i64x2.shl(plus(twos, BIAS), 52));
}

// @inline
export function exponential(pair: v128): v128 {
  const twos = wholePart(times(pair, Math.LOG2E), pair, 0x3fd62e42ffffffff);
  const high = f64x2.sub(pair, times(twos, LN2_HIGH));
  const low = times(twos, LN2_LOW);
  const x = f64x2.sub(high, low);
  const c = expCorrection(x);
  const ratio = f64x2.div(f64x2.mul(x, c), f64x2.sub(f64x2.splat(2), c));
  const result = timesTwoTo(f64x2.sub(f64x2.splat(1), f64x2.sub(f64x2.sub(low, ratio), high)), twos);
  return v128.bitselect(plus(pair, 1), result, f64x2.lt(f64x2.abs(pair), f64x2.splat(1 / 268435456.0)));
}

/** 2 to the power of a sum whose second part is small. It is NaN where that would not be a normal number. */
// @inline
function twoTo(high: v128, low: v128): v128 {
  const total = f64x2.add(low, high);
  const twos = wholePart(total, total, 0x3fe00000ffffffff);
  const rest = f64x2.sub(high, twos);
  const upper = upperHalf(f64x2.add(low, rest));
  const large = times(upper, 0.693147182464599609375);
  const small = f64x2.add(
    times(f64x2.sub(low, f64x2.sub(upper, rest)), Math.LN2),
    times(upper, -1.90465429995776804525e-9),
  );
  const x = f64x2.add(large, small);
  const lost = f64x2.sub(small, f64x2.sub(x, large));
  const c = expCorrection(x);
  // V8 puts what was lost into the divisor, where fdlibm takes it from the quotient. That moves a last bit now and then.
  const shortfall = f64x2.div(f64x2.mul(x, c), f64x2.sub(plus(c, -2), f64x2.add(lost, f64x2.mul(x, lost))));
  const result = timesTwoTo(f64x2.sub(f64x2.splat(1), f64x2.sub(shortfall, x)), twos);
  return v128.or(result, v128.not(f64x2.lt(f64x2.abs(total), f64x2.splat(1000))));
}

/** The base's binary logarithm is found to some 70 bits, as sums of an upper half and the rest. */
// @inline
export function power(base: v128, exponent: v128): v128 {
  // What is left of the base lies near 1 or near 1.5.
  const twos = i64x2.sub(i64x2.shr_u(i64x2.add(base, i64x2.splat(0x4498600000000)), 52), i64x2.splat(1023));
  const x = i64x2.sub(base, i64x2.shl(twos, 52));
  const isHigh = mantissaIn(base, -0x3988f, 0xbb67a - 0x3988f);
  const centre = plus(v128.and(isHigh, f64x2.splat(0.5)), 1);

  // s = (x - centre) / (x + centre)
  const difference = f64x2.sub(x, centre);
  const inverse = f64x2.div(f64x2.splat(1), f64x2.add(x, centre));
  const s = f64x2.mul(difference, inverse);
  const sHigh = upperHalf(s);
  const halved = i64x2.add(i64x2.shr_u(x, 1), i64x2.splat(0x2008000000000000));
  const sumHigh = upperHalf(i64x2.add(halved, v128.and(isHigh, i64x2.splat(0x4000000000000))));
  const sumLow = f64x2.sub(x, f64x2.sub(sumHigh, centre));
  const sLow = f64x2.mul(
    inverse,
    f64x2.sub(f64x2.sub(difference, f64x2.mul(sHigh, sumHigh)), f64x2.mul(sHigh, sumLow)),
  );

  // 3 atanh(s) = s (3 + s^2 + tail)
  const square = f64x2.mul(s, s);
  let series = step(
    step(times(square, 0.206975017800338417784), 0.230660745775561754067, square),
    0.272728123808534006489,
    square,
  );
  series = plus(
    step(step(series, 0.333333329818377432918, square), 0.428571428578550184252, square),
    0.599999999999994648725,
  );
  const tail = f64x2.add(f64x2.mul(f64x2.mul(square, square), series), f64x2.mul(sLow, f64x2.add(sHigh, s)));
  const squareHigh = f64x2.mul(sHigh, sHigh);
  const factorHigh = upperHalf(f64x2.add(plus(squareHigh, 3), tail));
  const factorLow = f64x2.sub(tail, f64x2.sub(plus(factorHigh, -3), squareHigh));
  const large = f64x2.mul(sHigh, factorHigh);
  const small = f64x2.add(f64x2.mul(sLow, factorHigh), f64x2.mul(factorLow, s));
  const tripleHigh = upperHalf(f64x2.add(large, small));
  const tripleLow = f64x2.sub(small, f64x2.sub(tripleHigh, large));

  // That times 2 / (3 ln 2), plus the logarithms of the centre and of the twos.
  const bitsHigh = times(tripleHigh, 0.961796700954437255859);
  const product = f64x2.add(times(tripleHigh, -7.02846165095275826516e-9), times(tripleLow, 0.961796693925975554329));
  const bitsLow = f64x2.add(product, v128.and(isHigh, f64x2.splat(1.35003920212974897128e-8)));
  const ofCentre = v128.and(isHigh, f64x2.splat(0.584962487220764160156));
  const whole = asDoubles(twos);
  const logHigh = upperHalf(f64x2.add(f64x2.add(f64x2.add(bitsHigh, bitsLow), ofCentre), whole));
  const logLow = f64x2.sub(bitsLow, f64x2.sub(f64x2.sub(f64x2.sub(logHigh, whole), ofCentre), bitsHigh));

  const exponentHigh = upperHalf(exponent);
  const low = f64x2.add(f64x2.mul(f64x2.sub(exponent, exponentHigh), logHigh), f64x2.mul(exponent, logLow));
  return twoTo(f64x2.mul(exponentHigh, logHigh), low);
}
