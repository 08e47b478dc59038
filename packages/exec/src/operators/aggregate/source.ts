/** Reads what an aggregate's threads left, and merges their states as it goes: a slice or a partition to a morsel. */

import { type Flat, flat, gather, sequence, slice, type Vector } from '@ordinaldb/columns';
import { type Allocator, I32, type Workspace } from '@ordinaldb/runtime';
import { BATCH_ROWS, Batch } from '../../expression/batch.ts';
import { isCollected } from '../../functions/aggregate/catalog.ts';
import { finalize } from '../../functions/aggregate/results.ts';
import type { RangeReader, RowRange } from '../../pipeline/stream.ts';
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
  if (runs.length === 0) return 0;
  if (!grouping.isDense && runs.length > 1) {
    const rowCount = runs.reduce((sum, { count }) => sum + count, 0);
    const bits = Math.ceil(Math.log2(Math.max(grouping.collects ? LEAST_MORSELS : 1, rowCount / BATCH_ROWS)));
    return 2 ** Math.min(partitionBits, bits);
  }
  return Math.ceil(runs[0].count / slotsPerMorsel(grouping, runs[0].count));
}

/** All the groups of one run. */
export function* rangesOfRun(space: Workspace, grouping: Grouping, run: GroupRun): Iterable<RowRange> {
  const source: GroupSource = { kind: 'groups', grouping, runs: [run], partitionBits: 0 };
  const read = groupReader(space, space, source);
  for (let morsel = 0; morsel < groupMorselCount(source); morsel++) {
    using _ = space.openScope();
    yield* read(morsel);
  }
}

/** A morsel can be read just once. */
export function groupReader(space: Workspace, target: Allocator, source: GroupSource): RangeReader {
  const { grouping, runs, partitionBits } = source;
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
  const readArrays: RangeReader = (morsel) => {
    const [first, end] = sliceOf(morsel);
    const [{ address: array }, ...others] = runs;
    for (const { address: other } of others) {
      space.scope(() => {
        const indexes = occupied(other, first, end - first);
        const [from, into] = [addressesOf(other, indexes), addressesOf(array, indexes)];
        for (const state of states) state.combine(into, from, indexes.length);
      });
    }
    const indexes = occupied(array, first, end - first);
    const batch: RowRange['batch'] = (next, length) => {
      const some = slice(indexes, next, length);
      return batchOf(addressesOf(array, some), length, (index) => codec.fromIndexes(some, index));
    };
    return [{ length: indexes.length, batch }];
  };
  if (grouping.isDense) return readArrays;

  /** A key or a result is read only for the groups that a filter or a limit above has let through. */
  const batchAt = (groups: Flat): Batch => {
    const { address, length } = groups;
    const batch = batchOf(address, length, (index) => codec.fromRows(address, length, index));
    if (grouping.collects) return batch;
    return new Batch(
      space,
      length,
      (id) => batch.column(id),
      (rows) => batchAt(gather(space, groups, rows)),
    );
  };
  const rangeOf = (rows: number, first: number, end: number): RowRange => ({
    length: end - first,
    batch: (next, length) => batchAt(sequence(space, rows + (first + next) * rowBytes, length, rowBytes)),
  });
  if (runs.length === 1) return (morsel) => [rangeOf(runs[0].address, ...sliceOf(morsel))];

  const merge = runMerger(space, space.arena, grouping, states, { borrowsText: true });
  // Where the groups turned out few, a morsel has several partitions.
  const width = 2 ** partitionBits / groupMorselCount(source);
  return (morsel) => {
    const { address, count } = rowsOf(merge(runs, morsel * width, (morsel + 1) * width));
    return [rangeOf(address, 0, count)];
  };
}
