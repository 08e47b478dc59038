/** SQL that comes over HTTP. */

import { encodeRows } from '@ordinaldb/io';
import { cancellation, OrdinalError } from '@ordinaldb/runtime';
import type { SqlRequest } from '@ordinaldb/server';
import type { Output, Session } from '@ordinaldb/session';
import { isWrite, lastQueryOf, parse, type Statement, unfinishedBegin } from '@ordinaldb/sql';
import { asJson, firstRows } from './json.ts';

/** Closes the session, so that neither its settings nor its transaction outlast the request. */
export async function* runSql(
  session: Session,
  request: SqlRequest,
  signal: AbortSignal,
): AsyncIterable<string | Uint8Array> {
  const finished: Statement[] = [];
  try {
    const statements = statementsOf(request);
    for await (const output of session.execute(statements, request.params, signal)) {
      const isLast = finished.length === statements.length - 1;
      if (isLast) yield* encoded(output, request);
      else for await (const _ of output.frames); // Nobody reads these rows, but computing them may fail.
      finished.push(statements[finished.length]);
      if (!isLast && signal.aborted) throw cancellation(signal.reason);
    }
  } catch (error) {
    if (error instanceof OrdinalError) error.message += noteOnCommits(finished);
    throw error;
  } finally {
    await session.close();
  }
}

function statementsOf({ query, lastQuery }: SqlRequest): Statement[] {
  const statements = parse(query);
  if (statements.length === 0) throw new OrdinalError('SYNTAX', 'The query has no statement.');
  if (lastQuery) return lastQueryOf(statements, lastQuery);
  if (unfinishedBegin(statements)) {
    throw new OrdinalError('BAD_ARGUMENT', 'A transaction must end in the request that began it.');
  }
  return statements;
}

/** A failure undoes only its own statement, or the transaction that is open. */
function noteOnCommits(finished: readonly Statement[]): string {
  const open = unfinishedBegin(finished);
  const lasting = open ? finished.slice(0, finished.indexOf(open)) : finished;
  if (!lasting.some(isWrite)) return '';
  const which = lasting.length === 1 ? 'statement' : `${lasting.length} statements`;
  return `\nThe script's first ${which} had finished, and what was committed stays.`;
}

function encoded(
  output: Output,
  { format, maxRows, spreadsheetSafe, onWarning }: SqlRequest,
): AsyncIterable<string | Uint8Array> {
  if (format === 'json' || format === 'display') return asJson(output, format, maxRows);
  const rows = { ...output, frames: firstRows(output, maxRows) };
  return encodeRows(format === 'arrow' ? 'arrows' : format, rows, { spreadsheetSafe, onWarning });
}
