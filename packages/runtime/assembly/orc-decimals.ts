/** The digits of ORC's decimals. `cursor` is as in orc.ts, and the input may be damaged. */

import { get, set } from './values';

/**
 * Varints of up to four bytes, as i32s. Returns where they end, or 0 if one is longer.
 * A mask finds where all of 64 bytes' values end, so that no value waits for the length of the last.
 */
function decodeShortVarints(input: usize, end: usize, count: i32, out: usize): usize {
  let at = input;
  let lengths = 0;
  let to = out;
  for (const last = out + 4 * <usize>count; to < last; ) {
    const base = at;
    if (base >= end) return 0;
    const low = i8x16.bitmask(v128.load(base)) | (i8x16.bitmask(v128.load(base, 16)) << 16);
    const high = i8x16.bitmask(v128.load(base, 32)) | (i8x16.bitmask(v128.load(base, 48)) << 16);
    let ends = ~(<u64>(<u32>low) | ((<u64>high) << 32));
    if (ends === 0) return 0;
    for (const stop = min(last, to + 4 * <usize>popcnt(ends)); to < stop; to += 4, ends &= ends - 1) {
      const next = base + <usize>ctz(ends) + 1;
      lengths |= <i32>(next - at) - 1;
      store<u32>(to, load<u32>(at));
      at = next;
    }
  }
  if (lengths > 3) return 0;
  const ones = i32x4.splat(1);
  for (let word = out; word < to; word += 16) {
    const words = v128.load(word);
    const stops = v128.andnot(i8x16.splat(-128), words);
    const bytes = v128.and(v128.and(words, v128.xor(stops, i32x4.sub(stops, ones))), i8x16.splat(127));
    const pairs = i16x8.sub(bytes, i16x8.shl(i16x8.shr_u(bytes, 8), 7));
    const zigzag = i32x4.dot_i16x8_s(pairs, i32x4.splat(0x40000001));
    v128.store(word, v128.xor(i32x4.shr_u(zigzag, 1), i32x4.neg(v128.and(zigzag, ones))));
  }
  return at <= end ? at : 0;
}

/** Reads just `count` decimals as i32s, if all are short and have `scale`. If not, it leaves the cursor where it was. */
export function decodeShortDecimals(cursor: usize, scales: usize, count: i32, scale: i32, out: usize): bool {
  let others = i32x4.splat(0);
  let row = 0;
  for (; row + 4 <= count; row += 4)
    others = v128.or(others, v128.xor(v128.load(scales + 4 * row), i32x4.splat(scale)));
  for (; row < count; row++) if (get<i32>(scales, row) !== scale) return false;
  const after: usize = v128.any_true(others)
    ? 0
    : decodeShortVarints(load<u32>(cursor), load<u32>(cursor, 4), count, out);
  if (after !== 0) store<u32>(cursor, after);
  return after !== 0;
}

/**
 * Reads just `count` varints of up to 128 bits, each with a scale of its own in `scales`, as integers with `scale` digits
 * after the point. Returns whether all fit 64 bits with no digit lost. If not, it leaves the cursor where it was.
 */
export function decodeDecimals(cursor: usize, scales: usize, count: i32, scale: i32, out: usize): bool {
  const end = load<u32>(cursor, 4);
  let at = load<u32>(cursor);
  for (let row = 0; row < count; row++) {
    let word = load<u64>(at);
    const bits = ctz<u64>(~word & 0x8080808080808080) + 1;
    at += <u32>(bits >> 3);
    if (bits > 64 || at > end) return false;
    word &= 0x7f7f7f7f7f7f7f7f >> (64 - bits);
    word = (word & 0x007f007f007f007f) | ((word & 0x7f007f007f007f00) >> 1);
    word = (word & 0x00003fff00003fff) | ((word & 0x3fff00003fff0000) >> 2);
    word = (word & 0x0fffffff) | ((word >> 32) << 28);
    let value = <i64>(word >> 1) ^ -(<i64>(word & 1));
    const missing = <i64>scale - <i64>get<i32>(scales, row);
    if (<u64>missing > 38) return false;
    for (let digit: i64 = 0; digit < missing; digit++) {
      if (abs(value) > 900_000_000_000_000_000) return false;
      value *= 10;
    }
    set<i64>(out, row, value);
  }
  store<u32>(cursor, at);
  return true;
}
