/**
 * Rows that reach an index by SQL, an insert or an import. Each gets a sequence number, and the columns that follow from
 * its fields (copies, sub-fields, encodings and the sort key) are read from its source, as the API would read them.
 */

import { type Frame, frameColumnOf, frameColumnValues, itemType, type Scalar, type Value } from '@ordinaldb/columns';
import type { ColumnSchema, Store, TableSchema, WriteTarget } from '@ordinaldb/storage';
import { showValue } from '../hits/source.ts';
import { indexNamed } from '../indices/alter.ts';
import { checkAllowed } from '../indices/blocks.ts';
import { badArgument } from '../indices/names.ts';
import { nestedMembers } from '../indices/settings.ts';
import { addingMetadata, alterationsFor } from '../mapping/columns.ts';
import { Declarations } from '../mapping/declare.ts';
import { ENCODED_TYPES, encodedColumn, ownersColumn, takesObjects } from '../mapping/definitions.ts';
import { Index, SEQUENCE } from '../mapping/stored-index.ts';
import { quote } from '../request/json.ts';
import { writeJson } from '../request/json-text.ts';
import { type Cells, DocumentReader } from './reader.ts';
import { keptSource, takeSequence, valuesByColumn } from './rows.ts';
import { sortKeyOf } from './sort-key.ts';
import { dateRespeller } from './sql-dates.ts';

/** Comes before a statement changes the rows of an index. One of format 1 gains the columns that it lacks. */
export async function prepareRows(target: WriteTarget, table: TableSchema): Promise<void> {
  checkAllowed(Index.of(table), 'write');
  if (Index.of(table).seqNo) return;
  await target.atomically(table.name, async (transaction) => {
    const index = await indexNamed(transaction, table.name);
    await transaction.alterTable(table.name, [
      ...addingMetadata(index, [SEQUENCE]),
      ...alterationsFor(index, new Declarations(index)),
    ]);
  });
}

/** The names of the columns whose values follow from those of others. */
function derivedColumns({ meta, fields, nested }: Index): Set<string> {
  const names = meta.fields.flatMap(({ name, column, parent, definition }) => {
    const isNested = fields.get(name)?.nested !== undefined;
    const isOwn = parent === undefined || fields.get(parent)?.column === column;
    return [
      ...(!isOwn || isNested || takesObjects(definition) || definition.normalizer ? [column] : []),
      ...(ENCODED_TYPES.has(definition.type) ? [encodedColumn(column)] : []),
      ...(isNested ? [ownersColumn(column)] : []),
      ...(definition.copy_to ?? []).flatMap((copy) => fields.get(copy)?.column ?? []),
    ];
  });
  return new Set([...names, ...[...nested.values()].map(({ name }) => name)]);
}

/** The frame has all the columns of the table. Frames that the API wrote have their sequence numbers, and pass as they are. */
export function completeDocuments(store: Store, table: TableSchema, frame: Frame): Frame {
  const index = Index.of(table);
  const { rowCount } = frame;
  const placeOf = (column: ColumnSchema | undefined): number => table.columns.indexOf(column as ColumnSchema);
  const numbers = index.seqNo && frameColumnValues(frame.columns[placeOf(index.seqNo)], index.seqNo.type);
  if (numbers && !numbers.includes(null)) return frame;
  checkAllowed(index, 'write');

  const columns = [...frame.columns];
  const valuesOf = (column: ColumnSchema): Value[] => frameColumnValues(columns[placeOf(column)], column.type);
  const fill = (column: ColumnSchema, values: readonly Value[]): void => {
    columns[placeOf(column)] = frameColumnOf(values, column.type);
  };
  if (index.seqNo) {
    const first = takeSequence(store, index, rowCount);
    fill(
      index.seqNo,
      Array.from({ length: rowCount }, (_, row) => first + row),
    );
  }
  const derived = derivedColumns(index);
  const respell = dateRespeller(index, valuesOf);
  if (derived.size > 0 || index.root._source || respell) {
    const source = index.source as ColumnSchema;
    const spelt = respell ?? ((text: string) => text);
    const stored = (valuesOf(source) as (string | null)[]).map((text, row) => text && spelt(text, row));
    const kept = keptSource(index);
    const isPartial = index.root._source !== undefined;
    const textOf = stored.includes(null) || isPartial ? documentsOfRows(index, valuesOf) : () => '';
    const texts = stored.map((text, row) =>
      text === null || isPartial ? spelt(textOf(row, text === null), row) : text,
    );
    const reader = new DocumentReader(index, derived);
    const values = valuesByColumn(
      table,
      texts.map((text) => reader.read(text).cells),
    );
    for (const column of table.columns.filter(({ name }) => derived.has(name))) {
      if (reader.arrays.has(column.name) && column.type.kind !== 'list')
        throw badArgument(
          `${quote(column.name)} would have several values in a row. Write this document through the API.`,
        );
      fill(column, values.get(column.name) ?? new Array(rowCount).fill(null));
    }
    fill(
      source,
      stored.map((text, row) => kept(text ?? texts[row])),
    );
  }
  const sortKey = sortKeyOf(index);
  if (sortKey) {
    const keys = (index.setting('sort.field') as string)
      .split(',')
      .map((name) => index.fields.get(name)?.schema as ColumnSchema);
    const lists = keys.map(valuesOf);
    const cellsOf = (row: number): Cells =>
      keys.flatMap(({ name }, at) => [lists[at][row]].flat().flatMap((value) => (value === null ? [] : [name, value])));
    fill(
      index.metadata('_sort') as ColumnSchema,
      Array.from({ length: rowCount }, (_, row) => sortKey(cellsOf(row))),
    );
  }
  return { rowCount, columns };
}

/** A row as a document. In one that is not new, the fields that take copies hold just those, and are left out. */
function documentsOfRows(
  index: Index,
  valuesOf: (column: ColumnSchema) => Value[],
): (row: number, isNew: boolean) => string {
  const copies = new Set(index.declared.flatMap(({ definition }) => definition.copy_to ?? []));
  const fields = index.declared.flatMap(({ name, column, parent }) => {
    const schema = parent === undefined ? index.table.columns.find((one) => one.name === column) : undefined;
    return schema ? [{ name, type: itemType(schema.type), values: valuesOf(schema) }] : [];
  });
  return (row, isNew) => {
    const members = fields.flatMap(({ name, type, values: { [row]: value } }) => {
      const shown = (item: Scalar | null): unknown => (item === null ? null : showValue(item, type));
      if (value === null || (!isNew && copies.has(name))) return [];
      return [[name, Array.isArray(value) ? value.map(shown) : shown(value as Scalar)]];
    });
    return writeJson(nestedMembers(Object.fromEntries(members)));
  };
}
