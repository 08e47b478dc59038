/** Changes to a schema. None touches a segment: those name columns by id, and lack the ones added since. */

import { listOf } from '@ordinaldb/columns';
import { OrdinalError } from '@ordinaldb/runtime';
import {
  type ColumnDefinition,
  type ColumnSchema,
  checked,
  columnNamed,
  defineColumn,
  findNamed,
  refusal,
  type TableSchema,
} from './schema.ts';

export type Alteration =
  | { readonly kind: 'addColumn'; readonly column: ColumnDefinition }
  | { readonly kind: 'dropColumn'; readonly name: string }
  | { readonly kind: 'renameColumn'; readonly name: string; readonly to: string }
  /** Makes a scalar an array. Its old values become arrays of one, and NULL stays NULL. */
  | { readonly kind: 'widenColumn'; readonly name: string }
  | { readonly kind: 'setEager'; readonly name: string; readonly eager: boolean }
  | { readonly kind: 'renameTable'; readonly to: string }
  | { readonly kind: 'setMeta'; readonly meta: unknown };

/** `newId` gives an id that no column of the table has ever had. */
export function alterSchema(table: TableSchema, alterations: readonly Alteration[], newId: () => number): TableSchema {
  return checked(alterations.reduce((schema, alteration) => alter(schema, alteration, newId), table));
}

function alter(table: TableSchema, alteration: Alteration, newId: () => number): TableSchema {
  if (alteration.kind === 'renameTable') return { ...table, name: alteration.to };
  if (alteration.kind === 'setMeta') return { ...table, meta: alteration.meta ?? null };
  const define = (column: ColumnDefinition & { id: number; scalarId?: number }): ColumnSchema =>
    defineColumn(table.name, column, (name) => columnNamed(table, name).id);
  if (alteration.kind === 'addColumn') {
    const { column } = alteration;
    checkUnused(table, column.name);
    if (column.notNull)
      throw refusal(table.name, `cannot gain "${column.name}" as NOT NULL: it starts as NULL in every row`);
    return { ...table, columns: [...table.columns, define({ ...column, id: newId() })] };
  }

  const old = columnNamed(table, alteration.name);
  const withColumn = (column: ColumnSchema): TableSchema => ({
    ...table,
    columns: table.columns.map((other) => {
      if (other === old) return column;
      return other.tokensOf?.column === old.id
        ? { ...other, tokensOf: { ...other.tokensOf, column: column.id } }
        : other;
    }),
  });
  switch (alteration.kind) {
    case 'dropColumn':
      checkNoKey(table, old, 'lose');
      return { ...table, columns: table.columns.filter((other) => other !== old && other.tokensOf?.column !== old.id) };
    case 'renameColumn':
      checkUnused(table, alteration.to, old);
      return withColumn({ ...old, name: alteration.to });
    case 'widenColumn':
      if (old.type.kind === 'list') return table;
      checkNoKey(table, old, 'make an array of');
      return withColumn(define({ ...old, id: newId(), type: listOf(old.type), scalarId: old.id }));
    case 'setEager':
      return withColumn(define({ ...old, eager: alteration.eager }));
  }
}

function checkUnused(table: TableSchema, name: string, except?: ColumnSchema): void {
  const namesake = findNamed(table.columns, name);
  if (!namesake || namesake === except) return;
  throw new OrdinalError('ALREADY_EXISTS', `Table "${table.name}" already has a column "${namesake.name}".`);
}

function checkNoKey(table: TableSchema, { id, name }: ColumnSchema, verb: string): void {
  const keys = { primary: table.primaryKey, sort: table.sortKey, shard: table.shardCount > 1 ? [table.shardKey] : [] };
  for (const [kind, ids] of Object.entries(keys)) {
    if (ids?.includes(id)) throw refusal(table.name, `cannot ${verb} "${name}", which is in its ${kind} key`);
  }
}

/** Whether rows that were made for `old` would now lose a value, or land under another name. */
export function isReshaped(old: TableSchema, latest: TableSchema): boolean {
  if (old === latest) return false;
  const names = new Map(latest.columns.flatMap(({ id, scalarId, name }) => [id, scalarId].map((one) => [one, name])));
  return old.name !== latest.name || old.columns.some(({ id, name }) => names.get(id) !== name);
}
