/** Functions of dates and timestamps, all in UTC. */

import type { TimeZone } from '@ordinaldb/columns';
import {
  BIGINT,
  civilFromDays,
  DATE,
  type DataType,
  DOUBLE,
  daysFromCivil,
  daysInMonth,
  floorDivide,
  MICROS_PER_DAY,
  TIMESTAMP,
  timeZone,
  VARCHAR,
  type Value,
} from '@ordinaldb/columns';
import { OrdinalError } from '@ordinaldb/runtime';
import type { Call } from '../../plan/expression.ts';
import { fitting } from './boxed.ts';
import { formatter, MONTH_NAMES, parser, WEEKDAY_NAMES } from './date-format.ts';
import {
  grainOfPart,
  type Moment,
  midnight,
  momentOf,
  PARTS,
  type Part,
  partNamed,
  type TimeUnit,
  timeUnit,
} from './date-parts.ts';
import { aliased, compiled, defineBoxed, internal, overloaded, simple, takes } from './define.ts';
import type { Functions, ScalarFunction } from './function.ts';

const fitDate = fitting(DATE, 'date arithmetic');
const fitTimestamp = fitting(TIMESTAMP, 'date arithmetic');
const fitCount = fitting(BIGINT, 'date arithmetic');

/** A function of a TIMESTAMP or, without the cost of a cast, of a DATE. */
function ofMoment(returns: DataType, read: (moment: Moment) => Value, grain = MICROS_PER_DAY): ScalarFunction {
  const forms = overloaded(
    simple([TIMESTAMP], returns, (timestamp: bigint) => read(momentOf(timestamp))),
    simple([DATE], returns, (days: number) => read({ days, micros: 0 })),
  );
  return { ...forms, grain: () => grain };
}

/** A function whose first argument names a part. */
function byPart(definition: ScalarFunction): ScalarFunction {
  const grain = ({ args: [name] }: Call): bigint =>
    name.kind === 'constant' && name.value !== null ? grainOfPart(partNamed(name.value as string)) : 1n;
  return { ...definition, grain };
}

const commonDivisor = (a: bigint, b: bigint): bigint => (b === 0n ? (a < 0n ? -a : a) : commonDivisor(b, a % b));

function bucketGrain({ args }: Call): bigint {
  const [, micros, , origin] = args.map((arg) => (arg.kind === 'constant' ? (arg.value as bigint | null) : null));
  if (micros === null || origin === null) return 1n;
  return micros === 0n ? MICROS_PER_DAY : commonDivisor(micros, origin);
}

/** Months since January of year 0. */
function monthsOf(timestamp: bigint): number {
  const { year, month } = civilFromDays(momentOf(timestamp).days);
  return year * 12 + month - 1;
}

/** The given day of a month, or its last if it has fewer. */
function dayOf(months: number, day: number): number {
  const year = Math.floor(months / 12);
  const month = months - year * 12 + 1;
  return daysFromCivil(year, month, Math.min(day, daysInMonth(year, month)));
}

function addMonths(timestamp: bigint, count: bigint): Value {
  const { days, micros } = momentOf(timestamp);
  const moved = dayOf(monthsOf(timestamp) + Number(count), civilFromDays(days).day);
  return fitTimestamp(midnight(fitDate(moved) as number) + BigInt(micros));
}

/** Weeks start on Monday, as 1970-01-05 was. No shorter unit minds. */
const FIRST_MONDAY = 4n * MICROS_PER_DAY;

function truncate(unit: TimeUnit, timestamp: bigint): Value {
  if ('months' in unit)
    return fitTimestamp(midnight(dayOf(Math.floor(monthsOf(timestamp) / unit.months) * unit.months, 1)));
  return fitTimestamp(floorDivide(timestamp - FIRST_MONDAY, unit.micros) * unit.micros + FIRST_MONDAY);
}

