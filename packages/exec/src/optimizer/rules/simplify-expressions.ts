import type { Expression } from '../../plan/expression.ts';
import type { Plan } from '../../plan/plan.ts';
import { mapExpressions } from '../../plan/walk.ts';
import { simplify } from './simplify.ts';

const isAlways = (test: Expression | undefined): boolean => test?.kind === 'constant' && test.value === true;

/** Simplifies each expression of a node. */
export function simplifyExpressions(node: Plan): Plan {
  const plan = mapExpressions(node, simplify);
  if (plan.kind === 'scan' && isAlways(plan.filter)) return { ...plan, filter: undefined };
  return plan.kind === 'filter' && isAlways(plan.predicate) ? plan.input : plan;
}
