/** MD5 (RFC 1321), SHA-1 and SHA-256 (FIPS 180-4) of many short texts, and the hash of SQL's `hash`. */

import { copyShort, get, isNull, lengthOf, set, span, startOf } from './values';

/** `table` has the 64 sines. */
function md5Block(block: usize, state: usize, table: usize): void {
  let a = get<u32>(state, 0);
  let b = get<u32>(state, 1);
  let c = get<u32>(state, 2);
  let d = get<u32>(state, 3);
  for (let step = 0; step < 16; step += 4) {
    a = b + rotl(a + md5Input(block, step, table, step) + (d ^ (b & (c ^ d))), 7);
    d = a + rotl(d + md5Input(block, step + 1, table, step + 1) + (c ^ (a & (b ^ c))), 12);
    c = d + rotl(c + md5Input(block, step + 2, table, step + 2) + (b ^ (d & (a ^ b))), 17);
    b = c + rotl(b + md5Input(block, step + 3, table, step + 3) + (a ^ (c & (d ^ a))), 22);
  }
  for (let step = 16; step < 32; step += 4) {
    a = b + rotl(a + md5Input(block, 5 * step + 1, table, step) + (c & ~d) + (b & d), 5);
    d = a + rotl(d + md5Input(block, 5 * step + 6, table, step + 1) + (b & ~c) + (a & c), 9);
    c = d + rotl(c + md5Input(block, 5 * step + 11, table, step + 2) + (a & ~b) + (d & b), 14);
    b = c + rotl(b + md5Input(block, 5 * step, table, step + 3) + (d & ~a) + (c & a), 20);
  }
  for (let step = 32; step < 48; step += 4) {
    a = b + rotl(a + md5Input(block, 3 * step + 5, table, step) + (c ^ d ^ b), 4);
    d = a + rotl(d + md5Input(block, 3 * step + 8, table, step + 1) + (b ^ c ^ a), 11);
    c = d + rotl(c + md5Input(block, 3 * step + 11, table, step + 2) + (a ^ b ^ d), 16);
    b = c + rotl(b + md5Input(block, 3 * step + 14, table, step + 3) + (d ^ a ^ c), 23);
  }
  for (let step = 48; step < 64; step += 4) {
    a = b + rotl(a + md5Input(block, 7 * step, table, step) + (c ^ (b | ~d)), 6);
    d = a + rotl(d + md5Input(block, 7 * step + 7, table, step + 1) + (b ^ (a | ~c)), 10);
    c = d + rotl(c + md5Input(block, 7 * step + 14, table, step + 2) + (a ^ (d | ~b)), 15);
    b = c + rotl(b + md5Input(block, 7 * step + 5, table, step + 3) + (d ^ (c | ~a)), 21);
  }
  addFour(state, a, b, c, d);
}

// @inline
function md5Input(block: usize, word: i32, table: usize, step: i32): u32 {
  return get<u32>(block, word & 15) + get<u32>(table, step);
}

// @inline
function addFour(state: usize, a: u32, b: u32, c: u32, d: u32): void {
  v128.store(state, i32x4.add(v128.load(state), i32x4(a, b, c, d)));
}

function sha1Block(block: usize, state: usize, words: usize): void {
  let a = get<u32>(state, 0);
  let b = get<u32>(state, 1);
  let c = get<u32>(state, 2);
  let d = get<u32>(state, 3);
  let e = get<u32>(state, 4);
  for (let step = 0; step < 80; step++) {
    const at = words + <usize>step * 4;
    const word =
      step < 16
        ? bswap(get<u32>(block, step))
        : rotl(load<u32>(at - 12) ^ load<u32>(at - 32) ^ load<u32>(at - 56) ^ load<u32>(at - 64), 1);
    store<u32>(at, word);
    let mixed: u32;
    if (step < 20) mixed = (d ^ (b & (c ^ d))) + 0x5a827999;
    else if (step < 40) mixed = (b ^ c ^ d) + 0x6ed9eba1;
    else if (step < 60) mixed = ((b & c) | (d & (b | c))) + 0x8f1bbcdc;
    else mixed = (b ^ c ^ d) + 0xca62c1d6;
    const next = mixed + e + word + rotl(a, 5);
    e = d;
    d = c;
    c = rotl(b, 30);
    b = a;
    a = next;
  }
  addFour(state, a, b, c, d);
  set<u32>(state, 4, get<u32>(state, 4) + e);
}

