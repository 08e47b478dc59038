import type { Column, Expression } from './expression.ts';
import type { AggregateName, GeneralAggregateName, Plan, SortKey } from './plan.ts';

/**
 * Emits each row with a column for each call beside its own, in no order. Rows that tie on `keys` are peers, and NULLs
 * make one partition. A query has a node for each different partition and order.
 */
export interface Window {
  readonly kind: 'window';
  readonly input: Plan;
  readonly partition: readonly Column[];
  readonly keys: readonly SortKey[];
  readonly calls: readonly WindowCall[];
}

export type WindowName =
  // These ignore the frame. They give a BIGINT, but for the two fractions, which are DOUBLEs.
  | 'row_number'
  | 'rank'
  | 'dense_rank'
  | 'percent_rank'
  | 'cume_dist'
  // (BIGINT buckets)
  | 'ntile'
  // (value, BIGINT offset, default of the value's type): always all three.
  | 'lag'
  | 'lead'
  // These read the frame: (value), (value) and (value, BIGINT position from 1).
  | 'first_value'
  | 'last_value'
  | 'nth_value';

/** An aggregate has the arguments, type and meaning that it has in a group, over the rows of the frame. */
export interface WindowCall {
  readonly column: Column;
  readonly name: WindowName | AggregateName | GeneralAggregateName;
  readonly args: readonly Expression[];
  readonly frame: WindowFrame;
  /** Of an aggregate. */
  readonly distinct?: boolean;
  readonly filter?: Expression;
  /** Of `lag`, `lead` and the `_value` functions. */
  readonly ignoreNulls?: boolean;
}

/** Both ends are included. A frame that ends before it starts is empty. */
export interface WindowFrame {
  readonly unit: 'rows' | 'range' | 'groups';
  readonly start: FrameBound;
  readonly end: FrameBound;
}

/**
 * For `rows` and `groups`, `value` is a BIGINT distance, and an error if NULL or negative.
 * For `range` there is one sort key, and `value` is the key at the bound, in the key's type: `day - 3` for 3 PRECEDING
 * in ascending order, `day + 3` in descending. Where the row's key is NULL, the bound is that of its peers.
 */
export type FrameBound =
  { readonly kind: 'unbounded' | 'current' } | { readonly kind: 'preceding' | 'following'; readonly value: Expression };

/** From the partition's first row to the current row's last peer. */
export const DEFAULT_FRAME: WindowFrame = { unit: 'range', start: { kind: 'unbounded' }, end: { kind: 'current' } };
