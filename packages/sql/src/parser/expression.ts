/**
 * Operators, by Pratt's method ("Top Down Operator Precedence", 1973) with PostgreSQL's precedence: an operand takes
 * the operators after it for as long as they bind more tightly than the one before it.
 */

import { listOf, VARCHAR } from '@ordinaldb/columns';
import type { Comparison } from '@ordinaldb/exec';
import type { Node } from '../ast.ts';
import type { Token } from '../lexer.ts';
import type { Span } from '../source.ts';
import { callNode } from './call.ts';
import { parseCastOf } from './cast.ts';
import { type Cursor, features } from './cursor.ts';
import { skipSchema } from './names.ts';
import { parseInParentheses, parsePrimary } from './primary.ts';

/** From the loosest to the tightest. */
const LEVELS = [
  'OR',
  'AND',
  '', // NOT before an operand
  'IS ISNULL NOTNULL',
  '= == <> != < <= > >=',
  'NOT BETWEEN IN LIKE ILIKE SIMILAR GLOB',
  '|| & | << >> ~ !~ ~* !~* ~~ !~~ ~~* !~~* ^@ && @> <@ -> ->> #> #>> ? <-> <=> OPERATOR',
  '+ -',
  '* / // %',
  '^ **',
  'AT',
  'COLLATE',
  '', // a sign
  ':: [ .',
];
const POWERS = new Map(
  LEVELS.flatMap((keys, level) => (keys ? keys.split(' ').map((key) => [key, level + 1] as const) : [])),
);
const powerOf = (key: string): number => POWERS.get(key) ?? 0;
const NOT_POWER = powerOf('AND') + 1;
const SIGN_POWER = powerOf('COLLATE') + 1;

const COMPARISONS: Record<string, Comparison> = {
  '=': '=',
  '==': '=',
  '<>': '<>',
  '!=': '<>',
  '<': '<',
  '<=': '<=',
  '>': '>',
  '>=': '>=',
};
const OPPOSITES: Record<Comparison, Comparison> = { '=': '<>', '<>': '=', '<': '>=', '<=': '>', '>': '<=', '>=': '<' };
const NEGATABLE = new Set(['BETWEEN', 'IN', 'LIKE', 'ILIKE', 'SIMILAR', 'GLOB']);

const UNSUPPORTED_OPERATORS = features({
  'A named argument': ':= =>',
});

export function parseExpression(cursor: Cursor): Node {
  return parseTighterThan(cursor, 0);
}

/** An expression that stops before a keyword operator such as IN. */
export function parseOperand(cursor: Cursor): Node {
  return parseTighterThan(cursor, powerOf('IN'));
}

function parseTighterThan(cursor: Cursor, power: number): Node {
  return cursor.nested(() => {
    let left = parsePrefix(cursor);
    while (nextPower(cursor) > power) left = parseInfix(cursor, left);
    cursor.refuse(UNSUPPORTED_OPERATORS);
    return left;
  });
}

/** AT and OPERATOR are names, unless what follows makes them operators. */
function nextPower(cursor: Cursor): number {
  const isName =
    (cursor.at('AT') && cursor.peek().key !== 'TIME') || (cursor.at('OPERATOR') && cursor.peek().key !== '(');
  return isName ? 0 : powerOf(cursor.token.key);
}

/** `OPERATOR(pg_catalog.~)` is `~`. */
function parseOperator(cursor: Cursor): Token {
  if (!cursor.accept('OPERATOR')) return cursor.take();
  return cursor.parenthesized(() => {
    skipSchema(cursor);
    if (cursor.token.kind !== 'symbol' || powerOf(cursor.token.key) === 0) throw cursor.unexpected('an operator');
    return cursor.take();
  });
}

/** Text is ordered by its bytes, which these collations ask for. */
function parseCollation(cursor: Cursor): void {
  skipSchema(cursor);
  if (!/^(default|c|posix|binary|ucs_basic)$/i.test(cursor.token.text))
    throw cursor.unsupported('COLLATE with any collation but "C"');
  cursor.take();
}

function parsePrefix(cursor: Cursor): Node {
  const { key, start, end } = cursor.token;
  if (cursor.accept('NOT')) return { kind: 'not', input: parseTighterThan(cursor, NOT_POWER), start, end };
  if (key !== '-' && key !== '+' && key !== '~') return parsePrimary(cursor);
  cursor.take();
  const input = parseTighterThan(cursor, key === '~' ? powerOf(key) : SIGN_POWER);
  // The least integer of a type has no positive twin, so a sign is part of its number.
  if (key === '-' && input.kind === 'number') {
    return { ...input, text: input.text.startsWith('-') ? input.text.slice(1) : `-${input.text}`, start };
  }
  return { kind: 'prefix', operator: key, input, start, end };
}

