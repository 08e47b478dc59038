/** The statements that add, change or remove rows. */

import type { Node, Option } from '../ast.ts';
import type { Delete, Insert, Update } from '../statement-ast.ts';
import type { Cursor } from './cursor.ts';
import { features } from './cursor.ts';
import { parseOption } from './definition.ts';
import { parseExpression } from './expression.ts';
import { parseFrom } from './from.ts';
import { parseAlias, parseColumnNames, parseTableName } from './names.ts';
import { parseQuery, startsQuery } from './query.ts';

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
