/** Where the rows of a set lie. A plan has only the set's handle, and so no address. */

import { type Allocator, assert } from '@ordinaldb/runtime';
import { BLOCK_ROWS, segmentStarts, type TableState } from '@ordinaldb/storage';
import type { RowSet } from '../../plan/plan.ts';

export interface BlockRows {
  /** An index into the table's segments. */
  readonly segment: number;
  readonly block: number;
  /** The address of a bit for each row, or 0 for all of them. */
  readonly bitmap: number;
}

/** The most rows that are ever listed by their positions. */
export const MOST_LISTED_ROWS = 32_768;

/** A set is made in one of these forms, and gets the other at first need. */
interface Forms {
  blocks: readonly BlockRows[] | (() => BlockRows[]);
  positions?: Int32Array;
}

const formsBySet = new WeakMap<RowSet, Forms>();

function setOf(rowCount: number, forms: Forms): RowSet {
  const rows = { rowCount, isSubset: true } as const;
  formsBySet.set(rows, forms);
  return rows;
}

export const rowSet = (rowCount: number, blocks: readonly BlockRows[]): RowSet => setOf(rowCount, { blocks });

/** The rows at some ascending positions. Their bitmaps, if they are ever needed, go to `target`. */
export const listedRows = (target: Allocator, table: TableState, positions: Int32Array): RowSet =>
  setOf(positions.length, { positions, blocks: () => blocksAt(target, table, positions) });

/** The blocks that have any of the rows, unless they are all of the table's. */
export function blocksOf(rows: RowSet | undefined): readonly BlockRows[] | undefined {
  if (!rows?.isSubset) return undefined;
  const forms = formsBySet.get(rows);
  assert(forms || rows.rowCount === 0, 'a set of rows is one that this engine made');
  if (typeof forms?.blocks === 'function') forms.blocks = forms.blocks();
  return forms?.blocks ?? [];
}

/** The ascending positions of a subset's rows, unless they are more than so many, or are known as those of one block. */
export function positionsOf(table: TableState, rows: RowSet, most: number): Int32Array | undefined {
  const forms = formsBySet.get(rows);
  if (!forms || rows.rowCount > Math.min(most, MOST_LISTED_ROWS)) return undefined;
  if (forms.positions) return forms.positions;
  if (forms.blocks.length <= 1) return undefined;
  const starts = segmentStarts(table);
  const positions = new Int32Array(rows.rowCount);
  let count = 0;
  for (const { segment, block, bitmap } of forms.blocks as readonly BlockRows[]) {
    const { reader, heap } = table.segments[segment];
    const [start, length] = [starts[segment] + block * BLOCK_ROWS, reader.blockRows(block)];
    for (let first = 0; first < length; first += 32) {
      for (let word = bitmap ? heap.u32[(bitmap >>> 2) + (first >>> 5)] | 0 : -1; word !== 0; word &= word - 1) {
        const row = first + 31 - Math.clz32(word & -word);
        if (row < length) positions[count++] = start + row;
      }
    }
    // A count may be only an estimate.
    if (count > positions.length) return undefined;
  }
  forms.positions = positions.subarray(0, count);
  return forms.positions;
}

function blocksAt(target: Allocator, table: TableState, positions: Int32Array): BlockRows[] {
  const { u32 } = target.heap;
  const starts = segmentStarts(table);
  const blocks: BlockRows[] = [];
  for (let at = 0, segment = 0; at < positions.length; ) {
    while (positions[at] >= starts[segment + 1]) segment++;
    const block = Math.floor((positions[at] - starts[segment]) / BLOCK_ROWS);
    const start = starts[segment] + block * BLOCK_ROWS;
    const bitmap = target.zeroed(BLOCK_ROWS / 8);
    for (const end = Math.min(start + BLOCK_ROWS, starts[segment + 1]); positions[at] < end; at++)
      u32[(bitmap >>> 2) + ((positions[at] - start) >>> 5)] |= 1 << (positions[at] - start);
    blocks.push({ segment, block, bitmap });
  }
  return blocks;
}
