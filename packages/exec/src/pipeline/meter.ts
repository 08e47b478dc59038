/**
 * What EXPLAIN ANALYZE counts. A meter is `rows:i64 nanoseconds:i64`, which every thread adds to.
 *
 * A thread's time since it last passed a meter goes to the operator that it has just left. Columns are read late, so
 * an operator pays for those that it is the first to read.
 */

import type { Heap, Workspace } from '@ordinaldb/runtime';
import type { Push } from './stream.ts';

export const METER_BYTES = 16;

/** Follows the steps of one operator. `consumer` is the meter of the operator that takes its rows. */
export interface MeterStep {
  readonly kind: 'meter';
  readonly meter: number;
  readonly consumer: number;
}

/** For each task, its time when it last passed a meter. */
const chargedMs = new WeakMap<Workspace, number>();

/** Gives a meter some rows, and the task's time that no other has claimed. With 0 for a meter it does nothing. */
export function charge(space: Workspace, meter: number, rowCount = 0): void {
  if (!meter) return;
  const { busyMs } = space;
  const fields = new BigInt64Array(space.heap.buffer, meter, 2);
  Atomics.add(fields, 0, BigInt(rowCount));
  Atomics.add(fields, 1, BigInt(Math.round((busyMs - (chargedMs.get(space) ?? 0)) * 1e6)));
  chargedMs.set(space, busyMs);
}

export function meterStep(space: Workspace, { meter, consumer }: MeterStep, push: Push): Push {
  return function* (batch) {
    charge(space, meter, batch.length);
    yield* push(batch);
    charge(space, consumer);
  };
}

export function readMeter({ data }: Heap, meter: number): string {
  const rowCount = data.getBigInt64(meter, true);
  const milliseconds = Number(data.getBigInt64(meter + 8, true)) / 1e6;
  return `${rowCount} ${rowCount === 1n ? 'row' : 'rows'}, ${milliseconds.toFixed(1)} ms`;
}
