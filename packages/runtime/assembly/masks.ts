/** Masks, and the two other forms of a set of rows: a bitmap, and a selection (their numbers, ascending, as i32). */

import { AND, OR } from '../src/kernels/constants';
import { get, set } from './values';

export function combineMasks(operation: i32, left: usize, right: usize, count: i32, out: usize): void {
  for (let row = 0; row < count; row += 16) {
    const a = v128.load(left + row);
    const b = v128.load(right + row);
    v128.store(out + row, operation === AND ? v128.and(a, b) : operation === OR ? v128.or(a, b) : v128.andnot(a, b));
  }
}

export function invertMask(mask: usize, count: i32, out: usize): void {
  for (let row = 0; row < count; row += 16) v128.store(out + row, v128.xor(v128.load(mask + row), i8x16.splat(1)));
}

// @inline
function sixteenBits(mask: usize): u64 {
  return <u64>i8x16.bitmask(i16x8.shl(v128.load(mask), 7));
}

/** The next 64 rows of a mask as a word, of which `remaining` exist. */
// @inline
function wordOfMask(mask: usize, remaining: i32): u64 {
  const word =
    sixteenBits(mask) |
    (sixteenBits(mask + 16) << 16) |
    (sixteenBits(mask + 32) << 32) |
    (sixteenBits(mask + 48) << 48);
  return remaining >= 64 ? word : word & (((<u64>1) << (<u64>remaining)) - 1);
}

export function countMask(mask: usize, count: i32): i32 {
  let total = 0;
  for (let row = 0; row < count; row += 64) total += <i32>popcnt(wordOfMask(mask + row, count - row));
  return total;
}

/** Writes whole 64-bit words, and returns how many bits are set. */
export function maskToBitmap(mask: usize, count: i32, bitmap: usize): i32 {
  let total = 0;
  for (let row = 0; row < count; row += 64) {
    const word = wordOfMask(mask + row, count - row);
    set<u64>(bitmap, row >> 6, word);
    total += <i32>popcnt(word);
  }
  return total;
}

export function countBitmap(bitmap: usize, count: i32): i32 {
  let total = 0;
  for (let row = 0; row < count; row += 64) total += <i32>popcnt(get<u64>(bitmap, row >> 6));
  return total;
}

/** Returns how many rows it selected. */
export function bitmapToSelection(bitmap: usize, count: i32, selection: usize): i32 {
  let out = selection;
  for (let first = 0; first < count; first += 64) {
    let word = get<u64>(bitmap, first >> 6);
    const end = out + <usize>popcnt(word) * 4;
    // Four rows a turn, the surplus overwritten by the next word, leaves fewer branches to mispredict.
    for (; out < end; out += 16) {
      store<i32>(out, first + <i32>ctz(word));
      word &= word - 1;
      store<i32>(out, first + <i32>ctz(word), 4);
      word &= word - 1;
      store<i32>(out, first + <i32>ctz(word), 8);
      word &= word - 1;
      store<i32>(out, first + <i32>ctz(word), 12);
      word &= word - 1;
    }
    out = end;
  }
  return <i32>((out - selection) >> 2);
}

/** Sets `seen` for each code, and lists those for which it was not yet set. Returns how many it listed. */
export function markUnseen(codes: usize, count: i32, seen: usize, out: usize): i32 {
  let found = 0;
  for (let row = 0; row < count; row++) {
    const code = get<i32>(codes, row);
    set<i32>(out, found, code);
    found += 1 - get<u8>(seen, code);
    set<u8>(seen, code, 1);
  }
  return found;
}
