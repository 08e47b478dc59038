/** Aggregates that depend on how a range's values rank. */

import type { Workspace } from '@ordinaldb/runtime';
import { integers, NO_ROW, type Ranges, type Ranking } from './arrays.ts';

/**
 * For each range, a row with the value that would stand at `placeOf(length)` if the range were sorted.
 *
 * This is a wavelet matrix that is never stored. From the ranks' highest bit down, rows are stably split by the bit,
 * and each range follows the half that holds its answer: a pass over rows and ranges for each bit.
 */
export function rowsAtPlace(
  space: Workspace,
  { ranks, rows }: Ranking,
  ranges: Ranges,
  placeOf: (length: number) => number,
): Int32Array {
  const [count, { length }] = [ranges.starts.length, ranks];
  const [lows, highs, places] = [0, 1, 2].map(() => integers(space, count));
  const zerosBefore = integers(space, length + 1);
  let [current, next] = [integers(space, length), integers(space, length)];
  current.set(ranks);
  lows.set(ranges.starts);
  highs.set(ranges.ends);
  for (let range = 0; range < count; range++) places[range] = placeOf(highs[range] - lows[range]);

  for (let bit = 31 - Math.clz32(rows.length); bit >= 0; bit--) {
    const bounds = [lows.byteOffset, highs.byteOffset, places.byteOffset] as const;
    space.kernels.splitRanks(
      current.byteOffset,
      length,
      bit,
      next.byteOffset,
      zerosBefore.byteOffset,
      ...bounds,
      count,
    );
    [current, next] = [next, current];
  }
  for (let range = 0; range < count; range++)
    places[range] = lows[range] < highs[range] ? rows[current[lows[range]]] : NO_ROW;
  return places;
}

/**
 * For ranges that either start together or do not overlap: for each row, where its value first occurs since the start.
 */
export function firstOccurrences(space: Workspace, { ranks, rows }: Ranking, { starts }: Ranges): Int32Array {
  const firsts = integers(space, ranks.length);
  const seenAt = integers(space, rows.length).fill(NO_ROW);
  for (let row = 0, range = 0, start = 0; row < ranks.length; row++) {
    for (; range < starts.length && starts[range] <= row; range++) start = starts[range];
    if (seenAt[ranks[row]] < start) seenAt[ranks[row]] = row;
    firsts[row] = seenAt[ranks[row]];
  }
  return firsts;
}

/** For such ranges, a row with each one's most frequent value: of several, that which occurs first. */
export function commonestRows(space: Workspace, ranking: Ranking, ranges: Ranges): Int32Array {
  const firsts = firstOccurrences(space, ranking, ranges);
  const counts = integers(space, firsts.length);
  const rows = integers(space, ranges.starts.length);
  const leaders = integers(space, firsts.length);
  for (let range = 0, row = 0; range < rows.length; range++) {
    const [start, end] = [ranges.starts[range], ranges.ends[range]];
    for (row = Math.max(row, start); row < end; row++) {
      const [first, leader] = [firsts[row], row > start ? leaders[row - 1] : row];
      leaders[row] = (++counts[first] - counts[leader] || leader - first) >= 0 ? first : leader;
    }
    rows[range] = start < end ? leaders[end - 1] : NO_ROW;
  }
  return rows;
}
