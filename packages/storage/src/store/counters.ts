/**
 * A counter for each table that asks for one, as a SQL sequence is.
 *
 * Invariant: a number that a commit has stored is never given out again. Each record of the log and each manifest
 * carries its tables' counters as they then stand. Taking is not part of a transaction, so a rollback leaves a gap.
 */
export class Counters {
  readonly #next = new Map<number, number>();

  /** The first of `count` numbers in a row, none of which is below `least`. */
  take(tableId: number, count: number, least = 0): number {
    const first = Math.max(this.#next.get(tableId) ?? 0, least);
    this.#next.set(tableId, first + count);
    return first;
  }

  /** What is stored of a table's counter: nothing, if it has none. */
  saved(tableId: number): { readonly counter?: number } {
    const counter = this.#next.get(tableId);
    return counter === undefined ? {} : { counter };
  }

  restore(tableId: number, { counter }: { readonly counter?: number }): void {
    if (counter !== undefined) this.take(tableId, 0, counter);
  }
}
