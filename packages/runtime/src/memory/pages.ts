/**
 * The page allocator of the shared memory, and so its budget. Any thread may call it, holding the lock.
 *
 * Pages are handed out in runs. A run's first and last page record its length, negated while it is free, so that a
 * freed run joins its neighbours at once. Every run is on one circular list: a free run on that of its size class,
 * a used run on that of its owner. Freeing an owner's ring frees all it ever asked for, whichever thread asked.
 *
 * The last quarter of the pages is a reserve, with lists of its own. Once the cache has filled the rest, the short runs
 * of a query land wherever a block was evicted, and no eviction can make room for a long run between them.
 */

import { threadId } from 'node:worker_threads';

export const PAGE_BYTES = 4096;

// The words of page 0. Size class `n` lists the free runs of 2^n to 2^(n+1) - 1 pages.
const LOCK = 0;
const WAITERS = 1;
const USED_PAGES = 2;
const FRONTIER = 3;
const FREE_RUNS = 8;
const CLASS_COUNT = 21;
const RESERVE_RUNS = FREE_RUNS + CLASS_COUNT;
const RESERVE_SHARE = 1 / 4;

export class Pages {
  readonly #header: Int32Array;
  readonly #length: Int32Array;
  readonly #next: Int32Array;
  readonly #previous: Int32Array;
  readonly #firstPage: number;
  readonly #reservePage: number;
  /** The last page is never handed out, so a kernel that reads past its rows stays inside the memory. */
  readonly #endPage: number;

  constructor(buffer: ArrayBufferLike) {
    const count = buffer.byteLength / PAGE_BYTES;
    const table = (index: number): Int32Array => new Int32Array(buffer, PAGE_BYTES + index * count * 4, count);
    this.#header = new Int32Array(buffer, 0, RESERVE_RUNS + CLASS_COUNT);
    this.#length = table(0);
    this.#next = table(1);
    this.#previous = table(2);
    this.#firstPage = 1 + Math.ceil((3 * count * 4) / PAGE_BYTES);
    this.#reservePage = count * (1 - RESERVE_SHARE);
    this.#endPage = count - 1;
    Atomics.compareExchange(this.#header, FRONTIER, 0, this.#firstPage);
  }

  get usedBytes(): number {
    return this.#header[USED_PAGES] * PAGE_BYTES;
  }

  lock(): void {
    const header = this.#header;
    for (let tries = 0; ; tries++) {
      const holder = Atomics.compareExchange(header, LOCK, 0, threadId + 1);
      if (holder === 0) return;
      if (tries < 200) continue;
      Atomics.add(header, WAITERS, 1);
      Atomics.wait(header, LOCK, holder, 50);
      Atomics.sub(header, WAITERS, 1);
    }
  }

  /** Does nothing unless that thread holds the lock, so it also serves for a thread that has died. */
  unlock(holderId = threadId): void {
    Atomics.compareExchange(this.#header, LOCK, holderId + 1, 0);
    if (Atomics.load(this.#header, WAITERS) > 0) Atomics.notify(this.#header, LOCK, 1);
  }

  /** Returns the first page of a run on `owner`'s ring, or 0 if none is free. Without an owner, it starts a ring. */
  take(count: number, owner = 0, usesReserve = true): number {
    let page = this.#takeFreed(count, FREE_RUNS);
    if (usesReserve) page ||= this.#takeFreed(count, RESERVE_RUNS);
    if (usesReserve || this.#header[FRONTIER] < this.#reservePage) page ||= this.#takeFresh(count);
    if (page === 0) return 0;
    this.#mark(page, count, count);
    this.#link(page, owner);
    this.#header[USED_PAGES] += count;
    return page;
  }

  free(run: number): void {
    let page = run;
    let count = this.#length[page];
    this.#header[USED_PAGES] -= count;
    this.#unlink(page);
    if (page > this.#firstPage && this.#length[page - 1] < 0) {
      page += this.#length[page - 1];
      count += this.#removeFree(page);
    }
    if (page + count === this.#header[FRONTIER]) {
      this.#header[FRONTIER] = page;
      return;
    }
    if (this.#length[page + count] < 0) count += this.#removeFree(page + count);
    this.#addFree(page, count);
  }

  /** The pages on an owner's ring. */
  ringPages(owner: number): number {
    let count = this.#length[owner];
    for (let run = this.#next[owner]; run !== owner; run = this.#next[run]) count += this.#length[run];
    return count;
  }

  freeRing(owner: number): void {
    while (this.#next[owner] !== owner) this.free(this.#next[owner]);
    this.free(owner);
  }

  // Freed runs come first, since the system has already paid to map them.
  #takeFreed(count: number, lists: number): number {
    for (let sizeClass = classOf(count); sizeClass < CLASS_COUNT; sizeClass++) {
      const head = this.#header[lists + sizeClass];
      for (let page = head, tries = 0; page !== 0 && tries < 32; tries++) {
        if (-this.#length[page] >= count) {
          const spare = this.#removeFree(page) - count;
          if (spare > 0) this.#addFree(page + count, spare);
          return page;
        }
        page = this.#next[page] === head ? 0 : this.#next[page];
      }
    }
    return 0;
  }

  #takeFresh(count: number): number {
    const page = this.#header[FRONTIER];
    if (page + count > this.#endPage) return 0;
    this.#header[FRONTIER] += count;
    return page;
  }

  #addFree(page: number, count: number): void {
    this.#mark(page, count, -count);
    const list = this.#listOf(page, count);
    this.#link(page, this.#header[list]);
    this.#header[list] = page;
  }

  #removeFree(page: number): number {
    const count = -this.#length[page];
    const list = this.#listOf(page, count);
    if (this.#header[list] === page) this.#header[list] = this.#next[page] === page ? 0 : this.#next[page];
    this.#unlink(page);
    return count;
  }

  #listOf(page: number, count: number): number {
    return (page < this.#reservePage ? FREE_RUNS : RESERVE_RUNS) + classOf(count);
  }

  #mark(page: number, count: number, length: number): void {
    this.#length[page] = length;
    this.#length[page + count - 1] = length;
  }

  #link(page: number, ring: number): void {
    const last = ring === 0 ? page : this.#previous[ring];
    this.#previous[page] = last;
    this.#next[last] = page;
    this.#next[page] = ring || page;
    this.#previous[ring || page] = page;
  }

  #unlink(page: number): void {
    this.#next[this.#previous[page]] = this.#next[page];
    this.#previous[this.#next[page]] = this.#previous[page];
  }
}

function classOf(count: number): number {
  return 31 - Math.clz32(count);
}
