/** Making intervals, and their arithmetic among themselves. */

import {
  BIGINT,
  DAYS_PER_MONTH,
  DOUBLE,
  flat,
  flatten,
  INTERVAL,
  type IntervalParts,
  type ListVector,
  list,
  listOf,
  packInterval,
  TIME_UNITS,
  type TimeUnit,
  unpackInterval,
  type Vector,
  widen,
} from '@ordinaldb/columns';
import { F64, I64, I128, OrdinalError, type Workspace } from '@ordinaldb/runtime';
import { boxed, overflow } from '../boxed.ts';
import { byKernel } from '../by-kernel.ts';
import { aliased, fixed, internal, overloaded } from '../define.ts';
import { eachRow, type Interval } from '../each-row.ts';
import type { Functions, Implementation, ScalarFunction } from '../function.ts';
import { DAY, SECOND } from './clocks.ts';

const RESULT: Interval = { months: 0, days: 0, clockDays: 0, micros: 0.5 };

/** The result of a row function. The loop stores it before the next row, so one object serves for all. */
export function interval(months: number, days: number, clockDays: number, micros: number): Interval {
  RESULT.months = months;
  RESULT.days = days;
  RESULT.clockDays = clockDays;
  RESULT.micros = micros;
  return RESULT;
}

function packed(parts: IntervalParts): bigint {
  const value = packInterval(parts);
  if (value === undefined) throw overflow(INTERVAL, 'interval arithmetic');
  return value;
}

function times({ months, days, micros }: IntervalParts, count: bigint): bigint {
  return packed({ months: months * Number(count), days: days * Number(count), micros: micros * count });
}

/** `to_days(3)`. As in DuckDB, only seconds and milliseconds count their fractions. */
function counting(unit: TimeUnit): ScalarFunction {
  const micros = Number(TIME_UNITS[unit].micros);
  const words = (space: Workspace): number => {
    const one = packed(TIME_UNITS[unit]);
    return space.store(BigInt64Array.of(one, one >> 64n));
  };
  const whole = fixed(
    [BIGINT],
    INTERVAL,
    byKernel(
      [I64],
      I128,
      (space, [counts], ...rows) => space.kernels.multiplyIntervals(words(space), counts, ...rows, 0),
      boxed(() => (count: bigint) => times(TIME_UNITS[unit], count)),
    ),
  );
  if (unit !== 'second' && unit !== 'millisecond') return whole;
  const fractional = byKernel(
    [F64],
    I128,
    (space, [counts], ...rows) => space.kernels.scaleIntervals(words(space), counts, ...rows, 0, false),
    eachRow((count: number) => spilling(0, 0, count * micros)),
  );
  return overloaded(whole, fixed([DOUBLE], INTERVAL, fractional));
}

/** As in PostgreSQL, what is left of a month goes to the days, and what is left of a day to the time. */
function spilling(months: number, days: number, micros: number): Interval {
  const nearly = (value: number): number => Math.round(value * 1e6) / 1e6;
  const monthDays = nearly((months - Math.trunc(months)) * DAYS_PER_MONTH);
  const seconds = nearly((days - Math.trunc(days) + (monthDays - Math.trunc(monthDays))) * 86_400);
  const carried = Math.trunc(seconds / 86_400);
  const clockDays = Math.trunc(micros / DAY);
  const rest = micros - clockDays * DAY + (seconds - carried * 86_400) * SECOND;
  const wholeDays = Math.trunc(days) + Math.trunc(monthDays) + carried;
  return interval(Math.trunc(months), wholeDays, clockDays, Math.sign(rest) * Math.round(Math.abs(rest)));
}

const clockOf = ({ clockDays, micros }: Interval): number => clockDays * DAY + micros;

const INTERVAL_BYTES = 16;

const byWhole = byKernel(
  [I128, I64],
  I128,
  ({ kernels }, [values, counts], ...rows) => kernels.multiplyIntervals(values, counts, ...rows, INTERVAL_BYTES),
  boxed(() => (value: bigint, count: bigint) => times(unpackInterval(value), count)),
);

const scaling = (divides: boolean, otherwise: Implementation): Implementation =>
  byKernel(
    [I128, F64],
    I128,
    ({ kernels }, [values, factors], ...rows) =>
      kernels.scaleIntervals(values, factors, ...rows, INTERVAL_BYTES, divides),
    otherwise,
  );

