/**
 * query := [WITH definitions] run modifiers
 * run   := term {(UNION | EXCEPT | INTERSECT) [ALL] term}      INTERSECT binds most tightly
 * term  := select | VALUES ... | TABLE name | pivot | ( query )
 */

import type {
  Definition,
  Node,
  Query,
  Select,
  SetOperation,
  TableReference,
  Values,
  With,
  WithClause,
} from '../ast.ts';
import { spellingOf } from '../nodes.ts';
import type { Span } from '../source.ts';
import { type Cursor, features } from './cursor.ts';
import { parseExpression } from './expression.ts';
import { hasModifiers, parseModifiers } from './modifiers.ts';
import { parseColumnNames, parseTableName } from './names.ts';
import { atPivot, parsePivot } from './pivot.ts';
import { parseSelect } from './select.ts';

const QUERY_KEYWORDS = new Set(['SELECT', 'FROM', 'WITH', 'VALUES', 'TABLE']);
const UNSUPPORTED_AFTER_WITH = features({ 'SEARCH or CYCLE in a WITH query': 'SEARCH CYCLE' });
const WRITES_IN_QUERY = features({ 'A write within a query': 'INSERT UPDATE DELETE MERGE' });

export function startsQuery(key: string): boolean {
  return key === '(' || QUERY_KEYWORDS.has(key);
}

/** Whether what is next can only be a query. VALUES is also a name. */
export function atQuery(cursor: Cursor): boolean {
  return (
    atPivot(cursor) || (QUERY_KEYWORDS.has(cursor.token.key) && (!cursor.at('VALUES') || cursor.peek().key === '('))
  );
}

export function parseQuery(cursor: Cursor): Query {
  return cursor.nested(() =>
    cursor.at('WITH')
      ? continueWith(cursor, cursor.token, parseWithClause(cursor))
      : continueQuery(cursor, parseTerm(cursor)),
  );
}

/** The rest of a query whose first term has been taken. */
export function continueQuery(cursor: Cursor, term: Query): Query {
  const intersection = (first: Query): Query => parseRun(cursor, ['INTERSECT'], first, () => parseTerm(cursor));
  const query = parseRun(cursor, ['UNION', 'EXCEPT'], intersection(term), () => intersection(parseTerm(cursor)));
  const modifiers = parseModifiers(cursor);
  if (!hasModifiers(modifiers)) return query;
  const span = cursor.since(term);
  if (query.kind === 'select' && !hasModifiers(query)) return { ...query, ...modifiers, ...span };
  const orderBy = modifiers.orderBy?.map(({ key, ...direction }) => ({
    key: (key !== 'all' && positionIn(query, key)) || key,
    ...direction,
  }));
  return { ...selectAll({ kind: 'subquery', query }, span), ...modifiers, orderBy };
}

/** A set operation may be ordered by an item of one of its queries, written as it is there. */
function positionIn(query: Query, key: Node): Node | undefined {
  if (key.kind === 'number' || (key.kind === 'column' && !key.table)) return undefined;
  if (query.kind === 'setOperation' && !query.byName)
    return query.operands.map((operand) => positionIn(operand, key)).find(Boolean);
  if (query.kind !== 'select') return undefined;
  const index = query.items.findIndex((item) => item.kind === 'star' || spellingOf(item.value) === spellingOf(key));
  return query.items[index]?.kind === 'item'
    ? { kind: 'number', text: `${index + 1}`, start: key.start, end: key.end }
    : undefined;
}

export function selectAll(from: TableReference, span: Span): Select {
  return { kind: 'select', items: [{ kind: 'star', ...span }], from, ...span };
}

function parseRun(cursor: Cursor, keywords: readonly string[], first: Query, parseOperand: () => Query): Query {
  let run: (SetOperation & { operands: Query[] }) | undefined;
  while (keywords.includes(cursor.token.key)) {
    const { key, start, end } = cursor.take();
    const operator = key.toLowerCase() as SetOperation['operator'];
    const all = !cursor.accept('DISTINCT') && cursor.accept('ALL');
    const byName = operator === 'union' && cursor.accept('BY', 'NAME');
    if (run?.operator !== operator || run.all !== all || run.byName !== byName) {
      run = { kind: 'setOperation', operator, all, byName, operands: [run ?? first], start, end };
    }
    run.operands.push(parseOperand());
  }
  return run ?? first;
}

function parseTerm(cursor: Cursor): Query {
  if (cursor.at('(')) return cursor.parenthesized(parseQuery);
  if (cursor.at('VALUES')) return parseValues(cursor);
  if (cursor.at('SELECT') || cursor.at('FROM')) return parseSelect(cursor);
  const first = cursor.token;
  if (cursor.accept('TABLE')) return selectAll({ kind: 'table', name: parseTableName(cursor) }, cursor.since(first));
  if (atPivot(cursor)) return selectAll(parsePivot(cursor), cursor.since(first));
  cursor.refuse(WRITES_IN_QUERY);
  throw cursor.unexpected('SELECT or VALUES');
}

export function parseValues(cursor: Cursor): Values {
  const first = cursor.take();
  const parseRow = (): Node[] => cursor.list(parseExpression);
  const rows = cursor.list(() => cursor.parenthesized(parseRow));
  return { kind: 'values', rows, ...cursor.since(first) };
}

export function parseWithClause(cursor: Cursor): WithClause {
  cursor.expect('WITH');
  const clause = { recursive: cursor.accept('RECURSIVE'), definitions: cursor.list(parseDefinition) };
  cursor.refuse(UNSUPPORTED_AFTER_WITH);
  return clause;
}

/** The query after a WITH clause that began at `first`. */
export function continueWith(cursor: Cursor, first: Span, clause: WithClause): With {
  return { kind: 'with', ...clause, query: continueQuery(cursor, parseTerm(cursor)), ...cursor.since(first) };
}

function parseDefinition(cursor: Cursor): Definition {
  const name = cursor.name('the name of a WITH query');
  const columns = cursor.at('(') ? parseColumnNames(cursor) : undefined;
  cursor.expect('AS');
  const materialized = cursor.accept('NOT', 'MATERIALIZED') ? false : cursor.accept('MATERIALIZED') || undefined;
  return { name, columns, materialized, query: cursor.parenthesized(parseQuery) };
}
