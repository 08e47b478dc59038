/** What the kernels of JSON share: stepping through valid text, and copying it. */

import { commonPrefix, copyShort, lengthOf, span, startOf } from './values';

export const QUOTE = 0x22;
export const COMMA = 0x2c;
export const MINUS = 0x2d;
export const COLON = 0x3a;
export const BACKSLASH = 0x5c;
/** Each closing bracket is its opening one plus 2. */
export const OPEN_ARRAY = 0x5b;
export const OPEN_OBJECT = 0x7b;

// @inline
export function byteAt(at: usize): i32 {
  return <i32>load<u8>(at);
}

// @inline
export function isSpace(byte: i32): bool {
  return byte <= 0x20 && (byte === 0x20 || byte === 0x0a || byte === 0x0d || byte === 0x09);
}

// @inline
export function isDigit(byte: i32): bool {
  return <u32>(byte - 0x30) < 10;
}

// @inline
export function skipSpace(from: usize, end: usize): usize {
  let at = from;
  while (isSpace(byteAt(at)) && at < end) at++;
  return at;
}

/** The quotes, backslashes and control characters among 16 bytes, as bits. */
// @inline
export function specialsOf(bytes: v128): i32 {
  const marks = v128.or(i8x16.eq(bytes, i8x16.splat(<i8>QUOTE)), i8x16.eq(bytes, i8x16.splat(<i8>BACKSLASH)));
  return i8x16.bitmask(v128.or(marks, i8x16.le_u(bytes, i8x16.splat(0x1f))));
}

/** The next quote, backslash or control character, or a place at or past `end`. */
// @inline
export function nextSpecial(from: usize, end: usize): usize {
  let at = from;
  while (at < end) {
    const hits = specialsOf(v128.load(at));
    if (hits !== 0) return at + ctz(hits);
    at += 16;
  }
  return at;
}

/** The place after the string whose opening quote is at `start`. */
// @inline
export function stringEnd(start: usize, end: usize): usize {
  let at = nextSpecial(start + 1, end);
  while (at < end && byteAt(at) !== QUOTE) at = nextSpecial(at + 2, end);
  return min(at + 1, end);
}

// @inline
function placesOf(bytes: v128, byte: i32): i32 {
  return i8x16.bitmask(i8x16.eq(bytes, i8x16.splat(<i8>byte)));
}

/** Which of 16 bytes with no backslash lie in a string, given the same of the 16 before them. */
// @inline
function insideStrings(bytes: v128, before: i32): i32 {
  let inside = placesOf(bytes, QUOTE) ^ ((before >> 15) & 1);
  inside ^= inside << 1;
  inside ^= inside << 2;
  inside ^= inside << 4;
  return inside ^ (inside << 8);
}

/** The brackets of either kind among sixteen bytes, as bits. */
// @inline
function bracketBits(bytes: v128): i32 {
  const folded = v128.or(bytes, i8x16.splat(0x20));
  return i8x16.bitmask(
    v128.or(i8x16.eq(folded, i8x16.splat(<i8>OPEN_OBJECT)), i8x16.eq(folded, i8x16.splat(<i8>(OPEN_OBJECT + 2)))),
  );
}

/** A bracket counts if an even number of quotes come before it. A step ends at an escape, and the next starts after that. */
function containerEnd(start: usize, end: usize): usize {
  let depth = 0;
  let inString = 0;
  for (let at = start; at < end; ) {
    const bytes = v128.load(at);
    const escapes = i8x16.bitmask(i8x16.eq(bytes, i8x16.splat(<i8>BACKSLASH)));
    const length = ctz(escapes | 0x10000);
    const before = (1 << length) - 1;
    const quotes = i8x16.bitmask(i8x16.eq(bytes, i8x16.splat(<i8>QUOTE))) & before;
    for (let brackets = bracketBits(bytes) & before; brackets !== 0; brackets &= brackets - 1) {
      const place = ctz(brackets);
      if (((inString + popcnt(quotes & ((1 << place) - 1))) & 1) !== 0) continue;
      depth += (byteAt(at + place) | 0x20) === OPEN_OBJECT ? 1 : -1;
      if (depth === 0) return min(at + place + 1, end);
    }
    inString += popcnt(quotes);
    const step: i32 = length < 16 ? length + 2 : 16;
    at += step;
  }
  return end;
}

// @inline
export function valueEnd(start: usize, end: usize): usize {
  const first = byteAt(start);
  if ((first | 0x20) === OPEN_OBJECT) return containerEnd(start, end);
  // Most values are short, and whether one is a string is hard to predict, so both kinds of end are looked for at once.
  const bytes = v128.load(start + 1);
  const marks = v128.or(i8x16.eq(bytes, i8x16.splat(<i8>QUOTE)), i8x16.eq(bytes, i8x16.splat(<i8>BACKSLASH)));
  const stops = v128.or(i8x16.le_u(bytes, i8x16.splat(0x20)), i8x16.eq(bytes, i8x16.splat(<i8>COMMA)));
  const isString = first === QUOTE;
  const length = ctz(select<i32>(i8x16.bitmask(marks), i8x16.bitmask(stops) | bracketBits(bytes), isString) | 0x10000);
  let at = start + 1 + length;
  if (length < 16 && byteAt(at) !== BACKSLASH) return min(at + <usize>isString, end);
  if (isString) return stringEnd(start, end);
  while (at < end && byteAt(at) > 0x20 && byteAt(at) !== COMMA && (byteAt(at) | 0x20) !== OPEN_OBJECT + 2) at++;
  return min(at, end);
}

