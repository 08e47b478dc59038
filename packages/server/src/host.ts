import type { Engine } from '@ordinaldb/exec';

/** What the server is given to serve. */
export interface Host {
  readonly engine: Engine;
  readonly version: string;
  /** Whether the database or the server refuses writes. */
  readonly isReadOnly: boolean;
  /** The folder of the console's files. */
  readonly consoleFolder: URL;
  /** Runs SQL that can reach nothing outside the store, and gives its last result in a format. */
  sql(request: SqlRequest, signal: AbortSignal): AsyncIterable<string | Uint8Array>;
  import(request: ImportRequest, signal: AbortSignal, onProgress: (progress: object) => void): Promise<object>;
}

export interface SqlRequest {
  readonly query: string;
  readonly params: readonly unknown[];
  /** `display` is JSON in which each value is the text that the command prints. */
  readonly format: 'json' | 'display' | 'csv' | 'tsv' | 'ndjson' | 'arrow';
  readonly maxRows: number;
  readonly spreadsheetSafe?: boolean;
  /** Hears of what was not written as it stood. */
  readonly onWarning?: (message: string) => void;
  /** Runs only the script's last query, after its SETs, and gives the rows or the measured plan. */
  readonly lastQuery?: 'rows' | 'plan';
}

export interface ImportRequest {
  readonly table: string;
  readonly file: AsyncIterable<Uint8Array> & { readonly name: string };
  /** How to read the file, not yet checked. */
  readonly options: Readonly<Record<string, unknown>>;
  /** Whether to report what the import would do, and change nothing. */
  readonly isPreview: boolean;
}
