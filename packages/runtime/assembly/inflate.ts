/**
 * DEFLATE (RFC 1951), for ORC's small chunks, on each of which Node's zlib spends a stream, a buffer and a copy.
 *
 * A code is looked up by its first `ROOT_BITS` bits, in a table whose entries are `symbol << 4 | length`. The rare longer
 * code has the entry 0, and is found by counting through the codes of each length in turn.
 *
 *   table := entries:u16[2 ** ROOT_BITS]  countOfLength:u16[16]  symbolsInOrder:u16[320]
 */

import { copyMatch } from './matches';
import { copyShort, get, set } from './values';

const ROOT_BITS = 11;
const COUNTS = 2 << ROOT_BITS;
const SYMBOLS = COUNTS + 32;
const TABLE_BYTES = SYMBOLS + 640;
const END_OF_BLOCK: u32 = 256;

/** Returns whether the lengths make a code. */
function buildTable(lengths: usize, count: i32, table: usize): bool {
  for (let at = 0; at < SYMBOLS; at += 16) v128.store(table + at, i32x4.splat(0));
  let code = 0;
  let placed = 0;
  for (let length = 1; length <= 15; length++, code <<= 1) {
    const before = placed;
    for (let first = 0; first < count; first += 16) {
      let found = i8x16.bitmask(i8x16.eq(v128.load(lengths + first), i8x16.splat(<i8>length)));
      if (count - first < 16) found &= (1 << (count - first)) - 1;
      for (; found !== 0; found &= found - 1, code++) {
        const symbol = first + ctz<i32>(found);
        if (code >= 1 << length) return false;
        set<u16>(table + SYMBOLS, placed++, <u16>symbol);
        if (length > ROOT_BITS) continue;
        // Codes are packed from their highest bit, and everything else from its lowest.
        let reversed = 0;
        for (let bit = 0; bit < length; bit++) reversed |= ((code >> bit) & 1) << (length - 1 - bit);
        for (; reversed < 1 << ROOT_BITS; reversed += 1 << length)
          set<u16>(table, reversed, <u16>((symbol << 4) | length));
      }
    }
    set<u16>(table + COUNTS, length, <u16>(placed - before));
  }
  return true;
}

/** -1 if the bits are no code. */
function findLongCode(table: usize, bits: u64): i32 {
  let code = 0;
  let placed = 0;
  for (let length = 1; length <= 15; length++, code <<= 1) {
    code |= <i32>(bits >> <u64>(length - 1)) & 1;
    const count = <i32>get<u16>(table + COUNTS, length);
    if (code < count) return ((<i32>get<u16>(table + SYMBOLS, placed + code)) << 4) | length;
    code -= count;
    placed += count;
  }
  return -1;
}

// @inline
function lookUp(table: usize, bits: u64): i32 {
  const entry = <i32>get<u16>(table, <i32>bits & ((1 << ROOT_BITS) - 1));
  return entry !== 0 ? entry : findLongCode(table, bits);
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
  if (!buildTable(lengths, 19, distances)) return -1;
  for (let index = 0; index < total; ) {
    const entry = lookUp(distances, peek(input, position));
    const symbol = entry >> 4;
    if (entry < 0 || position > end || (symbol === 16 && index === 0)) return -1;
    position += entry & 15;
    const extraBits = symbol < 16 ? 0 : symbol === 18 ? 7 : symbol - 14;
    const repeats = (symbol < 16 ? 1 : symbol === 18 ? 11 : 3) + (<i32>peek(input, position) & ((1 << extraBits) - 1));
    const length = symbol < 16 ? <u8>symbol : symbol === 16 ? get<u8>(lengths, index - 1) : <u8>0;
    position += extraBits;
    if (index + repeats > total) return -1;
    for (const last = index + repeats; index < last; index++) set<u8>(lengths, index, length);
  }
  return buildTable(lengths, literalCount, literals) &&
    buildTable(lengths + literalCount, total - literalCount, distances)
    ? position
    : -1;
}

function buildFixedTables(literals: usize, distances: usize, lengths: usize): void {
  for (let symbol = 0; symbol < 288; symbol++)
    set<u8>(lengths, symbol, symbol < 144 || symbol >= 280 ? 8 : symbol < 256 ? 9 : 7);
  buildTable(lengths, 288, literals);
  for (let symbol = 0; symbol < 30; symbol++) set<u8>(lengths, symbol, 5);
  buildTable(lengths, 30, distances);
}

/** `work` has 10,000 bytes. Returns the length of the output, or -1 if the input is damaged or gives more than `room` bytes. */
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

    while (true) {
      if (<u32>position > <u32>end || size > room) return -1;
      let bits = peek(input, position);
      let entry = lookUp(literals, bits);
      // Up to three literals come from one read. What they write past `room` lies in the allocation's spare bytes.
      if (<u32>entry < END_OF_BLOCK << 4) {
        for (let taken = 0; taken < 3 && <u32>entry < END_OF_BLOCK << 4; taken++) {
          store<u8>(out + size++, <u8>(entry >> 4));
          position += entry & 15;
          bits >>= <u64>(entry & 15);
          entry = <i32>get<u16>(literals, <i32>bits & ((1 << ROOT_BITS) - 1)) || -1;
        }
        continue;
      }
      const symbol = (entry >> 4) - 257;
      if (entry < 0 || symbol > 28) return -1;
      position += entry & 15;
      if (symbol < 0) break;
      bits >>= <u64>(entry & 15);
      const countBits = symbol < 8 || symbol === 28 ? 0 : (symbol >> 2) - 1;
      const count =
        symbol === 28
          ? 258
          : 3 + (symbol < 8 ? symbol : (4 + (symbol & 3)) << countBits) + (<i32>bits & ((1 << countBits) - 1));
      bits >>= <u64>countBits;
      entry = lookUp(distances, bits);
      const code = entry >> 4;
      const distanceBits = max(0, (code >> 1) - 1);
      const distance =
        1 +
        (code < 4 ? code : (2 + (code & 1)) << distanceBits) +
        (<i32>(bits >> <u64>(entry & 15)) & ((1 << distanceBits) - 1));
      if (<u32>code > 29 || distance > size || count > room - size) return -1;
      position += countBits + (entry & 15) + distanceBits;
      copyMatch(out + size, distance, count);
      size += count;
    }
  }
  return position <= end ? size : -1;
}
