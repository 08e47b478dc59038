/**
 * For a window's partitions that do not fit in memory, where a call with an unbounded frame would collect their values.
 * It becomes a call with a fixed state, or gets a node of its own, which is then run as a grouping.
 *
 *   Window [count(DISTINCT x) so far] by t    =>    Window [count(x) FILTER (n = 1) so far] by t
 *                                                     Window [count(*) so far AS n] for each x, by t
 */

import { BIGINT } from '@ordinaldb/columns';
import { argumentsOf, isCollected } from '../../functions/aggregate/catalog.ts';
import { asAggregate } from '../../functions/window/aggregates.ts';
import { windowFunction } from '../../functions/window/catalog.ts';
import { caseOf, compare, constant, isNull, newColumn, not } from '../../plan/expression.ts';
import type { Ordering, Plan } from '../../plan/plan.ts';
import type { Window, WindowCall } from '../../plan/window.ts';
import { isOfWholePartition } from './join-whole-partitions.ts';
import { allOf, ascending, SO_FAR, WHOLE, WindowStack } from './window-stack.ts';

function wayOf(plan: Window, call: WindowCall): 'whole' | 'distinct' | 'nth' | undefined {
  const { start, end, exclude } = call.frame;
  if (call.name === 'nth_value')
    return start.kind === 'unbounded' && !exclude && call.args[1].kind === 'constant' ? 'nth' : undefined;
  if (windowFunction(call.name) || !isCollected(asAggregate(call))) return undefined;
  if (isOfWholePartition(plan, call)) return 'whole';
  const isOpen = !exclude && (start.kind === 'unbounded' || end.kind === 'unbounded');
  return isOpen && call.distinct && !isCollected(asAggregate({ ...call, distinct: false })) ? 'distinct' : undefined;
}

/** Gives nothing if it can help no call. */
export function shrinkPartitions(plan: Window): Plan | undefined {
  const { partition, keys } = plan;
  const moved = plan.calls.filter((call) => wayOf(plan, call));
  if (plan.limit || moved.length === 0 || (plan.calls.length === 1 && wayOf(plan, moved[0]) === 'whole'))
    return undefined;

  // The later nodes take peers in the order in which this one did.
  const position = newColumn('position', BIGINT);
  const numbering: WindowCall = { name: 'row_number', column: position, args: [], frame: SO_FAR };
  const stack = new WindowStack({ ...plan, calls: [...plan.calls.filter((call) => !moved.includes(call)), numbering] });
  const orderOf = ({ frame }: WindowCall): Ordering[] =>
    frame.unit === 'rows'
      ? [ascending(position)]
      : keys.map(({ column, ...direction }) => ({ ...direction, value: column }));

  for (const call of moved) {
    const way = wayOf(plan, call);
    if (way === 'whole') stack.over(partition, [], { ...call, frame: WHOLE });
    else if (way === 'nth') {
      const value = stack.column(call.args[0]);
      const counts = call.ignoreNulls ? not(isNull(value)) : undefined;
      const filter = allOf(
        counts,
        compare(stack.count(partition, [ascending(position)], SO_FAR, counts), '=', call.args[1]),
      );
      stack.over(partition, orderOf(call), {
        name: 'first',
        column: call.column,
        args: [value],
        frame: call.frame,
        filter,
      });
    } else {
      const passes = call.filter && stack.column(call.filter);
      const args = argumentsOf(asAggregate(call)).map((arg) =>
        stack.column(passes ? caseOf([[passes, arg]], constant(null, arg.type)) : arg),
      );
      const fromOpenEnd = { ...ascending(position), descending: call.frame.start.kind !== 'unbounded' };
      const filter = stack.isFirst([...partition, ...args], [fromOpenEnd], passes);
      stack.over(partition, orderOf(call), { ...call, args, distinct: false, filter });
    }
  }
  return stack.plan;
}
