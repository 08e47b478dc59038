import type { SecureContextOptions } from 'node:tls';

export interface PostgresOptions {
  readonly host: string;
  readonly port: number;
  /** The password of every user. With none, anybody who can connect is let in. */
  readonly token?: string;
  /** With a certificate, a client that does not ask for TLS is refused. */
  readonly tls?: Pick<SecureContextOptions, 'cert' | 'key'>;
  readonly readOnly?: boolean;
  /** For one statement, from its start to its last row, in milliseconds. */
  readonly timeout: number;
}

/** docs/postgres.md lists these too. */
export const POSTGRES_LIMITS = {
  connections: 256,
  /** Those that have yet to sign in, which do not count as connections. */
  handshakes: 1024,
  handshakeMillis: 10_000,
  handshakeMessageBytes: 10_000,
  messageBytes: 64 * 2 ** 20,
  /** Of the messages of all connections that are arriving or being worked on. */
  bytesInFlight: 512 * 2 ** 20,
  /** For a client to send the rest of a message that it has begun. */
  receiveMillis: 300_000,
  /** For a client to take anything at all, once the server is closing. */
  stallMillis: 2000,
  statements: 4096,
  /** Of the SQL of a connection's prepared statements. */
  statementBytes: 16 * 2 ** 20,
  portals: 16,
} as const;
