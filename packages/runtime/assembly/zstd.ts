/**
 * Zstandard (RFC 8878), which Node 20 lacks, without dictionaries. A frame's checksum is skipped.
 *
 * A block has literals, coded by Huffman, and sequences, each of which copies some literals and then a match.
 * It may use the tables and the last three distances of the block before it, so those are kept in `work`.
 */

import { copyMatch } from './matches';
import { copyShort, get, set } from './values';
import {
  buildStates,
  decodeHuffman,
  endOfBits,
  HUFFMAN_BYTES,
  readCounts,
  readHuffmanTable,
  SCRATCH_BYTES,
  STATES_BYTES,
  topBits,
  windowAt,
} from './zstd-entropy';

const MAGIC: u32 = 0xfd2fb528;
const SKIPPABLE_MAGIC: u32 = 0x184d2a50;
const BLOCK_BYTES: usize = 128 * 1024;

// The three numbers of a sequence, in the order of their tables.
const LITERAL_LENGTHS = 0;
const DISTANCES = 1;
const MATCH_LENGTHS = 2;

// work := distances:u32[3]  hasHuffman:u32  logs:i32[3]  literalCount:u32  scratch  huffman  states[3]  literals
const HAS_HUFFMAN = 12;
const LOGS = 16;
const LITERAL_COUNT = 28;
const SCRATCH = 32;
const HUFFMAN = SCRATCH + SCRATCH_BYTES;
const STATES = HUFFMAN + HUFFMAN_BYTES;
const LITERALS = STATES + 3 * STATES_BYTES;

/** Leaves the literals in `work`. Returns where they end in the input, or 0. */
function readLiterals(input: usize, end: usize, work: usize): usize {
  const header = load<u64>(input);
  const kind = <i32>header & 3;
  const format = (<i32>header >> 2) & 3;
  const isCoded = kind >= 2;
  const sizeBits = isCoded ? max(10, 4 * format + 6) : (format & 1) === 0 ? 5 : 4 * format + 8;
  const mask = (1 << sizeBits) - 1;
  const count = <usize>(<i32>(header >> (sizeBits === 5 ? 3 : 4)) & mask);
  let at = input + ((isCoded ? 4 + 2 * sizeBits : 4 + sizeBits) >> 3);
  const length = isCoded ? <usize>(<i32>(header >> <u64>(4 + sizeBits)) & mask) : kind === 0 ? count : 1;
  if (count > BLOCK_BYTES || at > end || length > end - at) return 0;
  const after = at + length;
  store<u32>(work, count, LITERAL_COUNT);
  if (kind === 0) copyShort(work + LITERALS, at, <i32>count);
  if (kind === 1)
    for (let done: usize = 0; done < count; done += 16) v128.store(work + LITERALS + done, v128.load8_splat(at));
  if (!isCoded) return after;
  if (kind === 2) {
    at = readHuffmanTable(at, after, work + HUFFMAN, work + SCRATCH);
    store<u32>(work, at, HAS_HUFFMAN);
  }
  if (load<u32>(work, HAS_HUFFMAN) === 0) return 0;
  return decodeHuffman(at, after, format > 0, work + HUFFMAN, <i32>count, work + LITERALS) ? after : 0;
}

/** The distribution that a block may use without sending it. Returns its number of symbols. */
function writeDefaultCounts(which: i32, counts: usize): i32 {
  const symbolCount = which === LITERAL_LENGTHS ? 36 : which === DISTANCES ? 29 : 53;
  const firstRare = which === LITERAL_LENGTHS ? 32 : which === DISTANCES ? 24 : 46;
  // A bit for each symbol that has at least two states, three, and four.
  const twos = which === LITERAL_LENGTHS ? 0x07ff1fff : which === DISTANCES ? 0x1c0 : 0x1fe;
  const threes = which === LITERAL_LENGTHS ? 0x02000003 : which === DISTANCES ? 0 : 6;
  const fours = which === LITERAL_LENGTHS ? 1 : which === DISTANCES ? 0 : 2;
  for (let symbol = 0; symbol < symbolCount; symbol++) {
    const more = symbol < 32 ? ((twos >> symbol) & 1) + ((threes >> symbol) & 1) + ((fours >> symbol) & 1) : 0;
    set<i16>(counts, symbol, <i16>(symbol < firstRare ? 1 + more : -1));
  }
  return symbolCount;
}

