/**
 * How many rows the next batch should have.
 *
 * A thread changes tasks, and sees a cancel, only between batches. So a batch is bounded by the time and the scratch
 * memory that the one before it took, as well as by rows. Cheap work stays at the most rows; a regular expression over
 * long texts settles at a few dozen.
 */

import type { Resumable, Workspace } from '@ordinaldb/runtime';

const BATCH_MS = 4;
/** Of the memory. */
const BATCH_SHARE = 1 / 16;
const MOST_BATCH_BYTES = 64 * 2 ** 20;
/** The first batch of work whose cost for a row has no bound. */
export const TRIAL_ROWS = 16;
const MOST_GROWTH = 32;
/** So few rows are not worth cutting in two. */
const REMNANT_ROWS = 64;

export class Pace {
  readonly #space: Workspace;
  readonly #mostRows: number;
  readonly #mostBytes: number;
  #rows: number;
  /** The least that a batch of one row has taken. Shorter batches cannot save this time. */
  #overheadMs = Number.POSITIVE_INFINITY;

  constructor(space: Workspace, firstRows: number, mostRows: number) {
    this.#space = space;
    this.#rows = firstRows;
    this.#mostRows = mostRows;
    this.#mostBytes = Math.min(MOST_BATCH_BYTES, space.heap.buffer.byteLength * BATCH_SHARE);
  }

  get rows(): number {
    return this.#rows;
  }

  /** Cuts the rows from `first` to `end` into batches, and visits each in a scope of its own. */
  *batches(first: number, end: number, visit: (first: number, length: number) => Iterable<void>): Resumable {
    for (let next = first; next < end; ) {
      const isRemnant = this.#rows >= TRIAL_ROWS && end - next <= REMNANT_ROWS;
      const length = isRemnant ? end - next : Math.min(this.#rows, end - next);
      using _ = this.#space.openScope();
      yield* this.timed(length, () => visit(next, length));
      next += length;
    }
  }

  /** Does the work of a batch and learns from it, then offers the thread to others. */
  *timed(length: number, work: () => Iterable<void>): Resumable {
    const space = this.#space;
    const { busyMs, scratchBytes, peakBytes } = space;
    space.peakBytes = scratchBytes;
    yield* work();
    this.#learn(length, space.busyMs - busyMs, space.peakBytes - scratchBytes);
    space.peakBytes = Math.max(peakBytes, space.peakBytes);
    yield;
  }

  #learn(length: number, ms: number, bytes: number): void {
    if (length === 1 && this.#rows === 1) this.#overheadMs = Math.min(this.#overheadMs, ms);
    const mostMs = Number.isFinite(this.#overheadMs) ? Math.max(BATCH_MS, 2 * this.#overheadMs) : BATCH_MS;
    const room = Math.min(mostMs / ms, this.#mostBytes / bytes, MOST_GROWTH);
    // A batch that was cut short by the end of its rows says nothing against a longer one.
    const rows = room >= 1 ? Math.max(this.#rows, length * room) : length * room;
    this.#rows = Math.max(1, Math.min(this.#mostRows, Math.floor(rows)));
  }
}
