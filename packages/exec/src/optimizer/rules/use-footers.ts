import { isBig } from '@ordinaldb/columns';
import { originOf } from '../../plan/origin.ts';
import type { AggregateCall, Plan } from '../../plan/plan.ts';
import type { Statistics } from '../statistics.ts';

/**
 * A whole table's count, and the extremes of its exact types, are in the footers. Bounds include deleted rows.
 *
 *   Aggregate [min(day), count(*)]    =>    Values ('2024-01-01', 3000000)
 *     Scan flights
 */
export function useFooters(plan: Plan, statistics: Statistics): Plan {
  if (plan.kind !== 'aggregate' || plan.keys.length > 0) return plan;
  const scan = plan.input;
  if (scan.kind !== 'scan' || scan.filter || scan.within?.isSubset) return plan;
  const liveRows = statistics.rowCount(scan.table);
  const answer = ({ name, argument, column: { type } }: AggregateCall): number | bigint | undefined => {
    if (name === 'count' && !argument) return BigInt(liveRows);
    const origin = (name === 'min' || name === 'max') && originOf(scan, argument);
    if (!origin || type.kind === 'list' || type.kind === 'boolean') return undefined;
    const { range, rowCount } = statistics.column(scan.table, origin.source);
    const extreme = rowCount === liveRows ? range?.[name === 'min' ? 0 : 1] : undefined;
    return extreme === undefined || isBig(type) ? extreme : Number(extreme);
  };
  const row = plan.calls.flatMap((call) => (call.filter ? [] : (answer(call) ?? [])));
  return row.length < plan.calls.length
    ? plan
    : { kind: 'values', columns: plan.calls.map(({ column }) => column), rows: [row] };
}
