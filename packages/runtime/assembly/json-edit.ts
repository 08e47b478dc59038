/**
 * Comparing and rebuilding one JSON value, which is given by the addresses of its first byte and of its end. A kernel
 * that writes gives the end of its text.
 *
 * Those that match keys do so by their bytes and by searching, and recur. So they give up, with 0 or `UNDECIDED`, on a
 * text that has an escape, on a large object and on deep nesting.
 */

import {
  BACKSLASH,
  byteAt,
  COLON,
  COMMA,
  countChildren,
  isDigit,
  MINUS,
  memberOf,
  minify,
  nextChild,
  OPEN_ARRAY,
  OPEN_OBJECT,
  QUOTE,
  skipSpace,
  stringEnd,
  unescapeString,
  valueEnd,
} from './json-tokens';
import { findByte } from './text';
import { commonPrefix, compareTexts, copyShort, get, lengthOf, set, span, startOf } from './values';

const UNDECIDED = -1;
const MOST_DEPTH = 16;
const MOST_MEMBERS = 32;
const LETTER_N = 0x6e;
const INDENT = 4;
const STEP_BYTES = 24;
const PAST_LAST = 1 << 30;

// @inline
function put(at: usize, byte: i32): usize {
  store<u8>(at, <u8>byte);
  return at + 1;
}

// @inline
function putRange(at: usize, from: usize, end: usize): usize {
  copyShort(at, from, <i32>(end - from));
  return at + (end - from);
}

/** Writes a comma, unless this is the first child of its object or array. */
// @inline
function separate(at: usize): usize {
  return (byteAt(at - 1) | 0x20) === OPEN_OBJECT ? at : put(at, COMMA);
}

// @inline
function putKey(at: usize, key: usize, keyEnd: usize): usize {
  return put(putRange(separate(at), key, keyEnd), COLON);
}

// @inline
function valueAfter(keyEnd: usize, end: usize): usize {
  return skipSpace(skipSpace(keyEnd, end) + 1, end);
}

// @inline
function endOf(value: u64): usize {
  return startOf(value) + lengthOf(value);
}

/** The value under a key that is given in its quotes, or 0. */
function memberNamed(start: usize, end: usize, key: usize, keyEnd: usize): u64 {
  return memberOf(start, end, span(key + 1, <i32>(keyEnd - key) - 2), 0);
}

// @inline
function hasEscape(start: usize, end: usize): bool {
  return findByte(start, <i32>(end - start), BACKSLASH) >= 0;
}

function spells(key: usize, keyEnd: usize, wanted: u64, scratch: usize): bool {
  const isEscaped = hasEscape(key, keyEnd);
  const name = isEscaped ? scratch : key + 1;
  const length = <i32>((isEscaped ? unescapeString(key + 1, keyEnd - 1, scratch) : keyEnd - 1) - name);
  return length === lengthOf(wanted) && commonPrefix(name, startOf(wanted), length) === length;
}

/** Writes the objects and arrays that the steps from `first` on go through, around a value. */
function create(out: usize, steps: usize, first: usize, stepsEnd: usize, value: usize, end: usize): usize {
  let to = out;
  for (let step = first; step < stepsEnd; step += STEP_BYTES) {
    const quoted = load<u64>(step, 8);
    to =
      quoted === 0 ? put(to, OPEN_ARRAY) : putKey(put(to, OPEN_OBJECT), steps + startOf(quoted), steps + endOf(quoted));
  }
  to = minify(value, end, to);
  for (let step = stepsEnd; step > first; step -= STEP_BYTES)
    to = put(to, (load<u64>(step - STEP_BYTES) === 0 ? OPEN_ARRAY : OPEN_OBJECT) + 2);
  return to;
}

/**
 * Puts a value at the end of a path or, if its address is 0, removes what is there.
 *
 *   step := key:span quotedKey:span index:i32 hasIndex:i32
 *
 * The spans count from `steps`, and are 0 if there is no key. An index of 2^30 is past the last item.
 */
