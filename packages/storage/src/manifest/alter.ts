/** Changes to a schema. None touches a segment: those name columns by id, and lack the ones added since. */

import { type DataType, itemType, listOf, sameType, typeName } from '@ordinaldb/columns';
import { OrdinalError, suggest } from '@ordinaldb/runtime';
import {
  type ColumnDefinition,
  type ColumnSchema,
  checked,
  columnNamed,
  defineColumn,
  findNamed,
  foldName,
  mapColumns,
  refusal,
  type TableCheck,
  type TableIndex,
  type TableSchema,
  uniqueKeys,
  withoutBlanks,
} from './schema.ts';

/** The store checks no stored row against a change. One that rows can fail comes with such a check, or with a rewrite. */
export type Alteration =
  | ColumnAlteration
  | { readonly kind: 'addColumn'; readonly column: ColumnDefinition }
  | { readonly kind: 'addCheck'; readonly check: TableCheck<string> }
  /** One that is unique needs a rewrite. */
  | { readonly kind: 'addIndex'; readonly index: TableIndex<string> }
  /** Needs a rewrite. */
  | { readonly kind: 'addPrimaryKey'; readonly columns: readonly string[]; readonly keyName?: string }
  /** A check, an index or the primary key. */
  | { readonly kind: 'dropConstraint'; readonly constraint: string }
  | { readonly kind: 'renameTable'; readonly to: string }
  | { readonly kind: 'setOpen'; readonly open: boolean }
  | { readonly kind: 'setMeta'; readonly meta: unknown };

type ColumnAlteration = { readonly name: string } & (
  | { readonly kind: 'dropColumn' }
  | { readonly kind: 'renameColumn'; readonly to: string }
  /** Makes a scalar an array. Its old values become arrays of one, and NULL stays NULL. */
  | { readonly kind: 'widenColumn' }
  /** Gives it a type that its stored values can be read as: see `isReadableAs`. */
  | { readonly kind: 'convertColumn'; readonly type: DataType }
  /** Gives it any type, and NULL in every stored row. */
  | { readonly kind: 'resetColumn'; readonly type: DataType }
  /** Needs a rewrite, unless both types are stored alike. */
  | { readonly kind: 'setType'; readonly type: DataType }
  | { readonly kind: 'setDefault'; readonly sql: string | undefined }
  | { readonly kind: 'setNotNull'; readonly notNull: boolean }
  | { readonly kind: 'setEager'; readonly eager: boolean }
);

/** Each holds the values of those before it, but for a DOUBLE's of a BIGINT beyond 2^53. */
const NUMBER_KINDS: readonly DataType['kind'][] = ['tinyint', 'smallint', 'integer', 'bigint', 'double'];

/** Whether a segment's values of one type can be given as another while they are read. */
export function isReadableAs(stored: DataType, wanted: DataType): boolean {
  const [from, to] = [stored, wanted].map((type) => NUMBER_KINDS.indexOf(itemType(type).kind));
  return from >= 0 && to > from && (stored.kind === 'list') === (wanted.kind === 'list');
}

/** The name that its declaration gave it, or else PostgreSQL's. */
export const primaryKeyNameOf = ({ name, primaryKeyName }: Pick<TableSchema, 'name' | 'primaryKeyName'>): string =>
  primaryKeyName ?? `${name.slice(name.lastIndexOf('.') + 1)}_pkey`;

/** `newId` gives an id that no column of the table has ever had. */
export function alterSchema(table: TableSchema, alterations: readonly Alteration[], newId: () => number): TableSchema {
  const altered = alterations.reduce((schema, alteration) => alter(schema, alteration, newId), table);
  return checked(withoutBlanks(altered) as TableSchema);
}

function alter(table: TableSchema, alteration: Alteration, newId: () => number): TableSchema {
  const { columns, indexes = [], checks = [] } = table;
  const idOf = (name: string): number => columnNamed(table, name).id;
  switch (alteration.kind) {
    case 'renameTable':
      return { ...table, name: alteration.to };
    case 'setMeta':
      return { ...table, meta: alteration.meta ?? null };
    case 'setOpen':
      return { ...table, open: alteration.open };
    case 'addColumn': {
      const { column } = alteration;
      checkUnused(table, column.name);
      if (column.notNull)
        throw refusal(table.name, `cannot gain "${column.name}" as NOT NULL: it starts as NULL in every row`);
      return { ...table, columns: [...columns, defineColumn(table.name, { ...column, id: newId() }, idOf)] };
    }
    case 'addCheck':
      return { ...table, checks: [...checks, mapColumns(alteration.check, idOf)] };
    case 'addIndex':
      return { ...table, indexes: [...indexes, mapColumns(alteration.index, idOf)] };
    case 'addPrimaryKey': {
      if (table.primaryKey) throw refusal(table.name, 'has a primary key already');
      const primaryKey = alteration.columns.map(idOf);
      return {
        ...table,
        primaryKey,
        primaryKeyName: alteration.keyName,
        shardKey: primaryKey.includes(table.shardKey) ? table.shardKey : primaryKey[0],
        columns: columns.map((column) => defineColumn(table.name, column, idOf, primaryKey.includes(column.id))),
      };
    }
    case 'dropConstraint':
      return withoutConstraint(table, alteration.constraint);
    default:
      return alterColumn(table, alteration, newId);
  }
}

