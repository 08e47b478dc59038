/**
 * PIVOT table [ON keys] [USING aggregates] [GROUP BY names]       table PIVOT ( aggregates FOR keys [GROUP BY names] )
 * UNPIVOT table ON columns [INTO NAME name VALUE names]           table UNPIVOT [INCLUDE NULLS] ( names FOR name IN ( columns ) )
 */

import type { Name, Pivot, PivotKey, SelectItem, Star, Table, TableReference, Unpivot } from '../ast.ts';
import type { Cursor } from './cursor.ts';
import { parseOperand } from './expression.ts';
import { parseFrom } from './from.ts';
import { RESERVED } from './keywords.ts';
import { parseColumnNames } from './names.ts';
import { atQuery, parseQuery } from './query.ts';
import { parseItem } from './select.ts';

/** Both words are also names, which no table follows. */
export function atPivot(cursor: Cursor): boolean {
  if (!cursor.at('PIVOT') && !cursor.at('UNPIVOT')) return false;
  const { kind, key } = cursor.peek();
  return key === '(' || kind === 'string' || kind === 'quotedName' || (kind === 'word' && !RESERVED.has(key));
}

export function parsePivot(cursor: Cursor): Table {
  const first = cursor.take();
  const from = parseFrom(cursor);
  if (first.key === 'PIVOT') {
    const keys = cursor.accept('ON') ? cursor.list(parseKey) : [];
    const aggregates = cursor.accept('USING') ? cursor.list(parseAggregate) : [];
    return { kind: 'pivot', from, keys, aggregates, groups: parseGroups(cursor), ...cursor.since(first) };
  }
  cursor.expect('ON');
  const items = cursor.list(parseItem);
  const hasNames = cursor.accept('INTO', 'NAME');
  const label = hasNames ? parseLabel(cursor) : undefined;
  if (hasNames && !cursor.accept('VALUES')) cursor.expect('VALUE');
  const values = hasNames ? (cursor.at('(') ? parseColumnNames(cursor) : cursor.list(parseLabel)) : undefined;
  return { kind: 'unpivot', from, items, label, values, keepsNulls: false, ...cursor.since(first) };
}

export const atPivotAfter = (cursor: Cursor): boolean =>
  (cursor.at('PIVOT') || cursor.at('UNPIVOT')) && ['(', 'INCLUDE', 'EXCLUDE'].includes(cursor.peek().key);

/** The standard's forms, which follow their table. */
export function parsePivotAfter(cursor: Cursor, from: TableReference): Pivot | Unpivot {
  const first = cursor.take();
  const keepsNulls = first.key === 'UNPIVOT' && !cursor.accept('EXCLUDE', 'NULLS') && cursor.accept('INCLUDE', 'NULLS');
  return cursor.parenthesized(() => {
    if (first.key === 'PIVOT') {
      const aggregates = cursor.list(parseAggregate);
      cursor.expect('FOR');
      const keys = [parseKey(cursor)];
      while (!cursor.at(')') && !cursor.at('GROUP')) keys.push(parseKey(cursor));
      return { kind: 'pivot', from, keys, aggregates, groups: parseGroups(cursor), ...cursor.since(first) };
    }
    const values = cursor.at('(') ? parseColumnNames(cursor) : [parseLabel(cursor)];
    cursor.expect('FOR');
    const label = parseLabel(cursor);
    cursor.expect('IN');
    const items = cursor.parenthesized(() => cursor.list(parseItem));
    return { kind: 'unpivot', from, items, label, values, keepsNulls, ...cursor.since(first) };
  });
}

const parseLabel = (cursor: Cursor): Name => (cursor.token.kind === 'string' ? cursor.take() : cursor.name('a name'));

function parseGroups(cursor: Cursor): Name[] | undefined {
  return cursor.accept('GROUP', 'BY') ? cursor.list(() => cursor.name('a column name')) : undefined;
}

function parseAggregate(cursor: Cursor): SelectItem {
  const item: SelectItem | Star = parseItem(cursor);
  if (item.kind === 'star') throw cursor.source.error(item, 'SYNTAX', 'Expected an aggregate or a value, but found *.');
  return item;
}

function parseKey(cursor: Cursor): PivotKey {
  const value = parseOperand(cursor);
  if (!cursor.accept('IN')) return { value };
  if (!cursor.at('(')) throw cursor.unsupported('PIVOT on the labels of a type (list its values)');
  return cursor.parenthesized(() =>
    atQuery(cursor) ? { value, query: parseQuery(cursor) } : { value, listed: cursor.list(parseAggregate) },
  );
}
