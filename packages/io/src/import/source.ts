/** A file as a sequence of pieces, each of which can be decoded into a batch without the others. */

import type { Field, ValueBounds } from '@ordinaldb/columns';
import type { InputBatch } from '../batch.ts';
import type { CsvPiece } from '../csv/read.ts';
import type { ByteRange } from '../file-system/file-system.ts';
import type { JsonPiece } from '../json/read.ts';
import type { OrcPiece } from '../orc/read.ts';
import type { ParquetPiece } from '../parquet/read.ts';

/** Plain data for any thread, but for a batch that a library has read already, which stays on this one. */
export type FilePiece =
  CsvPiece | JsonPiece | ParquetPiece | OrcPiece | { readonly format: 'batch'; readonly batch: InputBatch };

/** Of a column in a piece. */
export interface Bounds extends Field {
  /** Absent if all its values are NULL. */
  readonly values?: ValueBounds;
}

/** Whether some rows may be wanted, given the bounds of their columns by name. */
export type MayMatchBounds = (boundsOf: (name: string) => Bounds | undefined) => boolean;

export interface PieceEntry {
  readonly piece: FilePiece;
  /** How much of the file lies before its end. */
  readonly bytesRead: number;
  readonly bounds?: readonly Bounds[];
  /** Known ahead for a file with a footer. */
  readonly rowCount?: number;
  /** The piece without the rows at its ends that finer bounds rule out. Those of a remote file must have been fetched. */
  trimmed?(mayMatch: MayMatchBounds): { readonly piece: FilePiece; readonly rowCount: number };
  /** The bytes that some columns are decoded from, where the others need not be read. */
  rangesOf?(columns: readonly Field[]): ByteRange[] | Promise<ByteRange[]>;
}

export interface FileReader {
  readonly sizeBytes: number;
  /** Given by a file whose footer has both this and the types of its columns. */
  readonly rowCount?: number;
  readonly warnings: readonly string[];
  /** From the start each time. */
  pieces(): AsyncIterable<PieceEntry>;
}
