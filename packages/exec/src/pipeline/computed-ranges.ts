/** The range of an expression's exact results, from those of its columns. It lets a computed key address an array. */

import { type DataType, greater, isBig, isFloating, isNumeric, isTemporal, lesser, zoneOf } from '@ordinaldb/columns';
import { OrdinalError } from '@ordinaldb/runtime';
import { evaluateConstant } from '../expression/constant.ts';
import { scalarFunction } from '../functions/scalar/catalog.ts';
import type { Domain } from '../operators/aggregate/keys.ts';
import { type Call, type Cast, constant, type Expression } from '../plan/expression.ts';
import {
  type ColumnStatistics,
  commonStatistics,
  OPEN,
  rangeOf,
  type StatisticsByColumn,
  statisticsOfValue,
} from './column-statistics.ts';

/** Working a range out costs about as much as grouping so many rows. */
const LEAST_ROWS = 50_000;

const isExactNumber = (type: DataType): boolean => isNumeric(type) && !isFloating(type);
/** Clocks go back in a zone, so a later instant can show an earlier time. */
const isSteadyTime = (type: DataType): boolean => isTemporal(type) && zoneOf(type) === undefined;
const isOrdered = (type: DataType): boolean => isExactNumber(type) || isSteadyTime(type);

/** As `statisticsOfValue`, but it also sees through calls, if there are rows enough for that to pay. */
export function statisticsOfResult(
  statistics: StatisticsByColumn,
  value: Expression,
  rowCount: number,
): ColumnStatistics {
  const known = statisticsOfValue(statistics, value);
  return known.kind === 'open' && rowCount >= LEAST_ROWS ? computed(statistics, value) : known;
}

function computed(statistics: StatisticsByColumn, value: Expression): ColumnStatistics {
  if (!isOrdered(value.type)) return OPEN;
  switch (value.kind) {
    case 'case':
      return value.args
        .filter((_, index) => index % 2 === 1 || index === value.args.length - 1)
        .map((result) => computed(statistics, result))
        .reduce(commonStatistics);
    case 'cast': {
      const [{ type }] = value.args;
      return [isExactNumber, isSteadyTime].some((is) => is(type) && is(value.type))
        ? atCorners(statistics, value)
        : OPEN;
    }
    case 'call': {
      const bounds = scalarFunction(value.name)?.bounds?.(value);
      if (!bounds) return OPEN;
      if ('least' in bounds) return rangeOf(BigInt(bounds.least), BigInt(bounds.greatest));
      const range = atCorners(statistics, value);
      return range.kind === 'range' && bounds.step ? { ...range, step: BigInt(bounds.step) } : range;
    }
    default:
      return statisticsOfValue(statistics, value);
  }
}

/** What is monotonic in each operand has its extremes where each operand has one of its own. */
function atCorners(statistics: StatisticsByColumn, value: Call | Cast): Domain {
  let corners: Expression[][] = [[]];
  for (const arg of value.args) {
    const ends = arg.kind === 'constant' ? [arg] : endsOf(computed(statistics, arg), arg.type);
    corners = corners.flatMap((args) => ends.map((end) => [...args, end]));
  }
  try {
    const results = corners.map((args) => evaluateConstant({ ...value, args }) as number | bigint | null);
    if (results.length === 0 || results.includes(null)) return OPEN;
    const integers = (results as (number | bigint)[]).map(BigInt);
    return rangeOf(integers.reduce(lesser), integers.reduce(greater));
  } catch (error) {
    // Perhaps no row has that corner.
    if (error instanceof OrdinalError) return OPEN;
    throw error;
  }
}

function endsOf(known: ColumnStatistics, type: DataType): Expression[] {
  if (known.kind !== 'range') return [];
  return [known.least, known.greatest].map((end) => constant(isBig(type) ? end : Number(end), type));
}
