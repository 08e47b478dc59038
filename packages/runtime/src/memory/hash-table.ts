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
  /** Whether the texts of the next keys outlast the table, and so are left where they are. */
  borrowsText: boolean;
  readonly #target: Allocator;
  readonly #options: HashTableOptions;

  constructor(target: Allocator, shape: RowShape | HashTableState, options: HashTableOptions = {}) {
    this.state = { count: 0, capacity: 0, slots: NONE, rows: NONE, textNext: 0, textEnd: 0, ...shape };
    this.#target = target;
    this.#options = options;
    this.borrowsText = options.borrowsText ?? false;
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

  /** As `insert`, but every key gets a new row unsought. Such a table is no use for lookups until it is cleared. */
  append(space: Workspace, keys: number, count: number): number {
    const { kernels } = space;
    const { keyWords, rowBytes } = this.state;
    const ids = space.allocate(count * 4);
    this.reserve(count);
    this.#prepareRows(keys, keyWords * 8, count, count);
    for (let offset = 0; offset < keyWords * 8; offset += 8)
      kernels.copyWords(keys + offset, keyWords * 8, count, this.#endOfRows + offset, rowBytes);
    kernels.sequence(this.state.count + 1, 1, count, ids);
    this.#adoptRows(count);
    return ids;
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
    const { kernels } = space;
    const { state } = this;
    const { keyWords, textWords, rowBytes } = state;
    const ids = space.allocate(total * 4);
    const most = Math.min(total, PROBE_ROWS);
    const hashes = space.allocate(most * 4);
    const wrong = space.allocate(most * 4);
    const bitmap = space.allocate(most / 8);
    for (let first = 0; first < total; first += PROBE_ROWS) {
      const count = Math.min(PROBE_ROWS, total - first);
      const keys = allKeys + first * stride;
      const own = ids + first * 4;
      if (inserts) this.reserve(count);
      const { slots, rows } = state;
      const mask = 2 * state.capacity - 1;
      kernels.hashKeys(keys, stride, count, keyWords, textWords, hashes);
      kernels.guessIds(slots, mask, hashes, count, own);
      kernels.wrongGuesses(rows, rowBytes, keys, stride, keyWords, own, count, inserts, wrong);
      const left = kernels.maskToBitmap(wrong, count, bitmap);
      if (left === 0) continue;
      kernels.bitmapToSelection(bitmap, count, wrong);
      if (inserts) this.#prepareRows(keys, stride, count, left);
      const lastId = inserts ? state.count : -1;
      const now = kernels.probe(
        slots,
        mask,
        hashes,
        rows,
        rowBytes,
        keys,
        stride,
        keyWords,
        textWords,
        own,
        wrong,
        left,
        lastId,
      );
      if (now > lastId) this.#adoptRows(now - lastId);
    }
    return ids;
  }

  /** Gets all that can fail out of the way, before up to `most` of some keys become rows. */
  #prepareRows(keys: number, stride: number, count: number, most: number): void {
    const { kernels } = this.#target;
    const { state } = this;
    if (this.#copiesTexts) this.#reserveText(kernels.textBytesOfKeys(keys, stride, count, state.textWords));
    if (state.rowBytes > 8 * state.keyWords) kernels.clear(this.#endOfRows, most * state.rowBytes);
  }

  #adoptRows(count: number): void {
    const { kernels } = this.#target;
    const { state } = this;
    if (this.#copiesTexts) {
      kernels.copyTextsOfKeys(this.#endOfRows, state.rowBytes, count, state.textWords, state.textNext);
      state.textNext += kernels.textBytesOfKeys(this.#endOfRows, state.rowBytes, count, state.textWords);
    }
    state.count += count;
  }

  get #copiesTexts(): boolean {
    return this.state.textWords > 0 && !this.borrowsText;
  }

  get #endOfRows(): number {
    const { rows, count, rowBytes } = this.state;
    return rows + (count + 1) * rowBytes;
  }

  #reserveText(bytes: number): void {
    const { state } = this;
    if (state.textNext === 0 || state.textNext + bytes > state.textEnd) {
      const size = 2 * bytes + Math.min(state.count * 16, TEXT_CHUNK_BYTES);
      state.textNext = this.#target.allocate(size);
      state.textEnd = state.textNext + size;
    }
  }
}
