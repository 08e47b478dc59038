/** Writes, reads and scores the lists of a term's rows. storage/src/segment/postings.ts has the layout of a list. */

import { get, set } from './values';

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

/** Decodes a list of `count` postings into rows and their frequencies, as floats. Gives the address after it. */
export function readPostings(bytes: usize, count: i32, rows: usize, frequencies: usize): usize {
  let row = 0;
  for (let index = 0; index < count; index++) {
    let byte = <i32>load<u8>(bytes++);
    let head = byte & 127;
    for (let shift = 7; byte >= 128; shift += 7) {
      byte = load<u8>(bytes++);
      head |= (byte & 127) << shift;
    }
    let frequency = head & 1;
    for (let shift = 0, more = frequency === 0; more; shift += 7) {
      byte = load<u8>(bytes++);
      frequency |= (byte & 127) << shift;
      more = byte >= 128;
    }
    row += head >>> 1;
    set<i32>(rows, index, row);
    set<f32>(frequencies, index, <f32>frequency);
  }
  return bytes;
}

/** Keeps the ascending rows, each with its float, that are `among` some others, and gives how many. It gallops over them. */
export function keepAmong(rows: usize, floats: usize, count: i32, among: usize, amongCount: i32): i32 {
  let kept = 0;
  for (let index = 0, at = 0; index < amongCount && at < count; index++) {
    const wanted = get<i32>(among, index);
    let step = 1;
    for (; at + step <= count && get<i32>(rows, at + step - 1) < wanted; step *= 2) at += step;
    for (step >>= 1; step > 0; step >>= 1) if (at + step <= count && get<i32>(rows, at + step - 1) < wanted) at += step;
    if (at === count || get<i32>(rows, at) !== wanted) continue;
    set<i32>(rows, kept, wanted);
    set<f32>(floats, kept++, get<f32>(floats, at++));
  }
  return kept;
}

const K1 = 1.2;
const B = 0.75;
const EXACT_LENGTHS = 24;

/** A length as Lucene keeps it in a byte: past 24, with four significant bits. Scores then rank as they do there. */
// @inline
function roundLength(length: i32): i32 {
  const shift = max(0, 28 - clz(length - EXACT_LENGTHS));
  return select<i32>(length, EXACT_LENGTHS + (((length - EXACT_LENGTHS) >>> shift) << shift), length < EXACT_LENGTHS);
}

/** Turns frequencies into BM25's scores. With `lengths` at 0, every row has one word. */
export function scoreFrequencies(floats: usize, lengths: usize, count: i32, weight: f64, meanLength: f64): void {
  for (let index = 0; index < count; index++) {
    const length = lengths === 0 ? 1 : roundLength(get<i32>(lengths, index));
    const frequency = <f64>get<f32>(floats, index);
    set<f32>(floats, index, <f32>((weight * frequency) / (frequency + K1 * (1 - B + (B * <f64>length) / meanLength))));
  }
}

/** Sets the bits of the ascending rows that lie below `end`, counted from `first`, and gives how many those are. */
export function setRowBits(rows: usize, count: i32, first: i32, end: i32, bitmap: usize): i32 {
  let index = 0;
  for (; index < count && get<i32>(rows, index) < end; index++) {
    const row = get<i32>(rows, index) - first;
    set<u32>(bitmap, row >>> 5, get<u32>(bitmap, row >>> 5) | (1 << row));
  }
  return index;
}
