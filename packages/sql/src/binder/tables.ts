/** What a name in FROM stands for, when it is not that of a WITH query. */

import { newColumn } from '@ordinaldb/exec';
import type { TableSchema } from '@ordinaldb/storage';
import type { Name } from '../ast.ts';
import { MAIN_SCHEMA } from '../parser/names.ts';
import type { Context } from './context.ts';
import type { Relation } from './relation.ts';

export function bindTableName(schema: Name | undefined, name: Name, context: Context): Relation {
  if (schema && schema.text.toLowerCase() !== MAIN_SCHEMA) {
    throw context.source.error(schema, 'UNKNOWN_TABLE', `There is no schema "${schema.text}".`);
  }
  return scan(tableNamed(name, context));
}

export function tableNamed(name: Name, { source, catalog }: Context): TableSchema {
  return source.blaming(name, () => catalog.table(name.text));
}

function scan(table: TableSchema): Relation {
  const columns = table.columns.map(({ id, name, type }) => ({ column: newColumn(name, type), source: id }));
  return {
    plan: { kind: 'scan', table: table.name, columns },
    outputs: columns.map(({ column }) => ({ name: column.name, value: column })),
  };
}
