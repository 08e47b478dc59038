/**
 * Rows that wait for a later pipeline, in memory or on disk. Every operator that spills does it by writing pieces, and
 * their readers cannot tell where they lie. A piece is a few numbers however many columns it has, so it is cheap to post.
 *
 *   in memory  := (lane:u32 address:u32 length:u32 nulls:u32 spans:u32 spanNulls:u32)[columns]
 *   on disk    := starts:u32[columns] (isList:u8 [lists] valueCount:u32 values)[columns]
 *
 * `spans` is 0 unless the column is of lists. `lists` and `values` are as in a segment.
 */

import { compact, type Flat, flat, flatten, laneBytes, list, retain, slice, type Vector } from '@ordinaldb/columns';
import { type Allocator, Arena, type Heap, Lease, SPAN, type Workspace } from '@ordinaldb/runtime';
import {
  BLOCK_ROWS,
  ByteReader,
  type Bytes,
  ByteWriter,
  readLists,
  readValues,
  writeLists,
  writeValues,
} from '@ordinaldb/storage';
import { append, damaged, type Extent, readExtent, SPILL_FILE_BYTES } from './spill-file.ts';

/** Decoded vectors. */
export interface Chunk {
  readonly length: number;
  readonly vectors: readonly Vector[];
}

/** At most `BLOCK_ROWS` rows, which take `bytes` in memory. */
export interface Piece {
  readonly length: number;
  readonly bytes: number;
  readonly place: number | Extent;
}

/** Where an operator's result goes, as plain data for any thread. */
export interface SpillTarget {
  readonly arena: number;
  /** The address of `SPILL_STATE_BYTES` zeros: the state of its file, then `bytesInMemory:u32`. */
  readonly state: number;
  /** The bytes of pieces that may stay in memory. */
  readonly budget: number;
}

export const SPILL_STATE_BYTES = SPILL_FILE_BYTES + 4;
const COLUMN_WORDS = 6;
/** As shares of the memory: what must stay spare, and the most that a piece and a slab of pieces take. */
const SPARE_SHARE = 1 / 2;
const PIECE_SHARE = 1 / 64;
const SLAB_SHARE = 1 / 512;

export const rowCountOf = (pieces: readonly { length: number }[]): number =>
  pieces.reduce((sum, { length }) => sum + length, 0);
export const byteCountOf = (pieces: readonly Piece[]): number => pieces.reduce((sum, { bytes }) => sum + bytes, 0);
export const vectorsAt = (pieces: readonly Chunk[], index: number): Vector[] =>
  pieces.map(({ vectors }) => vectors[index]);

/** One thread's way to add pieces to a spill buffer. */
export class SpillWriter {
  readonly #space: Workspace;
  readonly #target: SpillTarget;
  readonly #memory: Allocator;

  constructor(space: Workspace, target: SpillTarget) {
    this.#space = space;
    this.#target = target;
    this.#memory = new Lease(new Arena(space.heap, target.arena), space.heap.buffer.byteLength * SLAB_SHARE);
  }

