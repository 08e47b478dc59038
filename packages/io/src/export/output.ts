import type { Field, Frame, Value } from '@ordinaldb/columns';
import type { Runtime } from '@ordinaldb/runtime';

/** A column of a result. */
export interface OutputField extends Field {
  /** Whether Arrow gets it as a dictionary. */
  readonly isDictionary: boolean;
}

/** Rows on their way out, which can be read once. */
export interface OutputRows {
  readonly fields: readonly OutputField[];
  readonly frames: AsyncIterable<Frame> | Iterable<Frame>;
  /** Whose threads encode them. Parquet needs one. */
  readonly runtime?: Runtime;
}

export type OutputFormat = 'csv' | 'tsv' | 'json' | 'ndjson' | 'parquet' | 'arrow' | 'arrows' | 'xlsx';

export type Compression = 'none' | 'snappy' | 'gzip' | 'zstd' | 'brotli' | 'lz4';

export interface WriteOptions {
  /** By default it follows from the file's name. `arrow` is Arrow's file format, and `arrows` its stream format. */
  readonly format?: OutputFormat;
  /** Parquet takes any, and `snappy` by default. CSV and JSON take `gzip`, which a name that ends in `.gz` asks for. */
  readonly compression?: Compression;
  /** Writes a folder, with one below it for each value of these columns. */
  readonly partitionBy?: readonly string[];
  /** CSV: the character between fields. */
  readonly delimiter?: string;
  /** CSV: what stands for NULL, in place of an empty field. */
  readonly nullText?: string;
  /** CSV: spells a DATE, in place of the ISO form. */
  readonly dateFormat?: (date: Value) => string;
  /** Parquet: the most rows in a row group. */
  readonly rowGroupSize?: number;
  /** Excel: the name of the sheet. */
  readonly sheet?: string;
  /** CSV and Excel: whether the first record names the columns, as it does by default. */
  readonly header?: boolean;
  /**
   * CSV: `true` puts a `'` before every text that starts like a formula, and `false` before none. By default, those
   * get one that start with `=` or could call or link to something.
   */
  readonly spreadsheetSafe?: boolean;
  /** Hears of what was not written as it stood. */
  readonly onWarning?: (message: string) => void;
}
