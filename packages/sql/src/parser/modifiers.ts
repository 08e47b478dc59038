/** modifiers := [ORDER BY ...] [LIMIT ... | FETCH ...] [OFFSET ...] */

import type { Modifiers, Node, Ordering } from '../ast.ts';
import type { Cursor } from './cursor.ts';
import { parseExpression } from './expression.ts';

export function hasModifiers({ orderBy, limit, offset }: Modifiers): boolean {
  return Boolean(orderBy ?? limit ?? offset);
}

export function parseModifiers(cursor: Cursor): Modifiers {
  const parseKey = (): Ordering<Node | 'all'> =>
    cursor.accept('ALL') ? parseDirection(cursor, 'all') : parseOrdering(cursor);
  const orderBy = cursor.accept('ORDER', 'BY') ? cursor.list(parseKey) : undefined;
  const limit = parseLimit(cursor);
  const offset = cursor.accept('OFFSET') ? parseExpression(cursor) : undefined;
  if (offset && !cursor.accept('ROWS')) cursor.accept('ROW');
  return { orderBy, offset, limit: limit ?? parseLimit(cursor) };
}

export function parseOrdering(cursor: Cursor): Ordering {
  return parseDirection(cursor, parseExpression(cursor));
}

export function parseDirection<const Key>(cursor: Cursor, key: Key): Ordering<Key> {
  const descending = !cursor.accept('ASC') && cursor.accept('DESC');
  if (!cursor.accept('NULLS') || cursor.accept('LAST')) return { key, descending, nullsFirst: false };
  if (!cursor.accept('FIRST')) throw cursor.unexpected('FIRST or LAST');
  return { key, descending, nullsFirst: true };
}

function parseLimit(cursor: Cursor): Node | undefined {
  const first = cursor.token;
  if (cursor.accept('LIMIT')) {
    if (cursor.accept('ALL')) return { kind: 'null', ...cursor.since(first) };
    const count = parseExpression(cursor);
    if (cursor.at(',')) throw cursor.unsupported('LIMIT with a comma (write OFFSET)');
    if (cursor.at('PERCENT')) throw cursor.unsupported('LIMIT by percentage');
    return count;
  }
  if (!cursor.accept('FETCH')) return undefined;
  if (!cursor.accept('NEXT')) cursor.expect('FIRST');
  const count: Node = cursor.at('ROW')
    ? { kind: 'number', text: '1', ...cursor.since(first) }
    : parseExpression(cursor);
  if (!cursor.accept('ROW')) cursor.expect('ROWS');
  if (cursor.at('WITH')) throw cursor.unsupported('WITH TIES');
  cursor.expect('ONLY');
  return count;
}
