import { and, columnsOf, conjunctsOf, type Expression, mapArgs } from '../plan/expression.ts';
import type { Plan } from '../plan/plan.ts';

/**
 * A filter moves into the scan, where it skips blocks, if it reads only columns that projections pass on.
 *
 *   Filter late > 60                Project delay AS late
 *     Project delay AS late    =>     Scan flights where delay > 60
 *       Scan flights
 */
export function pushFilter(plan: Plan): Plan {
  if (plan.kind !== 'filter') return plan;
  const { input, predicate } = plan;
  if (input.kind === 'scan') return { ...input, filter: and([...conjunctsOf(input.filter), predicate]) };
  if (input.kind !== 'project') return plan;
  const values = new Map(input.assignments.map(({ column, value }) => [column.id, value]));
  if (!columnsOf([predicate]).every(({ id }) => values.get(id)?.kind === 'column')) return plan;
  const rename = (node: Expression): Expression =>
    node.kind === 'column' ? (values.get(node.id) ?? node) : mapArgs(node, rename);
  return { ...input, input: pushFilter({ kind: 'filter', input: input.input, predicate: rename(predicate) }) };
}
