/** Rows by their positions: the rows of all earlier segments of the table, deleted or not, plus their own number. */

import type { TableState } from '@ordinaldb/storage';

/** The position of each segment's first row, and then the position after the last. */
export function segmentStarts({ segments }: TableState): number[] {
  const starts = [0];
  for (const { entry } of segments) starts.push(starts[starts.length - 1] + entry.rowCount);
  return starts;
}
