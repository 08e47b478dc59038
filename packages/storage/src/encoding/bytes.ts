import type { OrdinalError, Workspace } from '@ordinaldb/runtime';
import type { Bytes } from '../dictionary/sorted-terms.ts';

/** Builds a chunk in a workspace. Numbers are little-endian. */
export class ByteWriter {
  readonly space: Workspace;
  readonly #pieces: Bytes[] = [];

  constructor(space: Workspace) {
    this.space = space;
  }

  /** Adds `length` bytes, and returns where the caller is to write them. */
  reserve(length: number): number {
    const address = this.space.allocate(length);
    this.#pieces.push({ address, length });
    return address;
  }

  u8(value: number): void {
    this.space.heap.data.setUint8(this.reserve(1), value);
  }

  u32(value: number): void {
    this.space.heap.data.setUint32(this.reserve(4), value, true);
  }

  i64(value: bigint): void {
    this.space.heap.data.setBigInt64(this.reserve(8), value, true);
  }

  finish(): Bytes {
    const address = this.space.allocate(this.#pieces.reduce((sum, piece) => sum + piece.length, 0));
    let length = 0;
    for (const piece of this.#pieces) {
      this.space.heap.copy(address + length, piece.address, piece.length);
      length += piece.length;
    }
    return { address, length };
  }
}

/** Reads a chunk, never past its end. */
export class ByteReader {
  readonly space: Workspace;
  readonly corrupt: (problem: string) => OrdinalError;
  readonly #end: number;
  #next: number;

  constructor(space: Workspace, bytes: Bytes, corrupt: (problem: string) => OrdinalError) {
    this.space = space;
    this.corrupt = corrupt;
    this.#next = bytes.address;
    this.#end = bytes.address + bytes.length;
  }

  /** Passes over `length` bytes, and returns their address. */
  take(length: number): number {
    if (length > this.#end - this.#next) throw this.corrupt('a chunk ends too soon');
    this.#next += length;
    return this.#next - length;
  }

  u8(): number {
    return this.space.heap.data.getUint8(this.take(1));
  }

  u32(): number {
    return this.space.heap.data.getUint32(this.take(4), true);
  }

  i64(): bigint {
    return this.space.heap.data.getBigInt64(this.take(8), true);
  }
}
