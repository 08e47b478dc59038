import { conjunctsOf, type Expression } from '../../plan/expression.ts';
import type { Plan } from '../../plan/plan.ts';

const COUNTING: ReadonlySet<string> = new Set(['row_number', 'rank']);

/**
 * Under a filter on its row numbers, a window need only sort the rows that can lead their partitions.
 *
 *   Filter n <= 3                        Filter n <= 3
 *     Window [row_number() AS n]    =>     Window [row_number() AS n], first 3 of each partition
 */
export function limitWindows(plan: Plan): Plan {
  if (plan.kind !== 'filter' || plan.input.kind !== 'window') return plan;
  const { input } = plan;
  if (!input.calls.every(({ name }) => COUNTING.has(name) || name === 'dense_rank')) return plan;
  const limitOf = (test: Expression): number[] => {
    const [tested, bound] = test.args;
    if (test.kind !== 'compare' || !['=', '<', '<='].includes(test.operator)) return [];
    if (tested.kind !== 'column' || bound.kind !== 'constant') return [];
    const isCounted = input.calls.some(({ name, column }) => column.id === tested.id && COUNTING.has(name));
    return isCounted ? [Math.max(1, Number(bound.value) - Number(test.operator === '<'))] : [];
  };
  const limits = conjunctsOf(plan.predicate).flatMap(limitOf);
  return limits.length > 0 ? { ...plan, input: { ...input, limit: Math.min(...limits) } } : plan;
}
