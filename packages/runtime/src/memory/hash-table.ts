import { I32 } from '../kernels/constants.ts';
import type { Allocation, Allocator } from './arena.ts';
import type { Workspace } from './workspace.ts';

export interface RowShape {
  /** A key is this many 64-bit words, of which the first `textWords` are spans of text. */
  readonly keyWords: number;
  readonly textWords: number;
  /** The key and what follows it: a multiple of 8. */
  readonly rowBytes: number;
}

/** All that a table is, as plain data, so that another thread can go on with it. */
export interface HashTableState extends RowShape {
  count: number;
  capacity: number;
  slots: Allocation;
  rows: Allocation;
  textNext: number;
  textEnd: number;
}

export interface HashTableOptions {
  /** Leaves texts where they are, because they outlast the table. */
  readonly borrowsText?: boolean;
  /** Keeps outgrown arrays of rows, because other threads may be reading them. */
  readonly keepsOldRows?: boolean;
}

/** Keys are probed this many at a time, so that their slots are still in the processor's cache. */
const PROBE_ROWS = 1024;
const TEXT_CHUNK_BYTES = 1 << 20;
const NONE = 0 as Allocation;

/**
 * Gives each distinct key an id, counting from 1, and a row. Row 0 is zeros, so in a table of single values it serves
 * for NULL, and the rows are a dictionary's entries as they lie. Rows move when the table grows; ids do not.
 */
export class HashTable {
  readonly state: HashTableState;
  readonly #target: Allocator;
  readonly #options: HashTableOptions;

  constructor(target: Allocator, shape: RowShape | HashTableState, options: HashTableOptions = {}) {
    this.state = { count: 0, capacity: 0, slots: NONE, rows: NONE, textNext: 0, textEnd: 0, ...shape };
    this.#target = target;
    this.#options = options;
    this.reserve(8);
  }

  /** Makes room for this many more keys. */
  reserve(more: number): void {
    const { state } = this;
    if (state.count + more <= state.capacity) return;
    const target = this.#target;
    const capacity = 2 ** Math.ceil(Math.log2(state.count + more));
    const slots = target.zeroed(2 * capacity * 8);
    const rows = target.allocate((capacity + 1) * state.rowBytes);
    if (state.capacity === 0) {
      target.kernels.clear(rows, state.rowBytes);
    } else {
      target.kernels.rehash(state.slots, 2 * state.capacity, slots, 2 * capacity - 1);
      target.heap.copy(rows, state.rows, (state.count + 1) * state.rowBytes);
      target.free(state.slots);
      if (!this.#options.keepsOldRows) target.free(state.rows);
    }
    Object.assign(state, { capacity, slots, rows });
  }

  /** Forgets every key, and keeps its room. Texts that it has copied stay where they are. */
  clear(): void {
    this.#target.kernels.clear(this.state.slots, 2 * this.state.capacity * 8);
    this.state.count = 0;
  }

  /** The i32 id of each key, adding those that are new. */
  insert(space: Workspace, keys: number, count: number, stride = this.state.keyWords * 8): number {
    return this.#probe(space, keys, count, stride, true);
  }

  /** The i32 id of each key, or 0. */
  find(space: Workspace, keys: number, count: number): number {
    return this.#probe(space, keys, count, this.state.keyWords * 8, false);
  }

  /** The address of each id's row, good until the next `insert`. */
  rowsOf(space: Workspace, ids: number, count: number): number {
    const addresses = space.allocate(count * 4);
    space.kernels.addressPart(I32, ids, 0, count, 0, this.state.rowBytes, this.state.rows, addresses);
    return addresses;
  }

  #probe(space: Workspace, allKeys: number, total: number, stride: number, inserts: boolean): number {
    const { kernels, heap } = space;
    const { state } = this;
    const { keyWords, textWords, rowBytes } = state;
    const ids = space.allocate(total * 4);
    const hashes = space.allocate(Math.min(total, PROBE_ROWS) * 4);
    const wrong = space.allocate(Math.min(total, PROBE_ROWS) * 4);
    const textCursor = inserts && textWords > 0 && !this.#options.borrowsText ? space.allocate(4) : 0;
    for (let first = 0; first < total; first += PROBE_ROWS) {
      const count = Math.min(PROBE_ROWS, total - first);
      const keys = allKeys + first * stride;
      if (inserts) this.reserve(count);
      if (textCursor)
        heap.u32[textCursor >>> 2] = this.#reserveText(kernels.textBytesOfKeys(keys, stride, count, textWords));
      const slots = [state.slots, 2 * state.capacity - 1, hashes] as const;
      const guesses = [state.rows, rowBytes, keys, stride, keyWords, ids + first * 4, wrong] as const;
      kernels.hashKeys(keys, stride, count, keyWords, textWords, hashes);
      kernels.guessIds(...slots, count, ids + first * 4);
      const left = kernels.wrongGuesses(...guesses, count, inserts);
      const lastId = kernels.probe(...slots, ...guesses, left, inserts ? state.count : -1, textWords, textCursor);
      if (inserts) state.count = lastId;
      if (textCursor) state.textNext = heap.u32[textCursor >>> 2];
    }
    return ids;
  }

  #reserveText(bytes: number): number {
    const { state } = this;
    if (state.textNext === 0 || state.textNext + bytes > state.textEnd) {
      const size = 2 * bytes + Math.min(state.count * 16, TEXT_CHUNK_BYTES);
      state.textNext = this.#target.allocate(size);
      state.textEnd = state.textNext + size;
    }
    return state.textNext;
  }
}
