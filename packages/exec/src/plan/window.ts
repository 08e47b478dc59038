import type { Column, Expression } from './expression.ts';
import type { Plan, SortKey } from './plan.ts';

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
  /** Set by the optimizer: rows that rank below this in their partitions may be left out, and those that stay need only rank below it. */
  readonly limit?: number;
}

/** An aggregate has the arguments, type and meaning that it has in a group, over the rows of the frame. */
export interface WindowCall {
  readonly column: Column;
  /** The first name of a window function or of an aggregate. */
  readonly name: string;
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
  /** Leaves out the current row, its group of peers, or that group but for the row itself. */
  readonly exclude?: 'current row' | 'group' | 'ties';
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
