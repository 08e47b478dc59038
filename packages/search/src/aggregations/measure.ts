import { type AggregateCall, constant, newColumn, type Plan, passOn } from '@ordinaldb/exec';
import type { Metric, Named } from './aggregation.ts';
import { passesOf } from './collect.ts';
import type { Key, Scope } from './scope.ts';

/** Emits a row for each group that its `own` keys make in a scope's buckets, with its count of documents and these metrics. */
export function measureGroups(
  scope: Scope,
  own: readonly Key[],
  docCount: AggregateCall,
  metrics: readonly Named<Metric>[],
): Plan {
  const passes = passesOf(metrics);
  const plainCalls = [docCount, ...(passes.find(({ unnesting, sorts }) => !unnesting && !sorts)?.calls ?? [])];
  const otherPasses = passes.filter(({ unnesting, sorts }) => unnesting || sorts);
  if (otherPasses.length === 0) return scope.group(own, plainCalls);

  // Each pass emits every group, with NULL for the calls of the others. `max` then picks the one value of each call.
  const all = [{ unnesting: undefined, calls: plainCalls }, ...otherPasses];
  const keys = [...scope.keys, ...own].map(({ column }) => column);
  const slots = all.flatMap((pass) =>
    pass.calls.map((call) => ({ pass, call, column: newColumn(call.name, call.column.type) })),
  );
  const inputs = all.map((pass): Plan => {
    const calls = slots.filter((slot) => slot.pass === pass).map(({ call, column }) => ({ ...call, column }));
    const values = slots.map(({ pass: owner, column }) => ({
      column,
      value: owner === pass ? column : constant(null, column.type),
    }));
    return {
      kind: 'project',
      input: scope.group(own, calls, pass.unnesting),
      assignments: [...passOn(keys), ...values],
    };
  });
  return {
    kind: 'aggregate',
    input: { kind: 'union', inputs, columns: [...keys, ...slots.map(({ column }) => column)] },
    keys: passOn(keys),
    calls: slots.map(({ call, column }) => ({ column: call.column, name: 'max', argument: column })),
  };
}
