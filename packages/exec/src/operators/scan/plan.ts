/** What a scan reads, and finding its matches ahead of time. */

import { isBytes, itemType } from '@ordinaldb/columns';
import { Lease } from '@ordinaldb/runtime';
import { liveRowCount, segmentStarts, type TableState } from '@ordinaldb/storage';
import { BATCH_ROWS } from '../../expression/batch.ts';
import type { Pipeline } from '../../pipeline/pipeline.ts';
import type { Scheduler } from '../../pipeline/scheduler.ts';
import { markUnbounded } from '../../pipeline/unbounded.ts';
import type { RowSet, Scan } from '../../plan/plan.ts';
import { type BlockRows, rowSet } from './block-rows.ts';
import { matchGathered } from './gathered-rows.ts';
import { matchTask } from './match.ts';
import { candidateBlocks, deletedIn, liveBlocks, passesWhole } from './prune-blocks.ts';

const BITMAP_SLAB_BYTES = 2 ** 18;
/** Reading a block for a few of its rows costs about as much as this many rows. */
const ROWS_PER_BLOCK_READ = 1024;

function pipelineOf(
  table: TableState,
  { columns, weight, position }: Scan,
  blocks: readonly BlockRows[],
  rowCount: number,
  batchRows: number,
): Pipeline {
  const morsels = new Uint32Array(3 * blocks.length);
  for (const [index, { segment, block, bitmap }] of blocks.entries()) morsels.set([segment, block, bitmap], 3 * index);
  const segments = table.segments.map(({ reader }) => reader.handle);
  const starts = segmentStarts(table);
  const bytes = weight
    ? 0
    : textBytes(table, columns, blocks) * Math.min(1, rowCount / Math.max(1, rowsIn(table, blocks)));
  return {
    source: { kind: 'blocks', columns, weight, position, segments, starts, morsels, batchRows, bytes },
    steps: [],
    rowCount,
  };
}

/** The bytes of the texts in some blocks, but for those in dictionaries. */
function textBytes(table: TableState, columns: Scan['columns'], blocks: readonly BlockRows[]): number {
  let bytes = 0;
  for (const { source } of columns.filter(({ column }) => isBytes(itemType(column.type)))) {
    for (const { segment, block } of blocks) {
      const { chunk, pages = [] } = table.segments[segment].reader.column(source).footer.blocks[block];
      for (const [, , size] of [chunk, ...pages]) bytes += size;
    }
  }
  return bytes;
}

function rowsIn(table: TableState, blocks: readonly BlockRows[]): number {
  return blocks.reduce((sum, { segment, block }) => sum + table.segments[segment].reader.blockRows(block), 0);
}

/**
 * Sorted dictionaries are read side by side, the first batch of each before the second of any. Their global ids then
 * rise together, and the counts that they add to stay in the processor's cache. A dictionary's counts include
 * deleted rows, so a segment that has any is read by its rows.
 */
function termPipeline(table: TableState, scan: Scan): Pipeline {
  let rowCount = 0;
  const blocks = table.segments.flatMap((one, segment) => {
    const dictionary = table.deletions.has(one) ? undefined : one.reader.column(scan.columns[0].source).dictionary;
    rowCount += dictionary?.size ?? one.entry.rowCount;
    const morsels = dictionary
      ? Array.from({ length: Math.ceil(dictionary.size / BATCH_ROWS) }, (_, block) => ({ segment, block, bitmap: 0 }))
      : liveBlocks(table, segment);
    return morsels.map((morsel) => ({ ...morsel, progress: morsel.block / morsels.length }));
  });
  blocks.sort((left, right) => left.progress - right.progress);
  return pipelineOf(table, scan, blocks, rowCount, BATCH_ROWS);
}

export function scanPipeline(table: TableState, scan: Scan, batchRows: number): Pipeline {
  if (scan.weight) return termPipeline(table, scan);
  const blocks = candidateBlocks(table, scan);
  const rowCount = Math.min(
    rowsIn(table, blocks),
    (scan.within?.rowCount ?? Number.POSITIVE_INFINITY) + blocks.length * ROWS_PER_BLOCK_READ,
  );
  const pipeline = pipelineOf(table, scan, blocks, rowCount, batchRows);
  return scan.filter ? { ...pipeline, steps: [{ kind: 'filter', predicate: scan.filter }] } : pipeline;
}

export async function findMatches(scheduler: Scheduler, table: TableState, scan: Scan): Promise<RowSet> {
  const { filter, within } = scan;
  if (!filter) return within ?? { rowCount: liveRowCount(table) };
  const few = within?.isSubset && (await matchGathered(scheduler, table, scan));
  if (few) return few;
  const { arena } = scheduler;
  const all = candidateBlocks(table, scan);
  // Blocks that pass whole are not read, which is how deleting by time drops old segments unseen.
  const isSettled = within?.isSubset ? () => false : passesWhole(table, scan, filter);
  const candidates = all.filter((rows) => !isSettled(rows));
  const memory = new Lease(arena, BITMAP_SLAB_BYTES);
  const bitmaps = Uint32Array.from(candidates, (rows) => memory.allocate(rowsIn(table, [rows]) / 8));
  const counts = arena.zeroed(candidates.length * 4);
  const pipeline = pipelineOf(table, scan, candidates, rowsIn(table, candidates), scheduler.batchRows);
  if (candidates.length > 0)
    await scheduler.share(matchTask, [markUnbounded(pipeline, [filter])], { filter, bitmaps, counts });

  let [index, rowCount] = [-1, 0];
  const blocks = all.flatMap((rows) => {
    const blockRows = rowsIn(table, [rows]);
    if (rows !== candidates[index + 1]) {
      rowCount += blockRows - deletedIn(table, rows);
      return rows;
    }
    const count = arena.heap.u32[(counts >>> 2) + ++index];
    rowCount += count;
    return count === 0 ? [] : { ...rows, bitmap: count === blockRows ? 0 : bitmaps[index] };
  });
  return rowSet(rowCount, blocks);
}
