/**
 * Each thread aggregates its own rows: into an array, or into a small hash table that is emptied into runs.
 *
 * Runs are merged when they repeat their keys, or outgrow their budget. If they are still too large they are collected
 * as rows. Those partial groups are then divided into partitions, and each partition is regrouped.
 */

import { flat, gather, type ScalarVector, select } from '@ordinaldb/columns';
import { type Allocator, Arena, HashTable, I32, isOutOfMemory, Lease, type Workspace } from '@ordinaldb/runtime';
import { BATCH_ROWS, type Batch } from '../../expression/batch.ts';
import { sharingCompiler } from '../../expression/compile.ts';
import { truthOf } from '../../expression/logic.ts';
import { operandsOf } from '../../functions/aggregate/catalog.ts';
import type { SpillTarget } from '../../pipeline/spill-buffer.ts';
import { emitRanges, type RangeReader, type RowRange, type Sink } from '../../pipeline/stream.ts';
import { type Collected, collectSink } from '../materialize/sink.ts';
import type { MaterializedColumn } from '../materialize/source.ts';
import { Combinations, haveFewCodes, KnownCombinations } from './combinations.ts';
import { accumulatorsOf, asPartial, type Grouping, shapeOf } from './grouping.ts';
import { KeyCodec } from './keys.ts';
import { LastingTerms } from './lasting-terms.ts';
import { type GroupRun, partitioned, rowsOf, runMerger, runsPerKey } from './runs.ts';
import { rangesOfRun } from './source.ts';

/** The groups in a table before it becomes a run. */
const TABLE_GROUPS = 2 ** 16;
/** After a table in which this share of the rows had a new key, so many runs take their rows without lookups. */
const DISTINCT_SHARE = 0.75;
const UNSOUGHT_RUNS = 15;
/** Runs are sampled each time they have doubled, from this size on, and merged if a key is in this many. */
const SAMPLED_BYTES = 32 * 2 ** 20;
const MOST_RUNS_PER_KEY = 4;
/** A table that has just spilled cannot spill again to grow, so the groups of one slice take only this share of the budget. */
const SLICE_SHARE = 1 / 16;
const LEAST_SLICE_ROWS = 1024;
/** A table with so many rows for each group is unlikely to outgrow the cache within a batch, however long. */
const SETTLED_ROWS_PER_GROUP = 8;

export interface AggregateSink {
  readonly kind: 'aggregate';
  readonly grouping: Grouping;
  /** A run has 2 ** partitionBits partitions. */
  readonly partitionBits: number;
  /** Whether no other thread has a share of the rows. */
  readonly isAlone: boolean;
  /** The most that it may take. */
  readonly mostBytes: number;
}

export interface Aggregated {
  readonly runs: readonly GroupRun[];
  /** The groups that there was no room for, in `partialColumns`. */
  readonly partial?: Collected;
}

