import type { Expression, Plan } from '@ordinaldb/exec';
import { coerce, NULL } from '@ordinaldb/exec';
import { OrdinalError } from '@ordinaldb/runtime';
import type { ColumnSchema, TableSchema } from '@ordinaldb/storage';
import { columnNamed, columnsWithIds, foldName, visiblePart } from '@ordinaldb/storage';
import type { Name } from '../ast.ts';
import type { Command } from '../command.ts';
import type { Changes, Insert } from '../statement-ast.ts';
import { bindUpsert } from './changes.ts';
import type { Context } from './context.ts';
import { bindQuery } from './query.ts';
import { projected, relationOver } from './relation.ts';
import { tableNamed } from './tables.ts';
import { bindValuesFor, checkAssignable } from './values.ts';

export function bindInsert(insert: Insert, context: Context): Command {
  const { onConflict = 'error' } = insert;
  const table = tableNamed(insert.table, context);
  if (insert.onConflict) checkConflictKey(insert, table, context);
  const { plan, given } = bindRows(insert, table, context);
  const columns = table.columns.filter((column) => !column.hidden || given.has(column));
  const outputs = columns.map((column) => ({
    name: column.name,
    value: coerce(given.get(column) ?? NULL, column.type),
  }));
  const rows = projected(plan, outputs);
  const command = { kind: 'insert', table: { ...table, columns }, plan: rows } as const;
  if (onConflict === 'replace' && columns.some((column) => !given.has(column))) {
    const changes = copying(
      [...given.keys()].filter(({ id }) => !table.primaryKey?.includes(id)),
      insert,
    );
    return { ...bindUpsert(insert, changes, relationOver(rows, outputs), context), onConflict } as Command;
  }
  if (typeof onConflict === 'string') return { ...command, onConflict };
  if (replacesWholeRows(onConflict, table)) return { ...command, onConflict: 'replace' };
  return bindUpsert(insert, onConflict, relationOver(rows, outputs), context);
}

function bindRows(
  { query, columns }: Insert,
  table: TableSchema,
  context: Context,
): { plan: Plan; given: Map<ColumnSchema, Expression> } {
  const listed = Array.isArray(columns) ? columnsNamed(columns, table, context) : visiblePart(table).columns;
  const isTyped = query.kind === 'values' && columns !== 'byName';
  const { plan, outputs } = isTyped ? bindValuesFor(query, listed, context) : bindQuery(query, context);
  const names = outputs.map(({ name }) => ({ text: name, start: query.start, end: query.end }));
  const targets = columns === 'byName' ? columnsNamed(names, table, context) : listed;
  return context.source.blaming(query, () => {
    if (outputs.length !== targets.length) {
      throw new OrdinalError(
        'SYNTAX',
        `Expected ${targets.length} columns for table "${table.name}", but the query has ${outputs.length}.`,
      );
    }
    for (const [index, target] of targets.entries()) checkAssignable(outputs[index].value, target);
    return { plan, given: new Map(targets.map((target, index) => [target, outputs[index].value])) };
  });
}

export function columnsNamed(names: readonly Name[], table: TableSchema, { source }: Context): ColumnSchema[] {
  const columns = new Set<ColumnSchema>();
  for (const name of names) {
    const column = source.blaming(name, () => columnNamed(table, name.text));
    if (columns.has(column)) throw source.error(name, 'SYNTAX', `Column "${column.name}" is named twice.`);
    if (column.hidden && !table.primaryKey?.includes(column.id))
      throw source.error(name, 'BAD_ARGUMENT', `Column "${column.name}" belongs to the search API.`);
    columns.add(column);
  }
  return [...columns];
}

function checkConflictKey({ key, table: name }: Insert, table: TableSchema, context: Context): void {
  const { primaryKey } = table;
  if (!primaryKey)
    throw context.source.error(
      name,
      'BAD_ARGUMENT',
      `Table "${table.name}" has no primary key for rows to conflict on.`,
    );
  const ids = key ? columnsNamed(key, table, context).map(({ id }) => id) : primaryKey;
  if (ids.length === primaryKey.length && ids.every((id) => primaryKey.includes(id))) return;
  const names = columnsWithIds(table, primaryKey).map((column) => column.name);
  throw context.source.error(
    key?.[0] ?? name,
    'BAD_ARGUMENT',
    `ON CONFLICT must name the primary key: (${names.join(', ')}).`,
  );
}

/** `SET c = excluded.c` for each of the columns, so that the row's others keep their values. */
function copying(columns: readonly ColumnSchema[], { start, end }: Insert): Changes {
  const named = (text: string): Name => ({ text, start, end });
  return {
    assignments: columns.map(({ name }) => ({
      name: named(name),
      value: { kind: 'column', table: named('excluded'), name: named(name), start, end },
    })),
  };
}

/** Whether it says `SET c = excluded.c` of every column outside the key, so that the old row need not be read. */
function replacesWholeRows({ assignments, where }: Changes, { columns, primaryKey }: TableSchema): boolean {
  const others = columns.filter(({ id }) => !primaryKey?.includes(id));
  const isCopied = ({ name }: ColumnSchema): boolean =>
    assignments.some(
      ({ name: target, value }) =>
        value.kind === 'column' &&
        value.table?.text.toLowerCase() === 'excluded' &&
        [target, value.name].every(({ text }) => foldName(text) === foldName(name)),
    );
  return !where && assignments.length === others.length && others.every(isCopied);
}
