/** What the HTTP server is given of a database. */

import { readFileSync } from 'node:fs';
import { EmbeddedServer, type Host, type RunningServer, type ServerOptions, serve } from '@ordinaldb/server';
import { Session } from '@ordinaldb/session';
import type { Connection } from './connection.ts';
import { importUpload } from './serve/import.ts';
import { runSql } from './serve/sql.ts';

// This module runs from src/ and from dist/, and the path is right from both.
const CONSOLE_FOLDER = new URL('../dist/console/', import.meta.url);

export const serveDatabase = (db: Connection, version: string, options: ServerOptions): Promise<RunningServer> =>
  serve(hostOf(db, version, options.readOnly), options);

export function embedServer(db: Connection): EmbeddedServer {
  const { version } = JSON.parse(readFileSync(new URL('../package.json', import.meta.url), 'utf8'));
  return new EmbeddedServer(hostOf(db, version));
}

function hostOf({ session: { engine } }: Connection, version: string, readOnly = false): Host {
  const isReadOnly = readOnly || engine.store.readOnly;
  const newSession = (onlyReads = false): Session =>
    new Session(engine, { isConfined: true, readOnly: isReadOnly || onlyReads });
  return {
    engine,
    version,
    isReadOnly,
    consoleFolder: CONSOLE_FOLDER,
    sql: (request, signal) => runSql(newSession(request.lastQuery !== undefined), request, signal),
    import: (request, signal, onProgress) => importUpload(newSession(), request, signal, onProgress),
  };
}
