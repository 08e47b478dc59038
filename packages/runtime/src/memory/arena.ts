import type { Kernels } from '../kernels/compiled.ts';
import { ENTRY_HEADER_BYTES } from './cache.ts';
import type { Heap } from './heap.ts';
import { PAGE_BYTES } from './pages.ts';

/** What a kernel may touch past the end of an allocation. */
const SLACK_BYTES = 64;

export function padded(bytes: number): number {
  return Math.ceil(bytes / 16) * 16 + SLACK_BYTES;
}

/**
 * The address that an allocator gave, which alone can be freed. One that is derived from it, or read from a vector or
 * a state that only borrows the bytes, is a plain number.
 */
export type Allocation = number & { readonly brand: 'Allocation' };

/** Somewhere to put bytes. An allocation is aligned to 16 bytes, and its contents are arbitrary. */
export abstract class Allocator {
  readonly heap: Heap;
  readonly kernels: Kernels;

  constructor(heap: Heap) {
    this.heap = heap;
    this.kernels = heap.kernels;
  }

  abstract allocate(bytes: number): Allocation;

  /** Gives an allocation back early, where that is possible. */
  abstract free(address: Allocation): void;

  zeroed(bytes: number): Allocation {
    const address = this.allocate(bytes);
    this.kernels.clear(address, bytes);
    return address;
  }

  clone(address: number, bytes: number): Allocation {
    const copy = this.allocate(bytes);
    this.heap.copy(copy, address, bytes);
    return copy;
  }

  /** Copies an array in from ordinary memory. */
  store(array: ArrayBufferView): Allocation {
    const address = this.allocate(array.byteLength);
    this.heap.u8.set(new Uint8Array(array.buffer, array.byteOffset, array.byteLength), address);
    return address;
  }
}

/** A way to add to allocations that are freed together, by their `OwnedArena`. Any thread makes one from the address. */
export class Arena extends Allocator {
  readonly address: number;
  #next = 0;
  #end = 0;

  /** `room` is how much of the first page, at its end, nobody else will use. */
  constructor(heap: Heap, address: number, room = 0) {
    super(heap);
    this.address = address;
    this.#end = address + PAGE_BYTES;
    this.#next = this.#end - room;
  }

  /** Adds to the same arena, with pages of its own for even the smallest allocation, so that `free` always works. */
  get freeable(): Allocator {
    return new WholePages(this.heap, this.address);
  }

  // Small allocations share a page and never start it, which is how `free` tells them from runs of their own.
  allocate(bytes: number): Allocation {
    const size = padded(bytes);
    if (this.#next + size > this.#end) {
      const run = this.heap.takePages(size, this.address);
      if (size > PAGE_BYTES / 2) return run as Allocation;
      this.#next = run + 16;
      this.#end = run + PAGE_BYTES;
    }
    this.#next += size;
    return (this.#next - size) as Allocation;
  }

  free(address: Allocation): void {
    if (address % PAGE_BYTES !== 0) return;
    const { pages } = this.heap;
    pages.lock();
    pages.free(address / PAGE_BYTES);
    pages.unlock();
  }
}

/** A new arena, which its holder must release, or declare with `using`. */
export class OwnedArena extends Arena implements Disposable {
  constructor(heap: Heap) {
    super(heap, heap.takePages(PAGE_BYTES), PAGE_BYTES - ENTRY_HEADER_BYTES);
  }

  release(): void {
    const { pages } = this.heap;
    pages.lock();
    pages.freeRing(this.address / PAGE_BYTES);
    pages.unlock();
  }

  [Symbol.dispose](): void {
    this.release();
  }
}

class WholePages extends Arena {
  override allocate(bytes: number): Allocation {
    return this.heap.takePages(padded(bytes), this.address) as Allocation;
  }
}
