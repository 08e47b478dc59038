import { definitionOf } from '../../functions/aggregate/catalog.ts';
import { asAggregate } from '../../functions/window/aggregates.ts';
import { windowFunction } from '../../functions/window/catalog.ts';
import { named } from '../../plan/build.ts';
import { type Plan, withInputs } from '../../plan/plan.ts';
import type { Window, WindowCall } from '../../plan/window.ts';
import { splitDistinct } from './group-by-value.ts';
import { lowerAggregate } from './lower-aggregates.ts';

/** Whether a grouping by the window's partition would give the call's result. */
export function isOfWholePartition({ partition, keys }: Window, call: WindowCall): boolean {
  const { unit, start, end, exclude } = call.frame;
  const allArePeers = keys.length === 0 && unit !== 'rows';
  const areOpen = [start, end].every(({ kind }) => kind === 'unbounded' || (kind === 'current' && allArePeers));
  if (!areOpen || exclude || windowFunction(call.name) || partition.some(({ type }) => type.kind === 'list'))
    return false;
  return keys.length === 0 || !definitionOf(call).order;
}

/**
 * Aggregates over whole partitions need no sort. The result reads the window's input twice.
 *
 *   Window [median(x)] for each k    =>    Join on k IS NOT DISTINCT FROM k'
 *     input                                  input
 *                                            Aggregate [median(x)] by k AS k'
 */
export function joinWholePartitions(plan: Window): Plan | undefined {
  const { input, partition, calls } = plan;
  if (!calls.every((call) => isOfWholePartition(plan, call))) return undefined;
  const grouped = partition.map(named);
  const lowered = lowerAggregate({ kind: 'aggregate', input, keys: grouped, calls: calls.map(asAggregate) });
  return {
    kind: 'join',
    type: 'inner',
    left: input,
    right: lowered.kind === 'project' ? withInputs(lowered, [splitDistinct(lowered.input)]) : splitDistinct(lowered),
    keys: grouped.map(({ column, value }) => ({ left: value, right: column, nullSafe: true })),
  };
}
