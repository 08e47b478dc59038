/** The expressions that no operator holds together: literals, names, subqueries and CASE. */

import type { Node } from '../ast.ts';
import { arrayOfQuery } from './array-query.ts';
import { callNode, parseCall, parseColumns, parseComprehension } from './call.ts';
import { type Cursor, features } from './cursor.ts';
import { parseExpression } from './expression.ts';
import { skipSchema } from './names.ts';
import { atQuery, continueQuery, parseQuery } from './query.ts';
import { isTypeName, parseType } from './types.ts';

const UNSUPPORTED_PRIMARIES = features({ 'A struct or a map': '{' });
const CLOCKS = new Set(['CURRENT_DATE', 'CURRENT_TIME', 'CURRENT_TIMESTAMP', 'LOCALTIME', 'LOCALTIMESTAMP']);
const INTERVAL_UNIT =
  /^(?:MILLENNIUM|MILLENNIA|CENTURY|CENTURIES|(?:DECADE|YEAR|QUARTER|MONTH|WEEK|DAY|HOUR|MINUTE|(?:MILLI|MICRO)?SECOND)S?)$/;

export function parsePrimary(cursor: Cursor): Node {
  skipSchema(cursor);
  const { kind, key, text, start, end } = cursor.token;
  if (kind === 'number' || kind === 'string') {
    cursor.take();
    return { kind, text, start, end };
  }
  if (kind === 'parameter') return { kind, position: cursor.parameter(), start, end };
  if (cursor.accept('NULL')) return { kind: 'null', start, end };
  if (cursor.accept('DEFAULT')) return { kind: 'default', start, end };
  if (cursor.accept('TRUE') || cursor.accept('FALSE')) return { kind: 'boolean', value: key === 'TRUE', start, end };
  if (key === '(') return parseParentheses(cursor);
  if (key === '[' || key === 'ARRAY') return parseArray(cursor);
  if (key === 'CASE') return parseCase(cursor);
  cursor.refuse(UNSUPPORTED_PRIMARIES);

  const next = cursor.peek();
  if ((key === 'COLUMNS' && next.key === '(') || (key === '*' && next.key === 'COLUMNS')) return parseColumns(cursor);
  if (next.key === '(' && cursor.accept('EXISTS'))
    return { kind: 'exists', query: cursor.parenthesized(parseQuery), ...cursor.since({ start, end }) };
  if (
    key === 'INTERVAL' &&
    (next.key === '(' ||
      (next.key === '' && next.kind !== 'end' && next.kind !== 'quotedName') ||
      (next.key === '-' && INTERVAL_UNIT.test(cursor.peek(3).key)))
  ) {
    return parseInterval(cursor);
  }
  if (isTypeName(key) && (next.kind === 'string' || (/^WITH(OUT)?$/.test(next.key) && cursor.peek(2).key === 'TIME'))) {
    const { type } = parseType(cursor);
    return { kind: 'cast', input: parsePrimary(cursor), type, orNull: false, start, end };
  }
  if (next.kind === 'string' && next.start === end && /^[XB]$/.test(key))
    throw cursor.unsupported(`A string of the form ${key}'...'`);
  if (next.key === '(' && (cursor.atName() || key === 'CAST' || key === 'LEFT' || key === 'RIGHT'))
    return parseCall(cursor);
  if (CLOCKS.has(key)) return callNode(key, [], cursor.take());
  if (!cursor.atName()) throw cursor.unexpected('an expression');
  const first = cursor.take();
  if (!cursor.accept('.')) return { kind: 'column', name: first, start, end };
  const name = cursor.label('a column name');
  if (cursor.at('(')) throw cursor.unsupported('A call after a dot');
  return { kind: 'column', table: first, name, start, end: name.end };
}

/** Expressions with commas between, or one subquery. Only what follows `((SELECT 1)` tells which. */
export function parseInParentheses(cursor: Cursor, isValue = false): Node[] {
  const { start, end } = cursor.token;
  return cursor.parenthesized(() => {
    if (atQuery(cursor)) return [{ kind: 'subquery', query: parseQuery(cursor), start, end }];
    let count = 0;
    const items = cursor.list(() => {
      const item = parseExpression(cursor);
      if (isValue && ++count === 1 && cursor.at(',') && cursor.peek().key === ')')
        throw cursor.unsupported('A row of one value');
      return item;
    });
    const [first] = items;
    return items.length === 1 && first.kind === 'subquery'
      ? [{ ...first, query: continueQuery(cursor, first.query) }]
      : items;
  });
}

function parseParentheses(cursor: Cursor): Node {
  const first = cursor.token;
  const items = parseInParentheses(cursor, true);
  if (items.length === 1 && items[0].kind === 'subquery') return { ...items[0], ...cursor.since(first) };
  return items.length === 1 ? items[0] : { kind: 'row', items, ...cursor.since(first) };
}

function parseArray(cursor: Cursor): Node {
  const first = cursor.token;
  if (cursor.accept('ARRAY') && cursor.at('('))
    return arrayOfQuery(cursor.parenthesized(parseQuery), cursor.since(first));
  cursor.expect('[');
  const items = cursor.at(']') ? [] : cursor.list(parseExpression);
  const comprehension = items.length === 1 && cursor.at('FOR') ? parseComprehension(cursor, items[0]) : undefined;
  cursor.expect(']');
  return comprehension ?? { kind: 'array', items, ...cursor.since(first) };
}

function parseCase(cursor: Cursor): Node {
  const first = cursor.take();
  const subject = cursor.at('WHEN') ? undefined : parseExpression(cursor);
  const branches: [Node, Node][] = [];
  cursor.expect('WHEN');
  do {
    const condition = parseExpression(cursor);
    cursor.expect('THEN');
    branches.push([condition, parseExpression(cursor)]);
  } while (cursor.accept('WHEN'));
  const otherwise = cursor.accept('ELSE') ? parseExpression(cursor) : undefined;
  cursor.expect('END');
  return { kind: 'case', subject, branches, otherwise, ...cursor.since(first) };
}

function parseInterval(cursor: Cursor): Node {
  const first = cursor.take();
  const sign = cursor.at('-') ? cursor.take() : undefined;
  const input = cursor.nested(() => parsePrimary(cursor));
  const amount: Node = sign ? { kind: 'prefix', operator: '-', input, ...cursor.since(sign) } : input;
  const unit = INTERVAL_UNIT.test(cursor.token.key) ? cursor.take() : undefined;
  if (unit && cursor.at('TO')) throw cursor.unsupported('An INTERVAL with a range of units');
  return { kind: 'interval', amount, unit, ...cursor.since(first) };
}
