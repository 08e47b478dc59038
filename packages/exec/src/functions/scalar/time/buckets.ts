/** Rounding times down: to a unit of the calendar, or to any width. */

import {
  DATE,
  daysFromCivil,
  flat,
  flatten,
  INTERVAL,
  parseDateTime,
  TIME,
  type TimeZone,
  unpackInterval,
  VARCHAR,
  widen,
  zoneNamed,
} from '@ordinaldb/columns';
import { I64, OrdinalError } from '@ordinaldb/runtime';
import type { Call } from '../../../plan/expression.ts';
import { aliased, compiled, constantOf, define, fixed, overloaded, perCall } from '../define.ts';
import { type DayAndTime, eachRow, type Interval } from '../each-row.ts';
import type { Functions, Implementation, Resolver } from '../function.ts';
import type { Text } from '../text.ts';
import { shift } from './arithmetic.ts';
import {
  DAY,
  dayOfMonth,
  ITS_DATE,
  MOMENT,
  modulo,
  monthsOf,
  move,
  offsetAt,
  takesTimes,
  timestamp,
  toInstant,
  toLocal,
  zoneOfCall,
} from './clocks.ts';
import { interval } from './intervals.ts';
import { DATE_PARTS } from './parts.ts';
import { perLocalUnit } from './per-unit.ts';
import { type Unit, unitNamed } from './units.ts';

const mondayOf = (days: number): number => days - modulo(days + 3, 7);

function firstDayOf({ name, months, days: width }: Unit, days: number): number {
  if (width > 0) return width === 1 ? days : mondayOf(days);
  if (name === 'isoyear') return mondayOf(daysFromCivil(DATE_PARTS.isoyear(days), 1, 4));
  return dayOfMonth(Math.floor(monthsOf(days) / months) * months, 1);
}

/** An hour that the clocks repeat stays two hours. A day starts when its midnight first comes. */
function truncate(unit: Unit, time: DayAndTime, zone: TimeZone | undefined): DayAndTime {
  if (unit.micros > 0) return move(time, 0, -modulo(time.micros + offsetAt(time, zone), unit.micros));
  return toInstant(timestamp(firstDayOf(unit, toLocal(time, zone).days), 0), zone, 'earlier');
}

function truncateInterval(unit: Unit, { months, days, clockDays, micros }: Interval): Interval {
  const cut = (value: number, size: number): number => Math.trunc(value / size) * size;
  if (unit.months > 0) return interval(cut(months, unit.months), 0, 0, 0);
  return unit.days > 0
    ? interval(months, cut(days, unit.days), 0, 0)
    : interval(months, days, clockDays, cut(micros, unit.micros));
}

/** As in DuckDB, widths count from the first Monday of 2000, and months from its January. */
const ORIGIN_DAY = daysFromCivil(2000, 1, 3);

/** Rounds the second argument down to a multiple of `micros` from the origin. Times near the ends of the type go to `byRow`. */
function roundingDown(micros: number, byRow: Implementation): Implementation {
  const width = BigInt(micros);
  const origin = (BigInt(ORIGIN_DAY) * BigInt(DAY)) % width;
  return (call) => {
    const general = byRow(call);
    return (space, args, length) => {
      const { address, nulls } = widen(space, flatten(space, args[1]), I64);
      const out = space.allocate(8 * length);
      const isSafe = space.kernels.rescale(address, length, origin, width, width, origin, out);
      return isSafe ? flat(I64, out, length, nulls) : general(space, args, length);
    };
  };
}

/** The microseconds of a `time_bucket`'s width, if that is a constant with no months. */
function fixedWidth({ args }: Call): number | undefined {
  const value = constantOf(args[0]);
  if (typeof value !== 'bigint') return undefined;
  const { months, days, micros } = unpackInterval(value);
  const size = days * DAY + Number(micros);
  return months === 0 && size > 0 && Number.isSafeInteger(size) ? size : undefined;
}

function bucket(width: Interval, time: DayAndTime, originDay: number, originMicros: number): DayAndTime {
  const days = width.days + width.clockDays;
  const size = days * DAY + width.micros;
  if (width.months < 0 || size < 0 || width.months > 0 === size > 0) {
    throw new OrdinalError(
      'BAD_VALUE',
      'The width of a time_bucket must be positive, and must not mix months with shorter units.',
    );
  }
  if (size === 0) {
    const months = monthsOf(time.days);
    return timestamp(dayOfMonth(months - modulo(months - monthsOf(originDay), width.months), 1), 0);
  }
  const elapsedDays = time.days - originDay;
  // A double holds the microseconds of 285 years. Further from the origin, the days are reduced exactly first.
  const elapsed =
    Math.abs(elapsedDays) < 1e5 ? elapsedDays * DAY : Number((BigInt(elapsedDays) * BigInt(DAY)) % BigInt(size));
  return move(time, 0, -modulo(elapsed + time.micros - originMicros, size));
}

/** Days and months are those of the zone's clocks. A shorter width is real time, counted from a midnight there. */
function bucketInZone(width: Interval, time: DayAndTime, zone: TimeZone): DayAndTime {
  if (width.clockDays === 0 && width.micros === 0)
    return toInstant(bucket(width, toLocal(time, zone), ORIGIN_DAY, 0), zone, 'earlier');
  const { days, micros } = toInstant(timestamp(ORIGIN_DAY, 0), zone);
  return bucket(width, time, days, micros);
}

