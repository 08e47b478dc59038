import type { Field, Frame } from '@ordinaldb/columns';

/** A column of a result. */
export interface OutputField extends Field {
  /** Whether Arrow gets it as a dictionary. */
  readonly isDictionary: boolean;
}

/** Rows on their way out, which can be read once. */
export interface OutputRows {
  readonly fields: readonly OutputField[];
  readonly frames: AsyncIterable<Frame> | Iterable<Frame>;
}

export type OutputFormat = 'csv' | 'tsv' | 'json' | 'ndjson' | 'parquet' | 'arrow' | 'arrows' | 'xlsx';

export interface WriteOptions {
  /** By default it follows from the file's name. `arrow` is Arrow's file format, and `arrows` its stream format. */
  readonly format?: OutputFormat;
  /** CSV: the character between fields. */
  readonly delimiter?: string;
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
