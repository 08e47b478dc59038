/** Times from their fields and from counts since 1970, and between the clocks of zones. */

import {
  BIGINT,
  DATE,
  DOUBLE,
  daysFromCivil,
  daysInMonth,
  flatten,
  INTERVAL,
  repeat,
  TIME,
  TIMESTAMP,
  TIMESTAMPTZ,
  VARCHAR,
  vectorOf,
  zoneNamed,
} from '@ordinaldb/columns';
import { F64, I32, I64, MULTIPLY, OrdinalError } from '@ordinaldb/runtime';
import { onExact } from '../arithmetic.ts';
import { boxed, fitting } from '../boxed.ts';
import { byKernel } from '../by-kernel.ts';
import { compiled, define, fixed, overloaded, perCall } from '../define.ts';
import { type DayAndTime, eachRow, type Interval } from '../each-row.ts';
import type { Functions, Implementation } from '../function.ts';
import type { Text } from '../text.ts';
import { DAY, MOMENT, move, SECOND, takesTimes, timestamp, toInstant, toLocal, zoneOfType } from './clocks.ts';
import { measuring } from './intervals.ts';
import { OFFSET_SECONDS } from './parts.ts';
import { parsingPattern } from './text-functions.ts';

/** For two types whose values are stored alike. */
export const unchanged: Implementation =
  () =>
  (space, [values]) =>
    flatten(space, values);

function makeDate(year: number, month: number, day: number): number {
  if (month >= 1 && month <= 12 && day >= 1 && day <= daysInMonth(year, month)) return daysFromCivil(year, month, day);
  throw new OrdinalError('BAD_VALUE', `There is no date ${year}-${month}-${day}.`);
}

function makeTime(hour: number, minute: number, second: number): number {
  const micros = (hour * 60 + minute) * 60 * SECOND + Math.round(second * SECOND);
  if (hour >= 0 && minute >= 0 && minute < 60 && second >= 0 && second <= 60 && micros <= DAY) return micros;
  throw new OrdinalError('BAD_VALUE', `There is no time ${hour}:${minute}:${second}.`);
}

const makeTimestamp = (
  year: number,
  month: number,
  day: number,
  hour: number,
  minute: number,
  second: number,
): DayAndTime => move(timestamp(makeDate(year, month, day), 0), 0, makeTime(hour, minute, second));

const FIELDS = [BIGINT, BIGINT, BIGINT, BIGINT, BIGINT, DOUBLE];
const fitTimestamp = fitting(TIMESTAMP, 'epoch_ms');
const fitNanos = fitting(BIGINT, 'epoch_ns');

/** A call's one argument times a constant. `otherwise` takes a batch in which that may overflow. */
export function multiplyingBy(factor: bigint, otherwise: Implementation): Implementation {
  return (call) => {
    const general = otherwise(call);
    const multiply = onExact(
      MULTIPLY,
      () =>
        (space, [values], length) =>
          general(space, [values], length),
    )(call);
    return (space, [values], length) =>
      multiply(space, [values, repeat(space, vectorOf(space, [factor], BIGINT), length)], length);
  };
}

const fromMillis = multiplyingBy(
  1000n,
  boxed(() => (millis: bigint) => fitTimestamp(millis * 1000n)),
);
const timesThousand = multiplyingBy(
  1000n,
  boxed(() => (micros: bigint) => fitNanos(micros * 1000n)),
);

const inMillis = byKernel([I64], I64, ({ kernels }, [times], count, out) =>
  kernels.unitsOfTimestamps(times, count, out, 1000n),
);

/** For the last three of the fields, or all six. */
const fromFields = (otherwise: Implementation): Implementation =>
  perCall(({ args: { length } }) =>
    byKernel(
      [I64, I64, I64, I64, I64, F64].slice(-length),
      I64,
      ({ kernels }, fields, ...rows) => {
        const [years, months, days, hours, minutes, seconds] = [0, 0, 0, ...fields].slice(-6);
        return kernels.makeTimestamps(years, months, days, hours, minutes, seconds, ...rows);
      },
      otherwise,
    ),
  );

