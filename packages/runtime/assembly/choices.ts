/**
 * States that remember the row with the best key.
 *
 *   state := standing:u8 ... row:u32 key ...
 *
 * A higher standing wins whatever the keys, and 0 is a state of no rows. `row` is 0 between calls. Keys are in the lane
 * I64, F64, I128 or SPAN. A `sign` of 1 prefers the greater key, and -1 the lesser.
 */

import { F64, I64, I128 } from '../src/kernels/constants';
import { compareTexts, compareWide, copyShort, get, isNull, lengthOf, rankOfDouble, set, startOf } from './values';

// @inline
function compareAt(lane: i32, left: usize, right: usize): i32 {
  if (lane === I128) return compareWide(left, right);
  if (lane > F64) return compareTexts(load<u64>(left), load<u64>(right));
  const a = lane === I64 ? load<i64>(left) : rankOfDouble(load<f64>(left));
  const b = lane === I64 ? load<i64>(right) : rankOfDouble(load<f64>(right));
  return <i32>(a > b) - <i32>(a < b);
}

/** Brings states into the processor's cache. Reads that decide nothing can all wait for memory at once. */
export function touchGroups(groups: usize, offset: i32, stateBytes: i32, count: i32): i32 {
  let bits = 0;
  for (let row = 0; row < count; row++) {
    const state = get<usize>(groups, row) + offset;
    bits |= load<i32>(state) | load<i32>(state + stateBytes - 4);
  }
  return bits;
}

/** Whether a candidate replaces a state's row. */
// @inline
function beats(state: usize, standing: i32, key: usize, lane: i32, sign: i32, winsTies: bool): bool {
  const own = <i32>load<u8>(state);
  return standing === own ? compareAt(lane, key, state + 8) * sign + <i32>winsTies > 0 : standing > own;
}

// @inline
function winnersIn(
  groups: usize,
  offset: i32,
  lane: i32,
  keys: usize,
  nulls: usize,
  count: i32,
  sign: i32,
  nullStanding: i32,
  winsTies: bool,
  winners: usize,
): i32 {
  let leaders = 0;
  for (let row = 0; row < count; row++) {
    const state = get<usize>(groups, row) + offset;
    const standing = isNull(nulls, row) ? nullStanding : 2;
    const key = keys + <usize>row * (lane === I128 ? 16 : 8);
    if (!beats(state, standing, key, lane, sign, winsTies)) continue;
    if (load<i32>(state, 4) === 0) set<usize>(winners, leaders++, state);
    store<u8>(state, <u8>standing);
    store<i32>(state, row + 1, 4);
    store<u64>(state, load<u64>(key), 8);
    if (lane === I128) store<u64>(state, load<u64>(key, 8), 16);
  }
  for (let index = 0; index < leaders; index++) {
    const state = get<usize>(winners, index);
    set<i32>(winners, index, load<i32>(state, 4) - 1);
    store<i32>(state, 0, 4);
  }
  return leaders;
}

/**
 * Lists the rows that are now the best of their groups, one for each at most, and returns how many. A row with a key
 * has the standing 2, and one without has `nullStanding` and zeros for a key. Texts are left where they lie.
 */
export function findWinners(
  groups: usize,
  offset: i32,
  lane: i32,
  keys: usize,
  nulls: usize,
  count: i32,
  sign: i32,
  nullStanding: i32,
  winsTies: bool,
  winners: usize,
): i32 {
  // Integers, the commonest keys, get a loop that tests no lane.
  if (lane === I64) return winnersIn(groups, offset, I64, keys, nulls, count, sign, nullStanding, winsTies, winners);
  return winnersIn(groups, offset, lane, keys, nulls, count, sign, nullStanding, winsTies, winners);
}

