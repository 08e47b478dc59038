/** Follows rows through the merges that this process has made. */

import { follow } from '../segment/moves.ts';
import { bitsOf, countRows, noRows, otherRows, type RowBits, rowsOf } from '../segment/row-bits.ts';
import type { Segment } from '../segment/segment.ts';
import type { TableState } from './snapshot.ts';

/**
 * Takes some rows of an earlier state of a table, as segments and the rows of each that are *not* among them, and gives
 * the same rows in that form for the present state. Gives nothing if it no longer has them all, deleted or not.
 */
export function absentAfterMerges(
  absent: ReadonlyMap<Segment, Int32Array>,
  table: TableState,
): ReadonlyMap<Segment, Int32Array> | undefined {
  const current = new Set(table.segments);
  const result = new Map<Segment, Int32Array>();
  /** The rows that have reached each of its segments by merges. */
  const moved = new Map<Segment, RowBits>();
  let rowCount = 0;
  for (const [segment, rows] of absent) {
    if (current.has(segment)) result.set(segment, rows);
    else {
      let [holder, present] = [segment, otherRows(bitsOf(rows, segment.entry.rowCount), segment.entry.rowCount)];
      rowCount += segment.entry.rowCount - rows.length;
      while (!current.has(holder)) {
        if (!holder.successor) return undefined;
        const { segment: next, moves } = holder.successor;
        [holder, present] = [next, follow(present, moves, moved.get(next) ?? noRows(next.entry.rowCount))];
      }
      moved.set(holder, present);
    }
  }
  for (const [segment, present] of moved) {
    rowCount -= countRows(present);
    result.set(segment, rowsOf(otherRows(present, segment.entry.rowCount)));
  }
  return rowCount === 0 ? result : undefined;
}
