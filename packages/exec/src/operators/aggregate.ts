/**
 * Each thread aggregates its own rows, into an array or a hash table. The next pipeline reads the groups a slice of
 * the arrays, or a partition of the hashes, at a time, and merges the threads' states as it goes: so in parallel.
 *
 * A table that outgrows its budget is collected as rows and emptied. Those partial groups are then divided into
 * buckets, and each bucket is regrouped.
 */

import {
  type Allocator,
  Arena,
  HashTable,
  I32,
  isOutOfMemory,
  Lease,
  type RowShape,
  type Workspace,
} from '@ordinaldb/runtime';
import { type Flat, flat, gather, type ScalarVector, scatter, sequence, type Vector } from '@ordinaldb/storage';
import { BATCH_ROWS, Batch } from '../evaluate/batch.ts';
import { sharingCompiler } from '../evaluate/compile.ts';
import { type Accumulator, accumulator, resultsOf } from '../grouping/accumulators.ts';
import { type Combinations, combinationsOf, haveFewCodes } from '../grouping/combinations.ts';
import type { Grouping } from '../grouping/grouping.ts';
import { KeyCodec } from '../grouping/keys.ts';
import type { Home } from '../spill/pieces.ts';
import { type Collected, collectSink } from './collect.ts';
import type { KeptColumn } from './kept.ts';
import type { Emit, Reader, Sink } from './pipeline.ts';

const MORSEL_SLOTS = 4 * BATCH_ROWS;

/** One thread's groups: an array, or rows whose partitions end at `ends`. */
export interface Groups {
  readonly address: number;
  readonly ends: readonly number[];
}

export interface AggregateSink {
  readonly kind: 'aggregate';
  readonly grouping: Grouping;
  /** A hash table is left in 2 ** partitionBits partitions. */
  readonly partitionBits: number;
  /** The most that it may take. */
  readonly mostBytes: number;
}

export interface Aggregated extends Groups {
  /** The groups that there was no room for, in `partialColumns`. */
  readonly partial?: Collected;
}

export interface GroupSource {
  readonly kind: 'groups';
  readonly grouping: Grouping;
  readonly threads: readonly Groups[];
}

const shapeOf = ({ layout: { keyWords, textWords }, rowBytes }: Grouping): RowShape => ({
  keyWords,
  textWords,
  rowBytes,
});

function accumulators(space: Workspace, home: Allocator, grouping: Grouping): Accumulator[] {
  return grouping.states.map(({ call, offset }) => accumulator(space, home, call, offset));
}

/** One thread's groups, in `home`. */
function openGroups(space: Workspace, home: Allocator, grouping: Grouping) {
  const { layout, rowBytes } = grouping;
  const codec = new KeyCodec(space, layout);
  const states = accumulators(space, home, grouping);
  const array = grouping.isDense ? home.zeroed(layout.slotCount * rowBytes) : 0;
  const table = array ? undefined : new HashTable(home, shapeOf(grouping));
  const groupsOf = (keys: readonly ScalarVector[], length: number): number =>
    table
      ? table.rowsOf(space, table.insert(space, codec.toWords(keys, length), length), length)
      : codec.toAddresses(keys, length, array, rowBytes);

  const onlyCounts = grouping.states.every(({ call }) => !call.argument);
  const addCounts = ({ keys, counts }: Combinations): void => {
    const groups = groupsOf(keys, counts.length);
    for (const state of states) state.merge(groups, counts);
  };
  const groupsOfRows = ({ codes, size, present, keys }: Combinations): number => {
    const groups = flat(I32, space.allocate(size * 4), size);
    scatter(space, flat(I32, groupsOf(keys, present.length), present.length), present, groups);
    return gather(space, groups, codes).address;
  };
  return {
    table,
    add(batch: Batch, { keys, args }: Operands): void {
      const { length } = batch;
      const vectors = keys.map((key) => key(batch) as ScalarVector);
      const few = (onlyCounts || table) && haveFewCodes(vectors, length) && combinationsOf(space, vectors, length);
      if (few && onlyCounts) {
        addCounts(few);
        return;
      }
      const groups = few ? groupsOfRows(few) : groupsOf(vectors, length);
      for (let index = 0; index < states.length; index++) {
        const values = args[index]?.(batch);
        const partial = keys.length === 0 && states[index].reduce(length, values);
        if (partial) states[index].merge(groups, partial);
        else states[index].add(groups, length, values);
      }
    },
    finish: (bits: number): Groups => (table ? partition(space, home, table, bits) : { address: array, ends: [] }),
  };
}