/** How many bits follow a symbol, to be added to its least value. */
function extraBitsOf(which: i32, symbol: i32): i32 {
  if (which === DISTANCES) return symbol;
  const step = symbol - (which === LITERAL_LENGTHS ? 16 : 32);
  if (step < 0) return 0;
  if (which === LITERAL_LENGTHS) return step <= 8 ? max(1, step >> 1) : step - 3;
  return step <= 10 ? max(1, step >> 1) : step - 4;
}

/** Makes one of the three tables, whose states then have a least value in place of a symbol. Returns where it ends, or 0. */
function readStates(input: usize, end: usize, which: i32, mode: i32, work: usize): usize {
  if (mode === 3) return get<i32>(work + LOGS, which) >= 0 ? input : 0;
  const counts = work + SCRATCH;
  const states = work + STATES + which * STATES_BYTES;
  let symbolCount = which === LITERAL_LENGTHS ? 36 : which === DISTANCES ? 32 : 53;
  let log = which === DISTANCES ? 5 : 6;
  let after = input;
  if (mode === 0) symbolCount = writeDefaultCounts(which, counts);
  else if (mode === 1) {
    const only = <i32>load<u8>(after++);
    if (only >= symbolCount || after > end) return 0;
    for (let symbol = 0; symbol < symbolCount; symbol++) set<i16>(counts, symbol, <i16>(symbol === only));
    log = 0;
  } else {
    log = (load<u8>(input) & 15) + 5;
    after = log <= (which === DISTANCES ? 8 : 9) ? readCounts(input, end, symbolCount, counts) : 0;
    if (after === 0) return 0;
  }
  buildStates(counts, symbolCount, log, states);
  set<i32>(work + LOGS, which, log);

  let least: u64 = which === MATCH_LENGTHS ? 3 : <u64>(which === DISTANCES);
  for (let symbol = 0; symbol < symbolCount; symbol++) {
    const extraBits = <u64>extraBitsOf(which, symbol);
    set<u64>(counts, symbol, (least << 32) | (extraBits << 24));
    least += (<u64>1) << extraBits;
  }
  for (let state = 0; state < 1 << log; state++) {
    const entry = get<u64>(states, state);
    set<u64>(states, state, <u32>entry | get<u64>(counts, <i32>(entry >> 32)));
  }
  return after;
}

