/** What every kernel needs to read and order one value. */

// @inline
export function get<T>(array: usize, index: i32): T {
  return load<T>(array + <usize>index * sizeof<T>());
}

// @inline
export function set<T>(array: usize, index: i32, value: T): void {
  store<T>(array + <usize>index * sizeof<T>(), value);
}

// @inline
export function isNull(nulls: usize, row: i32): bool {
  return nulls !== 0 && get<u8>(nulls, row) !== 0;
}

// @inline
export function span(start: usize, length: i32): u64 {
  return <u64>start | ((<u64>length) << 32);
}

// @inline
export function startOf(packed: u64): usize {
  return <usize>packed;
}

// @inline
export function lengthOf(packed: u64): i32 {
  return <i32>(packed >> 32);
}

/** A signed integer in the order of the doubles, in which -0 is 0 and every NaN is one greatest value. */
// @inline
export function rankOfDouble(value: f64): i64 {
  const bits = reinterpret<i64>(select<f64>(f64.NaN, value + 0, isNaN(value)));
  return bits ^ ((bits >> 63) & i64.MAX_VALUE);
}

// @inline
export function doubleOfRank(rank: i64): f64 {
  return reinterpret<f64>(rank ^ ((rank >> 63) & i64.MAX_VALUE));
}

// @inline
export function rankAt<T>(values: usize, row: i32): i64 {
  if (isFloat<T>()) return rankOfDouble(get<f64>(values, row));
  return <i64>get<T>(values, row);
}

/** Up to eight bytes as a number in the order of the bytes. */
// @inline
export function prefixOf(start: usize, length: i32): u64 {
  const word = load<u64>(start);
  return bswap<u64>(length >= 8 ? word : word & (((<u64>1) << (<u64>length * 8)) - 1));
}

/** How many leading bytes are the same, up to `limit`. */
// @inline
export function commonPrefix(left: usize, right: usize, limit: i32): i32 {
  let same = 0;
  while (same < limit) {
    const different = ~i8x16.bitmask(i8x16.eq(v128.load(left + same), v128.load(right + same)));
    const run = ctz<i32>(different);
    same += run;
    if (run < 16) break;
  }
  return min(same, limit);
}

/** Negative, zero or positive. */
// @inline
export function compareTexts(left: u64, right: u64): i32 {
  const limit = min(lengthOf(left), lengthOf(right));
  const same = commonPrefix(startOf(left), startOf(right), limit);
  if (same === limit) return lengthOf(left) - lengthOf(right);
  return <i32>load<u8>(startOf(left) + same) - <i32>load<u8>(startOf(right) + same);
}

// @inline
export function compareWide(left: usize, right: usize): i32 {
  const leftHigh = load<i64>(left, 8);
  const rightHigh = load<i64>(right, 8);
  if (leftHigh !== rightHigh) return leftHigh < rightHigh ? -1 : 1;
  return <i32>(load<u64>(left) > load<u64>(right)) - <i32>(load<u64>(left) < load<u64>(right));
}

/** Copies in whole registers, so it may write 15 bytes too many. `memory.copy` is a slow call on shared memory. */
// @inline
export function copyShort(to: usize, from: usize, length: i32): void {
  for (let done = 0; done < length; done += 16) v128.store(to + done, v128.load(from + done));
}

/** Four integers as i32s. An i64 gives its low half. */
// @inline
export function loadFour<T>(values: usize, row: i32): v128 {
  if (sizeof<T>() === 4) return v128.load(values + <usize>row * 4);
  if (sizeof<T>() === 2) return v128.load16x4_u(values + <usize>row * 2);
  if (sizeof<T>() === 1) return i32x4.extend_low_i16x8_u(v128.load8x8_u(values + <usize>row));
  const at = values + <usize>row * 8;
  return v128.shuffle<i32>(v128.load(at), v128.load(at, 16), 0, 2, 4, 6);
}

/** Whether two keys of a hash table are equal. The first `textWords` of their words are spans of text. */
// @inline
export function sameKey(left: usize, right: usize, keyWords: i32, textWords: i32): bool {
  if (keyWords === 1 && textWords === 0) return load<u64>(left) === load<u64>(right);
  for (let word = textWords; word < keyWords; word++) if (get<u64>(left, word) !== get<u64>(right, word)) return false;
  for (let word = 0; word < textWords; word++) {
    const a = get<u64>(left, word);
    const b = get<u64>(right, word);
    if (lengthOf(a) !== lengthOf(b) || commonPrefix(startOf(a), startOf(b), lengthOf(a)) !== lengthOf(a)) return false;
  }
  return true;
}