type Operands = ReturnType<typeof operandsOf>;

function operandsOf(space: Workspace, { keys, states }: Grouping) {
  const compile = sharingCompiler(space);
  return {
    keys: keys.map(({ value }) => compile(value)),
    args: states.map(({ call }) => call.argument && compile(call.argument)),
  };
}

function emitGroups(space: Workspace, grouping: Grouping, groups: Groups, emit: Emit): void {
  const source: GroupSource = { kind: 'groups', grouping, threads: [groups] };
  const read = groupReader(space, space, source);
  for (let morsel = 0; morsel < groupMorselCount(source); morsel++) read(morsel, emit);
}

export function partialColumns({ keys, layout, outputs }: Grouping): KeptColumn[] {
  const keyColumns = layout.parts.map(({ domain }, part) => ({
    column: keys[part].column,
    keySpace: domain.kind === 'ordinals' ? domain : undefined,
  }));
  return [...keyColumns, ...outputs.map(({ column }) => ({ column }))];
}

export function aggregateSink(space: Workspace, home: Home, sink: AggregateSink): Sink<Aggregated> {
  const { grouping, partitionBits, mostBytes } = sink;
  const operands = operandsOf(space, grouping);
  const memory = new Lease(new Arena(space.heap, home.arena));
  let groups = openGroups(space, memory, grouping);
  let partial: Sink<Collected> | undefined;

  const spill = (): void => {
    partial ??= collectSink(space, home, { columns: partialColumns(grouping) });
    emitGroups(space, grouping, groups.finish(0), partial.add);
    memory.clear();
    groups = openGroups(space, memory, grouping);
  };
  /** Memory can also run out within the budget: others may hold it, or have left no gap that is long enough. */
  const spillingIfFull = <Result>(work: () => Result): Result => {
    try {
      return work();
    } catch (error) {
      if (!isOutOfMemory(error) || !groups.table?.state.count) throw error;
      spill();
      return work();
    }
  };
  const makeRoom = ({ count, capacity }: HashTable['state'], length: number): void => {
    const grows = count + length > capacity;
    if (count > 0 && memory.bytes * (grows ? 2 : 1) > mostBytes) spill();
    else if (grows && count >= BATCH_ROWS) spillingIfFull(() => groups.table?.reserve(length));
  };

  return {
    add(batch) {
      if (groups.table) makeRoom(groups.table.state, batch.length);
      groups.add(batch, operands);
    },
    finish: () => ({ ...spillingIfFull(() => groups.finish(partitionBits)), partial: partial?.finish() }),
  };
}

/** Aggregates the batches that `feed` gives, and emits their groups. */
export function regroup(space: Workspace, grouping: Grouping, feed: (add: Emit) => void, emit: Emit): void {
  const memory = new Lease(space.arena);
  const [groups, operands] = [openGroups(space, memory, grouping), operandsOf(space, grouping)];
  feed((batch) => groups.add(batch, operands));
  emitGroups(space, grouping, groups.finish(0), emit);
  memory.clear();
}

function partition(space: Workspace, home: Allocator, table: HashTable, bits: number): Groups {
  const { count, slots, rows, rowBytes, keyWords, textWords } = table.state;
  home.free(slots);
  if (bits === 0) return { address: rows + rowBytes, ends: [count] };
  const hashes = space.allocate(count * 4);
  const ends = space.zeroed(4 << bits);
  const address = home.allocate(count * rowBytes);
  space.kernels.hashKeys(rows + rowBytes, rowBytes, count, keyWords, textWords, hashes);
  space.kernels.partitionRows(rows + rowBytes, rowBytes, hashes, count, bits, ends, address);
  home.free(rows);
  return { address, ends: [...new Int32Array(space.heap.buffer, ends, 1 << bits)] };
}

