/** Exact quantiles and modes. A quantile of a group is found by selection, in time that grows as its rows do. */

import {
  BIGINT,
  type DataType,
  DOUBLE,
  type Flat,
  flatten,
  intervalLength,
  isFloating,
  isInteger,
  isNumeric,
  listOf,
  MAX_PRECISION,
  type Vector,
  valuesOf,
  vectorOf,
  withNulls,
} from '@ordinaldb/columns';
import { OrdinalError, type Workspace } from '@ordinaldb/runtime';
import { type Constant, caseOf, cast, constant, type Expression, isNull } from '../../plan/expression.ts';
import type { AggregateCall } from '../../plan/plan.ts';
import { coerce, coercesTo } from '../coercion.ts';
import { call } from '../scalar/catalog.ts';
import { areDisjoint, asVector, doubles, emptyRanges, numbersOf, pick, type Ranges, rank } from './arrays.ts';
import { type AggregateFunction, type Bind, type Compute, choosing, constantOf } from './definition.ts';
import { commonestRows, rowsAtPlace } from './order-statistics.ts';
import { asIntegers, sortKeysOf } from './sort-keys.ts';
import { asTime, intervalOfLength, normalized } from './times.ts';

/** Where a quantile stands among so many sorted values, from 0. It may be between two. */
type Place = (count: number) => number;

/** For each range, the values on both sides of a place, and how far it is from the one to the other. */
interface Neighbours {
  readonly lows: Vector;
  readonly highs: Vector;
  readonly parts: Float64Array;
}

/** A negative fraction, which only a discrete quantile has, counts from the greatest value. */
function placeOf({ name, second, parameter = second as Constant }: AggregateCall): Place {
  const fraction = parameter.value as number;
  if (name.endsWith('cont')) return (count) => (count - 1) * fraction;
  const rowsUpTo = (count: number): number => Math.max(1, count - Math.floor(count - count * Math.abs(fraction)));
  return fraction < 0 ? (count) => count - rowsUpTo(count) : (count) => rowsUpTo(count) - 1;
}

function neighbours(space: Workspace, values: Vector, ranges: Ranges, place: Place): Neighbours {
  const { starts, ends } = ranges;
  const parts = doubles(space, starts.length);
  for (let range = 0; range < parts.length; range++) parts[range] = place(ends[range] - starts[range]) % 1;
  if (!areDisjoint(ranges)) {
    const ranking = rank(space, values);
    const side = (round: (place: number) => number): Vector =>
      pick(
        space,
        values,
        rowsAtPlace(space, ranking, ranges, (count) => round(place(count))),
      );
    const lows = side(Math.floor);
    return { lows, highs: parts.some((part) => part > 0) ? side(Math.ceil) : lows, parts };
  }
  const { keys, valuesOf } = sortKeysOf(space, values);
  const [lows, highs] = [0, 1].map(() => doubles(space, parts.length).fill(Number.NaN));
  const pair = doubles(space, 2);
  for (let range = 0; range < parts.length; range++) {
    const count = ends[range] - starts[range];
    if (count === 0) continue;
    space.kernels.selectPair(keys.byteOffset + 8 * starts[range], count, Math.floor(place(count)), pair.byteOffset);
    lows[range] = pair[0];
    highs[range] = pair[parts[range] > 0 ? 1 : 0];
  }
  return { lows: valuesOf(lows), highs: valuesOf(highs), parts };
}

/** The same, where each value stands for so many rows. Ranges do not overlap. */
function weightedNeighbours(
  space: Workspace,
  [values, counts]: readonly Vector[],
  ranges: Ranges,
  place: Place,
): Neighbours {
  const { starts, ends } = ranges;
  const { keys, valuesOf } = sortKeysOf(space, values);
  const weights = doubles(space, keys.length);
  weights.set(numbersOf(space, counts).values);
  const [lows, highs, parts] = [0, 1, 2].map(() => doubles(space, starts.length).fill(Number.NaN));
  for (let range = 0; range < parts.length; range++) {
    let total = 0;
    for (let row = starts[range]; row < ends[range]; row++) total += weights[row];
    if (total === 0) continue;
    const at = place(total);
    parts[range] = at % 1;
    lows[range] = selectWeighted(keys, weights, starts[range], ends[range], Math.floor(at));
    highs[range] = at % 1 ? selectWeighted(keys, weights, starts[range], ends[range], Math.ceil(at)) : lows[range];
  }
  return { lows: valuesOf(lows), highs: valuesOf(highs), parts };
}