/** How many boundaries of the unit lie between two times. As in DuckDB, weeks are instead whole spans of seven days. */
function difference(unit: TimeUnit, start: bigint, end: bigint): Value {
  if ('months' in unit)
    return BigInt(Math.floor(monthsOf(end) / unit.months) - Math.floor(monthsOf(start) / unit.months));
  if (unit.micros > MICROS_PER_DAY) return BigInt(momentOf(end).days - momentOf(start).days) / 7n;
  return fitCount(floorDivide(end, unit.micros) - floorDivide(start, unit.micros));
}

function makeDate(...parts: bigint[]): number {
  const [year, month, day] = parts.map(Number);
  if (month < 1 || month > 12 || day < 1 || day > daysInMonth(year, month)) {
    throw new OrdinalError('BAD_VALUE', `There is no date ${parts.join('-')}.`);
  }
  return fitDate(daysFromCivil(year, month, day)) as number;
}

function makeTimestamp(year: bigint, month: bigint, day: bigint, hour: bigint, minute: bigint, second: number): Value {
  if (!(hour >= 0n && hour < 24n && minute >= 0n && minute < 60n && second >= 0 && second <= 60)) {
    throw new OrdinalError('BAD_VALUE', `There is no time ${hour}:${minute}:${second}.`);
  }
  return fitTimestamp(
    midnight(makeDate(year, month, day)) + (hour * 60n + minute) * 60_000_000n + BigInt(Math.round(second * 1e6)),
  );
}

function parsing(onFailure: (text: string, format: string) => null): ScalarFunction {
  return defineBoxed(takes([VARCHAR, VARCHAR], TIMESTAMP), ({ args }) => {
    const parserOf = compiled(args[1], parser);
    return (text: string, format: string) => parserOf(format)(text) ?? onFailure(text, format);
  });
}

const datePart = defineBoxed(takes([VARCHAR, TIMESTAMP], BIGINT), ({ args }) => {
  const partOf = compiled(args[0], (name) => PARTS[partNamed(name)]);
  return (name: string, timestamp: bigint) => BigInt(partOf(name)(momentOf(timestamp)));
});

const dateTrunc = defineBoxed(takes([VARCHAR, TIMESTAMP], TIMESTAMP), ({ args }) => {
  const unitOf = compiled(args[0], timeUnit);
  return (name: string, timestamp: bigint) => truncate(unitOf(name), timestamp);
});

const dateDiff = defineBoxed(takes([VARCHAR, TIMESTAMP, TIMESTAMP], BIGINT), ({ args }) => {
  const unitOf = compiled(args[0], timeUnit);
  return (name: string, start: bigint, end: bigint) => difference(unitOf(name), start, end);
});

/** One of `months` and `micros` is the bucket's width, and the other is 0. */
function bucketStart(months: bigint, micros: bigint, timestamp: bigint, origin: bigint): Value {
  if (months < 0n || micros < 0n || months > 0n === micros > 0n) {
    throw new OrdinalError(
      'BAD_VALUE',
      'The width of a time_bucket must be positive, and must not mix months with shorter units.',
    );
  }
  if (micros > 0n) return fitTimestamp(floorDivide(timestamp - origin, micros) * micros + origin);
  const [first, width] = [monthsOf(origin), Number(months)];
  return fitTimestamp(midnight(dayOf(Math.floor((monthsOf(timestamp) - first) / width) * width + first, 1)));
}

function zoneNamed(name: string): TimeZone {
  const zone = timeZone(name);
  if (!zone) throw new OrdinalError('BAD_VALUE', `There is no time zone '${name.slice(0, 60)}'.`);
  return zone;
}

const PART_ALIASES: Partial<Record<Part, string[]>> = {
  day: ['dayofmonth'],
  dayofweek: ['weekday'],
  week: ['weekofyear'],
};

