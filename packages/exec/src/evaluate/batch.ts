import type { Workspace } from '@ordinaldb/runtime';
import { type Flat, gather, type Vector } from '@ordinaldb/storage';
import type { Column, ColumnId } from '../plan/expression.ts';

/** Few enough that a batch's vectors stay in the processor's cache; a multiple of 64, for bitmaps. */
export const BATCH_ROWS = 16384;

/**
 * Some rows of every column of an operator. A column is read, computed or gathered only when it is asked for, so a
 * filter costs nothing for the columns that nobody reads after it. A batch lasts as long as its source's scope.
 */
export class Batch {
  readonly space: Workspace;
  readonly length: number;
  readonly #load: (id: ColumnId) => Vector;
  readonly #loaded = new Map<ColumnId, Vector>();

  constructor(space: Workspace, length: number, load: (id: ColumnId) => Vector) {
    this.space = space;
    this.length = length;
    this.#load = load;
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
    return new Batch(this.space, rows.length, (id) => gather(this.space, this.column(id), rows));
  }

  with(id: ColumnId, vector: Vector): Batch {
    return new Batch(this.space, this.length, (other) => (other === id ? vector : this.column(other)));
  }
}

export type Evaluator = (batch: Batch) => Vector;
