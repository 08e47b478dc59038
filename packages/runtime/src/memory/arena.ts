import type { Kernels } from '../kernels/compiled.ts';
import { ENTRY_HEADER_BYTES } from './cache.ts';
import type { Heap } from './heap.ts';
import { PAGE_BYTES } from './pages.ts';

/** What a kernel may touch past the end of an allocation. */
const SLACK_BYTES = 64;

export function padded(bytes: number): number {
  return Math.ceil(bytes / 16) * 16 + SLACK_BYTES;
}

/** Somewhere to put bytes. An allocation is aligned to 16 bytes, and its contents are arbitrary. */
export abstract class Allocator {
  readonly heap: Heap;
  readonly kernels: Kernels;

  constructor(heap: Heap) {
    this.heap = heap;
    this.kernels = heap.kernels;
  }

  abstract allocate(bytes: number): number;

  /** Gives an allocation back early, where that is possible. */
  abstract free(address: number): void;

  zeroed(bytes: number): number {
    const address = this.allocate(bytes);
    this.kernels.clear(address, bytes);
    return address;
  }

  clone(address: number, bytes: number): number {
    const copy = this.allocate(bytes);
    this.heap.copy(copy, address, bytes);
    return copy;
  }

  /** Copies an array in from ordinary memory. */
  store(array: ArrayBufferView): number {
    const address = this.allocate(array.byteLength);
    this.heap.u8.set(new Uint8Array(array.buffer, array.byteOffset, array.byteLength), address);
    return address;
  }
}

/** Allocations that are freed together. Other threads add to an arena by its address. */
export class Arena extends Allocator {
  readonly address: number;
  #next = 0;
  #end = 0;

  constructor(heap: Heap, address?: number) {
    super(heap);
    this.address = address ?? heap.takePages(PAGE_BYTES);
    if (address !== undefined) return;
    this.#next = this.address + ENTRY_HEADER_BYTES;
    this.#end = this.address + PAGE_BYTES;
  }

  /** Adds to the same arena, with pages of its own for even the smallest allocation, so that `free` always works. */
  get freeable(): Allocator {
    return new WholePages(this.heap, this.address);
  }

  // Small allocations share a page and never start it, which is how `free` tells them from runs of their own.
  allocate(bytes: number): number {
    const size = padded(bytes);
    if (this.#next + size > this.#end) {
      const run = this.heap.takePages(size, this.address);
      if (size > PAGE_BYTES / 2) return run;
      this.#next = run + 16;
      this.#end = run + PAGE_BYTES;
    }
    this.#next += size;
    return this.#next - size;
  }

  free(address: number): void {
    if (address % PAGE_BYTES !== 0) return;
    const { pages } = this.heap;
    pages.lock();
    pages.free(address / PAGE_BYTES);
    pages.unlock();
  }

  release(): void {
    const { pages } = this.heap;
    pages.lock();
    pages.freeRing(this.address / PAGE_BYTES);
    pages.unlock();
  }
}

class WholePages extends Arena {
  override allocate(bytes: number): number {
    return this.heap.takePages(padded(bytes), this.address);
  }
}
