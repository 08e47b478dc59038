/**
 * ASOF JOIN, as one sort of both sides together: each left row takes the last right row before it. So it costs
 * O(n log n) however many rows share a key.
 *
 *   time   1  2  4  5  5
 *   side   R  L  R  R  L      the left rows at 2 and 5 take the right rows at 1 and 5
 */

import {
  and,
  asEquality,
  type Column,
  type Comparison,
  caseOf,
  columnsOf,
  conjunctsOf,
  constant,
  type Expression,
  isNull,
  newColumn,
  not,
  outputOf,
  type Plan,
  TRUE,
  type WindowCall,
} from '@ordinaldb/exec';
import { OrdinalError } from '@ordinaldb/runtime';
import type { Join } from '../ast.ts';
import { filtered } from './relation.ts';

const MIRRORED: Partial<Record<Comparison, Comparison>> = { '<': '>', '<=': '>=', '>': '<', '>=': '<=' };
const SO_FAR = { unit: 'rows', start: { kind: 'unbounded' }, end: { kind: 'current' } } as const;

/** A value of each side. */
type Pair = readonly [left: Expression, right: Expression];

function takeApart(condition: Expression, left: Plan, right: Plan) {
  const [leftIds, rightIds] = [left, right].map((side) => new Set(outputOf(side).map(({ id }) => id)));
  const isOf = (ids: typeof leftIds, value: Expression): boolean => columnsOf([value]).every(({ id }) => ids.has(id));
  const keys: { pair: Pair; nullSafe: boolean }[] = [];
  const bounds: { pair: Pair; operator: Comparison }[] = [];
  const [leftTests, rightTests]: Expression[][] = [[], []];
  for (const test of conjunctsOf(condition)) {
    const ownTests = isOf(rightIds, test) ? rightTests : isOf(leftIds, test) ? leftTests : undefined;
    if (ownTests?.push(test)) continue;
    const equality = asEquality(test);
    const operator = test.kind === 'compare' && test.operator in MIRRORED ? test.operator : undefined;
    const [a, b] = equality ? [equality.left, equality.right] : test.args;
    const isCompared = equality || operator;
    const isForward = isCompared && isOf(leftIds, a) && isOf(rightIds, b);
    if (!isForward && !(isCompared && isOf(leftIds, b) && isOf(rightIds, a)))
      throw new OrdinalError(
        'UNSUPPORTED',
        'ASOF JOIN supports only conditions that read one side, or compare one with the other.',
      );
    const pair: Pair = isForward ? [a, b] : [b, a];
    if (operator) bounds.push({ pair, operator: isForward ? operator : (MIRRORED[operator] as Comparison) });
    else keys.push({ pair, nullSafe: equality?.nullSafe ?? false });
  }
  if (bounds.length !== 1)
    throw new OrdinalError('SYNTAX', 'ASOF JOIN needs exactly one comparison with <, <=, > or >=.');
  const [{ pair, operator }] = bounds;
  // A left row that fails a test of its own has no time, and so no match.
  const time = leftTests.length > 0 ? caseOf([[and(leftTests), pair[0]]], constant(null, pair[0].type)) : pair[0];
  return { keys, times: [time, pair[1]] as Pair, operator, rightTests };
}

export function asOfJoin(type: Join['type'], left: Plan, right: Plan, condition: Expression): Plan {
  if (type === 'right' || type === 'full')
    throw new OrdinalError('UNSUPPORTED', `ASOF ${type.toUpperCase()} JOIN is not supported.`);
  const { keys, times, operator, rightTests } = takeApart(condition, left, right);
  const pairs: [Column, Pair][] = [];
  const merged = (name: string, pair: Pair): Column => pairs[pairs.push([newColumn(name, pair[0].type), pair]) - 1][0];
  const ofRight = (value: Expression): Column => merged('right', [constant(null, value.type), value]);
  const partition = keys.map(({ pair }) => merged('key', pair));
  const [time, isRight] = [merged('time', times), ofRight(TRUE)];
  const lefts = outputOf(left).map((column) => ({
    column,
    value: merged(column.name, [column, constant(null, column.type)]),
  }));

  const calls: WindowCall[] = [];
  const latest = (value: Column): Column => {
    const column = newColumn('latest', value.type);
    calls.push({ column, name: 'last_value', args: [value], frame: SO_FAR, ignoreNulls: true });
    return column;
  };
  const isMatched = not(isNull(latest(isRight)));
  // The last value that is not NULL is the last right row's, unless that row has NULL.
  const rights = outputOf(right).map((column) => ({
    column,
    value: caseOf([[latest(ofRight(isNull(column))), constant(null, column.type)]], latest(ofRight(column))),
  }));

  const needed = [times, ...keys.filter(({ nullSafe }) => !nullSafe).map(({ pair }) => pair)];
  const sides = [left, filtered(right, and([...needed.map(([, value]) => not(isNull(value))), ...rightTests]))];
  const inputs = sides.map(
    (input, side): Plan => ({
      kind: 'project',
      input,
      assignments: pairs.map(([column, pair]) => ({ column, value: pair[side] })),
    }),
  );
  const order = [
    { column: time, descending: operator[0] === '<', nullsFirst: true },
    // At one time, the left rows come first if that does not count as a match.
    { column: isRight, descending: false, nullsFirst: !operator.endsWith('=') },
  ];
  const input: Plan = { kind: 'union', inputs, columns: pairs.map(([column]) => column) };
  const test = { left: TRUE, inner: isMatched, semi: isMatched, anti: not(isMatched) }[type];
  const rows = filtered({ kind: 'window', input, partition, keys: order, calls }, and([isNull(isRight), test]));
  return { kind: 'project', input: rows, assignments: [...lefts, ...rights] };
}
