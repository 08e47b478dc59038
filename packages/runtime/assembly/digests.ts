/** MD5 (RFC 1321), SHA-1 and SHA-256 (FIPS 180-4) of many short texts, and the hash of SQL's `hash`. */

import { get, isNull, lengthOf, set, span, startOf } from './values';

// Four texts are digested at once, one in each lane. `words` has 80 registers, of which a block is the first 16.

// @inline
function rotated(word: v128, bits: i32): v128 {
  return v128.or(i32x4.shl(word, bits), i32x4.shr_u(word, 32 - bits));
}

// @inline
function sum(a: v128, b: v128, c: v128): v128 {
  return i32x4.add(i32x4.add(a, b), c);
}

// @inline
function parity(a: v128, b: v128, c: v128): v128 {
  return v128.xor(v128.xor(a, b), c);
}

/** The bits of `ones` where `by` has a 1, and elsewhere those of `zeros`. */
// @inline
function choice(by: v128, ones: v128, zeros: v128): v128 {
  return v128.xor(zeros, v128.and(by, v128.xor(ones, zeros)));
}

// @inline
function majority(a: v128, b: v128, c: v128): v128 {
  return v128.or(v128.and(a, b), v128.and(c, v128.or(a, b)));
}

/** Only the lanes that are `active` had a block. */
// @inline
function addToState(state: usize, index: i32, word: v128, active: v128): void {
  set<v128>(state, index, i32x4.add(get<v128>(state, index), v128.and(word, active)));
}

// @inline
function md5Step(a: v128, b: v128, mixed: v128, words: usize, word: i32, sine: usize, bits: i32): v128 {
  const input = sum(get<v128>(words, word & 15), v128.load32_splat(sine), a);
  return i32x4.add(b, rotated(i32x4.add(input, mixed), bits));
}

/** `table` has the 64 sines. */
function md5Block(words: usize, state: usize, table: usize, active: v128): void {
  let a = get<v128>(state, 0);
  let b = get<v128>(state, 1);
  let c = get<v128>(state, 2);
  let d = get<v128>(state, 3);
  for (let step = 0; step < 16; step += 4) {
    const sines = table + <usize>step * 4;
    a = md5Step(a, b, choice(b, c, d), words, step, sines, 7);
    d = md5Step(d, a, choice(a, b, c), words, step + 1, sines + 4, 12);
    c = md5Step(c, d, choice(d, a, b), words, step + 2, sines + 8, 17);
    b = md5Step(b, c, choice(c, d, a), words, step + 3, sines + 12, 22);
  }
  for (let step = 16; step < 32; step += 4) {
    const sines = table + <usize>step * 4;
    a = md5Step(a, b, choice(d, b, c), words, 5 * step + 1, sines, 5);
    d = md5Step(d, a, choice(c, a, b), words, 5 * step + 6, sines + 4, 9);
    c = md5Step(c, d, choice(b, d, a), words, 5 * step + 11, sines + 8, 14);
    b = md5Step(b, c, choice(a, c, d), words, 5 * step, sines + 12, 20);
  }
  for (let step = 32; step < 48; step += 4) {
    const sines = table + <usize>step * 4;
    a = md5Step(a, b, parity(c, d, b), words, 3 * step + 5, sines, 4);
    d = md5Step(d, a, parity(b, c, a), words, 3 * step + 8, sines + 4, 11);
    c = md5Step(c, d, parity(a, b, d), words, 3 * step + 11, sines + 8, 16);
    b = md5Step(b, c, parity(d, a, c), words, 3 * step + 14, sines + 12, 23);
  }
  for (let step = 48; step < 64; step += 4) {
    const sines = table + <usize>step * 4;
    a = md5Step(a, b, v128.xor(c, v128.or(b, v128.not(d))), words, 7 * step, sines, 6);
    d = md5Step(d, a, v128.xor(b, v128.or(a, v128.not(c))), words, 7 * step + 7, sines + 4, 10);
    c = md5Step(c, d, v128.xor(a, v128.or(d, v128.not(b))), words, 7 * step + 14, sines + 8, 15);
    b = md5Step(b, c, v128.xor(d, v128.or(c, v128.not(a))), words, 7 * step + 5, sines + 12, 21);
  }
  addToState(state, 0, a, active);
  addToState(state, 1, b, active);
  addToState(state, 2, c, active);
  addToState(state, 3, d, active);
}

