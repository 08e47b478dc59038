/** UPDATE, DELETE and ON CONFLICT DO UPDATE. A changed row is deleted, by its position, and added anew. */

import { BIGINT, VARCHAR } from '@ordinaldb/columns';
import type { Column, Expression, Plan, Scan } from '@ordinaldb/exec';
import { and, call, caseOf, coerce, compare, constant, isNull, join, NULL, newColumn, or } from '@ordinaldb/exec';
import type { ColumnSchema, TableSchema } from '@ordinaldb/storage';
import { columnsWithIds, findNamed, SOURCE_COLUMN } from '@ordinaldb/storage';
import type { Node } from '../ast.ts';
import type { Command } from '../command.ts';
import type { Changes, Delete, Insert, Target, Update } from '../statement-ast.ts';
import type { Context } from './context.ts';
import { bindCondition, bindExpression } from './expression.ts';
import { bindFrom } from './from.ts';
import { columnsNamed } from './insert.ts';
import { Namespace } from './namespace.ts';
import type { Output, Relation } from './relation.ts';
import { filtered, projected } from './relation.ts';
import type { Scope } from './scope.ts';
import { tableScope } from './scope.ts';
import { scanOf, tableNamed } from './tables.ts';
import { checkAssignable } from './values.ts';

const ONE = constant(1n, BIGINT);

/** The rows that a statement may change. */
interface Stored {
  readonly table: TableSchema;
  readonly scan: Scan;
  readonly position: Column;
  readonly outputs: readonly Output[];
  readonly names: Namespace;
}

function storedRows({ table: name, alias = name }: Target, context: Context): Stored {
  const whole = tableNamed(name, context);
  const table = { ...whole, columns: whole.columns.filter(({ tokensOf }) => !tokensOf) };
  const { plan, outputs } = scanOf(table, context);
  const position = newColumn('position', BIGINT);
  return { table, scan: { ...plan, position }, position, outputs, names: Namespace.ofTable(alias.text, outputs) };
}

/** A row that matches several rows of FROM comes once, with any one of them. */
function matching(
  { scan, names: own, position }: Stored,
  { from, where }: Update | Delete,
  context: Context,
): { plan: Plan; names: Namespace } {
  const other = from && bindFrom(from, context);
  const names = other ? Namespace.ofJoin(own, other.names) : own;
  const test = where && bindCondition(where, tableScope(context, 'WHERE', names));
  if (!other) return { plan: filtered(scan, test), names };
  const input = filtered(join('inner', scan, other.plan), test);
  return { plan: { kind: 'topN', input, partition: [position], keys: [], count: 1 }, names };
}

const hasSubquery = ({ kind, args }: Expression): boolean => kind === 'subquery' || args.some(hasSubquery);

export function bindDelete(statement: Delete, context: Context): Command {
  const stored = storedRows(statement, context);
  const command = { kind: 'delete', name: stored.table.name } as const;
  const { plan } = matching(stored, statement, context);
  if (plan.kind === 'scan') return { ...command, plan };
  if (plan.kind === 'filter' && !hasSubquery(plan.predicate))
    return { ...command, plan: { ...stored.scan, filter: plan.predicate } };
  return { ...command, plan: projected(plan, [{ name: 'position', value: stored.position }]) };
}

export function bindUpdate(update: Update, context: Context): Command {
  const stored = storedRows(update, context);
  const { plan, names } = matching(stored, update, context);
  return replacing(stored, plan, changed(stored, update, tableScope(context, 'SET', names)));
}

export function bindUpsert(insert: Insert, changes: Changes, fresh: Relation, context: Context): Command {
  const stored = storedRows(insert, context);
  const { table, scan, outputs, position } = stored;
  const freshValue = ({ name, type }: ColumnSchema): Expression =>
    coerce(findNamed(fresh.outputs, name)?.value ?? NULL, type);
  const keys = columnsWithIds(table, table.primaryKey).map((key) =>
    compare(freshValue(key), '=', outputs[table.columns.indexOf(key)].value),
  );
  // A bare name is the stored row's, so the new row's columns are hidden.
  const excluded = Namespace.ofTable(
    'excluded',
    table.columns.map((column) => ({ name: column.name, value: freshValue(column), hidden: true })),
  );
  const scope = tableScope(context, 'ON CONFLICT', Namespace.ofJoin(stored.names, excluded));
  const isNew = isNull(position);
  const values = changed(stored, changes, scope).map((value, index) =>
    caseOf([[isNew, freshValue(table.columns[index])]], value),
  );
  const test = changes.where && or([isNew, bindCondition(changes.where, scope)]);
  return replacing(stored, filtered(join('left', fresh.plan, scan, and(keys)), test), values);
}

/** A field has the name of its column, unless another field differs from it only in letter case. */
function fieldIn({ meta }: TableSchema, column: string): string {
  const { fields } = meta as { fields: readonly { name: string; column: string }[] };
  return fields.find((field) => field.column === column)?.name ?? column;
}

/** Each column's new value. A document's JSON follows its fields, and its version moves on. */
function changed({ table, outputs }: Stored, { assignments }: Changes, scope: Scope): Expression[] {
  const { context } = scope;
  const targets = columnsNamed(
    assignments.map(({ name }) => name),
    table,
    context,
  );
  const values = targets.map((target, index) => assigned(assignments[index].value, target, scope));
  return table.columns.map((column, index) => {
    const old = outputs[index].value;
    if (column.hidden && column.name === '_version') return call('add', [call('coalesce', [old, ONE]), ONE]);
    // The write gives a number to each row that has none.
    if (column.hidden && column.name.startsWith('_seq_no')) return constant(null, BIGINT);
    if (!column.hidden || column.name !== SOURCE_COLUMN) return values[targets.indexOf(column)] ?? old;
    return targets.reduce(
      (json, { name, hidden }, at) =>
        hidden ? json : call('json_set_field', [json, constant(fieldIn(table, name), VARCHAR), values[at]]),
      old,
    );
  });
}

function assigned(node: Node, target: ColumnSchema, scope: Scope): Expression {
  const value = bindExpression(node, scope);
  return scope.context.source.blaming(node, () => {
    checkAssignable(value, target);
    return coerce(value, target.type);
  });
}

function replacing({ table, position }: Stored, input: Plan, values: readonly Expression[]): Command {
  const outputs = [...values, position].map((value, index) => ({
    name: table.columns[index]?.name ?? 'position',
    value,
  }));
  return { kind: 'update', table, plan: projected(input, outputs) };
}