export function groupMorselCount({ grouping, threads }: GroupSource): number {
  if (grouping.isDense) return Math.ceil(grouping.layout.slotCount / MORSEL_SLOTS);
  return threads.length > 1 ? threads[0].ends.length : Math.ceil(threads[0].ends[0] / MORSEL_SLOTS);
}

export function groupReader(space: Workspace, home: Allocator, { grouping, threads }: GroupSource): Reader {
  const { kernels } = space;
  const { layout, rowBytes, keys, outputs } = grouping;
  const codec = new KeyCodec(space, layout);
  const states = accumulators(space, home, grouping);
  const columns = [...keys, ...outputs].map(({ column }) => column);

  const readCall = (groups: number, length: number, state: number): Vector =>
    resultsOf(space, grouping.states[state].call, states[state].read(groups, length));
  const batchOf = (groups: number, length: number, readKey: (index: number) => Vector): Batch =>
    Batch.of(space, length, columns, (index) =>
      index < keys.length ? readKey(index) : readCall(groups, length, outputs[index - keys.length].state),
    );
  const merge = (from: number, into: number, length: number): void => {
    for (const state of states) state.merge(into, state.read(from, length));
  };
  const inBatches = (first: number, end: number, work: (first: number, length: number) => void): void => {
    for (let next = first; next < end; next += BATCH_ROWS)
      space.scope(() => work(next, Math.min(BATCH_ROWS, end - next)));
  };

  const occupied = (array: number, first: number, length: number): Flat => {
    if (keys.length === 0) return sequence(space, 0, 1);
    const indexes = space.allocate(length * 4);
    return flat(I32, indexes, kernels.occupiedRows(array, rowBytes, first, length, indexes));
  };
  const addressesOf = (array: number, { address, length }: Flat): number => {
    const out = space.allocate(length * 4);
    kernels.addressPart(I32, address, 0, length, 0, rowBytes, array, out);
    return out;
  };
  const readArrays: Reader = (morsel, emit) =>
    inBatches(morsel * MORSEL_SLOTS, Math.min((morsel + 1) * MORSEL_SLOTS, layout.slotCount), (first, length) => {
      const [{ address: array }, ...others] = threads;
      for (const { address: other } of others) {
        const indexes = occupied(other, first, length);
        merge(addressesOf(other, indexes), addressesOf(array, indexes), indexes.length);
      }
      const indexes = occupied(array, first, length);
      emit(batchOf(addressesOf(array, indexes), indexes.length, (index) => codec.fromIndexes(indexes, index)));
    });

  const emitRows = (rows: number, first: number, end: number, emit: (batch: Batch) => void): void =>
    inBatches(first, end, (next, length) => {
      const groups = sequence(space, rows + next * rowBytes, length, rowBytes).address;
      emit(batchOf(groups, length, (index) => codec.fromRows(groups, length, index)));
    });
  const readTable: Reader = (morsel, emit) =>
    emitRows(
      threads[0].address,
      morsel * MORSEL_SLOTS,
      Math.min((morsel + 1) * MORSEL_SLOTS, threads[0].ends[0]),
      emit,
    );
  const readPartitions: Reader = (morsel, emit) =>
    space.scope(() => {
      const table = new HashTable(space, shapeOf(grouping), { borrowsText: true });
      // All of its room is taken now: what grew inside a batch's scope would end with it.
      table.reserve(threads.reduce((sum, { ends }) => sum + ends[morsel] - (ends[morsel - 1] ?? 0), 0));
      for (const { address, ends } of threads) {
        inBatches(ends[morsel - 1] ?? 0, ends[morsel], (first, length) => {
          const rows = address + first * rowBytes;
          merge(
            sequence(space, rows, length, rowBytes).address,
            table.rowsOf(space, table.insert(space, rows, length, rowBytes), length),
            length,
          );
        });
      }
      emitRows(table.state.rows, 1, table.state.count + 1, emit);
    });

  if (grouping.isDense) return readArrays;
  return threads.length > 1 ? readPartitions : readTable;
}
