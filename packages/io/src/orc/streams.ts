/** The streams of one column of a stripe, each read forwards through a window in shared memory. */

import { type Flat, flat, widen } from '@ordinaldb/columns';
import { type Allocation, I32, I64, type Workspace } from '@ordinaldb/runtime';
import { ColumnMemory } from '../column-memory.ts';
import type { ByteRange } from '../file-system/file-system.ts';
import { readInto, withFile } from '../import/file.ts';
import { integerBounds } from '../stored-values.ts';
import { headerAt, SNAPPY, unpackChunk, ZLIB } from './compression.ts';
import type { Node } from './schema.ts';
import type { OrcFile, StreamKind, Stripe } from './stripe.ts';

/** The most values in a run, with room for its patches, and the most bytes. */
const RUN_SLOTS = 512 + 32;
const RUN_BYTES = 8 * RUN_SLOTS + 32;
/** DEFLATE makes at most so many bytes of one. */
const MOST_EXPANSION = 1032;
const INFLATE_WORK_BYTES = 10_000;
const READ_BYTES = 64 * 1024;
/** Values are decoded so many at a time, which bounds how far ahead a stream is unpacked. */
const STEP_VALUES = 4096;

export class ByteStream {
  /** Two words for the kernels: where the window's unread bytes start, and where they end. */
  readonly cursor: number;
  readonly #space: Workspace;
  readonly #memory: ColumnMemory;
  readonly #file: OrcFile;
  readonly #end: number;
  #next: number;
  #window = { address: 0 as Allocation, size: 0 };

  constructor(space: Workspace, memory: ColumnMemory, file: OrcFile, [start, end]: ByteRange) {
    this.#space = space;
    this.#memory = memory;
    this.#file = file;
    this.#next = start;
    this.#end = end;
    this.cursor = memory.zeroed(8);
  }

  /** Makes the window hold so many bytes, or all that are left. What was taken from it before is then gone. */
  fill(wanted: number): void {
    const { u32 } = this.#memory.heap;
    const words = this.cursor >>> 2;
    if (u32[words + 1] - u32[words] >= wanted || this.#next >= this.#end) return;
    withFile(this.#file, (fd) => {
      while (u32[words + 1] - u32[words] < wanted && this.#next < this.#end) {
        const length = this.#space.scope(() => this.#readChunk(fd));
        u32[words + 1] += length;
      }
    });
  }

  /** The address of the next bytes. */
  take(length: number): number {
    this.fill(length);
    const { u32 } = this.#memory.heap;
    const words = this.cursor >>> 2;
    if (u32[words + 1] - u32[words] < length) throw new Error('a stream ends early');
    u32[words] += length;
    return u32[words] - length;
  }