/** Where the next key or value starts, after the bracket, comma or colon at or after `from`. Past the last one, `end`. */
// @inline
export function nextChild(from: usize, end: usize): usize {
  const mark = skipSpace(from, end);
  if (mark >= end || (byteAt(mark) | 0x20) === OPEN_OBJECT + 2) return end;
  const at = skipSpace(mark + 1, end);
  return (byteAt(at) | 0x20) === OPEN_OBJECT + 2 ? end : at;
}

/** The number that four hex digits spell, or -1. */
export function hexUnit(at: usize): i32 {
  let unit = 0;
  for (let index = 0; index < 4; index++) {
    const byte = byteAt(at + index);
    if (!isDigit(byte) && <u32>((byte | 0x20) - 0x61) > 5) return -1;
    unit = (unit << 4) | (isDigit(byte) ? byte - 0x30 : (byte | 0x20) - 0x57);
  }
  return unit;
}

/** What the letter after a backslash stands for, or 0. */
export function escapedByte(letter: i32): i32 {
  if (letter === QUOTE || letter === BACKSLASH || letter === 0x2f) return letter;
  if (letter === 0x62) return 0x08;
  if (letter === 0x66) return 0x0c;
  if (letter === 0x6e) return 0x0a;
  if (letter === 0x72) return 0x0d;
  return letter === 0x74 ? 0x09 : 0;
}

/** Writes the characters of a string without its quotes, and gives the end of them. A lone surrogate becomes U+FFFD. */
export function unescapeString(from: usize, end: usize, out: usize): usize {
  let to = out;
  for (let at = from; at < end; ) {
    const byte = byteAt(at);
    if (byte !== BACKSLASH || byteAt(at + 1) !== 0x75) {
      store<u8>(to++, <u8>(byte === BACKSLASH ? escapedByte(byteAt(at + 1)) : byte));
      at += byte === BACKSLASH ? 2 : 1;
      continue;
    }
    let point = hexUnit(at + 2);
    at += 6;
    if (point >> 11 === 0x1b) {
      const low = point < 0xdc00 && at < end && load<u16>(at) === 0x755c ? hexUnit(at + 2) : 0;
      point = low >> 10 === 0x37 ? 0x10000 + ((point & 0x3ff) << 10) + (low & 0x3ff) : 0xfffd;
      if (point !== 0xfffd) at += 6;
    }
    const following = <i32>(point >= 0x80) + <i32>(point >= 0x800) + <i32>(point >= 0x10000);
    store<u8>(to++, <u8>(following === 0 ? point : (0xff80 >> following) | (point >> (6 * following))));
    for (let shift = 6 * following - 6; shift >= 0; shift -= 6) store<u8>(to++, <u8>(0x80 | ((point >> shift) & 0x3f)));
  }
  return to;
}

/** Copies a value without the space between its parts, and gives the end of the copy. */
function minifyTokens(from: usize, end: usize, out: usize): usize {
  let to = out;
  for (let at = skipSpace(from, end); at < end; ) {
    const next = byteAt(at) === QUOTE ? stringEnd(at, end) : at + 1;
    copyShort(to, at, <i32>(next - at));
    to += next - at;
    at = skipSpace(next, end);
  }
  return to;
}

/** The same, and quick for a value that has no such space. Any run of whole tokens will do as a value. */
export function minify(from: usize, end: usize, out: usize): usize {
  for (let at = from, inside = 0; at < end; at += 16) {
    const bytes = v128.load(at);
    inside = insideStrings(bytes, inside);
    const spaces = i8x16.bitmask(i8x16.le_u(bytes, i8x16.splat(0x20))) & ~inside;
    if (((spaces | placesOf(bytes, BACKSLASH)) & ((1 << (<i32>min(16, end - at))) - 1)) !== 0)
      return minifyTokens(from, end, out);
    v128.store(out + (at - from), bytes);
  }
  return out + (end - from);
}

/** The value of the first member with this key. `scratch` has room for any key of the object. */
// @inline
export function memberOf(start: usize, end: usize, key: u64, scratch: usize): u64 {
  for (let at = nextChild(start, end); at < end; ) {
    let name = at + 1;
    let nameEnd = nextSpecial(name, end);
    let after = nameEnd + 1;
    if (byteAt(nameEnd) !== QUOTE) {
      after = stringEnd(at, end);
      nameEnd = unescapeString(name, after - 1, scratch);
      name = scratch;
    }
    const value = skipSpace(skipSpace(after, end) + 1, end);
    after = valueEnd(value, end);
    const length = lengthOf(key);
    if (<i32>(nameEnd - name) === length && commonPrefix(name, startOf(key), length) === length)
      return span(value, <i32>(after - value));
    at = nextChild(after, end);
  }
  return 0;
}

export function countChildren(start: usize, end: usize): i32 {
  let count = 0;
  for (let at = nextChild(start, end); at < end; at = nextChild(valueEnd(at, end), end)) count++;
  return count;
}
