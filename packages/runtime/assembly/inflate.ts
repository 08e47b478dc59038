/**
 * DEFLATE (RFC 1951), for ORC's small chunks, on each of which Node's zlib spends a stream, a buffer and a copy.
 *
 * A code is looked up by its first `ROOT_BITS` bits. The rare longer code has the entry 0, and is found by counting through
 * the codes of each length in turn.
 *
 *   table := entries:i32[2 ** ROOT_BITS]  countOfLength:u16[16]  entriesInOrder:i32[288]
 *   entry := allBits:u8  codeBits:u4  isEnd:u1  0:u3  leastValue:u15  isLiteral:u1      (allBits counts the extra bits too)
 */

import { copyMatch } from './matches';
import { copyShort, get, set } from './values';

const ROOT_BITS = 11;
const COUNTS = 4 << ROOT_BITS;
const IN_ORDER = COUNTS + 32;
const TABLE_BYTES = IN_ORDER + 4 * 288;

const IS_LITERAL = 1 << 31;
const IS_END = 1 << 12;
/** Bits that are no code, or the code of no symbol. */
const INVALID = IS_END | (1 << 16);

/** An entry, but for the length of its code. */
// @inline
function meaningOf(symbol: i32, isDistance: bool): i32 {
  if (isDistance) {
    const extraBits = max(0, (symbol >> 1) - 1);
    return symbol > 29 ? INVALID : ((1 + (symbol < 4 ? symbol : (2 + (symbol & 1)) << extraBits)) << 16) | extraBits;
  }
  if (symbol <= 256) return symbol === 256 ? IS_END : IS_LITERAL | (symbol << 16);
  const code = symbol - 257;
  if (code >= 28) return code === 28 ? 258 << 16 : INVALID;
  const extraBits = max(0, (code >> 2) - 1);
  return ((3 + (code < 8 ? code : (4 + (code & 3)) << extraBits)) << 16) | extraBits;
}

/** Returns whether the lengths make a code. The table doubles with each length, so that a code is written just once. */
function buildTable(lengths: usize, count: i32, isDistance: bool, table: usize): bool {
  v128.store(table, i32x4.splat(0));
  // Codes are packed from their highest bit, and everything else from its lowest, so this counts from the top.
  let reversed = 0;
  let unused = 1;
  let placed = 0;
  for (let length = 1; length <= 15; length++) {
    if (length <= ROOT_BITS) copyShort(table + (2 << length), table, 2 << length);
    const before = placed;
    unused *= 2;
    for (let first = 0; first < count; first += 16) {
      let found = i8x16.bitmask(i8x16.eq(v128.load(lengths + first), i8x16.splat(<i8>length)));
      if (count - first < 16) found &= (1 << (count - first)) - 1;
      for (; found !== 0; found &= found - 1) {
        if (--unused < 0) return false;
        const entry = meaningOf(first + ctz<i32>(found), isDistance) + 257 * length;
        set<i32>(table + IN_ORDER, placed++, entry);
        if (length > ROOT_BITS) continue;
        set<i32>(table, reversed, entry);
        const carry = 1 << (31 - clz<i32>(reversed ^ ((1 << length) - 1)));
        reversed = (reversed & (carry - 1)) | carry;
      }
    }
    set<u16>(table + COUNTS, length, <u16>(placed - before));
  }
  return true;
}

// @inline
function findLongCode(table: usize, bits: u64): i32 {
  let code = 0;
  let placed = 0;
  let entry = INVALID;
  for (let length = 1; length <= 15; length++, code <<= 1) {
    code |= <i32>(bits >> <u64>(length - 1)) & 1;
    const count = <i32>get<u16>(table + COUNTS, length);
    if (code < count) {
      entry = get<i32>(table + IN_ORDER, placed + code);
      break;
    }
    code -= count;
    placed += count;
  }
  return entry;
}

// @inline
function rootEntry(table: usize, bits: u64): i32 {
  return get<i32>(table, <i32>bits & ((1 << ROOT_BITS) - 1));
}

/** Of a length or a distance, from the bits that start with its code. */
// @inline
function decodedValue(entry: i32, bits: u64): u32 {
  return (entry >>> 16) + ((<u32>bits & ((1 << entry) - 1)) >>> ((entry >> 8) & 15));
}

/** At least 57 bits from a position, which is enough for a length and its distance. */
// @inline
function peek(input: usize, position: i32): u64 {
  return load<u64>(input + (position >> 3)) >> <u64>(position & 7);
}