/** Groups in `target`: a hash table, unless the grouping is dense. */
function openGroups(space: Workspace, target: Allocator, grouping: Grouping) {
  const { layout, rowBytes } = grouping;
  const codec = new KeyCodec(space, layout);
  const states = accumulatorsOf(space, target, grouping);
  const array = grouping.isDense ? target.zeroed(layout.slotCount * rowBytes) : 0;
  const table = array ? undefined : new HashTable(target, shapeOf(grouping));
  const known = table && layout.textWords > 0 ? new KnownCombinations(space, target) : undefined;
  const lasting = known && new LastingTerms(space, target, layout);
  let looksUp = true;
  const groupsOf = (given: readonly ScalarVector[], length: number): number => {
    if (!table) return codec.toAddresses(given, length, array, rowBytes);
    const copied = lasting?.of(given);
    const keys = copied ?? given;
    table.borrowsText = copied !== undefined;
    if (!looksUp) return table.rowsOf(space, table.append(space, codec.toWords(keys, length), length), length);
    const insert = (some: readonly ScalarVector[], count: number): number =>
      table.insert(space, codec.toWords(some, count), count);
    return table.rowsOf(space, known ? known.idsOf(keys, length, insert) : insert(keys, length), length);
  };

  // A bare count comes last, since a sum by codes may have counted the rows on its way.
  const order = [...states.keys()].sort(
    (a, b) => +!grouping.states[a].call.argument - +!grouping.states[b].call.argument,
  );
  return {
    table,
    /** Empties the table. Without lookups, each row then makes a group of its own. */
    restart(withLookups: boolean): void {
      table?.clear();
      known?.forget();
      looksUp = withLookups;
    },
    add(batch: Batch, { keys, calls }: Evaluators): void {
      const { length } = batch;
      const vectors = keys.map((key) => key(batch) as ScalarVector);
      const few = haveFewCodes(vectors, length) ? new Combinations(space, vectors) : undefined;
      let ofRows = keys.length > 0 && !few ? groupsOf(vectors, length) : 0;
      let ofCodes = 0;
      const groupsOfCodes = (combinations: Combinations): number => {
        ofCodes ||= groupsOf(combinations.keys(), combinations.counts().length);
        return ofCodes;
      };
      for (const index of order) {
        const state = states[index];
        const { filter, operands, merges } = calls[index];
        const passed = filter && select(space, truthOf(space, filter(batch)), length);
        const rows = passed ? batch.keep(passed) : batch;
        if (rows.length === 0) continue;
        const values = operands.map((operand) => operand(rows));
        const ofAll = !merges && keys.length === 0 && state.reduce?.(rows.length, values);
        const ofEach = !merges && few && rows === batch && state.reduceByCode?.(few, values);
        if (ofAll) state.merge(groupsOf([], ofAll[0].length), ofAll);
        else if (ofEach) state.merge(groupsOfCodes(few), ofEach);
        else {
          ofRows ||= few ? few.spread(groupsOfCodes(few)) : groupsOf([], length);
          const own = passed && rows !== batch ? gather(space, flat(I32, ofRows, length), passed).address : ofRows;
          if (merges) state.merge(own, values);
          else state.update(own, rows.length, values);
        }
      }
      // A group exists even if no call took any of its rows.
      if (few) groupsOfCodes(few);
    },
    rows: (): GroupRun => (table ? rowsOf(table) : { address: array, count: layout.slotCount, ends: 0 }),
  };
}

type Evaluators = ReturnType<typeof evaluatorsOf>;

function evaluatorsOf(space: Workspace, { keys, states }: Grouping) {
  const compile = sharingCompiler(space);
  return {
    keys: keys.map(({ value }) => compile(value)),
    calls: states.map(({ call }) => ({
      filter: call.filter && compile(call.filter),
      operands: (call.merges ?? operandsOf(call)).map((operand) => compile(operand)),
      merges: call.merges !== undefined,
    })),
  };
}

export function partialColumns({ keys, layout, spill }: Grouping): MaterializedColumn[] {
  const keyColumns = layout.parts.map(({ domain }, part) => ({
    column: keys[part].column,
    keySpace: domain.kind === 'ordinals' ? domain : undefined,
  }));
  return [...keyColumns, ...spill.outputs.map(({ call: { column } }) => ({ column }))];
}

