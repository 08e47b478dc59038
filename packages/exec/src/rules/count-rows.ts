import { originOf } from '../plan/origin.ts';
import type { Plan } from '../plan/plan.ts';
import type { Statistics } from '../query/statistics.ts';

/** count(x)  =>  count(*), where footers show that x is never NULL. A group then keeps one count for both. */
export function countRows(plan: Plan, statistics: Statistics): Plan {
  if (plan.kind !== 'aggregate') return plan;
  const calls = plan.calls.map((call) => {
    const origin = call.name === 'count' && !call.distinct ? originOf(plan.input, call.argument) : undefined;
    return origin && !statistics.column(origin.scan.table, origin.source).mayBeNull
      ? { ...call, argument: undefined }
      : call;
  });
  return { ...plan, calls };
}