/** `table` has the 64 cube roots. */
function sha256Block(block: usize, state: usize, table: usize, words: usize): void {
  let a = get<u32>(state, 0);
  let b = get<u32>(state, 1);
  let c = get<u32>(state, 2);
  let d = get<u32>(state, 3);
  let e = get<u32>(state, 4);
  let f = get<u32>(state, 5);
  let g = get<u32>(state, 6);
  let h = get<u32>(state, 7);
  for (let step = 0; step < 64; step++) {
    const at = words + <usize>step * 4;
    let word: u32;
    if (step < 16) {
      word = bswap(get<u32>(block, step));
    } else {
      const far = load<u32>(at - 60);
      const near = load<u32>(at - 8);
      word =
        load<u32>(at - 64) +
        load<u32>(at - 28) +
        (rotr(far, 7) ^ rotr(far, 18) ^ (far >> 3)) +
        (rotr(near, 17) ^ rotr(near, 19) ^ (near >> 10));
    }
    store<u32>(at, word);
    const first = h + word + get<u32>(table, step) + (g ^ (e & (f ^ g))) + (rotr(e, 6) ^ rotr(e, 11) ^ rotr(e, 25));
    const second = (rotr(a, 2) ^ rotr(a, 13) ^ rotr(a, 22)) + ((a & b) | (c & (a | b)));
    h = g;
    g = f;
    f = e;
    e = d + first;
    d = c;
    c = b;
    b = a;
    a = first + second;
  }
  addFour(state, a, b, c, d);
  addFour(state + 16, e, f, g, h);
}

// @inline
function digestBlock(wordCount: i32, block: usize, state: usize, table: usize, words: usize): void {
  if (wordCount === 4) md5Block(block, state, table);
  else if (wordCount === 5) sha1Block(block, state, words);
  else sha256Block(block, state, table, words);
}

/**
 * Writes each text's digest in hexadecimal. The digest's size in words says which it is: 4 for MD5, 5 for SHA-1 and 8
 * for SHA-256. `constants` are 8 words of first state and then the table, and `work` is 512 bytes.
 */
export function digestTexts(
  wordCount: i32,
  spans: usize,
  nulls: usize,
  count: i32,
  constants: usize,
  work: usize,
  bytes: usize,
  out: usize,
): void {
  const state = work;
  const tail = work + 32;
  const words = work + 192;
  for (let row = 0; row < count; row++) {
    const hex = bytes + <usize>row * wordCount * 8;
    set<u64>(out, row, span(hex, isNull(nulls, row) ? 0 : wordCount * 8));
    const start = startOf(get<u64>(spans, row));
    const length = lengthOf(get<u64>(spans, row));
    copyShort(state, constants, 32);
    for (let done = 0; done + 64 <= length; done += 64)
      digestBlock(wordCount, start + done, state, constants + 32, words);
    const rest = length & 63;
    const tailBytes = rest < 56 ? 64 : 128;
    copyShort(tail, start + length - rest, rest);
    for (let done = rest; done < tailBytes; done += 16) v128.store(tail + done, i32x4.splat(0));
    store<u8>(tail + rest, 0x80);
    store<u64>(tail + tailBytes - 8, wordCount === 4 ? <u64>length * 8 : bswap(<u64>length * 8));
    for (let done = 0; done < tailBytes; done += 64) digestBlock(wordCount, tail + done, state, constants + 32, words);
    for (let at = 0; at < wordCount * 4; at++) {
      const byte = <u32>load<u8>(state + (wordCount === 4 ? at : at ^ 3));
      const digits = (byte >> 4) | ((byte & 15) << 8);
      store<u16>(hex + 2 * at, <u16>(digits + 0x3030 + (((digits + 0x0606) >> 4) & 0x0101) * 39));
    }
  }
}

/** The finalizer of SplitMix64. */
// @inline
function scramble(word: u64): u64 {
  const first = (word ^ (word >> 30)) * 0xbf58476d1ce4e5b9;
  const second = (first ^ (first >> 27)) * 0x94d049bb133111eb;
  return second ^ (second >> 31);
}

/**
 * Mixes a value of `wordCount` words, or for 0 a text, into each row's hash of 63 bits. Users keep these hashes, so
 * they must never change.
 */
export function mixHashes(values: usize, nulls: usize, count: i32, wordCount: i32, hashes: usize): void {
  for (let row = 0; row < count; row++) {
    let hash = scramble(get<u64>(hashes, row)) + 0x9e3779b97f4a7c15;
    if (isNull(nulls, row)) {
      hash = scramble(rotl(hash, 32));
    } else if (wordCount === 0) {
      const start = startOf(get<u64>(values, row));
      const length = lengthOf(get<u64>(values, row));
      let done = 0;
      for (; done + 8 <= length; done += 8) hash = scramble(hash ^ load<u64>(start + done));
      const last = load<u64>(start + done) & (((<u64>1) << (<u64>(length - done) * 8)) - 1);
      hash = scramble(hash ^ last ^ ((<u64>length) << 56));
    } else {
      for (let word = 0; word < wordCount; word++) hash = scramble(hash ^ get<u64>(values, row * wordCount + word));
    }
    set<u64>(hashes, row, hash >> 1);
  }
}
