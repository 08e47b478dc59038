/** Reads what an aggregate's threads left, and merges their states as it goes: a slice or a partition to a morsel. */

import { type Flat, flat, sequence, type Vector } from '@ordinaldb/columns';
import { type Allocator, I32, type Workspace } from '@ordinaldb/runtime';
import { BATCH_ROWS, Batch } from '../../expression/batch.ts';
import { resultsOf } from '../../functions/aggregate/accumulators.ts';
import type { Emit, Reader } from '../../pipeline/pipeline.ts';
import { accumulatorsOf, type Grouping } from './grouping.ts';
import { KeyCodec } from './keys.ts';
import { type GroupRun, rowsOf, runMerger } from './runs.ts';

const MORSEL_SLOTS = 4 * BATCH_ROWS;

export interface GroupSource {
  readonly kind: 'groups';
  readonly grouping: Grouping;
  /** Of a dense grouping, each thread's array. */
  readonly runs: readonly GroupRun[];
  readonly partitionBits: number;
}

export function groupMorselCount({ grouping, runs, partitionBits }: GroupSource): number {
  return grouping.isDense || runs.length === 1 ? Math.ceil(runs[0].count / MORSEL_SLOTS) : 2 ** partitionBits;
}

export function emitRun(space: Workspace, grouping: Grouping, run: GroupRun, emit: Emit): void {
  const source: GroupSource = { kind: 'groups', grouping, runs: [run], partitionBits: 0 };
  const read = groupReader(space, space, source);
  for (let morsel = 0; morsel < groupMorselCount(source); morsel++) read(morsel, emit);
}

export function groupReader(space: Workspace, target: Allocator, { grouping, runs }: GroupSource): Reader {
  const { kernels } = space;
  const { layout, rowBytes, keys, outputs } = grouping;
  const codec = new KeyCodec(space, layout);
  const states = accumulatorsOf(space, target, grouping);
  const columns = [...keys, ...outputs].map(({ column }) => column);

  const readCall = (groups: number, length: number, state: number): Vector =>
    resultsOf(space, grouping.states[state].call, states[state].read(groups, length));
  const batchOf = (groups: number, length: number, readKey: (index: number) => Vector): Batch =>
    Batch.of(space, length, columns, (index) =>
      index < keys.length ? readKey(index) : readCall(groups, length, outputs[index - keys.length].state),
    );
  const inBatches = (first: number, end: number, work: (first: number, length: number) => void): void => {
    for (let next = first; next < end; next += BATCH_ROWS)
      space.scope(() => work(next, Math.min(BATCH_ROWS, end - next)));
  };
  const sliceOf = (morsel: number): [number, number] => [
    morsel * MORSEL_SLOTS,
    Math.min((morsel + 1) * MORSEL_SLOTS, runs[0].count),
  ];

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
    inBatches(...sliceOf(morsel), (first, length) => {
      const [{ address: array }, ...others] = runs;
      for (const { address: other } of others) {
        const indexes = occupied(other, first, length);
        const [from, into] = [addressesOf(other, indexes), addressesOf(array, indexes)];
        for (const state of states) state.merge(into, state.read(from, indexes.length));
      }
      const indexes = occupied(array, first, length);
      emit(batchOf(addressesOf(array, indexes), indexes.length, (index) => codec.fromIndexes(indexes, index)));
    });
  if (grouping.isDense) return readArrays;

  const emitRows = (rows: number, first: number, end: number, emit: Emit): void =>
    inBatches(first, end, (next, length) => {
      const groups = sequence(space, rows + next * rowBytes, length, rowBytes).address;
      emit(batchOf(groups, length, (index) => codec.fromRows(groups, length, index)));
    });
  if (runs.length === 1) return (morsel, emit) => emitRows(runs[0].address, ...sliceOf(morsel), emit);

  const merge = runMerger(space, space.arena, grouping, states, { borrowsText: true });
  return (morsel, emit) => {
    const { address, count } = rowsOf(merge(runs, morsel));
    emitRows(address, 0, count, emit);
  };
}
