import type { Scalar } from '../types/data-type.ts';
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
  /** Reads those fields, in that order. It may skip a part of the table for whose bounds `mayMatch` is false. */
  frames(
    fields: readonly number[],
    mayMatch: (boundsOf: (field: number) => ValueBounds | undefined) => boolean,
  ): AsyncIterable<Frame>;
}
