/** What statements do, as far as their text tells. */

import type { Statement } from './statement-ast.ts';

const QUERIES: readonly Statement['kind'][] = [
  'select',
  'values',
  'setOperation',
  'with',
  'explain',
  'describe',
  'summarize',
  'showTables',
  'show',
];

/** A kind that is not listed counts as a write, so a new one is refused where writes are. */
const LEAVE_DATABASE_ALONE: ReadonlySet<string> = new Set<Statement['kind']>([
  ...QUERIES,
  'set',
  'attach',
  'copyTo',
  'copyOut',
  'begin',
  'commit',
  'rollback',
  'setTransaction',
  'savepoint',
  'deallocate',
  'discard',
  'analyze',
]);

/** Whether its output is rows that were asked for, rather than a count or nothing. */
export function givesRows(statement: Statement): boolean {
  return QUERIES.includes(statement.kind) || ('returning' in statement && statement.returning !== undefined);
}

/** Whether it may change tables or their rows. */
export function isWrite({ kind }: Statement): boolean {
  return !LEAVE_DATABASE_ALONE.has(kind);
}

export function isTransactionStep({ kind }: Statement): boolean {
  return kind === 'begin' || kind === 'commit' || kind === 'rollback';
}

/** The BEGIN that the statements do not end, if there is one. */
export function unfinishedBegin(statements: readonly Statement[]): Statement | undefined {
  const last = statements.findLast(isTransactionStep);
  return last?.kind === 'begin' ? last : undefined;
}

/** Whether it adds, changes or removes rows. Its output is their number, unless it gives rows. */
export function changesRows({ kind }: Statement): boolean {
  return kind === 'insert' || kind === 'update' || kind === 'delete' || kind === 'merge';
}
