/**
 * Groups beyond what stays in the processor's cache. A full table is copied out as a run, in the order of the top bits
 * of its hashes, and emptied. The same partition of every run is then merged in a table that is small again.
 * So main memory is read and written in sequence, and only the cache at random.
 */

import { sequence } from '@ordinaldb/columns';
import { type Allocator, HashTable, type HashTableOptions, Lease, type Workspace } from '@ordinaldb/runtime';
import type { Accumulator } from '../../functions/aggregate/definition.ts';
import { type Grouping, shapeOf } from './grouping.ts';

const MERGED_ROWS = 4096;

/** Groups side by side. Keys can repeat within a run only if there are other runs. */
export interface GroupRun {
  readonly address: number;
  readonly count: number;
  /** The address of an I32 for each partition: where it ends. It is 0 if the run is never merged by partition. */
  readonly ends: number;
}

/** A table's rows as they lie. */
export const rowsOf = ({ state }: HashTable): GroupRun => ({
  address: state.rows + state.rowBytes,
  count: state.count,
  ends: 0,
});

/** A copy of a table's rows, in 2 ** bits partitions. */
export function partitioned(space: Workspace, target: Allocator, table: HashTable, bits: number): GroupRun {
  const { rowBytes, keyWords, textWords } = table.state;
  const { address: rows, count } = rowsOf(table);
  const run = { address: target.allocate(count * rowBytes), count, ends: target.zeroed(4 << bits) };
  space.scope(() => {
    const hashes = space.allocate(count * 4);
    space.kernels.hashKeys(rows, rowBytes, count, keyWords, textWords, hashes);
    space.kernels.partitionRows(rows, rowBytes, hashes, count, bits, run.ends, run.address);
  });
  return run;
}

/** In how many of some runs a key occurs, on average, as their first partition shows. */
export function runsPerKey(space: Workspace, grouping: Grouping, runs: readonly GroupRun[]): number {
  using memory = new Lease(space.arena);
  const { state } = runMerger(space, memory, grouping, [], { borrowsText: true })(runs, 0);
  return runs.reduce((sum, { ends }) => sum + space.heap.u32[ends >>> 2], 0) / Math.max(1, state.count);
}

/** Gives a function that merges one partition of some runs, or all up to `end`. Its table is in `target`, and is good until the next call. */
export function runMerger(
  space: Workspace,
  target: Allocator,
  grouping: Grouping,
  states: readonly Accumulator[],
  options?: HashTableOptions,
): (runs: readonly GroupRun[], partition: number, end?: number) => HashTable {
  const { heap } = space;
  const { rowBytes } = grouping;
  const table = new HashTable(target, shapeOf(grouping), options);
  const mergeRows = (rows: number, length: number): void =>
    space.scope(() => {
      const from = sequence(space, rows, length, rowBytes).address;
      const into = table.rowsOf(space, table.insert(space, rows, length, rowBytes), length);
      for (const state of states) {
        if (options?.borrowsText) state.combine(into, from, length);
        else state.merge(into, state.read(from, length));
      }
    });

  return (runs, partition, end = partition + 1) =>
    space.scope(() => {
      table.clear();
      // A run's share of a partition is a few hundred rows, so several make one batch.
      const batch = space.allocate(MERGED_ROWS * rowBytes);
      let length = 0;
      for (const { address, ends } of runs) {
        const last = heap.u32[(ends >>> 2) + end - 1];
        for (let next = partition > 0 ? heap.u32[(ends >>> 2) + partition - 1] : 0; next < last; ) {
          const count = Math.min(last - next, MERGED_ROWS - length);
          heap.copy(batch + length * rowBytes, address + next * rowBytes, count * rowBytes);
          next += count;
          length = (length + count) % MERGED_ROWS;
          if (length === 0) mergeRows(batch, MERGED_ROWS);
        }
      }
      if (length > 0) mergeRows(batch, length);
      return table;
    });
}
