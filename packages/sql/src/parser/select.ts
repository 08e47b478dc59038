/** select := (SELECT items [FROM ...] | FROM ... [SELECT items]) [WHERE] [GROUP BY] [HAVING] [WINDOW] [QUALIFY] [USING SAMPLE] */

import type { ColumnName, Select, SelectItem, Star } from '../ast.ts';
import { type Cursor, features } from './cursor.ts';
import { parseExpression } from './expression.ts';
import { parseFrom } from './from.ts';
import { parseGroupBy } from './grouping.ts';
import { parseAlias } from './names.ts';
import { startsQuery } from './query.ts';
import { parseSample } from './sample.ts';
import { parseNamedWindow } from './window.ts';

const UNSUPPORTED_CLAUSES = features({
  'SELECT INTO': 'INTO',
  'FOR UPDATE': 'FOR',
});

const STAR_PATTERNS = features({ 'A pattern after *, in place of COLUMNS,': 'LIKE ILIKE GLOB SIMILAR NOT' });

export function parseSelect(cursor: Cursor): Select {
  const first = cursor.token;
  const leading = cursor.accept('FROM') ? parseFrom(cursor) : undefined;
  const list = cursor.accept('SELECT')
    ? parseList(cursor)
    : { items: [{ kind: 'star', ...cursor.since(first) } as const] };
  const whole = leading ?? (cursor.accept('FROM') ? parseFrom(cursor) : undefined);
  const where = cursor.accept('WHERE') ? parseExpression(cursor) : undefined;
  const groupBy = cursor.accept('GROUP', 'BY') ? parseGroupBy(cursor) : undefined;
  const endsCreation = (): boolean => ['NO', 'DATA'].includes(cursor.peek().key);
  if (groupBy && cursor.at('WITH') && !endsCreation()) throw cursor.unsupported('WITH after GROUP BY');
  const having = cursor.accept('HAVING') ? parseExpression(cursor) : undefined;
  const windows = cursor.accept('WINDOW') ? cursor.list(parseNamedWindow) : undefined;
  const qualify = cursor.accept('QUALIFY') ? parseExpression(cursor) : undefined;
  // It is written last, but samples the rows of FROM.
  const isSampled = whole && cursor.at('USING') && cursor.peek().key === 'SAMPLE' && cursor.accept('USING', 'SAMPLE');
  const from = isSampled ? parseSample(cursor, whole) : whole;
  cursor.refuse(UNSUPPORTED_CLAUSES);
  return { kind: 'select', ...list, from, where, groupBy, having, windows, qualify, ...cursor.since(first) };
}

function parseList(cursor: Cursor): Pick<Select, 'distinct' | 'distinctOn' | 'items'> {
  const distinct = !cursor.accept('ALL') && cursor.accept('DISTINCT');
  const distinctOn =
    distinct && cursor.accept('ON') ? cursor.parenthesized(() => cursor.list(parseExpression)) : undefined;
  return { distinct: distinct && !distinctOn, distinctOn, items: cursor.list(parseItem) };
}

export function parseItem(cursor: Cursor): SelectItem | Star {
  const first = cursor.token;
  if (atStar(cursor)) return parseStar(cursor);
  // DuckDB's `name: value`.
  if (cursor.atName() && cursor.peek().key === ':' && cursor.take() && cursor.take())
    return { kind: 'item', value: parseExpression(cursor), ...cursor.since(first), alias: first };
  const value = parseExpression(cursor);
  return { kind: 'item', value, ...cursor.since(first), alias: parseAlias(cursor) };
}

export const atStar = (cursor: Cursor): boolean =>
  cursor.at('*') || (cursor.atName() && cursor.peek().key === '.' && cursor.peek(2).key === '*');

export function parseStar(cursor: Cursor): Star {
  const first = cursor.take();
  const table = first.key !== '*' && cursor.accept('.', '*') ? first : undefined;
  const oneOrList = <Item>(item: () => Item): Item[] =>
    cursor.at('(') ? cursor.parenthesized(() => cursor.list(item)) : [item()];
  const excludes =
    cursor.accept('EXCLUDE') ||
    (cursor.at('EXCEPT') && cursor.peek().key === '(' && !startsQuery(cursor.peek(2).key) && cursor.accept('EXCEPT'));
  const exclude = excludes ? oneOrList(() => parseColumnName(cursor)) : undefined;
  const replace = cursor.accept('REPLACE') ? oneOrList(() => parseReplacement(cursor)) : undefined;
  const rename = cursor.accept('RENAME') ? oneOrList(() => parseRenaming(cursor)) : undefined;
  cursor.refuse(STAR_PATTERNS);
  return { kind: 'star', table, exclude, replace, rename, ...cursor.since(first) };
}

function parseColumnName(cursor: Cursor): ColumnName {
  const first = cursor.name('a column name');
  return cursor.accept('.') ? { table: first, name: cursor.label('a column name') } : { name: first };
}

function parseRenaming(cursor: Cursor): NonNullable<Star['rename']>[number] {
  const column = parseColumnName(cursor);
  cursor.expect('AS');
  return { column, name: cursor.label('a column name') };
}

function parseReplacement(cursor: Cursor): NonNullable<Star['replace']>[number] {
  const value = parseExpression(cursor);
  cursor.expect('AS');
  return { value, name: cursor.label('a column name') };
}
