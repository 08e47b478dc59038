import type { Engine } from '@ordinaldb/exec';

/** What the server is given to serve. */
export interface Host {
  readonly engine: Engine;
  readonly version: string;
  /** The folder of the console's files. */
  readonly consoleFolder: URL;
  /** Runs SQL that can reach nothing outside the store, and gives its last result in a format. */
  sql(request: SqlRequest, signal: AbortSignal): AsyncIterable<string | Uint8Array>;
}

export interface SqlRequest {
  readonly query: string;
  readonly params: readonly unknown[];
  readonly format: 'json' | 'csv' | 'tsv' | 'ndjson' | 'arrow';
  readonly maxRows: number;
  readonly spreadsheetSafe?: boolean;
}

export interface ServerOptions {
  readonly host: string;
  readonly port: number;
  readonly token?: string;
  /** Lets it listen beyond this machine with no token. */
  readonly noAuth?: boolean;
  /** Domain names that it answers to when it has no token. */
  readonly allowedHosts?: readonly string[];
  /** Refuses every write, even if the database takes them from its owner. */
  readonly readOnly?: boolean;
  /** For one request that reads, in milliseconds. */
  readonly timeout: number;
}

/** docs/server.md lists these too. */
export const SERVER_LIMITS = {
  /** Before and after gzip. */
  documentBytes: 100 * 2 ** 20,
  /** Of any body that holds no documents. */
  bodyBytes: 8 * 2 ** 20,
  /** Of the bodies that are being worked on. */
  bytesInFlight: 512 * 2 ** 20,
  requestsInFlight: 1024,
  nesting: 256,
  searches: 1000,
  scrolls: 500,
  scrollMillis: 24 * 3_600_000,
  /** For a client to send its request. */
  receiveMillis: 300_000,
  /** For a client to send or take anything at all, once its time is up or the server is closing. */
  stallMillis: 2000,
} as const;
