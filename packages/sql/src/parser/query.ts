/**
 * query     := term modifiers
 * term      := SELECT ... | VALUES ... | ( query )
 * modifiers := [ORDER BY ...] [LIMIT ...] [OFFSET ...]
 * from      := (name | ( query )) [[AS] alias [( names )]]
 */

import type {
  Modifiers,
  Name,
  Node,
  Ordering,
  Query,
  Select,
  SelectItem,
  Star,
  TableReference,
  Values,
} from '../ast.ts';
import { type Cursor, features } from './cursor.ts';
import { parseExpression } from './expression.ts';

const UNSUPPORTED_TERMS = features({
  'WITH (a common table expression)': 'WITH',
  'A query that starts with FROM': 'FROM',
});
const SET_OPERATIONS = features({ UNION: 'UNION', INTERSECT: 'INTERSECT', EXCEPT: 'EXCEPT' });
const UNSUPPORTED_AFTER_TABLE = features({
  JOIN: 'JOIN INNER LEFT RIGHT FULL CROSS NATURAL SEMI ANTI ASOF POSITIONAL',
  'A JOIN of several tables in FROM': ',',
  Sampling: 'TABLESAMPLE USING',
  PIVOT: 'PIVOT',
  UNPIVOT: 'UNPIVOT',
});
const UNSUPPORTED_CLAUSES = features({
  WINDOW: 'WINDOW',
  QUALIFY: 'QUALIFY',
  'SELECT INTO': 'INTO',
  'FOR UPDATE': 'FOR',
  'WITH after GROUP BY': 'WITH',
});
const GROUPING_SETS = features({ ROLLUP: 'ROLLUP', CUBE: 'CUBE' });
const UNSUPPORTED_AFTER_STAR = features({
  '* REPLACE': 'REPLACE',
  '* RENAME': 'RENAME',
  '* EXCEPT (write EXCLUDE)': 'EXCEPT',
});

export function startsQuery(key: string): boolean {
  return key === 'SELECT' || key === 'VALUES' || key === '(' || UNSUPPORTED_TERMS.has(key);
}

export function parseQuery(cursor: Cursor): Query {
  return cursor.nested(() => {
    const first = cursor.token;
    const term = parseTerm(cursor);
    cursor.refuse(SET_OPERATIONS);
    const modifiers = parseModifiers(cursor);
    if (!hasModifiers(modifiers)) return term;
    const span = cursor.since(first);
    if (term.kind === 'select' && !hasModifiers(term)) return { ...term, ...modifiers, ...span };
    return {
      kind: 'select',
      items: [{ kind: 'star', exclude: [], ...span }],
      from: { kind: 'subquery', query: term },
      ...modifiers,
      ...span,
    };
  });
}

function hasModifiers({ orderBy, limit, offset }: Modifiers): boolean {
  return Boolean(orderBy ?? limit ?? offset);
}

function parseTerm(cursor: Cursor): Query {
  cursor.refuse(UNSUPPORTED_TERMS);
  if (cursor.at('(')) return cursor.parenthesized(parseQuery);
  if (cursor.at('VALUES')) return parseValues(cursor);
  if (cursor.at('SELECT')) return parseSelect(cursor);
  throw cursor.unexpected('SELECT or VALUES');
}

function parseValues(cursor: Cursor): Values {
  const first = cursor.take();
  const parseRow = (): Node[] => cursor.list(parseExpression);
  const rows = cursor.list(() => cursor.parenthesized(parseRow));
  return { kind: 'values', rows, ...cursor.since(first) };
}

function parseSelect(cursor: Cursor): Select {
  const first = cursor.take();
  const distinct = !cursor.accept('ALL') && cursor.accept('DISTINCT');
  if (distinct && cursor.at('ON')) throw cursor.unsupported('DISTINCT ON');
  const items = cursor.list(parseItem);
  const from = cursor.accept('FROM') ? parseFrom(cursor) : undefined;
  const where = cursor.accept('WHERE') ? parseExpression(cursor) : undefined;
  const groupBy = cursor.accept('GROUP', 'BY') ? parseGroupBy(cursor) : undefined;
  const having = cursor.accept('HAVING') ? parseExpression(cursor) : undefined;
  cursor.refuse(UNSUPPORTED_CLAUSES);
  return { kind: 'select', distinct, items, from, where, groupBy, having, ...cursor.since(first) };
}