const byFraction = scaling(
  false,
  eachRow((value: Interval, factor: number) =>
    spilling(value.months * factor, value.days * factor, clockOf(value) * factor),
  ),
);

const dividing = scaling(
  true,
  eachRow((value: Interval, divisor: number) => {
    if (divisor === 0) throw new OrdinalError('BAD_VALUE', 'Division by zero.');
    return spilling(value.months / divisor, value.days / divisor, clockOf(value) / divisor);
  }),
);

const negating = byKernel(
  [I128],
  I128,
  ({ kernels }, [values], ...rows) => kernels.addIntervals(0, values, ...rows, -1n),
  eachRow((value: Interval) => interval(-value.months, -value.days, -value.clockDays, -value.micros)),
);

/** The same implementation, for a call with its two arguments the other way round. */
export function swapped(implement: Implementation): Implementation {
  return (call) => {
    const apply = implement({ ...call, args: call.args.toReversed() });
    return (space, args, length) => apply(space, args.toReversed(), length);
  };
}

/** With days of 24 hours and, if `toMonths`, months of 30 days carried up, and all its parts of one sign. */
function justified(value: Interval, toMonths: boolean): Interval {
  let days = (toMonths ? value.months * DAYS_PER_MONTH : 0) + value.days + value.clockDays;
  const borrowed = days * value.micros < 0 ? Math.sign(days) : 0;
  days -= borrowed;
  const months = toMonths ? Math.trunc(days / DAYS_PER_MONTH) : 0;
  return interval(toMonths ? months : value.months, days - months * DAYS_PER_MONTH, 0, value.micros + borrowed * DAY);
}

/** The upper word of each value, rounded to the nearest. See interval.ts in columns. */
export function lengthsOf(space: Workspace, intervals: Vector): Vector {
  if (intervals.form === 'list')
    return list(intervals.spans, flatten(space, lengthsOf(space, (intervals as ListVector).items)));
  const { address, length, nulls } = widen(space, flatten(space, intervals), I128);
  const lengths = space.allocate(length * 8);
  space.kernels.intervalLengths(address, length, lengths);
  return flat(I64, lengths, length, nulls);
}

export const measuring: Implementation =
  () =>
  (space, [intervals]) =>
    lengthsOf(space, intervals);

const PLURALS: Partial<Record<string, string>> = { millennium: 'millennia', century: 'centuries' };

/** The name of the function that makes so many of a unit. */
export const intervalFunction = (unit: TimeUnit): string => `to_${PLURALS[unit] ?? `${unit}s`}`;

export const INTERVAL_FUNCTIONS: Functions = {
  ...Object.fromEntries(
    (Object.keys(TIME_UNITS) as TimeUnit[]).map((unit) => [intervalFunction(unit), counting(unit)]),
  ),
  negate_interval: internal(fixed([INTERVAL], INTERVAL, negating)),
  multiply_interval: internal(
    overloaded(
      fixed([INTERVAL, BIGINT], INTERVAL, byWhole),
      fixed([BIGINT, INTERVAL], INTERVAL, swapped(byWhole)),
      fixed([INTERVAL, DOUBLE], INTERVAL, byFraction),
      fixed([DOUBLE, INTERVAL], INTERVAL, swapped(byFraction)),
    ),
  ),
  divide_interval: internal(fixed([INTERVAL, DOUBLE], INTERVAL, dividing)),
  justify_interval: aliased(
    ['normalized_interval'],
    fixed(
      [INTERVAL],
      INTERVAL,
      eachRow((value: Interval) => justified(value, true)),
    ),
  ),
  justify_hours: fixed(
    [INTERVAL],
    INTERVAL,
    eachRow((value: Interval) => justified(value, false)),
  ),
  justify_days: fixed(
    [INTERVAL],
    INTERVAL,
    eachRow(({ months, days, clockDays, micros }: Interval) => {
      const all = months * DAYS_PER_MONTH + days;
      return interval(Math.trunc(all / DAYS_PER_MONTH), all % DAYS_PER_MONTH, clockDays, micros);
    }),
  ),
  /** What intervals are compared by. */
  comparison_key: internal(
    overloaded(fixed([INTERVAL], BIGINT, measuring), fixed([listOf(INTERVAL)], listOf(BIGINT), measuring)),
  ),
};
