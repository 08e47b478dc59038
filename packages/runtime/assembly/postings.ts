/** Turns rows of ordinals into lists of rows. storage/src/segment/postings.ts has the layout of a list. */

import { get } from './values';

// What is known of a term, as offsets. Its three words lie together, so a token costs one miss of the cache.
const END = 0;
const LAST_ROW = 4;
const FREQUENCY = 8;
const STATE_BYTES = 12;

/** Gives the place after the number, and writes it unless `bytes` is 0. */
// @inline
function putVarint(bytes: usize, place: i32, value: u32): i32 {
  if (bytes === 0) return place + <i32>((38 - clz(value | 1)) / 7);
  for (; value >= 0x80; value >>>= 7) store<u8>(bytes + place++, value | 0x80);
  store<u8>(bytes + place, value);
  return place + 1;
}

/**
 * Adds some rows to their terms' lists, and gives the first item of the next row. `spans` is 0 if each row has one item.
 * With `bytes` at 0 it only moves the lists' ends, which measures them.
 */
export function invertRows(
  ordinals: usize,
  spans: usize,
  row: i32,
  endRow: i32,
  item: i32,
  states: usize,
  bytes: usize,
): i32 {
  for (; row < endRow; row++) {
    const end = item + (spans === 0 ? 1 : get<i32>(spans, 2 * row + 1));
    for (let at = item; at < end; at++) {
      const state = states + <usize>get<i32>(ordinals, at) * STATE_BYTES;
      store<i32>(state, load<i32>(state, FREQUENCY) + 1, FREQUENCY);
    }
    for (; item < end; item++) {
      const state = states + <usize>get<i32>(ordinals, item) * STATE_BYTES;
      const frequency = load<i32>(state, FREQUENCY);
      if (state === states || frequency === 0) continue;
      const head = 2 * (row - load<i32>(state, LAST_ROW)) + <i32>(frequency === 1);
      const place = putVarint(bytes, load<i32>(state, END), head);
      store<i32>(state, frequency === 1 ? place : putVarint(bytes, place, frequency), END);
      store<i32>(state, row, LAST_ROW);
      store<i32>(state, 0, FREQUENCY);
    }
  }
  return item;
}
