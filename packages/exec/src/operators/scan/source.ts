/** The sources that read: a table's blocks, and its dictionaries. */

import { coded, flat, INTEGER, invert, selectBits, sequence, slice, type Vector, valuesOf } from '@ordinaldb/columns';
import { I32, U8, type Workspace } from '@ordinaldb/runtime';
import { BLOCK_ROWS, readerOf, type SegmentDictionary, type SegmentHandle } from '@ordinaldb/storage';
import { BATCH_ROWS, Batch } from '../../expression/batch.ts';
import type { RangeReader, RowRange } from '../../pipeline/stream.ts';
import type { Column, ColumnId } from '../../plan/expression.ts';
import type { Scan } from '../../plan/plan.ts';

export interface BlockSource extends Pick<Scan, 'columns' | 'weight' | 'position'> {
  readonly kind: 'blocks';
  readonly segments: readonly SegmentHandle[];
  /** The position of each one's first row. */
  readonly starts: readonly number[];
  /** Three numbers a morsel: those of `BlockRows`. With a `weight`, a dictionary's "block" is a batch of terms. */
  readonly morsels: Uint32Array;
  /** About how many bytes of text it reads. */
  readonly bytes: number;
  /** The most rows in a batch. */
  readonly batchRows: number;
}

/** Up to this share of a block's rows are fetched from the pages of a paged column. For more, its block is read. */
const FETCHED_SHARE = 1 / 16;

export function blockReader(space: Workspace, source: BlockSource): RangeReader {
  const { columns, weight, position, segments, starts, morsels } = source;
  const sources = new Map(columns.map(({ column, source }) => [column.id, source]));
  return (morsel) => {
    const [segment, block, bitmap] = morsels.subarray(3 * morsel, 3 * morsel + 3);
    const reader = readerOf(space.heap, segments[segment]);
    const dictionary = weight && !bitmap && reader.column(columns[0].source).dictionary;
    if (dictionary) return [termRange(space, dictionary, block, weight)];

    const blockRows = reader.blockRows(block);
    const run = (first: number, length: number): Batch =>
      new Batch(space, length, (id) => {
        if (id === position?.id) return sequence(space, starts[segment] + block * BLOCK_ROWS + first, length);
        if (id === weight?.id) return flat(U8, invert(space, space.zeroed(length), length), length);
        return slice(reader.readBlock(space, sources.get(id) as number, block), first, length);
      });
    if (!bitmap) return [{ length: blockRows, batch: run }];

    const selected = selectBits(space, bitmap, blockRows);
    const isSparse = selected.length <= blockRows * FETCHED_SHARE;
    const paged = columns.filter(({ source }) => reader.isPaged(source)).map(({ column }) => column);
    const fetched = new Set(isSparse ? [...paged, ...(position ? [position] : [])].map(({ id }) => id) : []);
    const batch = (first: number, length: number): Batch => {
      const rows = slice(selected, first, length);
      const gathered = run(0, blockRows).keep(rows);
      if (fetched.size === 0) return gathered;
      const inBlock = new Int32Array(space.heap.buffer, rows.address, length);
      const fetch = (id: ColumnId): Vector => {
        if (id !== position?.id) return reader.readRows(space, sources.get(id) as number, block, inBlock);
        const start = starts[segment] + block * BLOCK_ROWS;
        return flat(I32, space.store(inBlock.map((row) => start + row)), length);
      };
      return gathered.beside(new Batch(space, length, fetch), fetched);
    };
    return [{ length: selected.length, batch }];
  };
}

/** Some of a dictionary's terms, each with its number of rows. NULL is one of them if any row has it. */
function termRange(space: Workspace, dictionary: SegmentDictionary, index: number, weight: Column): RowRange {
  const counts = dictionary.counts(space);
  const hasNull = index === 0 && valuesOf(space, slice(counts, 0, 1), INTEGER)[0] !== 0;
  const first = Math.max(index * BATCH_ROWS, hasNull ? 0 : 1);
  return {
    length: Math.min((index + 1) * BATCH_ROWS, dictionary.size) - first,
    batch: (offset, length) =>
      new Batch(space, length, (id) =>
        id === weight.id
          ? slice(counts, first + offset, length)
          : coded(sequence(space, first + offset, length), dictionary, hasNull),
      ),
  };
}
