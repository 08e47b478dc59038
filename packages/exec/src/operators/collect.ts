/**
 * Rows kept in a query's memory for a later pipeline: a join's build side, a cached CTE, a window's input.
 *
 * Integers are kept in the narrowest lane that holds them, and text as the numbers of its key space where it has one,
 * so collecting a column of a table touches none of its terms.
 */

import { type Allocator, type Heap, I32, I64, Lease, type Workspace } from '@ordinaldb/runtime';
import {
  between,
  boundsOf,
  type Coded,
  coded,
  concat,
  type Dictionary,
  type Flat,
  flat,
  flatten,
  laneOfRange,
  narrow,
  readerOf,
  retain,
  type ScalarType,
  type ScalarVector,
  select,
  slice,
  unlessEmpty,
  type Vector,
  widen,
} from '@ordinaldb/storage';
import { BATCH_ROWS, Batch } from '../evaluate/batch.ts';
import { type KeySpace, KeySpaceDictionary } from '../grouping/key-space.ts';
import { type Domain, KeyCodec, layOutKeys } from '../grouping/keys.ts';
import type { Column } from '../plan/expression.ts';
import type { Reader, Sink } from './pipeline.ts';
import type { Rows } from './rows.ts';

export interface KeptColumn {
  readonly column: Column;
  /** If there is one, the column's vectors hold its numbers. */
  readonly keySpace?: KeySpace;
}

export interface CollectSink {
  readonly kind: 'collect';
  readonly columns: readonly KeptColumn[];
  /** Rows that agree on these, which are among `columns`, go to the same bucket. */
  readonly partition: readonly KeptColumn[];
  /** A power of 2. */
  readonly bucketCount: number;
}

/** A column's least and greatest integers: none if it has no value, and `open` if one is no 64-bit integer. */
export type Bounds = readonly bigint[] | 'open';

export interface Collected {
  readonly buckets: readonly (readonly Rows[])[];
  readonly bounds: readonly Bounds[];
}

export interface KeptSource {
  readonly kind: 'kept';
  readonly columns: readonly KeptColumn[];
  /** A morsel each. */
  readonly pieces: readonly Rows[];
}

/** Fewer rows than this wait for more, since every piece costs a message some objects. */
const PIECE_ROWS = BATCH_ROWS / 2;

export function mergeBounds(left: Bounds, right: Bounds): Bounds {
  if (left === 'open' || right === 'open') return 'open';
  const all = [...left, ...right].sort((a, b) => (a < b ? -1 : 1));
  return all.length > 2 ? [all[0], all[3]] : all;
}

