/**
 * A join's index. Build rows have ids from 1, and 0 is no row. The index gives the first row of a key, and `next[id]`
 * the one after it with the same key. Any number of threads may link rows into one index at once.
 */

import { I32, U8, U16 } from '../src/kernels/constants';
import { get, isNull, loadFour, sameKey, set } from './values';

/**
 * Links rows into `heads`, which has a place for each I32 offset, and leaves out those that `skips` marks.
 * Returns how many had the key of another. The last goes first, so that a chain is in the order of its rows.
 */
export function linkDirect(offsets: usize, skips: usize, count: i32, firstId: i32, heads: usize, next: usize): i32 {
  let repeats = 0;
  for (let row = count - 1; row >= 0; row--) {
    if (isNull(skips, row)) continue;
    const before = atomic.xchg<i32>(heads + <usize>get<i32>(offsets, row) * 4, firstId + row);
    set<i32>(next, firstId + row, before);
    repeats += <i32>(before !== 0);
  }
  return repeats;
}

/** As `linkDirect`, into the slots of a hash table whose rows, `keys`, are already written. */
export function linkHashed(
  keys: usize,
  keyWords: i32,
  textWords: i32,
  hashes: usize,
  skips: usize,
  count: i32,
  firstId: i32,
  slots: usize,
  slotMask: u32,
  next: usize,
): i32 {
  const keyBytes = <usize>keyWords * 8;
  let repeats = 0;
  for (let row = count - 1; row >= 0; row--) {
    if (isNull(skips, row)) continue;
    const id = firstId + row;
    const hash = get<u32>(hashes, row);
    let slot = hash & slotMask;
    while (true) {
      const entry = atomic.load<u64>(slots + <usize>slot * 8);
      const other = <i32>(entry >> 32);
      if (
        entry !== 0 &&
        (<u32>entry !== hash || !sameKey(keys + keyBytes * other, keys + keyBytes * id, keyWords, textWords))
      ) {
        slot = (slot + 1) & slotMask;
      } else if (atomic.cmpxchg<u64>(slots + <usize>slot * 8, entry, <u64>hash | ((<u64>id) << 32)) === entry) {
        set<i32>(next, id, other);
        repeats += <i32>(other !== 0);
        break;
      }
    }
  }
  return repeats;
}

/** How far a value is above `least`, or `size` if it is NULL or not among that many values. */
// @inline
function offsetOf<T>(values: usize, nulls: usize, row: i32, least: i64, size: i32): i32 {
  const offset = <u64>(<i64>get<T>(values, row) - least);
  const inside = select<i32>(<i32>offset, size, offset < <u64>size);
  return nulls === 0 ? inside : select<i32>(size, inside, get<u8>(nulls, row));
}

/** Whether 32 bits can tell the values of a range from all others of a lane. */
// @inline
function fitsFour<T>(least: i64, size: i32): bool {
  return sizeof<T>() <= 4 && least >= i32.MIN_VALUE && least <= <i64>i32.MAX_VALUE - size;
}

/** `offsetOf` for four rows, where `fitsFour`. */
// @inline
function fourOffsets<T>(values: usize, nulls: usize, row: i32, leasts: v128, sizes: v128): v128 {
  const offsets = i32x4.sub(loadFour<T>(values, row), leasts);
  return i32x4.min_u(nulls === 0 ? offsets : v128.or(offsets, i32x4.neg(loadFour<u8>(nulls, row))), sizes);
}

function offsetsOf<T>(values: usize, nulls: usize, count: i32, least: i64, size: i32, out: usize): void {
  if (fitsFour<T>(least, size)) {
    const leasts = i32x4.splat(<i32>least);
    const sizes = i32x4.splat(size);
    for (let row = 0; row < count; row += 4)
      v128.store(out + <usize>row * 4, fourOffsets<T>(values, nulls, row, leasts, sizes));
  } else for (let row = 0; row < count; row++) set<i32>(out, row, offsetOf<T>(values, nulls, row, least, size));
}

/** Writes each integer's place among the `size` values from `least` on: `size` itself if it has none. */
export function keyOffsets(
  lane: i32,
  values: usize,
  nulls: usize,
  count: i32,
  least: i64,
  size: i32,
  out: usize,
): void {
  if (lane === U8) offsetsOf<u8>(values, nulls, count, least, size, out);
  else if (lane === U16) offsetsOf<u16>(values, nulls, count, least, size, out);
  else if (lane === I32) offsetsOf<i32>(values, nulls, count, least, size, out);
  else offsetsOf<i64>(values, nulls, count, least, size, out);
}

function scatteredOf<T>(values: usize, nulls: usize, count: i32, bits: i32, out: usize): void {
  for (let row = 0; row < count; row++) {
    const offset = <i32>((<u64>(<i64>get<T>(values, row)) * 0x9e3779b97f4a7c15) >> (64 - bits));
    set<i32>(out, row, select<i32>(1 << bits, offset, isNull(nulls, row)));
  }
}

