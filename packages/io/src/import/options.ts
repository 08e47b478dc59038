import type { DateOrder } from '../csv/spellings.ts';

export type Format = 'csv' | 'tsv' | 'json' | 'ndjson' | 'parquet' | 'orc' | 'arrow' | 'xlsx';

/** How to read files. What is left out is found from each file's name and contents. */
export interface ReadOptions {
  readonly format?: Format;
  /** CSV and JSON: the encoding of the text, such as `windows-1252`, `utf-16le` or `gbk`. By default UTF-8. */
  readonly encoding?: string;
  /** Whether folders named `key=value` give columns, as they do by default. */
  readonly partitions?: boolean;
  /** SQL types for some columns, by name or by position. Their values are converted even if that rounds them. */
  readonly types?: Readonly<Record<string, string>> | readonly string[];
  /** Makes text of every column that `types` does not name. */
  readonly allVarchar?: boolean;
  /** Whether files may differ in their columns, as they may by default. */
  readonly unionByName?: boolean;
  /** Adds a column with the path of each row's file. It is called `filename`, unless this is a name. */
  readonly filename?: boolean | string;
  /** Excel: the name of the sheet to read. */
  readonly sheet?: string;
  /** CSV: the character between fields. */
  readonly delimiter?: string;
  /** CSV: the character around a quoted field, or `''` if quotes are plain text. */
  readonly quote?: string;
  /** CSV: the character before a quote inside a quoted field. By default the quote is doubled. */
  readonly escape?: string;
  /** CSV: whether the first record names the columns, as it does by default. */
  readonly header?: boolean;
  /** CSV: names for the first columns, in place of the header's. */
  readonly names?: readonly string[];
  /** CSV: the number of lines above the header, such as a title. */
  readonly skipLines?: number;
  /** CSV: a text that stands for NULL, such as `NA`. An empty field always does. */
  readonly nullText?: string;
  /** CSV: whether the fields that a short row lacks are NULL, rather than an error. */
  readonly nullPadding?: boolean;
  /** CSV: the character before a number's fraction. */
  readonly decimalMark?: '.' | ',';
  /** CSV: whether `01/02/03` is in February 2003 (`dmy`), January 2003 (`mdy`) or February 2001 (`ymd`). */
  readonly dateOrder?: DateOrder;
  /** CSV: how dates are written, such as `%Y%m%d`. */
  readonly dateFormat?: string;
  /** CSV: how timestamps are written, such as `%d.%m.%Y %H.%M`. */
  readonly timestampFormat?: string;
}

/** What a reader is told of the table that its rows go to. */
export interface OpenOptions extends ReadOptions {
  /** For a file with no header. */
  readonly tableColumns?: readonly string[];
  /** The folded names of those that take an object whole. */
  readonly jsonColumns?: readonly string[];
}

export interface ImportOptions extends ReadOptions {
  /** Makes a new table in the place of one that has this name, in the same commit. */
  readonly replace?: boolean;
  /** A file for bad rows to go to, so that the others are imported. */
  readonly rejects?: string;
  /** Ends the import with a `CANCELLED` error, and nothing imported. */
  readonly signal?: AbortSignal;
  /** Hears how far the import has read. It starts again from zero if a column has to be widened. */
  readonly onProgress?: (progress: { rowCount: number; bytesRead: number; totalBytes: number }) => void;
  /** Hears of what was not stored as it stood, such as a title line or a column of maps. */
  readonly onWarning?: (message: string) => void;
}
