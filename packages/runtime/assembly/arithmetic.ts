import { ADD, DIVIDE, MULTIPLY, SUBTRACT } from '../src/kernels/constants';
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
 * Adds, subtracts, multiplies or takes the remainder of 64-bit integers. Returns false when some result may be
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
    } else if (operation === MULTIPLY) {
      result = a * b;
      if (clz(a ^ (a >> 63)) + clz(b ^ (b >> 63)) < 66) doubtful = true;
    } else {
      if (b <= 0) return false;
      result = a % b;
    }
    if (<u64>(result - least) > <u64>(greatest - least)) doubtful = true;
    set<i64>(out, row, result);
  }
  return !doubtful;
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

/**
 * Finds the runs of i64s that round down to one multiple of `width`, and returns how many there are. `starts` gets
 * those multiples, and `runs` each row's run, counted from 1, or 0 for a NULL.
 */
export function roundedRuns(values: usize, nulls: usize, count: i32, width: i64, runs: usize, starts: usize): i32 {
  let start: i64 = 0;
  let run = 0;
  for (let row = 0; row < count; row++) {
    if (isNull(nulls, row)) {
      set<i32>(runs, row, 0);
      continue;
    }
    const value = get<i64>(values, row);
    if (run === 0 || value < start || <u64>(value - start) >= <u64>width) {
      const rest = width === 1 ? 0 : value % width;
      start = value - (rest < 0 ? rest + width : rest);
      set<i64>(starts, run++, min(start, value));
    }
    set<i32>(runs, row, run);
  }
  return run;
}
