/**
 * Finds rows by their primary key or an index, without a scan and with nothing more on disk.
 *
 * Key columns always have dictionaries. The sorted terms of the keys sought gallop through a segment's dictionaries,
 * and most segments end there. Keys that are left are tuples of ordinals, and a binary search over the segment's rows
 * in key order finds them. That order is made at first need, and kept in the cache.
 */

import type { Coded, Scalar, Vector } from '@ordinaldb/columns';
import { concatFlat, gather, revive } from '@ordinaldb/columns';
import { defineTask, type Heap, type Resumable, type Workspace } from '@ordinaldb/runtime';
import type { BuiltDictionary } from '../dictionary/build.ts';
import type { ColumnSchema } from '../manifest/schema.ts';
import type { SegmentDictionary } from '../segment/dictionary.ts';
import { type KeyedSegment, readerOf, type SegmentHandle } from '../segment/reader.ts';
import { int32s, orderBy, rank } from './ranks.ts';

export interface KeySearch {
  readonly columns: readonly ColumnSchema[];
  /** The keys: those of a segment's rows, or a vector for each column. */
  readonly sought: SegmentHandle | readonly Vector[];
  readonly segments: readonly KeyedSegment[];
}

/** For each segment, pairs of a key's number and a row that has it. Deleted rows are among them. */
export const matchKeysTask = defineTask(
  'matchKeys',
  function* ({ columns, sought, segments }: KeySearch, space): Resumable<Int32Array[]> {
    const keys: BuiltDictionary[] = [];
    for (const [index, column] of columns.entries()) {
      const pieces =
        'source' in sought ? readerOf(space.heap, sought).readColumn(space, column.id) : [revive(sought[index])];
      keys.push((yield* rank(space, column, pieces)) as BuiltDictionary);
    }
    const pairs: Int32Array[] = [];
    for (const segment of segments) {
      yield;
      pairs.push(space.scope(() => matchIn(space, segment, columns, keys)));
    }
    return pairs;
  },
);

function matchIn(
  space: Workspace,
  segment: KeyedSegment,
  columns: readonly ColumnSchema[],
  keys: readonly BuiltDictionary[],
): Int32Array {
  const reader = readerOf(space.heap, segment.handle);
  const ordinalsOfTerms: Int32Array[] = [];
  for (const [index, { id }] of columns.entries()) {
    const found = int32s(space, (reader.column(id).dictionary as SegmentDictionary).findAll(space, keys[index].terms));
    if (!found.some((ordinal) => ordinal > 0)) return new Int32Array();
    ordinalsOfTerms.push(found);
  }
  const ranks = keys.map(({ values }) => int32s(space, values.codes));
  const [rows, ...sorted] = keyOrder(space, segment, columns);
  const pairs: number[] = [];
  for (let key = 0; key < ranks[0].length; key++) {
    let [low, high] = [0, rows.length];
    for (let column = 0; column < columns.length && low < high; column++) {
      // A NULL has rank 0, and matches nothing.
      const ordinal = ranks[column][key] && ordinalsOfTerms[column][ranks[column][key] - 1];
      low = ordinal > 0 ? firstFrom(sorted[column], ordinal, low, high) : high;
      high = firstFrom(sorted[column], ordinal + 1, low, high);
    }
    for (let place = low; place < high; place++) pairs.push(key, rows[place]);
  }
  return Int32Array.from(pairs);
}

/** The rows of a segment whose first columns have these values, deleted or not. */
export function rowsWithKey(
  space: Workspace,
  segment: KeyedSegment,
  columns: readonly ColumnSchema[],
  key: readonly Scalar[],
): Int32Array {
  const reader = readerOf(space.heap, segment.handle);
  const [rows, ...sorted] = keyOrder(space, segment, columns);
  let [low, high] = [0, rows.length];
  for (let column = 0; column < key.length && low < high; column++) {
    const ordinal = (reader.column(columns[column].id).dictionary as SegmentDictionary).find(space, key[column]);
    low = ordinal > 0 ? firstFrom(sorted[column], ordinal, low, high) : high;
    high = firstFrom(sorted[column], ordinal + 1, low, high);
  }
  return rows.subarray(low, high);
}

/** Whether `rowsWithKey` would be spared a sort of the segment. */
export const hasKeyOrder = ({ u32 }: Heap, { orderSlot }: KeyedSegment): boolean => u32[orderSlot >>> 2] !== 0;

/** The segment's rows in key order, and then each key column's ordinals in that order. */
function keyOrder(
  space: Workspace,
  { handle, orderSlot }: KeyedSegment,
  columns: readonly ColumnSchema[],
): Int32Array[] {
  const reader = readerOf(space.heap, handle);
  const { rowCount } = reader;
  const arraysAt = (address: number): Int32Array[] =>
    Array.from(
      { length: 1 + columns.length },
      (_, index) => new Int32Array(space.heap.buffer, address + 4 * index * rowCount, rowCount),
    );
  const entry = space.cached(orderSlot, (target) => {
    const ordinals = columns.map(({ id }) =>
      concatFlat(
        space,
        reader.readColumn(space, id).map((block) => (block as Coded).codes),
      ),
    );
    const { rows } = orderBy(space, ordinals);
    const address = target.allocate(4 * (1 + columns.length) * rowCount);
    for (const [index, array] of arraysAt(address).entries()) {
      array.set(int32s(space, index === 0 ? rows : gather(space, ordinals[index - 1], rows)));
    }
    return [address];
  });
  return arraysAt(space.heap.cache.field(entry, 0));
}

/** The first place in [from, to) that has at least this value, or `to`. */
function firstFrom(sorted: Int32Array, value: number, from: number, to: number): number {
  let [low, high] = [from, to];
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (sorted[middle] < value) low = middle + 1;
    else high = middle;
  }
  return low;
}
