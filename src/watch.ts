/** Asks a question again after commits, and gives the answers that differ from the last one given. */

import { setTimeout as sleep } from 'node:timers/promises';
import { frameColumnValues } from '@ordinaldb/columns';
import { exactly } from '@ordinaldb/exec';
import { cancellation, OrdinalError } from '@ordinaldb/runtime';
import { between, checkOptions, type Session } from '@ordinaldb/session';
import type { Statement } from '@ordinaldb/sql';
import { QUERY_RULES, type QueryOptions } from './options.ts';
import type { Result } from './result.ts';

export interface WatchOptions extends QueryOptions {
  /** The least milliseconds from the start of one run to that of the next: 100 by default. `timeout` is for each run. */
  readonly interval?: number;
}

/** How often it looks for a commit, which another process may have made. */
const POLL_MS = 20;

/** Nothing runs until the consumer asks for the next answer, so a slow one gets the latest. Closing the database ends it. */
export async function* watch<Answer>(
  session: Session,
  options: WatchOptions,
  ask: (options: QueryOptions) => Promise<Answer>,
  contentOf: (answer: Answer) => string,
): AsyncGenerator<Answer, void> {
  checkOptions('watch()', options, { ...QUERY_RULES, interval: between(0, 2 ** 31 - 1) });
  session.engine.checkStored('watch()');
  if (session.isInTransaction)
    throw new OrdinalError('BAD_ARGUMENT', 'A transaction sees no later commit, so watch() cannot be part of one.');
  const { interval = 100, ...each } = options;
  const { signal } = each;
  let last: { commitNumber: number; content: string; startedAt: number } | undefined;
  for (;;) {
    let answer: Answer | undefined;
    try {
      const commitNumber = await session.reading(signal, async ({ snapshot }) => snapshot.commitNumber);
      const startedAt = performance.now();
      if (last && (commitNumber === last.commitNumber || startedAt < last.startedAt + interval)) {
        await sleep(POLL_MS, undefined, { signal }).catch(() => Promise.reject(cancellation(signal?.reason)));
        continue;
      }
      const fresh = await ask(each);
      const content = contentOf(fresh);
      if (content !== last?.content) answer = fresh;
      last = { commitNumber, content, startedAt };
    } catch (error) {
      if (last && error instanceof OrdinalError && error.code === 'CLOSED') return;
      throw error;
    }
    if (answer) yield answer;
  }
}

export function watchedQuery(statements: readonly Statement[]): Statement {
  const [query, other] = statements;
  if (query && !other && ['select', 'values', 'setOperation', 'with'].includes(query.kind)) return query;
  throw new OrdinalError('BAD_ARGUMENT', 'watch() takes one query, such as a SELECT.');
}

export function isOrdered(query: Statement): boolean {
  if (query.kind === 'with') return isOrdered({ ...query.query, source: query.source });
  return query.kind === 'select' && query.orderBy !== undefined;
}

/** Equal for results with the same columns and rows. Unless they are ordered, the rows may come in any order. */
export function contentOfResult({ columns, fields, frames }: Result, isOrdered: boolean): string {
  const rows = frames.flatMap((frame) => {
    const values = frame.columns.map((column, index) => frameColumnValues(column, fields[index].type));
    return Array.from({ length: frame.rowCount }, (_, row) =>
      JSON.stringify(
        values.map((column) => column[row]),
        exactly,
      ),
    );
  });
  return JSON.stringify(columns) + (isOrdered ? rows : rows.sort()).join('');
}

export const contentOfResponse = (response: object): string => JSON.stringify({ ...response, took: 0 }, exactly);
