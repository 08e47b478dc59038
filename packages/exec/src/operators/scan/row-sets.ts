/** Sets of a table's rows, made from lists of them. Deleted rows are never among them. */

import type { Allocator } from '@ordinaldb/runtime';
import type { TableState } from '@ordinaldb/storage';
import { BLOCK_ROWS, segmentStarts } from '@ordinaldb/storage';
import type { LookupRun } from '../../functions/scalar/search/lookup.ts';
import type { RowSet } from '../../plan/plan.ts';
import { type BlockRows, blocksOf, listedRows, MOST_LISTED_ROWS, rowSet } from './block-rows.ts';
import { liveBlocks } from './prune-blocks.ts';

const BLOCK_WORDS = BLOCK_ROWS / 32;

/** The rows of any of the runs that are also `within` a set. */
export function rowsOfRuns(target: Allocator, table: TableState, runs: readonly LookupRun[], within?: RowSet): RowSet {
  const { buffer, u32 } = target.heap;
  const total = runs.reduce((sum, { count }) => sum + count, 0);
  if (!within?.isSubset && total <= MOST_LISTED_ROWS) {
    const positions = new Int32Array(total);
    let at = 0;
    for (const { start, count, rows } of runs)
      for (let index = rows >>> 2, end = index + count; index < end; index++) positions[at++] = start + u32[index];
    return liveRowsAt(target, table, positions);
  }
  const starts = segmentStarts(table);
  const bitmaps = new Map<number, number>();
  for (const { start, count, rows: address } of runs) {
    const rows = new Int32Array(buffer, address, count);
    for (let index = 0; index < count; ) {
      const first = rows[index] - (rows[index] % BLOCK_ROWS);
      const bitmap = bitmaps.get(start + first) ?? target.zeroed(BLOCK_ROWS / 8);
      bitmaps.set(start + first, bitmap);
      index += target.kernels.setRowBits(address + 4 * index, count - index, first, first + BLOCK_ROWS, bitmap);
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

/** The rows of a set that are not in a subset of it. */
export function rowsExcept(target: Allocator, table: TableState, all: RowSet, subset: RowSet): RowSet {
  const { u32 } = target.heap;
  const taken = new Map(blocksOf(subset)?.map(({ segment, block, bitmap }) => [`${segment} ${block}`, bitmap]));
  const candidates = blocksOf(all) ?? table.segments.flatMap((_, segment) => liveBlocks(table, segment));
  const blocks = candidates.flatMap((allowed): BlockRows[] => {
    const others = taken.get(`${allowed.segment} ${allowed.block}`);
    if (!others) return others === undefined ? [allowed] : [];
    const blockRows = table.segments[allowed.segment].reader.blockRows(allowed.block);
    const bitmap = target.zeroed(BLOCK_ROWS / 8);
    for (let word = 0; word * 32 < blockRows; word++) {
      const ofBlock = -1 >>> Math.max(0, 32 * (word + 1) - blockRows);
      const kept = allowed.bitmap ? u32[(allowed.bitmap >>> 2) + word] : ofBlock;
      u32[(bitmap >>> 2) + word] = kept & ~u32[(others >>> 2) + word];
    }
    return [{ ...allowed, bitmap }];
  });
  return rowSet(all.rowCount - subset.rowCount, blocks);
}

export const rowsAt = (target: Allocator, table: TableState, positions: readonly number[]): RowSet =>
  liveRowsAt(target, table, Int32Array.from(positions));

/** Uses up the positions, which may repeat and be in any order. */
function liveRowsAt(target: Allocator, table: TableState, positions: Int32Array): RowSet {
  let isSorted = true;
  for (let at = 1; at < positions.length && isSorted; at++) isSorted = positions[at - 1] <= positions[at];
  if (!isSorted) positions.sort();
  let [at, count, start] = [0, 0, 0];
  for (const segment of table.segments) {
    const deletions = table.deletions.get(segment);
    const end = start + segment.entry.rowCount;
    for (let last = -1; at < positions.length && positions[at] < end; at++) {
      const position = positions[at];
      if (position !== last && (!deletions || deletions.isLive(position - start))) positions[count++] = position;
      last = position;
    }
    start = end;
  }
  return listedRows(target, table, positions.subarray(0, count));
}
