/** What a name in FROM stands for, when it is not that of a WITH query. */

import { inZone } from '@ordinaldb/columns';
import type { ExternalSource, Scan } from '@ordinaldb/exec';
import { newColumn } from '@ordinaldb/exec';
import type { TableSchema, View } from '@ordinaldb/storage';
import { findNamed } from '@ordinaldb/storage';
import type { Name, QualifiedName, Query } from '../ast.ts';
import { CATALOG_SCHEMA, MAIN_SCHEMA } from '../parser/names.ts';
import { parse } from '../parser/statement.ts';
import { INFORMATION_SCHEMA } from '../postgres/information-schema.ts';
import { PG_CATALOG } from '../postgres/pg-catalog.ts';
import type { Statement } from '../statement-ast.ts';
import type { Context } from './context.ts';
import { bindQuery } from './query.ts';
import type { Relation } from './relation.ts';
import { informationSchema } from './schema-tables.ts';
import { knownPrefix, prefixOf, relationName } from './stored-names.ts';
import { bindSystemTable } from './system-tables.ts';

export function bindTableName(name: QualifiedName, context: Context): Relation {
  const { catalog, source } = context;
  const { schema } = name;
  const schemaName = schema?.text.toLowerCase() ?? MAIN_SCHEMA;
  if (schemaName === 'information_schema')
    return catalog.dialect ? bindSystemTable(INFORMATION_SCHEMA, name, context) : informationSchema(name, context);
  const stored = relationName(name, catalog);
  const isSystemName =
    !schema && PG_CATALOG.has(name.text.toLowerCase()) && !findNamed([...catalog.schemas, ...catalog.views], stored);
  if (schemaName === CATALOG_SCHEMA || isSystemName) return bindSystemTable(PG_CATALOG, name, context);
  if (schema && prefixOf(schema, catalog) === undefined) {
    return source.blaming(schema, () =>
      readExternal(catalog.external({ kind: 'attached', source: schemaName, table: name.text }), catalog.zone),
    );
  }
  const view = findNamed(catalog.views, stored);
  return view ? bindView(view, name, context) : scanOf(tableNamed(name, context), context);
}

export function tableNamed(name: QualifiedName, context: Context): TableSchema {
  const { source, catalog } = context;
  if (name.schema) knownPrefix(name.schema, context);
  const stored = relationName(name, catalog);
  if (findNamed(catalog.views, stored))
    throw source.error(name, 'BAD_ARGUMENT', `"${name.text}" is a view, not a table.`);
  const table = source.blaming(name, () => catalog.table(stored));
  if (!catalog.zone) return table;
  return { ...table, columns: table.columns.map((column) => ({ ...column, type: inZone(column.type, catalog.zone) })) };
}

export function scanOf(table: TableSchema, { analyzers, primaryKeys }: Context): Relation & { readonly plan: Scan } {
  const columns = table.columns.map(({ id, name, type }) => ({ column: newColumn(name, type), source: id }));
  const key = columns.filter(({ source }) => table.primaryKey?.includes(source)).map(({ column }) => column);
  for (const { column, source } of columns) {
    if (key.length > 0 && key.length === table.primaryKey?.length) primaryKeys.set(column.id, key);
    analyzers.set(
      column.id,
      table.columns.find(({ tokensOf }) => tokensOf?.column === source)?.tokensOf?.analyzer ?? 'standard',
    );
  }
  return {
    plan: { kind: 'scan', table: table.name, columns },
    outputs: columns.map(({ column }, index) => ({
      name: column.name,
      value: column,
      hidden: table.columns[index].hidden,
    })),
  };
}

export function readExternal(table: ExternalSource, zone: string | undefined): Relation {
  const columns = table.fields.map(({ name, type }, source) => ({
    column: newColumn(name, inZone(type, zone)),
    source,
  }));
  return {
    plan: { kind: 'external', table, columns },
    outputs: columns.map(({ column }) => ({ name: column.name, value: column })),
  };
}

function bindView({ sql, columnNames }: View, name: Name, context: Context): Relation {
  return context.within(name, () => {
    context.addParts(1);
    const [query] = parse(sql) as (Statement & Query)[];
    const { plan, outputs } = bindQuery(query, context.ofText(query.source));
    return { plan, outputs: outputs.map((output, index) => ({ ...output, name: columnNames[index] ?? output.name })) };
  });
}
