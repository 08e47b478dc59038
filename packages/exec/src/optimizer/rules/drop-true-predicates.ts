import { conditionOf } from '../../plan/build.ts';
import { conjunctsOf, type Expression } from '../../plan/expression.ts';
import type { Plan } from '../../plan/plan.ts';
import type { Statistics } from '../statistics.ts';
import { isImplied } from './bound-join-keys.ts';

/**
 * A test that the bounds of every block show to be true need not be run. Nor need a bound on a join's key that only
 * its NULLs fail.
 *
 *   Scan flights where origin IS NOT NULL AND delay > 60    =>    Scan flights where delay > 60
 */
export function dropTruePredicates(plan: Plan, statistics: Statistics): Plan {
  if (plan.kind !== 'scan' || !plan.filter) return plan;
  const isAlwaysTrue = statistics.alwaysTrue(plan);
  const dropsOnlyNulls = (test: Expression): boolean => {
    const [tested, bound] = test.args;
    const read =
      isImplied(test) && plan.columns.find(({ column }) => tested.kind === 'column' && column.id === tested.id);
    const range = read && statistics.column(plan.table, read.source).range;
    if (!range || test.kind !== 'compare' || bound.kind !== 'constant') return false;
    return test.operator === '>=' ? (bound.value as bigint) <= range[0] : (bound.value as bigint) >= range[1];
  };
  const tests = conjunctsOf(plan.filter).filter((test) => !isAlwaysTrue(test) && !dropsOnlyNulls(test));
  return { ...plan, filter: conditionOf(tests) };
}
