/** Computing a fragment's states from some of its rows. */

import { BIGINT } from '@ordinaldb/columns';
import type { TableState } from '@ordinaldb/storage';
import { call } from '../functions/scalar/catalog.ts';
import { type BlockRows, rowSet } from '../operators/scan/block-rows.ts';
import type { Scheduler } from '../pipeline/scheduler.ts';
import type { Emit } from '../pipeline/stream.ts';
import { conditionOf } from '../plan/build.ts';
import { caseOf, cast, constant, type Expression, isNull, newColumn } from '../plan/expression.ts';
import { type Aggregate, type AggregateCall, outputOf, type Plan, passOn } from '../plan/plan.ts';
import type { AggregateCache, History } from './cache.ts';
import { type Fragment, withSpine } from './fragment.ts';
import type { Merging } from './groups.ts';

/** The query that a refresh is for. */
export interface Host {
  readonly cache: AggregateCache;
  readonly scheduler: Scheduler;
  /** Given back when the query ends. */
  readonly pins: number[];
  /** Runs a plan in a database that has just these tables, apart from the query, so that it may fail alone. */
  read(tables: readonly TableState[], plan: Plan, emit: Emit): Promise<void>;
}

/** One query's use of a fragment. */
export interface Use {
  readonly host: Host;
  readonly fragment: Fragment;
  readonly history: History;
  readonly merging: Merging;
}

/** Some rows of the spine's table, whether they are deleted or not. */
export interface Rows {
  readonly blocks: readonly BlockRows[];
  readonly rowCount: number;
  /** What they must pass in place of the fragment's range tests. */
  readonly rangeTests?: readonly Expression[];
}

export interface Reading {
  readonly added: readonly Rows[];
  /** Their states are negated. */
  readonly removed: readonly Rows[];
  /** Whether all the states are exact counts and sums, and may be emitted without being grouped. */
  readonly isOfSums?: boolean;
}

/** To merge so many rows one by one takes less than to start an aggregate of them. */
const UNGROUPED_ROWS = 8192;

export const rowCountOf = (parts: readonly { readonly rowCount: number }[]): number =>
  parts.reduce((sum, { rowCount }) => sum + rowCount, 0);

/**
 * Emits the states, in which a group may come several times. They are planned over a table that has only the segments
 * that they read, so that nothing about them costs more in a larger table.
 */
export async function readStates(host: Host, fragment: Fragment, reading: Reading, emit: Emit): Promise<void> {
  const { aggregate, spine, table, others, fixedTests } = fragment;
  const [added, removed] = [reading.added, reading.removed].map((all) => all.filter(({ blocks }) => blocks.length > 0));
  const segments = new Set([...added, ...removed].flatMap(({ blocks }) => blocks.map(({ segment }) => segment)));
  if (segments.size === 0) return;
  const indexes = [...segments].sort((a, b) => a - b);
  const places = new Map(indexes.map((index, place) => [index, place]));
  const part: TableState = { ...table, segments: indexes.map((index) => table.segments[index]), deletions: new Map() };
  const partRows = rowCountOf(part.segments.map(({ entry }) => entry));

  const scanOf = ({ blocks, rowCount, rangeTests }: Rows): Plan => {
    const filter = rangeTests ? conditionOf([...rangeTests, ...fixedTests]) : spine.filter;
    if (rowCount === partRows && blocks.every(({ bitmap }) => !bitmap)) return { ...spine, filter };
    const own = blocks.map((rows) => ({ ...rows, segment: places.get(rows.segment) as number }));
    own.sort((a, b) => a.segment - b.segment || a.block - b.block);
    return { ...spine, filter, within: rowSet(rowCount, own) };
  };
  const statesOf = (all: readonly Rows[], sign: bigint): Plan => {
    const states = withSpine(aggregate, spine, united(all.map(scanOf))) as Aggregate;
    if (reading.isOfSums && rowCountOf(all) <= UNGROUPED_ROWS) return ungrouped(states, sign);
    // The ordinals of several segments need a second aggregate, which pays only for many rows.
    const strategy = indexes.length > 1 && !host.scheduler.isFew(rowCountOf(all)) ? 'segment' : 'global';
    return sign > 0 ? { ...states, strategy } : negated({ ...states, strategy });
  };
  const plans = [added.length > 0 && statesOf(added, 1n), removed.length > 0 && statesOf(removed, -1n)];
  await host.read([part, ...others], united(plans.filter((plan) => plan !== false)), emit);
}

/** Each row as the state of a group that has only that row. */
function ungrouped({ input, keys, calls }: Aggregate, sign: bigint): Plan {
  const stateOf = ({ name, argument, column }: AggregateCall): Expression => {
    if (!argument) return constant(sign, BIGINT);
    if (name === 'count') return caseOf([[isNull(argument), constant(0n, BIGINT)]], constant(sign, BIGINT));
    return sign > 0 ? cast(argument, column.type) : call('negate', [cast(argument, column.type)]);
  };
  const states = calls.map((each) => ({ column: each.column, value: stateOf(each) }));
  return { kind: 'project', input, assignments: [...keys, ...states] };
}

const united = (inputs: readonly Plan[]): Plan =>
  inputs.length === 1 ? inputs[0] : { kind: 'union', inputs, columns: outputOf(inputs[0]) };

function negated(states: Aggregate): Plan {
  const calls = states.calls.map((each) => ({ ...each, column: newColumn(each.column.name, each.column.type) }));
  return {
    kind: 'project',
    input: { ...states, calls },
    assignments: [
      ...passOn(states.keys.map(({ column }) => column)),
      ...states.calls.map(({ column }, index) => ({ column, value: call('negate', [calls[index].column]) })),
    ],
  };
}
