/** PostgreSQL's catalog as relations. Each is a list of constant rows, which the engine then queries like any other. */

import { newColumn } from '@ordinaldb/exec';
import { suggest } from '@ordinaldb/runtime';
import type { Name } from '../ast.ts';
import { Objects } from '../postgres/objects.ts';
import { absentValue, type SystemRow, type SystemTable, systemFields } from '../postgres/system-table.ts';
import type { SqlCatalog } from './catalog.ts';
import type { Context } from './context.ts';
import type { Relation } from './relation.ts';
import { columnsIfSound } from './schema-tables.ts';
import { placeOf } from './stored-names.ts';

const described = new WeakMap<SqlCatalog, Objects>();

export function objectsOf(context: Context): Objects {
  const { catalog } = context;
  const objects =
    described.get(catalog) ??
    new Objects(catalog.schemas, catalog.objects, {
      placeOf: (name) => placeOf(name, catalog),
      attributesOf: ({ name }) => columnsIfSound(name, context),
    });
  described.set(catalog, objects);
  return objects;
}

/** `shown` may change a row before it is shown. */
export function bindSystemTable(
  tables: ReadonlyMap<string, SystemTable>,
  name: Name,
  context: Context,
  shown = (row: SystemRow) => row,
): Relation {
  const table = tables.get(name.text.toLowerCase());
  if (!table)
    throw context.source.error(
      name,
      'UNKNOWN_TABLE',
      `There is no system table "${name.text}".${suggest(name.text, tables.keys())}`,
    );
  const columns = systemFields(table).map((field) => newColumn(field.name, field.type));
  const rows = (table.rows?.(objectsOf(context), context.catalog.settings) ?? [])
    .map(shown)
    .map((row) =>
      columns.map((column) => (row[column.name] === undefined ? absentValue(column.type) : (row[column.name] ?? null))),
    );
  return { plan: { kind: 'values', columns, rows }, outputs: columns.map((value) => ({ name: value.name, value })) };
}
