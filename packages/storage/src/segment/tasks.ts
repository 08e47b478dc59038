/** The two ways a segment comes to be. */

import type { ScalarType } from '@ordinaldb/columns';
import {
  asKeys,
  between,
  combine,
  concatFlat,
  type Flat,
  flat,
  flatten,
  gather,
  laneBytes,
  revive,
  select,
  selectBits,
  sequence,
  type Vector,
} from '@ordinaldb/columns';
import { AND, checksum, defineTask, type Resumable, SPAN, U8, type Workspace } from '@ordinaldb/runtime';
import { type OnConflict, survivors } from '../keys/duplicates.ts';
import { int32s, orderBy, sortKeyOf } from '../keys/ranks.ts';
import { type ColumnSchema, columnsWithIds, type TableSchema } from '../manifest/schema.ts';
import { BLOCK_ROWS } from './footer.ts';
import { readerOf, type SegmentHandle } from './reader.ts';
import { otherRows, type RowBits } from './row-bits.ts';
import { writeSegment } from './writer.ts';

export interface EncodedSegment {
  readonly shard: number;
  readonly rowCount: number;
  readonly file: Uint8Array<ArrayBuffer>;
}

/** A vector for each column of a table. */
export type RowVectors = readonly Vector[];

/** A column's rows, in pieces. */
type Read = (columnId: number) => readonly Vector[];

/** Encodes new rows as a segment for each shard that gets any. No two rows of these have one primary or unique key. */
export const encodeTask = defineTask(
  'encode',
  function* (
    job: { table: TableSchema; pieces: readonly RowVectors[]; onConflict: OnConflict },
    space,
  ): Resumable<EncodedSegment[]> {
    const { table, pieces, onConflict } = job;
    const columns = new Map(table.columns.map(({ id }, index) => [id, pieces.map((piece) => revive(piece[index]))]));
    const read: Read = (id) => columns.get(id) as Vector[];
    const lengths = pieces.map(([{ length }]) => length);
    const rowCount = lengths.reduce((sum, length) => sum + length, 0);
    const kept = yield* survivors(space, table, read, rowCount, onConflict);
    function* encode(shard: number, mask: number): Resumable<EncodedSegment[]> {
      let first = 0;
      const selections = lengths.map((length) => {
        first += length;
        return mask ? select(space, mask + first - length, length) : undefined;
      });
      const count = mask ? space.kernels.countMask(mask, rowCount) : rowCount;
      return count === 0
        ? []
        : [{ shard, rowCount: count, file: (yield* write(space, table, count, read, selections)).file }];
    }
    if (table.shardCount === 1) return yield* encode(0, kept);
    const [key] = columnsWithIds(table, [table.shardKey]);
    const routes: Flat[] = [];
    for (const piece of read(key.id)) {
      routes.push(route(space, piece, key.type as ScalarType, table.shardCount));
      yield;
    }
    const shards = concatFlat(space, routes);
    const segments: EncodedSegment[] = [];
    for (let shard = 0; shard < table.shardCount; shard++) {
      using _ = space.openScope();
      const routed = between(space, shards, BigInt(shard), BigInt(shard));
      segments.push(...(yield* encode(shard, kept ? combine(space, AND, routed, kept, rowCount) : routed)));
    }
    return segments;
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

export interface MergeJob {
  readonly table: TableSchema;
  readonly inputs: readonly { readonly handle: SegmentHandle; readonly dropped?: RowBits }[];
}

export interface Merged {
  readonly rowCount: number;
  readonly file: Uint8Array<ArrayBuffer>;
  /** See `Moves`. */
  readonly places?: Int32Array<ArrayBuffer>;
}

/** Joins segments into one. Their blocks arrive coded, so ordinals are remapped and each live term is read once. */
export const mergeTask = defineTask(
  'merge',
  function* ({ table, inputs }: MergeJob, space): Resumable<Merged> {
    const readers = inputs.map(({ handle }) => readerOf(space.heap, handle));
    const lengths = readers.flatMap((reader) =>
      Array.from({ length: reader.blockCount }, (_, block) => reader.blockRows(block)),
    );
    const selections = readers.flatMap((reader, index) => {
      const { dropped } = inputs[index];
      const live = dropped && space.store(otherRows(dropped, reader.rowCount));
      return Array.from({ length: reader.blockCount }, (_, block) =>
        live ? selectBits(space, live + (block * BLOCK_ROWS) / 8, reader.blockRows(block)) : undefined,
      );
    });
    const rowCount = lengths.reduce((sum, length, piece) => sum + (selections[piece]?.length ?? length), 0);
    const read: Read = (id) => readers.flatMap((reader) => reader.readColumn(space, id));
    const { file, order } = yield* write(space, table, rowCount, read, selections);
    return { rowCount, file, places: order && inverse(int32s(space, order)) };
  },
  ({ file, places }) => (places ? [file.buffer, places.buffer] : [file.buffer]),
);

/** Writes the selected rows of each piece, or all where there is no selection, in the order of the table's sort key. */
function* write(
  space: Workspace,
  table: TableSchema,
  rowCount: number,
  read: Read,
  selections: readonly (Flat | undefined)[],
): Resumable<{ file: Uint8Array<ArrayBuffer>; order?: Flat }> {
  function* selected({ id }: ColumnSchema): Resumable<Vector[]> {
    const pieces = read(id);
    yield;
    return pieces.map((piece, index) => (selections[index] ? gather(space, piece, selections[index]) : piece));
  }
  let order: Flat | undefined;
  if (table.sortKey && rowCount > 1) {
    order = sequence(space, 0, rowCount);
    using _ = space.openScope();
    const keys: Flat[] = [];
    for (const column of columnsWithIds(table, table.sortKey))
      keys.push(yield* sortKeyOf(space, column, yield* selected(column)));
    space.heap.copy(order.address, orderBy(space, keys).rows.address, 4 * rowCount);
  }
  const searched = new Set([table.primaryKey ?? [], ...(table.indexes ?? []).map(({ columns }) => columns)].flat());
  const columns = table.columns.map((column) =>
    searched.has(column.id) ? { ...column, encoding: 'dictionary' as const } : column,
  );
  return { file: yield* writeSegment(space, columns, rowCount, selected, order), order };
}

function inverse(order: Int32Array): Int32Array<ArrayBuffer> {
  const places = new Int32Array(order.length);
  for (let row = 0; row < order.length; row++) places[order[row]] = row;
  return places;
}
