/**
 * Keeps rows for a later pipeline: a join's build side, a cached CTE, the input of a sort or a window.
 *
 * Integers are kept in the narrowest lane that holds them, and text as the numbers of its key space where it has one,
 * so collecting a column of a table touches none of its terms.
 */

import {
  type Coded,
  concat,
  flat,
  flatten,
  gather,
  laneOfRange,
  narrow,
  retain,
  slice,
  unlessEmpty,
  type Vector,
  widen,
} from '@ordinaldb/columns';
import { I64, Lease, type Workspace } from '@ordinaldb/runtime';
import { boundsOf } from '@ordinaldb/storage';
import { BATCH_ROWS } from '../../expression/batch.ts';
import { type Chunk, type Piece, type SpillTarget, SpillWriter, vectorsAt } from '../../pipeline/spill-buffer.ts';
import type { Sink } from '../../pipeline/stream.ts';
import { KeySpaceDictionary } from '../aggregate/key-space.ts';
import { type Partitioning, partitioner } from '../partition/partitioning.ts';
import { SORT_ROW_BYTES } from '../sort/top-n.ts';
import type { MaterializedColumn } from './source.ts';

export interface CollectSink {
  readonly kind: 'collect';
  readonly columns: readonly MaterializedColumn[];
  /** Without one, all rows go to one partition. With one, rows wait to be partitioned until they take `bufferBytes`. */
  readonly partitioning?: Partitioning & { readonly bufferBytes: number };
}

/** A column's least and greatest integers: none if it has no value, and `open` if one is no 64-bit integer. */
export type Bounds = readonly bigint[] | 'open';

export interface Collected {
  readonly partitions: readonly (readonly Piece[])[];
  readonly bounds: readonly Bounds[];
}

/** Fewer rows than this wait for more, since every piece costs its readers a batch. */
const PIECE_ROWS = BATCH_ROWS / 2;
/** Of the memory: the most that they take meanwhile. */
const WAITING_SHARE = 1 / 32;
/** No more than this many wait to be partitioned, so that a cancel never waits long for their sort. */
const PARTITIONED_ROWS = 2 ** 17;

export function mergeBounds(left: Bounds, right: Bounds): Bounds {
  if (left === 'open' || right === 'open') return 'open';
  const all = [...left, ...right].sort((a, b) => (a < b ? -1 : 1));
  return all.length > 2 ? [all[0], all[3]] : all;
}

export function collectSink(
  space: Workspace,
  target: SpillTarget,
  { columns, partitioning }: Omit<CollectSink, 'kind'>,
): Sink<Collected> {
  const encoders = columns.map(({ keySpace }) => keySpace && new KeySpaceDictionary(space.heap, keySpace));
  const bounds: Bounds[] = columns.map(() => []);
  const partitions = Array.from({ length: 2 ** (partitioning?.bits ?? 0) }, (): Piece[] => []);
  const repartition = partitioning && partitioner(space, columns, partitioning);
  const writer = new SpillWriter(space, target);
  const buffer = new Lease(space.arena);
  const waiting: Chunk[] = [];
  let waitingRows = 0;
  const mostRows = partitioning ? PARTITIONED_ROWS : PIECE_ROWS;
  const mostBytes = partitioning?.bufferBytes ?? space.heap.buffer.byteLength * WAITING_SHARE;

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
  const spill = (partition: number, length: number, read: (index: number) => Vector): void => {
    const put = (): Piece[] => writer.put({ length, vectors: columns.map((_, index) => tighten(read(index), index)) });
    if (length > 0) partitions[partition].push(...space.scope(put));
  };
  const flush = (): void => {
    if (waitingRows === 0) return;
    space.scope(() => {
      const vectors = columns.map((_, index) => concat(space, vectorsAt(waiting, index)));
      if (!repartition) return spill(0, waitingRows, (index) => vectors[index]);
      const { order, ends } = repartition({ length: waitingRows, vectors });
      for (const [partition, end] of ends.entries()) {
        const rows = slice(order, ends[partition - 1] ?? 0, end - (ends[partition - 1] ?? 0));
        spill(partition, rows.length, (index) => gather(space, vectors[index], rows));
      }
    });
    waiting.length = waitingRows = 0;
    buffer.clear();
  };

  return {
    add(batch) {
      const { length } = batch;
      const vectors = columns.map(({ column }, index) => {
        const vector = batch.column(column.id);
        return encoders[index]?.encode(space, vector as Coded) ?? vector;
      });
      if (!partitioning && length >= PIECE_ROWS) {
        flush();
        return spill(0, length, (index) => vectors[index]);
      }
      waiting.push({ length, vectors: vectors.map((vector) => retain(space, vector, buffer)) });
      waitingRows += length;
      const bytes = buffer.bytes + waitingRows * SORT_ROW_BYTES;
      if (waitingRows >= mostRows || bytes >= mostBytes) flush();
    },
    finish() {
      flush();
      return { partitions, bounds };
    },
  };
}
