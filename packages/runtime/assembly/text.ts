/** Vectors of spans, and the bytes of texts. */

import { commonPrefix, copyShort, get, lengthOf, set, span, startOf } from './values';

export function totalLength(spans: usize, count: i32): f64 {
  let total: i64 = 0;
  for (let row = 0; row < count; row++) total += lengthOf(get<u64>(spans, row));
  return <f64>total;
}

/** The lengths, as i64. */
export function spanLengths(spans: usize, count: i32, out: usize): void {
  for (let row = 0; row < count; row++) set<i64>(out, row, lengthOf(get<u64>(spans, row)));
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
  set<u32>(out, 0, 0);
  for (let row = 0; row < count; row++) set<u32>(out, row + 1, get<u32>(out, row) + lengthOf(get<u64>(spans, row)));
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

/** The number of characters in each text, as i32. */
export function countCharacters(spans: usize, count: i32, out: usize): void {
  for (let row = 0; row < count; row++) {
    const text = get<u64>(spans, row);
    let characters = 0;
    for (let done = 0; done < lengthOf(text); done += 16) {
      // Every byte but 10xxxxxx starts a character.
      const starts = i8x16.bitmask(i8x16.gt_s(v128.load(startOf(text) + done), i8x16.splat(-65)));
      characters += popcnt(starts & ((1 << min(16, lengthOf(text) - done)) - 1));
    }
    set<i32>(out, row, characters);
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

/** The address so many characters on, or `end`. */
// @inline
function skip(from: usize, end: usize, characters: i32): usize {
  let at = from;
  for (let left = characters; at < end; at++) if (load<i8>(at) > -65 && left-- === 0) break;
  return at;
}

/** The spans of up to `length` characters of each text, after its first `skipped`. */
export function sliceTexts(spans: usize, count: i32, skipped: i32, length: i32, out: usize): void {
  for (let row = 0; row < count; row++) {
    const text = get<u64>(spans, row);
    const end = startOf(text) + lengthOf(text);
    const start = skip(startOf(text), end, skipped);
    set<u64>(out, row, span(start, <i32>((length >= lengthOf(text) ? end : skip(start, end, length)) - start)));
  }
}
