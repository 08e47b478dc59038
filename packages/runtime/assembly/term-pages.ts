/**
 * Writes one page of sorted terms. `term-cursor.ts` reads them.
 *
 *   page  := shapeLength:u8 ten:u8 shape[shapeLength] groupOffsets:u32[ceil(terms / 16)] entry*
 *   entry := shared:varint suffixLength:varint suffix
 *
 * An entry repeats `shared` bytes of the one before it; the first of each group of 16 shares none.
 * Where all terms have one length and differ only in hex digits of one case, the shape holds their other bytes, with
 * 0xFF for each digit, and an entry holds just the digits, two to a byte. `ten` is the letter for ten.
 *
 *   id-0a, id-0b, id-1f  ->  shape "id-\xff\xff", entries 0a, 0b, 1f
 */

import { TERMS_PER_GROUP } from '../src/kernels/constants';
import { commonPrefix, copyShort, get, lengthOf, set, startOf } from './values';

const DIGIT: u8 = 0xff;
const DECIMAL = 1;
const LOWER = 2;
const UPPER = 4;
const OTHER = 8;

// @inline
function classOf(byte: u32): i32 {
  return select<i32>(
    DECIMAL,
    select<i32>(LOWER, select<i32>(UPPER, OTHER, byte - 65 < 6), byte - 97 < 6),
    byte - 48 < 10,
  );
}

/** Writes the page's first fields, and returns the shape's length: 0 if the terms have none. */
function writeShape(terms: usize, count: i32, page: usize): i32 {
  const length = lengthOf(get<u64>(terms, 0));
  store<u16>(page, 0);
  if (length > 255 || count < TERMS_PER_GROUP) return 0;
  for (let term = 1; term < count; term++) if (lengthOf(get<u64>(terms, term)) !== length) return 0;
  let letters = 0;
  for (let place = 0; place < length; place++) {
    const first = load<u8>(startOf(get<u64>(terms, 0)) + place);
    let classes = 0;
    let varying = 0;
    for (let term = 0; term < count; term++) {
      const byte = load<u8>(startOf(get<u64>(terms, term)) + place);
      classes |= classOf(byte);
      varying |= byte ^ first;
    }
    if (varying !== 0) letters |= classes;
    if (letters > (DECIMAL | UPPER)) return 0;
    store<u8>(page + 2 + place, varying !== 0 ? DIGIT : first);
  }
  store<u8>(page, length);
  store<u8>(page, letters & UPPER ? 65 : 97, 1);
  return length;
}

// @inline
function packDigits(term: usize, shape: usize, length: i32, out: usize): i32 {
  let digits = 0;
  let pair: u32 = 0;
  for (let place = 0; place < length; place++) {
    if (get<u8>(shape, place) !== DIGIT) continue;
    const byte = <u32>get<u8>(term, place);
    pair = (pair << 4) | ((byte & 15) + 9 * (byte >> 6));
    store<u8>(out + (digits >> 1), digits & 1 ? pair : pair << 4);
    digits++;
  }
  return (digits + 1) >> 1;
}

// @inline
function writeVarint(at: usize, value: u32): usize {
  let next = at;
  let rest = value;
  for (; rest >= 128; rest >>= 7) store<u8>(next++, rest | 128);
  store<u8>(next, rest);
  return next + 1;
}

/** Returns the page's size: at most the terms' bytes, 11 more for each and 260. `work` has 320 bytes. */
export function writeTermPage(terms: usize, count: i32, work: usize, page: usize): i32 {
  const shapeLength = writeShape(terms, count, page);
  const groupOffsets = page + 2 + shapeLength;
  let next = groupOffsets + 4 * ((count + TERMS_PER_GROUP - 1) / TERMS_PER_GROUP);
  let previous: usize = 0;
  let previousLength = 0;
  for (let term = 0; term < count; term++) {
    let bytes = startOf(get<u64>(terms, term));
    let length = lengthOf(get<u64>(terms, term));
    if (shapeLength !== 0) {
      const packed = work + 160 * (term & 1);
      length = packDigits(bytes, page + 2, shapeLength, packed);
      bytes = packed;
    }
    let shared = 0;
    if (term % TERMS_PER_GROUP === 0) set<u32>(groupOffsets, term / TERMS_PER_GROUP, <u32>(next - page));
    else shared = commonPrefix(previous, bytes, min(previousLength, length));
    next = writeVarint(writeVarint(next, shared), length - shared);
    copyShort(next, bytes + shared, length - shared);
    next += length - shared;
    previous = bytes;
    previousLength = length;
  }
  return <i32>(next - page);
}

/** The length of the longest span. */
export function longestSpan(spans: usize, count: i32): i32 {
  let longest = 0;
  for (let row = 0; row < count; row++) longest = max(longest, lengthOf(get<u64>(spans, row)));
  return longest;
}
