/**
 * Ordinal maps: id = anchors[(ordinal + 15) >> 4] + deltas[ordinal].
 *
 * Sixteen neighbouring terms share an anchor, their least id, so that a delta is mostly one byte.
 * Ordinal 0, NULL, has an anchor to itself.
 */

import { U8, U16 } from '../src/kernels/constants';
import { get, loadFour, set } from './values';

/** Writes the anchors, leaves the deltas in `ids`, and returns the greatest delta. */
export function anchorIds(ids: usize, count: i32, anchors: usize): i32 {
  let greatest = 0;
  set<i32>(anchors, 0, 0);
  for (let first = 1; first < count; first += 16) {
    const end = min(first + 16, count);
    let anchor = i32.MAX_VALUE;
    for (let ordinal = first; ordinal < end; ordinal++) anchor = min(anchor, get<i32>(ids, ordinal));
    set<i32>(anchors, (first + 15) >> 4, anchor);
    for (let ordinal = first; ordinal < end; ordinal++) {
      set<i32>(ids, ordinal, get<i32>(ids, ordinal) - anchor);
      greatest = max(greatest, get<i32>(ids, ordinal));
    }
  }
  return greatest;
}

// @inline
function idOf<Ordinal, Delta>(ordinals: usize, row: i32, anchors: usize, deltas: usize): i32 {
  const ordinal = <i32>get<Ordinal>(ordinals, row);
  return get<i32>(anchors, (ordinal + 15) >> 4) + <i32>get<Delta>(deltas, ordinal);
}

function mapWith<Ordinal, Delta>(ordinals: usize, count: i32, anchors: usize, deltas: usize, out: usize): void {
  const steps = i32x4(0, 1, 2, 3);
  let row = 0;
  for (; row + 4 <= count; row += 4) {
    const four = ordinals + <usize>row * sizeof<Ordinal>();
    const ids = out + <usize>row * 4;
    const first = <i32>load<Ordinal>(four);
    // A dictionary's own terms come in order, so most fours have neighbouring deltas.
    if (!v128.any_true(v128.xor(loadFour<Ordinal>(four, 0), i32x4.add(i32x4.splat(first), steps)))) {
      const anchor = (first + 15) >> 4;
      const areLater = i32x4.gt_s(i32x4.add(i32x4.splat((first + 15) & 15), steps), i32x4.splat(15));
      const own = v128.bitselect(
        i32x4.splat(get<i32>(anchors, anchor + 1)),
        i32x4.splat(get<i32>(anchors, anchor)),
        areLater,
      );
      v128.store(ids, i32x4.add(own, loadFour<Delta>(deltas, first)));
    } else {
      store<i32>(ids, idOf<Ordinal, Delta>(four, 0, anchors, deltas));
      store<i32>(ids, idOf<Ordinal, Delta>(four, 1, anchors, deltas), 4);
      store<i32>(ids, idOf<Ordinal, Delta>(four, 2, anchors, deltas), 8);
      store<i32>(ids, idOf<Ordinal, Delta>(four, 3, anchors, deltas), 12);
    }
  }
  for (; row < count; row++) set<i32>(out, row, idOf<Ordinal, Delta>(ordinals, row, anchors, deltas));
}

function mapOf<Ordinal>(ordinals: usize, count: i32, anchors: usize, deltaLane: i32, deltas: usize, out: usize): void {
  if (deltaLane === U8) mapWith<Ordinal, u8>(ordinals, count, anchors, deltas, out);
  else if (deltaLane === U16) mapWith<Ordinal, u16>(ordinals, count, anchors, deltas, out);
  else mapWith<Ordinal, i32>(ordinals, count, anchors, deltas, out);
}

export function mapOrdinals(
  lane: i32,
  ordinals: usize,
  count: i32,
  anchors: usize,
  deltaLane: i32,
  deltas: usize,
  out: usize,
): void {
  if (lane === U8) mapOf<u8>(ordinals, count, anchors, deltaLane, deltas, out);
  else if (lane === U16) mapOf<u16>(ordinals, count, anchors, deltaLane, deltas, out);
  else mapOf<i32>(ordinals, count, anchors, deltaLane, deltas, out);
}

/** Adds `offset` to each i32 code but 0, which stays NULL. */
export function offsetCodes(codes: usize, count: i32, offset: i32, out: usize): void {
  const offsets = i32x4.splat(offset);
  for (let at = 0; at < count * 4; at += 16) {
    const four = v128.load(codes + at);
    v128.store(out + at, v128.andnot(i32x4.add(four, offsets), i32x4.eq(four, i32x4.splat(0))));
  }
}

// @inline
function countCode<T>(codes: usize, row: i32, counts: usize): void {
  const count = counts + <usize>get<T>(codes, row) * 4;
  store<i32>(count, load<i32>(count) + 1);
}

function countOf<T>(codes: usize, count: i32, counts: usize): void {
  let row = 0;
  for (; row + 4 <= count; row += 4) {
    const four = codes + <usize>row * sizeof<T>();
    countCode<T>(four, 0, counts);
    countCode<T>(four, 1, counts);
    countCode<T>(four, 2, counts);
    countCode<T>(four, 3, counts);
  }
  for (; row < count; row++) countCode<T>(codes, row, counts);
}

/** Adds the rows of each code to its i32. */
export function countCodes(lane: i32, codes: usize, count: i32, counts: usize): void {
  if (lane === U8) countOf<u8>(codes, count, counts);
  else if (lane === U16) countOf<u16>(codes, count, counts);
  else countOf<i32>(codes, count, counts);
}