  /** Copies rows to memory while the budget lasts, and to disk after that. */
  put(rows: Chunk): Piece[] {
    const space = this.#space;
    return cut(rows, BLOCK_ROWS).flatMap(({ length, vectors }) =>
      space.scope(() => {
        const plain = vectors.map((vector) => decoded(space, vector));
        const bytes = sizeOf(space, plain);
        const partCount = Math.min(length, Math.ceil(bytes / (space.heap.buffer.byteLength * PIECE_SHARE)));
        if (partCount > 1)
          return cut({ length, vectors }, Math.ceil(length / partCount)).flatMap((part) => this.put(part));
        if (!this.#reserve(bytes))
          return { length, bytes, place: append(space.heap, this.#target.state, encode(space, plain)) };
        const copies = plain.map((vector) => retain(space, vector, this.#memory));
        return { length, bytes, place: describe(this.#memory, copies) };
      }),
    );
  }

  #reserve(bytes: number): boolean {
    const { heap } = this.#space;
    const { state, budget } = this.#target;
    const word = (state + SPILL_FILE_BYTES) >>> 2;
    const total = Atomics.load(heap.u32, word) + bytes;
    const size = heap.buffer.byteLength;
    const isRoomy =
      budget === Number.POSITIVE_INFINITY || total < size * PIECE_SHARE || heap.spareBytes > size * SPARE_SHARE;
    if (total > budget || !isRoomy) return false;
    Atomics.add(heap.u32, word, bytes);
    return true;
  }
}

/** Makes pieces of rows that already lie in `target`. */
export function piecesOf(target: Allocator, rows: Chunk): Piece[] {
  return cut(rows, BLOCK_ROWS).map(({ length, vectors }) => ({
    length,
    bytes: sizeOf(target, vectors),
    place: describe(target, vectors),
  }));
}

/** Some of a piece's columns, which last at least as long as the scope. */
export function readPiece(space: Workspace, { length, place }: Piece, columns: readonly number[]): Chunk {
  const { u32 } = space.heap;
  if (typeof place === 'number') {
    const vectors = columns.map((column) => {
      const at = (place >>> 2) + column * COLUMN_WORDS;
      const values = flat(u32[at], u32[at + 1], u32[at + 2], u32[at + 3]);
      return u32[at + 4] ? list(flat(SPAN, u32[at + 4], length, u32[at + 5]), values) : values;
    });
    return { length, vectors };
  }
  const address = space.allocate(place.size);
  readExtent(space.heap, place, address);
  const vectors = columns.map((column) => {
    const start = u32[(address >>> 2) + column];
    const input = new ByteReader(space, { address: address + start, length: place.size - start }, damaged);
    const spans = input.u8() ? readLists(input, length, space) : undefined;
    const values = readValues(input, input.u32(), space);
    return spans ? list(spans, values) : values;
  });
  return { length, vectors };
}

/** Of a piece in memory. */
export function hasNulls({ u32 }: Heap, { place }: Piece, column: number): boolean {
  const at = ((place as number) >>> 2) + column * COLUMN_WORDS;
  return u32[u32[at + 4] ? at + 5 : at + 3] !== 0;
}

function cut({ length, vectors }: Chunk, partRows: number): Chunk[] {
  return Array.from({ length: Math.ceil(length / partRows) }, (_, index) => {
    const rowCount = Math.min(partRows, length - index * partRows);
    return { length: rowCount, vectors: vectors.map((vector) => slice(vector, index * partRows, rowCount)) };
  });
}

function decoded(space: Workspace, vector: Vector): Vector {
  if (vector.form !== 'list') return flatten(space, vector);
  const { spans, items } = compact(space, vector);
  return list(spans, flatten(space, items));
}

const valuesIn = (vector: Vector): Flat => (vector.form === 'list' ? vector.items : vector) as Flat;

function sizeOf({ kernels }: Allocator, vectors: readonly Vector[]): number {
  return vectors.reduce((sum, vector) => {
    const { lane, address, length, nulls } = valuesIn(vector);
    const beyond =
      (lane === SPAN ? kernels.totalLength(address, length) : 0) + (vector.form === 'list' ? 9 * vector.length : 0);
    return sum + length * (laneBytes(lane) + Number(nulls !== 0)) + beyond;
  }, 0);
}

function describe(target: Allocator, vectors: readonly Vector[]): number {
  const place = target.allocate(vectors.length * COLUMN_WORDS * 4);
  for (const [column, vector] of vectors.entries()) {
    const { lane, address, length, nulls } = valuesIn(vector);
    const spans = vector.form === 'list' ? [vector.spans.address, vector.spans.nulls] : [0, 0];
    target.heap.u32.set([lane, address, length, nulls, ...spans], (place >>> 2) + column * COLUMN_WORDS);
  }
  return place;
}

function encode(space: Workspace, vectors: readonly Vector[]): Bytes {
  // Encoding takes several times the size of its result, so each column has a scope.
  const chunks = new Lease(space.arena);
  const columns = vectors.map((vector) =>
    space.scope(() => {
      const out = new ByteWriter(space);
      out.u8(Number(vector.form === 'list'));
      if (vector.form === 'list') writeLists(out, vector.spans);
      out.u32(valuesIn(vector).length);
      writeValues(out, valuesIn(vector));
      const { address, length } = out.finish();
      return { address: chunks.clone(address, length), length };
    }),
  );
  const address = space.allocate(columns.reduce((sum, { length }) => sum + 4 + length, 0));
  let length = 4 * columns.length;
  for (const [index, column] of columns.entries()) {
    space.heap.u32[(address >>> 2) + index] = length;
    space.heap.copy(address + length, column.address, column.length);
    length += column.length;
  }
  chunks.clear();
  return { address, length };
}
