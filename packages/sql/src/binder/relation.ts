/** What a query or a table gives, and the small plans that many clauses make of it. */

import type { Field } from '@ordinaldb/columns';
import { and, type Expression, isNullLiteral, newColumn, type Ordering, outputOf, type Plan } from '@ordinaldb/exec';
import { OrdinalError } from '@ordinaldb/runtime';
import { MAX_COLUMNS } from '@ordinaldb/storage';
import type { Name } from '../ast.ts';
import type { Context } from './context.ts';

export interface Output {
  readonly name: string;
  /** Computed from the plan's columns, or else a NULL or `[]` whose type is for the reader to decide. */
  readonly value: Expression;
  /** Found by its name, but no part of `*`. */
  readonly hidden?: boolean;
}

/** The plan may emit other columns too. */
export interface Relation {
  readonly plan: Plan;
  readonly outputs: readonly Output[];
}

export const ONE_ROW: Plan = { kind: 'values', columns: [], rows: [[]] };

function conjuncts(predicate: Expression): Expression[] {
  return predicate.kind === 'and' ? predicate.args.flatMap(conjuncts) : [predicate];
}

/** One AND in place of nested ones, as the optimizer wants a predicate. */
export function flattened(predicate: Expression): Expression {
  return and(conjuncts(predicate));
}

export const hasSubquery = ({ kind, args }: Expression): boolean => kind === 'subquery' || args.some(hasSubquery);

export function filtered(input: Plan, predicate: Expression | undefined): Plan {
  return predicate ? { kind: 'filter', input, predicate: flattened(predicate) } : input;
}

/** The order that a subquery's ORDER BY gave its rows. */
export function orderOf(plan: Plan): Ordering[] | undefined {
  if (plan.kind === 'limit') return orderOf(plan.input);
  return plan.kind === 'sort'
    ? plan.keys.map(({ column, ...direction }) => ({ value: column, ...direction }))
    : undefined;
}

/** Emits just these outputs in order, each as a new column. */
export function projected(input: Plan, outputs: readonly Output[]): Plan {
  const assignments = outputs.map(({ name, value }) => ({ column: newColumn(name, value.type), value }));
  return { kind: 'project', input, assignments };
}

/** A relation whose outputs are the columns of `plan`, under the names of `like`. Those that were NULL stay typeless. */
export function relationOver(plan: Plan, like: readonly Output[]): Relation {
  const columns = outputOf(plan);
  const outputs = like.map((output, index) =>
    isNullLiteral(output.value) ? output : { ...output, value: columns[index] },
  );
  return { plan, outputs };
}

export function fieldsOf({ outputs }: Relation): Field[] {
  return outputs.map(({ name, value }) => ({ name, type: value.type }));
}

/** Gives the first outputs other names. */
export function renamed(
  outputs: readonly Output[],
  names: readonly Name[] | undefined,
  { source }: Context,
): readonly Output[] {
  if (!names) return outputs;
  const count = outputs.filter(({ hidden }) => !hidden).length;
  if (names.length > count)
    throw source.error(names[count], 'SYNTAX', `There are ${names.length} names for ${count} columns.`);
  return outputs.map((output, index) => ({ ...output, name: names.at(index)?.text ?? output.name }));
}

export function checkWidth(columnCount: number): void {
  if (columnCount > MAX_COLUMNS) {
    throw new OrdinalError('LIMIT_EXCEEDED', `A query has more than the limit of ${MAX_COLUMNS} columns.`);
  }
}
