/**
 * Sorting by one key after another, with no comparator: a most-significant-digit radix sort of 64-bit words.
 *
 * `order` holds row numbers, and `starts` is 1 where a run of rows that tie so far begins. Each key sorts within the
 * runs and splits them. A text gives seven bytes to a word, so a run that still ties is sorted again, further in.
 */

import { F64, I32, I64, I128, U8, U16 } from '../src/kernels/constants';
import { get, isNull, lengthOf, prefixOf, rankAt, set, startOf } from './values';

// An entry is `word:u64 position:u32 row:u32`.
const ENTRY_BYTES = 16;
const SETTLED = -1;

function insertionSort(entries: usize, count: i32): void {
  for (let next = 1; next < count; next++) {
    const entry = get<v128>(entries, next);
    const word = get<u64>(entries, 2 * next);
    let place = next;
    for (; place > 0 && get<u64>(entries, 2 * place - 2) > word; place--)
      set<v128>(entries, place, get<v128>(entries, place - 1));
    set<v128>(entries, place, entry);
  }
}

/** Stable. `counts` has room for 256 i32s at each of the eight levels. */
function radixSort(entries: usize, count: i32, spare: usize, counts: usize): void {
  if (count <= 32) {
    insertionSort(entries, count);
    return;
  }
  let varying: u64 = 0;
  for (let index = 1; index < count; index++) varying |= get<u64>(entries, 2 * index) ^ load<u64>(entries);
  if (varying === 0) return;
  const shift = <u64>max(0, 56 - <i32>clz(varying));
  for (let digits = 0; digits < 64; digits++) set<v128>(counts, digits, i32x4.splat(0));
  for (let index = 0; index < count; index++) {
    const digit = <i32>(get<u64>(entries, 2 * index) >> shift) & 255;
    set<i32>(counts, digit, get<i32>(counts, digit) + 1);
  }
  for (let digit = 0, start = 0; digit < 256; digit++) {
    const size = get<i32>(counts, digit);
    set<i32>(counts, digit, start);
    start += size;
  }
  for (let index = 0; index < count; index++) {
    const digit = <i32>(get<u64>(entries, 2 * index) >> shift) & 255;
    set<v128>(spare, get<i32>(counts, digit), get<v128>(entries, index));
    set<i32>(counts, digit, get<i32>(counts, digit) + 1);
  }
  for (let index = 0; index < count; index++) set<v128>(entries, index, get<v128>(spare, index));
  for (let digit = 0, start = 0; digit < 256 && shift !== 0; digit++) {
    const end = get<i32>(counts, digit);
    if (end - start > 1) radixSort(entries + start * ENTRY_BYTES, end - start, spare, counts + 1024);
    start = end;
  }
}

/** The word at `depth` of a value, in unsigned order. A text's ends in how many bytes are left, up to 8. */
// @inline
function wordOf(lane: i32, values: usize, position: i32, depth: i32): u64 {
  if (lane === U8) return get<u8>(values, position);
  if (lane === U16) return get<u16>(values, position);
  if (lane === I32) return <u64>(rankAt<i32>(values, position) ^ i64.MIN_VALUE);
  if (lane === I64) return <u64>(rankAt<i64>(values, position) ^ i64.MIN_VALUE);
  if (lane === F64) return <u64>(rankAt<f64>(values, position) ^ i64.MIN_VALUE);
  if (lane === I128)
    return depth === 0 ? <u64>(get<i64>(values, 2 * position + 1) ^ i64.MIN_VALUE) : get<u64>(values, 2 * position);
  const text = get<u64>(values, position);
  const left = lengthOf(text) - 7 * depth;
  return prefixOf(startOf(text) + 7 * depth, min(left, 7)) | <u64>min(left, 8);
}

/**
 * Sorts each run by `values`, which lie in the present order. NULLs tie; a run must not mix them with values.
 * `work` has 36 bytes for each row and 8 kB more.
 */
export function refineOrder(
  lane: i32,
  values: usize,
  nulls: usize,
  count: i32,
  descending: bool,
  order: usize,
  starts: usize,
  work: usize,
): void {
  const flip: u64 = descending ? u64.MAX_VALUE : 0;
  const entries = work;
  const spare = entries + <usize>count * ENTRY_BYTES;
  const depths = spare + <usize>count * ENTRY_BYTES;
  const counts = depths + <usize>count * 4;
  for (let position = 0; position < count; position++) {
    store<i32>(entries + position * ENTRY_BYTES, position, 8);
    store<i32>(entries + position * ENTRY_BYTES, get<i32>(order, position), 12);
    set<i32>(depths, position, isNull(nulls, position) ? SETTLED : 0);
  }
  let first = 0;
  while (first < count) {
    let end = first + 1;
    while (end < count && get<u8>(starts, end) === 0) end++;
    const depth = get<i32>(depths, first);
    if (depth === SETTLED || end - first === 1) {
      first = end;
      continue;
    }
    for (let index = first; index < end; index++) {
      const entry = entries + index * ENTRY_BYTES;
      store<u64>(entry, wordOf(lane, values, load<i32>(entry, 8), depth) ^ flip);
    }
    radixSort(entries + first * ENTRY_BYTES, end - first, spare, counts);
    for (let index = first; index < end; index++) {
      const word = get<u64>(entries, 2 * index);
      if (index > first && word === get<u64>(entries, 2 * index - 2)) continue;
      const continues = lane === I128 ? depth === 0 : lane > F64 && <u8>(word ^ flip) === 8;
      set<u8>(starts, index, 1);
      set<i32>(depths, index, continues ? depth + 1 : SETTLED);
    }
  }
  for (let index = 0; index < count; index++) set<i32>(order, index, load<i32>(entries + index * ENTRY_BYTES, 12));
}

/**
 * Keeps the first `limit` rows of each partition, and with `keepTies` those that still tie with the last of them.
 * Closes up the three arrays, and returns how many rows are left.
 */
export function cutPartitions(
  order: usize,
  starts: usize,
  partitionStarts: usize,
  count: i32,
  limit: i32,
  keepTies: bool,
): i32 {
  let kept = 0;
  let rank = 0;
  let keeping = true;
  for (let index = 0; index < count; index++) {
    if (get<u8>(partitionStarts, index) !== 0) rank = 0;
    if (!keepTies || get<u8>(starts, index) !== 0) keeping = rank < limit;
    rank++;
    set<i32>(order, kept, get<i32>(order, index));
    set<u8>(starts, kept, get<u8>(starts, index));
    set<u8>(partitionStarts, kept, get<u8>(partitionStarts, index));
    kept += <i32>keeping;
  }
  return kept;
}

/** Replaces each i64 by its partition's sum. */
export function sumPartitions(values: usize, partitionStarts: usize, count: i32): void {
  let sum: i64 = 0;
  for (let index = count - 1, end = count; index >= 0; index--) {
    sum += get<i64>(values, index);
    if (get<u8>(partitionStarts, index) === 0) continue;
    for (let row = index; row < end; row++) set<i64>(values, row, sum);
    sum = 0;
    end = index;
  }
}
