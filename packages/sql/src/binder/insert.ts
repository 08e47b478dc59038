import { coerce, type Expression, type Plan } from '@ordinaldb/exec';
import { OrdinalError } from '@ordinaldb/runtime';
import { type ColumnSchema, type TableSchema, visiblePart } from '@ordinaldb/storage';
import type { RowCommand } from '../command.ts';
import type { Insert } from '../statement-ast.ts';
import { settlingConflicts } from './conflicts.ts';
import type { Context } from './context.ts';
import { bindQuery } from './query.ts';
import { defaultOf } from './stored-expressions.ts';
import { tableNamed } from './tables.ts';
import { bindWrite, checkSettable, columnsNamed, type Write } from './targets.ts';
import { bindValuesFor, checkAssignable } from './values.ts';

export function bindInsert(insert: Insert, context: Context): RowCommand {
  const table = tableNamed(insert.table, context);
  const { plan, given } = bindRows(insert, table, context);
  const columns = table.columns.filter((column) => !column.hidden || given.has(column));
  const row = columns.map((column) =>
    coerce(given.get(column) ?? context.source.blaming(insert.table, () => defaultOf(column, context)), column.type),
  );
  const write: Write = { kind: 'insert', table: { ...table, columns }, input: plan, row };
  return bindWrite(
    insert,
    insert.onConflict ? settlingConflicts(insert, write, [...given.keys()], context) : write,
    context,
  );
}

function bindRows(
  { query, columns, overrides }: Insert,
  table: TableSchema,
  context: Context,
): { plan: Plan; given: Map<ColumnSchema, Expression> } {
  const listed = Array.isArray(columns) ? columnsNamed(columns, table, context) : visiblePart(table).columns;
  const isTyped = query.kind === 'values' && columns !== 'byName';
  const { plan, outputs } = isTyped
    ? bindValuesFor(query, listed, context, (index) => defaultOf(listed[index], context))
    : bindQuery(query, context);
  const names = outputs.map(({ name }) => ({ text: name, start: query.start, end: query.end }));
  const targets = columns === 'byName' ? columnsNamed(names, table, context) : listed;
  return context.source.blaming(query, () => {
    if (outputs.length !== targets.length) {
      throw new OrdinalError(
        'SYNTAX',
        `Expected ${targets.length} columns for table "${table.name}", but the query has ${outputs.length}.`,
      );
    }
    for (const [index, target] of targets.entries()) {
      checkAssignable(outputs[index].value, target);
      if (target.identity && !overrides && !(isTyped && query.rows.every((cells) => cells[index].kind === 'default')))
        checkSettable(target);
    }
    return { plan, given: new Map(targets.map((target, index) => [target, outputs[index].value])) };
  });
}
