/** Bytes as hex and base64 digits, and UUIDs, which lie in memory as their 16 bytes in reverse with the top bit flipped. */

import { copyShort, get, isNull, lengthOf, set, span, startOf } from './values';

// @inline
function isBetween(bytes: v128, least: i8, greatest: i8): v128 {
  return i8x16.le_u(i8x16.sub(bytes, i8x16.splat(least)), i8x16.splat(greatest - least));
}

// @inline
function adding(mask: v128, amount: i8): v128 {
  return v128.and(mask, i8x16.splat(amount));
}

/** `ten` is the letter for it. */
// @inline
function storeHex(to: usize, bytes: v128, ten: i8): void {
  const high = i8x16.shr_u(bytes, 4);
  const low = v128.and(bytes, i8x16.splat(15));
  v128.store(to, hexDigits(i8x16.shuffle(high, low, 0, 16, 1, 17, 2, 18, 3, 19, 4, 20, 5, 21, 6, 22, 7, 23), ten));
  v128.store(
    to,
    hexDigits(i8x16.shuffle(high, low, 8, 24, 9, 25, 10, 26, 11, 27, 12, 28, 13, 29, 14, 30, 15, 31), ten),
    16,
  );
}

// @inline
function hexDigits(nibbles: v128, ten: i8): v128 {
  return i8x16.add(i8x16.add(nibbles, i8x16.splat(0x30)), adding(i8x16.gt_s(nibbles, i8x16.splat(9)), ten - 0x3a));
}

/** Writes `2 * length` digits in upper case. */
export function encodeHex(from: usize, length: i32, to: usize): void {
  for (let done = 0; done < length; done += 16) storeHex(to + 2 * done, v128.load(from + done), 0x41);
}

/** Writes `8 * length` binary digits. */
export function encodeBits(from: usize, length: i32, to: usize): void {
  for (let done = 0; done < length; done += 2) {
    const copies = v128.swizzle(v128.load16_splat(from + done), i64x2(0, 0x0101010101010101));
    const bits = v128.and(copies, i64x2.splat(0x0102040810204080));
    v128.store(to + 8 * done, i8x16.add(i8x16.min_u(bits, i8x16.splat(1)), i8x16.splat(0x30)));
  }
}

/** Writes four digits for each three bytes, padded with `=`. */
export function encodeBase64(from: usize, length: i32, to: usize): void {
  const places = i8x16(0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15);
  for (let done = 0; done < length; done += 12) {
    const bytes = v128.and(v128.load(from + done), i8x16.lt_s(places, i8x16.splat(<i8>min(12, length - done))));
    const bits = i8x16.shuffle(bytes, bytes, 2, 1, 0, 15, 5, 4, 3, 15, 8, 7, 6, 15, 11, 10, 9, 15);
    const early = v128.or(i32x4.shr_u(bits, 18), v128.and(i32x4.shr_u(bits, 4), i32x4.splat(0x3f00)));
    const late = v128.or(
      v128.and(i32x4.shl(bits, 10), i32x4.splat(0x3f0000)),
      v128.and(i32x4.shl(bits, 24), i32x4.splat(0x3f000000)),
    );
    const values = v128.or(early, late);
    let digits = i8x16.add(values, i8x16.splat(0x41));
    digits = i8x16.add(digits, adding(i8x16.gt_s(values, i8x16.splat(25)), 6));
    digits = i8x16.add(digits, adding(i8x16.gt_s(values, i8x16.splat(51)), -75));
    digits = i8x16.add(digits, adding(i8x16.gt_s(values, i8x16.splat(61)), -15));
    v128.store(to + (done / 3) * 4, i8x16.add(digits, adding(i8x16.gt_s(values, i8x16.splat(62)), 3)));
  }
  store<u16>(to + (4 * length + 2) / 3, 0x3d3d);
}

/** Reads `length` digits with no padding, and says whether they all were digits. */
export function decodeBase64(from: usize, length: i32, to: usize): bool {
  for (let done = 0; done < length; done += 16) {
    const digits = v128.load(from + done);
    const upper = isBetween(digits, 0x41, 0x5a);
    const lower = isBetween(digits, 0x61, 0x7a);
    const decimal = isBetween(digits, 0x30, 0x39);
    const plus = i8x16.eq(digits, i8x16.splat(0x2b));
    const slash = i8x16.eq(digits, i8x16.splat(0x2f));
    const wanted = (1 << min(16, length - done)) - 1;
    if ((i8x16.bitmask(v128.or(v128.or(upper, lower), v128.or(decimal, v128.or(plus, slash)))) & wanted) !== wanted)
      return false;
    const letters = v128.or(adding(upper, -65), adding(lower, -71));
    const others = v128.or(adding(decimal, 4), v128.or(adding(plus, 19), adding(slash, 16)));
    const values = v128.and(i8x16.add(digits, v128.or(letters, others)), i8x16.splat(63));
    const pairs = v128.or(i16x8.shr_u(i16x8.shl(values, 8), 2), i16x8.shr_u(values, 8));
    const bits = v128.or(i32x4.shr_u(i32x4.shl(pairs, 16), 4), i32x4.shr_u(pairs, 16));
    v128.store(to + (done / 4) * 3, i8x16.shuffle(bits, bits, 2, 1, 0, 6, 5, 4, 10, 9, 8, 14, 13, 12, 0, 0, 0, 0));
  }
  return true;
}

