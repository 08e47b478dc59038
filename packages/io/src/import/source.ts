/** A file as a sequence of pieces, each of which can be decoded into a batch without the others. */

import type { Field, ValueBounds } from '@ordinaldb/columns';
import type { InputBatch } from '../batch.ts';
import type { CsvPiece } from '../csv/read.ts';
import type { JsonPiece } from '../json/read.ts';
import type { OrcPiece } from '../orc/read.ts';
import type { ParquetPiece } from '../parquet/read.ts';

/** Plain data for any thread, but for a batch that a library has read already, which stays on this one. */
export type FilePiece =
  CsvPiece | JsonPiece | ParquetPiece | OrcPiece | { readonly format: 'batch'; readonly batch: InputBatch };

/** Of a column in a piece. */
export interface Bounds extends Field, ValueBounds {}

export interface FileReader {
  readonly sizeBytes: number;
  /** Given by a file whose footer has both this and the types of its columns. */
  readonly rowCount?: number;
  readonly warnings: readonly string[];
  /** From the start each time, with how much of the file lies before each piece's end. */
  pieces(): AsyncIterable<{
    readonly piece: FilePiece;
    readonly bytesRead: number;
    readonly bounds?: readonly Bounds[];
  }>;
}
