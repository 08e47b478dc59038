/** What the HTTP server is given of a database. */

import { readFileSync } from 'node:fs';
import type { Engine } from '@ordinaldb/exec';
import { EmbeddedServer, type Host, type RunningServer, type ServerOptions, serve } from '@ordinaldb/server';
import { Session } from '@ordinaldb/session';
import { importUpload } from './serve/import.ts';
import { runSql } from './serve/sql.ts';

// This module runs from src/ and from dist/, and the path is right from both.
const CONSOLE_FOLDER = new URL('../dist/console/', import.meta.url);

export const serveHttp = (engine: Engine, options: ServerOptions): Promise<RunningServer> =>
  serve(hostOf(engine, options.readOnly), options);

export const embedServer = (engine: Engine): EmbeddedServer => new EmbeddedServer(hostOf(engine));

function hostOf(engine: Engine, readOnly = false): Host {
  const { version } = JSON.parse(readFileSync(new URL('../package.json', import.meta.url), 'utf8'));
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
