/** Vectors of spans, and the bytes of texts. */

import { commonPrefix, copyShort, get, isNull, lengthOf, loadFour, set, span, startOf } from './values';

export function totalLength(spans: usize, count: i32): f64 {
  let totals = i64x2.splat(0);
  for (let pair = 0; pair < count >> 1; pair++) totals = i64x2.add(totals, i64x2.shr_u(get<v128>(spans, pair), 32));
  const last = count & 1 ? lengthOf(get<u64>(spans, count - 1)) : 0;
  return <f64>(i64x2.extract_lane(totals, 0) + i64x2.extract_lane(totals, 1) + last);
}

/** The lengths, as i64. */
export function spanLengths(spans: usize, count: i32, out: usize): void {
  for (let row = 0; row < count; row++) set<i64>(out, row, lengthOf(get<u64>(spans, row)));
}

/** The lengths, as i32. */
export function spanSizes(spans: usize, count: i32, out: usize): void {
  for (let row = 0; row < count; row += 4) v128.store(out + <usize>row * 4, loadFour<u64>(spans + 4, row));
}

/** Lays spans of the given i32 lengths end to end, from `start`. */
export function spansOfLengths(lengths: usize, count: i32, start: usize, out: usize): void {
  let next = start;
  for (let row = 0; row < count; row++) {
    set<u64>(out, row, span(next, get<i32>(lengths, row)));
    next += get<i32>(lengths, row);
  }
}

/** Row `i` runs from `start + offsets[i]` to `start + offsets[i + 1]`. */
export function spansOfOffsets(offsets: usize, count: i32, start: usize, out: usize): void {
  for (let row = 0; row < count; row++) {
    const offset = get<u32>(offsets, row);
    set<u64>(out, row, span(start + offset, get<u32>(offsets, row + 1) - offset));
  }
}

/** The `count + 1` offsets that the spans would have end to end. */
export function offsetsOfSpans(spans: usize, count: i32, out: usize): void {
  let offset: u32 = 0;
  set<u32>(out, 0, 0);
  for (let row = 0; row < count; row++) {
    offset += lengthOf(get<u64>(spans, row));
    set<u32>(out, row + 1, offset);
  }
}

/** Copies the texts end to end into `bytes`, and writes their new spans. */
export function copyTexts(spans: usize, count: i32, bytes: usize, out: usize): void {
  let next = bytes;
  for (let row = 0; row < count; row++) {
    const text = get<u64>(spans, row);
    copyShort(next, startOf(text), lengthOf(text));
    set<u64>(out, row, span(next, lengthOf(text)));
    next += lengthOf(text);
  }
}

/** Which of the next 16 bytes, of which `left` exist, start a character. Every byte but 10xxxxxx does. */
// @inline
function characterStarts(at: usize, left: i32): i32 {
  return i8x16.bitmask(i8x16.gt_s(v128.load(at), i8x16.splat(-65))) & ((1 << min(16, left)) - 1);
}

export function characterCount(start: usize, length: i32): i32 {
  let characters = 0;
  for (let done = 0; done < length; done += 16) characters += popcnt(characterStarts(start + done, length - done));
  return characters;
}

/** How many bytes the first `count` characters take. */
export function bytesOfCharacters(start: usize, length: i32, count: i32): i32 {
  let left = count;
  for (let done = 0; done < length; done += 16) {
    let starts = characterStarts(start + done, length - done);
    if (popcnt(starts) > left) {
      if (starts & (starts + 1)) for (; left > 0; left--) starts &= starts - 1;
      else return done + left;
      return done + ctz(starts);
    }
    left -= popcnt(starts);
  }
  return length;
}

export function isAscii(start: usize, length: i32): bool {
  let high = 0;
  for (let done = 0; done < length; done += 16)
    high |= i8x16.bitmask(v128.load(start + done)) & ((1 << min(16, length - done)) - 1);
  return high === 0;
}

export function sameBytes(left: usize, right: usize, length: i32): bool {
  return commonPrefix(left, right, length) === length;
}

/** The offset at which a needle first lies in some bytes, or -1. */
export function findBytes(start: usize, length: i32, needle: usize, needleLength: i32): i32 {
  if (needleLength === 0) return 0;
  const end = after(start, start + length, span(needle, needleLength));
  return end === 0 ? -1 : <i32>(end - start) - needleLength;
}

