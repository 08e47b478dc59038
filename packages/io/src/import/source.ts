/** A file as a series of pieces: plain data, which any thread can decode into a batch without the other pieces. */

import type { CsvPiece } from '../csv/read.ts';
import type { JsonPiece } from '../json/read.ts';
import type { ParquetPiece } from '../parquet/read.ts';

export type Piece = CsvPiece | JsonPiece | ParquetPiece;

export interface Source {
  readonly sizeBytes: number;
  readonly warnings: readonly string[];
  /** From the start each time, with how much of the file lies before each piece's end. */
  pieces(): AsyncIterable<{ readonly piece: Piece; readonly bytesRead: number }>;
}
