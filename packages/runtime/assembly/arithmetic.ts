import { ABSOLUTE, ADD, DIVIDE, MULTIPLY, NEGATIVE, SUBTRACT } from '../src/kernels/constants';
import { get, isNull, set } from './values';

/** An even number of rows, two at a time. It vouches only for operands that are too small to overflow. */
// @inline
function inPairs(operation: i32, left: usize, right: usize, count: i32, least: i64, greatest: i64, out: usize): bool {
  const half = i64x2.splat(operation === MULTIPLY ? 0x80000000 : 0x2000000000000000);
  let sizes = i64x2.splat(0);
  let outside = sizes;
  for (let offset = 0; offset < count * 8; offset += 16) {
    const a = v128.load(left + offset);
    const b = v128.load(right + offset);
    let result = operation === ADD ? i64x2.add(a, b) : i64x2.sub(a, b);
    if (operation === MULTIPLY)
      result = i64x2.extmul_low_i32x4_s(v128.shuffle<i32>(a, a, 0, 2, 0, 2), v128.shuffle<i32>(b, b, 0, 2, 0, 2));
    sizes = v128.or(sizes, v128.or(i64x2.add(a, half), i64x2.add(b, half)));
    outside = v128.or(
      outside,
      v128.or(i64x2.gt_s(i64x2.splat(least), result), i64x2.gt_s(result, i64x2.splat(greatest))),
    );
    v128.store(out + offset, result);
  }
  return !v128.any_true(v128.or(outside, i64x2.shr_u(sizes, operation === MULTIPLY ? 32 : 62)));
}

/**
 * Adds, subtracts or multiplies 64-bit integers. Returns false when some result may be
 * wrong or lies outside `least` to `greatest`: the caller then asks the function's own definition.
 */
export function integerArithmetic(
  operation: i32,
  left: usize,
  right: usize,
  count: i32,
  least: i64,
  greatest: i64,
  out: usize,
): bool {
  const even = count & ~1;
  let isDone = false;
  if (operation === ADD) isDone = inPairs(ADD, left, right, even, least, greatest, out);
  else if (operation === SUBTRACT) isDone = inPairs(SUBTRACT, left, right, even, least, greatest, out);
  else if (operation === MULTIPLY) isDone = inPairs(MULTIPLY, left, right, even, least, greatest, out);
  let doubtful = false;
  for (let row = isDone ? even : 0; row < count; row++) {
    const a = get<i64>(left, row);
    const b = get<i64>(right, row);
    let result: i64;
    if (operation === ADD) {
      result = a + b;
      if (((a ^ result) & (b ^ result)) < 0) doubtful = true;
    } else if (operation === SUBTRACT) {
      result = a - b;
      if (((a ^ b) & (a ^ result)) < 0) doubtful = true;
    } else {
      result = a * b;
      if (clz(a ^ (a >> 63)) + clz(b ^ (b >> 63)) < 66) doubtful = true;
    }
    if (<u64>(result - least) > <u64>(greatest - least)) doubtful = true;
    set<i64>(out, row, result);
  }
  return !doubtful;
}

/** The high word of the product of two unsigned words. */
// @inline
function highProduct(a: u64, b: u64): u64 {
  const middle = (a >> 32) * <u32>b + ((<u64>(<u32>a) * <u32>b) >> 32);
  return (a >> 32) * (b >> 32) + (middle >> 32) + ((<u64>(<u32>a) * (b >> 32) + <u32>middle) >> 32);
}

/** The high word of a 128-bit integer's size. */
// @inline
function highOfSize(low: u64, high: i64): u64 {
  return high < 0 ? ~high + <i64>(low === 0) : high;
}

/** How many bits a 128-bit integer needs, without its sign. */
// @inline
function bitLength(low: u64, high: i64): i32 {
  const sign = high >> 63;
  return high === sign ? 64 - <i32>clz(low ^ sign) : 128 - <i32>clz(high ^ sign);
}