function alterColumn(table: TableSchema, alteration: ColumnAlteration, newId: () => number): TableSchema {
  const old = columnNamed(table, alteration.name);
  const withChanges = (changes: Partial<ColumnSchema>): TableSchema => {
    const isKey = table.primaryKey?.includes(old.id);
    const column = defineColumn(table.name, { ...old, ...changes }, (name) => columnNamed(table, name).id, isKey);
    const renumbered = (id: number): number => (id === old.id ? column.id : id);
    return {
      ...table,
      columns: table.columns.map((other) => {
        if (other === old) return column;
        return other.tokensOf?.column === old.id
          ? { ...other, tokensOf: { ...other.tokensOf, column: column.id } }
          : other;
      }),
      shardKey: renumbered(table.shardKey),
      indexes: table.indexes?.map((index) => mapColumns(index, renumbered)),
      checks: table.checks?.map((check) => mapColumns(check, renumbered)),
    };
  };
  switch (alteration.kind) {
    case 'dropColumn': {
      checkNoKey({ ...table, indexes: [] }, old, 'lose');
      const isApart = ({ columns }: TableIndex | TableCheck): boolean => !columns.includes(old.id);
      return {
        ...table,
        columns: table.columns.filter((other) => other !== old && other.tokensOf?.column !== old.id),
        indexes: table.indexes?.filter(isApart),
        checks: table.checks?.filter(isApart),
      };
    }
    case 'renameColumn':
      checkUnused(table, alteration.to, old);
      return withChanges({ name: alteration.to });
    case 'widenColumn':
      if (old.type.kind === 'list') return table;
      checkNoKey(table, old, 'make an array of');
      return withChanges({ id: newId(), type: listOf(old.type), scalarId: old.id });
    case 'convertColumn': {
      const { type } = alteration;
      if (sameType(old.type, type)) return table;
      if (!isReadableAs(old.type, type)) throw refusal(table.name, `cannot read "${old.name}" as ${typeName(type)}`);
      checkNoKey(table, old, 'widen');
      const formerIds = [old.id, old.scalarId ?? [], old.formerIds ?? []].flat();
      return withChanges({ id: newId(), type, scalarId: undefined, formerIds });
    }
    case 'resetColumn':
      checkNoKey(table, old, 'change the type of');
      return withChanges({
        id: newId(),
        type: alteration.type,
        provisional: false,
        scalarId: undefined,
        formerIds: undefined,
      });
    case 'setType':
      return withChanges({ type: alteration.type, provisional: false });
    case 'setDefault':
      return withChanges({ default: alteration.sql, identity: undefined });
    case 'setNotNull':
      if (!alteration.notNull && table.primaryKey?.includes(old.id))
        throw refusal(table.name, `cannot have NULL in "${old.name}", which is in its primary key`);
      return withChanges({ notNull: alteration.notNull });
    case 'setEager':
      return withChanges({ eager: alteration.eager });
  }
}

function withoutConstraint(table: TableSchema, name: string): TableSchema {
  const { primaryKey, indexes = [], checks = [] } = table;
  const keyNames = primaryKey ? [primaryKeyNameOf(table)] : [];
  if (keyNames.map(foldName).includes(foldName(name)))
    return { ...table, primaryKey: undefined, primaryKeyName: undefined };
  const dropped = findNamed([...indexes, ...checks], name);
  if (!dropped) {
    const hint = suggest(name, [...keyNames, ...[...indexes, ...checks].map((part) => part.name)]);
    throw new OrdinalError('NOT_FOUND', `Table "${table.name}" has no constraint "${name}".${hint}`);
  }
  return {
    ...table,
    indexes: table.indexes?.filter((index) => index !== dropped),
    checks: table.checks?.filter((check) => check !== dropped),
  };
}

function checkUnused(table: TableSchema, name: string, except?: ColumnSchema): void {
  const namesake = findNamed(table.columns, name);
  if (!namesake || namesake === except) return;
  throw new OrdinalError('ALREADY_EXISTS', `Table "${table.name}" already has a column "${namesake.name}".`);
}

/** The kind of key that has the column, if any does. Segments are searched, ordered or divided by its stored values. */
export function keyWith(table: TableSchema, id: number): string | undefined {
  const keys = {
    primary: table.primaryKey,
    unique: uniqueKeys(table).flat(),
    sort: table.sortKey,
    shard: table.shardCount > 1 ? [table.shardKey] : [],
  };
  return Object.entries(keys).find(([, ids]) => ids?.includes(id))?.[0];
}

function checkNoKey(table: TableSchema, { id, name }: ColumnSchema, verb: string): void {
  const kind = keyWith(table, id);
  if (kind) throw refusal(table.name, `cannot ${verb} "${name}", which is in its ${kind} key`);
}

/** Whether rows that were made for `old` would now lose a value, land under another name, or miss a new constraint. */
export function isReshaped(old: TableSchema, latest: TableSchema): boolean {
  if (old === latest) return false;
  const columns = new Map(latest.columns.flatMap((column) => [column.id, column.scalarId].map((id) => [id, column])));
  const isChanged = ({ id, name, notNull }: ColumnSchema): boolean =>
    columns.get(id)?.name !== name || (!notNull && columns.get(id)?.notNull === true);
  const testOf = ({ texts, columns }: TableCheck): string => JSON.stringify([texts, columns]);
  const isNew = (check: TableCheck): boolean => !old.checks?.some((known) => testOf(known) === testOf(check));
  return old.name !== latest.name || old.columns.some(isChanged) || (latest.checks?.some(isNew) ?? false);
}