/** Decodes a compressed block. Matches may reach back to `first`. Returns the end of its output, or 0. */
function readBlock(input: usize, end: usize, first: usize, out: usize, outEnd: usize, work: usize): usize {
  let at = readLiterals(input, end, work);
  if (at === 0 || at === end) return 0;
  let literal = work + LITERALS;
  const literalsEnd = literal + load<u32>(work, LITERAL_COUNT);
  let to = out;
  let count = <i32>load<u8>(at++);
  if (count === 255) {
    count = <i32>load<u16>(at) + 0x7f00;
    at += 2;
  } else if (count >= 128) count = ((count - 128) << 8) + load<u8>(at++);

  if (count > 0) {
    const modes = <i32>load<u8>(at++);
    for (let which = 0; which < 3; which++) {
      at = at < end ? readStates(at, end, which, (modes >> (6 - 2 * which)) & 3, work) : 0;
      if (at === 0) return 0;
    }
    let position = endOfBits(at, end);
    if (position < 0) return 0;
    const states = work + STATES;
    let bits = windowAt(at, position);
    const logs = work + LOGS;
    let ofLiterals = states + 8 * topBits(bits, load<i32>(logs));
    bits <<= load<i32>(logs);
    let ofDistances = states + STATES_BYTES + 8 * topBits(bits, load<i32>(logs, 4));
    bits <<= load<i32>(logs, 4);
    let ofMatches = states + 2 * STATES_BYTES + 8 * topBits(bits, load<i32>(logs, 8));
    position -= load<i32>(logs) + load<i32>(logs, 4) + load<i32>(logs, 8);

    while (count-- > 0) {
      if (position < 0) return 0;
      const distanceBits = <i32>load<u8>(ofDistances, 3);
      const matchBits = <i32>load<u8>(ofMatches, 3);
      const literalBits = <i32>load<u8>(ofLiterals, 3);
      bits = windowAt(at, position);
      const code = load<u32>(ofDistances, 4) + topBits(bits, distanceBits);
      const matchLength = load<u32>(ofMatches, 4) + topBits(bits << distanceBits, matchBits);
      position -= distanceBits + matchBits;
      bits = windowAt(at, position);
      const literalLength = load<u32>(ofLiterals, 4) + topBits(bits, literalBits);
      position -= literalBits;
      if (count > 0) {
        bits <<= literalBits;
        const literalStep = <i32>load<u8>(ofLiterals, 2);
        const matchStep = <i32>load<u8>(ofMatches, 2);
        const distanceStep = <i32>load<u8>(ofDistances, 2);
        ofLiterals = states + 8 * (load<u16>(ofLiterals) + topBits(bits, literalStep));
        bits <<= literalStep;
        ofMatches = states + 2 * STATES_BYTES + 8 * (load<u16>(ofMatches) + topBits(bits, matchStep));
        ofDistances = states + STATES_BYTES + 8 * (load<u16>(ofDistances) + topBits(bits << matchStep, distanceStep));
        position -= literalStep + matchStep + distanceStep;
      }

      // The codes 1 to 3 repeat a recent distance. After no literals they shift by one, and the last is one less than the latest.
      const recent = code > 3 ? 4 : code - <u32>(literalLength > 0);
      const distance = recent === 4 ? code - 3 : recent === 3 ? load<u32>(work) - 1 : get<u32>(work, recent);
      if (recent > 1) store<u32>(work, load<u32>(work, 4), 8);
      if (recent > 0) store<u32>(work, load<u32>(work), 4);
      store<u32>(work, distance);

      if (<usize>literalLength > literalsEnd - literal || <usize>(literalLength + matchLength) > outEnd - to) return 0;
      v128.store(to, v128.load(literal));
      if (literalLength > 16) copyShort(to + 16, literal + 16, literalLength - 16);
      literal += literalLength;
      to += literalLength;
      if (<usize>(distance - 1) >= to - first) return 0;
      copyMatch(to, distance, matchLength);
      to += matchLength;
    }
    if (position !== 0) return 0;
  }
  if (literalsEnd - literal > outEnd - to) return 0;
  copyShort(to, literal, <i32>(literalsEnd - literal));
  return to + literalsEnd - literal;
}

/** `work` has 150,000 bytes. Returns the length of the output, or -1 if the input is damaged or gives more than `room` bytes. */
export function decompressZstd(input: usize, length: i32, out: usize, room: i32, work: usize): i32 {
  const end = input + <usize>length;
  const outEnd = out + <usize>room;
  let at = input;
  let to = out;
  while (at < end) {
    if (end - at < 8) return -1;
    if ((load<u32>(at) & ~15) === SKIPPABLE_MAGIC) {
      if (<usize>load<u32>(at, 4) > end - at - 8) return -1;
      at += 8 + load<u32>(at, 4);
      continue;
    }
    const flags = <u32>load<u8>(at, 4);
    if (load<u32>(at) !== MAGIC || (flags & 11) !== 0) return -1;
    // The size of the window and that of the contents, neither of which is needed where all the output stays.
    const hasWindow = (flags & 32) === 0;
    at += 5 + <usize>hasWindow + (flags >> 6 > 0 ? 1 << (flags >> 6) : <usize>!hasWindow);
    v128.store(work, i32x4(1, 4, 8, 0));
    v128.store(work, i32x4.splat(-1), LOGS);

    const first = to;
    for (let isLast = false; !isLast; ) {
      const header = load<u32>(at) & 0xffffff;
      const kind = (header >> 1) & 3;
      const size = <usize>(header >> 3);
      const stored: usize = kind === 1 ? 1 : size;
      isLast = (header & 1) === 1;
      at += 3;
      if (at > end || stored > end - at || kind === 3 || (kind < 2 && size > outEnd - to)) return -1;
      if (kind === 0) copyShort(to, at, <i32>size);
      if (kind === 1) for (let done: usize = 0; done < size; done += 16) v128.store(to + done, v128.load8_splat(at));
      to = kind < 2 ? to + size : readBlock(at, at + size, first, to, outEnd, work);
      if (to === 0) return -1;
      at += stored;
    }
    if ((flags & 4) !== 0) at += 4;
  }
  return at === end ? <i32>(to - out) : -1;
}
