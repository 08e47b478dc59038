/** How rows are divided into partitions that can be worked on apart: by the hash of their keys, or by ranges of an order. */

import { concat, type Flat, flat, gather, Ordering, retain, sequence, type Vector, widen } from '@ordinaldb/columns';
import { I32, I64, type Workspace } from '@ordinaldb/runtime';
import type { Batch } from '../../expression/batch.ts';
import { comparable } from '../../expression/list-keys.ts';
import { type Chunk, type Piece, readPiece, rowCountOf, vectorsAt } from '../../pipeline/spill-buffer.ts';
import type { SortKey } from '../../plan/plan.ts';
import { type Domain, KeyCodec, layOutKeys } from '../aggregate/keys.ts';
import { batchMaker, type MaterializedColumn } from '../materialize/source.ts';

export type Partitioning = { readonly bits: number } & (ByHash | ByRange);

interface ByHash {
  readonly kind: 'hash';
  /** One with no key space is hashed by its values, even if it is materialized as ordinals. */
  readonly keys: readonly MaterializedColumn[];
  /** How many of the hash's highest bits the rows agree on already. */
  readonly usedBits: number;
}

interface ByRange {
  readonly kind: 'range';
  readonly keys: readonly SortKey[];
  /** Some of the rows, with a column for each key. */
  readonly sample: readonly Piece[];
}

/** Gives row numbers in the order of their 2 ** bits partitions, and where each partition ends. */
export type Partitioner = (rows: Chunk) => { order: Flat; ends: readonly number[] };

/** Steps of 2 ** 32 over the golden ratio spread evenly over the I32s. */
const SPREAD = 0x9e3779b9 | 0;

export function partitioner(
  space: Workspace,
  columns: readonly MaterializedColumn[],
  partitioning: Partitioning,
): Partitioner {
  return partitioning.kind === 'hash'
    ? hashPartitioner(space, columns, partitioning)
    : rangePartitioner(space, columns, partitioning);
}

function hashPartitioner(
  space: Workspace,
  columns: readonly MaterializedColumn[],
  partitioning: Partitioning & ByHash,
): Partitioner {
  const { kernels } = space;
  const { keys, bits, usedBits } = partitioning;
  const layout = layOutKeys(
    keys.map(({ column }) => column.type),
    keys.map(({ keySpace }): Domain => (keySpace?.parts.length === 1 ? keySpace : { kind: 'open' })),
  );
  const { keyWords, textWords } = layout;
  const codec = new KeyCodec(space, layout);
  const batchOf = batchMaker(space, columns);
  return ({ length, vectors }) => {
    const batch = batchOf(length, (index) => vectors[index]);
    const values = keys.map(({ column }) => batch.column(column.id));
    const [hashes, unused] = [space.allocate(length * 4), space.zeroed(length * 4)];
    kernels.hashKeys(codec.toWords(values, length), keyWords * 8, length, keyWords, textWords, hashes);
    kernels.addressPart(I32, hashes, 0, length, 0, 2 ** usedBits, 0, unused);
    const [ends, order] = [space.zeroed(4 << bits), flat(I64, space.allocate(length * 8), length)];
    kernels.partitionRows(
      widen(space, sequence(space, 0, length), I64).address,
      8,
      unused,
      length,
      bits,
      ends,
      order.address,
    );
    return { order: widen(space, order, I32), ends: [...new Int32Array(space.heap.buffer, ends, 1 << bits)] };
  };
}

/**
 * Evenly spaced rows of the sorted sample are the splitters. Rows are sorted together with them, and cut where they
 * fall. Rows that tie have a last key that is all but random, so that even one value can be divided.
 */
function rangePartitioner(
  space: Workspace,
  columns: readonly MaterializedColumn[],
  partitioning: Partitioning & ByRange,
): Partitioner {
  const { keys, sample, bits } = partitioning;
  const places = keys.map(({ column }) => columns.findIndex((materialized) => materialized.column.id === column.id));
  const batchOf = batchMaker(
    space,
    places.map((place) => columns[place]),
  );
  const sorted = (vectors: readonly Vector[]): Flat => {
    const tiebreak = vectors[keys.length] as Flat;
    const ordering = orderBy(
      batchOf(tiebreak.length, (index) => vectors[index]),
      keys,
    );
    ordering.refine((rows) => gather(space, tiebreak, rows));
    return ordering.rows;
  };

  const splitterCount = 2 ** bits - 1;
  const splitters = space.scope(() => {
    const pieces = sample.map((piece) => readPiece(space, piece, [...keys.keys()]));
    const rowCount = rowCountOf(pieces);
    const vectors = [
      ...keys.map((_, key) => concat(space, vectorsAt(pieces, key))),
      sequence(space, 0, rowCount, SPREAD),
    ];
    const ranks = Int32Array.from({ length: splitterCount }, (_, index) => ((index + 1) * rowCount) / 2 ** bits);
    const rows = gather(space, sorted(vectors), flat(I32, space.store(ranks), splitterCount));
    return vectors.map((vector) => retain(space, gather(space, vector, rows), space.arena));
  });

  let partitioned = 0;
  return ({ length, vectors }) => {
    const own = [
      ...places.map((place) => vectors[place]),
      sequence(space, Math.imul(partitioned, SPREAD), length, SPREAD),
    ];
    partitioned += length;
    const { address } = sorted(own.map((vector, key) => concat(space, [vector, splitters[key]])));
    const order = new Int32Array(space.heap.buffer, address, length + splitterCount);
    const ends: number[] = [];
    for (let place = 0; place < order.length; place++) {
      if (order[place] < length) order[place - ends.length] = order[place];
      else ends.push(place - ends.length);
    }
    return { order: flat(I32, address, length), ends: [...ends, length] };
  };
}

/** The order of a batch's rows by some keys. */
export function orderBy(batch: Batch, keys: readonly SortKey[]): Ordering {
  const { space } = batch;
  const ordering = new Ordering(space, batch.length);
  for (const { column, descending, nullsFirst } of keys) {
    const key = comparable(space, batch.column(column.id));
    space.scope(() => ordering.refine((rows) => gather(space, key, rows), descending, nullsFirst));
  }
  return ordering;
}
