import { Allocator } from './arena.ts';

/** Allocations from a longer-lived allocator that can be given back together, and early. */
export class Lease extends Allocator {
  readonly #lender: Allocator;
  #addresses: number[] = [];

  constructor(lender: Allocator) {
    super(lender.heap);
    this.#lender = lender;
  }

  allocate(bytes: number): number {
    const address = this.#lender.allocate(bytes);
    this.#addresses.push(address);
    return address;
  }

  free(address: number): void {
    this.#addresses = this.#addresses.filter((other) => other !== address);
    this.#lender.free(address);
  }

  clear(): void {
    for (const address of this.#addresses.splice(0)) this.#lender.free(address);
  }
}
