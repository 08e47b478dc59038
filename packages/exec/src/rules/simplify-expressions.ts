import type { Assignment, Plan } from '../plan/plan.ts';
import { simplify } from './simplify.ts';

const simplifyAll = (assignments: readonly Assignment[]): Assignment[] =>
  assignments.map(({ column, value }) => ({ column, value: simplify(value) }));

/** Simplifies each expression of a node. */
export function simplifyExpressions(plan: Plan): Plan {
  switch (plan.kind) {
    case 'scan': {
      const filter = plan.filter && simplify(plan.filter);
      return { ...plan, filter: filter?.kind === 'constant' && filter.value === true ? undefined : filter };
    }
    case 'filter': {
      const predicate = simplify(plan.predicate);
      return predicate.kind === 'constant' && predicate.value === true ? plan.input : { ...plan, predicate };
    }
    case 'project':
      return { ...plan, assignments: simplifyAll(plan.assignments) };
    case 'aggregate': {
      const calls = plan.calls.map((call) => ({
        ...call,
        argument: call.argument && simplify(call.argument),
        filter: call.filter && simplify(call.filter),
      }));
      return { ...plan, keys: simplifyAll(plan.keys), calls };
    }
    default:
      return plan;
  }
}
