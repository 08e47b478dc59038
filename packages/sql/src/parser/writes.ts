/** The statements that add, change, remove or copy rows. */

import type { Node, Option, Query } from '../ast.ts';
import type { CopyFrom, CopyTo, Delete, Insert, Update } from '../statement-ast.ts';
import type { Cursor } from './cursor.ts';
import { features } from './cursor.ts';
import { parseOption } from './definition.ts';
import { parseExpression } from './expression.ts';
import { parseFrom } from './from.ts';
import { parseAlias, parseColumnNames, parseTableName } from './names.ts';
import { parseQuery, selectAll, startsQuery } from './query.ts';

const UNSUPPORTED_IN_WRITE = features({
  'DEFAULT VALUES': 'DEFAULT',
  RETURNING: 'RETURNING',
  'LIMIT in a write': 'LIMIT',
});

export function parseInsert(cursor: Cursor): Insert {
  const first = cursor.take();
  const shorthand = cursor.accept('OR') ? parseShorthand(cursor) : undefined;
  cursor.expect('INTO');
  const table = parseTableName(cursor);
  const alias = cursor.accept('AS') ? cursor.name('an alias') : undefined;
  const listed = cursor.at('(') && !startsQuery(cursor.peek().key) ? parseColumnNames(cursor) : undefined;
  const columns = listed ?? (cursor.accept('BY', 'NAME') ? 'byName' : undefined);
  cursor.refuse(UNSUPPORTED_IN_WRITE);
  const query = parseQuery(cursor);
  const conflict = !shorthand && cursor.accept('ON', 'CONFLICT') ? parseConflict(cursor) : { onConflict: shorthand };
  cursor.refuse(UNSUPPORTED_IN_WRITE);
  return { kind: 'insert', table, alias, columns, query, ...conflict, ...cursor.since(first) };
}

function parseShorthand(cursor: Cursor): 'ignore' | 'replace' {
  if (cursor.accept('IGNORE')) return 'ignore';
  if (cursor.accept('REPLACE')) return 'replace';
  throw cursor.unexpected('REPLACE or IGNORE');
}

function parseConflict(cursor: Cursor): Pick<Insert, 'key' | 'onConflict'> {
  const key = cursor.at('(') ? parseColumnNames(cursor) : undefined;
  cursor.expect('DO');
  if (cursor.accept('NOTHING')) return { key, onConflict: 'ignore' };
  cursor.expect('UPDATE');
  return { key, onConflict: { assignments: parseAssignments(cursor), where: parseWhere(cursor) } };
}

function parseAssignments(cursor: Cursor): Option[] {
  cursor.expect('SET');
  return cursor.list(parseOption);
}

function parseWhere(cursor: Cursor): Node | undefined {
  const where = cursor.accept('WHERE') ? parseExpression(cursor) : undefined;
  cursor.refuse(UNSUPPORTED_IN_WRITE);
  return where;
}

export function parseUpdate(cursor: Cursor): Update {
  const first = cursor.take();
  const table = parseTableName(cursor);
  const alias = cursor.at('SET') ? undefined : parseAlias(cursor);
  const assignments = parseAssignments(cursor);
  const from = cursor.accept('FROM') ? parseFrom(cursor) : undefined;
  return { kind: 'update', table, alias, assignments, from, where: parseWhere(cursor), ...cursor.since(first) };
}

export function parseDelete(cursor: Cursor): Delete {
  const first = cursor.take();
  cursor.expect('FROM');
  const [table, alias] = [parseTableName(cursor), parseAlias(cursor)];
  const from = cursor.accept('USING') ? parseFrom(cursor) : undefined;
  return { kind: 'delete', table, alias, from, where: parseWhere(cursor), ...cursor.since(first) };
}

export function parseTruncate(cursor: Cursor): Delete {
  const first = cursor.take();
  cursor.accept('TABLE');
  return { kind: 'delete', table: parseTableName(cursor), ...cursor.since(first) };
}

/** COPY (table | ( query )) (TO | FROM) path [[WITH] ( name [value], ... )] */
export function parseCopy(cursor: Cursor): CopyFrom | CopyTo {
  const first = cursor.take();
  const subject = cursor.at('(') ? cursor.parenthesized(parseQuery) : parseTableName(cursor);
  const table = 'text' in subject ? subject : undefined;
  if (cursor.at('(')) throw cursor.unsupported('COPY with a list of columns');
  const reads = table && cursor.accept('FROM');
  if (!reads) cursor.expect('TO');
  const path = parseExpression(cursor);
  const options =
    cursor.accept('WITH') || cursor.at('(') ? cursor.parenthesized(() => cursor.list(parseCopyOption)) : [];
  const span = cursor.since(first);
  if (reads) return { kind: 'copyFrom', table, path, options, ...span };
  const query = table ? selectAll({ kind: 'table', name: table }, span) : (subject as Query);
  return { kind: 'copyTo', query, path, options, ...span };
}

function parseCopyOption(cursor: Cursor): Option {
  const name = cursor.label('an option');
  const isBare = cursor.at(',') || cursor.at(')');
  return { name, value: isBare ? { kind: 'boolean', value: true, ...cursor.since(name) } : parseExpression(cursor) };
}
