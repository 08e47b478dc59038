/** call := name ( [DISTINCT] args [ORDER BY ...] [IGNORE NULLS] ) [WITHIN GROUP ( ORDER BY ... )] [FILTER ( ... )] [OVER window] */

import type { Name, Node, NodeOf, Star } from '../ast.ts';
import { MAX_ARGUMENTS } from '../limits.ts';
import type { Span } from '../source.ts';
import { parseCastOf } from './cast.ts';
import type { Cursor } from './cursor.ts';
import { parseExpression, parseOperand } from './expression.ts';
import { parseOrdering } from './modifiers.ts';
import { atStar, parseStar } from './select.ts';
import { parseWindow } from './window.ts';

type Call = NodeOf<'call'>;

const TRIMS = new Map([
  ['BOTH', 'trim'],
  ['LEADING', 'ltrim'],
  ['TRAILING', 'rtrim'],
]);
/** The aggregates that take WITHIN GROUP, and their names when the sort key is their first argument. */
const ORDERED_SETS = new Map([
  ['percentile_cont', 'quantile_cont'],
  ['percentile_disc', 'quantile_disc'],
  ['mode', 'mode'],
]);

const TAKES_LAMBDA = /^(?:list_|array_)?(?:transform|apply|filter|reduce)$/;

export function callNode(name: string, args: readonly Node[], { start, end }: Span): Call {
  return { kind: 'call', name: name.toLowerCase(), args, start, end };
}

export function parseCall(cursor: Cursor): Node {
  const name = cursor.take();
  const written = cursor.parenthesized(
    () => parseKeywordCall(cursor, name.key, name) ?? parseArguments(cursor, callNode(name.text, [], name)),
  );
  if (written.kind !== 'call') return written;
  const call = cursor.at('WITHIN') && cursor.peek().key === 'GROUP' ? parseWithinGroup(cursor, written) : written;
  const ignoreNulls = parseNullTreatment(cursor) ?? call.ignoreNulls;
  const filter = parseFilter(cursor);
  return { ...call, ignoreNulls, filter, over: cursor.accept('OVER') ? parseWindow(cursor) : undefined };
}

export function parseColumns(cursor: Cursor): Node {
  const first = cursor.token;
  const unpacks = cursor.accept('*');
  cursor.take();
  cursor.source.hasColumnPatterns = true;
  const parseChoice = (): Node | Star =>
    atStar(cursor) ? parseStar(cursor) : (parseLambda(cursor, cursor.peek().key === '->') ?? parseExpression(cursor));
  return { kind: 'columns', choice: cursor.parenthesized(parseChoice), unpacks, ...cursor.since(first) };
}

function parseArguments(cursor: Cursor, call: Call): Call {
  if (cursor.at(')') || (call.name === 'count' && cursor.accept('*'))) return call;
  const distinct = !cursor.accept('ALL') && cursor.accept('DISTINCT');
  let count = 0;
  const args = cursor.list(
    () => parseLambda(cursor, count++ === 1 && TAKES_LAMBDA.test(call.name)) ?? parseExpression(cursor),
  );
  if (args.length > MAX_ARGUMENTS) {
    throw cursor.source.error(call, 'LIMIT_EXCEEDED', `A call has more than the limit of ${MAX_ARGUMENTS} arguments.`);
  }
  const orderBy = cursor.accept('ORDER', 'BY') ? cursor.list(parseOrdering) : undefined;
  return { ...call, args, distinct, orderBy, ignoreNulls: parseNullTreatment(cursor) };
}

/** `lambda x, i: body`. Where only a lambda can stand, also `x -> body` and `(x, i) -> body`: elsewhere that arrow reads JSON. */
function parseLambda(cursor: Cursor, allowsArrow: boolean): Node | undefined {
  const { start, end } = cursor.token;
  const names = (): Name[] => cursor.list(() => cursor.name('a parameter'));
  let parameters: Name[];
  if (cursor.at('LAMBDA') && cursor.peek().key !== ',' && [':', ','].includes(cursor.peek(2).key)) {
    cursor.take();
    parameters = names();
    cursor.expect(':');
  } else if (allowsArrow && (cursor.at('(') || cursor.peek().key === '->')) {
    parameters = cursor.at('(') ? cursor.parenthesized(names) : names();
    cursor.expect('->');
  } else {
    return undefined;
  }
  return { kind: 'lambda', parameters, body: parseExpression(cursor), start, end };
}

/** The rest of `[body FOR x IN list IF test]`. With a position, as in `FOR x, i`, that is the one in the whole list. */
export function parseComprehension(cursor: Cursor, body: Node): Node {
  const { start, end } = cursor.take();
  const parameters = cursor.list(() => cursor.name('a parameter'));
  const applied = (name: string, list: Node, inner: Node): Node =>
    callNode(name, [list, { kind: 'lambda', parameters, body: inner, start, end }], { start, end });
  cursor.expect('IN');
  const list = parseExpression(cursor);
  if (!cursor.accept('IF')) return applied('list_transform', list, body);
  const test = parseExpression(cursor);
  if (parameters.length === 1) return applied('list_transform', applied('list_filter', list, test), body);
  const only = (result: Node, otherwise?: Node): Node =>
    applied('list_transform', list, { kind: 'case', branches: [[test, result]], otherwise, start, end });
  const truth = (value: boolean): Node => ({ kind: 'boolean', value, start, end });
  return callNode('list_where', [only(body), only(truth(true), truth(false))], { start, end });
}

function parseNullTreatment(cursor: Cursor): boolean | undefined {
  if (!(cursor.at('IGNORE') || cursor.at('RESPECT')) || cursor.peek().key !== 'NULLS') return undefined;
  const ignores = cursor.take().key === 'IGNORE';
  cursor.take();
  return ignores;
}

function parseWithinGroup(cursor: Cursor, call: Call): Call {
  const name = ORDERED_SETS.get(call.name);
  if (!name) throw cursor.unsupported(`WITHIN GROUP after ${call.name}`);
  cursor.accept('WITHIN', 'GROUP', '(', 'ORDER', 'BY');
  const ordering = parseOrdering(cursor);
  cursor.expect(')');
  const args = [ordering.key, ...call.args];
  if (!ordering.descending) return { ...call, name, args };
  return name === 'mode' ? { ...call, args, orderBy: [ordering] } : { ...call, name: `${name}_desc`, args };
}

function parseFilter(cursor: Cursor): Node | undefined {
  if (!cursor.at('FILTER') || cursor.peek().key !== '(') return undefined;
  cursor.take();
  return cursor.parenthesized(() => {
    cursor.accept('WHERE');
    return parseExpression(cursor);
  });
}

/** The calls that the standard writes with keywords between their arguments. */
function parseKeywordCall(cursor: Cursor, key: string, span: Span): Node | undefined {
  switch (key) {
    case 'CAST':
    case 'TRY_CAST': {
      const input = parseExpression(cursor);
      cursor.expect('AS');
      return parseCastOf(cursor, input, key === 'TRY_CAST', span);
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
    case 'OVERLAY': {
      const args = cursor.list(parseExpression);
      for (const word of ['PLACING', 'FROM', 'FOR']) if (cursor.accept(word)) args.push(parseExpression(cursor));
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
