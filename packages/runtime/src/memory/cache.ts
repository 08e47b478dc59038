/**
 * Arenas that any thread may find again, and that are evicted, least recently used first, when pages run out.
 *
 * An entry is found through a slot: a word of shared memory that belongs to whatever the entry was read from, and
 * that holds the entry's address or 0. So there are no keys and no directory. A pinned entry is never evicted.
 */

import { PAGE_BYTES, type Pages } from './pages.ts';

// The words that start an entry's first page. Unpinned entries form a ring through IDLE, which lies in page 0.
const PINS = 0;
const SLOT = 1;
const NEWER = 2;
const OLDER = 3;
const FIELDS = 4;
const IDLE = 256;
const IDLE_PAGES = IDLE + FIELDS;
export const ENTRY_HEADER_BYTES = 64;

export class Cache {
  readonly #pages: Pages;
  readonly #words: Uint32Array;

  constructor(pages: Pages, words: Uint32Array) {
    this.#pages = pages;
    this.#words = words;
    Atomics.compareExchange(words, IDLE + NEWER, 0, IDLE);
    Atomics.compareExchange(words, IDLE + OLDER, 0, IDLE);
  }

  /** What evicting every entry that is not pinned would free. */
  get idleBytes(): number {
    return this.#words[IDLE_PAGES] * PAGE_BYTES;
  }

  /** Pins the slot's entry and returns it, or returns 0. */
  pin(slot: number): number {
    this.#pages.lock();
    const entry = this.#pin(slot);
    this.#pages.unlock();
    return entry;
  }

  /**
   * Makes an arena the slot's entry, pinned, with up to 12 numbers that say what lies where in it.
   * If another thread got there first, frees the arena and returns that thread's entry.
   */
  publish(slot: number, arena: number, fields: readonly number[]): number {
    this.#words.set([1, slot, 0, 0, ...fields], arena >>> 2);
    this.#pages.lock();
    const rival = this.#pin(slot);
    if (rival === 0) this.#words[slot >>> 2] = arena;
    else this.#pages.freeRing(arena / PAGE_BYTES);
    this.#pages.unlock();
    return rival || arena;
  }

  field(entry: number, index: number): number {
    return this.#words[(entry >>> 2) + FIELDS + index];
  }

  unpin(entry: number): void {
    const words = this.#words;
    const at = entry >>> 2;
    this.#pages.lock();
    if (--words[at + PINS] === 0) {
      if (words[at + SLOT] === 0) this.#pages.freeRing(entry / PAGE_BYTES);
      else this.#makeIdle(at);
    }
    this.#pages.unlock();
  }

  /** Empties neighbouring slots. An entry that is still pinned is freed with its last pin. */
  drop(firstSlot: number, count: number): void {
    this.#pages.lock();
    for (let slot = firstSlot >>> 2; slot < (firstSlot >>> 2) + count; slot++) {
      if (this.#words[slot] !== 0) this.#remove(this.#words[slot] >>> 2);
    }
    this.#pages.unlock();
  }

  /** Frees the entry that has been idle longest, if there is one. The caller holds the lock. */
  evict(): boolean {
    const oldest = this.#words[IDLE + NEWER];
    if (oldest !== IDLE) this.#remove(oldest);
    return oldest !== IDLE;
  }

  #pin(slot: number): number {
    const entry = this.#words[slot >>> 2];
    if (entry !== 0 && this.#words[(entry >>> 2) + PINS]++ === 0) this.#leaveIdle(entry >>> 2);
    return entry;
  }

  #remove(at: number): void {
    const words = this.#words;
    words[words[at + SLOT] >>> 2] = 0;
    words[at + SLOT] = 0;
    if (words[at + PINS] > 0) return;
    this.#leaveIdle(at);
    this.#pages.freeRing((at * 4) / PAGE_BYTES);
  }

  #makeIdle(at: number): void {
    const words = this.#words;
    words[at + OLDER] = words[IDLE + OLDER];
    words[at + NEWER] = IDLE;
    words[words[IDLE + OLDER] + NEWER] = at;
    words[IDLE + OLDER] = at;
    words[IDLE_PAGES] += this.#pages.ringPages((at * 4) / PAGE_BYTES);
  }

  #leaveIdle(at: number): void {
    const words = this.#words;
    words[words[at + OLDER] + NEWER] = words[at + NEWER];
    words[words[at + NEWER] + OLDER] = words[at + OLDER];
    words[IDLE_PAGES] -= this.#pages.ringPages((at * 4) / PAGE_BYTES);
  }
}