function not(input: Node): Node {
  return { kind: 'not', input, start: input.start, end: input.end };
}

function parseInfix(cursor: Cursor, left: Node): Node {
  const { key, start, end } = parseOperator(cursor);
  const span = { start, end };
  if (key in COMPARISONS) return parseComparison(cursor, left, COMPARISONS[key], span);
  switch (key) {
    case 'AND':
    case 'OR': {
      const operands = [left];
      do operands.push(parseTighterThan(cursor, powerOf(key)));
      while (cursor.accept(key));
      return { kind: key === 'AND' ? 'and' : 'or', operands, ...span };
    }
    case 'IS':
      return cursor.accept('NOT') ? not(parseIs(cursor, left, span)) : parseIs(cursor, left, span);
    case 'ISNULL':
      return { kind: 'is', input: left, value: null, ...span };
    case 'NOTNULL':
      return not({ kind: 'is', input: left, value: null, ...span });
    case 'NOT':
      if (cursor.accept('NULL')) return not({ kind: 'is', input: left, value: null, ...span });
      if (!NEGATABLE.has(cursor.token.key)) throw cursor.unexpected('BETWEEN, IN or LIKE');
      if ((cursor.at('LIKE') || cursor.at('ILIKE')) && atQuantifier(cursor, 1))
        return parseLikeAny(cursor, left, cursor.take().key, true, span);
      return not(parseInfix(cursor, left));
    case 'BETWEEN': {
      if (cursor.at('SYMMETRIC')) throw cursor.unsupported('BETWEEN SYMMETRIC');
      const low = parseOperand(cursor);
      cursor.expect('AND');
      return { kind: 'between', input: left, low, high: parseOperand(cursor), ...span };
    }
    case 'IN': {
      if (!cursor.at('(')) return callNode('contains', [parseOperand(cursor), left], span);
      // A list that a program made may be empty.
      const items = cursor.peek().key === ')' && cursor.accept('(', ')') ? [] : parseInParentheses(cursor);
      const [first] = items;
      return items.length === 1 && first.kind === 'subquery'
        ? { kind: 'anyRow', operator: '=', left, query: first.query, ...span }
        : { kind: 'in', input: left, items, ...span };
    }
    case 'AT':
      cursor.expect('TIME');
      cursor.expect('ZONE');
      return callNode('timezone', [parseTighterThan(cursor, powerOf(key)), left], span);
    case 'LIKE':
    case 'ILIKE': {
      if (atQuantifier(cursor, 0)) return parseLikeAny(cursor, left, key, false, span);
      const args = [left, parseOperand(cursor)];
      if (cursor.accept('ESCAPE')) args.push(parseOperand(cursor));
      return callNode(key, args, span);
    }
    case 'GLOB':
      return { kind: 'infix', operator: key, left, right: parseOperand(cursor), ...span };
    case '?': {
      // Where an operand is due it is a parameter, so `?|` and `?&` are two tokens.
      const suffix = cursor.token.start === end && (cursor.at('|') || cursor.at('&')) ? cursor.take().key : '';
      return { kind: 'infix', operator: key + suffix, left, right: parseTighterThan(cursor, powerOf(key)), ...span };
    }
    case 'SIMILAR':
      cursor.expect('TO');
      return callNode('regexp_full_match', [left, parseOperand(cursor)], span);
    case 'COLLATE':
      parseCollation(cursor);
      return left;
    case '::':
      return parseCastOf(cursor, left, false, span);
    case '.': {
      const name = cursor.label('a name');
      if (cursor.at('(')) throw cursor.unsupported('A call after a dot');
      return { kind: 'member', input: left, name, start: left.start, end: name.end };
    }
    case '[':
      return parseSubscript(cursor, left, span);
    default: {
      const right = parseTighterThan(cursor, powerOf(key));
      const operator = key.replace('!', '');
      const node: Node =
        operator === '~*'
          ? callNode('regexp_matches', [left, right, { kind: 'string', text: 'i', ...span }], span)
          : { kind: 'infix', operator, left, right, ...span };
      return key.startsWith('!') ? not(node) : node;
    }
  }
}

function atQuantifier(cursor: Cursor, ahead: 0 | 1): boolean {
  return (
    ['ANY', 'SOME', 'ALL'].includes((ahead ? cursor.peek() : cursor.token).key) && cursor.peek(ahead + 1).key === '('
  );
}

