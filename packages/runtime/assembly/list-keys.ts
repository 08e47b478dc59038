/**
 * Lists as bytes that compare as the lists do. Items are in the lane I128, F64 or SPAN.
 *
 *   item   := 1 value | 2                     2 is NULL, which is greater than any value
 *   value  := word word | word | text 0       I128; F64, as its rank; SPAN
 *   text   := (byte + 1 | 255 byte)*          the second form for 254 and 255, which only a BLOB has
 *
 * A word is big-endian, and the first has its sign flipped.
 */

import { F64, I128 } from '../src/kernels/constants';
import { doubleOfRank, get, isNull, lengthOf, rankAt, set, span, startOf } from './values';

export function encodeLists(
  spans: usize,
  count: i32,
  lane: i32,
  items: usize,
  nulls: usize,
  bytes: usize,
  out: usize,
): void {
  let next = bytes;
  for (let row = 0; row < count; row++) {
    const start = next;
    const list = get<u64>(spans, row);
    for (let item = <i32>startOf(list); item < <i32>startOf(list) + lengthOf(list); item++) {
      store<u8>(next++, 1 + <u8>isNull(nulls, item));
      if (isNull(nulls, item)) continue;
      if (lane === I128) {
        store<i64>(next, bswap<i64>(get<i64>(items, 2 * item + 1) ^ i64.MIN_VALUE));
        store<i64>(next, bswap<i64>(get<i64>(items, 2 * item)), 8);
        next += 16;
      } else if (lane === F64) {
        store<i64>(next, bswap<i64>(rankAt<f64>(items, item) ^ i64.MIN_VALUE));
        next += 8;
      } else {
        const text = get<u64>(items, item);
        for (let at = 0; at < lengthOf(text); at++) {
          const byte = get<u8>(startOf(text), at);
          if (byte >= 254) store<u8>(next++, 255);
          store<u8>(next++, byte + <u8>(byte < 254));
        }
        store<u8>(next++, 0);
      }
    }
    set<u64>(out, row, span(start, <i32>(next - start)));
  }
}

/** Undoes `encodeLists` into zeroed `items` and `nulls`, with texts in `bytes`. With no `out` it only counts the items. */
export function decodeLists(
  keys: usize,
  count: i32,
  lane: i32,
  items: usize,
  nulls: usize,
  bytes: usize,
  out: usize,
): i32 {
  let item = 0;
  let spare = bytes;
  for (let row = 0; row < count; row++) {
    const first = item;
    let next = startOf(get<u64>(keys, row));
    for (const end = next + lengthOf(get<u64>(keys, row)); next < end; item++) {
      if (load<u8>(next++) === 2) {
        if (out !== 0) set<u8>(nulls, item, 1);
      } else if (lane === I128) {
        if (out !== 0) set<i64>(items, 2 * item + 1, bswap<i64>(load<i64>(next)) ^ i64.MIN_VALUE);
        if (out !== 0) set<i64>(items, 2 * item, bswap<i64>(load<i64>(next, 8)));
        next += 16;
      } else if (lane === F64) {
        if (out !== 0) set<f64>(items, item, doubleOfRank(bswap<i64>(load<i64>(next)) ^ i64.MIN_VALUE));
        next += 8;
      } else {
        const start = spare;
        for (; load<u8>(next) !== 0; next++) {
          const byte = load<u8>(next) === 255 ? load<u8>(++next) : load<u8>(next) - 1;
          if (out !== 0) store<u8>(spare++, byte);
        }
        if (out !== 0) set<u64>(items, item, span(start, <i32>(spare - start)));
        next++;
      }
    }
    if (out !== 0) set<u64>(out, row, span(first, item - first));
  }
  return item;
}