export function editJson(
  start: usize,
  end: usize,
  steps: usize,
  stepCount: i32,
  value: usize,
  endOfValue: usize,
  replaces: bool,
  creates: bool,
  out: usize,
): f64 {
  const stepsEnd = steps + stepCount * STEP_BYTES;
  let node = start;
  let nodeEnd = end;
  for (let step = steps; step < stepsEnd; step += STEP_BYTES) {
    const isObject = byteAt(node) === OPEN_OBJECT;
    if (isObject ? load<u64>(step) === 0 : byteAt(node) !== OPEN_ARRAY || load<i32>(step, 20) === 0)
      return <f64>minify(start, end, out);
    const index = load<i32>(step, 16);
    let left = !isObject && index < 0 ? index + countChildren(node, nodeEnd) : index;
    let previousEnd: usize = 0;
    let child = nextChild(node, nodeEnd);
    let found: usize = 0;
    let foundEnd: usize = 0;
    for (; child < nodeEnd; child = nextChild(foundEnd, nodeEnd), left--) {
      const keyEnd = isObject ? stringEnd(child, nodeEnd) : 0;
      found = isObject ? valueAfter(keyEnd, nodeEnd) : child;
      foundEnd = valueEnd(found, nodeEnd);
      if (isObject ? spells(child, keyEnd, load<u64>(step) + steps, out) : left === 0) break;
      previousEnd = foundEnd;
    }
    if (child >= nodeEnd) {
      if (!creates || !(isObject || left === 0 || index === PAST_LAST)) return <f64>minify(start, end, out);
      const before = minify(start, nodeEnd - 1, out);
      const quoted = load<u64>(step, 8) + steps;
      const to = isObject ? putKey(before, startOf(quoted), endOf(quoted)) : separate(before);
      return <f64>minify(nodeEnd - 1, end, create(to, steps, step + STEP_BYTES, stepsEnd, value, endOfValue));
    }
    if (value === 0 && step + STEP_BYTES === stepsEnd) {
      // One of the commas beside it goes too.
      if (previousEnd !== 0) return <f64>minify(foundEnd, end, minify(start, previousEnd, out));
      return <f64>minify(min(nextChild(foundEnd, nodeEnd), nodeEnd - 1), end, minify(start, child, out));
    }
    node = found;
    nodeEnd = foundEnd;
  }
  if (!replaces) return <f64>minify(start, end, out);
  return <f64>minify(nodeEnd, end, minify(value, endOfValue, minify(start, node, out)));
}

/** Leaves out the members whose value is `null`. */
export function stripJsonNulls(start: usize, end: usize, out: usize): f64 {
  let to = out;
  for (let at = start; at < end; at = skipSpace(at, end)) {
    if (byteAt(at) !== QUOTE) {
      to = put(to, byteAt(at++));
      continue;
    }
    const after = stringEnd(at, end);
    const mark = skipSpace(after, end);
    if (mark < end && byteAt(mark) === COLON && byteAt(skipSpace(mark + 1, end)) === LETTER_N) {
      at = skipSpace(skipSpace(mark + 1, end) + 4, end);
      if (byteAt(at) === COMMA) at++;
      else if (byteAt(to - 1) === COMMA) to--;
    } else {
      to = putRange(to, at, after);
      at = after;
    }
  }
  return <f64>to;
}

/** Gives each member and item a line. Gives 0 if the text would end after `limit`. */
export function indentJson(start: usize, end: usize, out: usize, limit: usize): f64 {
  let to = out;
  let depth = 0;
  let breaks = false;
  for (let at = start; at < end; ) {
    const byte = byteAt(at);
    const opens = (byte | 0x20) === OPEN_OBJECT;
    const closes = (byte | 0x20) === OPEN_OBJECT + 2;
    const after = opens || closes || byte === COMMA || byte === COLON ? at + 1 : valueEnd(at, end);
    depth -= <i32>closes;
    // An empty object or array stays on one line.
    const indent = closes !== breaks ? 1 + INDENT * depth : 0;
    if (<usize>indent + (after - at) + <usize>(byte === COLON) > limit - to) return 0;
    for (let done = 0; done < indent; done += 16) v128.store(to + done, i8x16.splat(0x20));
    put(to, 0x0a);
    to = putRange(to + indent, at, after);
    if (byte === COLON) to = put(to, 0x20);
    depth += <i32>opens;
    breaks = opens || byte === COMMA;
    at = skipSpace(after, end);
  }
  return <f64>to;
}

/** Whether it is an integer that no other integer's spelling equals. */
function isPlainInteger(start: usize, end: usize): bool {
  for (let at = start + 1; at < end; at++) if (!isDigit(byteAt(at))) return false;
  return byteAt(start) !== MINUS || byteAt(start + 1) !== 0x30;
}

// @inline
function isNumber(start: usize): bool {
  return byteAt(start) !== QUOTE && byteAt(start) < COLON;
}

