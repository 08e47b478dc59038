/** Updates of the states of statistics and of bits. `groups` has each row's group, and a state lies `offset` bytes into it. */

import { AND, OR } from '../src/kernels/constants';
import { get, isNull } from './values';

/** state := count mean squares */
export function updateSpread(groups: usize, offset: i32, count: i32, xs: usize): void {
  for (let row = 0; row < count; row++) {
    const state = get<usize>(groups, row) + offset;
    const x = get<f64>(xs, row);
    const n = load<f64>(state) + 1;
    const distance = x - load<f64>(state, 8);
    const mean = load<f64>(state, 8) + distance * (1 / n);
    store<f64>(state, n);
    store<f64>(state, mean, 8);
    store<f64>(state, load<f64>(state, 16) + distance * (x - mean), 16);
  }
}

/** state := count meanX meanY xx yy xy */
export function updatePairs(groups: usize, offset: i32, count: i32, xs: usize, ys: usize): void {
  for (let row = 0; row < count; row++) {
    const state = get<usize>(groups, row) + offset;
    const pair = f64x2(get<f64>(xs, row), get<f64>(ys, row));
    const n = load<f64>(state) + 1;
    const before = f64x2.sub(pair, v128.load(state, 8));
    const means = f64x2.add(v128.load(state, 8), f64x2.mul(before, f64x2.splat(1 / n)));
    const after = f64x2.sub(pair, means);
    store<f64>(state, n);
    v128.store(state, means, 8);
    v128.store(state, f64x2.add(v128.load(state, 24), f64x2.mul(before, after)), 24);
    store<f64>(state, load<f64>(state, 40) + f64x2.extract_lane(before, 0) * f64x2.extract_lane(after, 1), 40);
  }
}

/** state := count mean squares cubes fourths */
export function updateShape(groups: usize, offset: i32, count: i32, xs: usize): void {
  for (let row = 0; row < count; row++) {
    const state = get<usize>(groups, row) + offset;
    const n = load<f64>(state) + 1;
    const squares = load<f64>(state, 16);
    const cubes = load<f64>(state, 24);
    const step = (get<f64>(xs, row) - load<f64>(state, 8)) * (1 / n);
    const square = step * step * n * (n - 1);
    store<f64>(state, n);
    store<f64>(state, load<f64>(state, 8) + step, 8);
    store<f64>(state, squares + square, 16);
    store<f64>(state, cubes + step * (square * (n - 2) - 3 * squares), 24);
    store<f64>(
      state,
      load<f64>(state, 32) + step * (step * (square * (n * n - 3 * n + 3) + 6 * squares) - 4 * cubes),
      32,
    );
  }
}

/** state := seen:u64 bits:i64. An operation that is neither AND nor OR is XOR. */
// @inline
function addBits(state: usize, bits: u64, operation: i32): void {
  const own = load<u64>(state, 8);
  const withAnd = (own | (load<u64>(state) - 1)) & bits;
  store<u64>(state, operation === AND ? withAnd : operation === OR ? own | bits : own ^ bits, 8);
  store<u64>(state, 1);
}

export function updateBits(groups: usize, offset: i32, count: i32, values: usize, nulls: usize, operation: i32): void {
  for (let row = 0; row < count; row++)
    if (!isNull(nulls, row)) addBits(get<usize>(groups, row) + offset, get<u64>(values, row), operation);
}

export function combineBits(into: usize, from: usize, offset: i32, count: i32, operation: i32): void {
  for (let pair = 0; pair < count; pair++) {
    const source = get<usize>(from, pair) + offset;
    if (load<u64>(source) !== 0) addBits(get<usize>(into, pair) + offset, load<u64>(source, 8), operation);
  }
}
