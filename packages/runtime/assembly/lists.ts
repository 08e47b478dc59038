/** Lists: a span for each row, over a vector of items. */

import { get, isNull, lengthOf, set, span, startOf } from './values';

/** Writes i32s eight at a time, and so up to eight too many: a short list then takes no branch that is hard to predict. */
// @inline
function fillRun(out: usize, length: i32, first: i32, step: i32): void {
  let four = i32x4.add(i32x4.splat(first), i32x4(0, step, 2 * step, 3 * step));
  let done = 0;
  do {
    v128.store(out + <usize>done * 4, four);
    v128.store(out + <usize>done * 4, i32x4.add(four, i32x4.splat(4 * step)), 16);
    four = i32x4.add(four, i32x4.splat(8 * step));
    done += 8;
  } while (done < length);
}

/** For ranges that lie end to end from 0, and are given by their ends: `first + step * range` for each of their rows. */
export function numberRanges(ends: usize, count: i32, first: i32, step: i32, out: usize): void {
  for (let range = 0, start = 0; range < count; start = get<i32>(ends, range++))
    fillRun(out + <usize>start * 4, get<i32>(ends, range) - start, first + step * range, 0);
}

/** For each item of compact lists, its row and its position from 1. */
export function ownersOfItems(spans: usize, count: i32, rows: usize, positions: usize): void {
  for (let row = 0, done: usize = 0; row < count; row++) {
    const length = lengthOf(get<u64>(spans, row));
    fillRun(rows + done, length, row, 0);
    fillRun(positions + done, length, 1, 1);
    done += <usize>length * 4;
  }
}

/** How many items the rows have whose list is that of the row before them. The last row may go uncounted. */
export function sharedItems(spans: usize, count: i32): f64 {
  let totals = i64x2.splat(0);
  for (let row = 0; row + 2 < count; row += 2) {
    const pair = v128.load(spans + <usize>row * 8, 8);
    totals = i64x2.add(totals, v128.and(i64x2.shr_u(pair, 32), i64x2.eq(pair, v128.load(spans + <usize>row * 8))));
  }
  return <f64>(i64x2.extract_lane(totals, 0) + i64x2.extract_lane(totals, 1));
}

/** Finds the runs of rows that share a list, and returns how many there are. Writes their first rows, and each row's run. */
export function listRuns(spans: usize, nulls: usize, count: i32, firsts: usize, runs: usize): i32 {
  let runCount = 0;
  for (let row = 0; row < count; row++) {
    const isShared =
      row > 0 && get<u64>(spans, row) === get<u64>(spans, row - 1) && isNull(nulls, row) === isNull(nulls, row - 1);
    if (!isShared) set<i32>(firsts, runCount++, row);
    set<i32>(runs, row, runCount - 1);
  }
  return runCount;
}

/** The position from 1 of the first of each row's i32 items that is the row's `sought`, or 0. */
export function findItems(spans: usize, count: i32, items: usize, sought: usize, out: usize): void {
  for (let row = 0; row < count; row++) {
    const first = items + startOf(get<u64>(spans, row)) * 4;
    const length = lengthOf(get<u64>(spans, row));
    const wanted = i32x4.splat(get<i32>(sought, row));
    let found = 0;
    let done = 0;
    do {
      const at = first + <usize>done * 4;
      const hits = i16x8.narrow_i32x4_s(i32x4.eq(v128.load(at), wanted), i32x4.eq(v128.load(at, 16), wanted));
      found = done + ctz(i16x8.bitmask(hits) | 256);
      done += 8;
    } while (done < length && found === done);
    set<i32>(out, row, select<i32>(found + 1, 0, found < length));
  }
}

/**
 * Measures pairs of lists of doubles: for a `measure` of 0 the square of their distance, for 1 their dot product, and
 * for 2 their cosine. Returns the first row that is not NULL and whose lists differ in length, or -1.
 */
export function measureLists(
  measure: i32,
  leftSpans: usize,
  left: usize,
  rightSpans: usize,
  right: usize,
  nulls: usize,
  count: i32,
  out: usize,
): i32 {
  for (let row = 0; row < count; row++) {
    const length = isNull(nulls, row) ? 0 : lengthOf(get<u64>(leftSpans, row));
    if (length !== lengthOf(get<u64>(rightSpans, row)) && !isNull(nulls, row)) return row;
    const a = left + startOf(get<u64>(leftSpans, row)) * 8;
    const b = right + startOf(get<u64>(rightSpans, row)) * 8;
    let sum: f64 = 0;
    if (measure === 0) {
      for (let item = 0; item < length; item++)
        sum += (get<f64>(a, item) - get<f64>(b, item)) * (get<f64>(a, item) - get<f64>(b, item));
    } else if (measure === 1) {
      for (let item = 0; item < length; item++) sum += get<f64>(a, item) * get<f64>(b, item);
    } else {
      let leftSquares: f64 = 0;
      let rightSquares: f64 = 0;
      for (let item = 0; item < length; item++) {
        sum += get<f64>(a, item) * get<f64>(b, item);
        leftSquares += get<f64>(a, item) * get<f64>(a, item);
        rightSquares += get<f64>(b, item) * get<f64>(b, item);
      }
      sum = max<f64>(-1, min<f64>(1, sum / sqrt(leftSquares * rightSquares)));
    }
    set<f64>(out, row, sum);
  }
  return -1;
}

/** Lists the position of every item of the rows in turn, and writes spans over that list, counted from `first`. */
export function listItems(spans: usize, count: i32, first: i32, positions: usize, out: usize): void {
  let next = 0;
  for (let row = 0; row < count; row++) {
    const list = get<u64>(spans, row);
    set<u64>(out, row, span(first + next, lengthOf(list)));
    fillRun(positions + <usize>next * 4, lengthOf(list), <i32>startOf(list), 1);
    next += lengthOf(list);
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
