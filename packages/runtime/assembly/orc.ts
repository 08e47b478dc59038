/**
 * ORC's run-length encodings (orc.apache.org/specification/ORCv1). Their input may be damaged.
 *
 * `cursor` is two words: where the input goes on, and where it ends. Each kernel reads whole runs until it has `count`
 * values or more, which is at most 512 more, and returns how many it has. It returns -1 if the input ends or is wrong.
 * Integers are written as i64s or, where `isNarrow`, as i32s. One that does not fit is then wrong too.
 */

import { copyShort, get, set } from './values';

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

// @inline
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

/** For each of four values, the indexes of the four bytes from the one that it starts in, the last first. */
// @inline
function byteIndexes(positions: v128): v128 {
  return i32x4.add(i32x4.mul(i32x4.shr_u(positions, 3), i32x4.splat(0x01010101)), i32x4.splat(0x00010203));
}

/** Lanes cannot shift by different counts, so each is multiplied until its value starts at the top. */
// @inline
function multipliers(positions: v128): v128 {
  const powers = i8x16(1, 2, 4, 8, 16, 32, 64, -128, 0, 0, 0, 0, 0, 0, 0, 0);
  return v128.and(v128.swizzle(powers, v128.and(positions, i32x4.splat(7))), i32x4.splat(255));
}

/** Of up to 28 bits, at the top of their lanes. */
// @inline
function storeFour<T>(to: usize, atTop: v128, width: i32, isSigned: bool): void {
  let values = i32x4.shr_u(atTop, 32 - width);
  if (isSigned) values = v128.xor(i32x4.shr_u(values, 1), i32x4.shr_s(i32x4.shl(values, 31), 31));
  v128.store(to, sizeof<T>() === 4 ? values : i64x2.extend_low_i32x4_s(values));
  if (sizeof<T>() === 8) v128.store(to, i64x2.extend_high_i32x4_s(values), 16);
}

// @inline
function fits<T>(value: i64): bool {
  return <i64>(<T>value) === value;
}

/** Big-endian values of `width` bits, which end on a byte. It may write seven too many. */
function unpack<T>(cursor: usize, width: i32, count: i32, isSigned: bool, out: usize): bool {
  const start = load<u32>(cursor);
  const length = (width * count + 7) >> 3;
  if (length > remaining(cursor)) return false;
  store<u32>(cursor, start + length);
  if (width > 28) {
    for (let row = 0, bit = 0; row < count; row++, bit += width) {
      const stored = (bswap<u64>(load<u64>(start + (bit >> 3))) << (<u64>(bit & 7))) >> <u64>(64 - width);
      const value = isSigned ? unzigzag(stored) : <i64>stored;
      if (!fits<T>(value)) return false;
      set<T>(out, row, <T>value);
    }
    return true;
  }
  const low = i32x4.mul(i32x4(0, 1, 2, 3), i32x4.splat(width));
  const high = i32x4.add(low, i32x4.splat((4 * width) & 7));
  const lowBytes = byteIndexes(low);
  const highBytes = byteIndexes(high);
  const lowFactors = multipliers(low);
  const highFactors = multipliers(high);
  for (let at = start, to = out; to < out + <usize>count * sizeof<T>(); at += width, to += 8 * sizeof<T>()) {
    storeFour<T>(to, i32x4.mul(v128.swizzle(v128.load(at), lowBytes), lowFactors), width, isSigned);
    const later = i32x4.mul(v128.swizzle(v128.load(at + (width >> 1)), highBytes), highFactors);
    storeFour<T>(to + 4 * sizeof<T>(), later, width, isSigned);
  }
  return true;
}

/** Returns whether all fit. It writes at least twelve, so that the many short runs cost no branch. */
// @inline
function progression<T>(first: i64, step: i64, count: i32, out: usize): bool {
  if (sizeof<T>() === 8) {
    for (let row = 0; row < count; row++) set<i64>(out, row, first + step * row);
    return true;
  }
  const stride = i32x4.splat(4 * <i32>step);
  let next = i32x4.add(i32x4.splat(<i32>first), i32x4.mul(i32x4(0, 1, 2, 3), i32x4.splat(<i32>step)));
  let to = out;
  do {
    v128.store(to, next);
    next = i32x4.add(next, stride);
    v128.store(to, next, 16);
    next = i32x4.add(next, stride);
    v128.store(to, next, 32);
    next = i32x4.add(next, stride);
    to += 48;
  } while (to < out + 4 * <usize>count);
  return fits<T>(first) && fits<T>(first + step * (count - 1));
}

/** Moves i64s to the lane of `T`, where they lie. Returns whether all fit. */
// @inline
function settle<T>(values: usize, count: i32): bool {
  let lost: i64 = 0;
  for (let row = 0; sizeof<T>() < 8 && row < count; row++) {
    const value = get<i64>(values, row);
    lost |= value ^ <i64>(<T>value);
    set<T>(values, row, <T>value);
  }
  return lost === 0;
}

