import { type Allocation, Allocator, padded } from './arena.ts';
import { PAGE_BYTES } from './pages.ts';

/**
 * Allocations from a longer-lived allocator that can be given back together, and early.
 * Small ones share slabs, which grow with the lease up to `mostSlabBytes`.
 */
export class Lease extends Allocator implements Disposable {
  readonly #lender: Allocator;
  readonly #mostSlabBytes: number;
  readonly #sizes = new Map<Allocation, number>();
  #bytes = 0;
  #next = 0;
  #end = 0;

  constructor(lender: Allocator, mostSlabBytes = PAGE_BYTES) {
    super(lender.heap);
    this.#lender = lender;
    this.#mostSlabBytes = mostSlabBytes;
  }

  /** What it has borrowed. */
  get bytes(): number {
    return this.#bytes;
  }

  // An allocation never starts a slab, so `free` cannot take it for one.
  allocate(bytes: number): Allocation {
    const size = padded(bytes);
    if (this.#next + size > this.#end) {
      const slabBytes = Math.max(PAGE_BYTES, Math.min(this.#mostSlabBytes, this.#bytes / 2)) - padded(0);
      if (size > slabBytes / 2) return this.#borrow(bytes);
      this.#next = this.#borrow(slabBytes) + 16;
      this.#end = this.#next - 16 + slabBytes;
    }
    this.#next += size;
    return (this.#next - size) as Allocation;
  }

  free(address: Allocation): void {
    this.#bytes -= this.#sizes.get(address) ?? 0;
    if (this.#sizes.delete(address)) this.#lender.free(address);
  }

  clear(): void {
    for (const address of this.#sizes.keys()) this.free(address);
    this.#next = this.#end = 0;
  }

  [Symbol.dispose](): void {
    this.clear();
  }

  #borrow(bytes: number): Allocation {
    const address = this.#lender.allocate(bytes);
    this.#sizes.set(address, bytes);
    this.#bytes += bytes;
    return address;
  }
}
