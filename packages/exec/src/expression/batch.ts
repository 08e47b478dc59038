import { type Flat, gather, slice, type Vector } from '@ordinaldb/columns';
import type { Workspace } from '@ordinaldb/runtime';
import type { Column, ColumnId } from '../plan/expression.ts';

/** Few enough that a batch's vectors stay in the processor's cache; a multiple of 64, for bitmaps. A scan's may be longer. */
export const BATCH_ROWS = 16384;

/** The batch of some of another's rows, made without reading that one's columns. */
type Shortcut = (rows: Flat) => Batch;

/**
 * Some rows of every column of an operator. A column is read, computed or gathered only when it is asked for, so a
 * filter costs nothing for the columns that nobody reads after it. A batch lasts as long as its source's scope.
 *
 * Filters and joins compose their row numbers, so a column that is first read after five of them is gathered once.
 */
export class Batch {
  readonly space: Workspace;
  readonly length: number;
  readonly #load: (id: ColumnId) => Vector;
  readonly #shortcut: Shortcut | undefined;
  readonly #loaded = new Map<ColumnId, Vector>();

  constructor(space: Workspace, length: number, load: (id: ColumnId) => Vector, shortcut?: Shortcut) {
    this.space = space;
    this.length = length;
    this.#load = load;
    this.#shortcut = shortcut;
  }

  static of(space: Workspace, length: number, columns: readonly Column[], read: (index: number) => Vector): Batch {
    return new Batch(space, length, (id) => read(columns.findIndex((column) => column.id === id)));
  }

  column(id: ColumnId): Vector {
    let vector = this.#loaded.get(id);
    if (!vector) {
      vector = this.#load(id);
      this.#loaded.set(id, vector);
    }
    return vector;
  }

  /** The rows of a selection. */
  keep(selection: Flat): Batch {
    return selection.length === this.length ? this : this.take(selection);
  }

  /** The rows at any indexes. */
  take(rows: Flat): Batch {
    const { space } = this;
    const shortcut = rows.length <= this.length ? this.#shortcut : undefined;
    let direct: Batch | undefined;
    const load = (id: ColumnId): Vector => {
      if (!shortcut || this.#loaded.has(id)) return gather(space, this.column(id), rows);
      direct ??= shortcut(rows);
      return direct.column(id);
    };
    return new Batch(space, rows.length, load, (some) => this.take(gather(space, rows, some)));
  }

  /** Emits the rows at any number of indexes, each batch in a scope of its own. Its columns have all been read. */
  emitRows(rows: Flat, emit: (batch: Batch, first: number) => void): void {
    for (let first = 0; first < rows.length; first += BATCH_ROWS)
      this.space.scope(() => emit(this.take(slice(rows, first, Math.min(BATCH_ROWS, rows.length - first))), first));
  }

  slice(first: number, length: number): Batch {
    return length === this.length ? this : new Batch(this.space, length, (id) => slice(this.column(id), first, length));
  }

  /** The columns `ids` of another batch of this length, and the rest of this one. */
  beside(other: Batch, ids: ReadonlySet<ColumnId>): Batch {
    return new Batch(
      this.space,
      this.length,
      (id) => (ids.has(id) ? other : this).column(id),
      (rows) => this.take(rows).beside(other.take(rows), ids),
    );
  }

  /** The same columns under other ids: `sources` gives the old id for a new one. */
  renamed(sources: ReadonlyMap<ColumnId, ColumnId>): Batch {
    return new Batch(
      this.space,
      this.length,
      (id) => this.column(sources.get(id) as ColumnId),
      (rows) => this.take(rows).renamed(sources),
    );
  }

  with(id: ColumnId, vector: Vector): Batch {
    return this.beside(new Batch(this.space, this.length, () => vector), new Set([id]));
  }
}

export type Evaluator = (batch: Batch) => Vector;
