/** Where the rows of a set lie. A plan has only the set's handle, and so no address. */

import { assert } from '@ordinaldb/runtime';
import type { RowSet } from '../../plan/plan.ts';

export interface BlockRows {
  /** An index into the table's segments. */
  readonly segment: number;
  readonly block: number;
  /** The address of a bit for each row, or 0 for all of them. */
  readonly bitmap: number;
}

const blocksBySet = new WeakMap<RowSet, readonly BlockRows[]>();

export function rowSet(rowCount: number, blocks: readonly BlockRows[]): RowSet {
  const rows = { rowCount, isSubset: true } as const;
  blocksBySet.set(rows, blocks);
  return rows;
}

/** The blocks that have any of the rows, unless they are all of the table's. */
export function blocksOf(rows: RowSet | undefined): readonly BlockRows[] | undefined {
  if (!rows?.isSubset) return undefined;
  const blocks = blocksBySet.get(rows);
  assert(blocks || rows.rowCount === 0, 'a set of rows is one that this engine made');
  return blocks ?? [];
}
