/** Sorts whole partitions, and emits their rows with the results of a window's calls. */

import { type Flat, gather, Ordering, type ScalarVector, slice } from '@ordinaldb/columns';
import { Batch } from '../../expression/batch.ts';
import { comparable } from '../../expression/list-keys.ts';
import { type Runs, runsOf } from '../../functions/aggregate/arrays.ts';
import { evaluateWindow } from '../../functions/window/catalog.ts';
import { NOTHING, type SortedRows } from '../../functions/window/definition.ts';
import type { Emit } from '../../pipeline/pipeline.ts';
import { idsOf } from '../../plan/walk.ts';
import type { Window, WindowCall } from '../../plan/window.ts';

export type WindowWork = Omit<Window, 'input'>;

export function emitWindows(all: Batch, work: WindowWork, emit: Emit): void {
  const { order, rows } = sortRows(all, work);
  evaluate(rows, work.calls)(all, order, emit);
}

/** Gives a function that emits the wanted rows, which lie at `order` in `all`, beside their results. */
export function evaluate(
  rows: SortedRows,
  calls: readonly WindowCall[],
): (all: Batch, order: Flat, emit: Emit) => void {
  const results = calls.map((call) => evaluateWindow(rows, call));
  const outputs = calls.map(({ column }) => column);
  const ids = idsOf(outputs);
  return (all, order, emit) =>
    all.emitRows(order, (batch, first) => {
      const read = (index: number) => slice(results[index], rows.first + first, batch.length);
      emit(batch.beside(Batch.of(all.space, batch.length, outputs, read), ids));
    });
}

/** Partitions come in any order, unless `inOrder`. */
export function sortRows(
  all: Batch,
  { partition, keys }: Pick<Window, 'partition' | 'keys'>,
  inOrder = false,
): { order: Flat; rows: SortedRows } {
  const { space, length } = all;
  const ordering = new Ordering(space, length);
  const refine = (key: ScalarVector, descending?: boolean, nullsFirst?: boolean): void =>
    space.scope(() => ordering.refine((rows) => gather(space, key, rows), descending, nullsFirst));
  const runs = (): Runs => {
    ordering.partition();
    return runsOf(space, ordering.partitionStarts, length);
  };
  for (const { id } of partition) {
    const key = comparable(space, all.column(id));
    refine(!inOrder && key.form === 'coded' && key.dictionary.unique ? key.codes : key);
  }
  const partitions = runs();
  for (const { column, descending, nullsFirst } of keys)
    refine(comparable(space, all.column(column.id)), descending, nullsFirst);
  const peers = keys.length > 0 ? runs() : partitions;
  const batch = all.take(ordering.rows);
  return {
    order: ordering.rows,
    rows: { batch, keys, partitions, peers, first: 0, end: length, before: NOTHING, after: NOTHING },
  };
}