/** As `integerArithmetic`, for decimals in 128 bits. The greatest size of a result is given as two words. */
export function wideArithmetic(
  operation: i32,
  left: usize,
  right: usize,
  nulls: usize,
  count: i32,
  mostLow: u64,
  mostHigh: u64,
  out: usize,
): bool {
  for (let row = 0; row < count; row++) {
    const aLow = get<u64>(left, 2 * row);
    const aHigh = get<i64>(left, 2 * row + 1);
    const bLow = get<u64>(right, 2 * row);
    const bHigh = get<i64>(right, 2 * row + 1);
    let low = aLow + bLow;
    let high = aHigh + bHigh + <i64>(low < aLow);
    let mayWrap = false;
    if (operation === SUBTRACT) {
      low = aLow - bLow;
      high = aHigh - bHigh - <i64>(aLow < bLow);
    } else if (operation === MULTIPLY) {
      low = aLow * bLow;
      high = highProduct(aLow, bLow) + aLow * bHigh + aHigh * bLow;
      mayWrap = bitLength(aLow, aHigh) + bitLength(bLow, bHigh) > 126;
    }
    // Operands are below 10^38, so a sum that wraps still comes out above that.
    const size = highOfSize(low, high);
    const isTooLarge = size > mostHigh || (size === mostHigh && (high < 0 ? 0 - low : low) > mostLow);
    if ((mayWrap || isTooLarge) && !isNull(nulls, row)) return false;
    set<u64>(out, 2 * row, low);
    set<i64>(out, 2 * row + 1, high);
  }
  return true;
}

/** Quotients or remainders of 64-bit integers. Returns false at a divisor of 0, or of -1, whose quotient may overflow. */
export function divideIntegers(
  left: usize,
  right: usize,
  nulls: usize,
  count: i32,
  wantsRemainder: bool,
  out: usize,
): bool {
  for (let row = 0; row < count; row++) {
    const a = get<i64>(left, row);
    const b = get<i64>(right, row);
    let quotient: i64 = 0;
    if (<u64>(b + 1) <= 1) {
      if (!isNull(nulls, row)) return false;
    } else {
      // Many processors divide 32 bits several times as fast as 64.
      quotient = <u64>(a | b) >> 32 === 0 ? <i64>(<u32>a / <u32>b) : a / b;
    }
    set<i64>(out, row, wantsRemainder ? a - quotient * b : quotient);
  }
  return true;
}

/** Stein's binary algorithm, for `gcd` or `lcm`. Returns false if a result may not fit. */
export function commonFactors(left: usize, right: usize, count: i32, wantsMultiple: bool, out: usize): bool {
  for (let row = 0; row < count; row++) {
    const first = <u64>abs(get<i64>(left, row));
    const second = <u64>abs(get<i64>(right, row));
    let result = first | second;
    if (first !== 0 && second !== 0) {
      let odd = first >> ctz(first);
      for (let rest = second; rest !== 0; ) {
        const other = rest >> ctz(rest);
        rest = max(odd, other) - min(odd, other);
        odd = min(odd, other);
      }
      result = odd << ctz(first | second);
    }
    if (wantsMultiple && result !== 0) {
      if (clz(first / result) + clz(second) < 65) return false;
      result = (first / result) * second;
    }
    if (<i64>result < 0) return false;
    set<u64>(out, row, result);
  }
  return true;
}

export function andWords(left: usize, right: usize, count: i32, out: usize): void {
  for (let at = 0; at < count * 8; at += 16)
    v128.store(out + at, v128.and(v128.load(left + at), v128.load(right + at)));
}

export function orWords(left: usize, right: usize, count: i32, out: usize): void {
  for (let at = 0; at < count * 8; at += 16) v128.store(out + at, v128.or(v128.load(left + at), v128.load(right + at)));
}

export function xorWords(left: usize, right: usize, count: i32, out: usize): void {
  for (let at = 0; at < count * 8; at += 16)
    v128.store(out + at, v128.xor(v128.load(left + at), v128.load(right + at)));
}

