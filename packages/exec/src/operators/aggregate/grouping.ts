import { BIGINT } from '@ordinaldb/columns';
import type { Allocator, RowShape, Workspace } from '@ordinaldb/runtime';
import { isVolatile } from '../../expression/properties.ts';
import { type Accumulator, accumulator, stateBytes } from '../../functions/aggregate/accumulators.ts';
import { fingerprint, newColumn } from '../../plan/expression.ts';
import type { Aggregate, AggregateCall, Assignment } from '../../plan/plan.ts';
import { type Domain, type KeyLayout, layOutKeys } from './keys.ts';

/** How an aggregate's groups lie in memory, the same for every thread. */
export interface Grouping {
  readonly keys: readonly Assignment[];
  readonly layout: KeyLayout;
  /** An array with a place for every key, rather than a hash table. */
  readonly isDense: boolean;
  /** In an array the first state is never 0 for a group that has rows. */
  readonly states: readonly { readonly call: AggregateCall; readonly offset: number }[];
  /** Each call's column, and the index of its state. */
  readonly outputs: readonly { readonly column: AggregateCall['column']; readonly state: number }[];
  readonly rowBytes: number;
}

export const shapeOf = ({ layout: { keyWords, textWords }, rowBytes }: Grouping): RowShape => ({
  keyWords,
  textWords,
  rowBytes,
});

export function accumulatorsOf(space: Workspace, target: Allocator, { states }: Grouping): Accumulator[] {
  return states.map(({ call, offset }) => accumulator(space, target, call, offset));
}

/** An array is used if it has at most `maxSlots` places, of at most `maxBytes` in all. */
export function planGrouping(
  { keys, calls }: Aggregate,
  domains: readonly Domain[],
  maxSlots: number,
  maxBytes: number,
): Grouping {
  const layout = layOutKeys(
    keys.map(({ column }) => column.type),
    domains,
  );
  const witness = calls.find(({ name, argument }) => name === 'tally' || (name === 'count' && !argument)) ?? {
    name: 'count',
    column: newColumn('rows', BIGINT),
  };
  const denseBytes =
    [...new Set([witness, ...calls])].reduce((sum, call) => sum + stateBytes(call), 0) * layout.slotCount;
  const isDense = keys.length === 0 || (layout.slotCount <= maxSlots && denseBytes <= maxBytes);

  const states = new Map<string, { call: AggregateCall; offset: number; index: number }>();
  let rowBytes = isDense ? 0 : layout.keyWords * 8;
  const stateOf = (call: AggregateCall): number => {
    const key = `${call.name} ${call.argument && isVolatile(call.argument) ? call.column.id : fingerprint(call.argument)}`;
    if (!states.has(key)) {
      states.set(key, { call, offset: rowBytes, index: states.size });
      rowBytes += stateBytes(call);
    }
    return states.get(key)?.index as number;
  };
  if (isDense) stateOf(witness);
  const outputs = calls.map((call) => ({ column: call.column, state: stateOf(call) }));
  return { keys, layout, isDense, states: [...states.values()], outputs, rowBytes };
}
