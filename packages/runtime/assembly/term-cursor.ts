/**
 * Reads, searches and merges sorted terms. Ordinals start at 1.
 *
 *   terms := termCount:u32 longest:u32 pageOffsets:u32[ceil(termCount / 1024)] page*      (see term-pages.ts)
 */

import { TERMS_PER_GROUP, TERMS_PER_PAGE } from '../src/kernels/constants';
import { compareTexts, copyShort, get, lengthOf, prefixOf, set, span, startOf } from './values';

// A cursor's fields, as offsets. The entry, then the term if a shape makes it differ, follow them.
const TERMS = 0;
const ORDINAL = 4;
const PAGE = 8;
const NEXT_ENTRY = 12;
const TERM = 16;
const PREFIX = 24;
const IDS = 32;
const TOUCHED = 36;
const UNPACKED = 48;
const ENTRY = 320;

/** `cursor` has 320 bytes and room for the longest term. `ids` is where a merge writes this input's ids. */
export function openCursor(cursor: usize, terms: usize, ids: usize): void {
  store<usize>(cursor, terms, TERMS);
  store<i32>(cursor, 0, ORDINAL);
  store<usize>(cursor, ids, IDS);
}

// @inline
function termCount(cursor: usize): i32 {
  return load<i32>(load<usize>(cursor, TERMS));
}

/** Reads the next entry, and returns its length. */
// @inline
function readEntry(cursor: usize): i32 {
  let next = load<usize>(cursor, NEXT_ENTRY);
  let shared = 0;
  let suffix = 0;
  for (let shift = 0, byte = 128; byte >= 128; shift += 7) {
    byte = load<u8>(next++);
    shared |= (byte & 127) << shift;
  }
  for (let shift = 0, byte = 128; byte >= 128; shift += 7) {
    byte = load<u8>(next++);
    suffix |= (byte & 127) << shift;
  }
  copyShort(cursor + ENTRY + shared, next, suffix);
  store<usize>(cursor, next + suffix, NEXT_ENTRY);
  return shared + suffix;
}

/** Fills the holes of the page's shape with the entry's digits, sixteen bytes at a time. */
// @inline
function unpackDigits(page: usize, digits: usize, out: usize): void {
  const zero = i8x16.splat(0);
  const toLetter = i8x16.splat(<i8>(load<u8>(page, 1) - 58));
  for (let done = 0, used = 0; done < <i32>load<u8>(page); done += 16) {
    const shape = v128.load(page + done, 2);
    const holes = i8x16.eq(shape, i8x16.splat(-1));
    // A running count of the holes gives each one the number of its digit.
    let place = i8x16.neg(holes);
    place = i8x16.add(
      place,
      i8x16.shuffle(zero, place, 15, 16, 17, 18, 19, 20, 21, 22, 23, 24, 25, 26, 27, 28, 29, 30),
    );
    place = i8x16.add(
      place,
      i8x16.shuffle(zero, place, 14, 15, 16, 17, 18, 19, 20, 21, 22, 23, 24, 25, 26, 27, 28, 29),
    );
    place = i8x16.add(
      place,
      i8x16.shuffle(zero, place, 12, 13, 14, 15, 16, 17, 18, 19, 20, 21, 22, 23, 24, 25, 26, 27),
    );
    place = i8x16.add(place, i8x16.shuffle(zero, place, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18, 19, 20, 21, 22, 23));
    place = i8x16.add(place, i8x16.splat(<i8>((used & 1) - 1)));
    const pairs = i8x16.swizzle(v128.load(digits + (used >> 1)), i8x16.shr_u(place, 1));
    const isHigh = i8x16.eq(v128.and(place, i8x16.splat(1)), zero);
    const values = v128.bitselect(i8x16.shr_u(pairs, 4), v128.and(pairs, i8x16.splat(15)), isHigh);
    const text = i8x16.add(i8x16.add(values, i8x16.splat(48)), v128.and(i8x16.gt_s(values, i8x16.splat(9)), toLetter));
    v128.store(out + done, v128.bitselect(text, shape, holes));
    used += popcnt(i8x16.bitmask(holes));
  }
}

