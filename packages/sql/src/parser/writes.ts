/** The statements that add, change or remove rows. */

import type { Node, Option, Query } from '../ast.ts';
import type { Truncate } from '../definition-ast.ts';
import type { Delete, Insert, Merge, MergeAction, MergeClause, Target, Update } from '../statement-ast.ts';
import type { Cursor } from './cursor.ts';
import { features } from './cursor.ts';
import { parseCascade, parseOption } from './definition.ts';
import { parseExpression } from './expression.ts';
import { parseFrom, parseTable } from './from.ts';
import { parseAlias, parseColumnNames, parseTableName } from './names.ts';
import { parseQuery, startsQuery } from './query.ts';
import { parseItem } from './select.ts';

const UNSUPPORTED_IN_WRITE = features({ 'LIMIT in a write': 'LIMIT' });

export function parseInsert(cursor: Cursor): Insert {
  const first = cursor.take();
  const shorthand = cursor.accept('OR') ? parseShorthand(cursor) : undefined;
  cursor.expect('INTO');
  const table = parseTableName(cursor);
  const alias = cursor.accept('AS') ? cursor.name('an alias') : undefined;
  const byName = parseByName(cursor);
  const listed = !byName && cursor.at('(') && !startsQuery(cursor.peek().key) ? parseColumnNames(cursor) : undefined;
  const overrides = cursor.accept('OVERRIDING', 'SYSTEM', 'VALUE');
  const isAllDefault = !listed && !byName && cursor.accept('DEFAULT', 'VALUES');
  const query: Query = isAllDefault ? { kind: 'values', rows: [[]], ...cursor.since(first) } : parseQuery(cursor);
  const columns = isAllDefault ? [] : byName ? 'byName' : listed;
  const conflict = !shorthand && cursor.accept('ON', 'CONFLICT') ? parseConflict(cursor) : { onConflict: shorthand };
  const returning = parseReturning(cursor);
  return { kind: 'insert', table, alias, columns, query, overrides, ...conflict, returning, ...cursor.since(first) };
}

/** BY POSITION says what holds anyway. */
function parseByName(cursor: Cursor): boolean {
  if (!cursor.accept('BY') || cursor.accept('POSITION')) return false;
  cursor.expect('NAME');
  return true;
}

function parseShorthand(cursor: Cursor): 'ignore' | 'replace' {
  if (cursor.accept('IGNORE')) return 'ignore';
  if (cursor.accept('REPLACE')) return 'replace';
  throw cursor.unexpected('REPLACE or IGNORE');
}

function parseConflict(cursor: Cursor): Pick<Insert, 'key' | 'constraint' | 'onConflict'> {
  const key = cursor.at('(') ? parseColumnNames(cursor) : undefined;
  const constraint = !key && cursor.accept('ON', 'CONSTRAINT') ? cursor.name('the name of a constraint') : undefined;
  if (cursor.at('WHERE')) throw cursor.unsupported('WHERE before the DO of ON CONFLICT');
  cursor.expect('DO');
  if (cursor.accept('NOTHING')) return { key, constraint, onConflict: 'ignore' };
  cursor.expect('UPDATE');
  return { key, constraint, onConflict: { assignments: parseAssignments(cursor), where: parseWhere(cursor) } };
}

function parseAssignments(cursor: Cursor): Option[] {
  cursor.expect('SET');
  return cursor.list(() => (cursor.at('(') ? parseRowAssignment(cursor) : parseOption(cursor))).flat();
}

/** `(a, b) = (1, 2)` */
function parseRowAssignment(cursor: Cursor): Option[] {
  const names = parseColumnNames(cursor);
  cursor.expect('=');
  if (cursor.peek().key === '(') cursor.accept('ROW');
  const row = parseExpression(cursor);
  const values = row.kind === 'row' ? row.items : [row];
  if (values.length === names.length) return names.map((name, index) => ({ name, value: values[index] }));
  if (row.kind === 'subquery')
    throw cursor.source.error(row, 'UNSUPPORTED', 'Setting several columns from one subquery is not supported.');
  throw cursor.source.error(row, 'SYNTAX', `Expected ${names.length} values, but found ${values.length}.`);
}

function parseWhere(cursor: Cursor): Node | undefined {
  return cursor.accept('WHERE') ? parseExpression(cursor) : undefined;
}

