/** The streams of one column of a stripe, each read forwards through a window in shared memory. */

import { type Flat, flat, laneBytes } from '@ordinaldb/columns';
import { type Allocation, I32, type Workspace } from '@ordinaldb/runtime';
import { ColumnMemory } from '../column-memory.ts';
import { decompress } from '../decompress.ts';
import type { ByteRange } from '../file-system/file-system.ts';
import { readInto, withFile } from '../import/file.ts';
import { integerBounds } from '../stored-values.ts';
import { BY_KERNEL, headerAt, unpackChunk } from './compression.ts';
import type { Node } from './schema.ts';
import type { OrcFile, StreamKind, Stripe } from './stripe.ts';

/** The most values in a run, with room for its patches, and the most bytes. */
const RUN_SLOTS = 512 + 40;
const RUN_BYTES = 8 * RUN_SLOTS + 32;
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
    const { heap } = space;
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
    const codec = BY_KERNEL[compression.codec];
    if (!codec) {
      const bytes = unpackChunk(header, heap.u8.slice(packed, packed + length), compression);
      heap.u8.set(bytes, this.#makeRoom(bytes.length));
      return bytes.length;
    }
    const room = Math.min(compression.blockBytes, codec.mostExpansion * length);
    const size = decompress(space, codec, { address: packed, length }, { address: this.#makeRoom(room), length: room });
    if (size < 0) throw new Error('a compressed chunk cannot be unpacked');
    return size;
  }

  /** Gives the address after the unread bytes, where so many more now fit. */
  #makeRoom(length: number): number {
    const { u32 } = this.#memory.heap;
    const words = this.cursor >>> 2;
    const old = this.#window;
    if (u32[words + 1] + length <= old.address + old.size) return u32[words + 1];
    const held = u32[words + 1] - u32[words];
    // The unread bytes move to the front only if they do not overlap it.
    if (held + length > old.size || u32[words] < old.address + held)
      this.#window = { address: this.#memory.allocate(2 * (held + length)), size: 2 * (held + length) };
    const { address } = this.#window;
    this.#memory.heap.copy(address, u32[words], held);
    if (address !== old.address) this.#memory.free(old.address);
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

  /** `lane` is I32 or I64. */
  integers(node: Node, kind: StreamKind, isSigned: boolean, lane: number): (count: number) => Flat {
    const { kernels } = this.space;
    const stream = this.raw(node, kind);
    const version = this.stripe.footer.encodings[node.id].kind & 2 ? 2 : 1;
    const decode = (count: number, out: number): number =>
      this.#runs(stream, 12, count, (cursor) =>
        kernels.decodeIntegerRuns(cursor, version, count, isSigned, lane === I32, out),
      );
    const next = this.#skipping(node, this.#buffered(laneBytes(lane), decode));
    return (count) => flat(lane, next(count), count);
  }

  /** The address of I32s, and their sum. */
  lengths(node: Node): (count: number) => { lengths: number; total: number } {
    const next = this.integers(node, 'length', false, I32);
    return (count) => {
      const { address } = next(count);
      const sum = this.space.allocate(16);
      this.space.kernels.sumIntegers(I32, address, 0, count, sum);
      const total = Number(this.space.heap.data.getBigInt64(sum, true));
      if (total >= 2 ** 31 || (count > 0 && integerBounds(this.space, flat(I32, address, count))[0] < 0n))
        throw new Error('a length is out of range');
      return { lengths: address, total };
    };
  }

  close(): void {
    this.memory.release();
  }

  #nextPosition(node: Node): number {
    if (this.#firstRow === 0) return 0;
    if (!this.#positions.has(node)) this.#positions.set(node, this.#positionsOf(node));
    const position = this.#positions.get(node)?.shift();
    if (position === undefined) throw new Error('an index ends early');
    return position;
  }

  #positionsOf(node: Node): number[] {
    return this.stripe.indexOf(node)[this.#firstRow / this.stripe.file.indexStride]?.positions ?? [];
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
      const out = space.allocate(width * count + 8 * RUN_SLOTS);
      space.heap.copy(out, spare, width * spareCount);
      let decoded = spareCount;
      while (decoded < count) decoded += decode(Math.min(STEP_VALUES, count - decoded), out + width * decoded);
      spareCount = decoded - count;
      space.heap.copy(spare, out + width * count, width * spareCount);
      return out;
    };
  }
}
