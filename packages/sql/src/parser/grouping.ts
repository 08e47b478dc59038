/**
 * GROUP BY, written out as grouping sets. Each element stands for some sets, and a list of elements for their product:
 *
 *   a, ROLLUP (b, c)    =>    (a, b, c), (a, b), (a)
 */

import type { GroupingSet, Node, Select } from '../ast.ts';
import { MAX_ARGUMENTS, MAX_GROUPING_SETS } from '../limits.ts';
import type { Cursor } from './cursor.ts';
import { parseExpression } from './expression.ts';

export function parseGroupBy(cursor: Cursor): Select['groupBy'] {
  return cursor.accept('ALL') ? 'all' : product(cursor, () => parseElement(cursor));
}

function checkCount(cursor: Cursor, setCount: number): void {
  if (setCount <= MAX_GROUPING_SETS) return;
  throw cursor.error('LIMIT_EXCEEDED', `GROUP BY has more than the limit of ${MAX_GROUPING_SETS} grouping sets.`);
}

function joined(cursor: Cursor, left: GroupingSet, right: GroupingSet): GroupingSet {
  if (left.length + right.length <= MAX_ARGUMENTS) return [...left, ...right];
  throw cursor.error('LIMIT_EXCEEDED', `GROUP BY has more than the limit of ${MAX_ARGUMENTS} keys.`);
}

/** Takes a list of factors, and gives each way of choosing one set from each. */
function product(cursor: Cursor, parseFactor: () => readonly GroupingSet[]): GroupingSet[] {
  let sets: GroupingSet[] = [[]];
  cursor.list(() => {
    const factor = parseFactor();
    checkCount(cursor, sets.length * factor.length);
    sets = sets.flatMap((set) => factor.map((other) => joined(cursor, set, other)));
  });
  return sets;
}

function parseElement(cursor: Cursor): GroupingSet[] {
  const next = cursor.peek().key;
  if (next === '(' && cursor.accept('CUBE'))
    return cursor.parenthesized(() => product(cursor, () => [parseKeys(cursor), []]));
  if (next === '(' && cursor.accept('ROLLUP')) return cursor.parenthesized(parseRollup);
  if (next === 'SETS' && cursor.accept('GROUPING', 'SETS')) return cursor.nested(() => cursor.parenthesized(parseSets));
  return [parseKeys(cursor)];
}

function parseRollup(cursor: Cursor): GroupingSet[] {
  const sets: GroupingSet[] = [[]];
  cursor.list(() => checkCount(cursor, sets.unshift(joined(cursor, sets[0], parseKeys(cursor)))));
  return sets;
}

function parseSets(cursor: Cursor): GroupingSet[] {
  const sets: GroupingSet[] = [];
  cursor.list(() => checkCount(cursor, sets.push(...parseElement(cursor))));
  return sets;
}

/** One key, or any number in parentheses. */
function parseKeys(cursor: Cursor): readonly Node[] {
  if (cursor.peek().key === ')' && cursor.accept('(', ')')) return [];
  const key = parseExpression(cursor);
  return key.kind === 'row' ? key.items : [key];
}
