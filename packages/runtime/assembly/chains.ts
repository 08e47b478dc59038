/**
 * A group's values, in a chain of chunks. Each chunk is twice as long as the one before it, up to a limit.
 *
 *   state := next:u32 end:u32 first:u32 last:u32      where the next value goes, the end of its room, and two chunks
 *   chunk := link:u32 bytes:u32 values                the last chunk's `bytes` are its room, and its values end at `next`
 *   pool  := next:u32 end:u32                         room for new chunks
 */

import { copyShort, get, lengthOf, set, span, startOf } from './values';

const HEADER_BYTES = 8;
const FIRST_CHUNK_BYTES = 16;
const LARGEST_CHUNK_BYTES = 2048;

function addChunk(state: usize, pool: usize): bool {
  const last = load<usize>(state, 12);
  const bytes = last === 0 ? FIRST_CHUNK_BYTES : min(2 * load<i32>(last, 4), LARGEST_CHUNK_BYTES);
  const chunk = load<usize>(pool);
  if (load<usize>(pool, 4) - chunk < <usize>(HEADER_BYTES + bytes)) return false;
  store<usize>(pool, chunk + HEADER_BYTES + bytes);
  store<usize>(chunk, 0);
  store<i32>(chunk, bytes, 4);
  store<usize>(last === 0 ? state + 8 : last, chunk);
  store<usize>(state, chunk + HEADER_BYTES);
  store<usize>(state, chunk + HEADER_BYTES + bytes, 4);
  store<usize>(state, chunk, 12);
  return true;
}

function appendOf<T>(groups: usize, offset: i32, values: usize, first: i32, count: i32, pool: usize): i32 {
  for (let row = first; row < count; row++) {
    const state = get<usize>(groups, row) + offset;
    if (load<usize>(state) === load<usize>(state, 4) && !addChunk(state, pool)) return row;
    const next = load<usize>(state);
    store<T>(next, get<T>(values, row));
    store<usize>(state, next + sizeof<T>());
  }
  return count;
}

/** Appends values of 1, 4, 8 or 16 bytes, from the row `first` on. Returns the row at which the pool ran out, or `count`. */
export function appendToChains(
  groups: usize,
  offset: i32,
  width: i32,
  values: usize,
  first: i32,
  count: i32,
  pool: usize,
): i32 {
  if (width === 1) return appendOf<u8>(groups, offset, values, first, count, pool);
  if (width === 4) return appendOf<u32>(groups, offset, values, first, count, pool);
  if (width === 8) return appendOf<u64>(groups, offset, values, first, count, pool);
  return appendOf<v128>(groups, offset, values, first, count, pool);
}

// @inline
function usedBytes(state: usize, chunk: usize): i32 {
  return chunk === load<usize>(state, 12) ? <i32>(load<usize>(state) - chunk) - HEADER_BYTES : load<i32>(chunk, 4);
}

/** Hangs the chain at each address of `from` on that at the same place of `into`. */
export function linkChains(into: usize, from: usize, offset: i32, count: i32): void {
  for (let pair = 0; pair < count; pair++) {
    const target = get<usize>(into, pair) + offset;
    const source = get<usize>(from, pair) + offset;
    const last = load<usize>(target, 12);
    if (load<usize>(source, 8) === 0) continue;
    if (last !== 0) store<i32>(last, usedBytes(target, last), 4);
    store<usize>(last === 0 ? target + 8 : last, load<usize>(source, 8));
    store<u64>(target, load<u64>(source));
    store<usize>(target, load<usize>(source, 12), 12);
  }
}

/** Writes the spans of the chains' values, end to end, and returns their number. Copies them too, unless `out` is 0. */
export function readChains(groups: usize, offset: i32, width: i32, count: i32, spans: usize, out: usize): i32 {
  let done: usize = 0;
  for (let row = 0; row < count; row++) {
    const state = get<usize>(groups, row) + offset;
    const start = done;
    for (let chunk = load<usize>(state, 8); chunk !== 0; chunk = load<usize>(chunk)) {
      if (out !== 0) copyShort(out + done, chunk + HEADER_BYTES, usedBytes(state, chunk));
      done += usedBytes(state, chunk);
    }
    set<u64>(spans, row, span(start / width, <i32>((done - start) / width)));
  }
  return <i32>(done / width);
}

/** Writes texts end to end, each before a separator. `starts` gets the address of each, and then of the end. */
export function joinTexts(
  texts: usize,
  count: i32,
  separator: usize,
  separatorBytes: i32,
  out: usize,
  starts: usize,
): void {
  let next = out;
  for (let row = 0; row < count; row++) {
    const text = get<u64>(texts, row);
    set<usize>(starts, row, next);
    copyShort(next, startOf(text), lengthOf(text));
    copyShort(next + lengthOf(text), separator, separatorBytes);
    next += lengthOf(text) + separatorBytes;
  }
  set<usize>(starts, count, next);
}
