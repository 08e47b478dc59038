/**
 * Open addressing with linear probing. A slot is `hash:u32 id:u32`, with 0 for empty; row `id` lies at
 * `rows + id * rowBytes`, and starts with its key: `keyWords` words, of which the first `textWords` are spans of text.
 */

import { copyShort, get, lengthOf, prefixOf, sameKey, set, span, startOf } from './values';

// @inline
function mix(hash: u64, word: u64): u64 {
  const product = (hash ^ word) * 0x9e3779b97f4a7c15;
  return product ^ (product >> 32);
}

// @inline
function mixText(seed: u64, text: u64): u64 {
  let hash = seed + <u64>lengthOf(text);
  let done = 0;
  for (; done + 8 < lengthOf(text); done += 8) hash = mix(hash, load<u64>(startOf(text) + done));
  return mix(hash, prefixOf(startOf(text) + done, lengthOf(text) - done));
}

export function hashKeys(keys: usize, stride: i32, count: i32, keyWords: i32, textWords: i32, out: usize): void {
  if (keyWords === 1 && textWords === 0) {
    for (let row = 0; row < count; row++)
      set<u32>(out, row, <u32>mix(mix(0, load<u64>(keys + <usize>row * stride)), 0));
    return;
  }
  for (let row = 0; row < count; row++) {
    const key = keys + <usize>row * stride;
    let hash: u64 = 0;
    let word = 0;
    for (; word < textWords; word++) hash = mixText(hash, get<u64>(key, word));
    for (; word < keyWords; word++) hash = mix(hash, get<u64>(key, word));
    set<u32>(out, row, <u32>mix(hash, 0));
  }
}

/** Writes the id in each hash's first slot. No step waits for another, so the cache misses of many keys overlap. */
export function guessIds(slots: usize, slotMask: u32, hashes: usize, count: i32, ids: usize): void {
  for (let index = 0; index < count; index++)
    set<u32>(ids, index, load<u32>(slots + (get<u32>(hashes, index) & slotMask) * 8, 4));
}

// @inline
function markGuesses(
  rows: usize,
  rowBytes: i32,
  keys: usize,
  stride: i32,
  keyWords: i32,
  ids: usize,
  wrong: usize,
  count: i32,
  inserts: bool,
): void {
  for (let index = 0; index < count; index++) {
    const id = get<u32>(ids, index);
    const row = rows + id * rowBytes;
    const key = keys + <usize>index * stride;
    let difference = load<u64>(row) ^ load<u64>(key);
    if (keyWords > 1) difference |= get<u64>(row, 1) ^ get<u64>(key, 1);
    for (let word = 2; word < keyWords; word++) difference |= get<u64>(row, word) ^ get<u64>(key, word);
    set<i32>(wrong, index, select<i32>(<i32>inserts, <i32>(difference !== 0), id === 0));
  }
}

/** Lists the keys whose guessed id is not the answer, with no branch on the data, and returns how many. */
export function wrongGuesses(
  rows: usize,
  rowBytes: i32,
  keys: usize,
  stride: i32,
  keyWords: i32,
  ids: usize,
  listed: usize,
  count: i32,
  inserts: bool,
): i32 {
  // The commonest width of key gets a loop of its own.
  if (keyWords === 1) markGuesses(rows, rowBytes, keys, stride, 1, ids, listed, count, inserts);
  else markGuesses(rows, rowBytes, keys, stride, keyWords, ids, listed, count, inserts);
  let wrongCount = 0;
  for (let index = 0; index < count; index++) {
    const isWrong = get<i32>(listed, index);
    set<i32>(listed, wrongCount, index);
    wrongCount += isWrong;
  }
  return wrongCount;
}

/**
 * Writes the id of each key that is listed, and returns the last id given out. A new key takes the next id, with a row
 * that is otherwise zero; its texts are copied to where `textCursor` points, which moves on, unless that is 0.
 * With a `lastId` of -1 the table is only read, and an absent key gets 0.
 */
export function probe(
  slots: usize,
  slotMask: u32,
  hashes: usize,
  rows: usize,
  rowBytes: i32,
  keys: usize,
  stride: i32,
  keyWords: i32,
  ids: usize,
  listed: usize,
  count: i32,
  lastId: i32,
  textWords: i32,
  textCursor: usize,
): i32 {
  let last = lastId;
  for (let place = 0; place < count; place++) {
    const index = get<i32>(listed, place);
    const key = keys + <usize>index * stride;
    const hash = get<u32>(hashes, index);
    let slot = hash & slotMask;
    let entry = get<u64>(slots, slot);
    while (entry !== 0) {
      if (<u32>entry === hash && sameKey(rows + <usize>(entry >> 32) * rowBytes, key, keyWords, textWords)) break;
      slot = (slot + 1) & slotMask;
      entry = get<u64>(slots, slot);
    }
    if (entry === 0 && last >= 0) {
      entry = <u64>hash | ((<u64>++last) << 32);
      set<u64>(slots, slot, entry);
      const row = rows + <usize>last * rowBytes;
      for (let word = 0; word < rowBytes >> 3; word++) set<u64>(row, word, word < keyWords ? get<u64>(key, word) : 0);
      for (let word = 0; word < textWords && textCursor !== 0; word++) {
        const text = get<u64>(row, word);
        const copy = load<usize>(textCursor);
        copyShort(copy, startOf(text), lengthOf(text));
        set<u64>(row, word, span(copy, lengthOf(text)));
        store<usize>(textCursor, copy + lengthOf(text));
      }
    }
    set<u32>(ids, index, <u32>(entry >> 32));
  }
  return last;
}

export function textBytesOfKeys(keys: usize, stride: i32, count: i32, textWords: i32): f64 {
  let total: i64 = 0;
  for (let row = 0; row < count; row++) {
    for (let word = 0; word < textWords; word++) total += lengthOf(get<u64>(keys + <usize>row * stride, word));
  }
  return <f64>total;
}

/** Moves every entry into larger, zeroed slots. */
export function rehash(oldSlots: usize, oldCount: i32, slots: usize, slotMask: u32): void {
  for (let old = 0; old < oldCount; old++) {
    const entry = get<u64>(oldSlots, old);
    if (entry === 0) continue;
    let slot = <u32>entry & slotMask;
    while (get<u64>(slots, slot) !== 0) slot = (slot + 1) & slotMask;
    set<u64>(slots, slot, entry);
  }
}

/** Copies rows in the order of the top `bits` bits of their hashes. `ends`, zeroed, gets where each partition ends. */
export function partitionRows(
  rows: usize,
  rowBytes: i32,
  hashes: usize,
  count: i32,
  bits: i32,
  ends: usize,
  out: usize,
): void {
  for (let row = 0; row < count; row++) {
    const partition = get<u32>(hashes, row) >> (32 - bits);
    set<i32>(ends, partition, get<i32>(ends, partition) + 1);
  }
  for (let partition = 0, start = 0; partition < 1 << bits; partition++) {
    const size = get<i32>(ends, partition);
    set<i32>(ends, partition, start);
    start += size;
  }
  for (let row = 0; row < count; row++) {
    const partition = get<u32>(hashes, row) >> (32 - bits);
    const place = get<i32>(ends, partition);
    set<i32>(ends, partition, place + 1);
    const from = rows + <usize>row * rowBytes;
    for (let word = 0; word < rowBytes >> 3; word++)
      set<u64>(out + <usize>place * rowBytes, word, get<u64>(from, word));
  }
}