/** Whether bytes are the same as a BLOB and as its text: they are printable ASCII, with no quote or backslash. */
export function isPlainBlob(from: usize, length: i32): bool {
  for (let done = 0; done < length; done += 16) {
    const bytes = v128.load(from + done);
    const quotes = v128.or(i8x16.eq(bytes, i8x16.splat(0x22)), i8x16.eq(bytes, i8x16.splat(0x27)));
    const plain = v128.andnot(isBetween(bytes, 0x20, 0x7e), v128.or(quotes, i8x16.eq(bytes, i8x16.splat(0x5c))));
    if ((~i8x16.bitmask(plain) & ((1 << min(16, length - done)) - 1)) !== 0) return false;
  }
  return true;
}

// @inline
function reversed(bytes: v128): v128 {
  return i8x16.shuffle(bytes, bytes, 15, 14, 13, 12, 11, 10, 9, 8, 7, 6, 5, 4, 3, 2, 1, 0);
}

// @inline
function flipped(bytes: v128): v128 {
  return v128.xor(bytes, i64x2(0x80, 0));
}

/** Writes each UUID's 16 bytes or, `asText`, its 36 characters. */
export function formatUuids(values: usize, nulls: usize, count: i32, asText: bool, bytes: usize, out: usize): void {
  const size = asText ? 36 : 16;
  for (let row = 0; row < count; row++) {
    const to = bytes + <usize>row * size;
    const uuid = flipped(reversed(v128.load(values + <usize>row * 16)));
    set<u64>(out, row, span(to, isNull(nulls, row) ? 0 : size));
    if (!asText) {
      v128.store(to, uuid);
      continue;
    }
    storeHex(to, uuid, 0x61);
    // The last 12 digits move on by four places, the four before them by three, and so on.
    copyShort(to + 24, to + 20, 12);
    for (let group = 3; group > 0; group--) store<u32>(to + 4 + 5 * group, load<u32>(to + 4 + 4 * group));
    for (let group = 0; group < 4; group++) store<u8>(to + 8 + 5 * group, 0x2d);
  }
}

/** Pairs of hex digits as bytes in 16-bit lanes, which are negative where there is no digit. */
// @inline
function hexPairs(digits: v128): v128 {
  const decimal = isBetween(digits, 0x30, 0x39);
  const letter = isBetween(v128.or(digits, i8x16.splat(0x20)), 0x61, 0x66);
  const nibbles = i8x16.add(v128.and(digits, i8x16.splat(15)), adding(letter, 9));
  const pairs = v128.and(v128.or(i16x8.shl(nibbles, 4), i16x8.shr_u(nibbles, 8)), i16x8.splat(0xff));
  return v128.or(pairs, i16x8.ne(v128.or(decimal, letter), i16x8.splat(-1)));
}

/** Reads an even number of hex digits, and says whether they all were digits. */
export function decodeHex(from: usize, length: i32, to: usize): bool {
  for (let done = 0; done < length; done += 16) {
    const pairs = hexPairs(v128.load(from + done));
    if ((i16x8.bitmask(pairs) & ((1 << (min(16, length - done) >> 1)) - 1)) !== 0) return false;
    v128.store(to + (done >> 1), i8x16.narrow_i16x8_u(pairs, pairs));
  }
  return true;
}

/** Reads UUIDs of 16 bytes or, `asText`, of 36 characters. Marks the rows that are neither NULL nor that. */
export function parseUuids(spans: usize, nulls: usize, count: i32, asText: bool, out: usize, undecided: usize): void {
  for (let row = 0; row < count; row++) {
    const at = startOf(get<u64>(spans, row));
    let isRead = lengthOf(get<u64>(spans, row)) === (asText ? 36 : 16);
    let uuid = v128.load(at);
    if (asText && isRead) {
      const first = hexPairs(
        i8x16.shuffle(uuid, v128.load(at, 16), 0, 1, 2, 3, 4, 5, 6, 7, 9, 10, 11, 12, 14, 15, 16, 17),
      );
      const second = hexPairs(
        i8x16.shuffle(v128.load(at, 19), v128.load(at, 24), 0, 1, 2, 3, 16, 17, 18, 19, 20, 21, 22, 23, 24, 25, 26, 27),
      );
      const hyphens = i8x16.bitmask(i8x16.eq(v128.load(at, 8), i8x16.splat(0x2d)));
      isRead = hyphens === 0x8421 && i16x8.bitmask(v128.or(first, second)) === 0;
      uuid = i8x16.narrow_i16x8_u(first, second);
    }
    v128.store(out + <usize>row * 16, reversed(flipped(uuid)));
    set<bool>(undecided, row, !isRead && !isNull(nulls, row));
  }
}
