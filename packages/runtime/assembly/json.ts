/**
 * JSON, scanned as bytes. `findInvalidJson` checks a text once, and the other kernels take it to be valid, though they
 * never read far past its end. A value is a span with no space around it, and an empty span is no value.
 */

import {
  JSON_ARRAY,
  JSON_BOOLEAN,
  JSON_ESCAPED,
  JSON_NULL,
  JSON_NUMBER,
  JSON_OBJECT,
  JSON_STRING,
} from '../src/kernels/constants';
import { commonPrefix, copyShort, get, isNull, lengthOf, prefixOf, set, span, startOf } from './values';

const QUOTE = 0x22;
const COMMA = 0x2c;
const MINUS = 0x2d;
const COLON = 0x3a;
const BACKSLASH = 0x5c;
/** Each closing bracket is its opening one plus 2. */
const OPEN_ARRAY = 0x5b;
const OPEN_OBJECT = 0x7b;
const MAX_TRIES = 64;
const NULL_WORD = 0x6c6c756e;
const TRUE_WORD = 0x65757274;
const FALSE_TAIL = 0x65736c61;

// @inline
function byteAt(at: usize): i32 {
  return <i32>load<u8>(at);
}

// @inline
function isSpace(byte: i32): bool {
  return byte <= 0x20 && (byte === 0x20 || byte === 0x0a || byte === 0x0d || byte === 0x09);
}

// @inline
function isDigit(byte: i32): bool {
  return <u32>(byte - 0x30) < 10;
}

// @inline
function skipSpace(from: usize, end: usize): usize {
  let at = from;
  while (isSpace(byteAt(at)) && at < end) at++;
  return at;
}

/** The next quote, backslash or control character, or a place at or past `end`. */
// @inline
function nextSpecial(from: usize, end: usize): usize {
  let at = from;
  while (at < end) {
    const bytes = v128.load(at);
    const marks = v128.or(i8x16.eq(bytes, i8x16.splat(<i8>QUOTE)), i8x16.eq(bytes, i8x16.splat(<i8>BACKSLASH)));
    const hits = i8x16.bitmask(v128.or(marks, i8x16.lt_u(bytes, i8x16.splat(0x20))));
    if (hits !== 0) return at + ctz(hits);
    at += 16;
  }
  return at;
}

