/** CREATE, but for that of a sequence, a type or an index. */

import {
  type ColumnDefinition,
  defineTable,
  findNamed,
  foldName,
  objectsOfKind,
  type Sequence,
  type TableDefinition,
} from '@ordinaldb/storage';
import type { Step } from '../command.ts';
import type { CreateSchema, CreateTable, CreateView, WrittenColumn } from '../definition-ast.ts';
import { CATALOG_SCHEMA, MAIN_SCHEMA, TEMPORARY_SCHEMA } from '../parser/names.ts';
import { parse } from '../parser/statement.ts';
import { Context } from './context.ts';
import { Parameters } from './parameters.ts';
import { bindQuery } from './query.ts';
import { projected, renamed } from './relation.ts';
import { sequencesOf } from './sequences.ts';
import { lifetimeOf, newName } from './stored-names.ts';
import { bindColumn, bindConstraint, bindTableOptions, droppingSequences } from './table-parts.ts';

const BUILT_IN_SCHEMAS = [MAIN_SCHEMA, 'public', CATALOG_SCHEMA, 'information_schema', TEMPORARY_SCHEMA, 'pg_temp'];

/** The store's own checks are run on each part in turn, so that an error points at the part that caused it. */
function bindDefinition(
  create: CreateTable,
  name: string,
  columns: readonly ColumnDefinition[],
  context: Context,
): TableDefinition {
  const { source, catalog } = context;
  const namesakes = new Map<string, ColumnDefinition>();
  columns.forEach((column, index) => {
    const earlier = namesakes.get(foldName(column.name));
    source.blaming(create.columns[index], () =>
      defineTable(0, { name, columns: earlier ? [earlier, column] : [column] }),
    );
    namesakes.set(foldName(column.name), column);
  });
  const lifetime = lifetimeOf(name, catalog);
  let definition: TableDefinition = { name, columns, ...lifetime, hidden: lifetime.temporary };
  for (const constraint of create.constraints) {
    const { primaryKey, indexes = [], checks = [] } = definition;
    const place = constraint.kind === 'check' ? constraint : constraint.columns[0];
    const part = source.blaming(place, () => bindConstraint(constraint, defineTable(0, definition), context));
    if (part.kind === 'addCheck') definition = { ...definition, checks: [...checks, part.check] };
    else if (part.kind === 'addIndex') definition = { ...definition, indexes: [...indexes, part.index] };
    else if (primaryKey) throw source.error(place, 'SYNTAX', 'A table has one PRIMARY KEY. List its columns there.');
    else definition = { ...definition, primaryKey: part.columns, primaryKeyName: part.keyName };
    source.blaming(place, () => defineTable(0, definition));
  }
  if (create.sortKey) {
    definition = { ...definition, sortKey: create.sortKey.map(({ text }) => text) };
    source.blaming(create.sortKey[0], () => defineTable(0, definition));
  }
  definition = { ...definition, ...bindTableOptions(create.options, context) };
  source.blaming(create.options.at(0)?.name ?? create.name, () => defineTable(0, definition));
  return definition;
}

export function bindCreateTable(create: CreateTable, context: Context): Step[] {
  const { query, ifExists, start, end } = create;
  const { catalog } = context;
  const table = newName(create, context);
  if (ifExists === 'ignore' && (findNamed(catalog.schemas, table) || findNamed(catalog.views, table))) return [];
  const rows = query && bindQuery(query, context);
  const written: readonly WrittenColumn[] = rows
    ? renamed(rows.outputs, create.columnNames, context).map(({ name, value }) => ({
        column: { name, type: value.type },
        start,
        end,
      }))
    : create.columns;
  const orReplace = ifExists === 'replace';
  const drops = droppingSequences((orReplace && findNamed(catalog.schemas, table)?.columns) || [], catalog);
  const kept = sequencesOf(catalog).filter((sequence) => !drops.some(({ object }) => object === sequence));
  const added: Sequence[] = [];
  const columns = written.map((one) => {
    const { column, sequence } = bindColumn(one, table, one.sequence ? [...kept, ...added] : [], context);
    if (sequence) added.push(sequence);
    return column;
  });
  const definition = bindDefinition({ ...create, columns: written }, table, columns, context);
  return [
    { kind: 'createTable', table, definition, orReplace, plan: rows && projected(rows.plan, rows.outputs) },
    ...drops,
    ...added.map((object): Step => ({ kind: 'createObject', object })),
  ];
}

export function bindCreateView(create: CreateView, context: Context): Step[] {
  const { ifExists, columns = [], query, text } = create;
  const { source, catalog } = context;
  const name = newName(create, context);
  if (ifExists === 'ignore' && (findNamed(catalog.schemas, name) || findNamed(catalog.views, name))) return [];
  if (parse(text)[0].source.parameterCount > 0)
    throw source.error(query, 'UNSUPPORTED', 'A parameter in a view is not supported.');
  // Without the view that it replaces, so that it cannot come to read itself.
  const views = catalog.views.filter((view) => foldName(view.name) !== foldName(name));
  renamed(bindQuery(query, new Context(source, { ...catalog, views }, new Parameters([]))).outputs, columns, context);
  const object = { name, sql: text, columnNames: columns.map(({ text }) => text), ...lifetimeOf(name, catalog) };
  return [{ kind: 'createObject', object, orReplace: ifExists === 'replace' }];
}

export function bindCreateSchema({ name, ifExists }: CreateSchema, { catalog, source }: Context): Step[] {
  if (name.schema || name.text.includes('.'))
    throw source.error(name, 'BAD_ARGUMENT', "A schema's name cannot have a dot.");
  if (
    BUILT_IN_SCHEMAS.includes(foldName(name.text)) ||
    findNamed(objectsOfKind(catalog.objects, 'schema'), name.text)
  ) {
    if (ifExists !== 'error') return [];
    throw source.error(name, 'ALREADY_EXISTS', `Schema "${name.text}" already exists.`);
  }
  // It would become the schema's, and go when that does.
  const stray = [...catalog.schemas, ...catalog.objects].find((one) =>
    foldName(one.name).startsWith(`${foldName(name.text)}.`),
  );
  if (stray)
    throw source.error(name, 'ALREADY_EXISTS', `The name "${stray.name}" is taken, and would fall within this schema.`);
  return [{ kind: 'createObject', object: { kind: 'schema', name: name.text } }];
}
