/** Rows of one write that have the same primary key. */

import type { ScalarType, Value } from '@ordinaldb/columns';
import {
  concat,
  concatFlat,
  formatValue,
  Interner,
  type ScalarVector,
  slice,
  type Vector,
  valuesOf,
} from '@ordinaldb/columns';
import { OrdinalError, type Workspace } from '@ordinaldb/runtime';
import { columnsWithIds, type TableSchema } from '../manifest/schema.ts';
import { int32s, orderBy } from './ranks.ts';

/** What a write does with a row whose key is taken. `unchecked` is for keys that are known to be new. */
export type OnConflict = 'error' | 'ignore' | 'replace' | 'unchecked';

export function describeKey(table: TableSchema, values: readonly Value[]): string {
  const columns = columnsWithIds(table, table.primaryKey);
  const texts = columns.map(({ type }, index) => formatValue(values[index] as never, type).slice(0, 100));
  return `(${columns.map(({ name }) => name).join(', ')}) = (${texts.join(', ')})`;
}

export function duplicateKey(table: TableSchema, values: readonly Value[]): OrdinalError {
  return new OrdinalError(
    'CONSTRAINT',
    `Table "${table.name}" cannot have two rows with the primary key ${describeKey(table, values)}.`,
    { constraint: 'unique' },
  );
}

/** A mask of the rows to keep, which is the first of each key or under `replace` the last; or 0 for all of them. */
export function survivors(
  space: Workspace,
  table: TableSchema,
  read: (columnId: number) => readonly Vector[],
  rowCount: number,
  onConflict: OnConflict,
): number {
  if (!table.primaryKey || onConflict === 'unchecked' || rowCount === 1) return 0;
  const columns = columnsWithIds(table, table.primaryKey);
  const mask = space.zeroed(rowCount);
  return space.scope(() => {
    const keys = [];
    for (const { id, type } of columns) {
      const interner = new Interner(space, type as ScalarType);
      keys.push(
        concatFlat(
          space,
          read(id).map((piece) => interner.codesOf(piece as ScalarVector)),
        ),
      );
      if (interner.termCount === rowCount) return 0;
    }
    const ordering = orderBy(space, keys);
    if (!ordering.hasTies) return 0;
    ordering.partition();
    const rows = int32s(space, ordering.rows);
    const starts = space.heap.bytes(ordering.partitionStarts, rowCount);
    if (onConflict === 'error') {
      const row = rows[starts.indexOf(0)];
      throw duplicateKey(
        table,
        columns.map(({ id, type }) => valuesOf(space, slice(concat(space, read(id)), row, 1), type)[0]),
      );
    }
    const step = onConflict === 'replace' ? 1 : 0;
    for (let place = 0; place < rowCount; place++) space.heap.u8[mask + rows[place]] = starts[place + step] ?? 1;
    return mask;
  });
}
