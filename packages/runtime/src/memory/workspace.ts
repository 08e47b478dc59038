import { OrdinalError } from '../errors.ts';
import { isStopped } from '../pool/account.ts';
import { type Allocation, Allocator, type Arena, OwnedArena, padded } from './arena.ts';
import type { Heap } from './heap.ts';

const CHUNK_BYTES = 512 * 1024;

class Scope implements Disposable {
  readonly #close: () => void;

  constructor(close: () => void) {
    this.#close = close;
  }

  [Symbol.dispose](): void {
    this.#close();
  }
}

/**
 * A task's scratch memory and its pins on the cache. Both last until the innermost `scope` ends, or else the task.
 * The next scope gets the same bytes again, so a pipeline's vectors stay in the processor's cache.
 */
export abstract class Workspace extends Allocator {
  /** That of the query which the task runs for, or 0. */
  readonly account: number;
  /** The most that `scratchBytes` has been since someone reset this. */
  peakBytes = 0;
  #arena: OwnedArena | undefined;
  readonly #chunks: number[] = [];
  #chunk = -1;
  #used = CHUNK_BYTES;
  readonly #large: (Allocation | undefined)[] = [];
  readonly #pins: number[] = [];
  #scratchBytes = 0;
  #busyMs = 0;
  #startedAt: number | undefined;

  constructor(heap: Heap, account = 0) {
    super(heap);
    this.account = account;
  }

  /** What the open scopes have allocated. */
  get scratchBytes(): number {
    return this.#scratchBytes;
  }

  /** The time that the task has run, without that which it spent waiting for turns. */
  get busyMs(): number {
    return this.#busyMs + (this.#startedAt === undefined ? 0 : performance.now() - this.#startedAt);
  }

  startClock(): void {
    this.#startedAt = performance.now();
  }

  /** Gives the length of the turn. */
  stopClock(): number {
    const before = this.#busyMs;
    this.#busyMs = this.busyMs;
    this.#startedAt = undefined;
    return this.#busyMs - before;
  }

  /** For what must outlast a scope. It is freed with the task. */
  get arena(): Arena {
    this.#arena ??= new OwnedArena(this.heap);
    return this.#arena;
  }

  allocate(bytes: number): Allocation {
    const size = padded(bytes);
    this.#scratchBytes += size;
    if (this.#scratchBytes > this.peakBytes) this.peakBytes = this.#scratchBytes;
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
    return (this.#chunks[this.#chunk] + this.#used - size) as Allocation;
  }

  free(address: Allocation): void {
    const index = this.#large.lastIndexOf(address);
    if (index < 0) return;
    this.#large[index] = undefined;
    this.arena.free(address);
  }

  /** Work that may last, and cannot yield, calls this every few milliseconds. */
  checkStop(): void {
    if (isStopped(this.heap, this.account)) throw new OrdinalError('CANCELLED', 'The query was cancelled.');
  }

  /** Pins the cache entry in a slot. If there is none, `load` fills an arena and returns the entry's fields. */
  cached(slot: number, load: (arena: Arena) => readonly number[]): number {
    const { cache } = this.heap;
    const entry = cache.pin(slot) || this.#load(slot, load);
    this.#pins.push(entry);
    return entry;
  }

  #load(slot: number, load: (arena: Arena) => readonly number[]): number {
    const arena = new OwnedArena(this.heap);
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
    using _ = this.openScope();
    return work();
  }

  /** A scope for code that yields: `using _ = space.openScope()`. */
  openScope(): Disposable {
    const chunk = this.#chunk;
    const used = this.#used;
    const scratchBytes = this.#scratchBytes;
    const largeCount = this.#large.length;
    const pinCount = this.#pins.length;
    return new Scope(() => {
      this.#chunk = chunk;
      this.#used = used;
      this.#scratchBytes = scratchBytes;
      while (this.#large.length > largeCount) {
        const address = this.#large.pop();
        if (address) this.arena.free(address);
      }
      this.#unpin(pinCount);
    });
  }

  protected releaseAll(): void {
    this.#unpin(0);
    this.#arena?.release();
  }

  #unpin(keep: number): void {
    while (this.#pins.length > keep) this.heap.cache.unpin(this.#pins.pop() as number);
  }
}

/** A task only borrows its workspace. This is what whoever runs the task has. */
export class OwnedWorkspace extends Workspace implements Disposable {
  release(): void {
    this.releaseAll();
  }

  [Symbol.dispose](): void {
    this.releaseAll();
  }
}

/** Runs synchronous work in a workspace of its own. */
export function withWorkspace<Result>(heap: Heap, work: (space: Workspace) => Result): Result {
  using space = new OwnedWorkspace(heap);
  return work(space);
}