/** Writes a hash of `bits` bits for each integer, and 2 ** bits for a NULL. */
export function hashedOffsets(lane: i32, values: usize, nulls: usize, count: i32, bits: i32, out: usize): void {
  if (lane === U8) scatteredOf<u8>(values, nulls, count, bits, out);
  else if (lane === U16) scatteredOf<u16>(values, nulls, count, bits, out);
  else if (lane === I32) scatteredOf<i32>(values, nulls, count, bits, out);
  else scatteredOf<i64>(values, nulls, count, bits, out);
}

/** Sets the bit of each I32 offset below `size`. */
export function setBits(offsets: usize, count: i32, size: i32, bitmap: usize): void {
  for (let row = 0; row < count; row++) {
    const offset = get<i32>(offsets, row);
    const word = bitmap + <usize>(offset >> 5) * 4;
    if (offset < size && (load<u32>(word) & (1 << offset)) === 0) atomic.or<u32>(word, 1 << offset);
  }
}

// @inline
function bitAt(bitmap: usize, offset: u32): u32 {
  return (<u32>load<u8>(bitmap + (offset >> 3)) >> (offset & 7)) & 1;
}

/** Makes a mask of the rows whose I32 offset has its bit set. */
export function testBits(offsets: usize, count: i32, bitmap: usize, out: usize): void {
  const bits = i8x16(1, 2, 4, 8, 16, 32, 64, -128, 0, 0, 0, 0, 0, 0, 0, 0);
  const sevens = i32x4.splat(7);
  let row = 0;
  for (; row + 8 <= count; row += 8) {
    const at = offsets + <usize>row * 4;
    let bytes = v128.load8_splat(bitmap + (load<u32>(at) >> 3));
    bytes = v128.load8_lane(bitmap + (load<u32>(at, 4) >> 3), bytes, 1);
    bytes = v128.load8_lane(bitmap + (load<u32>(at, 8) >> 3), bytes, 2);
    bytes = v128.load8_lane(bitmap + (load<u32>(at, 12) >> 3), bytes, 3);
    bytes = v128.load8_lane(bitmap + (load<u32>(at, 16) >> 3), bytes, 4);
    bytes = v128.load8_lane(bitmap + (load<u32>(at, 20) >> 3), bytes, 5);
    bytes = v128.load8_lane(bitmap + (load<u32>(at, 24) >> 3), bytes, 6);
    bytes = v128.load8_lane(bitmap + (load<u32>(at, 28) >> 3), bytes, 7);
    const places = i16x8.narrow_i32x4_s(v128.and(v128.load(at), sevens), v128.and(v128.load(at, 16), sevens));
    const found = v128.and(bytes, v128.swizzle(bits, i8x16.narrow_i16x8_s(places, places)));
    v128.store64_lane(out + row, i8x16.min_u(found, i8x16.splat(1)), 0);
  }
  for (; row < count; row++) set<u8>(out, row, <u8>bitAt(bitmap, get<u32>(offsets, row)));
}

/**
 * Follows the chains that start at `ids`, from the row at `cursor` on, for at most `perRow` steps each and `limit` in
 * all. Writes each step's probe row and build id, and returns how many. `ids` and the cursor keep what is left to do.
 */
export function followChains(
  ids: usize,
  count: i32,
  next: usize,
  perRow: i32,
  limit: i32,
  cursor: usize,
  rows: usize,
  matches: usize,
): i32 {
  let found = 0;
  let row = load<i32>(cursor);
  for (; row < count; row++) {
    let id = get<i32>(ids, row);
    for (const end = found + min(perRow, limit - found); id !== 0 && found < end; found++) {
      set<i32>(rows, found, row);
      set<i32>(matches, found, id);
      id = get<i32>(next, id);
    }
    set<i32>(ids, row, id);
    if (found === limit && id !== 0) break;
  }
  store<i32>(cursor, row);
  return found;
}

/** Marks every row of the chains that start at `ids`. Whoever marked a row first goes on to the rest. */
export function markChains(ids: usize, count: i32, next: usize, marks: usize): void {
  for (let row = 0; row < count; row++) {
    for (let id = get<i32>(ids, row); id !== 0 && get<u8>(marks, id) === 0; id = get<i32>(next, id))
      set<u8>(marks, id, 1);
  }
}

/** Sets a mask at some I32 indexes, and returns how many of them were set already. */
export function markRows(indexes: usize, count: i32, marks: usize): i32 {
  let repeats = 0;
  for (let row = 0; row < count; row++) {
    const mark = marks + get<i32>(indexes, row);
    repeats += load<u8>(mark);
    store<u8>(mark, 1);
  }
  return repeats;
}