function covers(whole: usize, wholeEnd: usize, part: usize, partEnd: usize, depth: i32): i32 {
  const first = byteAt(part);
  if ((first | 0x20) !== OPEN_OBJECT) {
    const length = <i32>(partEnd - part);
    if (<i32>(wholeEnd - whole) === length && commonPrefix(whole, part, length) === length) return 1;
    if (!isNumber(part) || !isNumber(whole)) return 0;
    return isPlainInteger(part, partEnd) && isPlainInteger(whole, wholeEnd) ? 0 : UNDECIDED;
  }
  if (byteAt(whole) !== first) return 0;
  for (let at = nextChild(part, partEnd), seen = 0; at < partEnd; seen++) {
    if (depth === MOST_DEPTH || seen === MOST_MEMBERS) return UNDECIDED;
    const keyEnd = first === OPEN_OBJECT ? stringEnd(at, partEnd) : 0;
    const wanted = first === OPEN_OBJECT ? valueAfter(keyEnd, partEnd) : at;
    const wantedEnd = valueEnd(wanted, partEnd);
    let answer = 0;
    if (first === OPEN_OBJECT) {
      const member = memberNamed(whole, wholeEnd, at, keyEnd);
      if (member !== 0) answer = covers(startOf(member), endOf(member), wanted, wantedEnd, depth + 1);
    } else {
      for (let item = nextChild(whole, wholeEnd); item < wholeEnd && answer === 0; ) {
        const itemEnd = valueEnd(item, wholeEnd);
        answer = covers(item, itemEnd, wanted, wantedEnd, depth + 1);
        item = nextChild(itemEnd, wholeEnd);
      }
    }
    if (answer !== 1) return answer;
    at = nextChild(wantedEnd, partEnd);
  }
  return 1;
}

function contains(whole: usize, wholeEnd: usize, part: usize, partEnd: usize, depth: i32): i32 {
  let answer = covers(whole, wholeEnd, part, partEnd, depth);
  if (answer !== 0 || (byteAt(whole) | 0x20) !== OPEN_OBJECT) return answer;
  if (depth === MOST_DEPTH) return UNDECIDED;
  for (let at = nextChild(whole, wholeEnd); at < wholeEnd && answer === 0; ) {
    const child = byteAt(whole) === OPEN_OBJECT ? valueAfter(stringEnd(at, wholeEnd), wholeEnd) : at;
    const childEnd = valueEnd(child, wholeEnd);
    answer = contains(child, childEnd, part, partEnd, depth + 1);
    at = nextChild(childEnd, wholeEnd);
  }
  return answer;
}

/** Whether `part` is `whole` or, with `atAnyDepth`, a value in it, but for members and items that it leaves out. */
export function jsonCovers(whole: usize, wholeEnd: usize, part: usize, partEnd: usize, atAnyDepth: bool): i32 {
  if (hasEscape(whole, wholeEnd) || hasEscape(part, partEnd)) return UNDECIDED;
  return atAnyDepth ? contains(whole, wholeEnd, part, partEnd, 0) : covers(whole, wholeEnd, part, partEnd, 0);
}

/** A `target` of 0 is none. */
function mergePatch(target: u64, patch: usize, patchEnd: usize, out: usize, depth: i32): usize {
  if (byteAt(patch) !== OPEN_OBJECT) return minify(patch, patchEnd, out);
  if (depth === MOST_DEPTH || (patchEnd - patch > 128 && countChildren(patch, patchEnd) > 2 * MOST_MEMBERS)) return 0;
  const isObject = target !== 0 && byteAt(startOf(target)) === OPEN_OBJECT;
  const end = endOf(target);
  let to = put(out, OPEN_OBJECT);
  for (let at = isObject ? nextChild(startOf(target), end) : end; at < end; ) {
    const keyEnd = stringEnd(at, end);
    const after = valueEnd(valueAfter(keyEnd, end), end);
    if (memberNamed(patch, patchEnd, at, keyEnd) === 0) to = minify(at, after, separate(to));
    at = nextChild(after, end);
  }
  for (let at = nextChild(patch, patchEnd); at < patchEnd; ) {
    const keyEnd = stringEnd(at, patchEnd);
    const change = memberNamed(patch, patchEnd, at, keyEnd);
    // A key that is repeated could make the text longer than both values.
    if (startOf(change) < at) return 0;
    if (byteAt(startOf(change)) !== LETTER_N) {
      const old = isObject ? memberNamed(startOf(target), end, at, keyEnd) : 0;
      to = mergePatch(old, startOf(change), endOf(change), putKey(to, at, keyEnd), depth + 1);
      if (to === 0) return 0;
    }
    at = nextChild(endOf(change), patchEnd);
  }
  return put(to, OPEN_OBJECT + 2);
}

/** RFC 7396. `out` has room for both values. */
export function mergeJsonPatch(target: usize, end: usize, patch: usize, patchEnd: usize, out: usize): f64 {
  if (hasEscape(target, end) || hasEscape(patch, patchEnd)) return 0;
  return <f64>mergePatch(span(target, <i32>(end - target)), patch, patchEnd, out, 0);
}

