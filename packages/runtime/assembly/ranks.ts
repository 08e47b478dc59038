/** The order statistics of many ranges of rows. Every array is of i32s. */

import { get, set } from './values';

/**
 * One level of a wavelet matrix. The ranks are split into `next` by a bit, those that lack it first and both halves in
 * their order. Each range, from its `low` to its `high`, follows the half that has the rank at its `place`.
 * `zeros` is room for one more than the ranks.
 */
export function splitRanks(
  ranks: usize,
  length: i32,
  bit: i32,
  next: usize,
  zeros: usize,
  lows: usize,
  highs: usize,
  places: usize,
  rangeCount: i32,
): void {
  let zeroCount = 0;
  for (let row = 0; row < length; row++) {
    set<i32>(zeros, row, zeroCount);
    zeroCount += ~(get<i32>(ranks, row) >> bit) & 1;
  }
  set<i32>(zeros, length, zeroCount);
  for (let row = 0; row < length; row++) {
    const rank = get<i32>(ranks, row);
    const before = get<i32>(zeros, row);
    set<i32>(next, select<i32>(zeroCount + row - before, before, (rank >> bit) & 1), rank);
  }
  for (let range = 0; range < rangeCount; range++) {
    const low = get<i32>(zeros, get<i32>(lows, range));
    const high = get<i32>(zeros, get<i32>(highs, range));
    const place = get<i32>(places, range);
    const isZero = place < high - low;
    set<i32>(places, range, select<i32>(place, place - (high - low), isZero));
    set<i32>(lows, range, select<i32>(low, zeroCount + get<i32>(lows, range) - low, isZero));
    set<i32>(highs, range, select<i32>(high, zeroCount + get<i32>(highs, range) - high, isZero));
  }
}
