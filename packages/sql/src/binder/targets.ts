/** What INSERT, UPDATE, DELETE and MERGE share: the stored rows, the values that columns are given, and RETURNING. */

import { BIGINT, VARCHAR } from '@ordinaldb/columns';
import {
  type Column,
  call,
  coerce,
  constant,
  type Expression,
  newColumn,
  outputOf,
  type Plan,
  passOn,
  type Scan,
} from '@ordinaldb/exec';
import { OrdinalError } from '@ordinaldb/runtime';
import { type ColumnSchema, columnNamed, SOURCE_COLUMN, type TableSchema } from '@ordinaldb/storage';
import type { ColumnName, Name, Node, Option } from '../ast.ts';
import type { RowCommand } from '../command.ts';
import { postgresColumnName } from '../postgres/column-names.ts';
import type { Target } from '../statement-ast.ts';
import { spreadItems } from './column-patterns.ts';
import type { Context } from './context.ts';
import { bindExpression } from './expression.ts';
import { Namespace } from './namespace.ts';
import { checkWidth, type Output, projected } from './relation.ts';
import { type Scope, tableScope } from './scope.ts';
import { expandStar } from './star.ts';
import { defaultOf } from './stored-expressions.ts';
import { scanOf, tableNamed } from './tables.ts';
import { checkAssignable } from './values.ts';

const ONE = constant(1n, BIGINT);

/** The rows that a statement may change. */
export interface Stored {
  readonly table: TableSchema;
  readonly scan: Scan;
  readonly position: Column;
  readonly outputs: readonly Output[];
  readonly names: Namespace;
}

export function storedRows({ table: name, alias = name }: Target, context: Context): Stored {
  const whole = tableNamed(name, context);
  const table = { ...whole, columns: whole.columns.filter(({ tokensOf }) => !tokensOf) };
  const { plan, outputs } = scanOf(table, context);
  const position = newColumn('position', BIGINT);
  return { table, scan: { ...plan, position }, position, outputs, names: Namespace.ofTable(alias.text, outputs) };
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

export function checkSettable({ name, identity }: ColumnSchema): void {
  if (identity !== 'always') return;
  const remedy = 'Leave it out or write DEFAULT, or give an INSERT the words OVERRIDING SYSTEM VALUE.';
  throw new OrdinalError('BAD_ARGUMENT', `Column "${name}" is GENERATED ALWAYS. ${remedy}`);
}

/** A value in the type of the column that it is given to. */
export function givenTo(target: ColumnSchema, value: Expression): Expression {
  checkSettable(target);
  checkAssignable(value, target);
  return coerce(value, target.type);
}

export function bindAssigned(node: Node, target: ColumnSchema, scope: Scope): Expression {
  const { context } = scope;
  return context.source.blaming(node, () =>
    node.kind === 'default' ? defaultOf(target, context) : givenTo(target, bindExpression(node, scope)),
  );
}

export function bindAssignments(
  assignments: readonly Option[],
  table: TableSchema,
  scope: Scope,
): Map<ColumnSchema, Expression> {
  const names = assignments.map(({ name }) => name);
  const targets = columnsNamed(names, table, scope.context);
  return new Map(targets.map((target, index) => [target, bindAssigned(assignments[index].value, target, scope)]));
}

/** A field has the name of its column, unless another field differs from it only in letter case. */
function fieldIn({ meta }: TableSchema, column: string): string {
  const { fields } = meta as { fields: readonly { name: string; column: string }[] };
  return fields.find((field) => field.column === column)?.name ?? column;
}

/** Each column's new value. A document's JSON follows its fields, and its version moves on. */
export function changedRow({ table, outputs }: Stored, given: ReadonlyMap<ColumnSchema, Expression>): Expression[] {
  return table.columns.map((column, index) => {
    const old = outputs[index].value;
    if (column.hidden && column.name === '_version') return call('add', [call('coalesce', [old, ONE]), ONE]);
    // The write gives a number to each row that has none.
    if (column.hidden && column.name.startsWith('_seq_no')) return constant(null, BIGINT);
    if (!column.hidden || column.name !== SOURCE_COLUMN) return given.get(column) ?? old;
    return [...given].reduce(
      (json, [{ name, hidden }, value]) =>
        hidden ? json : call('json_set_field', [json, constant(fieldIn(table, name), VARCHAR), value]),
      old,
    );
  });
}

/** A write, before its RETURNING. */
export interface Write extends Omit<RowCommand, 'plan' | 'returning'> {
  readonly input: Plan;
  /** A value for each column of `table`: the new one, or for a row that is deleted the old. */
  readonly row: readonly Expression[];
  /** What the plan emits between the row and the columns of RETURNING. */
  readonly marks?: readonly Expression[];
  /** The other tables that RETURNING may read. */
  readonly others?: Namespace;
}

export function bindWrite(
  { table: name, alias = name, returning }: Target,
  write: Write,
  context: Context,
): RowCommand {
  const { input, row, marks = [], others, ...command } = write;
  const { columns } = write.table;
  const emitting = (plan: Plan, values: readonly Expression[], returned: readonly Output[] = []): Plan =>
    projected(plan, [
      ...(write.kind === 'delete' ? [] : values.map((value, index) => ({ name: columns[index].name, value }))),
      ...marks.map((value) => ({ name: 'position', value })),
      ...returned,
    ]);
  if (!returning) return { ...command, plan: emitting(input, row) };

  // The row is computed first, so that what is returned is what is stored, whatever was drawn for it.
  const assignments = row.map((value, index) => ({ column: newColumn(columns[index].name, value.type), value }));
  const computed: Plan = { kind: 'project', input, assignments: [...passOn(outputOf(input)), ...assignments] };
  const values = assignments.map(({ column }) => column);
  const own = Namespace.ofTable(
    alias.text,
    columns.map(({ name, hidden }, index) => ({ name, hidden, value: values[index] })),
  );
  const from = others ? Namespace.ofJoin(own, others) : own;
  // A bare name is the target's before it is another table's.
  const find = (reference: ColumnName): Output | undefined => own.find(reference) ?? others?.find(reference);
  const scope: Scope = { ...tableScope(context, 'RETURNING', from), find: (reference) => find(reference)?.value };
  const items = context.source.hasColumnPatterns ? spreadItems(returning, { ...scope, from: own }) : returning;
  const returned = items.flatMap((item): Output[] => {
    // A bare `*` is the target's columns to DuckDB, and all the tables' to PostgreSQL.
    if (item.kind === 'star')
      return context.within(item, () =>
        expandStar(item, item.table || context.catalog.dialect ? scope : { ...scope, from: own }),
      );
    const { value: node, alias: label } = item;
    const ownName = node.kind === 'column' ? find(node)?.name : undefined;
    const { catalog, source } = context;
    const name = label?.text ?? ownName ?? (catalog.dialect ? postgresColumnName(node, source) : source.excerpt(item));
    return [{ name, value: bindExpression(node, scope) }];
  });
  checkWidth(returned.length);
  return { ...command, plan: emitting(computed, values, returned), returning: returned.map(({ name }) => name) };
}