/** The key with `place` of the weight before it. It reorders both arrays. */
function selectWeighted(keys: Float64Array, weights: Float64Array, start: number, stop: number, place: number): number {
  for (let [first, end, left] = [start, stop, place]; ; ) {
    const pivot = keys[first + Math.floor(Math.random() * (end - first))];
    let [less, greater, lessWeight, equalWeight] = [first, end, 0, 0];
    for (let row = first; row < greater; ) {
      const key = keys[row];
      const weight = weights[row];
      const other = key < pivot ? less++ : key > pivot ? --greater : row;
      keys[row] = keys[other];
      weights[row] = weights[other];
      keys[other] = key;
      weights[other] = weight;
      if (key < pivot) lessWeight += weight;
      else if (key === pivot) equalWeight += weight;
      if (key <= pivot) row++;
    }
    if (left < lessWeight) end = less;
    else if (left < lessWeight + equalWeight) return pivot;
    else [first, left] = [greater, left - lessWeight - equalWeight];
  }
}

/** As in DuckDB, a DECIMAL is cut off at its scale, and a time is rounded. */
function interpolate(
  space: Workspace,
  { lows, highs, parts }: Neighbours,
  { argument, column }: AggregateCall,
): Vector {
  if (isFloating(column.type)) {
    const [below, above] = [numbersOf(space, lows).values, numbersOf(space, highs).values];
    const results = doubles(space, parts.length);
    for (let range = 0; range < parts.length; range++) {
      const [low, high, part] = [below[range], above[range], parts[range]];
      results[range] = low === high || part === 0 ? low : low * (1 - part) + high * part;
    }
    return asVector(results, flatten(space, lows).nulls);
  }
  const type = argument?.type as DataType;
  const [below, above] = [lows, highs].map((side) => valuesOf(space, side, type) as (bigint | null)[]);
  const between = (low: bigint, high: bigint, part: number): bigint => {
    const scaled = low * WHOLE + (high - low) * BigInt(Math.round(part * Number(WHOLE)));
    return (type.kind === 'decimal' ? scaled : scaled + (scaled < 0n ? -WHOLE : WHOLE) / 2n) / WHOLE;
  };
  const results = below.map((low, range) => {
    const [high, part] = [above[range] as bigint, parts[range]];
    if (low === null || low === high || part === 0) return low;
    if (type.kind !== 'interval') return between(low, high, part);
    return intervalOfLength(between(intervalLength(low), intervalLength(high), part));
  });
  return vectorOf(space, results, type);
}

/** The part of the way from one exact value to the next is taken to this many places, so that 0.1 is a tenth. */
const WHOLE = 10n ** 12n;

/** The median of the distances from the median. */
function deviations(space: Workspace, [values]: readonly Vector[], ranges: Ranges, { column }: AggregateCall): Vector {
  const { starts, ends } = ranges;
  const numbers = numbersOf(space, values).values;
  const [keys, pair, results] = [numbers.length, 2, starts.length].map((length) => doubles(space, length));
  const isExact = !isFloating(column.type);
  const median = (count: number): number => {
    space.kernels.selectPair(keys.byteOffset, count, (count - 1) >> 1, pair.byteOffset);
    const middle = count % 2 === 1 || pair[0] === pair[1] ? pair[0] : pair[0] / 2 + pair[1] / 2;
    return isExact ? Math.trunc(middle) : middle;
  };
  // A NaN, such as the distance between two infinities, sorts last.
  const ordered = (value: number): number => (Number.isNaN(value) ? Number.POSITIVE_INFINITY : value);
  for (let range = 0; range < results.length; range++) {
    const [start, count] = [starts[range], ends[range] - starts[range]];
    if (count === 0) continue;
    if (count > 1024) space.checkStop();
    for (let row = 0; row < count; row++) keys[row] = ordered(numbers[start + row]);
    const middle = median(count);
    for (let row = 0; row < count; row++) keys[row] = ordered(Math.abs(keys[row] - middle));
    results[range] = median(count);
  }
  return withNulls(
    space,
    (isExact ? asIntegers(space, results) : asVector(results)) as Flat,
    emptyRanges(space, ranges),
  );
}

/** A DECIMAL that can have a fraction, or more digits than a DOUBLE, stays one. The type of sums of BIGINTs does not. */
function staysDecimal(type: DataType): boolean {
  return type.kind === 'decimal' && (type.scale > 0 || (type.precision > 15 && type.precision < MAX_PRECISION));
}

type Pick = (value: Expression, fraction: Expression, compute: Compute) => Expression | false;

const interpolated: Pick = (value, fraction, compute) => {
  const between = (operand: Expression, type = operand.type): Expression =>
    compute({ name: 'quantile_cont', args: [operand, fraction], type });
  const { type } = value;
  const time = asTime(value);
  if (time) return between(time);
  if (staysDecimal(type)) return between(value);
  if (isInteger(type)) return between(value, DOUBLE);
  return isNumeric(type) && coerce(between(coerce(value, DOUBLE)), type.kind === 'float' ? type : DOUBLE);
};