export function findByte(start: usize, length: i32, byte: i32): i32 {
  for (let done = 0; done < length; done += 16) {
    const hits = i8x16.bitmask(i8x16.eq(v128.load(start + done), i8x16.splat(<i8>byte)));
    if (hits !== 0) return done + ctz(hits) < length ? done + ctz(hits) : -1;
  }
  return -1;
}

/** Copies in whole registers, so it may write 15 bytes too many. */
export function copyText(to: usize, from: usize, length: i32): void {
  copyShort(to, from, length);
}

/** The number of characters in each text, as i32. */
export function countCharacters(spans: usize, count: i32, out: usize): void {
  for (let row = 0; row < count; row++) {
    const text = get<u64>(spans, row);
    set<i32>(out, row, characterCount(startOf(text), lengthOf(text)));
  }
}

/** Where a needle, which is not empty, ends when it first fits between two addresses, or 0. */
// @inline
function after(from: usize, end: usize, needle: u64): usize {
  const length = lengthOf(needle);
  const first = v128.load8_splat(startOf(needle));
  const last = v128.load8_splat(startOf(needle) + length - 1);
  const places = <i32>(end - from) - length + 1;
  for (let done = 0; done < places; done += 16) {
    const at = from + done;
    const ends = v128.and(i8x16.eq(v128.load(at), first), i8x16.eq(v128.load(at + length - 1), last));
    for (let hits = i8x16.bitmask(ends) & ((1 << min(16, places - done)) - 1); hits !== 0; hits &= hits - 1) {
      if (liesAt(at + ctz(hits), needle)) return at + ctz(hits) + length;
    }
  }
  return 0;
}

// @inline
function liesAt(at: usize, piece: u64): bool {
  return commonPrefix(at, startOf(piece), lengthOf(piece)) === lengthOf(piece);
}

/** Whether each text starts with the first of two or more pieces, ends with the last, and has the others in order between. */
export function matchPieces(spans: usize, count: i32, pieces: usize, pieceCount: i32, out: usize): void {
  const head = get<u64>(pieces, 0);
  const tail = get<u64>(pieces, pieceCount - 1);
  for (let row = 0; row < count; row++) {
    const text = get<u64>(spans, row);
    let at = startOf(text) + lengthOf(head);
    const end = startOf(text) + lengthOf(text) - lengthOf(tail);
    let matches = lengthOf(text) >= lengthOf(head) + lengthOf(tail) && liesAt(startOf(text), head) && liesAt(end, tail);
    for (let index = 1; matches && index < pieceCount - 1; index++) {
      at = after(at, end, get<u64>(pieces, index));
      matches = at !== 0;
    }
    set<bool>(out, row, matches);
  }
}

/** Copies the texts with the other case for the 26 letters from `first` on, and sets `notAscii` for those that have more. */
export function changeAsciiCase(spans: usize, count: i32, first: i32, bytes: usize, out: usize, notAscii: usize): void {
  let next = bytes;
  for (let row = 0; row < count; row++) {
    const text = get<u64>(spans, row);
    let high = 0;
    for (let done = 0; done < lengthOf(text); done += 16) {
      const some = v128.load(startOf(text) + done);
      const letters = i8x16.lt_u(i8x16.sub(some, i8x16.splat(<i8>first)), i8x16.splat(26));
      v128.store(next + done, v128.xor(some, v128.and(letters, i8x16.splat(0x20))));
      high |= i8x16.bitmask(some) & ((1 << min(16, lengthOf(text) - done)) - 1);
    }
    set<bool>(notAscii, row, high !== 0);
    set<u64>(out, row, span(next, lengthOf(text)));
    next += lengthOf(text);
  }
}

/**
 * Joins each row's texts, with the row's separator between them if there are `separators`. `parts` has two addresses
 * for each part: its spans, and the mask of the rows that skip it. A row that is set in `nulls` stays empty.
 */
