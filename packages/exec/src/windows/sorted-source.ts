/**
 * The operators that sort whole partitions: windows, and aggregates that need a group's rows together.
 * Their input was collected into buckets by the hash of its partition, so a bucket is a morsel.
 */

import type { Workspace } from '@ordinaldb/runtime';
import {
  concat,
  type Flat,
  gather,
  INTEGER,
  Ordering,
  type ScalarVector,
  slice,
  type Vector,
  vectorOf,
} from '@ordinaldb/storage';
import { BATCH_ROWS, Batch } from '../evaluate/batch.ts';
import { batchMaker, type KeptColumn, rowCountOf, vectorsAt } from '../operators/collect.ts';
import type { Emit, Reader } from '../operators/pipeline.ts';
import type { Rows } from '../operators/rows.ts';
import type { Column } from '../plan/expression.ts';
import type { AggregateCall, SortKey } from '../plan/plan.ts';
import { idsOf } from '../plan/walk.ts';
import type { WindowCall } from '../plan/window.ts';
import { asVector, integers, runsOf } from './arrays.ts';
import type { SortedRows } from './frames.ts';
import { aggregateRanges } from './range-aggregates.ts';
import { evaluateWindow } from './window-functions.ts';

export type SortedWork =
  | { readonly emits: 'rows'; readonly keys: readonly SortKey[]; readonly calls: readonly WindowCall[] }
  | { readonly emits: 'groups'; readonly calls: readonly AggregateCall[] };

export interface SortedSource {
  readonly kind: 'sorted';
  readonly columns: readonly KeptColumn[];
  readonly buckets: readonly (readonly Rows[])[];
  readonly partition: readonly Column[];
  readonly work: SortedWork;
}

export function sortedReader(space: Workspace, { columns, buckets, partition, work }: SortedSource): Reader {
  const batchOf = batchMaker(space, columns);
  const outputs = work.calls.map(({ column }) => column);
  const outputIds = idsOf(outputs);

  const readBucket = (pieces: readonly Rows[], emit: Emit): void => {
    const all = batchOf(rowCountOf(pieces), (index) =>
      pieces.length > 0
        ? concat(space, vectorsAt(pieces, index))
        : vectorOf(space, [], columns[index].keySpace ? INTEGER : columns[index].column.type),
    );
    // A column that was first read inside a scope would not outlast it.
    for (const { column } of columns) all.column(column.id);
    const { order, ...sorted } = sortRows(all, partition, work.emits === 'rows' ? work.keys : []);

    let rows = order;
    let results: Vector[];
    if (work.emits === 'rows') {
      results = work.calls.map((call) => evaluateWindow(sorted, call));
    } else {
      // Without keys there is one group, even of no rows.
      const ranges = all.length > 0 ? sorted.partitions : { starts: integers(space, 1), ends: integers(space, 1) };
      results = work.calls.map((call) => aggregateRanges({ batch: sorted.batch, ranges }, call));
      rows = gather(space, order, asVector(ranges.starts));
    }
    for (let first = 0; first < rows.length; first += BATCH_ROWS) {
      const length = Math.min(BATCH_ROWS, rows.length - first);
      const computed = Batch.of(space, length, outputs, (index) => slice(results[index], first, length));
      space.scope(() => emit(all.take(slice(rows, first, length)).beside(computed, outputIds)));
    }
  };
  return (morsel, emit) => space.scope(() => readBucket(buckets[morsel], emit));
}

function sortRows(all: Batch, partition: readonly Column[], keys: readonly SortKey[]): SortedRows & { order: Flat } {
  const { space, length } = all;
  const ordering = new Ordering(space, length);
  const refine = (key: ScalarVector, descending?: boolean, nullsFirst?: boolean): void =>
    space.scope(() => ordering.refine((rows) => gather(space, key, rows), descending, nullsFirst));
  const runs = (): ReturnType<typeof runsOf> => {
    ordering.partition();
    return runsOf(space, ordering.partitionStarts, length);
  };
  for (const { id } of partition) {
    const key = all.column(id) as ScalarVector;
    // Partitions may come in any order, so codes will do even where they are not ranks.
    refine(key.form === 'coded' && key.dictionary.unique ? key.codes : key);
  }
  const partitions = runs();
  for (const { column, descending, nullsFirst } of keys)
    refine(all.column(column.id) as ScalarVector, descending, nullsFirst);
  return {
    order: ordering.rows,
    batch: all.take(ordering.rows),
    keys,
    partitions,
    peers: keys.length > 0 ? runs() : partitions,
  };
}
