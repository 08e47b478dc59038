/** How batches pass from a source, through steps, to a sink. */

import type { Workspace } from '@ordinaldb/runtime';
import { BATCH_ROWS, type Batch } from '../expression/batch.ts';

export type Emit = (batch: Batch) => void;

/** Takes a batch through the rest of a pipeline. What it gives must be iterated, and yields wherever it can pause. */
export type Push = (batch: Batch) => Iterable<void>;

/** What a `Push` gives when it has nothing left to do. */
export const DONE: Iterable<void> = [];

/** Some of a source's rows, which the pipeline cuts into batches of the length that suits it. */
export interface RowRange {
  readonly length: number;
  /** Called in a scope that ends with the batch, so it must keep nothing that it allocates. */
  batch(first: number, length: number): Batch;
}

/**
 * Gives a morsel's rows, in a scope that ends with the morsel. A range is read whole before the next is asked for, and
 * the thread may pause after each, even an empty one.
 */
export type RangeReader = (morsel: number) => Iterable<RowRange>;

/** Emits ranges in batches, without a pause. */
export function emitRanges(space: Workspace, ranges: Iterable<RowRange>, emit: Emit): void {
  for (const range of ranges) {
    for (let first = 0; first < range.length; first += BATCH_ROWS)
      space.scope(() => emit(range.batch(first, Math.min(BATCH_ROWS, range.length - first))));
  }
}

export interface Sink<Result> {
  add(batch: Batch): void;
  finish(): Result;
}
