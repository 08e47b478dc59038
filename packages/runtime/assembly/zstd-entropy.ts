/**
 * Zstandard's two codes (RFC 8878, section 4): finite state entropy and Huffman's. Their input may be damaged.
 *
 * Their bits are read backwards. A position counts the bits that are left, and turns negative if too many were taken.
 *
 *   state := leastNextState:u16  stepBits:u8  0:u8  symbol:u32
 *   huffman := (codeBits:u8  symbol:u8)[2 ** CODE_BITS]
 */

import { get, set } from './values';

const CODE_BITS = 11;
export const HUFFMAN_BYTES = 2 << CODE_BITS;
export const STATES_BYTES = 8 * 512;

// scratch := counts:i16[256]  states[64]  weights:u8[272]
const WEIGHT_STATES = 512;
const WEIGHTS = 1024;
export const SCRATCH_BYTES = WEIGHTS + 272;

/** The position at which a stream starts: below the highest bit that is set in its last byte. Negative if there is none. */
// @inline
export function endOfBits(start: usize, end: usize): i32 {
  const last = <i32>load<u8>(end - 1);
  return end <= start || last === 0 ? -1 : 8 * <i32>(end - start) + 23 - clz<i32>(last);
}

/** The next 56 bits or more, from the top down. */
// @inline
export function windowAt(start: usize, position: i32): u64 {
  return load<u64>(start + (position >> 3) - 7) << (<u64>(8 - (position & 7)));
}

// @inline
export function topBits(window: u64, count: i32): u32 {
  return <u32>((window >> 1) >> <u64>(63 - count));
}

/** How many states each symbol has, or -1 for a rare one. These bits are read forwards. Returns where they end, or 0. */
export function readCounts(input: usize, end: usize, symbolCount: i32, counts: usize): usize {
  let remaining = 1 << ((load<u8>(input) & 15) + 5);
  let position = 4;
  let symbol = 0;
  for (let index = 0; index < symbolCount; index++) set<i16>(counts, index, 0);
  while (remaining > 0) {
    if (symbol >= symbolCount || input + (position >> 3) >= end) return 0;
    const bits = load<i32>(input + (position >> 3)) >>> (position & 7);
    // The least values take one bit less than the others.
    const width = 32 - clz<i32>(remaining + 1);
    const half = 1 << (width - 1);
    const shortCount = 2 * half - 2 - remaining;
    const isShort = (bits & (half - 1)) < shortCount;
    const whole = bits & (2 * half - 1);
    const count = (isShort ? bits & (half - 1) : whole >= half ? whole - shortCount : whole) - 1;
    position += width - <i32>isShort;
    set<i16>(counts, symbol++, <i16>count);
    remaining -= abs(count);
    for (let zeros = count === 0 ? 3 : 0; zeros === 3 && symbol < symbolCount; position += 2) {
      zeros = (load<i32>(input + (position >> 3)) >> (position & 7)) & 3;
      symbol += zeros;
    }
  }
  const after = input + ((position + 7) >> 3);
  return after <= end ? after : 0;
}

/** The counts add up to `2 ** log`, and are used up. */
export function buildStates(counts: usize, symbolCount: i32, log: i32, states: usize): void {
  const size = 1 << log;
  let commonCount = size;
  for (let symbol = 0; symbol < symbolCount; symbol++)
    if (get<i16>(counts, symbol) < 0) set<u64>(states, --commonCount, (<u64>symbol) << 32);
  let place = 0;
  for (let symbol = 0; symbol < symbolCount; symbol++) {
    const count = <i32>get<i16>(counts, symbol);
    set<i16>(counts, symbol, <i16>abs(count));
    for (let placed = 0; placed < count; placed++) {
      set<u64>(states, place, (<u64>symbol) << 32);
      do place = (place + (size >> 1) + (size >> 3) + 3) & (size - 1);
      while (place >= commonCount);
    }
  }
  for (let state = 0; state < size; state++) {
    const symbol = get<i32>(states, 2 * state + 1);
    const rank = <i32>get<i16>(counts, symbol);
    const stepBits = log - 31 + clz<i32>(rank);
    set<i16>(counts, symbol, <i16>(rank + 1));
    set<i32>(states, 2 * state, ((rank << stepBits) - size) | (stepBits << 16));
  }
}

