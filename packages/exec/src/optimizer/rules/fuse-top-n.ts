import type { Plan } from '../../plan/plan.ts';

/**
 * A sort under a limit need only keep the rows that can still win.
 *
 *   Limit 10                  Project origin
 *     Project origin     =>     TopN 10 by delay
 *       Sort by delay             Scan flights
 *         Scan flights
 */
export function fuseTopN(plan: Plan): Plan {
  if (plan.kind !== 'limit') return plan;
  const { input, count, offset } = plan;
  if (input.kind === 'project') {
    const limit: Plan = { ...plan, input: input.input };
    const fused = fuseTopN(limit);
    return fused === limit ? plan : { ...input, input: fused };
  }
  if (input.kind !== 'sort' || count === 0 || count === Number.POSITIVE_INFINITY) return plan;
  const topN: Plan = { kind: 'topN', input: input.input, partition: [], keys: input.keys, count: offset + count };
  return offset === 0 ? topN : { ...plan, input: topN };
}