/** The term's span, good until the cursor moves. Moving forward within a group reads only the entries between. */
function termAt(cursor: usize, ordinal: i32): u64 {
  let at = load<i32>(cursor, ORDINAL);
  if (at === ordinal) return load<u64>(cursor, TERM);
  const index = <u32>(ordinal - 1);
  const groupStart = <i32>(index - (index % TERMS_PER_GROUP));
  if (at <= groupStart || at > ordinal) {
    const terms = load<usize>(cursor, TERMS);
    const start = terms + get<u32>(terms + 8, index / TERMS_PER_PAGE);
    store<usize>(cursor, start, PAGE);
    store<usize>(
      cursor,
      start + get<u32>(start + 2 + load<u8>(start), (index % TERMS_PER_PAGE) / TERMS_PER_GROUP),
      NEXT_ENTRY,
    );
    at = groupStart;
  }
  let length = 0;
  for (; at < ordinal; at++) length = readEntry(cursor);
  const page = load<usize>(cursor, PAGE);
  const shapeLength = <i32>load<u8>(page);
  if (shapeLength !== 0) unpackDigits(page, cursor + ENTRY, cursor + UNPACKED);
  const term = shapeLength !== 0 ? span(cursor + UNPACKED, shapeLength) : span(cursor + ENTRY, length);
  store<i32>(cursor, ordinal, ORDINAL);
  store<u64>(cursor, term, TERM);
  return term;
}

/** So many terms are asked of memory at once. */
const AHEAD = 32;

/**
 * Loads the first byte of some terms' groups. Finding a group takes three loads, each of which may miss the cache.
 * This loop has no branch to wait for, so the processor overlaps the misses of all the terms.
 */
function touchGroups(cursor: usize, ordinals: usize, count: i32): void {
  const terms = load<usize>(cursor, TERMS);
  let seen = 0;
  for (let row = 0; row < count; row++) {
    const index = <u32>max(0, get<i32>(ordinals, row) - 1);
    const start = terms + get<u32>(terms + 8, index / TERMS_PER_PAGE);
    seen |= load<u8>(start + get<u32>(start + 2 + load<u8>(start), (index % TERMS_PER_PAGE) / TERMS_PER_GROUP));
  }
  store<i32>(cursor, seen, TOUCHED);
}

/** Copies terms to `bytes` while they fit, and returns how many it did. The i32 ordinal 0 gives an empty span. */
export function readTerms(cursor: usize, ordinals: usize, count: i32, bytes: usize, room: i32, out: usize): i32 {
  let used = 0;
  for (let row = 0; row < count; row++) {
    if (row % AHEAD === 0 && termCount(cursor) > 0) touchGroups(cursor, ordinals + 4 * row, min(AHEAD, count - row));
    const ordinal = get<i32>(ordinals, row);
    const term: u64 = ordinal === 0 ? 0 : termAt(cursor, ordinal);
    if (lengthOf(term) > room - used) return row;
    copyShort(bytes + used, startOf(term), lengthOf(term));
    set<u64>(out, row, span(bytes + used, lengthOf(term)));
    used += lengthOf(term);
  }
  return count;
}

// @inline
function groupReaches(scout: usize, group: i32, target: u64): bool {
  return compareTexts(termAt(scout, group * TERMS_PER_GROUP + 1), target) <= 0;
}

/**
 * Looks up sorted texts by galloping, so the time follows their number and not the dictionary's size.
 * Writes each one's ordinal or, if it is absent, minus the ordinal of the first greater term.
 */
