/** Rows ordered by several columns, through the ranks of their values. */

import type { Flat, ScalarVector, Vector } from '@ordinaldb/columns';
import { concat, gather, isBytes, Ordering, widen } from '@ordinaldb/columns';
import { I32, type Resumable, type Workspace } from '@ordinaldb/runtime';
import { type BuiltDictionary, buildDictionary } from '../dictionary/build.ts';
import type { ColumnSchema } from '../manifest/schema.ts';

/** A column's distinct values in order, and each row's rank among them. A BOOLEAN has none. */
export function rank(
  space: Workspace,
  column: ColumnSchema,
  pieces: readonly Vector[],
): Resumable<BuiltDictionary | undefined> {
  return buildDictionary(space, { ...column, encoding: 'dictionary' }, pieces as ScalarVector[]);
}

/** What to sort a column's rows by. NULLs come first. */
export function* sortKeyOf(space: Workspace, column: ColumnSchema, pieces: readonly Vector[]): Resumable<Flat> {
  const isText = isBytes(column.type);
  return isText
    ? ((yield* rank(space, column, pieces)) as BuiltDictionary).values.codes
    : (concat(space, pieces) as Flat);
}

export function orderBy(space: Workspace, keys: readonly Flat[]): Ordering {
  const ordering = new Ordering(space, keys[0].length);
  for (const key of keys) space.scope(() => ordering.refine((rows) => gather(space, key, rows), false, true));
  return ordering;
}

/** A view of integers that fit 32 bits. */
export function int32s(space: Workspace, vector: Flat): Int32Array {
  return new Int32Array(space.heap.buffer, widen(space, vector, I32).address, vector.length);
}
