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
import {
  BACKSLASH,
  byteAt,
  COLON,
  COMMA,
  countChildren,
  escapedByte,
  hexUnit,
  isDigit,
  isSpace,
  MINUS,
  memberOf,
  minify,
  nextChild,
  nextSpecial,
  OPEN_ARRAY,
  OPEN_OBJECT,
  QUOTE,
  skipSpace,
  specialsOf,
  stringEnd,
  unescapeString,
  valueEnd,
} from './json-tokens';
import { commonPrefix, copyShort, get, isNull, lengthOf, prefixOf, set, span, startOf } from './values';

const MAX_TRIES = 64;
const NULL_WORD = 0x6c6c756e;
const TRUE_WORD = 0x65757274;
const FALSE_TAIL = 0x65736c61;

/** The two checks below give the place after what starts at `start`, or 0 if that is not well formed. */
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
function checkLiteral(start: usize, end: usize): usize {
  const first = byteAt(start);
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

/** The quotes, backslashes and control characters among 64 bytes, as bits. */
// @inline
function specialBits(at: usize): u64 {
  const low = specialsOf(v128.load(at)) | (specialsOf(v128.load(at, 16)) << 16);
  return <u64>(<u32>low) | ((<u64>(specialsOf(v128.load(at, 32)) | (specialsOf(v128.load(at, 48)) << 16))) << 32);
}

/**
 * `stack` gets the opening bracket of each container that is still open, so nesting costs no recursion. The ends of
 * strings are looked up in the bits of a window of the text, since each step waits for the one before it.
 */
function isValid(start: usize, end: usize, stack: usize): bool {
  let depth = 0;
  let inside = 0;
  let wantsKey = false;
  let at = skipSpace(start, end);
  let window = at;
  let specials = specialBits(at);
  while (at < end) {
    const first = byteAt(at);
    if (first === QUOTE) {
      let ahead = at - window < 63 ? specials >> <u64>(at + 1 - window) : 0;
      if (ahead === 0) {
        window = at + 1;
        specials = ahead = specialBits(window);
      }
      const stop = at + 1 + <usize>ctz(ahead);
      at = stop < end && byteAt(stop) === QUOTE ? stop + 1 : checkString(at, end);
      if (at === 0) return false;
      if (wantsKey) {
        at = skipSpace(at, end);
        if (byteAt(at) !== COLON) return false;
        at = skipSpace(at + 1, end);
        wantsKey = false;
        continue;
      }
    } else if (wantsKey) return false;
    else if ((first | 0x20) === OPEN_OBJECT) {
      set<u8>(stack, depth++, <u8>inside);
      inside = first;
      wantsKey = first === OPEN_OBJECT;
      at = skipSpace(at + 1, end);
      if (byteAt(at) !== first + 2) continue;
    } else {
      at = checkLiteral(at, end);
      if (at === 0) return false;
    }
    at = skipSpace(at, end);
    while (byteAt(at) === inside + 2 && depth > 0 && at < end) {
      inside = <i32>get<u8>(stack, --depth);
      at = skipSpace(at + 1, end);
    }
    if (depth === 0) return at === end;
    if (byteAt(at) !== COMMA) return false;
    at = skipSpace(at + 1, end);
    wantsKey = inside === OPEN_OBJECT;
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
      const after = isString ? unescapeString(start + 1, end - 1, next) : minify(start, end, next);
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

/** Puts quotes around texts, and lists in `others` those that need escapes. `bytes` has room for all of them. */
export function quoteJsonStrings(texts: usize, count: i32, out: usize, others: usize, bytes: usize): i32 {
  let otherCount = 0;
  let next = bytes;
  for (let row = 0; row < count; row++) {
    const start = startOf(get<u64>(texts, row));
    const length = lengthOf(get<u64>(texts, row));
    if (nextSpecial(start, start + length) < start + length) set<i32>(others, otherCount++, row);
    store<u8>(next, <u8>QUOTE);
    copyShort(next + 1, start, length);
    store<u8>(next + 1 + length, <u8>QUOTE);
    set<u64>(out, row, span(next, length + 2));
    next += length + 2;
  }
  return otherCount;
}

/** For code that walks a value itself: `minify`, `valueEnd` and `nextChild`. */
export function minifyJson(start: usize, end: usize, out: usize): f64 {
  return <f64>minify(start, end, out);
}

export function jsonValueEnd(start: usize, end: usize): f64 {
  return <f64>valueEnd(start, end);
}

export function nextJsonChild(from: usize, end: usize): f64 {
  return <f64>nextChild(from, end);
}
