/**
 * Where queries wait that ran out of memory because others held it.
 *
 * Taking turns and spilling keep most queries within the memory. One that still fails, having given no rows yet, frees
 * what it has and starts again: one at a time, once the others have freed theirs or have nothing left to run.
 */

import { setTimeout } from 'node:timers/promises';
import type { Heap } from '@ordinaldb/runtime';

export interface Contender {
  readonly hasTasks: boolean;
  /** Throws if it has been stopped. */
  check(): void;
}

/** Others hold too little to be worth waiting for if it is under this share of the memory. */
const LITTLE_SHARE = 1 / 16;
const POLL_MS = 5;

const queues = new WeakMap<Heap, MemoryQueue>();

export class MemoryQueue {
  readonly #heap: Heap;
  readonly #running = new Set<Contender>();
  readonly #waiting: Contender[] = [];
  /** What was spare when no query last ran. */
  #idleSpareBytes = 0;
  #entryCount = 0;

  private constructor(heap: Heap) {
    this.#heap = heap;
  }

  static of(heap: Heap): MemoryQueue {
    const queue = queues.get(heap) ?? new MemoryQueue(heap);
    queues.set(heap, queue);
    return queue;
  }

  /** Counts a query as running until it leaves. Gives a test of whether any other has run beside it since. */
  enter(query: Contender): () => boolean {
    if (this.#running.size === 0) this.#idleSpareBytes = this.#heap.spareBytes;
    const [others, entryCount] = [this.#running.size, ++this.#entryCount];
    this.#running.add(query);
    return () => others > 0 || this.#entryCount > entryCount;
  }

  leave(query: Contender): void {
    this.#running.delete(query);
    this.yieldPlace(query);
  }

  /** Ends when the query may start again. It is first in the queue until it yields that place. */
  async wait(query: Contender): Promise<void> {
    this.yieldPlace(query);
    this.#waiting.push(query);
    while (this.#waiting[0] !== query || this.#willFreeMuch()) {
      await setTimeout(POLL_MS);
      query.check();
    }
  }

  yieldPlace(query: Contender): void {
    const place = this.#waiting.indexOf(query);
    if (place >= 0) this.#waiting.splice(place, 1);
  }

  #willFreeMuch(): boolean {
    const { spareBytes, buffer } = this.#heap;
    const isMuch = this.#idleSpareBytes - spareBytes > buffer.byteLength * LITTLE_SHARE;
    return isMuch && [...this.#running].some(({ hasTasks }) => hasTasks);
  }
}