export function collectSink(space: Workspace, home: Allocator, sink: CollectSink): Sink<Collected> {
  const { columns, bucketCount } = sink;
  const encoders = columns.map(({ keySpace }) => keySpace && new KeySpaceDictionary(space.heap, keySpace));
  const bounds: Bounds[] = columns.map(() => []);
  const buckets = Array.from({ length: bucketCount }, () => ({
    pieces: [] as Rows[],
    waiting: [] as Rows[],
    lease: new Lease(space.arena),
  }));
  type Bucket = (typeof buckets)[number];

  const tighten = (vector: Vector, index: number): Vector => {
    if (vector.form === 'list') return vector;
    const { lane, address, length, nulls } = narrow(space, flatten(space, vector));
    const values = flat(lane, address, length, unlessEmpty(space, nulls, length));
    if (encoders[index]) return values;
    if (lane > I64) {
      bounds[index] = 'open';
      return values;
    }
    const [least, greatest] = boundsOf(space, values);
    if (least > greatest) return values;
    bounds[index] = mergeBounds(bounds[index], [least, greatest]);
    return widen(space, values, Math.min(lane, laneOfRange(least, greatest)));
  };
  const keep = ({ pieces }: Bucket, length: number, read: (index: number) => Vector): void => {
    pieces.push({ length, vectors: columns.map((_, index) => retain(space, tighten(read(index), index), home)) });
  };
  const flush = (bucket: Bucket): void => {
    const waiting = bucket.waiting.splice(0);
    if (waiting.length === 0) return;
    space.scope(() => keep(bucket, rowCountOf(waiting), (index) => concat(space, vectorsAt(waiting, index))));
    bucket.lease.clear();
  };
  const addTo = (bucket: Bucket, batch: Batch): void => {
    const read = (index: number): Vector => {
      const vector = batch.column(columns[index].column.id);
      return encoders[index]?.encode(space, vector as Coded) ?? vector;
    };
    if (batch.length >= PIECE_ROWS) {
      flush(bucket);
      keep(bucket, batch.length, read);
    } else if (batch.length > 0) {
      const vectors = columns.map((_, index) => retain(space, read(index), bucket.lease));
      bucket.waiting.push({ length: batch.length, vectors });
      if (rowCountOf(bucket.waiting) >= PIECE_ROWS) flush(bucket);
    }
  };

  const hash = bucketCount > 1 && hasher(space, sink.partition);
  return {
    add(batch) {
      if (!hash) return addTo(buckets[0], batch);
      for (const { column } of columns) batch.column(column.id);
      const hashes = hash(batch);
      const width = 2 ** 32 / bucketCount;
      for (const [index, bucket] of buckets.entries()) {
        const least = index * width - 2 ** 31;
        const mask = between(space, hashes, BigInt(least), BigInt(least + width - 1));
        addTo(bucket, batch.keep(select(space, mask, batch.length)));
      }
    },
    finish() {
      buckets.forEach(flush);
      return { buckets: buckets.map(({ pieces }) => pieces), bounds };
    },
  };
}

/** Hashes that are equal for equal keys on every thread. */
function hasher(space: Workspace, keys: readonly KeptColumn[]): (batch: Batch) => Flat {
  const layout = layOutKeys(
    keys.map(({ column }) => column.type as ScalarType),
    keys.map(({ keySpace }): Domain => (keySpace?.parts.length === 1 ? keySpace : { kind: 'open' })),
  );
  const { keyWords, textWords } = layout;
  const codec = new KeyCodec(space, layout);
  return (batch) => {
    const vectors = keys.map(({ column }) => batch.column(column.id) as ScalarVector);
    const hashes = space.allocate(batch.length * 4);
    space.kernels.hashKeys(
      codec.toWords(vectors, batch.length),
      keyWords * 8,
      batch.length,
      keyWords,
      textWords,
      hashes,
    );
    return flat(I32, hashes, batch.length);
  };
}

export const rowCountOf = (pieces: readonly Rows[]): number => pieces.reduce((sum, { length }) => sum + length, 0);
export const vectorsAt = (pieces: readonly Rows[], index: number): Vector[] =>
  pieces.map(({ vectors }) => vectors[index]);

function dictionaryOf(heap: Heap, keySpace: KeySpace): Dictionary {
  const [part, other] = keySpace.parts;
  const own = !other && 'segment' in part && readerOf(heap, part.segment).column(keySpace.column).dictionary;
  return own || new KeySpaceDictionary(heap, keySpace);
}

/** Makes batches of kept vectors, which `read` gives by the index of their column. */
export function batchMaker(
  space: Workspace,
  columns: readonly KeptColumn[],
): (length: number, read: (index: number) => Vector) => Batch {
  const plain = columns.map(({ column }) => column);
  const dictionaries = columns.map(({ keySpace }) => keySpace && dictionaryOf(space.heap, keySpace));
  return (length, read) =>
    Batch.of(space, length, plain, (index) => {
      const dictionary = dictionaries[index];
      return dictionary ? coded(read(index) as Flat, dictionary) : read(index);
    });
}

export function keptReader(space: Workspace, { columns, pieces }: KeptSource): Reader {
  const batchOf = batchMaker(space, columns);
  return (morsel, emit) => {
    const { length: rowCount, vectors } = pieces[morsel];
    for (let first = 0; first < rowCount; first += BATCH_ROWS) {
      const length = Math.min(BATCH_ROWS, rowCount - first);
      space.scope(() => emit(batchOf(length, (index) => slice(vectors[index], first, length))));
    }
  };
}