export function joinRowTexts(
  parts: usize,
  partCount: i32,
  separators: usize,
  nulls: usize,
  count: i32,
  bytes: usize,
  out: usize,
): void {
  let next = bytes;
  for (let row = 0; row < count; row++) {
    const start = next;
    let isFirst = true;
    for (let part = isNull(nulls, row) ? partCount : 0; part < partCount; part++) {
      if (separators !== 0) {
        if (isNull(get<usize>(parts, 2 * part + 1), row)) continue;
        const separator = get<u64>(separators, row);
        if (!isFirst) next = appendText(next, separator);
        isFirst = false;
      }
      next = appendText(next, get<u64>(get<usize>(parts, 2 * part), row));
    }
    set<u64>(out, row, span(start, <i32>(next - start)));
  }
}

// @inline
function appendText(at: usize, text: u64): usize {
  copyShort(at, startOf(text), lengthOf(text));
  return at + lengthOf(text);
}

/** Joins the items of each list. `texts` are the spans of an opening, a separator, a closing, and what stands for NULL. */
export function joinItems(
  lists: usize,
  count: i32,
  items: usize,
  nulls: usize,
  texts: usize,
  bytes: usize,
  out: usize,
): void {
  const opening = get<u64>(texts, 0);
  const separator = get<u64>(texts, 1);
  const closing = get<u64>(texts, 2);
  const nullText = get<u64>(texts, 3);
  let next = bytes;
  for (let row = 0; row < count; row++) {
    const start = next;
    const first = <i32>startOf(get<u64>(lists, row));
    const end = first + lengthOf(get<u64>(lists, row));
    next = appendText(next, opening);
    for (let item = first; item < end; item++)
      next = appendText(appendText(next, isNull(nulls, item) ? nullText : get<u64>(items, item)), separator);
    if (end > first) next -= lengthOf(separator);
    next = appendText(next, closing);
    set<u64>(out, row, span(start, <i32>(next - start)));
  }
}

/** Copies bytes in the opposite order. It reads up to 15 bytes past them, and may write as many too many. */
export function reverseBytes(from: usize, length: i32, to: usize): void {
  const places = i8x16(0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15);
  for (let left = length; left > 0; left -= 16) {
    const size = min(left, 16);
    const bytes = v128.load(from + left - size);
    v128.store(to + length - left, v128.swizzle(bytes, i8x16.sub(i8x16.splat(<i8>(size - 1)), places)));
  }
}

/** Replaces each byte by up to three. An entry of the table has them, and then their number. */
export function replaceBytes(spans: usize, count: i32, out: usize, bytes: usize, table: usize): void {
  let next = bytes;
  for (let row = 0; row < count; row++) {
    const start = next;
    const end = startOf(get<u64>(spans, row)) + lengthOf(get<u64>(spans, row));
    for (let at = startOf(get<u64>(spans, row)); at < end; at++) {
      const entry = get<u32>(table, load<u8>(at));
      store<u32>(next, entry);
      next += entry >> 24;
    }
    set<u64>(out, row, span(start, <i32>(next - start)));
  }
}

const UNKNOWN_STEP = 1;
const MATCHED = 2;
const STEP_FLAGS = 7;
const END_COLUMN = 128;

/**
 * Whether an automaton matches each text: see regexp/automaton.ts. A text that lacks the `required` bytes does not.
 * Lists in `others` those that need a step which is not known or is past ASCII, and returns how many.
 */
export function runAutomaton(
  spans: usize,
  count: i32,
  out: usize,
  others: usize,
  table: usize,
  first: i32,
  required: usize,
  requiredLength: i32,
): i32 {
  let otherCount = 0;
  for (let row = 0; row < count; row++) {
    let at = startOf(get<u64>(spans, row));
    const end = at + lengthOf(get<u64>(spans, row));
    set<u8>(out, row, 0);
    if (requiredLength > 0 && after(at, end, span(required, requiredLength)) === 0) continue;
    let entry = first;
    for (; at < end && (entry & STEP_FLAGS) === 0; at++)
      entry = load<i8>(at) < 0 ? UNKNOWN_STEP : get<i32>(table + <usize>load<u8>(at) * 4, entry);
    if ((entry & STEP_FLAGS) === 0) entry = get<i32>(table, entry + END_COLUMN);
    if (entry === UNKNOWN_STEP) set<i32>(others, otherCount++, row);
    set<bool>(out, row, (entry & MATCHED) !== 0);
  }
  return otherCount;
}