/** Copies the state at each address of `from` over that at the same place of `into`, in turn, if it is the better. */
export function combineChoices(
  into: usize,
  from: usize,
  offset: i32,
  stateBytes: i32,
  lane: i32,
  count: i32,
  sign: i32,
  winsTies: bool,
): void {
  for (let pair = 0; pair < count; pair++) {
    const target = get<usize>(into, pair) + offset;
    const source = get<usize>(from, pair) + offset;
    const standing = <i32>load<u8>(source);
    if (standing === 0 || !beats(target, standing, source + 8, lane, sign, winsTies)) continue;
    for (let word = 0; word < stateBytes >> 3; word++) set<u64>(target, word, get<u64>(source, word));
  }
}

// @inline
function copyKey(lane: i32, to: usize, from: usize): void {
  store<u64>(to, load<u64>(from));
  if (lane === I128) store<u64>(to, load<u64>(from, 8), 8);
}

/**
 * Lists the rows that may be among the `most` best of their groups, and returns how many. Each time a group has taken
 * that many, the worst of them is the bar that later rows must beat. Texts are left where they lie.
 *
 *   state := taken:u32 hasBar:u32 bar:16 worst:16
 */
export function findContenders(
  groups: usize,
  offset: i32,
  lane: i32,
  keys: usize,
  count: i32,
  sign: i32,
  most: i32,
  contenders: usize,
): i32 {
  const width = lane === I128 ? 16 : 8;
  // Where keys improve from row to row, as times do, every row would beat the bar. Going backwards, a tie beats it.
  const goesBack = count > 1 && compareAt(lane, keys + <usize>(count - 1) * width, keys) * sign > 0;
  let found = 0;
  for (let turn = 0; turn < count; turn++) {
    const row = goesBack ? count - 1 - turn : turn;
    const state = get<usize>(groups, row) + offset;
    const key = keys + <usize>row * width;
    if (load<i32>(state, 4) !== 0 && compareAt(lane, key, state + 8) * sign + <i32>goesBack <= 0) continue;
    set<i32>(contenders, found++, row);
    const taken = load<i32>(state) + 1;
    if (taken === 1 || compareAt(lane, key, state + 24) * sign < 0) copyKey(lane, state + 24, key);
    store<i32>(state, taken % most);
    if (taken < most) continue;
    store<i32>(state, 1, 4);
    copyKey(lane, state + 8, state + 24);
  }
  for (let low = 0, high = found - 1; goesBack && low < high; low++, high--) {
    const row = get<i32>(contenders, low);
    set<i32>(contenders, low, get<i32>(contenders, high));
    set<i32>(contenders, high, row);
  }
  return found;
}

/** A text that has outgrown its room gets a quarter more than it needs, in whole registers. */
// @inline
function roomLacked(text: usize): u32 {
  const length = load<u32>(text, 4);
  return length > load<u32>(text, 12) ? (length + (length >> 2) + 15) & ~15 : 0;
}

/** How many bytes `ownTexts` needs. */
export function roomForTexts(groups: usize, offset: i32, count: i32): f64 {
  let total: u64 = 0;
  for (let row = 0; row < count; row++) total += roomLacked(get<usize>(groups, row) + offset);
  return <f64>total;
}

/**
 * Copies the text that each of some groups points to into room of its own, which it takes from `spare` if need be.
 *
 *   text := span room:u32 roomBytes:u32
 */
export function ownTexts(groups: usize, offset: i32, count: i32, spare: usize): void {
  let next = spare;
  for (let row = 0; row < count; row++) {
    const text = get<usize>(groups, row) + offset;
    const lacked = roomLacked(text);
    if (lacked > 0) {
      store<u32>(text, <u32>next, 8);
      store<u32>(text, lacked, 12);
      next += lacked;
    }
    copyShort(load<usize>(text, 8), startOf(load<u64>(text)), lengthOf(load<u64>(text)));
    store<u32>(text, load<u32>(text, 8));
  }
}

/** Writes a mask, which may be 0, to a byte of each of some groups. */
export function writeFlags(groups: usize, offset: i32, count: i32, mask: usize): void {
  for (let row = 0; row < count; row++) store<u8>(get<usize>(groups, row) + offset, <u8>isNull(mask, row));
}
