import { between, FLAG, NAME, type Rules } from '@ordinaldb/session';

export interface ServeOptions {
  /** 127.0.0.1 by default. Any other address needs a `token` or `noAuth`. */
  readonly host?: string;
  /** Of the HTTP server, or 0 for any. It is 9200 if there is no `pgPort` either. */
  readonly port?: number;
  /** Of the server of PostgreSQL's protocol, or 0 for any. */
  readonly pgPort?: number;
  /** What clients must send as a password, a Bearer token or an API key. */
  readonly token?: string;
  /** Lets the servers listen beyond this machine with no token. */
  readonly noAuth?: boolean;
  /** With no token, the domain names that the HTTP server answers to. */
  readonly allowedHosts?: readonly string[];
  /** Refuses the writes of clients. The application's own go on. */
  readonly readOnly?: boolean;
  /** The longest that a query may take, in milliseconds: 300,000 by default. */
  readonly timeout?: number;
  /** A certificate chain and its key, as PEM. The servers then take only TLS. */
  readonly tls?: { readonly cert: string | Buffer; readonly key: string | Buffer };
}

export interface Servers extends AsyncDisposable {
  /** Each is there if that server runs. */
  readonly url: string | undefined;
  readonly pgUrl: string | undefined;
  /** Takes no more clients, and finishes the requests in flight. Closing the database does so too. */
  close(): Promise<void>;
}

const isPem = (value: unknown): boolean => (typeof value === 'string' || Buffer.isBuffer(value)) && value.length > 0;

export const SERVE_RULES: Rules<ServeOptions> = {
  host: NAME,
  port: between(0, 65_535),
  pgPort: between(0, 65_535),
  token: NAME,
  noAuth: FLAG,
  allowedHosts: ['an array of domain names', (names) => Array.isArray(names) && names.every(NAME[1])],
  readOnly: FLAG,
  timeout: between(1, 86_400_000),
  tls: ['{ cert, key }', (tls) => isPem(Object(tls).cert) && isPem(Object(tls).key)],
};
