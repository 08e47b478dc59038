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

// @inline
function hashOf(key: usize, keyWords: i32, textWords: i32): u32 {
  if (textWords === 0 && keyWords === 1) return <u32>mix(mix(0, load<u64>(key)), 0);
  if (textWords === 0 && keyWords === 2) return <u32>mix(mix(mix(0, load<u64>(key)), load<u64>(key, 8)), 0);
  let hash: u64 = 0;
  let word = 0;
  for (; word < textWords; word++) hash = mixText(hash, get<u64>(key, word));
  for (; word < keyWords; word++) hash = mix(hash, get<u64>(key, word));
  return <u32>mix(hash, 0);
}

// @inline
function hashEach(keys: usize, stride: i32, count: i32, keyWords: i32, textWords: i32, out: usize): void {
  const end = out + <usize>count * 4;
  for (let key = keys, at = out; at < end; key += stride, at += 4) store<u32>(at, hashOf(key, keyWords, textWords));
}

// Here and below, the commonest shapes of key get loops of their own.
export function hashKeys(keys: usize, stride: i32, count: i32, keyWords: i32, textWords: i32, out: usize): void {
  if (textWords === 0 && keyWords === 1) hashEach(keys, stride, count, 1, 0, out);
  else if (textWords === 0 && keyWords === 2) hashEach(keys, stride, count, 2, 0, out);
  else hashEach(keys, stride, count, keyWords, textWords, out);
}

/** Writes the id in each hash's first slot. No step waits for another, so the cache misses of many keys overlap. */
export function guessIds(slots: usize, slotMask: u32, hashes: usize, count: i32, ids: usize): void {
  for (let at: usize = 0; at < <usize>count * 4; at += 4)
    store<u32>(ids + at, load<u32>(slots + (load<u32>(hashes + at) & slotMask) * 8, 4));
}

// @inline
function markGuesses(
  rows: usize,
  rowBytes: i32,
  keys: usize,
  stride: i32,
  keyWords: i32,
  ids: usize,
  count: i32,
  wrong: usize,
): void {
  const end = wrong + count;
  for (let key = keys, id = ids, at = wrong; at < end; key += stride, id += 4, at++) {
    const row = rows + load<u32>(id) * rowBytes;
    let difference = load<u64>(row) ^ load<u64>(key);
    if (keyWords > 1) difference |= load<u64>(row, 8) ^ load<u64>(key, 8);
    if (keyWords > 2)
      for (let word = 2; word < keyWords; word++) difference |= get<u64>(row, word) ^ get<u64>(key, word);
    store<bool>(at, difference !== 0);
  }
}

/**
 * Makes a mask of the keys whose guessed id may not be the answer, with no branch on the data. A guess of 0 is the
 * answer unless the key is to be inserted.
 */
export function wrongGuesses(
  rows: usize,
  rowBytes: i32,
  keys: usize,
  stride: i32,
  keyWords: i32,
  ids: usize,
  count: i32,
  inserts: bool,
  wrong: usize,
): void {
  if (keyWords === 1) markGuesses(rows, rowBytes, keys, stride, 1, ids, count, wrong);
  else if (keyWords === 2) markGuesses(rows, rowBytes, keys, stride, 2, ids, count, wrong);
  else markGuesses(rows, rowBytes, keys, stride, keyWords, ids, count, wrong);
  const ifEmpty = i8x16.splat(<i8>inserts);
  for (let index = 0; index < count; index += 16) {
    const at = ids + <usize>index * 4;
    const low = i16x8.narrow_i32x4_s(v128.load(at), v128.load(at, 16));
    const high = i16x8.narrow_i32x4_s(v128.load(at, 32), v128.load(at, 48));
    const areEmpty = i8x16.eq(i8x16.narrow_i16x8_s(low, high), i8x16.splat(0));
    v128.store(wrong + index, v128.bitselect(ifEmpty, v128.load(wrong + index), areEmpty));
  }
}

// @inline
function copyKey(row: usize, key: usize, keyWords: i32): void {
  if (keyWords === 2) v128.store(row, v128.load(key));
  else if (keyWords === 1) store<u64>(row, load<u64>(key));
  else for (let word = 0; word < keyWords; word++) set<u64>(row, word, get<u64>(key, word));
}

// @inline
function probeEach(
  slots: usize,
  slotMask: u32,
  hashes: usize,
  rows: usize,
  rowBytes: i32,
  keys: usize,
  stride: i32,
  keyWords: i32,
  textWords: i32,
  ids: usize,
  listed: usize,
  count: i32,
  lastId: i32,
): i32 {
  let last = lastId;
  const end = listed + <usize>count * 4;
  for (let place = listed; place < end; place += 4) {
    const index = load<i32>(place);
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
      copyKey(rows + <usize>last * rowBytes, key, keyWords);
    }
    set<u32>(ids, index, <u32>(entry >> 32));
  }
  return last;
}

/**
 * Writes the id of each key that is listed, and returns the last id given out. A new key takes the next id, and starts
 * its row. With a `lastId` of -1 the table is only read, and an absent key gets 0.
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
  textWords: i32,
  ids: usize,
  listed: usize,
  count: i32,
  lastId: i32,
): i32 {
  if (textWords === 0 && keyWords === 1)
    return probeEach(slots, slotMask, hashes, rows, rowBytes, keys, stride, 1, 0, ids, listed, count, lastId);
  if (textWords === 0 && keyWords === 2)
    return probeEach(slots, slotMask, hashes, rows, rowBytes, keys, stride, 2, 0, ids, listed, count, lastId);
  return probeEach(
    slots,
    slotMask,
    hashes,
    rows,
    rowBytes,
    keys,
    stride,
    keyWords,
    textWords,
    ids,
    listed,
    count,
    lastId,
  );
}

/** Copies the texts of some rows' keys, which then point to the copies. They take `textBytesOfKeys`. */
export function copyTextsOfKeys(rows: usize, rowBytes: i32, count: i32, textWords: i32, out: usize): void {
  let copy = out;
  for (let index = 0; index < count; index++) {
    const row = rows + <usize>index * rowBytes;
    for (let word = 0; word < textWords; word++) {
      const text = get<u64>(row, word);
      copyShort(copy, startOf(text), lengthOf(text));
      set<u64>(row, word, span(copy, lengthOf(text)));
      copy += lengthOf(text);
    }
  }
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

// @inline
function placeRows(rows: usize, rowBytes: i32, hashes: usize, count: i32, bits: i32, ends: usize, out: usize): void {
  const end = hashes + <usize>count * 4;
  for (let from = rows, hash = hashes; hash < end; from += rowBytes, hash += 4) {
    const cursor = ends + (load<u32>(hash) >> (32 - bits)) * 4;
    const to = out + load<u32>(cursor) * rowBytes;
    store<u32>(cursor, load<u32>(cursor) + 1);
    if (rowBytes === 8) store<u64>(to, load<u64>(from));
    else {
      for (let done = 16; done < rowBytes; done += 16) v128.store(to + done - 16, v128.load(from + done - 16));
      v128.store(to + rowBytes - 16, v128.load(from + rowBytes - 16));
    }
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
  if (rowBytes === 8) placeRows(rows, 8, hashes, count, bits, ends, out);
  else if (rowBytes === 16) placeRows(rows, 16, hashes, count, bits, ends, out);
  else placeRows(rows, rowBytes, hashes, count, bits, ends, out);
}
