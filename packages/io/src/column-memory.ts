import type { Vector } from '@ordinaldb/columns';
import { type Allocation, Allocator, type Workspace } from '@ordinaldb/runtime';

/** Shared memory that outlasts a batch's scope, such as a decoded page. It is freed by `release`, or else with its task. */
export class ColumnMemory extends Allocator {
  readonly #pages: Allocator;
  readonly #sizes = new Map<Allocation, number>();

  constructor(space: Workspace) {
    super(space.heap);
    this.#pages = space.arena.freeable;
  }

  allocate(bytes: number): Allocation {
    const address = this.#pages.allocate(bytes);
    this.#sizes.set(address, bytes);
    return address;
  }

  free(address: Allocation): void {
    if (this.#sizes.delete(address)) this.#pages.free(address);
  }

  /** Frees all but the allocations in which some addresses lie. */
  release(...kept: number[]): void {
    for (const [address, size] of this.#sizes)
      if (!kept.some((at) => at >= address && at <= address + size)) this.free(address);
  }
}

/** Reads runs of a column's rows, in ascending order. A run's vector lasts until the next is read. */
export interface ColumnCursor {
  read(first: number, length: number): Vector;
  close(): void;
}