/** `ANY (patterns)` or `ALL (patterns)` after `[NOT] LIKE`. The NOT belongs to the test of each pattern. */
function parseLikeAny(cursor: Cursor, left: Node, name: string, isNegated: boolean, span: Span): Node {
  const all = cursor.take().key === 'ALL';
  const items = parseInParentheses(cursor);
  if (items[0].kind === 'subquery') throw cursor.unsupported(`${name} with ANY or ALL of a subquery`);
  const isOnePattern = items[0].kind === 'string' && !items[0].text.startsWith('{');
  const patterns: Node = items.length > 1 || isOnePattern ? { kind: 'array', items, ...span } : items[0];
  const test = (pattern: Node): Node => {
    const like = callNode(name, [left, pattern], span);
    return isNegated ? not(like) : like;
  };
  // Each pattern that is written out is compiled once, and can run on a column's dictionary.
  if (patterns.kind === 'array' && patterns.items.length > 1 && left.kind === 'column')
    return { kind: all ? 'and' : 'or', operands: patterns.items.map(test), ...span };
  const parameter = { text: `pattern of ${name}`, ...span };
  const outcomes = callNode(
    'list_transform',
    [
      { kind: 'cast', input: patterns, type: listOf(VARCHAR), orNull: false, ...span },
      { kind: 'lambda', parameters: [parameter], body: test({ kind: 'column', name: parameter, ...span }), ...span },
    ],
    span,
  );
  const any: Node = {
    kind: 'any',
    operator: '=',
    left: { kind: 'boolean', value: !all, ...span },
    right: outcomes,
    ...span,
  };
  // `= ANY` takes a NULL array for an empty one.
  const isGiven = not({ kind: 'is', input: patterns, value: null, ...span });
  return { kind: 'case', branches: [[isGiven, all ? not(any) : any]], ...span };
}

function parseComparison(cursor: Cursor, left: Node, operator: Comparison, span: Span): Node {
  const all = cursor.accept('ALL');
  if (all || cursor.accept('ANY') || cursor.accept('SOME')) {
    if (!cursor.at('(')) throw cursor.unexpected('"("');
    const right = parsePrimary(cursor);
    const test = { operator: all ? OPPOSITES[operator] : operator, left, ...span };
    const any: Node =
      right.kind === 'subquery' ? { kind: 'anyRow', query: right.query, ...test } : { kind: 'any', right, ...test };
    return all ? not(any) : any;
  }
  const right = parseTighterThan(cursor, powerOf('='));
  if (cursor.token.key in COMPARISONS) throw cursor.error('SYNTAX', 'Comparisons do not chain. Join them with AND.');
  return { kind: 'compare', operator, left, right, ...span };
}

function parseIs(cursor: Cursor, input: Node, span: Span): Node {
  if (cursor.accept('DISTINCT', 'FROM')) {
    return not({ kind: 'notDistinct', left: input, right: parseTighterThan(cursor, powerOf('IS')), ...span });
  }
  if (cursor.accept('NULL') || cursor.accept('UNKNOWN')) return { kind: 'is', input, value: null, ...span };
  if (cursor.at('TRUE') || cursor.at('FALSE'))
    return { kind: 'is', input, value: cursor.take().key === 'TRUE', ...span };
  throw cursor.unexpected('NULL, TRUE, FALSE or DISTINCT FROM');
}

/** `list[2]`, or the slice `list[2:3]` or `list[2:9:3]`. An end may be left out, or before a step be written as `-`. */
function parseSubscript(cursor: Cursor, list: Node, span: Span): Node {
  const number = (text: string): Node => ({ kind: 'number', text, ...span });
  const bound = (): Node | undefined => {
    if (cursor.at('-') && cursor.peek().key === ':') cursor.take();
    return cursor.at(':') || cursor.at(']') ? undefined : parseExpression(cursor);
  };
  const first = cursor.at(']') ? parseExpression(cursor) : bound();
  if (first && cursor.accept(']')) return callNode('list_extract', [list, first], span);
  if (!cursor.accept(':')) throw cursor.unexpected('"]"');
  const last = bound();
  const step = cursor.accept(':') ? bound() : undefined;
  const [start, end] = step?.kind === 'number' && step.text.startsWith('-') ? ['-1', '1'] : ['1', '-1'];
  cursor.expect(']');
  return callNode('list_slice', [list, first ?? number(start), last ?? number(end), ...(step ? [step] : [])], span);
}
