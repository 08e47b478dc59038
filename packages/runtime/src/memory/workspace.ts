import { OrdinalError } from '../errors.ts';
import { Allocator, Arena, padded } from './arena.ts';
import type { Heap } from './heap.ts';

const CHUNK_BYTES = 512 * 1024;

/**
 * A task's scratch memory and its pins on the cache. Both last until the innermost `scope` ends, or else the task.
 * The next scope gets the same bytes again, so a pipeline's vectors stay in the processor's cache.
 */
export class Workspace extends Allocator {
  /** The address of a word that is set to stop the task, or 0. */
  stopFlag = 0;
  #arena: Arena | undefined;
  readonly #chunks: number[] = [];
  #chunk = -1;
  #used = CHUNK_BYTES;
  readonly #large: number[] = [];
  readonly #pins: number[] = [];

  /** For what must outlast a scope. It is freed with the task. */
  get arena(): Arena {
    this.#arena ??= new Arena(this.heap);
    return this.#arena;
  }

  allocate(bytes: number): number {
    const size = padded(bytes);
    if (size > CHUNK_BYTES) {
      const address = this.arena.allocate(bytes);
      this.#large.push(address);
      return address;
    }
    if (this.#used + size > CHUNK_BYTES) {
      this.#chunks[this.#chunk + 1] ??= this.arena.allocate(CHUNK_BYTES);
      this.#chunk++;
      this.#used = 0;
    }
    this.#used += size;
    return this.#chunks[this.#chunk] + this.#used - size;
  }

  free(address: number): void {
    const index = this.#large.lastIndexOf(address);
    if (index < 0) return;
    this.#large[index] = 0;
    this.arena.free(address);
  }

  /** Work that may last calls this every few milliseconds. */
  checkStop(): void {
    if (this.stopFlag && Atomics.load(this.heap.u32, this.stopFlag >>> 2))
      throw new OrdinalError('CANCELLED', 'The query was cancelled.');
  }

  /** Pins the cache entry in a slot. If there is none, `load` fills an arena and returns the entry's fields. */
  cached(slot: number, load: (arena: Arena) => readonly number[]): number {
    const { cache } = this.heap;
    const entry = cache.pin(slot) || this.#load(slot, load);
    this.#pins.push(entry);
    return entry;
  }

  #load(slot: number, load: (arena: Arena) => readonly number[]): number {
    const arena = new Arena(this.heap);
    try {
      return this.heap.cache.publish(
        slot,
        arena.address,
        this.scope(() => load(arena)),
      );
    } catch (error) {
      arena.release();
      throw error;
    }
  }

  scope<Result>(work: () => Result): Result {
    const chunk = this.#chunk;
    const used = this.#used;
    const largeCount = this.#large.length;
    const pinCount = this.#pins.length;
    try {
      return work();
    } finally {
      this.#chunk = chunk;
      this.#used = used;
      while (this.#large.length > largeCount) {
        const address = this.#large.pop();
        if (address) this.arena.free(address);
      }
      this.#unpin(pinCount);
    }
  }

  release(): void {
    this.#unpin(0);
    this.#arena?.release();
  }

  #unpin(keep: number): void {
    while (this.#pins.length > keep) this.heap.cache.unpin(this.#pins.pop() as number);
  }
}

/** Runs synchronous work in a workspace of its own. */
export function withWorkspace<Result>(heap: Heap, work: (space: Workspace) => Result): Result {
  const space = new Workspace(heap);
  try {
    return work(space);
  } finally {
    space.release();
  }
}
