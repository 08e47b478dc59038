import { BLOCK_ROWS, slice, type Vector } from '@ordinaldb/storage';

/** Decoded vectors in a query's memory. */
export interface Rows {
  readonly length: number;
  readonly vectors: readonly Vector[];
}

/** Cuts rows into morsels. */
export function inMorsels({ length, vectors }: Rows): Rows[] {
  return Array.from({ length: Math.ceil(length / BLOCK_ROWS) }, (_, index) => {
    const rowCount = Math.min(BLOCK_ROWS, length - index * BLOCK_ROWS);
    return { length: rowCount, vectors: vectors.map((vector) => slice(vector, index * BLOCK_ROWS, rowCount)) };
  });
}
