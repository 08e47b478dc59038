export type Format = 'csv' | 'tsv' | 'json' | 'ndjson' | 'parquet' | 'orc' | 'arrow';

/** How to read files. What is left out is found from each file's name and contents. */
export interface ReadOptions {
  readonly format?: Format;
  /** CSV and JSON: the encoding of the text, such as `windows-1252`, `utf-16le` or `gbk`. By default UTF-8. */
  readonly encoding?: string;
  /** Whether folders named `key=value` give columns, as they do by default. */
  readonly partitions?: boolean;
  /** CSV: the character between fields. */
  readonly delimiter?: string;
  /** CSV: whether the first record names the columns, as it does by default. */
  readonly header?: boolean;
  /** CSV: the number of lines above the header, such as a title. */
  readonly skipLines?: number;
  /** CSV: a text that stands for NULL, such as `NA`. An empty field always does. */
  readonly nullText?: string;
  /** CSV: the character before a number's fraction. */
  readonly decimalMark?: '.' | ',';
  /** Whether `01/02/2024` is in February (`dmy`) or in January (`mdy`). */
  readonly dateOrder?: 'dmy' | 'mdy';
}

export interface ImportOptions extends ReadOptions {
  /** A file for bad rows to go to, so that the others are imported. */
  readonly rejects?: string;
  /** Ends the import with a `CANCELLED` error, and nothing imported. */
  readonly signal?: AbortSignal;
  /** Hears how far the import has read. It starts again from zero if a column has to be widened. */
  readonly onProgress?: (progress: { rowCount: number; bytesRead: number; totalBytes: number }) => void;
  /** Hears of what was not stored as it stood, such as a title line or a column of maps. */
  readonly onWarning?: (message: string) => void;
}