export const DATES: Functions = {
  /** What the zone's clocks show at an instant. */
  timezone: defineBoxed(takes([VARCHAR, TIMESTAMP], TIMESTAMP), ({ args }) => {
    const zoneOf = compiled(args[0], zoneNamed);
    return (name: string, timestamp: bigint) =>
      fitTimestamp(timestamp + BigInt(zoneOf(name).offsetAt(Number(floorDivide(timestamp, 1000n)))) * 1000n);
  }),
  bucket_start: internal({
    ...simple([BIGINT, BIGINT, TIMESTAMP, TIMESTAMP], TIMESTAMP, bucketStart),
    grain: bucketGrain,
  }),
  ...Object.fromEntries(
    Object.entries(PARTS).map(([name, read]) => [
      name,
      aliased(
        PART_ALIASES[name as Part] ?? [],
        ofMoment(BIGINT, (moment) => BigInt(read(moment)), grainOfPart(name as Part)),
      ),
    ]),
  ),
  date_part: aliased(['datepart'], byPart(datePart)),
  date_trunc: aliased(['datetrunc'], byPart(dateTrunc)),
  date_diff: aliased(['datediff'], dateDiff),
  dayname: ofMoment(VARCHAR, (moment) => WEEKDAY_NAMES[PARTS.dayofweek(moment)]),
  monthname: ofMoment(VARCHAR, (moment) => MONTH_NAMES[PARTS.month(moment) - 1]),
  last_day: simple([TIMESTAMP], DATE, (timestamp: bigint) => dayOf(monthsOf(timestamp), 31)),
  epoch: simple([TIMESTAMP], DOUBLE, (timestamp: bigint) => Number(timestamp) / 1e6),
  epoch_ms: overloaded(
    simple([TIMESTAMP], BIGINT, (timestamp: bigint) => floorDivide(timestamp, 1000n)),
    simple([BIGINT], TIMESTAMP, (millis: bigint) => fitTimestamp(millis * 1000n)),
  ),
  epoch_us: simple([TIMESTAMP], BIGINT, (timestamp: bigint) => timestamp),
  to_timestamp: simple([DOUBLE], TIMESTAMP, (seconds: number) => fitTimestamp(Math.round(seconds * 1e6))),
  make_date: simple([BIGINT, BIGINT, BIGINT], DATE, makeDate),
  make_timestamp: overloaded(
    simple([BIGINT, BIGINT, BIGINT, BIGINT, BIGINT, DOUBLE], TIMESTAMP, makeTimestamp),
    simple([BIGINT], TIMESTAMP, (micros: bigint) => micros),
  ),
  strftime: defineBoxed(takes([TIMESTAMP, VARCHAR], VARCHAR), ({ args }) => {
    const formatterOf = compiled(args[1], formatter);
    return (timestamp: bigint, format: string) => formatterOf(format)(momentOf(timestamp));
  }),
  strptime: parsing((text, format) => {
    throw new OrdinalError('BAD_VALUE', `Cannot read '${text.slice(0, 60)}' with the format '${format}'.`);
  }),
  try_strptime: parsing(() => null),
  add_days: internal(
    overloaded(
      simple([DATE, BIGINT], DATE, (days: number, count: bigint) => fitDate(days + Number(count))),
      simple([BIGINT, DATE], DATE, (count: bigint, days: number) => fitDate(days + Number(count))),
    ),
  ),
  subtract_days: internal(
    overloaded(
      simple([DATE, DATE], BIGINT, (end: number, start: number) => BigInt(end - start)),
      simple([DATE, BIGINT], DATE, (days: number, count: bigint) => fitDate(days - Number(count))),
    ),
  ),
  add_months: internal(simple([TIMESTAMP, BIGINT], TIMESTAMP, addMonths)),
  add_microseconds: internal(
    simple([TIMESTAMP, BIGINT], TIMESTAMP, (timestamp: bigint, micros: bigint) => fitTimestamp(timestamp + micros)),
  ),
};
