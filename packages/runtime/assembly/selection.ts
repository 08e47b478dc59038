/** Order statistics of doubles, none of which is NaN, by Hoare's quickselect with a partition that does not branch. */

import { get, set } from './values';

/** Moves the values below the pivot, or with `orEqual` those not above it, to the front. Returns where they end. */
// @inline
function partition(keys: usize, first: i32, end: i32, pivot: f64, orEqual: bool): i32 {
  let front = first;
  for (let index = first; index < end; index++) {
    const key = get<f64>(keys, index);
    set<f64>(keys, index, get<f64>(keys, front));
    set<f64>(keys, front, key);
    front += <i32>(orEqual ? key <= pivot : key < pivot);
  }
  return front;
}

/**
 * Reorders some keys, and writes the two that would stand at `place` and after it if they were sorted. After the last
 * key comes infinity.
 */
export function selectPair(keys: usize, count: i32, place: i32, out: usize): void {
  let first = 0;
  let end = count;
  let above = f64.POSITIVE_INFINITY;
  let random: u64 = count;
  while (true) {
    random = random * 0x5851f42d4c957f2d + 0x14057b7ef767814f;
    const size = <u64>(end - first);
    const a = get<f64>(keys, first + <i32>(((random >> 43) * size) >> 21));
    const b = get<f64>(keys, first + <i32>((((random >> 22) & 0x1fffff) * size) >> 21));
    const c = get<f64>(keys, first + <i32>(size >> 1));
    const pivot = max(min(a, b), min(max(a, b), c));
    const less = partition(keys, first, end, pivot, false);
    if (place < less) {
      end = less;
      above = pivot;
    } else if (less > first) {
      first = less;
    } else {
      // The pivot is the least key, so its copies are set aside.
      first = partition(keys, first, end, pivot, true);
      if (place >= first) continue;
      if (place + 1 < first) above = pivot;
      else for (let index = first; index < end; index++) above = min(above, get<f64>(keys, index));
      store<f64>(out, pivot);
      store<f64>(out, above, 8);
      return;
    }
  }
}

/** Writes whole doubles as i64s. */
export function wholeDoubles(values: usize, count: i32, out: usize): void {
  for (let row = 0; row < count; row++) set<i64>(out, row, <i64>get<f64>(values, row));
}
