/** The expressions that no operator holds together: literals, names, calls, CASE and CAST. */

import type { Node } from '../ast.ts';
import { MAX_ARGUMENTS } from '../limits.ts';
import type { Span } from '../source.ts';
import { type Cursor, features } from './cursor.ts';
import { parseExpression, parseOperand } from './expression.ts';
import { isTypeName, parseType } from './types.ts';

const UNSUPPORTED_PRIMARIES = features({ 'A struct or a map': '{', DEFAULT: 'DEFAULT' });
const UNSUPPORTED_IN_CALL = features({ 'ORDER BY inside a call': 'ORDER', 'IGNORE NULLS': 'IGNORE' });
const QUERY_STARTS = new Set(['SELECT', 'WITH', 'FROM']);
const CLOCKS = new Set(['CURRENT_DATE', 'CURRENT_TIMESTAMP', 'LOCALTIMESTAMP']);
const TRIMS = new Map([
  ['BOTH', 'trim'],
  ['LEADING', 'ltrim'],
  ['TRAILING', 'rtrim'],
]);
const INTERVAL_UNIT =
  /^(?:MILLENNIUM|MILLENNIA|CENTURY|CENTURIES|(?:DECADE|YEAR|QUARTER|MONTH|WEEK|DAY|HOUR|MINUTE|(?:MILLI|MICRO)?SECOND)S?)$/;

export function callNode(name: string, args: readonly Node[], { start, end }: Span): Node {
  return { kind: 'call', name: name.toLowerCase(), args, start, end };
}

export function refuseSubquery(cursor: Cursor): void {
  if (cursor.at('(') && QUERY_STARTS.has(cursor.peek().key)) throw cursor.unsupported('A subquery outside FROM');
}

export function parsePrimary(cursor: Cursor): Node {
  const { kind, key, text, start, end } = cursor.token;
  if (kind === 'number' || kind === 'string') {
    cursor.take();
    return { kind, text, start, end };
  }
  if (kind === 'parameter') return { kind, position: cursor.parameter(), start, end };
  if (cursor.accept('NULL')) return { kind: 'null', start, end };
  if (cursor.accept('TRUE') || cursor.accept('FALSE')) return { kind: 'boolean', value: key === 'TRUE', start, end };
  if (key === '(') return parseParentheses(cursor);
  if (key === '[' || key === 'ARRAY') return parseArray(cursor);
  if (key === 'CASE') return parseCase(cursor);
  cursor.refuse(UNSUPPORTED_PRIMARIES);

  const next = cursor.peek();
  if (
    key === 'INTERVAL' &&
    (next.key === '(' ||
      (next.key === '' && next.kind !== 'end' && next.kind !== 'quotedName') ||
      (next.key === '-' && INTERVAL_UNIT.test(cursor.peek(3).key)))
  ) {
    return parseInterval(cursor);
  }
  if (next.kind === 'string' && isTypeName(key)) {
    const { type } = parseType(cursor);
    return { kind: 'cast', input: parsePrimary(cursor), type, orNull: false, start, end };
  }
  if (next.kind === 'string' && next.start === end && /^[EXB]$/.test(key))
    throw cursor.unsupported(`A string of the form ${key}'...'`);
  if (next.key === '(' && (cursor.atName() || key === 'CAST' || key === 'LEFT' || key === 'RIGHT'))
    return parseCall(cursor);
  if (CLOCKS.has(key)) return callNode(key, [], cursor.take());
  if (!cursor.atName()) throw cursor.unexpected('an expression');
  const first = cursor.take();
  if (!cursor.accept('.')) return { kind: 'column', name: first, start, end };
  const name = cursor.label('a column name');
  if (cursor.at('.')) throw cursor.unsupported('A name with a schema');
  if (cursor.at('(')) throw cursor.unsupported('A call after a dot');
  return { kind: 'column', table: first, name, start, end: name.end };
}