/** `members` has room for the keys and values of this level and of those below it, as spans. */
function sortKeys(start: usize, end: usize, out: usize, members: usize, depth: i32): usize {
  const first = byteAt(start);
  if ((first | 0x20) !== OPEN_OBJECT) return putRange(out, start, end);
  if (depth === MOST_DEPTH) return 0;
  let to = put(out, first);
  let count = 0;
  for (let at = nextChild(start, end); at < end; ) {
    const keyEnd = first === OPEN_OBJECT ? stringEnd(at, end) : 0;
    const value = first === OPEN_OBJECT ? valueAfter(keyEnd, end) : at;
    const after = valueEnd(value, end);
    if (first === OPEN_ARRAY) to = sortKeys(at, after, separate(to), members, depth + 1);
    if (to === 0 || count === MOST_MEMBERS) return 0;
    if (first === OPEN_OBJECT) {
      const key = span(at + 1, <i32>(keyEnd - at) - 2);
      let place = count++;
      for (; place > 0 && compareTexts(get<u64>(members, 2 * place - 2), key) > 0; place--) {
        set<u64>(members, 2 * place, get<u64>(members, 2 * place - 2));
        set<u64>(members, 2 * place + 1, get<u64>(members, 2 * place - 1));
      }
      set<u64>(members, 2 * place, key);
      set<u64>(members, 2 * place + 1, span(value, <i32>(after - value)));
    }
    at = nextChild(after, end);
  }
  for (let member = 0; member < count; member++) {
    const key = get<u64>(members, 2 * member);
    const value = get<u64>(members, 2 * member + 1);
    to = putKey(to, startOf(key) - 1, endOf(key) + 1);
    to = sortKeys(startOf(value), endOf(value), to, members + 16 * count, depth + 1);
    if (to === 0) return 0;
  }
  return put(to, first + 2);
}

/** `out` has room for the value and then 8,256 bytes to work in. */
export function sortJsonKeys(start: usize, end: usize, out: usize): f64 {
  return hasEscape(start, end) ? 0 : <f64>sortKeys(start, end, out, out + (end - start) + 64, 0);
}

/** Writes a name of up to seven letters, which is spelt in a word, as a string. */
// @inline
function putName(at: usize, name: u64): usize {
  store<u64>(put(at, QUOTE), name);
  return put(at + 9 - (<i32>clz(name) >> 3), QUOTE);
}

const NULL_NAME: u64 = 0x4c4c554e;
const JSON_NAME: u64 = 0x4e4f534a;
const VARCHAR_NAME: u64 = 0x52414843524156;
const BOOLEAN_NAME: u64 = 0x4e41454c4f4f42;
const DOUBLE_NAME: u64 = 0x454c42554f44;
const BIGINT_NAME: u64 = 0x544e49474942;
const UBIGINT_NAME: u64 = 0x544e4947494255;

function describe(start: usize, end: usize, out: usize, depth: i32): usize {
  const first = byteAt(start);
  if (isNumber(start)) {
    for (let at = start + 1; at < end; at++) if (!isDigit(byteAt(at))) return putName(out, DOUBLE_NAME);
    return end - start >= 19 ? 0 : putName(out, first === MINUS ? BIGINT_NAME : UBIGINT_NAME);
  }
  if ((first | 0x20) !== OPEN_OBJECT)
    return putName(out, first === QUOTE ? VARCHAR_NAME : first === LETTER_N ? NULL_NAME : BOOLEAN_NAME);
  if (depth === MOST_DEPTH) return 0;
  let to = put(out, first);
  for (let at = nextChild(start, end), seen = 0; at < end; seen++) {
    const keyEnd = first === OPEN_OBJECT ? stringEnd(at, end) : 0;
    const value = first === OPEN_OBJECT ? valueAfter(keyEnd, end) : at;
    const after = valueEnd(value, end);
    if (first === OPEN_OBJECT) {
      if (seen === MOST_MEMBERS || memberNamed(start, at, at, keyEnd) !== 0) return 0;
      to = describe(value, after, putKey(to, at, keyEnd), depth + 1);
      if (to === 0) return 0;
    } else if (byteAt(value) !== LETTER_N) {
      // Items whose structures differ would have to be merged.
      const length = <i32>(to - out) - 1;
      const next = describe(value, after, to, depth + 1);
      if (next === 0 || (length > 0 && (<i32>(next - to) !== length || commonPrefix(out + 1, to, length) < length)))
        return 0;
      if (length === 0) to = next;
    }
    at = nextChild(after, end);
  }
  if (to > out + 1) return put(to, first + 2);
  return first === OPEN_OBJECT ? putName(out, JSON_NAME) : put(putName(to, NULL_NAME), first + 2);
}

/** Writes the names of the types in place of the values. `out` has room for ten times the value. */
export function describeJson(start: usize, end: usize, out: usize): f64 {
  return hasEscape(start, end) ? 0 : <f64>describe(start, end, out, 0);
}
