/**
 * from   := joined {, joined}
 * joined := table {[ASOF | NATURAL] [type] JOIN joined [ON condition | USING ( names )]}
 * table  := [LATERAL] (name | 'path' | name ( args ) | ( query ) | ( joined )) [[AS] alias [( names )]] {sample | pivot}
 */

import type { Join, Name, Node, Option, Table, TableReference } from '../ast.ts';
import { MAX_DEPTH, tooDeep } from '../limits.ts';
import { type Cursor, features } from './cursor.ts';
import { parseExpression } from './expression.ts';
import { parseOptionValue } from './file-options.ts';
import { CATALOG_SCHEMA, parseAlias, parseColumnNames, parseTableName } from './names.ts';
import { atPivotAfter, parsePivotAfter } from './pivot.ts';
import { atQuery, continueQuery, parseQuery, parseValues } from './query.ts';
import { parseSample } from './sample.ts';
import { parseDescribe } from './statement.ts';

const JOIN_TYPES = new Set(['INNER', 'LEFT', 'RIGHT', 'FULL', 'SEMI', 'ANTI']);
const UNSUPPORTED_AFTER_TABLE = features({ 'POSITIONAL JOIN': 'POSITIONAL' });

export function parseFrom(cursor: Cursor): TableReference {
  let left = parseJoins(cursor, parseTable(cursor));
  while (cursor.at(',')) {
    const { start, end } = cursor.take();
    left = { kind: 'join', type: 'inner', left, right: parseJoins(cursor, parseTable(cursor)), start, end };
  }
  return left;
}

function atJoin(cursor: Cursor): boolean {
  const isAsOf = cursor.at('ASOF') && (cursor.peek().key === 'JOIN' || JOIN_TYPES.has(cursor.peek().key));
  return isAsOf || JOIN_TYPES.has(cursor.token.key) || cursor.at('JOIN') || cursor.at('CROSS') || cursor.at('NATURAL');
}

function parseJoins(cursor: Cursor, first: TableReference): TableReference {
  let left = first;
  while (atJoin(cursor)) left = parseJoin(cursor, left);
  return left;
}

function parseJoin(cursor: Cursor, left: TableReference): Join {
  const { start, end } = cursor.token;
  const join = { kind: 'join', left, isAsOf: cursor.accept('ASOF'), start, end } as const;
  if (!join.isAsOf && cursor.accept('CROSS', 'JOIN')) return { ...join, type: 'inner', right: parseTable(cursor) };
  const isNatural = cursor.accept('NATURAL');
  const type = (JOIN_TYPES.has(cursor.token.key) ? cursor.take().key.toLowerCase() : 'inner') as Join['type'];
  if (type === 'left' || type === 'right' || type === 'full') cursor.accept('OUTER');
  cursor.expect('JOIN');
  if (isNatural) return { ...join, type, right: parseTable(cursor), using: 'natural' };
  // In `a JOIN b JOIN c ON x ON y`, the inner join takes the first condition.
  const right = cursor.nested(() => parseJoins(cursor, parseTable(cursor)));
  if (cursor.accept('USING')) return { ...join, type, right, using: parseColumnNames(cursor) };
  if (!cursor.accept('ON')) throw cursor.unexpected('ON or USING');
  return { ...join, type, right, on: parseExpression(cursor) };
}

export function parseTable(cursor: Cursor): TableReference {
  // As in DuckDB, the keyword changes nothing: a table may always read those before it.
  cursor.accept('LATERAL');
  let table = parseAliases(
    cursor,
    cursor.at('(') ? cursor.nested(() => cursor.parenthesized(parseInner)) : parseBare(cursor),
  );
  for (let depth = 0; cursor.at('TABLESAMPLE') || atPivotAfter(cursor); depth++) {
    if (depth === MAX_DEPTH) throw cursor.source.locate(tooDeep(), cursor.token);
    table = parseAliases(
      cursor,
      cursor.accept('TABLESAMPLE') ? parseSample(cursor, table) : parsePivotAfter(cursor, table),
    );
  }
  return table;
}

function parseAliases(cursor: Cursor, table: TableReference): TableReference {
  cursor.refuse(UNSUPPORTED_AFTER_TABLE);
  const alias = atJoin(cursor) || atPivotAfter(cursor) || cursor.at('TABLESAMPLE') ? undefined : parseAlias(cursor);
  if (!alias) return table;
  const columnAliases = cursor.at('(') ? parseColumnNames(cursor) : undefined;
  cursor.refuse(UNSUPPORTED_AFTER_TABLE);
  return { ...(table.kind === 'join' ? { kind: 'nested', from: table } : table), alias, columnAliases };
}

/** What is in parentheses. Only what follows `((SELECT 1)` tells a query from a join. */
function parseInner(cursor: Cursor): TableReference {
  if (atQuery(cursor)) return { kind: 'subquery', query: parseQuery(cursor) };
  const isDescribed =
    ['DESCRIBE', 'SUMMARIZE'].includes(cursor.token.key) && ![')', '.', 'JOIN', 'AS'].includes(cursor.peek().key);
  if (isDescribed) return parseDescribe(cursor);
  const first = parseTable(cursor);
  if (first.kind !== 'subquery' || first.alias || atJoin(cursor)) return parseJoins(cursor, first);
  return { kind: 'subquery', query: continueQuery(cursor, first.query) };
}

function parseBare(cursor: Cursor): Table {
  if (cursor.token.kind === 'string') return fileTable(cursor.take());
  if (cursor.at('VALUES') && atQuery(cursor)) return { kind: 'subquery', query: parseValues(cursor) };
  const name = parseTableName(cursor);
  const { schema } = name;
  const isBuiltIn = !schema || schema.text.toLowerCase() === CATALOG_SCHEMA;
  if (!isBuiltIn || !cursor.at('(')) return { kind: 'table', name };
  const all = cursor.parenthesized(() => (cursor.at(')') ? [] : cursor.list(parseArgument).flat()));
  const [args, options] = [all.filter((arg) => 'kind' in arg), all.filter((arg): arg is Option => !('kind' in arg))];
  const ordinality = cursor.peek().key === 'ORDINALITY' && cursor.accept('WITH', 'ORDINALITY');
  return { kind: 'function', name, args, options, ordinality };
}

function parseArgument(cursor: Cursor): Node | Option[] {
  if (cursor.token.kind !== 'word' || !['=', ':=', '=>'].includes(cursor.peek().key)) return parseExpression(cursor);
  const name = cursor.take();
  cursor.take();
  return parseOptionValue(cursor, name);
}

/** `FROM 'old/trips.csv'` is `FROM read_files('old/trips.csv') AS trips`. */
function fileTable({ text, start, end }: Name): Table {
  const path = text.replace(/(?<=^https?:[^?]*)\?.*/i, '');
  const [stem] = path.slice(path.lastIndexOf('/') + 1).split('.', 1);
  const name = { text: 'read_files', start, end };
  return { kind: 'function', name, args: [{ kind: 'string', text, start, end }], alias: { ...name, text: stem } };
}
