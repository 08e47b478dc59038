import { GatheredRows } from '../../operators/scan/gathered-rows.ts';
import type { Plan } from '../../plan/plan.ts';
import type { Statistics } from '../statistics.ts';

/**
 * Rows that are known to be few, among many blocks, are read as one batch. No later rule has anything to gain on them.
 *
 *   Scan messages, 240 matching rows    =>    Scan messages, 240 matching rows, gathered
 */
export function gatherRows(plan: Plan, statistics: Statistics): Plan {
  return (plan.kind === 'scan' && plan.within && GatheredRows.plan(statistics.table(plan.table), plan)) || plan;
}