  /** Puts the next chunk at the end of the window, and gives its length. */
  #readChunk(fd: number): number {
    const space = this.#space;
    const { heap, kernels } = space;
    const { compression } = this.#file;
    const read = (address: number, length: number): number => {
      if (this.#next + length > this.#end) throw new Error('a compressed chunk runs past its stream');
      readInto(fd, heap.u8.subarray(address, address + length), this.#next);
      this.#next += length;
      return address;
    };
    const header =
      compression.codec === 0
        ? 2 * Math.min(READ_BYTES, this.#end - this.#next) + 1
        : headerAt(heap.u8, read(space.allocate(3), 3));
    const length = header >> 1;
    if (header & 1) {
      read(this.#makeRoom(length), length);
      return length;
    }
    const packed = read(space.allocate(length), length);
    if (compression.codec !== ZLIB && compression.codec !== SNAPPY) {
      const bytes = unpackChunk(header, heap.u8.slice(packed, packed + length), compression);
      heap.u8.set(bytes, this.#makeRoom(bytes.length));
      return bytes.length;
    }
    const room = Math.min(compression.blockBytes, MOST_EXPANSION * length);
    const out = this.#makeRoom(room);
    const size =
      compression.codec === ZLIB
        ? kernels.inflate(packed, length, out, room, space.allocate(INFLATE_WORK_BYTES))
        : kernels.decompressSnappy(packed, length, out, room);
    if (size < 0) throw new Error('a compressed chunk cannot be unpacked');
    return size;
  }

  /** Gives the address after the unread bytes, where so many more now fit. */
  #makeRoom(length: number): number {
    const { u8, u32 } = this.#memory.heap;
    const words = this.cursor >>> 2;
    const old = this.#window;
    if (u32[words + 1] + length <= old.address + old.size) return u32[words + 1];
    const held = u32[words + 1] - u32[words];
    if (held + length > old.size)
      this.#window = { address: this.#memory.allocate(2 * held + length), size: 2 * held + length };
    const { address } = this.#window;
    if (address === old.address) u8.copyWithin(address, u32[words], u32[words + 1]);
    else {
      this.#memory.heap.copy(address, u32[words], held);
      this.#memory.free(old.address);
    }
    [u32[words], u32[words + 1]] = [address, address + held];
    return address + held;
  }
}

/** Gives the address of the next so many values, in the scope that is open. */
export type ValueReader = (count: number) => number;

/** A node's streams must be opened in the order of its index's positions: presence, data, and then any other. */
export class Streams {
  readonly space: Workspace;
  readonly stripe: Stripe;
  readonly memory: ColumnMemory;
  readonly #firstRow: number;
  readonly #positions = new Map<Node, number[]>();

  constructor(space: Workspace, stripe: Stripe, firstRow: number) {
    this.space = space;
    this.stripe = stripe;
    this.memory = new ColumnMemory(space);
    this.#firstRow = firstRow;
  }

  /** The same stripe from its start, for a dictionary. */
  fromStart(): Streams {
    return Object.assign(new Streams(this.space, this.stripe, 0), { memory: this.memory });
  }

  raw(node: Node, kind: StreamKind): ByteStream {
    const [start, end] = this.stripe.rangeOf(node, kind) ?? [0, 0];
    const stream = new ByteStream(this.space, this.memory, this.stripe.file, [start + this.#nextPosition(node), end]);
    if (this.stripe.file.compression.codec !== 0) stream.take(this.#nextPosition(node));
    return stream;
  }

  bytes(node: Node, kind: StreamKind): ValueReader {
    const stream = this.raw(node, kind);
    return this.#skipping(
      node,
      this.#buffered(1, (count, out) =>
        this.#runs(stream, 2, count, (cursor) => this.space.kernels.decodeByteRuns(cursor, count, out)),
      ),
    );
  }

  /** A byte for each bit. */
  booleans(node: Node, kind: StreamKind, isFlipped: boolean): ValueReader {
    const next = this.bytes(node, kind);
    const decode = (count: number, out: number): number => {
      const byteCount = Math.ceil(count / 8);
      this.space.kernels.unpackHighBits(next(byteCount), byteCount, Number(isFlipped), out);
      return 8 * byteCount;
    };
    return this.#skipping(node, this.#buffered(1, decode));
  }

  integers(node: Node, kind: StreamKind, isSigned: boolean): (count: number) => Flat {
    const { kernels } = this.space;
    const stream = this.raw(node, kind);
    const decode =
      this.stripe.footer.encodings[node.id].kind & 2 ? kernels.decodeIntegerRuns2 : kernels.decodeIntegerRuns;
    const next = this.#skipping(
      node,
      this.#buffered(8, (count, out) =>
        this.#runs(stream, 12, count, (cursor) => decode(cursor, count, isSigned, out)),
      ),
    );
    return (count) => flat(I64, next(count), count);
  }

  /** The address of I32s, and their sum. */
  lengths(node: Node): (count: number) => { lengths: number; total: number } {
    const next = this.integers(node, 'length', false);
    return (count) => {
      const wide = next(count);
      const [least, greatest] = count > 0 ? integerBounds(this.space, wide) : [0n, 0n];
      const lengths = new Int32Array(this.space.heap.buffer, widen(this.space, wide, I32).address, count);
      let total = 0;
      for (let row = 0; row < count; row++) total += lengths[row];
      if (least < 0n || greatest >= 2n ** 31n || total >= 2 ** 31) throw new Error('a length is out of range');
      return { lengths: lengths.byteOffset, total };
    };
  }

  close(): void {
    this.memory.release();
  }

  #nextPosition(node: Node): number {
    if (this.#firstRow === 0) return 0;
    if (!this.#positions.has(node)) this.#positions.set(node, this.stripe.positionsAt(node, this.#firstRow));
    const position = this.#positions.get(node)?.shift();
    if (position === undefined) throw new Error('an index ends early');
    return position;
  }

  /** An index entry may lie inside a run, or inside a byte. */
  #skipping(node: Node, next: ValueReader): ValueReader {
    const skipped = this.#nextPosition(node);
    if (skipped > 0) this.space.scope(() => next(skipped));
    return next;
  }

  #runs(stream: ByteStream, mostBytesPerValue: number, count: number, decode: (cursor: number) => number): number {
    stream.fill(mostBytesPerValue * count + RUN_BYTES);
    const decoded = decode(stream.cursor);
    if (decoded < 0) throw new Error('a stream ends early');
    return decoded;
  }

  /** `decode` reads whole runs, so what it gives beyond the count is kept for the next call. */
  #buffered(width: number, decode: (count: number, out: number) => number): ValueReader {
    const { space } = this;
    const spare = this.memory.allocate(width * RUN_SLOTS);
    let spareCount = 0;
    return (count) => {
      const out = space.allocate(width * (count + RUN_SLOTS));
      space.heap.copy(out, spare, width * spareCount);
      let decoded = spareCount;
      while (decoded < count) decoded += decode(Math.min(STEP_VALUES, count - decoded), out + width * decoded);
      spareCount = decoded - count;
      space.heap.copy(spare, out + width * count, width * spareCount);
      return out;
    };
  }
}
