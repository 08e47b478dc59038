/** A join's build side, as plain data for the threads that probe it. Its rows have ids from 1, and 0 is no row. */

import type { Flat, Vector } from '@ordinaldb/columns';
import type { Batch } from '../../expression/batch.ts';
import type { JoinRange } from '../../plan/join-ranges.ts';
import type { MaterializedColumn } from '../materialize/source.ts';
import type { KeyIndex } from './key-index.ts';

export interface JoinTable {
  readonly rowCount: number;
  readonly index: KeyIndex;
  /** The chains, or 0 if no two rows have one key. */
  readonly next: number;
  /** Searched in place of the chains, if they are long and the condition has inequalities. */
  readonly rangeIndex?: RangeIndex;
  readonly columns: readonly MaterializedColumn[];
  /** By id. */
  readonly vectors: readonly Vector[];
}

export interface RangeIndex {
  readonly ranges: readonly JoinRange[];
  /** `ids:i32[length]` are the rows in order, and `sorted:f64[length]` the ranks of their first range's values. */
  readonly length: number;
  readonly ids: number;
  readonly sorted: number;
  /** By the id that starts a key's chain: `(from:i32 to:i32)`, its places in that order. */
  readonly spans: number;
  /** `f64[2 * leafCount]`: node `n` has the greater of nodes `2n` and `2n + 1`. No leaves if there is one range. */
  readonly maxima: number;
  readonly leafCount: number;
}

/** Finds the build rows that may match each row of a batch. It works on one batch at a time. */
export interface Matcher {
  /** An I32 cursor for each row, which is 0 if it has no candidate. Without `follow`, it is the only candidate's id. */
  first(batch: Batch): Flat;
  /** Writes the next candidates and moves the cursors on, as the kernel `followChains` does. */
  follow?(cursors: Flat, perRow: number, limit: number, rowCursor: number, rows: number, matches: number): number;
}