function parseParentheses(cursor: Cursor): Node {
  refuseSubquery(cursor);
  cursor.take();
  const inner = parseExpression(cursor);
  if (cursor.at(',')) throw cursor.unsupported('A row value such as (a, b)');
  cursor.expect(')');
  return inner;
}

function parseArray(cursor: Cursor): Node {
  const first = cursor.token;
  if (cursor.accept('ARRAY')) refuseSubquery(cursor);
  cursor.expect('[');
  const items = cursor.at(']') ? [] : cursor.list(parseExpression);
  if (cursor.at('FOR')) throw cursor.unsupported('A list comprehension');
  cursor.expect(']');
  return { kind: 'array', items, ...cursor.since(first) };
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

function parseCall(cursor: Cursor): Node {
  const name = cursor.take();
  refuseSubquery(cursor);
  cursor.take();
  const call = parseKeywordCall(cursor, name.key, name) ?? parseArguments(cursor, name.text, name);
  cursor.refuse(UNSUPPORTED_IN_CALL);
  cursor.expect(')');
  const filter = call.kind === 'call' ? parseFilter(cursor) : undefined;
  if (cursor.at('OVER')) throw cursor.unsupported('A window function (OVER)');
  if (cursor.at('WITHIN')) throw cursor.unsupported('WITHIN GROUP');
  return filter && call.kind === 'call' ? { ...call, filter } : call;
}

function parseFilter(cursor: Cursor): Node | undefined {
  if (!cursor.at('FILTER') || cursor.peek().key !== '(') return undefined;
  cursor.take();
  return cursor.parenthesized(() => {
    cursor.accept('WHERE');
    return parseExpression(cursor);
  });
}

function parseArguments(cursor: Cursor, written: string, { start, end }: Span): Node {
  const name = written.toLowerCase();
  if (cursor.at(')') || (name === 'count' && cursor.accept('*'))) return { kind: 'call', name, args: [], start, end };
  const distinct = !cursor.accept('ALL') && cursor.accept('DISTINCT');
  const args = cursor.list(parseExpression);
  if (args.length > MAX_ARGUMENTS) {
    throw cursor.source.error(
      { start },
      'LIMIT_EXCEEDED',
      `A call has more than the limit of ${MAX_ARGUMENTS} arguments.`,
    );
  }
  return { kind: 'call', name, args, distinct, start, end };
}

/** The calls that the standard writes with keywords between their arguments. */
function parseKeywordCall(cursor: Cursor, key: string, span: Span): Node | undefined {
  switch (key) {
    case 'CAST':
    case 'TRY_CAST': {
      const input = parseExpression(cursor);
      cursor.expect('AS');
      return {
        kind: 'cast',
        input,
        type: parseType(cursor).type,
        orNull: key === 'TRY_CAST',
        start: span.start,
        end: span.end,
      };
    }
    case 'EXTRACT': {
      const { text, start, end } = cursor.token.kind === 'string' ? cursor.take() : cursor.label('a part of a date');
      cursor.expect('FROM');
      return callNode('date_part', [{ kind: 'string', text, start, end }, parseExpression(cursor)], span);
    }
    case 'POSITION': {
      const part = parseOperand(cursor);
      cursor.expect('IN');
      return callNode('strpos', [parseExpression(cursor), part], span);
    }
    case 'SUBSTRING': {
      const args = cursor.list(parseExpression);
      if (cursor.accept('FROM')) args.push(parseExpression(cursor));
      else if (cursor.at('FOR')) args.push({ kind: 'number', text: '1', start: span.start, end: span.end });
      if (cursor.accept('FOR')) args.push(parseExpression(cursor));
      return callNode(key, args, span);
    }
    case 'TRIM': {
      const name = TRIMS.get(cursor.token.key);
      if (name) cursor.take();
      const args = cursor.at('FROM') ? [] : cursor.list(parseExpression);
      if (cursor.accept('FROM')) args.unshift(parseExpression(cursor));
      return callNode(name ?? key, args, span);
    }
    default:
      return undefined;
  }
}