/** Two states take turns, until the bits run out. Returns the number of weights, or -1. */
function decodeWeights(input: usize, end: usize, scratch: usize): i32 {
  const log = (load<u8>(input) & 15) + 5;
  const start = log <= 6 ? readCounts(input, end, CODE_BITS + 2, scratch) : 0;
  let position = start === 0 ? -1 : endOfBits(start, end);
  if (position < 2 * log) return -1;
  const states = scratch + WEIGHT_STATES;
  buildStates(scratch, CODE_BITS + 2, log, states);
  let state = states + 8 * topBits(windowAt(start, position), log);
  let other = states + 8 * topBits(windowAt(start, position - log), log);
  position -= 2 * log;
  for (let count = 0; count < 255; count++) {
    set<u8>(scratch + WEIGHTS, count, load<u8>(state, 4));
    if (position < 0) return count + 1;
    const stepBits = <i32>load<u8>(state, 2);
    const next = states + 8 * (load<u16>(state) + topBits(windowAt(start, position), stepBits));
    position -= stepBits;
    state = other;
    other = next;
  }
  return -1;
}

/** A symbol of weight w has `2 ** (w - 1)` shares of the table. The last one's fills it. Returns where they end, or 0. */
export function readHuffmanTable(input: usize, end: usize, table: usize, scratch: usize): usize {
  const header = <i32>load<u8>(input);
  const after = input + 1 + (header < 128 ? header : (header - 126) >> 1);
  if (after > end) return 0;
  const weights = scratch + WEIGHTS;
  const count = header < 128 ? decodeWeights(input + 1, after, scratch) : header - 127;
  let total = 0;
  for (let symbol = 0; symbol < count; symbol++) {
    if (header >= 128)
      set<u8>(weights, symbol, (load<u8>(input + 1 + (symbol >> 1)) >> <u8>(4 - 4 * (symbol & 1))) & 15);
    total += (1 << (<i32>get<u8>(weights, symbol))) >> 1;
  }
  const log = 32 - clz<i32>(total);
  const rest = (1 << log) - total;
  if (total === 0 || log > CODE_BITS || popcnt(rest) !== 1) return 0;
  set<u8>(weights, count, <u8>(ctz(rest) + 1));
  let place = 0;
  for (let weight = 1; weight <= log; weight++) {
    for (let symbol = 0; symbol <= count; symbol++) {
      if (<i32>get<u8>(weights, symbol) !== weight) continue;
      for (const last = place + (1 << (weight - 1 + CODE_BITS - log)); place < last; place++)
        set<u16>(table, place, <u16>((symbol << 8) | (log + 1 - weight)));
    }
  }
  return after;
}

/** Returns the position after them. */
// @inline
function decodeFour(start: usize, position: i32, table: usize, out: usize): i32 {
  let bits = windowAt(start, position);
  const first = <i32>get<u16>(table, <i32>(bits >> (64 - CODE_BITS)));
  bits <<= first;
  const second = <i32>get<u16>(table, <i32>(bits >> (64 - CODE_BITS)));
  bits <<= second;
  const third = <i32>get<u16>(table, <i32>(bits >> (64 - CODE_BITS)));
  bits <<= third;
  const fourth = <i32>get<u16>(table, <i32>(bits >> (64 - CODE_BITS)));
  store<u32>(out, (first >> 8) | (second & 0xff00) | ((third & 0xff00) << 8) | ((fourth & 0xff00) << 16));
  return position - ((first + second + third + fourth) & 255);
}

/** Returns whether the symbols take just the bits that are left. */
function decodeRest(start: usize, from: i32, table: usize, out: usize, outEnd: usize): bool {
  let position = from;
  let to = out;
  for (; to < outEnd && position >= 0; to++) {
    const entry = <i32>get<u16>(table, <i32>(windowAt(start, position) >> (64 - CODE_BITS)));
    store<u8>(to, entry >> 8);
    position -= entry & 255;
  }
  return position === 0;
}

/** Four streams have the lengths of three in front. They are decoded side by side, as each symbol waits for the last. */
export function decodeHuffman(input: usize, end: usize, hasFour: bool, table: usize, count: i32, out: usize): bool {
  if (!hasFour) return decodeRest(input, endOfBits(input, end), table, out, out + count);
  const first = input + 6;
  const second = first + load<u16>(input);
  const third = second + load<u16>(input, 2);
  const fourth = third + load<u16>(input, 4);
  const share = (count + 3) >> 2;
  if (fourth >= end || count < 3 * share) return false;
  let a = endOfBits(first, second);
  let b = endOfBits(second, third);
  let c = endOfBits(third, fourth);
  let d = endOfBits(fourth, end);
  let to = out;
  for (; to + 3 * share + 4 <= out + count && (a | b | c | d) >= 0; to += 4) {
    a = decodeFour(first, a, table, to);
    b = decodeFour(second, b, table, to + share);
    c = decodeFour(third, c, table, to + 2 * share);
    d = decodeFour(fourth, d, table, to + 3 * share);
  }
  return (
    decodeRest(first, a, table, to, out + share) &&
    decodeRest(second, b, table, to + share, out + 2 * share) &&
    decodeRest(third, c, table, to + 2 * share, out + 3 * share) &&
    decodeRest(fourth, d, table, to + 3 * share, out + count)
  );
}
