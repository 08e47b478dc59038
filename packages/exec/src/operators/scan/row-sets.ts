/** Sets of a table's rows, made from lists of them. Deleted rows are never among them. */

import type { Allocator } from '@ordinaldb/runtime';
import type { TableState } from '@ordinaldb/storage';
import { BLOCK_ROWS, segmentStarts } from '@ordinaldb/storage';
import type { LookupRun } from '../../functions/scalar/search/lookup.ts';
import type { RowSet } from '../../plan/plan.ts';
import { type BlockRows, blocksOf, rowSet } from './block-rows.ts';
import { liveBlocks } from './prune-blocks.ts';

const BLOCK_WORDS = BLOCK_ROWS / 32;

/** The rows of any of the runs that are also `within` a set. */
export function rowsOfRuns(target: Allocator, table: TableState, runs: readonly LookupRun[], within?: RowSet): RowSet {
  const { buffer, u32 } = target.heap;
  const starts = segmentStarts(table);
  const bitmaps = new Map<number, number>();
  for (const { start, count, rows: address } of runs) {
    const rows = new Int32Array(buffer, address, count);
    for (let index = 0; index < count; ) {
      const first = rows[index] - (rows[index] % BLOCK_ROWS);
      const bitmap = bitmaps.get(start + first) ?? target.zeroed(BLOCK_ROWS / 8);
      bitmaps.set(start + first, bitmap);
      const base = (bitmap >>> 2) - first / 32;
      for (const end = first + BLOCK_ROWS; index < count && rows[index] < end; index++)
        u32[base + (rows[index] >>> 5)] |= 1 << rows[index];
    }
  }
  let rowCount = 0;
  const candidates = blocksOf(within) ?? table.segments.flatMap((_, segment) => liveBlocks(table, segment));
  const blocks = candidates.flatMap((allowed): BlockRows[] => {
    const { segment, block } = allowed;
    const bitmap = bitmaps.get(starts[segment] + block * BLOCK_ROWS);
    if (!bitmap) return [];
    if (allowed.bitmap)
      for (let word = 0; word < BLOCK_WORDS; word++) u32[(bitmap >>> 2) + word] &= u32[(allowed.bitmap >>> 2) + word];
    const count = target.kernels.countBitmap(bitmap, table.segments[segment].reader.blockRows(block));
    rowCount += count;
    return count > 0 ? [{ segment, block, bitmap }] : [];
  });
  return rowSet(rowCount, blocks);
}

export function rowsAt(target: Allocator, table: TableState, positions: readonly number[]): RowSet {
  const sorted = Int32Array.from(positions).sort();
  const starts = segmentStarts(table);
  const runs: LookupRun[] = [];
  for (let [segment, first, end] = [0, 0, 0]; first < sorted.length; segment++, first = end) {
    while (sorted[end] < starts[segment + 1]) end++;
    const rows = sorted.slice(first, end).map((position) => position - starts[segment]);
    if (end > first) runs.push({ start: starts[segment], count: rows.length, rows: target.store(rows), values: 0 });
  }
  return rowsOfRuns(target, table, runs);
}
