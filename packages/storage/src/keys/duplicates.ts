/** Rows of one write that have the same primary or unique key. */

import type { ScalarType, Value } from '@ordinaldb/columns';
import {
  concat,
  concatFlat,
  type Flat,
  formatValue,
  Interner,
  type ScalarVector,
  slice,
  type Vector,
  valuesOf,
} from '@ordinaldb/columns';
import { OrdinalError, type Resumable, type Workspace } from '@ordinaldb/runtime';
import { primaryKeyNameOf } from '../manifest/alter.ts';
import { columnsWithIds, type TableSchema, uniqueKeys } from '../manifest/schema.ts';
import { int32s, orderBy } from './ranks.ts';

/** What a write does with a row whose primary key is taken. `unchecked` is for keys that are known to be new. */
export type OnConflict = 'error' | 'ignore' | 'replace' | 'unchecked';

export function duplicateKey(table: TableSchema, key: readonly number[], values: readonly Value[]): OrdinalError {
  const columns = columnsWithIds(table, key);
  const texts = columns.map(({ type }, index) => formatValue(values[index] as never, type).slice(0, 100));
  const described = `(${columns.map(({ name }) => name).join(', ')}) = (${texts.join(', ')})`;
  const index = table.indexes?.find((one) => one.columns === key);
  const what = index ? `${described}, which "${index.name}" keeps unique` : `the primary key ${described}`;
  return new OrdinalError('CONSTRAINT', `Table "${table.name}" cannot have two rows with ${what}.`, {
    constraint: 'unique',
    subject: { table: table.name, name: index?.name ?? primaryKeyNameOf(table) },
  });
}

/**
 * A mask of the rows to keep, which is the first of each primary key or under `replace` the last; or 0 for all of them.
 * No two of those may have one unique key.
 */
export function* survivors(
  space: Workspace,
  table: TableSchema,
  read: (columnId: number) => readonly Vector[],
  rowCount: number,
  onConflict: OnConflict,
): Resumable<number> {
  if (onConflict === 'unchecked' || rowCount === 1 || uniqueKeys(table).length === 0) return 0;
  const { u8 } = space.heap;
  const mask = space.allocate(rowCount);
  u8.fill(1, mask, mask + rowCount);
  let dropsAny = false;
  for (const key of uniqueKeys(table)) {
    using _ = space.openScope();
    const columns = columnsWithIds(table, key);
    const codes: Flat[] = [];
    let isDistinct = false;
    for (const { id, type } of columns) {
      const interner = new Interner(space, type as ScalarType);
      const pieces: Flat[] = [];
      for (const piece of read(id)) {
        pieces.push(interner.codesOf(piece as ScalarVector));
        yield;
      }
      codes.push(concatFlat(space, pieces));
      isDistinct = interner.termCount === rowCount;
      if (isDistinct) break;
    }
    const ordering = isDistinct ? undefined : orderBy(space, codes);
    if (!ordering?.hasTies) continue;
    ordering.partition();
    const rows = int32s(space, ordering.rows);
    const starts = space.heap.bytes(ordering.partitionStarts, rowCount);
    if (key === table.primaryKey && onConflict !== 'error') {
      const step = onConflict === 'replace' ? 1 : 0;
      for (let place = 0; place < rowCount; place++) u8[mask + rows[place]] = starts[place + step] ?? 1;
      dropsAny = true;
      continue;
    }
    const terms = codes.map((column) => int32s(space, column));
    for (let place = 0, keptCount = 0; place < rowCount; place++) {
      const row = rows[place];
      keptCount = (starts[place] ? 0 : keptCount) + u8[mask + row];
      // Code 0 is NULL's.
      if (keptCount < 2 || terms.some((column) => column[row] === 0)) continue;
      const values = columns.map(({ id, type }) => valuesOf(space, slice(concat(space, read(id)), row, 1), type)[0]);
      throw duplicateKey(table, key, values);
    }
  }
  return dropsAny ? mask : 0;
}
