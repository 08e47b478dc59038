/** Lists: a span for each row, over a vector of items. */

import { get, lengthOf, set, span, startOf } from './values';

/** Lists the position of every item of the rows in turn, and writes spans over that list, counted from `first`. */
export function listItems(spans: usize, count: i32, first: i32, positions: usize, out: usize): void {
  let next = 0;
  for (let row = 0; row < count; row++) {
    const list = get<u64>(spans, row);
    set<u64>(out, row, span(first + next, lengthOf(list)));
    for (let item = 0; item < lengthOf(list); item++) set<i32>(positions, next++, <i32>startOf(list) + item);
  }
}

/** Whether the mask is set for some item of each row. */
export function anyItem(spans: usize, count: i32, mask: usize, out: usize): void {
  for (let row = 0; row < count; row++) {
    const list = get<u64>(spans, row);
    let found: u8 = 0;
    for (let item = 0; item < lengthOf(list); item++) found |= get<u8>(mask + startOf(list), item);
    set<u8>(out, row, found);
  }
}

/**
 * Emits (row, position of the item) for each item whose id is not 0, and returns how many pairs that is.
 * Unless `lastRow` is 0, it is a zeroed i32 for each id, and a row emits an id just once.
 * With `outer`, a row that emits nothing else emits the position -1.
 */
export function unnest(
  spans: usize,
  count: i32,
  ids: usize,
  lastRow: usize,
  outer: bool,
  rows: usize,
  positions: usize,
): i32 {
  let emitted = 0;
  for (let row = 0; row < count; row++) {
    const list = get<u64>(spans, row);
    const before = emitted;
    const end = <i32>startOf(list) + lengthOf(list);
    for (let position = <i32>startOf(list); position < end; position++) {
      const id = get<i32>(ids, position);
      if (id === 0) continue;
      if (lastRow !== 0) {
        if (get<i32>(lastRow, id) === row + 1) continue;
        set<i32>(lastRow, id, row + 1);
      }
      set<i32>(rows, emitted, row);
      set<i32>(positions, emitted++, position);
    }
    if (outer && emitted === before) {
      set<i32>(rows, emitted, row);
      set<i32>(positions, emitted++, -1);
    }
  }
  return emitted;
}

/** Gives the id 0 to each item that its row has had before. Quadratic in a row's length. */
export function dropRepeats(spans: usize, count: i32, ids: usize): void {
  for (let row = 0; row < count; row++) {
    const list = get<u64>(spans, row);
    const items = ids + startOf(list) * 4;
    for (let item = 1; item < lengthOf(list); item++) {
      const id = get<i32>(items, item);
      let repeated = 0;
      for (let earlier = 0; earlier < item; earlier++) repeated |= <i32>(get<i32>(items, earlier) === id);
      set<i32>(items, item, select<i32>(0, id, repeated));
    }
  }
}