const discrete: Pick = (value, fraction, compute) =>
  compute({ name: 'quantile_disc', args: [value, fraction], type: value.type });

/** Takes a fraction, or an array of them for an array of results. `planned` gives the fraction that a plan has for each. */
function quantile(pick: Pick, planned = (fraction: number) => fraction): Bind {
  return (args, compute) => {
    const [value, written] = args;
    const type = args.length === 2 && [DOUBLE, listOf(DOUBLE)].find((each) => coercesTo(written, each));
    if (!type) return undefined;
    const results = [constantOf(written, type, 'The fraction of a quantile')].flat().map((fraction) => {
      if (typeof fraction === 'number' && fraction >= 0 && fraction <= 1)
        return pick(value, constant(planned(fraction), DOUBLE), compute);
      throw new OrdinalError('BAD_ARGUMENT', `The fraction of a quantile must be from 0 to 1, not ${fraction}.`);
    });
    if (!results.every((result) => result !== false)) return undefined;
    if (type === DOUBLE) return results[0];
    const list = call('list_value', results);
    return results.length > 0 && caseOf([[isNull(results[0]), constant(null, list.type)]], list);
  };
}

const ofCounts: AggregateFunction['ofCounts'] = ({ name, column, second }, value, count) => ({
  name: `weighted_${name}`,
  column,
  argument: value,
  second: count,
  parameter: second as Constant,
});

const HALF = constant(0.5, DOUBLE);

export const QUANTILES: readonly AggregateFunction[] = [
  {
    names: ['quantile_cont'],
    signatures: [['number', 'fraction']],
    bind: quantile(interpolated),
    takesConstant: true,
    ofRanges: (space, [values], ranges, call) =>
      interpolate(space, neighbours(space, values, ranges, placeOf(call)), call),
    ofCounts,
  },
  {
    names: ['quantile_disc', 'quantile', 'approx_quantile', 'reservoir_quantile'],
    signatures: [['any', 'fraction']],
    bind: quantile(discrete),
    takesConstant: true,
    ofRanges: (space, [values], ranges, call) => neighbours(space, values, ranges, placeOf(call)).lows,
    ofCounts,
  },
  // These two stand for WITHIN GROUP (ORDER BY x DESC). The rounding makes 1 - 0.9 a tenth.
  {
    names: ['quantile_cont_desc'],
    signatures: [],
    bind: quantile(interpolated, (fraction) => Number((1 - fraction).toFixed(15))),
  },
  { names: ['quantile_disc_desc'], signatures: [], bind: quantile(discrete, (fraction) => -fraction || 1) },
  {
    names: ['weighted_quantile_cont'],
    signatures: [],
    ofRanges: (space, args, ranges, call) =>
      interpolate(space, weightedNeighbours(space, args, ranges, placeOf(call)), call),
  },
  {
    names: ['weighted_quantile_disc'],
    signatures: [],
    ofRanges: (space, args, ranges, call) => weightedNeighbours(space, args, ranges, placeOf(call)).lows,
  },
  {
    names: ['median'],
    signatures: [['any']],
    bind: (args, compute) =>
      args.length === 1 && (interpolated(args[0], HALF, compute) || discrete(args[0], HALF, compute)),
  },
  {
    names: ['mad'],
    signatures: [['number']],
    bind([value, ...rest], compute) {
      if (!value || rest.length > 0) return false;
      const time = asTime(value);
      if (time && time.type.kind !== 'interval') {
        const micros = compute({ name: 'mad', args: [coerce(call('epoch_us', [time]), DOUBLE)], type: DOUBLE });
        return call('justify_hours', [call('to_microseconds', [cast(micros, BIGINT)])]);
      }
      const { type } = value;
      if (!isNumeric(type)) return false;
      const operand = type.kind === 'decimal' && type.scale > 0 && type.precision <= 15 ? value : coerce(value, DOUBLE);
      const result = compute({ name: 'mad', args: [operand], type: operand.type });
      return type.kind === 'float' ? coerce(result, type) : result;
    },
    ofRanges: deviations,
  },
  {
    names: ['mode'],
    signatures: [['any']],
    bind: (args, compute) => choosing('mode', 1)(args.map(normalized), compute),
    order: 'breaks ties',
    needsFixedStarts: true,
    ofRanges: (space, [values], ranges) => pick(space, values, commonestRows(space, rank(space, values), ranges)),
    ofCounts: ({ column }, value, count) => ({ name: 'arg_max', column, argument: value, second: count }),
  },
];