function parseItem(cursor: Cursor): SelectItem | Star {
  const first = cursor.token;
  if (cursor.at('*') || (cursor.atName() && cursor.peek().key === '.' && cursor.peek(2).key === '*'))
    return parseStar(cursor);
  const value = parseExpression(cursor);
  return { kind: 'item', value, ...cursor.since(first), alias: parseAlias(cursor) };
}

function parseStar(cursor: Cursor): Star {
  const first = cursor.take();
  const table = first.key !== '*' && cursor.accept('.', '*') ? first : undefined;
  let exclude: Name[] = [];
  if (cursor.accept('EXCLUDE')) exclude = cursor.at('(') ? parseColumnNames(cursor) : [cursor.name('a column name')];
  cursor.refuse(UNSUPPORTED_AFTER_STAR);
  return { kind: 'star', table, exclude, ...cursor.since(first) };
}

function parseAlias(cursor: Cursor): Name | undefined {
  if (cursor.accept('AS')) return cursor.token.kind === 'string' ? cursor.take() : cursor.label('an alias');
  return cursor.atName() ? cursor.take() : undefined;
}

export function parseColumnNames(cursor: Cursor): Name[] {
  return cursor.parenthesized(() => cursor.list(() => cursor.name('a column name')));
}

export function parseTableName(cursor: Cursor): Name {
  const name = cursor.name('a table name');
  if (cursor.at('.')) throw cursor.unsupported('A name with a schema');
  return name;
}

function parseFrom(cursor: Cursor): TableReference {
  if (cursor.at('LATERAL')) throw cursor.unsupported('LATERAL');
  if (cursor.token.kind === 'string') throw cursor.unsupported('Reading a file in FROM');
  if (cursor.atName() && !cursor.at('VALUES') && cursor.peek().key === '(')
    throw cursor.unsupported(`The table function ${cursor.token.text}`);
  let table: TableReference;
  if (cursor.at('(')) table = { kind: 'subquery', query: cursor.parenthesized(parseQuery) };
  else if (cursor.at('VALUES') && cursor.peek().key === '(') table = { kind: 'subquery', query: parseValues(cursor) };
  else table = { kind: 'table', name: parseTableName(cursor) };
  cursor.refuse(UNSUPPORTED_AFTER_TABLE);
  const alias = parseAlias(cursor);
  const columnAliases = alias && cursor.at('(') ? parseColumnNames(cursor) : undefined;
  cursor.refuse(UNSUPPORTED_AFTER_TABLE);
  return { ...table, alias, columnAliases };
}

function parseGroupBy(cursor: Cursor): Select['groupBy'] {
  if (cursor.accept('ALL')) return 'all';
  return cursor.list(() => {
    if (cursor.peek().key === '(') cursor.refuse(GROUPING_SETS);
    if (cursor.at('GROUPING') && cursor.peek().key === 'SETS') throw cursor.unsupported('GROUPING SETS');
    if (cursor.at('(') && cursor.peek().key === ')') throw cursor.unsupported('An empty grouping set');
    return parseExpression(cursor);
  });
}

function parseOrdering(cursor: Cursor): Ordering {
  const key = cursor.accept('ALL') ? 'all' : parseExpression(cursor);
  const descending = !cursor.accept('ASC') && cursor.accept('DESC');
  if (!cursor.accept('NULLS') || cursor.accept('LAST')) return { key, descending, nullsFirst: false };
  if (!cursor.accept('FIRST')) throw cursor.unexpected('FIRST or LAST');
  return { key, descending, nullsFirst: true };
}

function parseModifiers(cursor: Cursor): Modifiers {
  const orderBy = cursor.accept('ORDER', 'BY') ? cursor.list(parseOrdering) : undefined;
  const limit = parseLimit(cursor);
  const offset = cursor.accept('OFFSET') ? parseExpression(cursor) : undefined;
  if (offset && !cursor.accept('ROWS')) cursor.accept('ROW');
  return { orderBy, offset, limit: limit ?? parseLimit(cursor) };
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