/** Reads the lengths of a block's own codes, and builds their tables. Returns the position after them, or -1. */
function readTables(input: usize, start: i32, end: i32, literals: usize, distances: usize, lengths: usize): i32 {
  const header = <i32>peek(input, start);
  const literalCount = (header & 31) + 257;
  const total = literalCount + ((header >> 5) & 31) + 1;
  let position = start + 14;
  for (let index = 0; index < 19; index++) {
    // They come in the order 16, 17, 18, 0, 8, 7, 9, 6, 10 and so on.
    const symbol = index < 3 ? 16 + index : index === 3 ? 0 : (index & 1) === 0 ? 6 + (index >> 1) : 9 - (index >> 1);
    const isGiven = index < ((header >> 10) & 15) + 4;
    set<u8>(lengths, symbol, isGiven ? <u8>peek(input, position) & 7 : 0);
    if (isGiven) position += 3;
  }
  if (!buildTable(lengths, 19, false, distances)) return -1;
  for (let index = 0; index < total; ) {
    const entry = rootEntry(distances, peek(input, position));
    const symbol = (entry >> 16) & 255;
    if (entry === 0 || position > end || (symbol === 16 && index === 0)) return -1;
    position += entry & 15;
    const extraBits = symbol < 16 ? 0 : symbol === 18 ? 7 : symbol - 14;
    const repeats = (symbol < 16 ? 1 : symbol === 18 ? 11 : 3) + (<i32>peek(input, position) & ((1 << extraBits) - 1));
    const length = symbol < 16 ? <u8>symbol : symbol === 16 ? get<u8>(lengths, index - 1) : <u8>0;
    position += extraBits;
    if (index + repeats > total) return -1;
    for (const last = index + repeats; index < last; index++) set<u8>(lengths, index, length);
  }
  return buildTable(lengths, literalCount, false, literals) &&
    buildTable(lengths + literalCount, total - literalCount, true, distances)
    ? position
    : -1;
}

function buildFixedTables(literals: usize, distances: usize, lengths: usize): void {
  for (let symbol = 0; symbol < 288; symbol++)
    set<u8>(lengths, symbol, symbol < 144 || symbol >= 280 ? 8 : symbol < 256 ? 9 : 7);
  buildTable(lengths, 288, false, literals);
  for (let symbol = 0; symbol < 30; symbol++) set<u8>(lengths, symbol, 5);
  buildTable(lengths, 30, true, distances);
}

/**
 * Decodes a block's symbols. Returns the position after them and, in the high half, the length of the output, or else -1.
 * Each lookup waits for the one before it, so the bits stay in a register, and reading more of them is not in that chain.
 */
function readSymbols(
  input: usize,
  start: i32,
  inputEnd: usize,
  first: usize,
  out: usize,
  outEnd: usize,
  literals: usize,
): i64 {
  const distances = literals + TABLE_BYTES;
  let at = input + (start >> 3) + 7;
  let bits = peek(input, start);
  // Only its low six bits count.
  let held = 56 - (start & 7);
  let to = out;
  let entry = rootEntry(literals, bits);
  // What literals write past the end lies in the allocation's spare bytes.
  while (at <= inputEnd + 8 && to <= outEnd) {
    bits |= load<u64>(at) << (<u64>held);
    at += 7 - ((held >> 3) & 7);
    held |= 56;
    if (entry < 0) {
      bits >>= <u64>entry;
      held -= entry;
      store<u8>(to++, entry >> 16);
      entry = rootEntry(literals, bits);
      if (entry >= 0) continue;
      bits >>= <u64>entry;
      held -= entry;
      store<u8>(to++, entry >> 16);
      entry = rootEntry(literals, bits);
      if (entry >= 0) continue;
      bits >>= <u64>entry;
      held -= entry;
      store<u8>(to++, entry >> 16);
      entry = rootEntry(literals, bits);
      continue;
    }
    if (entry === 0) {
      entry = findLongCode(literals, bits);
      continue;
    }
    if ((entry & IS_END) !== 0) {
      const position = 8 * <i32>(at - input) - (held & 63) + (entry & 63);
      return entry >> 16 === 0 && to <= outEnd ? ((<i64>(to - first)) << 32) | <i64>position : -1;
    }
    const count = decodedValue(entry, bits);
    bits >>= <u64>entry;
    held -= entry;
    entry = rootEntry(distances, bits);
    if (entry === 0) entry = findLongCode(distances, bits);
    const distance = decodedValue(entry, bits);
    if ((entry & IS_END) !== 0 || <usize>distance > to - first || <usize>count > outEnd - to) return -1;
    bits >>= <u64>entry;
    held -= entry;
    // Of the 64 bits that were read, at least 16 are left, even where `held` counts fewer.
    entry = rootEntry(literals, bits);
    copyMatch(to, distance, count);
    to += count;
  }
  return -1;
}

/** `work` has 20,000 bytes. Returns the length of the output, or -1 if the input is damaged or gives more than `room` bytes. */
export function inflate(input: usize, length: i32, out: usize, room: i32, work: usize): i32 {
  const literals = work;
  const distances = work + TABLE_BYTES;
  const lengths = work + 2 * TABLE_BYTES;
  const end = 8 * length;
  let position = 0;
  let size = 0;
  for (let isLast = false; !isLast; ) {
    if (position + 3 > end) return -1;
    const header = <i32>peek(input, position) & 7;
    isLast = (header & 1) === 1;
    position += 3;
    if (header >> 1 === 0) {
      const start = ((position + 7) >> 3) + 4;
      const count = <i32>load<u16>(input + start - 4);
      if (start + count > length || count > room - size || (count ^ load<u16>(input + start - 2)) !== 0xffff) return -1;
      copyShort(out + size, input + start, count);
      size += count;
      position = 8 * (start + count);
      continue;
    }
    if (header >> 1 === 1) buildFixedTables(literals, distances, lengths);
    else position = header >> 1 === 2 ? readTables(input, position, end, literals, distances, lengths) : -1;
    const after =
      position < 0 ? -1 : readSymbols(input, position, input + length, out, out + size, out + room, literals);
    if (after < 0) return -1;
    position = <i32>after;
    size = <i32>(after >> 32);
  }
  return position <= end ? size : -1;
}
