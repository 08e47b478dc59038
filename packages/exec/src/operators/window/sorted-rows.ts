/** Sorts whole partitions, and gives their rows with the results of a window's calls. */

import { type Flat, gather, Ordering, type ScalarVector, slice } from '@ordinaldb/columns';
import { Batch } from '../../expression/batch.ts';
import { comparable } from '../../expression/list-keys.ts';
import { type Runs, runsOf } from '../../functions/aggregate/arrays.ts';
import { evaluateWindow } from '../../functions/window/catalog.ts';
import { NOTHING, type SortedRows } from '../../functions/window/definition.ts';
import type { RowRange } from '../../pipeline/stream.ts';
import { idsOf } from '../../plan/walk.ts';
import type { Window, WindowCall } from '../../plan/window.ts';

export type WindowWork = Pick<Window, 'kind' | 'partition' | 'keys' | 'calls'>;

export function windowRange(all: Batch, work: WindowWork): RowRange {
  const { order, rows } = sortRows(all, work);
  return withResults(rows, work.calls, (first, length) => all.take(slice(order, first, length)));
}

/** The wanted rows beside their results. `read` gives some of them, counting from the first that is wanted. */
export function withResults(rows: SortedRows, calls: readonly WindowCall[], read: RowRange['batch']): RowRange {
  const results = calls.map((call) => evaluateWindow(rows, call));
  const outputs = calls.map(({ column }) => column);
  const ids = idsOf(outputs);
  return {
    length: rows.end - rows.first,
    batch: (first, length) =>
      read(first, length).beside(
        Batch.of(rows.batch.space, length, outputs, (index) => slice(results[index], rows.first + first, length)),
        ids,
      ),
  };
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
  const whole = { first: 0, end: length, before: NOTHING, after: NOTHING };
  return { order: ordering.rows, rows: { batch, keys, partitions, peers, ...whole } };
}
