/** Vectors from vectors. */

import { type Allocator, F64, I32, I64, I128, SPAN, U8, type Workspace } from '@ordinaldb/runtime';
import type { ScalarType } from '../types/data-type.ts';
import { eitherNull } from './masks.ts';
import {
  coded,
  type Flat,
  flat,
  type ListVector,
  laneBytes,
  laneOfType,
  list,
  type ScalarVector,
  type Vector,
} from './vector.ts';

/**
 * The rows at `indexes`, in that order. Texts and items stay where they are. Row 0 of an empty vector is an arbitrary
 * value that is not NULL, so it can stand in for a row that `withNulls` then makes one.
 */
export function gather<Kind extends Vector>(space: Allocator, vector: Kind, indexes: Flat): Kind;
export function gather(space: Allocator, vector: Vector, indexes: Flat): Vector {
  if (vector.form === 'coded') return coded(gather(space, vector.codes, indexes), vector.dictionary, vector.mayBeNull);
  if (vector.form === 'list') return list(gather(space, vector.spans, indexes), vector.items);
  const take = (from: number, width: number): number => {
    const out = space.allocate(indexes.length * width);
    space.kernels.gather(width, from, indexes.lane, indexes.address, indexes.length, out);
    return out;
  };
  return flat(
    vector.lane,
    take(vector.address, laneBytes(vector.lane)),
    indexes.length,
    vector.nulls && vector.length && take(vector.nulls, 1),
  );
}

/** Writes `values` to the I32 `rows` of a vector that is still being made, in its lane. */
export function scatter(space: Allocator, values: Flat, rows: Flat, into: Flat): void {
  const { address, nulls, length } = widen(space, values, into.lane);
  space.kernels.scatter(laneBytes(into.lane), address, rows.address, length, into.address);
  if (nulls) space.kernels.scatter(1, nulls, rows.address, length, into.nulls);
}

/** Decodes a scalar vector if it is coded. */
export function flatten(space: Workspace, vector: Vector): Flat {
  return vector.form === 'coded' ? vector.dictionary.decode(space, vector.codes, vector.mayBeNull) : (vector as Flat);
}

/** Moves integers to another lane, which holds their values. */
export function widen(space: Allocator, vector: Flat, lane: number): Flat {
  if (vector.lane === lane) return vector;
  const out = space.allocate(vector.length * Math.max(laneBytes(lane), vector.lane === I128 ? 8 : 0));
  if (vector.lane === I128) {
    space.kernels.narrowWide(vector.address, vector.length, out);
    return widen(space, flat(I64, out, vector.length, vector.nulls), lane);
  }
  space.kernels.convert(vector.lane, vector.address, vector.length, lane, out);
  return flat(lane, out, vector.length, vector.nulls);
}

/** Moves 128-bit integers to 64 bits if that loses nothing. */
export function narrow(space: Allocator, vector: Flat): Flat {
  if (vector.lane !== I128) return vector;
  const out = space.allocate(vector.length * 8);
  return space.kernels.narrowWide(vector.address, vector.length, out)
    ? flat(I64, out, vector.length, vector.nulls)
    : vector;
}

/** Values as words that are equal just when the values are: one word each, or two for a wide decimal. Text is spans. */
export function asKeys(space: Allocator, vector: Flat, type: ScalarType): Flat {
  if (vector.lane !== F64) return widen(space, vector, Math.max(I64, laneOfType(type)));
  const out = space.allocate(vector.length * 8);
  space.kernels.normalizeDoubles(vector.address, vector.length, out);
  return flat(F64, out, vector.length, vector.nulls);
}

/** Makes NULL the rows where the mask is set. */
export function withNulls<Kind extends ScalarVector>(space: Allocator, vector: Kind, mask: number): Kind;
export function withNulls(space: Allocator, vector: ScalarVector, mask: number): ScalarVector {
  if (mask === 0) return vector;
  const { lane, address, length, nulls } = vector.form === 'coded' ? vector.codes : vector;
  const out = space.clone(address, length * laneBytes(lane));
  space.kernels.overwrite(laneBytes(lane), out, mask, length, 0n);
  if (vector.form === 'coded') return coded(flat(lane, out, length), vector.dictionary);
  return flat(lane, out, length, eitherNull(space, nulls, mask, length));
}

