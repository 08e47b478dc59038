import { type HashTableState, type Heap, OwnedArena } from '@ordinaldb/runtime';
import type { Segment } from '@ordinaldb/storage';
import type { OrdinalView } from './global-dictionary.ts';
import { freeMap, type OrdinalMap } from './ordinal-map.ts';
import type { Base } from './saved.ts';

/** One base with its tail and its maps. It is a single entry of the cache, so it is evicted whole, when unpinned. */
export class Generation {
  readonly arena: OwnedArena;
  readonly maps = new Map<Segment, OrdinalMap>();
  /** The maps that are being made. */
  readonly pending = new Map<Segment, Promise<void>>();
  base!: Base;
  tail: HashTableState | undefined;
  readonly #heap: Heap;
  readonly #slots: OwnedArena;
  readonly #slot: number;
  #assigning: Promise<void> = Promise.resolve();
  #isDropped = false;

  /** It starts pinned. */
  constructor(heap: Heap) {
    this.#heap = heap;
    this.#slots = new OwnedArena(heap);
    this.#slot = this.#slots.zeroed(4);
    this.arena = new OwnedArena(heap);
    heap.cache.publish(this.#slot, this.arena.address, []);
  }

  get tailCount(): number {
    return this.tail?.count ?? 0;
  }

  /** Says whether it is still there. */
  pin(): boolean {
    return !this.#isDropped && this.#heap.cache.pin(this.#slot) !== 0;
  }

  unpin(): void {
    this.#heap.cache.unpin(this.arena.address);
  }

  /** Frees it, once no query has it pinned. */
  drop(): void {
    if (this.#isDropped) return;
    this.#isDropped = true;
    this.#heap.cache.drop(this.#slot, 1);
    this.#slots.release();
  }

  /**
   * Lets one task at a time add to the tail. One that fails may leave it half changed, so every later one fails too
   * and the generation is dropped; queries that have it pinned read only the part that was there before.
   */
  assign(extend: (tail: HashTableState | undefined) => Promise<HashTableState>): Promise<void> {
    this.#assigning = this.#assigning.then(async () => {
      this.tail = await extend(this.tail);
    });
    this.#assigning.catch(() => this.drop());
    return this.#assigning;
  }

  forget(segment: Segment): void {
    const map = this.maps.get(segment);
    this.maps.delete(segment);
    if (!map || !this.pin()) return;
    freeMap(this.arena, map);
    this.unpin();
  }

  view(segments: readonly Segment[]): OrdinalView {
    const maps = new Map(segments.map((segment) => [segment.entry.id, this.maps.get(segment) as OrdinalMap]));
    return {
      base: this.base.address,
      baseCount: this.base.termCount,
      tail: this.tail?.rows ?? 0,
      tailCount: this.tailCount,
      maps,
    };
  }
}
