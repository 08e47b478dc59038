/** Starts the servers of a database: HTTP, PostgreSQL's protocol, or both, under the same rules. */

import { isIP } from 'node:net';
import { createSecureContext } from 'node:tls';
import type { Engine } from '@ordinaldb/exec';
import { OrdinalError } from '@ordinaldb/runtime';
import type { ServeOptions, Servers } from './serve-options.ts';

export async function startServers(engine: Engine, options: ServeOptions): Promise<Servers> {
  const {
    host = '127.0.0.1',
    pgPort,
    port = pgPort === undefined ? 9200 : undefined,
    timeout = 300_000,
    token,
    tls,
  } = options;
  checkAddress(host, options);
  checkCertificate(tls);
  const shared = { host, token, tls, timeout, readOnly: options.readOnly || engine.store.readOnly };
  const running: { readonly url: string; close(): Promise<void> }[] = [];
  let closing: Promise<unknown> | undefined;
  const close = async (): Promise<void> => {
    closing ??= Promise.all(running.map((server) => server.close()));
    await closing;
  };
  try {
    if (port !== undefined) {
      const { serveHttp } = await import('./serve.ts');
      const allowedHosts = options.allowedHosts?.map((name) => name.toLowerCase());
      running.push(await serveHttp(engine, { ...shared, port, allowedHosts }));
    }
    if (pgPort !== undefined) {
      const { servePostgres } = await import('@ordinaldb/postgres');
      running.push(await servePostgres(engine, { ...shared, port: pgPort }));
    }
  } catch (error) {
    await close();
    throw error;
  }
  const [url, pgUrl] = ['http', 'postgres'].map(
    (scheme) => running.find((server) => server.url.startsWith(scheme))?.url,
  );
  return { url, pgUrl, close, [Symbol.asyncDispose]: close };
}

function checkAddress(host: string, { token, noAuth }: ServeOptions): void {
  const isLoopback = host === 'localhost' || host === '::1' || (isIP(host) === 4 && host.startsWith('127.'));
  if (isLoopback || token || noAuth) return;
  throw new OrdinalError(
    'BAD_ARGUMENT',
    `Other machines could reach ${host}. Set a token (--token or ORDINALDB_TOKEN), or ask for none (--no-auth or noAuth).`,
  );
}

function checkCertificate(tls: ServeOptions['tls']): void {
  try {
    if (tls) createSecureContext(tls);
  } catch (cause) {
    throw new OrdinalError('BAD_ARGUMENT', `The TLS certificate and key cannot be used: ${(cause as Error).message}.`, {
      cause,
    });
  }
}