export function aggregateSink(space: Workspace, target: SpillTarget, sink: AggregateSink): Sink<Aggregated> {
  const { grouping, partitionBits, isAlone, mostBytes } = sink;
  const evaluators = evaluatorsOf(space, grouping);
  const fittingRows = 2 ** Math.floor(Math.log2((mostBytes * SLICE_SHARE) / grouping.rowBytes));
  const mostRows = Math.max(LEAST_SLICE_ROWS, fittingRows);
  const newMemory = (): Lease => new Lease(new Arena(space.heap, target.arena));
  let memory = newMemory();
  let groups = openGroups(space, memory, grouping);
  let runs: GroupRun[] = [];
  let partial: Sink<Collected> | undefined;
  let sampledBytes = 0;
  let hasRows = false;
  let tableRows = 0;
  let unsoughtLeft = 0;

  const restart = (materialized: GroupRun[], fresh: Lease): void => {
    memory.clear();
    [memory, runs, tableRows, unsoughtLeft] = [fresh, materialized, 0, 0];
    groups = openGroups(space, memory, grouping);
  };
  const spill = (): void => {
    partial ??= collectSink(space, target, { columns: partialColumns(grouping) });
    for (const run of [...runs, groups.rows()])
      emitRanges(space, rangesOfRun(space, asPartial(grouping), run), partial.add);
    restart([], memory);
  };
  const flush = (table: HashTable): void => {
    runs.push(partitioned(space, memory, table, partitionBits));
    if (unsoughtLeft > 0) unsoughtLeft--;
    else if (!grouping.collects && table.state.count > tableRows * DISTINCT_SHARE) unsoughtLeft = UNSOUGHT_RUNS;
    tableRows = 0;
    groups.restart(unsoughtLeft === 0);
  };
  /** Leaves one row for each key, and none of the texts of the others. */
  const compact = (table: HashTable): void => {
    flush(table);
    const fresh = newMemory();
    const merged: GroupRun[] = [];
    try {
      const merge = runMerger(space, fresh, grouping, accumulatorsOf(space, fresh, grouping));
      for (let partition = 0; partition < 2 ** partitionBits; partition++)
        merged.push(partitioned(space, fresh, merge(runs, partition), partitionBits));
    } catch (error) {
      fresh.clear();
      throw error;
    }
    restart(merged, fresh);
  };
  const compactIfRepetitive = (table: HashTable): void => {
    if (runsPerKey(space, grouping, runs) >= MOST_RUNS_PER_KEY) compact(table);
    sampledBytes = memory.bytes;
  };
  /** Memory can also run out within the budget: others may hold it, or have left no gap that is long enough. */
  const spillingIfFull = (work: () => void): void => {
    try {
      work();
    } catch (error) {
      if (!isOutOfMemory(error)) throw error;
      spill();
    }
  };
  const makeRoom = (table: HashTable, length: number): void => {
    const { count } = table.state;
    if (memory.bytes > mostBytes / 2 && count > 0) {
      if (!partial && !grouping.collects) compact(table);
      if (memory.bytes > mostBytes / 4) spill();
    } else if (runs.length > 0 && memory.bytes > Math.max(SAMPLED_BYTES, 2 * sampledBytes)) compactIfRepetitive(table);
    else if (count + Math.min(length, BATCH_ROWS) > TABLE_GROUPS) flush(table);
    else if (count >= length) table.reserve(length);
  };

  return {
    add(batch) {
      if (grouping.isDense) {
        // A single group would only have to be read back whole.
        if (grouping.collects && grouping.keys.length > 0 && hasRows && memory.bytes > mostBytes / 2) spill();
        hasRows = true;
        return groups.add(batch, evaluators);
      }
      const isSettled = tableRows > SETTLED_ROWS_PER_GROUP * (groups.table as HashTable).state.count;
      const sliceRows = isSettled ? mostRows : Math.min(mostRows, BATCH_ROWS);
      for (let first = 0; first < batch.length; first += sliceRows) {
        const part = batch.slice(first, Math.min(sliceRows, batch.length - first));
        spillingIfFull(() => makeRoom(groups.table as HashTable, part.length));
        groups.add(part, evaluators);
        tableRows += part.length;
      }
    },
    finish() {
      const { table } = groups;
      if (!table || (isAlone && runs.length === 0)) runs.push(groups.rows());
      else spillingIfFull(() => flush(table));
      return { runs, partial: partial?.finish() };
    },
  };
}

/** The groups of some morsels' rows. An empty range after each morsel lets the thread pause. */
export function* regroup(
  space: Workspace,
  grouping: Grouping,
  read: RangeReader,
  morselCount: number,
): Iterable<RowRange> {
  const memory = new Lease(space.arena);
  const [groups, evaluators] = [openGroups(space, memory, grouping), evaluatorsOf(space, grouping)];
  for (let morsel = 0; morsel < morselCount; morsel++) {
    using _ = space.openScope();
    for (const range of read(morsel)) {
      emitRanges(space, [range], (batch) => groups.add(batch, evaluators));
      yield { ...range, length: 0 };
    }
  }
  yield* rangesOfRun(space, grouping, groups.rows());
  memory.clear();
}
