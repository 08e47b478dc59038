import { keyOf, needsKey, testOfKeys } from '../../expression/comparison-keys.ts';
import { call } from '../../functions/scalar/catalog.ts';
import { extended, named } from '../../plan/build.ts';
import { type Column, type Expression, mapArgs } from '../../plan/expression.ts';
import { type Aggregate, type Assignment, outputOf, type Plan, passOn } from '../../plan/plan.ts';
import { mapExpressions, readsOf } from '../../plan/walk.ts';
import type { FrameBound } from '../../plan/window.ts';

const involvesKey = (node: Expression): boolean => needsKey(node) || node.args.some(involvesKey);

/**
 * Operators compare values by their layout, but '1 day' equals '24 hours'. So wherever intervals are compared, grouped
 * or sorted, their keys are, and a group shows the least of its equal values.
 *
 *   Aggregate by wait    =>    Aggregate by comparison_key(wait): min(wait)
 */
export function useComparisonKeys(written: Plan): Plan {
  if (!readsOf(written).some(involvesKey)) return written;
  const plan = mapExpressions(written, comparingKeys);
  const restoring = (input: Plan): Plan => ({ kind: 'project', input, assignments: passOn(outputOf(plan)) });
  if (plan.kind === 'aggregate') return restoring(groupingKeys(plan));
  if (plan.kind === 'join')
    return { ...plan, keys: plan.keys.map((key) => ({ ...key, left: keyOf(key.left), right: keyOf(key.right) })) };
  if (plan.kind !== 'sort' && plan.kind !== 'topN' && plan.kind !== 'window') return plan;

  const added: Assignment[] = [];
  const keyColumn = (column: Column): Column =>
    needsKey(column) ? added[added.push(named(keyOf(column))) - 1].column : column;
  const keys = plan.keys.map((key) => ({ ...key, column: keyColumn(key.column) }));
  const partition = plan.kind === 'sort' ? [] : plan.partition.map(keyColumn);
  const justifiedColumn = (value: Expression): Column => added[added.push(named(justified(value))) - 1].column;
  const given = (plan.kind === 'window' ? plan.calls : []).map((each) =>
    each.distinct && isInterval(each.args[0])
      ? { ...each, args: each.args.with(0, justifiedColumn(each.args[0])) }
      : each,
  );
  if (added.length === 0) return plan;
  const input = extended(plan.input, added);
  if (plan.kind === 'sort') return restoring({ ...plan, input, keys });
  if (plan.kind === 'topN') return restoring({ ...plan, input, keys, partition });
  const bound = (end: FrameBound): FrameBound => ('value' in end ? { ...end, value: keyOf(end.value) } : end);
  const calls = given.map((each) => ({
    ...each,
    frame: { ...each.frame, start: bound(each.frame.start), end: bound(each.frame.end) },
  }));
  return restoring({ ...plan, input, keys, partition, calls });
}

const comparingKeys = (node: Expression): Expression => testOfKeys(mapArgs(node, comparingKeys));

const isInterval = (value?: Expression): boolean => value?.type.kind === 'interval';
/** One spelling for all equal intervals, so that DISTINCT takes them as one. */
const justified = (value: Expression): Expression => call('justify_interval', [value]);

function groupingKeys(plan: Aggregate): Aggregate {
  const shown = plan.keys.filter(({ value }) => needsKey(value));
  const calls = plan.calls.map((each) =>
    each.distinct && each.argument && isInterval(each.argument)
      ? { ...each, argument: justified(each.argument) }
      : each,
  );
  return {
    ...plan,
    keys: plan.keys.map((key) => (shown.includes(key) ? named(keyOf(key.value)) : key)),
    calls: [...calls, ...shown.map(({ column, value }) => ({ column, name: 'min', argument: value }))],
  };
}