function fromSeconds(seconds: number): DayAndTime {
  const days = Math.floor(seconds / 86_400);
  return timestamp(days, Math.round((seconds - days * 86_400) * SECOND));
}

export const TIME_CONVERSIONS: Functions = {
  /** `AT TIME ZONE`: what the zone's clocks show at an instant, or the instant at which they show a time. */
  timezone: overloaded(
    define(
      takesTimes([VARCHAR, TIMESTAMP], TIMESTAMPTZ),
      perCall(({ args }) => {
        const zoneOf = compiled(args[0], zoneNamed);
        return eachRow((name: Text, time: DayAndTime) => toInstant(time, zoneOf(name)));
      }),
    ),
    define(
      takesTimes([VARCHAR, MOMENT], TIMESTAMP),
      perCall(({ args }) => {
        const zoneOf = compiled(args[0], zoneNamed);
        return eachRow((name: Text, time: DayAndTime) => toLocal(time, zoneOf(name)));
      }),
    ),
    OFFSET_SECONDS,
  ),
  make_date: overloaded(
    fixed(
      [BIGINT, BIGINT, BIGINT],
      DATE,
      byKernel(
        [I64, I64, I64],
        I32,
        ({ kernels }, [years, months, days], ...rows) => kernels.makeDates(years, months, days, ...rows),
        eachRow(makeDate),
      ),
    ),
    fixed(
      [BIGINT],
      DATE,
      eachRow((days: number) => days),
    ),
  ),
  make_time: fixed([BIGINT, BIGINT, DOUBLE], TIME, fromFields(eachRow(makeTime))),
  make_timestamp: overloaded(
    fixed(FIELDS, TIMESTAMP, fromFields(eachRow(makeTimestamp))),
    fixed([BIGINT], TIMESTAMP, unchanged),
  ),
  make_timestamp_ms: fixed([BIGINT], TIMESTAMP, fromMillis),
  make_timestamptz: overloaded(
    fixed(
      FIELDS,
      TIMESTAMPTZ,
      perCall(({ type }) => {
        const zone = zoneOfType(type);
        if (!zone) return fromFields(eachRow(makeTimestamp));
        return eachRow((year: number, month: number, day: number, hour: number, minute: number, second: number) =>
          toInstant(makeTimestamp(year, month, day, hour, minute, second), zone),
        );
      }),
    ),
    fixed(
      [...FIELDS, VARCHAR],
      TIMESTAMPTZ,
      perCall(({ args }) => {
        const zoneOf = compiled(args[6], zoneNamed);
        return eachRow(
          (year: number, month: number, day: number, hour: number, minute: number, second: number, zone: Text) =>
            toInstant(makeTimestamp(year, month, day, hour, minute, second), zoneOf(zone)),
        );
      }),
    ),
    fixed([BIGINT], TIMESTAMPTZ, unchanged),
  ),
  to_timestamp: overloaded(
    fixed(
      [DOUBLE],
      TIMESTAMPTZ,
      byKernel(
        [F64],
        I64,
        ({ kernels }, [seconds], ...rows) => kernels.timestampsOfSeconds(seconds, ...rows),
        eachRow(fromSeconds),
      ),
    ),
    parsingPattern(TIMESTAMPTZ),
  ),
  epoch_ms: overloaded(
    define(takesTimes([MOMENT], BIGINT), inMillis),
    fixed([BIGINT], TIMESTAMP, fromMillis),
    fixed([TIME], BIGINT, inMillis),
    fixed(
      [INTERVAL],
      BIGINT,
      eachRow(
        ({ months, days, clockDays, micros }: Interval) =>
          (months * 30 + days + clockDays) * 86_400e3 + Math.trunc(micros / 1000),
      ),
    ),
  ),
  epoch_us: overloaded(
    define(takesTimes([MOMENT], BIGINT), unchanged),
    fixed([TIME], BIGINT, unchanged),
    fixed([INTERVAL], BIGINT, measuring),
  ),
  epoch_ns: overloaded(define(takesTimes([MOMENT], BIGINT), timesThousand), fixed([TIME], BIGINT, timesThousand)),
};
