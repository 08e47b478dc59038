/** The operators that work on a partition of rows at a time. A partition is a morsel, and is small enough for one thread. */

import { concat, INTEGER, slice, vectorOf } from '@ordinaldb/columns';
import type { Workspace } from '@ordinaldb/runtime';
import type { Batch } from '../../expression/batch.ts';
import { type Piece, readPiece, rowCountOf, vectorsAt } from '../../pipeline/spill-buffer.ts';
import type { RangeReader, RowRange } from '../../pipeline/stream.ts';
import type { SortKey } from '../../plan/plan.ts';
import type { Grouping } from '../aggregate/grouping.ts';
import { regroup } from '../aggregate/sink.ts';
import { batchMaker, type MaterializedColumn, materializedReader } from '../materialize/source.ts';
import { bestOf, type Ranking } from '../sort/top-n.ts';
import { type SliceWork, writeSlices } from '../window/slices.ts';
import { type WindowWork, windowRange } from '../window/sorted-rows.ts';
import { type StretchWork, stretchReader } from '../window/stretches.ts';
import { orderBy } from './partitioning.ts';

export type PartitionWork =
  | WindowWork
  | SliceWork
  | StretchWork
  | { readonly kind: 'sort'; readonly keys: readonly SortKey[] }
  | ({ readonly kind: 'topN' } & Ranking)
  | { readonly kind: 'regroup'; readonly grouping: Grouping };

export interface PartitionSource {
  readonly kind: 'partitions';
  readonly columns: readonly MaterializedColumn[];
  readonly partitions: readonly (readonly Piece[])[];
  readonly work: PartitionWork;
}

export function partitionReader(space: Workspace, { columns, partitions, work }: PartitionSource): RangeReader {
  if (work.kind === 'stretches') return stretchReader(space, columns, work);
  const places = [...columns.keys()];
  if (work.kind === 'regroup') {
    return (morsel) => {
      const pieces = partitions[morsel];
      return regroup(space, work.grouping, materializedReader(space, { columns, places, pieces }), pieces.length);
    };
  }

  const batchOf = batchMaker(space, columns);
  const whole = (partition: readonly Piece[]): Batch => {
    const pieces = partition.map((piece) => readPiece(space, piece, places));
    const all = batchOf(rowCountOf(pieces), (index) =>
      pieces.length > 0
        ? concat(space, vectorsAt(pieces, index))
        : vectorOf(space, [], columns[index].keySpace ? INTEGER : columns[index].column.type),
    );
    // A column that was first read inside a scope would not outlast it.
    for (const { column } of columns) all.column(column.id);
    return all;
  };
  if (work.kind === 'window') return (morsel) => [windowRange(whole(partitions[morsel]), work)];
  if (work.kind === 'slices') return (morsel) => [writeSlices(whole(partitions[morsel]), columns, work)];
  return (morsel: number): RowRange[] => {
    const all = whole(partitions[morsel]);
    const { batch, rows } =
      work.kind === 'sort' ? { batch: all, rows: orderBy(all, work.keys).rows } : bestOf(all, work, true);
    for (const { column } of columns) batch.column(column.id);
    return [{ length: rows.length, batch: (first, length) => batch.take(slice(rows, first, length)) }];
  };
}