function sha1Block(words: usize, state: usize, active: v128): void {
  for (let step = 16; step < 80; step++) {
    const early = words + <usize>(step - 16) * 16;
    const mixed = v128.xor(
      parity(v128.load(early), v128.load(early, 32), v128.load(early, 128)),
      v128.load(early, 208),
    );
    v128.store(early, rotated(mixed, 1), 256);
  }
  let a = get<v128>(state, 0);
  let b = get<v128>(state, 1);
  let c = get<v128>(state, 2);
  let d = get<v128>(state, 3);
  let e = get<v128>(state, 4);
  for (let step = 0; step < 80; step++) {
    let mixed: v128;
    if (step < 20) mixed = i32x4.add(choice(b, c, d), i32x4.splat(0x5a827999));
    else if (step < 40) mixed = i32x4.add(parity(b, c, d), i32x4.splat(0x6ed9eba1));
    else if (step < 60) mixed = i32x4.add(majority(b, c, d), i32x4.splat(0x8f1bbcdc));
    else mixed = i32x4.add(parity(b, c, d), i32x4.splat(0xca62c1d6));
    const next = i32x4.add(sum(mixed, e, get<v128>(words, step)), rotated(a, 5));
    e = d;
    d = c;
    c = rotated(b, 30);
    b = a;
    a = next;
  }
  addToState(state, 0, a, active);
  addToState(state, 1, b, active);
  addToState(state, 2, c, active);
  addToState(state, 3, d, active);
  addToState(state, 4, e, active);
}

/** `table` has the 64 cube roots. */
function sha256Block(words: usize, state: usize, table: usize, active: v128): void {
  for (let step = 16; step < 64; step++) {
    const early = words + <usize>(step - 16) * 16;
    const far = v128.load(early, 16);
    const near = v128.load(early, 224);
    const ofFar = parity(rotated(far, 25), rotated(far, 14), i32x4.shr_u(far, 3));
    const ofNear = parity(rotated(near, 15), rotated(near, 13), i32x4.shr_u(near, 10));
    v128.store(early, i32x4.add(sum(v128.load(early), v128.load(early, 144), ofFar), ofNear), 256);
  }
  let a = get<v128>(state, 0);
  let b = get<v128>(state, 1);
  let c = get<v128>(state, 2);
  let d = get<v128>(state, 3);
  let e = get<v128>(state, 4);
  let f = get<v128>(state, 5);
  let g = get<v128>(state, 6);
  let h = get<v128>(state, 7);
  for (let step = 0; step < 64; step++) {
    const input = sum(h, get<v128>(words, step), v128.load32_splat(table + <usize>step * 4));
    const first = sum(input, choice(e, f, g), parity(rotated(e, 26), rotated(e, 21), rotated(e, 7)));
    const next = sum(majority(a, b, c), parity(rotated(a, 30), rotated(a, 19), rotated(a, 10)), first);
    h = g;
    g = f;
    f = e;
    e = i32x4.add(d, first);
    d = c;
    c = b;
    b = a;
    a = next;
  }
  addToState(state, 0, a, active);
  addToState(state, 1, b, active);
  addToState(state, 2, c, active);
  addToState(state, 3, d, active);
  addToState(state, 4, e, active);
  addToState(state, 5, f, active);
  addToState(state, 6, g, active);
  addToState(state, 7, h, active);
}