/** A third argument of text names a zone, unless it is a constant that reads as a time. */
const takesZone: Resolver = (args) => {
  const text = constantOf(args[2]);
  if (args[1]?.type.kind !== 'timestamptz' || (typeof text === 'string' && parseDateTime(text))) return undefined;
  return takesTimes([INTERVAL, MOMENT, VARCHAR], MOMENT)(args);
};

const offsetBucket = (width: Interval, time: DayAndTime, offset: Interval): DayAndTime =>
  shift(bucket(width, shift(time, offset, -1, undefined), ORIGIN_DAY, 0), offset, 1, undefined);

/** Only a DATE, since a text literal may have a time of day. */
const ofDate =
  (resolve: Resolver): Resolver =>
  (args) =>
    args[1]?.type.kind === 'date' ? resolve(args) : undefined;

export const BUCKETS: Functions = {
  date_trunc: aliased(
    ['datetrunc'],
    overloaded(
      define(
        takesTimes([VARCHAR, MOMENT], MOMENT),
        perCall((call) => {
          const [unitOf, zone] = [compiled(call.args[0], unitNamed), zoneOfCall(call)];
          const name = constantOf(call.args[0]);
          if (typeof name !== 'string')
            return eachRow((name: Text, time: DayAndTime) => truncate(unitOf(name), time, zone));
          const unit = unitNamed(name);
          const byRow = eachRow((_name: Text, time: DayAndTime) => truncate(unit, time, zone));
          if (zone || unit.months > 0) return perLocalUnit(unit.micros || DAY, zone, byRow);
          return roundingDown(unit.days * DAY + unit.micros, byRow);
        }),
        {
          bounds({ args }) {
            const name = constantOf(args[0]);
            const unit = typeof name === 'string' ? unitNamed(name) : undefined;
            return unit && { isMonotonic: true, step: unit.micros || (unit.days || 1) * DAY };
          },
        },
      ),
      // PostgreSQL's form, with the zone whose days are meant.
      define(
        (args) =>
          args[1]?.type.kind === 'timestamptz' ? takesTimes([VARCHAR, MOMENT, VARCHAR], MOMENT)(args) : undefined,
        perCall(({ args }) => {
          const [unitOf, zoneOf] = [compiled(args[0], unitNamed), compiled(args[2], zoneNamed)];
          return eachRow((name: Text, time: DayAndTime, zone: Text) => truncate(unitOf(name), time, zoneOf(zone)));
        }),
      ),
      fixed(
        [VARCHAR, INTERVAL],
        INTERVAL,
        perCall(({ args }) => {
          const unitOf = compiled(args[0], unitNamed);
          return eachRow((name: Text, value: Interval) => truncateInterval(unitOf(name), value));
        }),
      ),
    ),
  ),
  time_bucket: aliased(
    ['date_bin'],
    overloaded(
      define(
        ofDate(takesTimes([INTERVAL, DATE], DATE)),
        eachRow((width: Interval, days: number) => bucket(width, timestamp(days, 0), ORIGIN_DAY, 0).days),
      ),
      define(
        ofDate(takesTimes([INTERVAL, DATE, DATE], DATE)),
        eachRow((width: Interval, days: number, origin: number) => bucket(width, timestamp(days, 0), origin, 0).days),
      ),
      define(
        ofDate(takesTimes([INTERVAL, DATE, INTERVAL], DATE)),
        eachRow(
          (width: Interval, days: number, offset: Interval) => offsetBucket(width, timestamp(days, 0), offset).days,
        ),
      ),
      define(
        takesTimes([INTERVAL, MOMENT], MOMENT),
        perCall((call) => {
          const size = fixedWidth(call);
          const byRow = eachRow((width: Interval, time: DayAndTime) => bucket(width, time, ORIGIN_DAY, 0));
          return size ? roundingDown(size, byRow) : byRow;
        }),
        {
          bounds(call) {
            const step = fixedWidth(call);
            return step ? { isMonotonic: true, step } : undefined;
          },
        },
      ),
      define(
        takesZone,
        perCall(({ args }) => {
          const zoneOf = compiled(args[2], zoneNamed);
          return eachRow((width: Interval, time: DayAndTime, zone: Text) => bucketInZone(width, time, zoneOf(zone)));
        }),
      ),
      define(
        takesTimes([INTERVAL, MOMENT, MOMENT], MOMENT),
        eachRow((width: Interval, time: DayAndTime, origin: DayAndTime) =>
          bucket(width, time, origin.days, origin.micros),
        ),
      ),
      define(takesTimes([INTERVAL, MOMENT, INTERVAL], MOMENT), eachRow(offsetBucket)),
      fixed(
        [INTERVAL, TIME],
        TIME,
        eachRow((width: Interval, micros: number) => bucket(width, timestamp(0, micros), 0, 0).micros),
      ),
    ),
  ),
  last_day: define(
    takesTimes([ITS_DATE], DATE),
    eachRow((days: number) => dayOfMonth(monthsOf(days), 31)),
  ),
};
