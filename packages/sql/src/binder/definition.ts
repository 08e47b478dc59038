import { isInteger } from '@ordinaldb/columns';
import type { Constant } from '@ordinaldb/exec';
import { suggest } from '@ordinaldb/runtime';
import {
  alterSchema,
  type ColumnDefinition,
  defineTable,
  findNamed,
  foldName,
  type TableDefinition,
} from '@ordinaldb/storage';
import type { Option } from '../ast.ts';
import type { Command } from '../command.ts';
import { parse } from '../parser/statement.ts';
import type { AlterTable, CreateTable, CreateView, Drop } from '../statement-ast.ts';
import { Context } from './context.ts';
import { constantScope } from './expression.ts';
import { resolveType } from './named-types.ts';
import { Parameters } from './parameters.ts';
import { bindQuery } from './query.ts';
import { fieldsOf, projected, renamed } from './relation.ts';
import { tableNamed } from './tables.ts';
import { bindConstant } from './values.ts';

function bindOption({ name, value: node }: Option, context: Context): Partial<TableDefinition> {
  const constant = (): Constant => bindConstant(node, constantScope(context, 'WITH'));
  switch (name.text.toLowerCase()) {
    case 'shards': {
      const { type, value } = constant();
      if (isInteger(type) && value !== null) return { shardCount: Number(value) };
      throw context.source.error(node, 'TYPE_MISMATCH', 'The option shards needs a whole number.');
    }
    case 'shard_key': {
      const key = node.kind === 'column' && !node.table ? node.name.text : constant().value;
      if (typeof key === 'string') return { shardKey: key };
      throw context.source.error(node, 'TYPE_MISMATCH', 'The option shard_key needs the name of a column.');
    }
    default:
      throw context.source.error(
        name,
        'BAD_ARGUMENT',
        `There is no option "${name.text}", only shards and shard_key.${suggest(name.text, ['shards', 'shard_key'])}`,
      );
  }
}

/** The store's own checks are run on each part in turn, so that an error points at the part that caused it. */
function bindDefinition(create: CreateTable, context: Context): TableDefinition {
  const { source } = context;
  const name = create.table.text;
  const columns = create.columns.map(({ start: _start, end: _end, ...column }) => ({
    ...column,
    type: resolveType(column.type, context),
  }));
  const namesakes = new Map<string, ColumnDefinition>();
  columns.forEach((column, index) => {
    const earlier = namesakes.get(foldName(column.name));
    source.blaming(create.columns[index], () =>
      defineTable(0, { name, columns: earlier ? [earlier, column] : [column] }),
    );
    namesakes.set(foldName(column.name), column);
  });
  const given = new Set<string>();
  let definition: TableDefinition = { name, columns };
  for (const key of ['primaryKey', 'sortKey'] as const) {
    const names = create[key];
    if (!names) continue;
    definition = { ...definition, [key]: names.map(({ text }) => text) };
    source.blaming(names[0], () => defineTable(0, definition));
  }
  for (const option of create.options) {
    if (given.has(foldName(option.name.text)))
      throw source.error(option.name, 'BAD_ARGUMENT', `The option ${option.name.text} is given twice.`);
    given.add(foldName(option.name.text));
    definition = { ...definition, ...bindOption(option, context) };
  }
  source.blaming(create.options.at(0)?.name ?? create.table, () => defineTable(0, definition));
  return definition;
}

export function bindCreateTable(create: CreateTable, context: Context): Command {
  const { query, ifExists, start, end } = create;
  const rows = query && bindQuery(query, context);
  const columns = rows ? fieldsOf(rows).map((field) => ({ ...field, start, end })) : create.columns;
  const definition = bindDefinition({ ...create, columns }, context);
  return { kind: 'createTable', definition, ifExists, plan: rows && projected(rows.plan, rows.outputs) };
}

export function bindCreateView({ name, ifExists, columns = [], query, text }: CreateView, context: Context): Command {
  const { source, catalog } = context;
  if (parse(text)[0].source.parameterCount > 0)
    throw source.error(query, 'UNSUPPORTED', 'A parameter in a view is not supported.');
  // Without the view that it replaces, so that it cannot come to read itself.
  const views = catalog.views.filter((view) => foldName(view.name) !== foldName(name.text));
  renamed(bindQuery(query, new Context(source, { ...catalog, views }, new Parameters([]))).outputs, columns, context);
  return {
    kind: 'createView',
    view: { name: name.text, sql: text, columnNames: columns.map(({ text }) => text) },
    ifExists,
  };
}

export function bindDrop({ kind, name, mayBeMissing }: Drop, context: Context): Command {
  const { views, schemas } = context.catalog;
  if (mayBeMissing && !findNamed([...views, ...schemas], name.text)) return { kind: 'nothing' };
  if (kind === 'dropTable') tableNamed(name, context);
  else if (!findNamed(views, name.text)) {
    const hint = suggest(
      name.text,
      views.map((view) => view.name),
    );
    throw context.source.error(name, 'UNKNOWN_TABLE', `There is no view "${name.text}".${hint}`);
  }
  return { kind, name: name.text };
}

export function bindAlter({ table: name, changes }: AlterTable, context: Context): Command {
  let table = tableNamed(name, context);
  let lastId = 0;
  const alterations = changes.flatMap(({ alteration: written, optional, ...span }) => {
    const alteration =
      written.kind === 'addColumn'
        ? { ...written, column: { ...written.column, type: resolveType(written.column.type, context) } }
        : written;
    const column =
      alteration.kind === 'addColumn' ? alteration.column.name : 'name' in alteration ? alteration.name : '';
    const found = findNamed(table.columns, column);
    if (optional && Boolean(found) === (alteration.kind === 'addColumn')) return [];
    if (found?.hidden)
      throw context.source.error(span, 'BAD_ARGUMENT', `Column "${column}" belongs to the search API.`);
    table = context.source.blaming(span, () => alterSchema(table, [alteration], () => --lastId));
    return alteration;
  });
  return { kind: 'alterTable', name: name.text, alterations };
}
