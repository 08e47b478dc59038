/** UPDATE and DELETE. A changed row is deleted, by its position, and added anew. */

import { join, type Plan } from '@ordinaldb/exec';
import type { RowCommand } from '../command.ts';
import type { Delete, Update } from '../statement-ast.ts';
import type { Context } from './context.ts';
import { bindCondition } from './expression.ts';
import { bindFrom } from './from.ts';
import { Namespace } from './namespace.ts';
import { filtered, hasSubquery } from './relation.ts';
import { tableScope } from './scope.ts';
import { bindAssignments, bindWrite, changedRow, type Stored, storedRows } from './targets.ts';

/** A row that matches several rows of FROM comes once, with any one of them. */
function matching(
  { scan, names: own, position }: Stored,
  { from, where }: Update | Delete,
  context: Context,
): { input: Plan; names: Namespace; others?: Namespace } {
  const other = from && bindFrom(from, context);
  const names = other ? Namespace.ofJoin(own, other.names) : own;
  const test = where && bindCondition(where, tableScope(context, 'WHERE', names));
  if (!other) return { input: filtered(scan, test), names };
  const pairs = filtered(join('inner', scan, other.plan), test);
  return {
    input: { kind: 'topN', input: pairs, partition: [position], keys: [], count: 1 },
    names,
    others: other.names,
  };
}

export function bindDelete(statement: Delete, context: Context): RowCommand {
  const stored = storedRows(statement, context);
  const { table, scan, outputs, position } = stored;
  const { input, others } = matching(stored, statement, context);
  if (!statement.returning && !statement.with) {
    if (input.kind === 'scan') return { kind: 'delete', table, plan: input };
    if (input.kind === 'filter' && !hasSubquery(input.predicate))
      return { kind: 'delete', table, plan: { ...scan, filter: input.predicate } };
  }
  const row = outputs.map(({ value }) => value);
  return bindWrite(statement, { kind: 'delete', table, input, row, marks: [position], others }, context);
}

export function bindUpdate(update: Update, context: Context): RowCommand {
  const stored = storedRows(update, context);
  const { table, position } = stored;
  const { input, names, others } = matching(stored, update, context);
  const row = changedRow(stored, bindAssignments(update.assignments, table, tableScope(context, 'SET', names)));
  return bindWrite(update, { kind: 'update', table, input, row, marks: [position], others }, context);
}