/** The place after the string whose opening quote is at `start`. */
// @inline
function stringEnd(start: usize, end: usize): usize {
  let at = nextSpecial(start + 1, end);
  while (at < end && byteAt(at) !== QUOTE) at = nextSpecial(at + 2, end);
  return min(at + 1, end);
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
function valueEnd(start: usize, end: usize): usize {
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
function nextChild(from: usize, end: usize): usize {
  const mark = skipSpace(from, end);
  if (mark >= end || (byteAt(mark) | 0x20) === OPEN_OBJECT + 2) return end;
  const at = skipSpace(mark + 1, end);
  return (byteAt(at) | 0x20) === OPEN_OBJECT + 2 ? end : at;
}

/** The number that four hex digits spell, or -1. */
function hexUnit(at: usize): i32 {
  let unit = 0;
  for (let index = 0; index < 4; index++) {
    const byte = byteAt(at + index);
    if (!isDigit(byte) && <u32>((byte | 0x20) - 0x61) > 5) return -1;
    unit = (unit << 4) | (isDigit(byte) ? byte - 0x30 : (byte | 0x20) - 0x57);
  }
  return unit;
}

/** What the letter after a backslash stands for, or 0. */
function escapedByte(letter: i32): i32 {
  if (letter === QUOTE || letter === BACKSLASH || letter === 0x2f) return letter;
  if (letter === 0x62) return 0x08;
  if (letter === 0x66) return 0x0c;
  if (letter === 0x6e) return 0x0a;
  if (letter === 0x72) return 0x0d;
  return letter === 0x74 ? 0x09 : 0;
}

/** The two checks below give the place after what starts at `start`, or 0 if that is not well formed. */
// @inline
function checkString(start: usize, end: usize): usize {
  let at = nextSpecial(start + 1, end);
  while (at < end && byteAt(at) === BACKSLASH) {
    if (byteAt(at + 1) === 0x75 ? hexUnit(at + 2) < 0 : escapedByte(byteAt(at + 1)) === 0) return 0;
    at = nextSpecial(at + 2, end);
  }
  return at < end && byteAt(at) === QUOTE ? at + 1 : 0;
}

// @inline
function checkDigits(start: usize, end: usize): usize {
  let at = start;
  while (at < end && isDigit(byteAt(at))) at++;
  return at > start ? at : 0;
}

// @inline
function checkScalar(start: usize, end: usize): usize {
  const first = byteAt(start);
  if (first === QUOTE) return checkString(start, end);
  if (first > COLON) {
    if (load<i32>(start) === NULL_WORD || load<i32>(start) === TRUE_WORD) return start + 4;
    return first === 0x66 && load<i32>(start, 1) === FALSE_TAIL ? start + 5 : 0;
  }
  let at = start + <usize>(first === MINUS);
  at = byteAt(at) === 0x30 ? at + 1 : checkDigits(at, end);
  if (at !== 0 && at < end && byteAt(at) === 0x2e) at = checkDigits(at + 1, end);
  if (at === 0 || at >= end || (byteAt(at) | 0x20) !== 0x65) return at;
  return checkDigits(at + 1 + <usize>(byteAt(at + 1) === MINUS || byteAt(at + 1) === 0x2b), end);
}

/** `stack` gets the opening bracket of each container that is still open, so nesting costs no recursion. */
function isValid(start: usize, end: usize, stack: usize): bool {
  let depth = 0;
  let inside = 0;
  let at = skipSpace(start, end);
  while (at < end) {
    if (inside === OPEN_OBJECT) {
      at = byteAt(at) === QUOTE ? checkString(at, end) : 0;
      if (at === 0) return false;
      at = skipSpace(at, end);
      if (byteAt(at) !== COLON) return false;
      at = skipSpace(at + 1, end);
      if (at >= end) return false;
    }
    const first = byteAt(at);
    if ((first | 0x20) === OPEN_OBJECT) {
      set<u8>(stack, depth++, <u8>inside);
      inside = first;
      at = skipSpace(at + 1, end);
      if (byteAt(at) !== first + 2) continue;
    } else {
      at = checkScalar(at, end);
      if (at === 0) return false;
      at = skipSpace(at, end);
    }
    while (depth > 0 && at < end && byteAt(at) === inside + 2) {
      inside = <i32>get<u8>(stack, --depth);
      at = skipSpace(at + 1, end);
    }
    if (depth === 0) return at === end;
    if (byteAt(at) !== COMMA) return false;
    at = skipSpace(at + 1, end);
  }
  return false;
}

/** Marks the texts that are neither NULL nor JSON. `stack` has as many bytes as the longest. */
export function findInvalidJson(spans: usize, nulls: usize, count: i32, stack: usize, out: usize): void {
  for (let row = 0; row < count; row++) {
    const text = get<u64>(spans, row);
    set<bool>(out, row, !isNull(nulls, row) && !isValid(startOf(text), startOf(text) + lengthOf(text), stack));
  }
}

/** Writes the characters of a string without its quotes, and gives the end of them. A lone surrogate becomes U+FFFD. */
function unescapeString(from: usize, end: usize, out: usize): usize {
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
export function minifyJson(from: usize, end: usize, out: usize): f64 {
  let to = out;
  for (let at = skipSpace(from, end); at < end; ) {
    const next = byteAt(at) === QUOTE ? stringEnd(at, end) : at + 1;
    copyShort(to, at, <i32>(next - at));
    to += next - at;
    at = skipSpace(next, end);
  }
  return <f64>to;
}

/** The value of the first member with this key. `scratch` has room for any key of the object. */
// @inline
function memberOf(start: usize, end: usize, key: u64, scratch: usize): u64 {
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

function countChildren(start: usize, end: usize): i32 {
  let count = 0;
  for (let at = nextChild(start, end); at < end; at = nextChild(valueEnd(at, end), end)) count++;
  return count;
}

/** A negative index counts from the end. */
function itemOf(start: usize, end: usize, index: i32): u64 {
  let left = index < 0 ? index + countChildren(start, end) : index;
  for (let at = nextChild(start, end); at < end; ) {
    const after = valueEnd(at, end);
    if (left-- === 0) return span(at, <i32>(after - at));
    at = nextChild(after, end);
  }
  return 0;
}

/** Takes off the space around each text. */
export function trimJson(spans: usize, count: i32, out: usize): void {
  for (let row = 0; row < count; row++) {
    const text = get<u64>(spans, row);
    let end = startOf(text) + lengthOf(text);
    const start = skipSpace(startOf(text), end);
    while (end > start && isSpace(byteAt(end - 1))) end--;
    set<u64>(out, row, span(start, <i32>(end - start)));
  }
}

/** One step of a path: of an object the member `key`, unless that is 0, and of an array the item `index`, if `indexes`. */
export function stepIntoJson(
  values: usize,
  count: i32,
  key: u64,
  indexes: bool,
  index: i32,
  scratch: usize,
  out: usize,
): void {
  for (let row = 0; row < count; row++) {
    const value = get<u64>(values, row);
    const start = startOf(value);
    const first = lengthOf(value) > 0 ? byteAt(start) : 0;
    let child: u64 = 0;
    if (first === OPEN_OBJECT && key !== 0) child = memberOf(start, start + lengthOf(value), key, scratch);
    else if (first === OPEN_ARRAY && indexes) child = itemOf(start, start + lengthOf(value), index);
    set<u64>(out, row, child);
  }
}

/**
 * The texts of values, with containers minified. With `unquotes`, a string gives its characters and `null` gives NULL.
 * What is not a part of its value is written to `bytes`, which has room for all of them.
 */
export function jsonTexts(values: usize, count: i32, unquotes: bool, bytes: usize, out: usize, nulls: usize): void {
  let next = bytes;
  for (let row = 0; row < count; row++) {
    let text = get<u64>(values, row);
    const start = startOf(text);
    const end = start + lengthOf(text);
    const first = start < end ? byteAt(start) : 0;
    const isAbsent = start === end || (unquotes && first === 0x6e);
    const isString = unquotes && first === QUOTE;
    if (isAbsent) text = 0;
    else if (isString && nextSpecial(start + 1, end) === end - 1) text = span(start + 1, lengthOf(text) - 2);
    else if (isString || (first | 0x20) === OPEN_OBJECT) {
      const after = isString ? unescapeString(start + 1, end - 1, next) : <usize>minifyJson(start, end, next);
      text = span(next, <i32>(after - next));
      next = after;
    }
    set<u64>(out, row, text);
    set<bool>(nulls, row, isAbsent);
  }
}

/** At most how many children the values have: each comes after a bracket or a comma. */
export function mostJsonChildren(values: usize, count: i32): f64 {
  let most: i64 = count;
  for (let row = 0; row < count; row++) {
    const value = get<u64>(values, row);
    for (let done = 0; done < lengthOf(value); done += 16) {
      const commas = i8x16.bitmask(i8x16.eq(v128.load(startOf(value) + done), i8x16.splat(<i8>COMMA)));
      most += popcnt(commas & ((1 << min(16, lengthOf(value) - done)) - 1));
    }
  }
  return <f64>most;
}

/**
 * Lists the children of objects, if `keys` is not 0, and of arrays, if `ofArrays`: each one's value, its key in its
 * quotes, and its parent's row. `lists` gets each row's span of them. Gives their number.
 */
export function listJsonChildren(
  values: usize,
  count: i32,
  ofArrays: bool,
  lists: usize,
  children: usize,
  keys: usize,
  rows: usize,
): i32 {
  let total = 0;
  for (let row = 0; row < count; row++) {
    const value = get<u64>(values, row);
    const end = startOf(value) + lengthOf(value);
    const first = lengthOf(value) > 0 ? byteAt(startOf(value)) : 0;
    const isListed = first === OPEN_OBJECT ? keys !== 0 : first === OPEN_ARRAY && ofArrays;
    const before = total;
    for (let at = isListed ? nextChild(startOf(value), end) : end; at < end; total++) {
      if (first === OPEN_OBJECT) {
        const keyEnd = stringEnd(at, end);
        set<u64>(keys, total, span(at, <i32>(keyEnd - at)));
        at = skipSpace(skipSpace(keyEnd, end) + 1, end);
      } else if (keys !== 0) set<u64>(keys, total, 0);
      const after = valueEnd(at, end);
      set<u64>(children, total, span(at, <i32>(after - at)));
      set<i32>(rows, total, row);
      at = nextChild(after, end);
    }
    set<u64>(lists, row, span(before, total - before));
  }
  return total;
}

/**
 * Lists the members of objects, and numbers their keys from 1 as they are spelt. `slots` is a table of `2 * most` such
 * codes, a power of two. A row of `keys` is `key:span count:i32 bytes:i32`, where the last two add up the key's values.
 * Members whose key finds the table full count under code 0, and are not listed. Gives the number of those that are.
 * Called again with the same table, it goes on with the same codes.
 */
export function listJsonMembers(
  objects: usize,
  objectRows: usize,
  count: i32,
  most: i32,
  slots: usize,
  keys: usize,
  codes: usize,
  rows: usize,
  values: usize,
): i32 {
  let total = 0;
  let keyCount = 0;
  while (load<u64>(keys + 16 * (keyCount + 1)) !== 0) keyCount++;
  for (let index = 0; index < count; index++) {
    const object = get<u64>(objects, index);
    const end = startOf(object) + lengthOf(object);
    if (lengthOf(object) === 0 || byteAt(startOf(object)) !== OPEN_OBJECT) continue;
    for (let at = nextChild(startOf(object), end); at < end; ) {
      const length = <i32>(stringEnd(at, end) - at);
      const mixed = (prefixOf(at, length) ^ (length > 8 ? load<u64>(at + length - 8) : 0)) * 0x9e3779b97f4a7c15;
      let slot = <i32>(mixed >> 40) & (2 * most - 1);
      let code = get<i32>(slots, slot);
      for (let tries = 0; code !== 0; code = get<i32>(slots, slot)) {
        const known = load<u64>(keys + 16 * code);
        if (lengthOf(known) === length && commonPrefix(startOf(known), at, length) === length) break;
        slot = (slot + 1) & (2 * most - 1);
        // The hash sees only a key's ends, so keys that differ in their middles are given up on.
        if (++tries === MAX_TRIES) {
          code = -1;
          break;
        }
      }
      if (code === 0 && keyCount < most) {
        code = ++keyCount;
        set<i32>(slots, slot, code);
        store<u64>(keys + 16 * code, span(at, length));
      }
      const value = skipSpace(skipSpace(at + length, end) + 1, end);
      const after = valueEnd(value, end);
      const entry = keys + 16 * max(code, 0);
      store<i32>(entry, load<i32>(entry, 8) + 1, 8);
      store<i32>(entry, load<i32>(entry, 12) + <i32>(after - value), 12);
      set<i32>(codes, total, code);
      set<i32>(rows, total, get<i32>(objectRows, index));
      set<u64>(values, total, span(value, <i32>(after - value)));
      total += <i32>(code > 0);
      at = nextChild(after, end);
    }
  }
  return total;
}

/**
 * Sorts listed members into groups, keeping the order of their rows, and drops one whose row has had its key. `groupsOf`
 * has for each code the address of its group, or 0. A group is `next:i32 lastRow:i32 bytes:u32`: the place of its next
 * member, and unless that is 0, where that member's value is copied to.
 */
export function groupJsonMembers(
  codes: usize,
  rows: usize,
  values: usize,
  count: i32,
  groupsOf: usize,
  outRows: usize,
  outValues: usize,
): void {
  for (let member = 0; member < count; member++) {
    const group = <usize>get<u32>(groupsOf, get<i32>(codes, member));
    const row = get<i32>(rows, member);
    if (group === 0 || load<i32>(group, 4) === row) continue;
    const place = load<i32>(group);
    const bytes = <usize>load<u32>(group, 8);
    let value = get<u64>(values, member);
    if (bytes !== 0) {
      copyShort(bytes, startOf(value), lengthOf(value));
      value = span(bytes, lengthOf(value));
      store<u32>(group, <u32>bytes + lengthOf(value), 8);
    }
    store<i32>(group, place + 1);
    store<i32>(group, row, 4);
    set<i32>(outRows, place, row);
    set<u64>(outValues, place, value);
  }
}

/** Which sorts of value occur, as the bits `JSON_STRING` and so on. */
export function jsonSorts(values: usize, count: i32): i32 {
  let sorts = 0;
  for (let row = 0; row < count; row++) {
    const value = get<u64>(values, row);
    const end = startOf(value) + lengthOf(value);
    const first = byteAt(startOf(value));
    if (lengthOf(value) === 0) continue;
    if (first === QUOTE) sorts |= nextSpecial(startOf(value) + 1, end) === end - 1 ? JSON_STRING : JSON_ESCAPED;
    else if (first === OPEN_OBJECT) sorts |= JSON_OBJECT;
    else if (first === OPEN_ARRAY) sorts |= JSON_ARRAY;
    else sorts |= first === 0x6e ? JSON_NULL : first > COLON ? JSON_BOOLEAN : JSON_NUMBER;
  }
  return sorts;
}

/** For code that walks a value itself: `valueEnd` and `nextChild`. */
export function jsonValueEnd(start: usize, end: usize): f64 {
  return <f64>valueEnd(start, end);
}

export function nextJsonChild(from: usize, end: usize): f64 {
  return <f64>nextChild(from, end);
}
