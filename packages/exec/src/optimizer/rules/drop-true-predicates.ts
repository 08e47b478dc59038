import { conditionOf } from '../../plan/build.ts';
import { conjunctsOf } from '../../plan/expression.ts';
import type { Plan } from '../../plan/plan.ts';
import type { Statistics } from '../statistics.ts';

/**
 * A test that the bounds of every block show to be true need not be run.
 *
 *   Scan flights where origin IS NOT NULL AND delay > 60    =>    Scan flights where delay > 60
 */
export function dropTruePredicates(plan: Plan, statistics: Statistics): Plan {
  if (plan.kind !== 'scan' || !plan.filter) return plan;
  const isAlwaysTrue = statistics.alwaysTrue(plan);
  const tests = conjunctsOf(plan.filter).filter((test) => !isAlwaysTrue(test));
  return { ...plan, filter: conditionOf(tests) };
}
