/**
 * What the functions of lists share. They work on the places of items, and on numbers that stand for their values, so
 * one loop serves every type. A list that they make is a choice of places, whose items are then gathered at once.
 */

import {
  BIGINT,
  between,
  compact,
  type DataType,
  eitherNull,
  type Flat,
  flat,
  flatten,
  gather,
  Interner,
  itemType,
  type ListVector,
  list,
  nullsOf,
  type ScalarVector,
  unlessEmpty,
  type Vector,
  widen,
  withNulls,
} from '@ordinaldb/columns';
import { F64, I32, OrdinalError, SPAN, type Workspace } from '@ordinaldb/runtime';
import { lengthsOf } from '../time/intervals.ts';

/** The place of an item that is not there, which comes out as NULL. */
export const NOWHERE = -1;

const MAX_LIST_LENGTH = 2 ** 24;

export function checkListLength(length: number): void {
  if (length > MAX_LIST_LENGTH)
    throw new OrdinalError(
      'LIMIT_EXCEEDED',
      `An array would be past the limit of ${MAX_LIST_LENGTH} items. A series can stand in FROM.`,
    );
}

export const int32sOf = (space: Workspace, { address, length }: Flat): Int32Array =>
  new Int32Array(space.heap.buffer, address, length);

/** For each row, the place of its first item and its number of items. A NULL list has none. */
export const spansOf = (space: Workspace, { spans }: ListVector): Int32Array =>
  new Int32Array(space.heap.buffer, spans.address, 2 * spans.length);

export const itemCountOf = (space: Workspace, { spans }: ListVector): number =>
  space.kernels.totalLength(spans.address, spans.length);

export function countsOf(space: Workspace, { spans }: ListVector): Flat {
  const counts = space.allocate(spans.length * 4);
  space.kernels.spanSizes(spans.address, spans.length, counts);
  return flat(I32, counts, spans.length, spans.nulls);
}

/** Numbers, rounded if they are past 2^53. */
export function doublesOf(space: Workspace, vector: Vector): Float64Array {
  return new Float64Array(space.heap.buffer, widen(space, flatten(space, vector), F64).address, vector.length);
}

/** A mask as an array, all zeros if there is none. */
export const bytesOf = (space: Workspace, mask: number, length: number): Uint8Array =>
  new Uint8Array(space.heap.buffer, mask || space.zeroed(length), length);

export function anyNull(space: Workspace, vectors: readonly Vector[]): number {
  return vectors.reduce((mask, vector) => eitherNull(space, mask, nullsOf(space, vector), vector.length), 0);
}

/** The same lists, without the items of other rows if those are many. Rows may still share items. */
export function trimmed(space: Workspace, vector: Vector): ListVector {
  const lists = vector as ListVector;
  return 2 * itemCountOf(space, lists) < lists.items.length ? compact(space, lists) : lists;
}

/** For each value a number below `size`, which is equal just when the values are, and 0 for NULL. */
export function numberValues(
  space: Workspace,
  type: DataType,
  vectors: readonly ScalarVector[],
): { ids: Int32Array[]; size: number } {
  // Intervals are equal when their lengths are.
  const isInterval = itemType(type).kind === 'interval';
  const interner = new Interner(space, isInterval ? BIGINT : itemType(type));
  const ids = vectors.map((vector) =>
    int32sOf(space, interner.codesOf(isInterval ? (lengthsOf(space, vector) as Flat) : vector)),
  );
  return { ids, size: interner.termCount + 1 };
}

/** The items at some I32 places, which this changes. */
export function itemsAt(space: Workspace, items: ScalarVector, places: Flat): ScalarVector {
  const missing = unlessEmpty(space, between(space, places, undefined, -1n), places.length);
  if (missing) space.kernels.overwrite(4, places.address, missing, places.length, 0n);
  return withNulls(space, gather(space, items, places), missing);
}

/** Makes lists, a row at a time, by the places of their items. A row that is never ended is empty. */
export class ListBuilder {
  readonly #space: Workspace;
  readonly #spans: Int32Array;
  readonly #places: Int32Array;
  #count = 0;
  #rowStart = 0;

  constructor(space: Workspace, length: number, mostItems: number) {
    this.#space = space;
    this.#spans = int32sOf(space, flat(I32, space.zeroed(length * 8), 2 * length));
    this.#places = int32sOf(space, flat(I32, space.allocate(mostItems * 4), mostItems));
  }

  add(place: number): void {
    this.#places[this.#count++] = place;
  }

  endRow(row: number): void {
    this.#spans[2 * row] = this.#rowStart;
    this.#spans[2 * row + 1] = this.#count - this.#rowStart;
    this.#rowStart = this.#count;
  }

  finish(items: ScalarVector, nulls: number): ListVector {
    const space = this.#space;
    const spans = withNulls(space, flat(SPAN, this.#spans.byteOffset, this.#spans.length / 2), nulls);
    return list(spans, itemsAt(space, items, flat(I32, this.#places.byteOffset, this.#count)));
  }
}

/** Each value as a list of one. */
export function singletons(space: Workspace, values: ScalarVector): ListVector {
  const { length } = values;
  const spans = int32sOf(space, flat(I32, space.allocate(length * 8), 2 * length));
  for (let row = 0; row < length; row++) {
    spans[2 * row] = row;
    spans[2 * row + 1] = 1;
  }
  return list(flat(SPAN, spans.byteOffset, length), values);
}

/** For each item of compact lists, its row and its position from 1. */
export function ownersOf(space: Workspace, lists: ListVector): { rows: Flat; positions: Flat } {
  const count = lists.items.length;
  const [rows, positions] = [flat(I32, space.allocate(count * 4), count), flat(I32, space.allocate(count * 4), count)];
  space.kernels.ownersOfItems(lists.spans.address, lists.length, rows.address, positions.address);
  return { rows, positions };
}
