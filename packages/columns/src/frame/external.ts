import type { Workspace } from '@ordinaldb/runtime';
import type { Scalar } from '../types/data-type.ts';
import type { Vector } from '../vector/vector.ts';
import type { Field, Frame } from './frame.ts';

/** No value that is not NULL lies outside these. */
export interface ValueBounds {
  readonly min: Scalar;
  readonly max: Scalar;
}

/** Rows that lie outside the store, such as in files, for a query to read where they are. Fields go by position. */
export interface ExternalTable {
  /** For `EXPLAIN`. */
  readonly name: string;
  readonly fields: readonly Field[];
  readonly rowCount: number;
  /** Of the whole table, where they are known. */
  bounds(field: number): ValueBounds | undefined;
  /** Reads those fields, in that order. */
  frames(fields: readonly number[], mayMatch: MayMatch): AsyncIterable<Frame>;
  /** The same rows as parts that any thread can read, if it has such parts. Rows after the first `rowLimit` may be left out. */
  morsels?(fields: readonly number[], mayMatch: MayMatch, rowLimit: number): Promise<ExternalMorsels | undefined>;
}

/** A part of a table may be skipped if this is false of its bounds. */
export type MayMatch = (boundsOf: (field: number) => ValueBounds | undefined) => boolean;

/** Plain data, for the `MorselReader` that is the runtime's extension of the name `reader`. */
export interface ExternalMorsels {
  readonly reader: string;
  readonly columns: readonly Field[];
  readonly morsels: readonly unknown[];
  readonly rowCount: number;
}

export interface MorselReader {
  /** Called in a scope that ends with the morsel. */
  readMorsel(space: Workspace, columns: readonly Field[], morsel: unknown): MorselRows;
}

export interface MorselRows {
  readonly rowCount: number;
  /** A column's runs of rows are read in ascending order, each once. A vector lasts until the column's next run. */
  read(column: number, first: number, length: number): Vector;
  close(): void;
}