/** A vector of `length` copies of another's first row. */
export function repeat(space: Allocator, vector: Vector, length: number): Vector {
  if (vector.form === 'list') return list(repeat(space, vector.spans, length) as Flat, vector.items);
  const { lane, address, nulls } = vector as Flat;
  const fill = (from: number, width: number): number => {
    const out = space.allocate(length * width);
    space.kernels.broadcast(width, from, length, out);
    return out;
  };
  return flat(lane, fill(address, laneBytes(lane)), length, nulls && fill(nulls, 1));
}

/** Joins flat vectors end to end. Texts stay where they are. */
export function concatFlat(space: Allocator, pieces: readonly Flat[]): Flat {
  if (pieces.length === 1) return pieces[0];
  const lane = pieces.reduce((widest, piece) => Math.max(widest, piece.lane), U8);
  const length = pieces.reduce((sum, piece) => sum + piece.length, 0);
  const width = laneBytes(lane);
  const address = space.allocate(length * width);
  const nulls = pieces.some((piece) => piece.nulls) ? space.zeroed(length) : 0;
  let row = 0;
  for (const piece of pieces) {
    if (piece.lane === lane) space.heap.copy(address + row * width, piece.address, piece.length * width);
    else space.kernels.convert(piece.lane, piece.address, piece.length, lane, address + row * width);
    if (piece.nulls) space.heap.copy(nulls + row, piece.nulls, piece.length);
    row += piece.length;
  }
  return flat(lane, address, length, nulls);
}

/** The same lists over just their own items, in row order. Their spans count from `firstItem`. */
export function compact(space: Allocator, vector: ListVector, firstItem = 0): ListVector {
  const { address, length, nulls } = vector.spans;
  const itemCount = space.kernels.totalLength(address, length);
  const positions = space.allocate(itemCount * 4);
  const spans = space.allocate(length * 8);
  space.kernels.listItems(address, length, firstItem, positions, spans);
  return list(flat(SPAN, spans, length, nulls), gather(space, vector.items, flat(I32, positions, itemCount)));
}

/** The spans of lists joined end to end, over the returned pieces of items joined likewise. */
export function concatLists(space: Allocator, pieces: readonly ListVector[]): { spans: Flat; items: ScalarVector[] } {
  let itemCount = 0;
  const compacted = pieces.map((piece) => {
    const next = compact(space, piece, itemCount);
    itemCount += next.items.length;
    return next;
  });
  return {
    spans: concatFlat(
      space,
      compacted.map(({ spans }) => spans),
    ),
    items: compacted.map(({ items }) => items),
  };
}

/** Joins one or more vectors of a type end to end, decoded. */
export function concat(space: Workspace, pieces: readonly Vector[]): Vector {
  if (pieces[0].form !== 'list')
    return concatFlat(
      space,
      pieces.map((piece) => flatten(space, piece)),
    );
  const { spans, items } = concatLists(space, pieces as ListVector[]);
  return list(spans, concat(space, items) as Flat);
}

/** A decoded copy that depends on nothing but `target`, and is plain data. */
export function retain<Kind extends Vector>(
  space: Workspace,
  vector: Kind,
  target: Allocator,
): Kind extends ListVector ? ListVector : Flat;
export function retain(space: Workspace, vector: Vector, target: Allocator): Vector {
  const copy = ({ lane, address, length, nulls }: Flat): Flat =>
    flat(lane, target.clone(address, length * laneBytes(lane)), length, nulls && target.clone(nulls, length));
  if (vector.form === 'list') {
    const { spans, items } = compact(space, vector);
    return list(copy(spans), retain(space, items, target));
  }
  const kept = copy(flatten(space, vector));
  if (kept.lane === SPAN) {
    const bytes = target.allocate(space.kernels.totalLength(kept.address, kept.length));
    space.kernels.copyTexts(kept.address, kept.length, bytes, kept.address);
  }
  return kept;
}
