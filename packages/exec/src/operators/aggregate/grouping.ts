import { BIGINT } from '@ordinaldb/columns';
import type { Allocator, RowShape, Workspace } from '@ordinaldb/runtime';
import { stateOf } from '../../functions/aggregate/catalog.ts';
import type { Accumulator } from '../../functions/aggregate/definition.ts';
import { inTwoSteps, stateKey } from '../../functions/aggregate/partial.ts';
import { newColumn } from '../../plan/expression.ts';
import type { Aggregate, AggregateCall, Assignment } from '../../plan/plan.ts';
import { type Domain, type KeyLayout, layOutKeys } from './keys.ts';

/** A call, and the index of the state that it is finalized from. */
interface Output {
  readonly call: AggregateCall;
  readonly state: number;
}

/** How an aggregate's groups lie in memory, the same for every thread. */
export interface Grouping {
  readonly keys: readonly Assignment[];
  readonly layout: KeyLayout;
  /** An array with a place for every key, rather than a hash table. */
  readonly isDense: boolean;
  /** In an array the first state is never 0 for a group that has rows. */
  readonly states: readonly { readonly call: AggregateCall; readonly offset: number }[];
  readonly outputs: readonly Output[];
  /** What is emitted in their place to spill, and the calls that merge those columns. */
  readonly spill: { readonly outputs: readonly Output[]; readonly merging: readonly AggregateCall[] };
  readonly rowBytes: number;
  /** Whether its states grow with their rows. */
  readonly collects: boolean;
}

export const shapeOf = ({ layout: { keyWords, textWords }, rowBytes }: Grouping): RowShape => ({
  keyWords,
  textWords,
  rowBytes,
});

export function accumulatorsOf(space: Workspace, target: Allocator, { states }: Grouping): Accumulator[] {
  return states.map(({ call, offset }) => stateOf(call).open(space, target, offset));
}

/** One call for each state that the calls need. */
export const distinctStates = (calls: readonly AggregateCall[]): AggregateCall[] => [
  ...new Map(calls.map((call) => [stateKey(call), call])).values(),
];

/** An array is used if it has at most `maxSlots` places, of at most `maxBytes` in all. */
export function planGrouping(
  { keys, calls }: Pick<Aggregate, 'keys' | 'calls'>,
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
  const dense = distinctStates([witness, ...calls]).map(stateOf);
  const collects = dense.some(({ bytesPerRow }) => bytesPerRow);
  const denseBytes = dense.reduce((sum, { bytes }) => sum + bytes, 0) * layout.slotCount;
  const isDense = keys.length === 0 || (layout.slotCount <= maxSlots && denseBytes <= maxBytes / (collects ? 8 : 1));

  const states = new Map<string, { call: AggregateCall; offset: number; index: number }>();
  let rowBytes = isDense ? 0 : layout.keyWords * 8;
  const outputOf = (call: AggregateCall): Output => {
    const key = stateKey(call);
    if (!states.has(key)) {
      states.set(key, { call, offset: rowBytes, index: states.size });
      rowBytes += stateOf(call).bytes;
    }
    return { call, state: states.get(key)?.index as number };
  };
  if (isDense) outputOf(witness);
  const outputs = calls.map(outputOf);
  const { partial, final } = inTwoSteps(calls);
  const spill = { outputs: partial.map(outputOf), merging: final };
  return { keys, layout, isDense, states: [...states.values()], outputs, spill, rowBytes, collects };
}

/** The same groups, emitted as partial states. */
export const asPartial = (grouping: Grouping): Grouping => ({ ...grouping, outputs: grouping.spill.outputs });
