/** Moving times, and measuring between them. */

import {
  BIGINT,
  civilFromDays,
  DATE,
  daysInMonth,
  INTERVAL,
  TIME,
  TIMESTAMP,
  type TimeZone,
  VARCHAR,
} from '@ordinaldb/columns';
import { ADD, I64, I128, SUBTRACT } from '@ordinaldb/runtime';
import { onExact } from '../arithmetic.ts';
import { byKernel, type RowKernel, UNREAD } from '../by-kernel.ts';
import { aliased, compiled, constantOf, define, fixed, internal, MONOTONIC, overloaded, perCall } from '../define.ts';
import { type DayAndTime, eachRow, type Interval } from '../each-row.ts';
import type { Functions, Implementation, ScalarFunction } from '../function.ts';
import type { Text } from '../text.ts';
import {
  DAY,
  dayOfMonth,
  MOMENT,
  modulo,
  monthsOf,
  move,
  onLocalClocks,
  takesTimes,
  timestamp,
  toInstant,
  toLocal,
  zoneOfCall,
} from './clocks.ts';
import { interval, swapped } from './intervals.ts';
import { DATE_PARTS } from './parts.ts';
import { type Unit, unitNamed } from './units.ts';

/** Months and days move the zone's clocks, so a day later is the same time of day. Hours are always 60 minutes. */
export function shift(time: DayAndTime, by: Interval, times: number, zone: TimeZone | undefined): DayAndTime {
  if (times !== 0 && (by.months !== 0 || by.days !== 0)) {
    toLocal(time, zone);
    if (by.months !== 0) time.days = dayOfMonth(monthsOf(time.days) + times * by.months, civilFromDays(time.days).day);
    time.days += times * by.days;
    toInstant(time, zone);
  }
  return move(time, times * by.clockDays, times * by.micros);
}

const shifting = (sign: number): Implementation =>
  perCall((call) => {
    const zone = zoneOfCall(call);
    const byRow = eachRow((time: DayAndTime, by: Interval) => shift(time, by, sign, zone));
    const kernel: RowKernel = ({ kernels }, [times, by], ...rows) =>
      kernels.shiftTimestamps(times, by, ...rows, BigInt(sign));
    return zone ? byRow : byKernel([I64, I128], I64, kernel, byRow);
  });

const turning = (sign: number): Implementation =>
  eachRow((micros: number, by: Interval) => modulo(micros + sign * by.micros, DAY));

const summing = (sign: number): Implementation =>
  byKernel(
    [I128, I128],
    I128,
    ({ kernels }, [a, b], ...rows) => kernels.addIntervals(a, b, ...rows, BigInt(sign)),
    eachRow((a: Interval, b: Interval) =>
      interval(
        a.months + sign * b.months,
        a.days + sign * b.days,
        a.clockDays + sign * b.clockDays,
        a.micros + sign * b.micros,
      ),
    ),
  );

/** Whole days towards zero, of so many days and then so many microseconds of either sign. */
const wholeDays = (days: number, micros: number): number =>
  days - +(days > 0) * +(micros < 0) + +(days < 0) * +(micros > 0);

/** The whole days that the zone's clocks count, and then the time that is left. */
function between(end: DayAndTime, start: DayAndTime, zone: TimeZone | undefined): Interval {
  if (!zone) {
    const whole = wholeDays(end.days - start.days, end.micros - start.micros);
    return interval(0, whole, end.days - start.days - whole, end.micros - start.micros);
  }
  const { days: endDays, micros: endMicros } = end;
  const { days: startDays, micros: startMicros } = start;
  const days = wholeDays(toLocal(end, zone).days - toLocal(start, zone).days, end.micros - start.micros);
  if (days === 0) return interval(0, 0, endDays - startDays, endMicros - startMicros);
  toInstant(move(start, days, 0), zone);
  return interval(0, days, endDays - start.days, endMicros - start.micros);
}

const isBefore = (a: DayAndTime, b: DayAndTime): boolean => (a.days - b.days || a.micros - b.micros) < 0;

/** Field by field, borrowing the days of the earlier time's month. */
function age(end: DayAndTime, start: DayAndTime): Interval {
  const sign = isBefore(end, start) ? -1 : 1;
  const [late, early] = [civilFromDays((sign < 0 ? start : end).days), civilFromDays((sign < 0 ? end : start).days)];
  const micros = sign * (end.micros - start.micros);
  const days = late.day - early.day - +(micros < 0);
  const months = (late.year - early.year) * 12 + late.month - early.month - +(days < 0);
  const borrowed = days < 0 ? daysInMonth(early.year, early.month) : 0;
  return interval(sign * months, sign * (days + borrowed), 0, sign * modulo(micros, DAY));
}

/** How many boundaries of the unit lie between two times. As in DuckDB, weeks are instead whole spans of seven days. */
function boundaries({ name, months, days, micros }: Unit, start: DayAndTime, end: DayAndTime): number {
  if (name === 'isoyear') return DATE_PARTS.isoyear(end.days) - DATE_PARTS.isoyear(start.days);
  if (months > 0) return Math.floor(monthsOf(end.days) / months) - Math.floor(monthsOf(start.days) / months);
  if (days > 0) return Math.trunc((end.days - start.days) / days);
  return (end.days - start.days) * (DAY / micros) + Math.floor(end.micros / micros) - Math.floor(start.micros / micros);
}

