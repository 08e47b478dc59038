import { ADD, DIVIDE, MULTIPLY, SUBTRACT } from '../src/kernels/constants';
import { get, set } from './values';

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
  let doubtful = false;
  for (let row = 0; row < count; row++) {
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
