/** The share of rows that a test keeps, supposing that values are spread evenly and columns are independent. */

import { type ColumnId, type Comparison, conjunctsOf, type Expression } from '../../plan/expression.ts';
import { asEquality } from '../../plan/join.ts';

export interface ColumnEstimate {
  readonly distinct: number;
  readonly nullShare: number;
  /** Of an exact type, in its own units. */
  readonly range?: readonly [least: number, greatest: number];
}

export type ColumnEstimates = ReadonlyMap<ColumnId, ColumnEstimate>;

/** For tests of which statistics say nothing. */
const UNKNOWN_EQUALITY = 0.1;
const UNKNOWN_TEST = 1 / 3;

/** What is known of a column, also through a cast. */
export function estimateOf(value: Expression, columns: ColumnEstimates): ColumnEstimate | undefined {
  if (value.kind === 'column') return columns.get(value.id);
  if (value.kind === 'constant') return { distinct: 1, nullShare: value.value === null ? 1 : 0 };
  const inputs = value.args.filter(({ kind }) => kind !== 'constant');
  const only = inputs.length === 1 ? estimateOf(inputs[0], columns) : undefined;
  return only && { ...only, range: undefined };
}

/** Each test narrows its column for the next, so that the two ends of a BETWEEN count as one range. */
export function applyTest(
  predicate: Expression | undefined,
  before: ColumnEstimates,
): { share: number; columns: ColumnEstimates } {
  const columns = new Map(before);
  let share = 1;
  for (const test of conjunctsOf(predicate)) {
    const [tested] = (isListOfOr(test) ? test.args[0] : test).args;
    const known = tested?.kind === 'column' ? columns.get(tested.id) : undefined;
    const after = known && narrow(known, test);
    if (tested?.kind === 'column' && known && after) {
      share *= ((1 - known.nullShare) * after.distinct) / known.distinct;
      columns.set(tested.id, after);
    } else share *= shareOf(test, columns);
  }
  return { share, columns };
}

/** x = 1 OR x IN (2, 3) */
function isListOfOr({ kind, args }: Expression): boolean {
  const listed = (arm: Expression): ColumnId | undefined => {
    const isList =
      arm.kind === 'in' || (arm.kind === 'compare' && arm.operator === '=' && arm.args[1].kind === 'constant');
    return isList && arm.args[0].kind === 'column' ? arm.args[0].id : undefined;
  };
  return kind === 'or' && listed(args[0]) !== undefined && args.every((arm) => listed(arm) === listed(args[0]));
}

function narrow(column: ColumnEstimate, test: Expression): ColumnEstimate | undefined {
  const keeping = (count: number, range = column.range): ColumnEstimate => ({
    distinct: Math.max(1, Math.min(column.distinct, count)),
    nullShare: 0,
    range,
  });
  if (test.kind === 'in') return keeping(test.values.length);
  if (isListOfOr(test))
    return keeping(test.args.reduce((sum, arm) => sum + (arm.kind === 'in' ? arm.values.length : 1), 0));
  if (test.kind !== 'compare' || test.args[1].kind !== 'constant') return undefined;
  if (test.operator === '=') return keeping(1);
  if (test.operator === '<>') return keeping(column.distinct - 1);
  if (!column.range) return undefined;
  const [least, greatest] = clip(column.range, test.operator, Number(test.args[1].value));
  return keeping((column.distinct * (greatest - least + 1)) / (column.range[1] - column.range[0] + 1), [
    least,
    Math.max(least, greatest),
  ]);
}

function clip([least, greatest]: readonly [number, number], operator: Comparison, bound: number): [number, number] {
  if (operator === '<' || operator === '<=') return [least, Math.min(greatest, operator === '<' ? bound - 1 : bound)];
  return [Math.max(least, operator === '>' ? bound + 1 : bound), greatest];
}

function shareOf(test: Expression, columns: ColumnEstimates): number {
  const equality = asEquality(test);
  if (equality) {
    const counts = [equality.left, equality.right].map(
      (side) => estimateOf(side, columns)?.distinct ?? 1 / UNKNOWN_EQUALITY,
    );
    return 1 / Math.max(...counts);
  }
  switch (test.kind) {
    case 'or':
      return Math.min(
        1,
        test.args.reduce((sum, arm) => sum + applyTest(arm, columns).share, 0),
      );
    case 'not':
      return Math.max(UNKNOWN_EQUALITY, 1 - applyTest(test.args[0], columns).share);
    case 'isTrue':
      return applyTest(test.args[0], columns).share;
    case 'isNull':
      return estimateOf(test.args[0], columns)?.nullShare || UNKNOWN_EQUALITY;
    case 'compare':
      return test.operator === '<>' ? 1 - UNKNOWN_EQUALITY : UNKNOWN_TEST;
    case 'constant':
      return Number(test.value === true);
    case 'call':
      return UNKNOWN_EQUALITY;
    default:
      return UNKNOWN_TEST;
  }
}
