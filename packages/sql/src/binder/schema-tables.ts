/** The schema as rows: DESCRIBE, SHOW TABLES and information_schema, with DuckDB's column names. */

import type { DataType, Field, Value } from '@ordinaldb/columns';
import { INTEGER, typeName, VARCHAR } from '@ordinaldb/columns';
import type { Catalog } from '@ordinaldb/exec';
import { newColumn } from '@ordinaldb/exec';
import { OrdinalError } from '@ordinaldb/runtime';
import { findNamed, visiblePart } from '@ordinaldb/storage';
import type { Name } from '../ast.ts';
import { MAIN_SCHEMA } from '../parser/names.ts';
import type { Context } from './context.ts';
import type { Relation } from './relation.ts';
import { fieldsOf } from './relation.ts';
import { bindTableName, tableNamed } from './tables.ts';

type Described = Field & { readonly notNull?: boolean; readonly isKey?: boolean };

export function constantRows(fields: Record<string, DataType>, rows: readonly (readonly Value[])[]): Relation {
  const columns = Object.entries(fields).map(([name, type]) => newColumn(name, type));
  return { plan: { kind: 'values', columns, rows }, outputs: columns.map((value) => ({ name: value.name, value })) };
}

export function describe(fields: readonly Described[]): Relation {
  return constantRows(
    { column_name: VARCHAR, column_type: VARCHAR, null: VARCHAR, key: VARCHAR, default: VARCHAR, extra: VARCHAR },
    fields.map(({ name, type, notNull, isKey }) => [
      name,
      typeName(type),
      notNull ? 'NO' : 'YES',
      isKey ? 'PRI' : null,
      null,
      null,
    ]),
  );
}

/** The columns of a table or a view. */
export function columnsOfName(name: Name, context: Context): Described[] {
  if (findNamed(context.catalog.views, name.text)) return fieldsOf(bindTableName(undefined, name, context));
  const { columns, primaryKey } = visiblePart(tableNamed(name, context));
  return columns.map((column) => ({ ...column, isKey: primaryKey?.includes(column.id) }));
}

const namesIn = ({ schemas, views }: Catalog): string[] => [...schemas, ...views].map(({ name }) => name).sort();

export function showTables(catalog: Catalog): Relation {
  return constantRows(
    { name: VARCHAR },
    namesIn(catalog).map((name) => [name]),
  );
}

const OWNER = { table_catalog: VARCHAR, table_schema: VARCHAR, table_name: VARCHAR };
const ownerOf = (table: string): Value[] => ['ordinaldb', MAIN_SCHEMA, table];

export function informationSchema(name: Name, context: Context): Relation {
  const { catalog } = context;
  switch (name.text.toLowerCase()) {
    case 'tables':
      return constantRows(
        { ...OWNER, table_type: VARCHAR },
        namesIn(catalog).map((table) => [...ownerOf(table), findNamed(catalog.views, table) ? 'VIEW' : 'BASE TABLE']),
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
          columnsIfSound({ ...name, text: table }, context).map(({ name: column, type, notNull }, index) => [
            ...ownerOf(table),
            column,
            index + 1,
            null,
            notNull ? 'NO' : 'YES',
            typeName(type),
            ...(type.kind === 'decimal' ? [type.precision, type.scale] : [null, null]),
          ]),
        ),
      );
    default:
      throw context.source.error(
        name,
        'UNKNOWN_TABLE',
        `information_schema has tables and columns, but no "${name.text}".`,
      );
  }
}

/** A view whose tables are gone has no columns, and must not hide those of the others. */
export function columnsIfSound(name: Name, context: Context): Described[] {
  try {
    return columnsOfName(name, context);
  } catch (error) {
    if (error instanceof OrdinalError && error.code !== 'LIMIT_EXCEEDED') return [];
    throw error;
  }
}
