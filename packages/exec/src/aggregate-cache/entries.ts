/**
 * Partial states that outlast their queries. Each entry is an arena of the block cache, so it counts against the memory
 * limit and is evicted as blocks are. Together they also keep to a share of the memory.
 */

import { type Arena, type Heap, OwnedArena, Recent } from '@ordinaldb/runtime';
import type { Piece } from '../pipeline/spill-buffer.ts';

const MEMORY_SHARE = 1 / 8;
const MOST_ENTRIES = 8192;

export interface Entry {
  readonly tableId: number;
  readonly slot: number;
  readonly pieces: readonly Piece[];
  readonly bytes: number;
}

export class Entries {
  readonly mostBytes: number;
  readonly #heap: Heap;
  readonly #entries: Recent<Entry>;
  readonly #freeSlots: number[] = [];
  readonly #pinCounts = new Map<number, number>();
  #slots: OwnedArena | undefined;

  constructor(heap: Heap) {
    this.#heap = heap;
    this.mostBytes = heap.buffer.byteLength * MEMORY_SHARE;
    this.#entries = new Recent(
      this.mostBytes,
      (key, { bytes }) => Math.max(bytes + key.length, this.mostBytes / MOST_ENTRIES),
      ({ slot }) => {
        heap.cache.drop(slot, 1);
        this.#freeSlots.push(slot);
      },
    );
  }

  /** The entry stays in memory until its pin, which is added to `pins`, is given back. */
  find(key: string, pins: number[]): Entry | undefined {
    const entry = this.#entries.get(key);
    const pin = entry && this.#heap.cache.pin(entry.slot);
    if (pin) this.#count(pin, pins);
    else this.#entries.delete(key);
    return pin ? entry : undefined;
  }

  /** Takes over the arena that the pieces lie in, and pins it as `find` does. */
  add(key: string, arena: Arena, contents: Omit<Entry, 'slot'>, pins: number[]): Entry {
    this.#slots ??= new OwnedArena(this.#heap);
    const slot = this.#freeSlots.pop() ?? this.#slots.zeroed(4);
    this.#count(this.#heap.cache.publish(slot, arena.address, []), pins);
    return this.#entries.set(key, { ...contents, slot });
  }

  unpin(pins: number[]): void {
    for (const pin of pins.splice(0)) {
      const count = this.#pinCounts.get(pin) as number;
      if (count > 1) this.#pinCounts.set(pin, count - 1);
      else this.#pinCounts.delete(pin);
      this.#heap.cache.unpin(pin);
    }
  }

  isPinned(key: string): boolean {
    const entry = this.#entries.get(key);
    return entry !== undefined && this.#pinCounts.has(this.#heap.u32[entry.slot >>> 2]);
  }

  /** Its memory is freed with its last pin. */
  drop(key: string): void {
    this.#entries.delete(key);
  }

  #count(pin: number, pins: number[]): void {
    pins.push(pin);
    this.#pinCounts.set(pin, (this.#pinCounts.get(pin) ?? 0) + 1);
  }

  /** Those that have not been evicted. */
  ofTable(id: number): Entry[] {
    const { u32 } = this.#heap;
    return [...this.#entries.entries()].flatMap(([, entry]) =>
      entry.tableId === id && u32[entry.slot >>> 2] ? entry : [],
    );
  }

  close(): void {
    for (const [key] of this.#entries.entries()) this.#entries.delete(key);
    this.#slots?.release();
    this.#slots = undefined;
    this.#freeSlots.length = 0;
  }
}
