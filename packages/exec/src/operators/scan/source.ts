/** The sources that read: a table's blocks, and its dictionaries. */

import { coded, flat, INTEGER, invert, selectBits, sequence, slice, valuesOf } from '@ordinaldb/columns';
import { U8, type Workspace } from '@ordinaldb/runtime';
import { BLOCK_ROWS, readerOf, type SegmentDictionary, type SegmentHandle } from '@ordinaldb/storage';
import { BATCH_ROWS, Batch } from '../../expression/batch.ts';
import type { Reader } from '../../pipeline/pipeline.ts';
import type { Column } from '../../plan/expression.ts';
import type { Scan } from '../../plan/plan.ts';

export interface BlockSource extends Pick<Scan, 'columns' | 'weight' | 'position'> {
  readonly kind: 'blocks';
  readonly segments: readonly SegmentHandle[];
  /** The position of each one's first row. */
  readonly starts: readonly number[];
  /** Three numbers a morsel: those of `BlockRows`. With a `weight`, a dictionary's "block" is a batch of terms. */
  readonly morsels: Uint32Array;
  /** The rows in a batch, after a reader's first block. That goes in short ones, for a limit or a top N to learn from. */
  readonly batchRows: number;
}

/** Up to this share of a batch's rows are fetched from the pages of a paged column. For more, its block is read. */
const FETCHED_SHARE = 1 / 16;

/** A block that `isReread` comes in the same batches every time, whichever reader reads it. */
export function blockReader(space: Workspace, source: BlockSource, isReread: boolean): Reader {
  const { columns, weight, position, segments, starts, morsels } = source;
  const sources = new Map(columns.map(({ column, source }) => [column.id, source]));
  let batchRows = BATCH_ROWS;
  return (morsel, emit) => {
    const [segment, block, bitmap] = morsels.subarray(3 * morsel, 3 * morsel + 3);
    const reader = readerOf(space.heap, segments[segment]);
    const dictionary = weight && !bitmap && reader.column(columns[0].source).dictionary;
    if (dictionary) {
      space.scope(() => emit(termBatch(space, dictionary, block, weight)));
      return;
    }
    const paged = new Set(
      bitmap ? columns.flatMap(({ column, source }) => (reader.isPaged(source) ? column.id : [])) : [],
    );
    for (let first = 0, rowCount = reader.blockRows(block); first < rowCount; first += batchRows) {
      const length = Math.min(batchRows, rowCount - first);
      space.scope(() => {
        const batch = new Batch(space, length, (id) => {
          if (id === position?.id) return sequence(space, starts[segment] + block * BLOCK_ROWS + first, length);
          if (id === weight?.id) return flat(U8, invert(space, space.zeroed(length), length), length);
          return slice(reader.readBlock(space, sources.get(id) as number, block), first, length);
        });
        if (!bitmap) return emit(batch);
        const rows = selectBits(space, bitmap + first / 8, length);
        if (paged.size === 0 || rows.length > length * FETCHED_SHARE) return emit(batch.keep(rows));
        const inBlock = new Int32Array(space.heap.buffer, rows.address, rows.length).map((row) => first + row);
        const fetched = new Batch(space, rows.length, (id) =>
          reader.readRows(space, sources.get(id) as number, block, inBlock),
        );
        emit(batch.keep(rows).beside(fetched, paged));
      });
    }
    if (!isReread) batchRows = source.batchRows;
  };
}

/** Some of a dictionary's terms, each with its number of rows. NULL is one of them if any row has it. */
function termBatch(space: Workspace, dictionary: SegmentDictionary, index: number, weight: Column): Batch {
  const counts = dictionary.counts(space);
  const hasNull = index === 0 && valuesOf(space, slice(counts, 0, 1), INTEGER)[0] !== 0;
  const first = Math.max(index * BATCH_ROWS, hasNull ? 0 : 1);
  const length = Math.min((index + 1) * BATCH_ROWS, dictionary.size) - first;
  return new Batch(space, length, (id) =>
    id === weight.id ? slice(counts, first, length) : coded(sequence(space, first, length), dictionary, hasNull),
  );
}
