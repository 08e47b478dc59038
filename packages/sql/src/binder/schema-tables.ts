/** The schema as rows: DESCRIBE, SHOW TABLES and information_schema, with DuckDB's column names. */

import { type Catalog, newColumn } from '@ordinaldb/exec';
import { type DataType, type Field, type TableSchema, typeName, VARCHAR, type Value } from '@ordinaldb/storage';
import type { Relation } from './relation.ts';

export interface SqlCatalog extends Catalog {
  readonly schemas: readonly TableSchema[];
}

function constantRows(fields: Record<string, DataType>, rows: readonly (readonly Value[])[]): Relation {
  const columns = Object.entries(fields).map(([name, type]) => newColumn(name, type));
  return { plan: { kind: 'values', columns, rows }, outputs: columns.map((value) => ({ name: value.name, value })) };
}

export function describe(fields: readonly Field[]): Relation {
  return constantRows(
    { column_name: VARCHAR, column_type: VARCHAR, null: VARCHAR, key: VARCHAR, default: VARCHAR, extra: VARCHAR },
    fields.map(({ name, type }) => [name, typeName(type), 'YES', null, null, null]),
  );
}

export function showTables({ schemas }: SqlCatalog): Relation {
  return constantRows(
    { name: VARCHAR },
    schemas
      .map(({ name }) => name)
      .sort()
      .map((name) => [name]),
  );
}
