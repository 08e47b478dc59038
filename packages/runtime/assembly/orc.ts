/**
 * ORC's run-length encodings (orc.apache.org/specification/ORCv1). Their input may be damaged.
 *
 * `cursor` is two words: where the input goes on, and where it ends. Each kernel reads whole runs until it has `count`
 * values or more, which is at most 512 more, and returns how many it has. It returns -1 if the input ends or is wrong.
 */

import { get, set } from './values';

// @inline
function remaining(cursor: usize): i32 {
  return <i32>(load<u32>(cursor, 4) - load<u32>(cursor));
}

/** Past the end it gives zeros, and `remaining` turns negative. */
// @inline
function nextByte(cursor: usize): u32 {
  const at = load<u32>(cursor);
  store<u32>(cursor, at + 1);
  return at < load<u32>(cursor, 4) ? load<u8>(at) : 0;
}

// @inline
function unzigzag(value: u64): i64 {
  return <i64>(value >> 1) ^ -(<i64>(value & 1));
}

function nextVarint(cursor: usize, isSigned: bool): i64 {
  let value: u64 = 0;
  for (let shift: u64 = 0; shift < 70; shift += 7) {
    const byte = nextByte(cursor);
    value |= (<u64>(byte & 127)) << shift;
    if (byte < 128) break;
  }
  return isSigned ? unzigzag(value) : <i64>value;
}

/** The bit width that a code of five bits stands for. */
// @inline
function widthOf(code: u32): i32 {
  return code < 24 ? code + 1 : code < 28 ? 2 * code - 22 : 8 * code - 184;
}

/** Big-endian values of `width` bits, which end on a byte. */
function unpack(cursor: usize, width: i32, count: i32, isSigned: bool, out: usize): bool {
  const start = load<u32>(cursor);
  const length = (width * count + 7) >> 3;
  if (length > remaining(cursor)) return false;
  const unused = <u64>(64 - width);
  for (let row = 0, bit = 0; row < count; row++, bit += width) {
    const value = (bswap<u64>(load<u64>(start + (bit >> 3))) << (<u64>(bit & 7))) >> unused;
    set<i64>(out, row, isSigned ? unzigzag(value) : <i64>value);
  }
  store<u32>(cursor, start + length);
  return true;
}

// @inline
function progression(first: i64, step: i64, count: i32, out: usize): void {
  for (let row = 0; row < count; row++) set<i64>(out, row, first + step * row);
}

/** A header below 128 repeats the next byte that many times and three more. Any other is minus a count of literals. */
export function decodeByteRuns(cursor: usize, count: i32, out: usize): i32 {
  let row = 0;
  while (row < count) {
    const header = <i32>nextByte(cursor);
    const value = header < 128 ? nextByte(cursor) : 0;
    for (const end = row + (header < 128 ? header + 3 : 256 - header); row < end; row++)
      set<u8>(out, row, <u8>(header < 128 ? value : nextByte(cursor)));
    if (remaining(cursor) < 0) return -1;
  }
  return row;
}

/** Eight to a byte, the highest bit first, each flipped if `flip` is 1. */
export function unpackHighBits(input: usize, byteCount: i32, flip: i32, out: usize): void {
  for (let index = 0; index < byteCount; index++) {
    const byte = <u64>(get<u8>(input, index) ^ (-flip & 255));
    set<u64>(out, index, ((byte * 0x8040201008040201) >> 7) & 0x0101010101010101);
  }
}

/** As bytes are, but a run has a step of one signed byte, and the values are varints. Writes i64s. */
export function decodeIntegerRuns(cursor: usize, count: i32, isSigned: bool, out: usize): i32 {
  let row = 0;
  while (row < count) {
    const header = <i32>nextByte(cursor);
    if (header < 128) {
      const step = <i64>(<i8>nextByte(cursor));
      progression(nextVarint(cursor, isSigned), step, header + 3, out + ((<usize>row) << 3));
      row += header + 3;
    } else for (const end = row + 256 - header; row < end; row++) set<i64>(out, row, nextVarint(cursor, isSigned));
    if (remaining(cursor) < 0) return -1;
  }
  return row;
}

/** Offsets from a base, in a width that suits most. Each patch is a gap since the last, and an offset's high bits. */
function decodePatched(cursor: usize, width: i32, count: i32, out: usize): bool {
  const third = nextByte(cursor);
  const fourth = nextByte(cursor);
  const baseBits = <i32>(8 * ((third >> 5) + 1));
  const patchBits = widthOf(third & 31);
  let code: u32 = 0;
  while (code < 32 && widthOf(code) < patchBits + <i32>(fourth >> 5) + 1) code++;
  if (code === 32 || !unpack(cursor, baseBits, 1, false, out)) return false;
  const sign = (<u64>1) << (<u64>(baseBits - 1));
  const stored = load<u64>(out);
  const base = (stored & sign) !== 0 ? -(<i64>(stored ^ sign)) : <i64>stored;
  const patches = out + ((<usize>count) << 3);
  if (!unpack(cursor, width, count, false, out) || !unpack(cursor, widthOf(code), fourth & 31, false, patches))
    return false;
  let row: u64 = 0;
  for (let index = 0; index < <i32>(fourth & 31); index++) {
    const patch = get<u64>(patches, index);
    row += patch >> <u64>patchBits;
    if (row >= <u64>count) return false;
    set<u64>(out, <i32>row, get<u64>(out, <i32>row) | ((patch & (((<u64>1) << (<u64>patchBits)) - 1)) << (<u64>width)));
  }
  for (let index = 0; index < count; index++) set<i64>(out, index, get<i64>(out, index) + base);
  return true;
}

/** A first value and a first step, whose sign the packed steps after it share. A width code of 0 repeats the step. */
function decodeDeltas(cursor: usize, code: u32, count: i32, isSigned: bool, out: usize): bool {
  const first = nextVarint(cursor, isSigned);
  const step = nextVarint(cursor, true);
  progression(first, step, code === 0 ? count : 2, out);
  if (code === 0 || count <= 2) return true;
  if (!unpack(cursor, widthOf(code), count - 2, false, out + 16)) return false;
  let value = first + step;
  for (let row = 2; row < count; row++) {
    value += step < 0 ? -get<i64>(out, row) : get<i64>(out, row);
    set<i64>(out, row, value);
  }
  return true;
}

/** The top two bits of a header choose a short repeat, packed values, patched values or deltas. `out` has 32 more slots for patches. */
export function decodeIntegerRuns2(cursor: usize, count: i32, isSigned: bool, out: usize): i32 {
  let row = 0;
  while (row < count) {
    const header = nextByte(cursor);
    const slots = out + ((<usize>row) << 3);
    const kind = header >> 6;
    const run = <i32>(kind === 0 ? (header & 7) + 3 : (((header & 1) << 8) | nextByte(cursor)) + 1);
    const code = (header >> 1) & 31;
    let isValid = true;
    if (kind === 0) {
      isValid = unpack(cursor, 8 * ((header >> 3) + 1), 1, isSigned, slots);
      progression(load<i64>(slots), 0, run, slots);
    } else if (kind === 1) isValid = unpack(cursor, widthOf(code), run, isSigned, slots);
    else if (kind === 2) isValid = decodePatched(cursor, widthOf(code), run, slots);
    else isValid = decodeDeltas(cursor, code, run, isSigned, slots);
    if (!isValid || remaining(cursor) < 0) return -1;
    row += run;
  }
  return row;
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
    let value = unzigzag((word & 0x0fffffff) | ((word >> 32) << 28));
    const missing = <i64>scale - get<i64>(scales, row);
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
