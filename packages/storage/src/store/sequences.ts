/**
 * How far each sequence has come.
 *
 * Invariant: a number that a commit has stored is never given out again. A record of the log carries the positions that
 * have moved since the last one, and a manifest carries them all. Drawing is no part of a transaction.
 */

import { type CatalogObject, objectsOfKind, type Sequence } from '../manifest/objects.ts';

/**
 * Two words that every thread shares: the last number drawn, and how often that has changed. A sequence can be set back,
 * so the count is what tells which of two stored positions is the later.
 */
export type SequencePosition = BigInt64Array;
export const LAST_NUMBER = 0;
export const CHANGE_COUNT = 1;

/** By a sequence's id, its last number in decimal and its count of changes. */
export type SavedPositions = Readonly<Record<string, readonly [last: string, changeCount: number]>>;

export const newPosition = (): SequencePosition => new BigInt64Array(new SharedArrayBuffer(16));

export class Sequences {
  readonly #positions = new Map<string, SequencePosition>();
  /** The counts of changes that are durable. */
  readonly #savedCounts = new Map<string, number>();

  positionOf({ id, start, increment }: Sequence): SequencePosition {
    const position = this.#positions.get(id) ?? newPosition().fill(BigInt(start) - BigInt(increment), 0, 1);
    this.#positions.set(id, position);
    return position;
  }

  /** For a manifest with these objects. */
  all(objects: readonly CatalogObject[]): { readonly sequences?: SavedPositions } {
    return this.#listed(objects, () => 0);
  }

  /** For a record of the log. */
  unsaved(objects: readonly CatalogObject[]): { readonly sequences?: SavedPositions } {
    return this.#listed(objects, (id) => this.#savedCounts.get(id) ?? 0);
  }

  /** Takes note of what the disk holds, whether that was just read or just written. */
  noteSaved({ sequences = {} }: { readonly sequences?: SavedPositions }): void {
    for (const [id, [last, changeCount]] of Object.entries(sequences)) {
      const position = this.#positions.get(id) ?? newPosition();
      this.#positions.set(id, position);
      this.#savedCounts.set(id, Math.max(changeCount, this.#savedCounts.get(id) ?? 0));
      if (changeCount > Atomics.load(position, CHANGE_COUNT)) position.set([BigInt(last), BigInt(changeCount)]);
    }
  }

  #listed(objects: readonly CatalogObject[], knownCount: (id: string) => number): { sequences?: SavedPositions } {
    const entries = (this.#positions.size > 0 ? objectsOfKind(objects, 'sequence') : []).flatMap(({ id }) => {
      const position = this.#positions.get(id);
      // The count is read first and raised last, so the number is never older than it.
      const changeCount = position ? Number(Atomics.load(position, CHANGE_COUNT)) : 0;
      if (!position || changeCount <= knownCount(id)) return [];
      return [[id, [String(Atomics.load(position, LAST_NUMBER)), changeCount]] as const];
    });
    return entries.length > 0 ? { sequences: Object.fromEntries(entries) } : {};
  }
}