/** A header below 128 repeats the next byte that many times and three more. Any other is minus a count of literals. */
export function decodeByteRuns(cursor: usize, count: i32, out: usize): i32 {
  let at = <usize>load<u32>(cursor);
  let row = 0;
  while (row < count) {
    const header = <i32>load<u8>(at);
    const run = header < 128 ? header + 3 : 256 - header;
    if (header < 128) for (let done = 0; done < run; done += 16) v128.store(out + row + done, v128.load8_splat(at, 1));
    else copyShort(out + row, at + 1, run);
    at += header < 128 ? 2 : run + 1;
    if (at > <usize>load<u32>(cursor, 4)) return -1;
    row += run;
  }
  store<u32>(cursor, at);
  return row;
}

/** Eight to a byte, the highest bit first, each flipped if `flip` is 1. */
export function unpackHighBits(input: usize, byteCount: i32, flip: i32, out: usize): void {
  for (let index = 0; index < byteCount; index++) {
    const byte = <u64>(get<u8>(input, index) ^ (-flip & 255));
    set<u64>(out, index, ((byte * 0x8040201008040201) >> 7) & 0x0101010101010101);
  }
}

/** The first version: as bytes are, but a run has a step of one signed byte, and the values are varints. */
function decodeRuns1<T>(cursor: usize, count: i32, isSigned: bool, out: usize): i32 {
  let row = 0;
  while (row < count) {
    const header = <i32>nextByte(cursor);
    const slots = out + <usize>row * sizeof<T>();
    const run = header < 128 ? header + 3 : 256 - header;
    if (header < 128) {
      const step = <i64>(<i8>nextByte(cursor));
      if (!progression<T>(nextVarint(cursor, isSigned), step, run, slots)) return -1;
    } else {
      for (let index = 0; index < run; index++) set<i64>(slots, index, nextVarint(cursor, isSigned));
      if (!settle<T>(slots, run)) return -1;
    }
    if (remaining(cursor) < 0) return -1;
    row += run;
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
  if (code === 32 || !unpack<i64>(cursor, baseBits, 1, false, out)) return false;
  const sign = (<u64>1) << (<u64>(baseBits - 1));
  const stored = load<u64>(out);
  const base = (stored & sign) !== 0 ? -(<i64>(stored ^ sign)) : <i64>stored;
  const patches = out + ((<usize>count) << 3);
  if (
    !unpack<i64>(cursor, width, count, false, out) ||
    !unpack<i64>(cursor, widthOf(code), fourth & 31, false, patches)
  )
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
function decodeDeltas<T>(cursor: usize, code: u32, count: i32, isSigned: bool, out: usize): bool {
  const first = nextVarint(cursor, isSigned);
  const step = nextVarint(cursor, true);
  if (code === 0 || count <= 2) return progression<T>(first, step, count, out);
  if (!unpack<i64>(cursor, widthOf(code), count - 2, false, out + 16)) return false;
  let value = first + step;
  set<i64>(out, 0, first);
  set<i64>(out, 1, value);
  for (let row = 2; row < count; row++) {
    value += step < 0 ? -get<i64>(out, row) : get<i64>(out, row);
    set<i64>(out, row, value);
  }
  return settle<T>(out, count);
}

/** The second version: the top two bits of a header choose a short repeat, packed values, patched values or deltas. */
function decodeRuns2<T>(cursor: usize, count: i32, isSigned: bool, out: usize): i32 {
  let row = 0;
  while (row < count) {
    const at = load<u32>(cursor);
    const header = <u32>load<u8>(at);
    const slots = out + <usize>row * sizeof<T>();
    const kind = header >> 6;
    const run = <i32>(kind === 0 ? (header & 7) + 3 : (((header & 1) << 8) | load<u8>(at, 1)) + 1);
    const code = (header >> 1) & 31;
    store<u32>(cursor, at + 2 + (kind === 0 ? header >> 3 : 0));
    let isValid = true;
    if (kind === 0) {
      const stored = bswap<u64>(load<u64>(at, 1)) >> <u64>(56 - (header & 56));
      isValid = progression<T>(isSigned ? unzigzag(stored) : <i64>stored, 0, run, slots);
    } else if (kind === 1) isValid = unpack<T>(cursor, widthOf(code), run, isSigned, slots);
    else if (kind === 2) isValid = decodePatched(cursor, widthOf(code), run, slots) && settle<T>(slots, run);
    else isValid = decodeDeltas<T>(cursor, code, run, isSigned, slots);
    if (!isValid || remaining(cursor) < 0) return -1;
    row += run;
  }
  return row;
}

/** `out` has room for a last run of i64s and its patches: 552 of them. */
export function decodeIntegerRuns(
  cursor: usize,
  version: i32,
  count: i32,
  isSigned: bool,
  isNarrow: bool,
  out: usize,
): i32 {
  if (version === 1)
    return isNarrow ? decodeRuns1<i32>(cursor, count, isSigned, out) : decodeRuns1<i64>(cursor, count, isSigned, out);
  return isNarrow ? decodeRuns2<i32>(cursor, count, isSigned, out) : decodeRuns2<i64>(cursor, count, isSigned, out);
}