/** Puts a block of a text into a lane of `words`. A text is followed by a set bit, zeros, and its number of bits. */
// @inline
function loadBlock(lane: usize, text: u64, block: i32, isBigEndian: bool): void {
  const length = lengthOf(text);
  const places = i8x16(0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15);
  for (let part = 0; part < 4; part++) {
    const done = 64 * block + 16 * part;
    const left = i8x16.splat(<i8>max(-1, min(16, length - done)));
    const own = v128.and(v128.load(startOf(text) + min(done, length)), i8x16.lt_s(places, left));
    let bytes = v128.or(own, v128.and(i8x16.eq(places, left), i8x16.splat(-128)));
    if (isBigEndian) bytes = i8x16.shuffle(bytes, bytes, 3, 2, 1, 0, 7, 6, 5, 4, 11, 10, 9, 8, 15, 14, 13, 12);
    const to = lane + <usize>part * 64;
    store<i32>(to, i32x4.extract_lane(bytes, 0));
    store<i32>(to, i32x4.extract_lane(bytes, 1), 16);
    store<i32>(to, i32x4.extract_lane(bytes, 2), 32);
    store<i32>(to, i32x4.extract_lane(bytes, 3), 48);
  }
  if (block < (length + 8) >> 6) return;
  store<i32>(lane + <usize>(isBigEndian ? 240 : 224), length << 3);
  store<i32>(lane + <usize>(isBigEndian ? 224 : 240), length >> 29);
}

/** Writes four words, the lowest byte of each first, as 32 hex digits. */
// @inline
function storeDigits(to: usize, bytes: v128): void {
  const digits = i64x2(0x3736353433323130, 0x6665646362613938);
  const high = v128.swizzle(digits, i8x16.shr_u(bytes, 4));
  const low = v128.swizzle(digits, v128.and(bytes, i8x16.splat(15)));
  v128.store(to, i8x16.shuffle(high, low, 0, 16, 1, 17, 2, 18, 3, 19, 4, 20, 5, 21, 6, 22, 7, 23));
  v128.store(to, i8x16.shuffle(high, low, 8, 24, 9, 25, 10, 26, 11, 27, 12, 28, 13, 29, 14, 30, 15, 31), 16);
}

/**
 * Writes each text's digest in hexadecimal. The digest's size in words says which it is: 4 for MD5, 5 for SHA-1 and 8
 * for SHA-256. `constants` are 8 words of first state and then the table, and `work` is 1,424 bytes.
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
  const lastBlocks = work;
  const state = work + 16;
  const words = work + 144;
  for (let first = 0; first < count; first += 4) {
    const laneCount = min(4, count - first);
    let lastBlock = 0;
    for (let lane = 0; lane < laneCount; lane++) {
      set<i32>(lastBlocks, lane, (lengthOf(get<u64>(spans, first + lane)) + 8) >> 6);
      lastBlock = max(lastBlock, get<i32>(lastBlocks, lane));
    }
    for (let word = 0; word < wordCount; word++) set<v128>(state, word, v128.load32_splat(constants + <usize>word * 4));
    for (let block = 0; block <= lastBlock; block++) {
      for (let lane = 0; lane < laneCount; lane++) {
        if (block <= get<i32>(lastBlocks, lane))
          loadBlock(words + <usize>lane * 4, get<u64>(spans, first + lane), block, wordCount > 4);
      }
      const active = i32x4.ge_s(v128.load(lastBlocks), i32x4.splat(block));
      if (wordCount === 4) md5Block(words, state, constants + 32, active);
      else if (wordCount === 5) sha1Block(words, state, active);
      else sha256Block(words, state, constants + 32, active);
    }
    for (let lane = 0; lane < laneCount; lane++) {
      const hex = bytes + <usize>(first + lane) * wordCount * 8;
      set<u64>(out, first + lane, span(hex, isNull(nulls, first + lane) ? 0 : wordCount * 8));
      for (let word = 0; word < wordCount; word += 4) {
        const at = state + <usize>(word * 16 + lane * 4);
        const four = i32x4(load<i32>(at), load<i32>(at, 16), load<i32>(at, 32), load<i32>(at, 48));
        const swapped = i8x16.shuffle(four, four, 3, 2, 1, 0, 7, 6, 5, 4, 11, 10, 9, 8, 15, 14, 13, 12);
        storeDigits(hex + <usize>word * 8, wordCount > 4 ? swapped : four);
      }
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
    // The first value of a row finds a hash of 0, which scrambles to itself.
    let hash = get<u64>(hashes, row);
    hash = (hash === 0 ? 0 : scramble(hash)) + 0x9e3779b97f4a7c15;
    if (isNull(nulls, row)) {
      hash = scramble(rotl(hash, 32));
    } else if (wordCount === 1) {
      hash = scramble(hash ^ get<u64>(values, row));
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
