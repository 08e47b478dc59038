import { BIGINT } from '@ordinaldb/storage';
import { isVolatile } from '../evaluate/properties.ts';
import { caseOf, columnsOf, conjunctsOf, constant, isNull, newColumn, not } from '../plan/expression.ts';
import { type AggregateCall, expressionsOf, type Plan } from '../plan/plan.ts';
import type { Statistics } from '../query/statistics.ts';

/** With a filter, reading terms beats skipping blocks only when each stands for this many rows. */
const ROWS_PER_TERM = 16;

/**
 * Counts and extremes of one column need its dictionaries and their row counts, not its rows.
 *
 *   Aggregate [count(*)] by origin    =>    Aggregate [tally(rows)] by origin
 *     Scan flights                            Scan flights from stored term counts
 */
export function useTermCounts(plan: Plan, statistics: Statistics): Plan {
  if (plan.kind !== 'aggregate' || !plan.calls.every(({ name }) => ['count', 'min', 'max'].includes(name))) return plan;
  const unnest = plan.input.kind === 'unnest' && plan.input.distinct ? plan.input : undefined;
  const scan = unnest?.input ?? plan.input;
  if (scan.kind !== 'scan' || scan.within?.blocks || (unnest && scan.filter)) return plan;

  const expressions = [...expressionsOf(plan), ...conjunctsOf(scan.filter)];
  const [column, other] = columnsOf(expressions);
  if (!column || other || column.type.kind === 'list' || expressions.some(isVolatile)) return plan;
  if (unnest && column.id !== unnest.item.id) return plan;
  const stored = unnest?.list ?? column;
  const source = scan.columns.find(
    (candidate) => stored.kind === 'column' && candidate.column.id === stored.id,
  )?.source;
  if (source === undefined) return plan;
  const { segmentTerms, plainRows, rowCount } = statistics.column(scan.table, source);
  // Segments with no dictionary or with deleted rows are read by their rows, which an unnest would still be needed for.
  if (plainRows === rowCount || (unnest && (plainRows > 0 || statistics.rowCount(scan.table) < rowCount))) return plan;
  if (scan.filter && (segmentTerms + plainRows) * ROWS_PER_TERM > rowCount) return plan;

  const weight = newColumn('rows', BIGINT);
  const weigh = (call: AggregateCall): AggregateCall => {
    if (call.name !== 'count') return call;
    if (!call.argument) return { ...call, name: 'tally', argument: weight };
    return { ...call, name: 'total', argument: caseOf([[isNull(call.argument), constant(0n, BIGINT)]], weight) };
  };
  const terms: Plan = { kind: 'scan', table: scan.table, columns: [{ column, source }], weight };
  const predicate = unnest && !unnest.outer ? not(isNull(column)) : scan.filter;
  return {
    ...plan,
    input: predicate ? { kind: 'filter', input: terms, predicate } : terms,
    calls: plan.calls.map(weigh),
  };
}
