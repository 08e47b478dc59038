/** What a window function is, and the rows that it is given. */

import type { DataType, Vector } from '@ordinaldb/columns';
import type { Batch } from '../../expression/batch.ts';
import type { Expression } from '../../plan/expression.ts';
import type { SortKey } from '../../plan/plan.ts';
import type { WindowCall } from '../../plan/window.ts';
import type { Runs } from '../aggregate/arrays.ts';
import type { ArgumentKind } from '../aggregate/definition.ts';

export interface WindowFunction {
  /** Plans use the first. */
  readonly names: readonly string[];
  /** For documents and benchmarks: `bind` is what decides. */
  readonly signatures: readonly (readonly ArgumentKind[])[];
  /** Checks and casts the arguments. */
  bind(args: readonly Expression[]): { readonly args: readonly Expression[]; readonly type: DataType } | false;
  evaluate(rows: SortedRows, call: WindowCall): Vector;
  readonly takesIgnoreNulls?: boolean;
  readonly readsFrame?: boolean;
  /** The aggregate that gives the same over a frame. */
  readonly aggregate?: string;
}

/**
 * Rows in the order of their partitions and, within those, of `keys`.
 *
 * A partition that is too large for one thread is evaluated a stretch at a time. Results are then wanted only for the
 * rows from `first` to `end`, and the others are there for those to look at.
 */
export interface SortedRows {
  readonly batch: Batch;
  readonly keys: readonly SortKey[];
  readonly partitions: Runs;
  readonly peers: Runs;
  readonly first: number;
  readonly end: number;
  /** Of the first partition, and of the last. */
  readonly before: Beyond;
  readonly after: Beyond;
}

/** The rows of a partition that lie beyond one end of a batch. */
export interface Beyond {
  readonly rowCount: number;
  /** Those that are peers of the row at that end. */
  readonly peerCount: number;
  /** The groups of peers among the others. Only those before a batch are counted. */
  readonly groupCount: number;
  /** Partial states, in order, that stand for all of the rows or for the peers. */
  statesOf?(call: WindowCall, rows: 'all' | 'peers'): readonly Vector[];
}

export const NOTHING: Beyond = { rowCount: 0, peerCount: 0, groupCount: 0 };

/** Thrown when a wanted row looks at rows that are not in the batch. It is then evaluated again, among more of them. */
export const NEEDS_MORE_ROWS = Symbol('needs more rows');
