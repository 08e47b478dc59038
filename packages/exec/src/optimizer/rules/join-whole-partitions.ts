import { definitionOf } from '../../functions/aggregate/catalog.ts';
import { asAggregate } from '../../functions/window/aggregates.ts';
import { windowFunction } from '../../functions/window/catalog.ts';
import { named } from '../../plan/build.ts';
import { type Plan, withInputs } from '../../plan/plan.ts';
import type { Window, WindowCall } from '../../plan/window.ts';
import { splitDistinct } from './group-by-value.ts';
import { lowerAggregate } from './lower-aggregates.ts';

/**
 * Aggregates over whole partitions need no sort. The result reads the window's input twice.
 *
 *   Window [median(x)] for each k    =>    Join on k IS NOT DISTINCT FROM k'
 *     input                                  input
 *                                            Aggregate [median(x)] by k AS k'
 */
export function joinWholePartitions({ input, partition, keys, calls }: Window): Plan | undefined {
  const isOfWhole = (call: WindowCall): boolean => {
    const { unit, start, end, exclude } = call.frame;
    const allArePeers = keys.length === 0 && unit !== 'rows';
    const areOpen = [start, end].every(({ kind }) => kind === 'unbounded' || (kind === 'current' && allArePeers));
    return areOpen && !exclude && !windowFunction(call.name) && (keys.length === 0 || !definitionOf(call).order);
  };
  if (!calls.every(isOfWhole) || partition.some(({ type }) => type.kind === 'list')) return undefined;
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