export function findTerms(cursor: usize, scout: usize, targets: usize, count: i32, out: usize): void {
  const last = termCount(cursor);
  const groupCount = (last + TERMS_PER_GROUP - 1) / TERMS_PER_GROUP;
  let ordinal = 1;
  for (let row = 0; row < count; row++) {
    const target = get<u64>(targets, row);
    let low = (ordinal - 1) / TERMS_PER_GROUP;
    let step = 1;
    for (; low + step < groupCount && groupReaches(scout, low + step, target); step *= 2) low += step;
    for (step >>= 1; step > 0; step >>= 1)
      if (low + step < groupCount && groupReaches(scout, low + step, target)) low += step;
    let order = 1;
    for (ordinal = max(ordinal, low * TERMS_PER_GROUP + 1); ordinal <= last; ordinal++) {
      order = compareTexts(termAt(cursor, ordinal), target);
      if (order >= 0) break;
    }
    set<i32>(out, row, order === 0 ? ordinal : -ordinal);
  }
}

// A merge's fields, as offsets: the cursors that have terms left follow, as a heap with the least term on top.
const CURSOR_COUNT = 0;
const LAST_ID = 4;
const CURSORS = 8;

// @inline
function precedes(left: usize, right: usize): bool {
  const a = load<u64>(left, PREFIX);
  const b = load<u64>(right, PREFIX);
  return a !== b ? a < b : compareTexts(load<u64>(left, TERM), load<u64>(right, TERM)) < 0;
}

/** Moves the cursor at `place` to its next term, or drops it, and mends the heap beneath it. */
function advance(merge: usize, place: i32): void {
  const heap = merge + CURSORS;
  let size = load<i32>(merge, CURSOR_COUNT);
  let cursor = get<usize>(heap, place);
  const ordinal = load<i32>(cursor, ORDINAL);
  if (ordinal < termCount(cursor)) {
    const term = termAt(cursor, ordinal + 1);
    store<u64>(cursor, prefixOf(startOf(term), lengthOf(term)), PREFIX);
  } else {
    store<i32>(merge, --size, CURSOR_COUNT);
    cursor = get<usize>(heap, size);
  }
  let hole = place;
  for (let child = 2 * hole + 1; child < size; child = 2 * hole + 1) {
    if (child + 1 < size) child += <i32>precedes(get<usize>(heap, child + 1), get<usize>(heap, child));
    if (!precedes(get<usize>(heap, child), cursor)) break;
    set<usize>(heap, hole, get<usize>(heap, child));
    hole = child;
  }
  set<usize>(heap, hole, cursor);
}

/** `merge` holds `cursorCount`, 0, and that many fresh cursors, each on at least one term. */
export function startMerge(merge: usize): void {
  for (let place = load<i32>(merge, CURSOR_COUNT) - 1; place >= 0; place--) advance(merge, place);
}

/** Copies up to `count` more distinct terms while they fit, notes their ids for each input, and returns how many. */
export function mergeTerms(merge: usize, count: i32, bytes: usize, room: i32, out: usize): i32 {
  let used = 0;
  let emitted = 0;
  while (emitted < count && load<i32>(merge, CURSOR_COUNT) > 0) {
    const least = load<u64>(load<usize>(merge, CURSORS), TERM);
    if (lengthOf(least) > room - used) break;
    const term = span(bytes + used, lengthOf(least));
    copyShort(bytes + used, startOf(least), lengthOf(least));
    used += lengthOf(least);
    set<u64>(out, emitted++, term);
    const id = load<i32>(merge, LAST_ID) + 1;
    store<i32>(merge, id, LAST_ID);
    do {
      const cursor = load<usize>(merge, CURSORS);
      set<i32>(load<usize>(cursor, IDS), load<i32>(cursor, ORDINAL), id);
      advance(merge, 0);
    } while (
      load<i32>(merge, CURSOR_COUNT) > 0 &&
      compareTexts(load<u64>(load<usize>(merge, CURSORS), TERM), term) === 0
    );
  }
  return emitted;
}
