/**
 * Subqueries as expressions, which may stand wherever a plan has one. A correlated plan simply uses the columns of the
 * queries around it, at any depth.
 */

import { BOOLEAN, type DataType } from '@ordinaldb/columns';
import type { Comparison, Expression, Subquery } from './expression.ts';
import { outputOf, type Plan } from './plan.ts';
import { freeColumns } from './walk.ts';

function subquery(form: Subquery['form'], plan: Plan, type: DataType): Subquery {
  const parameters = freeColumns(plan);
  return { kind: 'subquery', type, args: parameters, form, plan, parameters };
}

/** The value of the plan's one column: NULL if it has no row, and an error if it has several. */
export function scalarSubquery(plan: Plan): Expression {
  return subquery('scalar', plan, outputOf(plan)[0].type);
}

/** Never NULL. */
export function exists(plan: Plan): Expression {
  return subquery('exists', plan, BOOLEAN);
}

/**
 * The OR, over the plan's rows, of the AND of comparing each operand with the column in its place, which has its type.
 * IN is `=`, the only operator for several operands. `x < ALL (...)` is `NOT (x >= ANY (...))`.
 */
export function anyRow(operands: readonly Expression[], operator: Comparison, plan: Plan): Expression {
  const node = subquery('any', plan, BOOLEAN);
  return { ...node, args: [...node.args, ...operands], operator };
}

export const planOf = ({ plan }: Subquery): Plan => plan as Plan;
