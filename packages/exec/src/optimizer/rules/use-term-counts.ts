import { BIGINT } from '@ordinaldb/columns';
import { isVolatile } from '../../expression/properties.ts';
import { filtered } from '../../plan/build.ts';
import { caseOf, columnsOf, conjunctsOf, constant, isNull, newColumn, not } from '../../plan/expression.ts';
import { type AggregateCall, expressionsOf, type Plan } from '../../plan/plan.ts';
import type { Statistics } from '../statistics.ts';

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
  const [filter, below] =
    plan.input.kind === 'filter' ? [plan.input.predicate, plan.input.input] : [undefined, plan.input];
  const unnest = below.kind === 'unnest' && below.distinct ? below : undefined;
  const scan = unnest?.input ?? below;
  if (scan.kind !== 'scan' || scan.within?.isSubset || (unnest && scan.filter)) return plan;

  const tests = [...conjunctsOf(scan.filter), ...conjunctsOf(filter)];
  const expressions = [...expressionsOf(plan), ...tests];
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
  const skipsBlocks = conjunctsOf(scan.filter).some(({ kind, args }) => kind !== 'not' || args[0].kind !== 'isNull');
  if (skipsBlocks && (segmentTerms + plainRows) * ROWS_PER_TERM > rowCount) return plan;

  const weight = newColumn('rows', BIGINT);
  const weigh = (call: AggregateCall): AggregateCall => {
    if (call.name !== 'count') return call;
    if (!call.argument) return { ...call, name: 'tally', argument: weight };
    return { ...call, name: 'total', argument: caseOf([[isNull(call.argument), constant(0n, BIGINT)]], weight) };
  };
  const terms: Plan = { kind: 'scan', table: scan.table, columns: [{ column, source }], weight };
  if (unnest && !unnest.outer) tests.unshift(not(isNull(column)));
  return {
    ...plan,
    input: filtered(terms, tests),
    calls: plan.calls.map(weigh),
  };
}