/** Takes the size of i64s, negates them, or else inverts their bits. Returns false if one of them is `least`. */
export function mapIntegers(operation: i32, values: usize, count: i32, least: i64, out: usize): bool {
  let overflows = i64x2.splat(0);
  for (let row = 0; row < count; row += 2) {
    const pair = row + 1 < count ? v128.load(values + <usize>row * 8) : v128.load64_splat(values + <usize>row * 8);
    overflows = v128.or(overflows, i64x2.eq(pair, i64x2.splat(least)));
    const result = operation === ABSOLUTE ? i64x2.abs(pair) : operation === NEGATIVE ? i64x2.neg(pair) : v128.not(pair);
    v128.store(out + <usize>row * 8, result);
  }
  return !v128.any_true(overflows);
}

/** Writes a byte for each i64: how many of its lowest `bits` are set. */
export function countOnes(values: usize, count: i32, bits: i32, out: usize): void {
  for (let row = 0; row < count; row++) set<u8>(out, row, <u8>popcnt(get<u64>(values, row) << (<u64>(64 - bits))));
}

/** Lists in `others` the rows with a negative operand or a result past `greatest`, and returns how many. */
export function shiftLeft(values: usize, places: usize, count: i32, out: usize, others: usize, greatest: u64): i32 {
  let otherCount = 0;
  for (let row = 0; row < count; row++) {
    const by = get<u64>(places, row);
    if (by > 63 || get<u64>(values, row) > greatest >> by) set<i32>(others, otherCount++, row);
    set<u64>(out, row, get<u64>(values, row) << by);
  }
  return otherCount;
}

/** Places below 0, or from `bits` on, give 0. */
export function shiftRight(values: usize, places: usize, count: i32, bits: i32, out: usize): void {
  for (let row = 0; row < count; row++) {
    const by = get<i64>(places, row);
    set<i64>(out, row, <u64>by < <u64>bits ? get<i64>(values, row) >> by : 0);
  }
}

/** Writes each row's series of i64s, from its start by its step, over the items of its span. */
export function fillSeries(starts: usize, steps: usize, spans: usize, count: i32, out: usize): void {
  for (let row = 0; row < count; row++) {
    const first = get<i32>(spans, 2 * row);
    for (let index = 0; index < get<i32>(spans, 2 * row + 1); index++)
      set<i64>(out, first + index, get<i64>(starts, row) + get<i64>(steps, row) * index);
  }
}

function blendOf<T>(mask: usize, chosen: usize, other: usize, count: i32, out: usize): void {
  for (let row = 0; row < count; row++)
    set<T>(out, row, select<T>(get<T>(chosen, row), get<T>(other, row), get<u8>(mask, row)));
}

/** out[row] = mask[row] ? chosen[row] : other[row] */
export function blend(width: i32, mask: usize, chosen: usize, other: usize, count: i32, out: usize): void {
  if (width === 1) {
    for (let row = 0; row < count; row += 16)
      v128.store(
        out + row,
        v128.bitselect(v128.load(chosen + row), v128.load(other + row), i8x16.neg(v128.load(mask + row))),
      );
  } else if (width === 2) blendOf<u16>(mask, chosen, other, count, out);
  else if (width === 4) blendOf<u32>(mask, chosen, other, count, out);
  else if (width === 8) {
    for (let row = 0; row < count; row += 2) {
      const wide = v128.swizzle(i8x16.neg(v128.load(mask + row)), i64x2(0, 0x0101010101010101));
      v128.store(out + row * 8, v128.bitselect(v128.load(chosen + row * 8), v128.load(other + row * 8), wide));
    }
  } else for (let row = 0; row < count; row++) set<v128>(out, row, get<v128>(get<u8>(mask, row) ? chosen : other, row));
}

export function doubleArithmetic(operation: i32, left: usize, right: usize, count: i32, out: usize): void {
  for (let offset = 0; offset < count * 8; offset += 16) {
    const a = v128.load(left + offset);
    const b = v128.load(right + offset);
    let result = f64x2.add(a, b);
    if (operation === SUBTRACT) result = f64x2.sub(a, b);
    else if (operation === MULTIPLY) result = f64x2.mul(a, b);
    else if (operation === DIVIDE) result = f64x2.div(a, b);
    v128.store(out + offset, result);
  }
}
