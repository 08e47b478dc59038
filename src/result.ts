import { type Field, type Frame, typeName } from '@ordinaldb/columns';
import { type Cell, loadArrow, type OutputField, toObjects, toTuples } from '@ordinaldb/io';
import type { Table as ArrowTable } from 'apache-arrow';

export type { Cell };
export type Row = Record<string, Cell>;

export interface ColumnInfo {
  readonly name: string;
  /** As SQL spells it: `BIGINT`, `DECIMAL(10,2)`, `VARCHAR[]`. */
  readonly type: string;
}

/** @internal */
export function describeColumns(fields: readonly Field[]): ColumnInfo[] {
  return fields.map(({ name, type }) => ({ name, type: typeName(type) }));
}

/** The whole answer to a statement. It is held by column, and stays valid after the database is closed. */
export class Result {
  readonly columns: readonly ColumnInfo[];
  readonly rowCount: number;
  readonly #fields: readonly OutputField[];
  readonly #frames: readonly Frame[];

  /** @internal */
  constructor(fields: readonly OutputField[], frames: readonly Frame[]) {
    this.columns = describeColumns(fields);
    this.rowCount = frames.reduce((sum, frame) => sum + frame.rowCount, 0);
    this.#fields = fields;
    this.#frames = frames;
  }

  /** @internal */
  get fields(): readonly OutputField[] {
    return this.#fields;
  }

  /** @internal The exact values: a `Date` has no microseconds. */
  get frames(): readonly Frame[] {
    return this.#frames;
  }

  /**
   * An object for each row. A name that repeats gets a suffix: `n`, `n_1`.
   *
   *     (await db.sql("SELECT 1 AS n, 'a' AS s")).rows(); // [{ n: 1, s: 'a' }]
   */
  rows<Shape = Row>(): Shape[] {
    return toObjects(this.#fields, this.#frames) as Shape[];
  }

  /**
   * An array for each row.
   *
   *     (await db.sql("SELECT 1, 'a'")).tuples(); // [[1, 'a']]
   */
  tuples(): Cell[][] {
    return toTuples(this.#fields, this.#frames);
  }

  /**
   * An Arrow table, in which a dictionary column stays one.
   *
   *     const table = await (await db.sql('SELECT 1 AS n')).toArrow();
   */
  async toArrow(): Promise<ArrowTable> {
    return (await loadArrow()).toArrowTable(this.#fields, this.#frames);
  }
}
