/** The statements that change or show the session, not the database: settings, transactions and savepoints. */

import type { Name, Node } from '../ast.ts';
import type { Deallocate, Savepoint, Setting, Show, StatementBody, TransactionStep } from '../statement-ast.ts';
import type { Cursor } from './cursor.ts';
import { parseExpression } from './expression.ts';

/** A few settings also go by several words. */
function parseSettingName(cursor: Cursor): Name {
  const first = cursor.token;
  const next = cursor.peek().key;
  const named = (text: string): Name => ({ text, ...cursor.since(first) });
  if (next === 'ZONE' && cursor.accept('TIME', 'ZONE')) return named('TimeZone');
  if (next === 'ISOLATION' && cursor.accept('TRANSACTION', 'ISOLATION', 'LEVEL')) return named('transaction_isolation');
  if (next === 'AUTHORIZATION' && cursor.accept('SESSION', 'AUTHORIZATION')) return named('session_authorization');
  return cursor.accept('NAMES') ? named('client_encoding') : cursor.name('the name of a setting');
}

export function parseShow(cursor: Cursor): StatementBody {
  const first = cursor.take();
  if (cursor.accept('TABLES')) return { kind: 'showTables', ...cursor.since(first) };
  const name = cursor.accept('ALL') ? undefined : parseSettingName(cursor);
  return { kind: 'show', name, ...cursor.since(first) } satisfies Show;
}

export function parseSet(cursor: Cursor): Setting | TransactionStep {
  const first = cursor.take();
  const isDefault = cursor.peek().key === 'CHARACTERISTICS' && cursor.accept('SESSION', 'CHARACTERISTICS', 'AS');
  const isLocal = !cursor.accept('SESSION') && cursor.accept('LOCAL');
  if (cursor.accept('TRANSACTION'))
    return { kind: 'setTransaction', isDefault, readOnly: parseTransactionModes(cursor), ...cursor.since(first) };
  const isSpelt = cursor.at('TIME') || cursor.at('NAMES');
  const name = parseSettingName(cursor);
  if (!cursor.accept('TO') && !cursor.accept('=') && !isSpelt) throw cursor.unexpected('"="');
  const isReset = cursor.accept('DEFAULT') || (isSpelt && cursor.accept('LOCAL'));
  return {
    kind: 'set',
    name,
    values: isReset ? undefined : cursor.list(parseSettingValue),
    isLocal,
    ...cursor.since(first),
  };
}

export function parseReset(cursor: Cursor): Setting {
  const first = cursor.take();
  return { kind: 'set', name: cursor.accept('ALL') ? undefined : parseSettingName(cursor), ...cursor.since(first) };
}

function parseSettingValue(cursor: Cursor): Node {
  return cursor.at('ON') ? { kind: 'boolean', value: true, ...cursor.since(cursor.take()) } : parseExpression(cursor);
}

/** Gives whether they say READ ONLY or READ WRITE, if they say either. */
function parseTransactionModes(cursor: Cursor): boolean | undefined {
  let readOnly: boolean | undefined;
  for (; ; cursor.accept(',')) {
    if (cursor.accept('ISOLATION', 'LEVEL')) {
      if (cursor.at('SERIALIZABLE')) throw cursor.unsupported('The isolation level SERIALIZABLE');
      if (cursor.accept('REPEATABLE', 'READ')) continue;
      cursor.expect('READ');
      if (!cursor.accept('UNCOMMITTED')) cursor.expect('COMMITTED');
    } else if (cursor.accept('READ')) {
      readOnly = cursor.accept('ONLY');
      if (!readOnly) cursor.expect('WRITE');
    } else if (!cursor.accept('NOT', 'DEFERRABLE') && !cursor.accept('DEFERRABLE')) return readOnly;
  }
}

export function parseTransactionStep(
  cursor: Cursor,
  kind: 'begin' | 'commit' | 'rollback',
): TransactionStep | Savepoint {
  const first = cursor.take();
  if (!cursor.accept('TRANSACTION')) cursor.accept('WORK');
  if (kind === 'rollback' && cursor.accept('TO')) {
    cursor.accept('SAVEPOINT');
    return { kind: 'savepoint', step: 'rollback', name: cursor.name('a savepoint'), ...cursor.since(first) };
  }
  return { kind, readOnly: kind === 'begin' ? parseTransactionModes(cursor) : undefined, ...cursor.since(first) };
}

/** SAVEPOINT or RELEASE. */
export function parseSavepoint(cursor: Cursor): Savepoint {
  const first = cursor.take();
  const step = first.key === 'RELEASE' ? 'release' : 'set';
  if (step === 'release') cursor.accept('SAVEPOINT');
  return { kind: 'savepoint', step, name: cursor.name('a savepoint'), ...cursor.since(first) };
}

export function parseDeallocate(cursor: Cursor): Deallocate {
  const first = cursor.take();
  cursor.accept('PREPARE');
  const name = cursor.accept('ALL') ? undefined : cursor.name('a prepared statement');
  return { kind: 'deallocate', name, ...cursor.since(first) };
}

export function parseDiscard(cursor: Cursor): StatementBody {
  const first = cursor.take();
  cursor.expect('ALL');
  return { kind: 'discard', ...cursor.since(first) };
}