function parseReturning(cursor: Cursor): Target['returning'] {
  cursor.refuse(UNSUPPORTED_IN_WRITE);
  return cursor.accept('RETURNING') ? cursor.list(parseItem) : undefined;
}

export function parseUpdate(cursor: Cursor): Update {
  const first = cursor.take();
  const table = parseTableName(cursor);
  const alias = cursor.at('SET') ? undefined : parseAlias(cursor);
  const assignments = parseAssignments(cursor);
  const from = cursor.accept('FROM') ? parseFrom(cursor) : undefined;
  const [where, returning] = [parseWhere(cursor), parseReturning(cursor)];
  return { kind: 'update', table, alias, assignments, from, where, returning, ...cursor.since(first) };
}

export function parseDelete(cursor: Cursor): Delete {
  const first = cursor.take();
  cursor.expect('FROM');
  const [table, alias] = [parseTableName(cursor), parseAlias(cursor)];
  const from = cursor.accept('USING') ? parseFrom(cursor) : undefined;
  const [where, returning] = [parseWhere(cursor), parseReturning(cursor)];
  return { kind: 'delete', table, alias, from, where, returning, ...cursor.since(first) };
}

/** There are no foreign keys for CASCADE to follow. */
export function parseTruncate(cursor: Cursor): Delete | Truncate {
  const first = cursor.take();
  cursor.accept('TABLE');
  const names = cursor.list(parseTableName);
  const restarts = !cursor.accept('CONTINUE', 'IDENTITY') && cursor.accept('RESTART', 'IDENTITY');
  parseCascade(cursor);
  if (names.length > 1 || restarts) return { kind: 'truncate', names, restarts, ...cursor.since(first) };
  return { kind: 'delete', table: names[0], ...cursor.since(first) };
}

export function parseMerge(cursor: Cursor): Merge {
  const first = cursor.take();
  cursor.expect('INTO');
  const [table, alias] = [parseTableName(cursor), parseAlias(cursor)];
  cursor.expect('USING');
  const from = parseTable(cursor);
  const using = cursor.accept('USING') ? parseColumnNames(cursor) : undefined;
  if (!using) cursor.expect('ON');
  const on = using ? undefined : parseExpression(cursor);
  const clauses = [parseMergeClause(cursor)];
  while (cursor.at('WHEN')) clauses.push(parseMergeClause(cursor));
  return {
    kind: 'merge',
    table,
    alias,
    from,
    on,
    using,
    clauses,
    returning: parseReturning(cursor),
    ...cursor.since(first),
  };
}

function parseMergeClause(cursor: Cursor): MergeClause {
  const first = cursor.token;
  cursor.expect('WHEN');
  const isMatched = !cursor.accept('NOT');
  cursor.expect('MATCHED');
  let rows: MergeClause['rows'] = isMatched ? 'matched' : 'source';
  if (!isMatched && cursor.accept('BY') && !cursor.accept('TARGET')) {
    cursor.expect('SOURCE');
    rows = 'target';
  }
  const when = cursor.accept('AND') ? parseExpression(cursor) : undefined;
  cursor.expect('THEN');
  return { rows, when, ...parseMergeAction(cursor, rows), ...cursor.since(first) };
}

function parseMergeAction(cursor: Cursor, rows: MergeClause['rows']): MergeAction {
  if (cursor.accept('DO', 'NOTHING')) return { action: 'nothing' };
  if (rows !== 'source') {
    if (cursor.accept('DELETE')) return { action: 'delete' };
    if (!cursor.accept('UPDATE')) throw cursor.unexpected('UPDATE, DELETE or DO NOTHING');
    if (cursor.at('SET') && cursor.peek().key !== '*')
      return { action: 'update', assignments: parseAssignments(cursor) };
    cursor.accept('SET', '*');
    return { action: 'update', copies: parseByName(cursor) ? 'byName' : 'byPosition' };
  }
  if (!cursor.accept('INSERT')) throw cursor.unexpected('INSERT or DO NOTHING');
  if (cursor.accept('DEFAULT', 'VALUES')) return { action: 'insert', columns: [], values: [] };
  const columns = cursor.at('(') ? parseColumnNames(cursor) : undefined;
  if (!columns && !cursor.at('VALUES')) {
    const byName = parseByName(cursor);
    cursor.accept('*');
    return { action: 'insert', copies: byName ? 'byName' : 'byPosition' };
  }
  cursor.expect('VALUES');
  return { action: 'insert', columns, values: cursor.parenthesized(() => cursor.list(parseExpression)) };
}
