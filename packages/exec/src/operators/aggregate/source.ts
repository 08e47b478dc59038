/** Reads what an aggregate's threads left, and merges their states as it goes: a slice or a partition to a morsel. */

import { type Flat, flat, sequence, type Vector } from '@ordinaldb/columns';
import { type Allocator, I32, type Workspace } from '@ordinaldb/runtime';
import { BATCH_ROWS, Batch } from '../../expression/batch.ts';
import { isCollected } from '../../functions/aggregate/catalog.ts';
import { finalize } from '../../functions/aggregate/results.ts';
import type { Emit, Reader } from '../../pipeline/pipeline.ts';
import { accumulatorsOf, type Grouping } from './grouping.ts';
import { KeyCodec } from './keys.ts';
import { type GroupRun, rowsOf, runMerger } from './runs.ts';

const MORSEL_SLOTS = 4 * BATCH_ROWS;
/** Groups that have collected their values are much work, however few they are. */
const LEAST_MORSELS = 16;

const slotsPerMorsel = ({ collects }: Grouping, slotCount: number): number =>
  collects ? Math.min(MORSEL_SLOTS, Math.max(1, Math.ceil(slotCount / LEAST_MORSELS))) : MORSEL_SLOTS;

export interface GroupSource {
  readonly kind: 'groups';
  readonly grouping: Grouping;
  /** Of a dense grouping, each thread's array. */
  readonly runs: readonly GroupRun[];
  readonly partitionBits: number;
}

export function groupMorselCount({ grouping, runs, partitionBits }: GroupSource): number {
  if (!grouping.isDense && runs.length > 1) return 2 ** partitionBits;
  return Math.ceil(runs[0].count / slotsPerMorsel(grouping, runs[0].count));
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
  const columns = [...keys, ...outputs.map(({ call }) => call)].map(({ column }) => column);

  const batchOf = (groups: number, length: number, readKey: (index: number) => Vector): Batch => {
    // Collected values are read once for all their calls, and now: a column may first be asked for within a shorter scope.
    const collected = states.map(
      (state, index) => isCollected(grouping.states[index].call) && state.read(groups, length),
    );
    return Batch.of(space, length, columns, (index) => {
      if (index < keys.length) return readKey(index);
      const { call, state } = outputs[index - keys.length];
      return finalize(space, call, collected[state] || states[state].read(groups, length));
    });
  };
  const inBatches = (first: number, end: number, work: (first: number, length: number) => void): void => {
    for (let next = first; next < end; next += BATCH_ROWS)
      space.scope(() => work(next, Math.min(BATCH_ROWS, end - next)));
  };
  const sliceOf = (morsel: number): [number, number] => {
    const slots = slotsPerMorsel(grouping, runs[0].count);
    return [morsel * slots, Math.min((morsel + 1) * slots, runs[0].count)];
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
    inBatches(...sliceOf(morsel), (first, length) => {
      const [{ address: array }, ...others] = runs;
      for (const { address: other } of others) {
        const indexes = occupied(other, first, length);
        const [from, into] = [addressesOf(other, indexes), addressesOf(array, indexes)];
        for (const state of states) state.combine(into, from, indexes.length);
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