/** How many whole units fit between two times. From the 31st, the last day of a shorter month completes a month. */
function wholeUnits(unit: Unit, start: DayAndTime, end: DayAndTime): number {
  if (isBefore(end, start)) return -wholeUnits(unit, end, start);
  if (unit.days > 0) return Math.floor(wholeDays(end.days - start.days, end.micros - start.micros) / unit.days);
  if (unit.micros > 0)
    return (end.days - start.days) * (DAY / unit.micros) + Math.floor((end.micros - start.micros) / unit.micros);
  const last = monthsOf(end.days);
  const anniversary = timestamp(dayOfMonth(last, civilFromDays(start.days).day), start.micros);
  return Math.floor((last - monthsOf(start.days) - +isBefore(end, anniversary)) / unit.months);
}

/** Days and longer units are counted on the zone's clocks, and shorter ones in the time that really passed. */
function counting(count: typeof boundaries, kernelFor: (unit: Unit) => RowKernel): ScalarFunction {
  const ofMoments = perCall((call) => {
    const [unitOf, zone] = [compiled(call.args[0], unitNamed), zoneOfCall(call)];
    const byRow = eachRow((name: Text, start: DayAndTime, end: DayAndTime) => {
      const unit = unitOf(name);
      return unit.micros > 0 ? count(unit, start, end) : count(unit, toLocal(start, zone), toLocal(end, zone));
    });
    const name = constantOf(call.args[0]);
    const unit = typeof name === 'string' ? unitOf(name) : undefined;
    if (!unit || unit.name === 'isoyear' || (zone && unit.micros === 0)) return byRow;
    return byKernel([UNREAD, I64, I64], I64, kernelFor(unit), byRow);
  });
  const ofTimes = perCall(({ args }) => {
    const unitOf = compiled(args[0], (name) => unitNamed(name, 'TIME'));
    return eachRow((name: Text, start: number, end: number) =>
      count(unitOf(name), { days: 0, micros: start }, { days: 0, micros: end }),
    );
  });
  return overloaded(
    define(takesTimes([VARCHAR, MOMENT, MOMENT], BIGINT), ofMoments, count === boundaries ? MONOTONIC : {}),
    fixed([VARCHAR, TIME, TIME], BIGINT, ofTimes),
  );
}

const boundariesKernel =
  ({ months, days, micros }: Unit): RowKernel =>
  ({ kernels }, [, starts, ends], ...rows) =>
    kernels.countBoundaries(starts, ends, ...rows, months, days, BigInt(micros));

const wholeUnitsKernel =
  ({ months, days, micros }: Unit): RowKernel =>
  ({ kernels }, [, starts, ends], ...rows) =>
    kernels.countWholeUnits(starts, ends, ...rows, months, BigInt(days * DAY + micros));

const subtractMoments = perCall((call) => {
  const zone = zoneOfCall(call);
  const byRow = eachRow((end: DayAndTime, start: DayAndTime) => between(end, start, zone));
  const kernel: RowKernel = ({ kernels }, [ends, starts], ...rows) => kernels.subtractTimestamps(ends, starts, ...rows);
  return zone ? byRow : byKernel([I64, I64], I128, kernel, byRow);
});

const addDays = onExact(
  ADD,
  eachRow((days: number, count: number) => days + count),
);
const subtractDays = onExact(
  SUBTRACT,
  eachRow((days: number, count: number) => days - count),
);
const atTime = eachRow(timestamp);

export const TIME_ARITHMETIC: Functions = {
  /** The operator `+`. A text literal is read as the first type that suits, so the order of the forms counts. */
  date_add: overloaded(
    define(takesTimes([MOMENT, INTERVAL], MOMENT), shifting(1)),
    fixed([INTERVAL, INTERVAL], INTERVAL, summing(1)),
    define(takesTimes([INTERVAL, MOMENT], MOMENT), swapped(shifting(1))),
    fixed([DATE, BIGINT], DATE, addDays),
    fixed([BIGINT, DATE], DATE, addDays),
    fixed([DATE, TIME], TIMESTAMP, atTime),
    fixed([TIME, DATE], TIMESTAMP, swapped(atTime)),
    fixed([TIME, INTERVAL], TIME, turning(1)),
    fixed([INTERVAL, TIME], TIME, swapped(turning(1))),
  ),
  subtract_times: internal(
    overloaded(
      fixed([DATE, DATE], BIGINT, subtractDays),
      define(takesTimes([MOMENT, MOMENT], INTERVAL), subtractMoments),
      define(takesTimes([MOMENT, INTERVAL], MOMENT), shifting(-1)),
      fixed([INTERVAL, INTERVAL], INTERVAL, summing(-1)),
      fixed([DATE, BIGINT], DATE, subtractDays),
      fixed(
        [TIME, TIME],
        INTERVAL,
        eachRow((end: number, start: number) => interval(0, 0, 0, end - start)),
      ),
      fixed([TIME, INTERVAL], TIME, turning(-1)),
    ),
  ),
  age: define(takesTimes([MOMENT, MOMENT], INTERVAL), onLocalClocks(eachRow(age))),
  date_diff: aliased(['datediff'], counting(boundaries, boundariesKernel)),
  date_sub: aliased(['datesub'], counting(wholeUnits, wholeUnitsKernel)),
};
