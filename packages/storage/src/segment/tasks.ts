/** The two ways a segment comes to be. */

import { checksum, defineTask, SPAN, U8, type Workspace } from '@ordinaldb/runtime';
import { revive } from '../dictionary/entry-dictionary.ts';
import type { ColumnSchema, TableSchema } from '../manifest/schema.ts';
import type { ScalarType } from '../types/data-type.ts';
import { between, select } from '../vector/masks.ts';
import { asKeys, flatten, gather } from '../vector/operations.ts';
import { type Flat, flat, laneBytes, type Vector } from '../vector/vector.ts';
import { readerOf, type SegmentHandle } from './reader.ts';
import { writeSegment } from './writer.ts';

export interface EncodedSegment {
  readonly shard: number;
  readonly rowCount: number;
  readonly file: Uint8Array<ArrayBuffer>;
}

/** A vector for each column of a table. */
export type Rows = readonly Vector[];

/** Encodes new rows as a segment for each shard that gets any. */
export const encodeTask = defineTask(
  'encode',
  ({ table, pieces }: { table: TableSchema; pieces: readonly Rows[] }, space): EncodedSegment[] => {
    const all = pieces.map((piece) => piece.map((vector) => revive(vector)));
    const encode = (shard: number, selections?: Flat[]): EncodedSegment[] => {
      const rowCount = (selections ?? all.map((piece) => piece[0])).reduce((sum, { length }) => sum + length, 0);
      if (rowCount === 0) return [];
      const read = (_: ColumnSchema, column: number): Vector[] =>
        all.map((piece, index) => (selections ? gather(space, piece[column], selections[index]) : piece[column]));
      return [{ shard, rowCount, file: writeSegment(space, table.columns, rowCount, read) }];
    };
    if (table.shardCount === 1) return encode(0);
    const key = table.columns.findIndex(({ id }) => id === table.shardKey);
    const routes = all.map((piece) =>
      route(space, piece[key], table.columns[key].type as ScalarType, table.shardCount),
    );
    return Array.from({ length: table.shardCount }, (_, shard) =>
      space.scope(() =>
        encode(
          shard,
          routes.map((shards) => select(space, between(space, shards, BigInt(shard), BigInt(shard)), shards.length)),
        ),
      ),
    ).flat();
  },
  (segments) => segments.map(({ file }) => file.buffer),
);

/** Each row's shard: the XXH32 of its key, modulo the shard count. A NULL goes to shard 0. */
function route(space: Workspace, key: Vector, type: ScalarType, shardCount: number): Flat {
  const { u8, u32 } = space.heap;
  const shards = space.zeroed(key.length);
  space.scope(() => {
    const { lane, address, nulls } = asKeys(space, flatten(space, key), type);
    for (let row = 0; row < key.length; row++) {
      if (nulls && u8[nulls + row]) continue;
      const at = address + row * laneBytes(lane);
      const start = lane === SPAN ? u32[at >>> 2] : at;
      u8[shards + row] =
        checksum(u8.subarray(start, start + (lane === SPAN ? u32[(at >>> 2) + 1] : laneBytes(lane)))) % shardCount;
    }
  });
  return flat(U8, shards, key.length);
}

/** Joins segments into one. Their blocks arrive coded, so ordinals are remapped and each term is read once. */
export const mergeTask = defineTask(
  'merge',
  ({ table, inputs }: { table: TableSchema; inputs: readonly SegmentHandle[] }, space): Uint8Array<ArrayBuffer> => {
    const readers = inputs.map((handle) => readerOf(space.heap, handle));
    const rowCount = readers.reduce((sum, reader) => sum + reader.rowCount, 0);
    return writeSegment(space, table.columns, rowCount, ({ id }) =>
      readers.flatMap((reader) =>
        Array.from({ length: reader.blockCount }, (_, block) => reader.readBlock(space, id, block)),
      ),
    );
  },
  (file) => [file.buffer],
);
