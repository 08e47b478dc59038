/**
 * What EXPLAIN ANALYZE counts. A meter is `rows:i64 nanoseconds:i64`, which every thread adds to.
 *
 * A thread's time since it last passed a meter goes to the operator that it has just left. Columns are read late, so
 * an operator pays for those that it is the first to read.
 */

import type { Heap, Workspace } from '@ordinaldb/runtime';
import type { Emit } from './pipeline.ts';

export const METER_BYTES = 16;

/** Follows the steps of one operator. `consumer` is the meter of the operator that takes its rows. */
export interface MeterStep {
  readonly kind: 'meter';
  readonly meter: number;
  readonly consumer: number;
}

// Tasks are synchronous, so a thread is in one at a time.
let lastCharged = 0n;

function charge(heap: Heap, meter: number, rowCount: number): void {
  const now = process.hrtime.bigint();
  const fields = new BigInt64Array(heap.buffer, meter, 2);
  Atomics.add(fields, 0, BigInt(rowCount));
  Atomics.add(fields, 1, now - lastCharged);
  lastCharged = now;
}

/** Runs a task's work, and charges to `meter`, unless that is 0, the time that no step has claimed. */
export function metered<Result>(space: Workspace, meter: number, work: () => Result): Result {
  lastCharged = process.hrtime.bigint();
  const result = work();
  if (meter) charge(space.heap, meter, 0);
  return result;
}

export function meterStep({ heap }: Workspace, { meter, consumer }: MeterStep, emit: Emit): Emit {
  return (batch) => {
    charge(heap, meter, batch.length);
    emit(batch);
    charge(heap, consumer, 0);
  };
}

export function readMeter({ data }: Heap, meter: number): string {
  const rowCount = data.getBigInt64(meter, true);
  const milliseconds = Number(data.getBigInt64(meter + 8, true)) / 1e6;
  return `${rowCount} ${rowCount === 1n ? 'row' : 'rows'}, ${milliseconds.toFixed(1)} ms`;
}
