/** What the HTTP server is given of a database. */

import { type Host, type RunningServer, type ServerOptions, serve } from '@ordinaldb/server';
import { Session } from '@ordinaldb/session';
import type { Database } from './database.ts';
import { importUpload } from './serve/import.ts';
import { runSql } from './serve/sql.ts';

// This module runs from src/ and from dist/, and the path is right from both.
const CONSOLE_FOLDER = new URL('../dist/console/', import.meta.url);

export function serveDatabase(
  { session: { engine } }: Database,
  version: string,
  options: ServerOptions,
): Promise<RunningServer> {
  const isReadOnly = Boolean(options.readOnly) || engine.store.readOnly;
  const newSession = (onlyReads = false): Session =>
    new Session(engine, { isConfined: true, readOnly: isReadOnly || onlyReads });
  const host: Host = {
    engine,
    version,
    isReadOnly,
    consoleFolder: CONSOLE_FOLDER,
    sql: (request, signal) => runSql(newSession(request.lastQuery !== undefined), request, signal),
    import: (request, signal, onProgress) => importUpload(newSession(), request, signal, onProgress),
  };
  return serve(host, options);
}
