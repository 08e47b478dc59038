/** The sources that read: a table's blocks, its dictionaries, and rows already in memory. */

import { U8, type Workspace } from '@ordinaldb/runtime';
import {
  BLOCK_ROWS,
  coded,
  flat,
  invert,
  readerOf,
  type SegmentHandle,
  selectBits,
  sequence,
  slice,
  type Vector,
} from '@ordinaldb/storage';
import { BATCH_ROWS, Batch } from '../evaluate/batch.ts';
import type { Column } from '../plan/expression.ts';
import type { Scan } from '../plan/plan.ts';
import type { Reader } from './pipeline.ts';

export interface BlockSource extends Pick<Scan, 'columns' | 'weight'> {
  readonly kind: 'blocks';
  readonly segments: readonly SegmentHandle[];
  /** Three numbers a morsel: those of `BlockRows`. With a `weight`, a dictionary's "block" is that many terms. */
  readonly morsels: Uint32Array;
}

/** Decoded vectors in a query's memory. */
export interface Rows {
  readonly length: number;
  readonly vectors: readonly Vector[];
}

export interface RowSource {
  readonly kind: 'rows';
  readonly columns: readonly Column[];
  /** A morsel each. */
  readonly pieces: readonly Rows[];
}

export function blockReader(space: Workspace, { columns, weight, segments, morsels }: BlockSource): Reader {
  const sources = new Map(columns.map(({ column, source }) => [column.id, source]));
  return (morsel, emit) => {
    const [segment, block, bitmap] = morsels.subarray(3 * morsel, 3 * morsel + 3);
    const reader = readerOf(space.heap, segments[segment]);
    const dictionary = weight && reader.column(columns[0].source).dictionary;
    if (dictionary) {
      space.scope(() => {
        const counts = dictionary.counts(space);
        const hasNoNulls = space.heap.bytes(counts.address, 1 << counts.lane).every((byte) => byte === 0);
        const end = Math.min((block + 1) * BLOCK_ROWS, dictionary.size);
        for (let first = Math.max(block * BLOCK_ROWS, Number(hasNoNulls)); first < end; first += BATCH_ROWS) {
          const length = Math.min(BATCH_ROWS, end - first);
          space.scope(() =>
            emit(
              new Batch(space, length, (id) =>
                id === weight.id ? slice(counts, first, length) : coded(sequence(space, first, length), dictionary),
              ),
            ),
          );
        }
      });
      return;
    }
    for (let first = 0, rowCount = reader.blockRows(block); first < rowCount; first += BATCH_ROWS) {
      const length = Math.min(BATCH_ROWS, rowCount - first);
      space.scope(() => {
        const batch = new Batch(space, length, (id) =>
          id === weight?.id
            ? flat(U8, invert(space, space.zeroed(length), length), length)
            : slice(reader.readBlock(space, sources.get(id) as number, block), first, length),
        );
        emit(bitmap ? batch.keep(selectBits(space, bitmap + first / 8, length)) : batch);
      });
    }
  };
}

export function rowReader(space: Workspace, { columns, pieces }: RowSource): Reader {
  return (morsel, emit) => {
    const { length: rowCount, vectors } = pieces[morsel];
    for (let first = 0; first < rowCount; first += BATCH_ROWS) {
      const length = Math.min(BATCH_ROWS, rowCount - first);
      space.scope(() => emit(Batch.of(space, length, columns, (index) => slice(vectors[index], first, length))));
    }
  };
}

/** Cuts rows into morsels. */
export function inMorsels({ length, vectors }: Rows): Rows[] {
  return Array.from({ length: Math.ceil(length / BLOCK_ROWS) }, (_, index) => {
    const rowCount = Math.min(BLOCK_ROWS, length - index * BLOCK_ROWS);
    return { length: rowCount, vectors: vectors.map((vector) => slice(vector, index * BLOCK_ROWS, rowCount)) };
  });
}
