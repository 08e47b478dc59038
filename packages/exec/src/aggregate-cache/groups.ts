/** Partial states merged by their keys, in a hash table that can outlast a query and take more. */

import type { Vector } from '@ordinaldb/columns';
import { HashTable, type Heap, Lease, OwnedArena } from '@ordinaldb/runtime';
import type { Batch } from '../expression/batch.ts';
import { operandsOf } from '../functions/aggregate/catalog.ts';
import { accumulatorsOf, type Grouping, planGrouping, shapeOf } from '../operators/aggregate/grouping.ts';
import { KeyCodec } from '../operators/aggregate/keys.ts';
import { rowsOf } from '../operators/aggregate/runs.ts';
import { OPEN } from '../pipeline/column-statistics.ts';
import { type Flow, withSteps } from '../pipeline/flow.ts';
import type { Column, Expression } from '../plan/expression.ts';
import { type Aggregate, type AggregateCall, passOn } from '../plan/plan.ts';

/** How one query names a fragment's states. Their layout is the same for every query of the fragment. */
export interface Merging {
  /** Reads the columns of the fragment's aggregate, and emits them again. */
  readonly grouping: Grouping;
  /** If states can be subtracted: whether a group has any rows left. */
  readonly hasRows?: Expression;
}

/** `calls` has, for each of the aggregate's, the one that makes one state of several. */
export function groupingOf(aggregate: Aggregate, calls: readonly AggregateCall[]): Grouping {
  const keys = passOn(aggregate.keys.map(({ column }) => column));
  const renamed = calls.map((call, index) => ({ ...call, column: aggregate.calls[index].column }));
  return planGrouping({ keys, calls: renamed }, Array(keys.length).fill(OPEN), 0, 0);
}

export class Groups {
  /** Whoever has the groups frees it, or gives it to the cache. */
  readonly arena: OwnedArena;
  readonly #memory: Lease;
  #table: HashTable | undefined;
  /** With no keys, the one group. */
  #only = 0;

  constructor(heap: Heap) {
    this.arena = new OwnedArena(heap);
    this.#memory = new Lease(this.arena);
  }

  get bytes(): number {
    return this.#memory.bytes;
  }

  /** Those that have lost all their rows too. */
  get count(): number {
    return this.#table?.state.count ?? 0;
  }

  merge({ grouping }: Merging, batch: Batch): void {
    const { space, length } = batch;
    const codec = new KeyCodec(space, grouping.layout);
    const read = (column: Expression): Vector => batch.column((column as Column).id);
    const keys = grouping.keys.map(({ column }) => read(column));
    const table = this.#open(grouping);
    const groups = table
      ? table.rowsOf(space, table.insert(space, codec.toWords(keys, length), length), length)
      : codec.toAddresses([], length, this.#only, grouping.rowBytes);
    for (const [index, state] of accumulatorsOf(space, this.#memory, grouping).entries()) {
      const { call } = grouping.states[index];
      if (call.merges) state.merge(groups, call.merges.map(read));
      else state.update(groups, length, operandsOf(call).map(read));
    }
  }

  /** Reads the groups where they lie, so nothing may be merged until it has been read. */
  flow({ grouping, hasRows }: Merging): Flow {
    const table = this.#open(grouping);
    const run = table ? rowsOf(table) : { address: this.#only, count: 1, ends: 0 };
    const source = { kind: 'groups', grouping, runs: [run], partitionBits: 0 } as const;
    const pipelines = run.count > 0 ? [{ source, steps: [], rowCount: run.count }] : [];
    const flow: Flow = { pipelines, statistics: () => OPEN, buffers: [] };
    return hasRows && table ? withSteps(flow, { kind: 'filter', predicate: hasRows }) : flow;
  }

  #open(grouping: Grouping): HashTable | undefined {
    if (grouping.isDense) this.#only ||= this.#memory.zeroed(grouping.rowBytes);
    else this.#table ??= new HashTable(this.#memory, shapeOf(grouping));
    return this.#table;
  }
}
