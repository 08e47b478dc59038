export interface ServerOptions {
  readonly host: string;
  readonly port: number;
  readonly token?: string;
  /** With a certificate, it speaks HTTPS alone. */
  readonly tls?: { readonly cert: string | Buffer; readonly key: string | Buffer };
  /** Domain names that it answers to when it has no token. */
  readonly allowedHosts?: readonly string[];
  /** Refuses every write, even if the database takes them from its owner. */
  readonly readOnly?: boolean;
  /** For one request that reads, in milliseconds. */
  readonly timeout: number;
}

/** docs/server.md lists these too. */
export const SERVER_LIMITS = {
  /** Of documents or an uploaded file, before and after gzip. */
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
