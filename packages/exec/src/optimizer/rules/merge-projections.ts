import { substitute } from '../../plan/expression.ts';
import { outputOf, type Plan } from '../../plan/plan.ts';

/**
 * A projection that only renames merges into the one above it, and one that changes nothing goes.
 *
 *   Project b + 1 AS c      =>    Project a + 1 AS c
 *     Project a AS b
 */
export function mergeProjections(plan: Plan): Plan {
  if (plan.kind !== 'project') return plan;
  const { input, assignments } = plan;
  if (input.kind === 'project' && input.assignments.every(({ value }) => value.kind === 'column')) {
    const values = new Map(input.assignments.map(({ column, value }) => [column.id, value]));
    const merged = assignments.map(({ column, value }) => ({ column, value: substitute(value, values) }));
    return mergeProjections({ ...plan, input: input.input, assignments: merged });
  }
  const passesOn = assignments.every(({ column, value }) => value.kind === 'column' && value.id === column.id);
  return passesOn && outputOf(input).length === assignments.length ? input : plan;
}
