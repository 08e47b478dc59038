/** The operators that sort whole partitions: windows, and aggregates that need a group's rows together. */

import { type Flat, gather, Ordering, type ScalarVector, slice, type Vector } from '@ordinaldb/columns';
import { Batch } from '../../expression/batch.ts';
import { comparable } from '../../expression/list-keys.ts';
import { asVector, integers, runsOf } from '../../functions/window/arrays.ts';
import { aggregateRanges } from '../../functions/window/range-aggregates.ts';
import { evaluateWindow } from '../../functions/window/window-functions.ts';
import type { Emit } from '../../pipeline/pipeline.ts';
import type { Column } from '../../plan/expression.ts';
import type { AggregateCall, SortKey } from '../../plan/plan.ts';
import { idsOf } from '../../plan/walk.ts';
import type { Window } from '../../plan/window.ts';
import type { SortedRows } from './frames.ts';

export type WindowWork = Omit<Window, 'input'>;

export interface GeneralWork {
  readonly kind: 'general';
  readonly partition: readonly Column[];
  readonly calls: readonly AggregateCall[];
}

export function emitWindows(all: Batch, { partition, keys, calls }: WindowWork, emit: Emit): void {
  const sorted = sortRows(all, partition, keys);
  const results = calls.map((call) => evaluateWindow(sorted, call));
  emitBeside(all, sorted.order, calls, results, emit);
}

export function emitGeneralGroups(all: Batch, { partition, calls }: GeneralWork, emit: Emit): void {
  const { space } = all;
  const { order, batch, partitions } = sortRows(all, partition, []);
  // Without keys there is one group, even of no rows.
  const ranges = all.length > 0 ? partitions : { starts: integers(space, 1), ends: integers(space, 1) };
  const results = calls.map((call) => aggregateRanges({ batch, ranges }, call));
  emitBeside(all, gather(space, order, asVector(ranges.starts)), calls, results, emit);
}

function emitBeside(all: Batch, rows: Flat, calls: readonly { column: Column }[], results: Vector[], emit: Emit): void {
  const outputs = calls.map(({ column }) => column);
  const ids = idsOf(outputs);
  all.emitRows(rows, (batch, first) => {
    const computed = Batch.of(all.space, batch.length, outputs, (index) => slice(results[index], first, batch.length));
    emit(batch.beside(computed, ids));
  });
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
    const key = comparable(space, all.column(id));
    // Partitions may come in any order, so codes will do even where they are not ranks.
    refine(key.form === 'coded' && key.dictionary.unique ? key.codes : key);
  }
  const partitions = runs();
  for (const { column, descending, nullsFirst } of keys)
    refine(comparable(space, all.column(column.id)), descending, nullsFirst);
  return {
    order: ordering.rows,
    batch: all.take(ordering.rows),
    keys,
    partitions,
    peers: keys.length > 0 ? runs() : partitions,
  };
}
