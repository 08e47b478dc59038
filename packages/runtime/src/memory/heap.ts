import { OrdinalError } from '../errors.ts';
import type { Kernels } from '../kernels/compiled.ts';
import { Cache } from './cache.ts';
import { PAGE_BYTES, Pages } from './pages.ts';

/** An allocation of this share of the memory or more may use the reserve while the cache has blocks to evict. */
const LARGE_SHARE = 1 / 128;

/** One thread's view of the shared memory. An address is a byte offset below 2^32, and 0 is none. */
export class Heap {
  readonly kernels: Kernels;
  readonly pages: Pages;
  readonly cache: Cache;
  readonly buffer: ArrayBufferLike;
  readonly u8: Uint8Array;
  readonly u32: Uint32Array;
  /** For single values, which are little-endian and need not be aligned. */
  readonly data: DataView;

  constructor(memory: WebAssembly.Memory, kernels: WebAssembly.Module) {
    this.kernels = new WebAssembly.Instance(kernels, { env: { memory } }).exports as unknown as Kernels;
    this.buffer = memory.buffer;
    this.u8 = new Uint8Array(this.buffer);
    this.u32 = new Uint32Array(this.buffer);
    this.data = new DataView(this.buffer);
    this.pages = new Pages(this.buffer);
    this.cache = new Cache(this.pages, this.u32);
  }

  /** What is free, or could be evicted. */
  get spareBytes(): number {
    return this.buffer.byteLength - this.pages.usedBytes + this.cache.idleBytes;
  }

  bytes(address: number, length: number): Buffer {
    return Buffer.from(this.buffer, address, length);
  }

  copy(to: number, from: number, length: number): void {
    this.kernels.copyBytes(to, from, length);
  }

  /** Takes whole pages for an arena, or for a new one, evicting from the cache until they can be had. */
  takePages(bytes: number, arena = 0): number {
    const count = Math.ceil(bytes / PAGE_BYTES);
    const owner = arena / PAGE_BYTES;
    const isLarge = bytes >= this.buffer.byteLength * LARGE_SHARE;
    let page = 0;
    if (bytes < this.buffer.byteLength) {
      this.pages.lock();
      do page = this.pages.take(count, owner, isLarge);
      while (page === 0 && this.cache.evict());
      page ||= this.pages.take(count, owner);
      this.pages.unlock();
    }
    if (page !== 0) return page * PAGE_BYTES;
    throw new OrdinalError(
      'OUT_OF_MEMORY',
      `Out of memory: ${megabytes(bytes)} more are needed, and ${megabytes(this.pages.usedBytes)} of the ` +
        `${megabytes(this.buffer.byteLength)} allowed are in use. Raise memoryLimit.`,
    );
  }
}

export function isOutOfMemory(error: unknown): boolean {
  return error instanceof OrdinalError && error.code === 'OUT_OF_MEMORY';
}

function megabytes(bytes: number): string {
  return `${Math.ceil(bytes / 2 ** 20)} MB`;
}
