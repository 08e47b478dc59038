/** What the HTTP server is given of a database. */

import type { Frame } from '@ordinaldb/columns';
import { sliceFrame } from '@ordinaldb/columns';
import type { Engine } from '@ordinaldb/exec';
import type { Cell } from '@ordinaldb/io';
import { encodeRows, toTuples } from '@ordinaldb/io';
import { OrdinalError } from '@ordinaldb/runtime';
import { writeJson } from '@ordinaldb/search';
import { type RunningServer, type ServerOptions, type SqlRequest, serve } from '@ordinaldb/server';
import { parse, unfinishedBegin } from '@ordinaldb/sql';
import { lastOutput } from './connection.ts';
import type { Database } from './database.ts';
import { describeColumns } from './result.ts';
import { Session } from './session.ts';
import type { Output } from './statement.ts';

// This module runs from src/ and from dist/, and the path is right from both.
const CONSOLE_FOLDER = new URL('../dist/console/', import.meta.url);

export function serveDatabase(
  { session: { engine } }: Database,
  version: string,
  options: ServerOptions,
): Promise<RunningServer> {
  return serve(
    { engine, version, consoleFolder: CONSOLE_FOLDER, sql: (request, signal) => runSql(engine, request, signal) },
    options,
  );
}

/** Each request has a session of its own, so neither its settings nor its transaction outlast it. */
async function* runSql(engine: Engine, request: SqlRequest, signal: AbortSignal): AsyncIterable<string | Uint8Array> {
  const { format, maxRows, spreadsheetSafe } = request;
  const statements = parse(request.query);
  if (statements.length === 0) throw new OrdinalError('SYNTAX', 'The query has no statement.');
  if (unfinishedBegin(statements)) {
    throw new OrdinalError('BAD_ARGUMENT', 'A transaction must end in the request that began it.');
  }
  const session = new Session(engine, { isConfined: true });
  try {
    for await (const output of lastOutput(session, statements, request.params, signal)) {
      if (format === 'json') yield* asJson(output, maxRows);
      else
        yield* encodeRows(
          format === 'arrow' ? 'arrows' : format,
          { ...output, frames: firstRows(output, maxRows) },
          { spreadsheetSafe },
        );
    }
  } finally {
    await session.close();
  }
}

async function* firstRows({ frames }: Output, count: number, onMore = () => {}): AsyncIterable<Frame> {
  let room = count;
  for await (const frame of frames) {
    yield sliceFrame(frame, 0, Math.min(room, frame.rowCount));
    room -= frame.rowCount;
    if (room < 0) return onMore();
  }
}

/** JSON has no NaN nor infinity, so those are strings. */
async function* asJson(output: Output, maxRows: number): AsyncIterable<string> {
  const finite = (cell: Cell): Cell =>
    Array.isArray(cell) ? cell.map(finite) : typeof cell === 'number' && !Number.isFinite(cell) ? String(cell) : cell;
  let [separator, isCut] = ['', false];
  yield `{"columns":${JSON.stringify(describeColumns(output.fields))},"rows":[`;
  for await (const frame of firstRows(output, maxRows, () => (isCut = true))) {
    if (frame.rowCount === 0) continue;
    yield separator + writeJson(finite(toTuples(output.fields, [frame]))).slice(1, -1);
    separator = ',';
  }
  yield `]${isCut ? ',"truncated":true' : ''}}`;
}
