import type { Current } from './operations.ts';

const MOST_TOMBSTONES = 1_000_000;

/**
 * The deletes of the last while (`gc_deletes`), in memory. A document that is made again takes the next version, and one
 * that comes late with an older external version stays deleted.
 */
export class Tombstones {
  /** By table id and document id, oldest first. */
  readonly #all = new Map<string, Current & { readonly expiry: number }>();

  get(tableId: number, id: string): Current | undefined {
    const tombstone = this.#all.size > 0 ? this.#all.get(`${tableId} ${id}`) : undefined;
    return tombstone && tombstone.expiry > Date.now() ? tombstone : undefined;
  }

  /** Takes the last change that a commit made to each id. */
  record(tableId: number, changes: ReadonlyMap<string, Current>, keepMillis: number): void {
    const now = Date.now();
    for (const [id, change] of changes) {
      if (this.#all.size > 0) this.#all.delete(`${tableId} ${id}`);
      if (change.isDeleted) this.#all.set(`${tableId} ${id}`, { ...change, expiry: now + keepMillis });
    }
    for (const [key, { expiry }] of this.#all) {
      if (expiry > now && this.#all.size <= MOST_TOMBSTONES) break;
      this.#all.delete(key);
    }
  }
}
