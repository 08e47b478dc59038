/**
 * window := name | ( [name] [PARTITION BY ...] [ORDER BY ...] [frame] )
 * frame  := (ROWS | RANGE | GROUPS) (bound | BETWEEN bound AND bound) [EXCLUDE (CURRENT ROW | GROUP | TIES | NO OTHERS)]
 */

import type { Bound, Frame, Name, Window } from '../ast.ts';
import type { Cursor } from './cursor.ts';
import { parseExpression, parseOperand } from './expression.ts';
import { parseOrdering } from './modifiers.ts';

const UNITS = new Set(['ROWS', 'RANGE', 'GROUPS']);
const CURRENT_ROW: Bound = { kind: 'current' };
/** Where a bound lies from the current row. */
const SIDES = { preceding: -1, current: 0, following: 1, unbounded: Number.NaN };

export function parseNamedWindow(cursor: Cursor): { name: Name; window: Window } {
  const name = cursor.name('the name of a window');
  cursor.expect('AS');
  return { name, window: cursor.parenthesized(parseClauses) };
}

export function parseWindow(cursor: Cursor): Window {
  return cursor.at('(') ? cursor.parenthesized(parseClauses) : { base: cursor.name('a window') };
}

function parseClauses(cursor: Cursor): Window {
  const base = cursor.atName() && !cursor.at('PARTITION') && !UNITS.has(cursor.token.key) ? cursor.take() : undefined;
  const partition = cursor.accept('PARTITION', 'BY') ? cursor.list(parseExpression) : undefined;
  const orderBy = cursor.accept('ORDER', 'BY') ? cursor.list(parseOrdering) : undefined;
  return { base, partition, orderBy, frame: UNITS.has(cursor.token.key) ? parseFrame(cursor) : undefined };
}

function parseFrame(cursor: Cursor): Frame {
  const first = cursor.take();
  const hasEnd = cursor.accept('BETWEEN');
  const start = parseBound(cursor, 'PRECEDING');
  if (hasEnd) cursor.expect('AND');
  const end = hasEnd ? parseBound(cursor, 'FOLLOWING') : CURRENT_ROW;
  if (SIDES[start.kind] > SIDES[end.kind])
    throw cursor.source.error(first, 'SYNTAX', 'This frame ends before it starts.');
  return { unit: first.key.toLowerCase() as Frame['unit'], start, end, exclude: parseExclusion(cursor) };
}

function parseExclusion(cursor: Cursor): Frame['exclude'] {
  if (!cursor.accept('EXCLUDE') || cursor.accept('NO', 'OTHERS')) return undefined;
  if (cursor.accept('CURRENT', 'ROW')) return 'current row';
  if (cursor.accept('GROUP')) return 'group';
  if (cursor.accept('TIES')) return 'ties';
  throw cursor.unexpected('CURRENT ROW, GROUP, TIES or NO OTHERS');
}

function parseBound(cursor: Cursor, unboundedSide: string): Bound {
  if (cursor.accept('UNBOUNDED', unboundedSide)) return { kind: 'unbounded' };
  if (cursor.accept('CURRENT', 'ROW')) return CURRENT_ROW;
  const distance = parseOperand(cursor);
  if (cursor.accept('PRECEDING')) return { kind: 'preceding', distance };
  if (cursor.accept('FOLLOWING')) return { kind: 'following', distance };
  throw cursor.unexpected('PRECEDING or FOLLOWING');
}
