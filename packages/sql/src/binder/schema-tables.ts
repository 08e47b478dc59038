/** The schema as rows: DESCRIBE, SHOW TABLES and information_schema, with DuckDB's column names. */

import type { DataType, Value } from '@ordinaldb/columns';
import { INTEGER, typeName, VARCHAR } from '@ordinaldb/columns';
import { newColumn } from '@ordinaldb/exec';
import { OrdinalError } from '@ordinaldb/runtime';
import { type ColumnDefinition, findNamed, objectsOfKind, uniqueKeys, visiblePart } from '@ordinaldb/storage';
import type { Name, QualifiedName } from '../ast.ts';
import { MAIN_SCHEMA, TEMPORARY_SCHEMA } from '../parser/names.ts';
import { INFORMATION_SCHEMA } from '../postgres/information-schema.ts';
import { PUBLIC_NAMESPACE } from '../postgres/objects.ts';
import type { SystemRow } from '../postgres/system-table.ts';
import type { SqlCatalog } from './catalog.ts';
import type { Context } from './context.ts';
import type { Relation } from './relation.ts';
import { fieldsOf } from './relation.ts';
import { placeOf, prefixOf, relationName } from './stored-names.ts';
import { bindSystemTable } from './system-tables.ts';
import { bindTableName, tableNamed } from './tables.ts';

type Described = ColumnDefinition & { readonly key?: 'PRI' | 'UNI' };

export function constantRows(fields: Record<string, DataType>, rows: readonly (readonly Value[])[]): Relation {
  const columns = Object.entries(fields).map(([name, type]) => newColumn(name, type));
  return { plan: { kind: 'values', columns, rows }, outputs: columns.map((value) => ({ name: value.name, value })) };
}

export function describe(fields: readonly Described[]): Relation {
  return constantRows(
    { column_name: VARCHAR, column_type: VARCHAR, null: VARCHAR, key: VARCHAR, default: VARCHAR, extra: VARCHAR },
    fields.map(({ name, type, notNull, key, default: sql, identity }) => [
      name,
      typeName(type),
      notNull ? 'NO' : 'YES',
      key ?? null,
      sql ?? null,
      identity ? `GENERATED ${identity === 'always' ? 'ALWAYS' : 'BY DEFAULT'} AS IDENTITY` : null,
    ]),
  );
}

/** The columns of a table or a view. */
export function columnsOfName(name: QualifiedName, context: Context): Described[] {
  const { catalog } = context;
  const isElsewhere = name.schema && prefixOf(name.schema, catalog) === undefined;
  if (isElsewhere || findNamed(catalog.views, relationName(name, catalog)))
    return fieldsOf(bindTableName(name, context));
  const table = visiblePart(tableNamed(name, context));
  const unique = uniqueKeys(table).flat();
  return table.columns.map((column) => ({
    ...column,
    key: table.primaryKey?.includes(column.id) ? 'PRI' : unique.includes(column.id) ? 'UNI' : undefined,
  }));
}

const namesIn = ({ schemas, views }: SqlCatalog): string[] => [...schemas, ...views].map(({ name }) => name).sort();

export function showTables(catalog: SqlCatalog): Relation {
  const names = namesIn(catalog).map((stored) => stored.replace(catalog.temporaryPrefix, ''));
  return constantRows(
    { name: VARCHAR },
    names.sort().map((name) => [name]),
  );
}

const OWNER = { table_catalog: VARCHAR, table_schema: VARCHAR, table_name: VARCHAR };

function ownerOf(table: string, catalog: SqlCatalog): Value[] {
  const { schema, name } = placeOf(table, catalog);
  return ['ordinaldb', schema, name];
}

/** A row of PostgreSQL's information_schema, with our name for its schema `public`. */
const inMainSchema = (row: SystemRow): SystemRow =>
  Object.fromEntries(
    Object.entries(row).map(([key, value]) => [
      key,
      key.endsWith('_schema') && value === PUBLIC_NAMESPACE.name ? MAIN_SCHEMA : value,
    ]),
  );

function tableTypeOf(table: string, catalog: SqlCatalog): string {
  if (findNamed(catalog.views, table)) return 'VIEW';
  return placeOf(table, catalog).schema === TEMPORARY_SCHEMA ? 'LOCAL TEMPORARY' : 'BASE TABLE';
}

export function informationSchema(name: Name, context: Context): Relation {
  const { catalog } = context;
  switch (name.text.toLowerCase()) {
    case 'tables':
      return constantRows(
        { ...OWNER, table_type: VARCHAR },
        namesIn(catalog).map((table) => [...ownerOf(table, catalog), tableTypeOf(table, catalog)]),
      );
    case 'schemata':
      return constantRows(
        { catalog_name: VARCHAR, schema_name: VARCHAR },
        [{ name: MAIN_SCHEMA }, ...objectsOfKind(catalog.objects, 'schema')].map((schema) => [
          'ordinaldb',
          schema.name,
        ]),
      );
    case 'columns':
      return constantRows(
        {
          ...OWNER,
          column_name: VARCHAR,
          ordinal_position: INTEGER,
          column_default: VARCHAR,
          is_nullable: VARCHAR,
          data_type: VARCHAR,
          numeric_precision: INTEGER,
          numeric_scale: INTEGER,
        },
        namesIn(catalog).flatMap((table) =>
          columnsIfSound(table, context).map(({ name: column, type, notNull, default: sql }, index) => [
            ...ownerOf(table, catalog),
            column,
            index + 1,
            sql ?? null,
            notNull ? 'NO' : 'YES',
            typeName(type),
            ...(type.kind === 'decimal' ? [type.precision, type.scale] : [null, null]),
          ]),
        ),
      );
    case 'table_constraints':
    case 'key_column_usage':
    case 'check_constraints':
    case 'sequences':
      return bindSystemTable(INFORMATION_SCHEMA, name, context, inMainSchema);
    default:
      throw context.source.error(
        name,
        'UNKNOWN_TABLE',
        `information_schema has tables, columns, constraints, schemata and sequences, but no "${name.text}".`,
      );
  }
}

/** A view whose tables are gone has no columns, and must not hide those of the others. */
export function columnsIfSound(stored: string, context: Context): Described[] {
  const span = { start: 0, end: 0 };
  try {
    return columnsOfName({ text: stored, schema: { text: MAIN_SCHEMA, ...span }, ...span }, context);
  } catch (error) {
    if (error instanceof OrdinalError && error.code !== 'LIMIT_EXCEEDED') return [];
    throw error;
  }
}
