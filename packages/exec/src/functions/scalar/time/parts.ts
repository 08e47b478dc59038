/** The named parts of dates, times and intervals. Each is a function of its own, which `date_part` picks by name. */

import {
  BIGINT,
  civilFromDays,
  coded,
  DATE,
  type DataType,
  DOUBLE,
  daysFromCivil,
  EntryDictionary,
  type Flat,
  flat,
  flatten,
  INTEGER,
  INTERVAL,
  isTimestamp,
  TIME,
  timeUnitNamed,
  typeName,
  VARCHAR,
  vectorOf,
  withNulls,
} from '@ordinaldb/columns';
import { OrdinalError, suggest } from '@ordinaldb/runtime';
import { aliased, compiled, define, fixed, MONOTONIC, overloaded, perCall, within } from '../define.ts';
import { inPasses, scaling } from '../doubles.ts';
import { type DayAndTime, eachRow, type Interval } from '../each-row.ts';
import type { Functions, Implementation, ScalarFunction, Traits } from '../function.ts';
import type { Text } from '../text.ts';
import {
  DAY,
  HOUR,
  ITS_DATE,
  MINUTE,
  MOMENT,
  modulo,
  offsetAt,
  onLocalClocks,
  SECOND,
  takesTimes,
  zoneOfCall,
} from './clocks.ts';
import { INTERVAL_PARTS, intervalPart, intervalSeconds, partOfInterval } from './interval-parts.ts';
import { perUnit } from './per-unit.ts';

export const MONTH_NAMES =
  'January February March April May June July August September October November December'.split(' ');
export const WEEKDAY_NAMES = 'Sunday Monday Tuesday Wednesday Thursday Friday Saturday'.split(' ');
export const JULIAN_DAY_OF_1970 = 2_440_588;

const yearOf = (days: number): number => civilFromDays(days).year;
const daysSinceMonday = (days: number): number => modulo(days + 3, 7);
const dayOfYear = (days: number): number => days - daysFromCivil(yearOf(days), 1, 1) + 1;
/** An ISO week belongs to the year of its Thursday. */
const thursdayOf = (days: number): number => days - daysSinceMonday(days) + 3;
const weekOf = (days: number): number => Math.ceil(dayOfYear(thursdayOf(days)) / 7);
/** Centuries and millennia start at year 1, and there is no zeroth. */
const era = (year: number, years: number): number =>
  year > 0 ? Math.ceil(year / years) : Math.trunc(year / years) - 1;

export const DATE_PARTS = {
  era: (days) => +(yearOf(days) > 0),
  millennium: (days) => era(yearOf(days), 1000),
  century: (days) => era(yearOf(days), 100),
  decade: (days) => Math.trunc(yearOf(days) / 10),
  year: yearOf,
  isoyear: (days) => yearOf(thursdayOf(days)),
  quarter: (days) => ((civilFromDays(days).month + 2) / 3) | 0,
  month: (days) => civilFromDays(days).month,
  week: weekOf,
  yearweek: (days) => {
    const year = yearOf(thursdayOf(days));
    return 100 * year + (year > 0 ? 1 : -1) * weekOf(days);
  },
  day: (days) => civilFromDays(days).day,
  dayofweek: (days) => modulo(days + 4, 7),
  isodow: (days) => daysSinceMonday(days) + 1,
  dayofyear: dayOfYear,
} satisfies Record<string, (days: number) => number>;

/** As in DuckDB, the parts below a second count from the start of the minute. */
const TIME_PARTS = {
  hour: (micros) => Math.floor(micros / HOUR),
  minute: (micros) => Math.floor(modulo(micros, HOUR) / MINUTE),
  second: (micros) => Math.floor(modulo(micros, MINUTE) / SECOND),
  millisecond: (micros) => Math.floor(modulo(micros, MINUTE) / 1000),
  microsecond: (micros) => modulo(micros, MINUTE),
  nanosecond: (micros) => modulo(micros, MINUTE) * 1000,
} satisfies Record<string, (micros: number) => number>;

const UNITS: Record<string, number> = { hour: HOUR, minute: MINUTE, second: SECOND };

/** The greatest value of each part that starts again. A TIME may be 24:00:00. */
const CYCLES: Record<string, number> = {
  quarter: 4,
  month: 12,
  week: 53,
  day: 31,
  dayofweek: 6,
  isodow: 7,
  dayofyear: 366,
  hour: 24,
  minute: 59,
  second: 59,
};

const traitsOf = (name: string): Traits =>
  name in CYCLES ? within(0, CYCLES[name]) : name === 'year' ? MONOTONIC : {};

const ofInterval = (name: string): ScalarFunction[] =>
  name in INTERVAL_PARTS ? [fixed([INTERVAL], BIGINT, intervalPart(name))] : [];

function datePart(name: string, read: (days: number) => number): ScalarFunction {
  return overloaded(
    define(takesTimes([ITS_DATE], BIGINT), perUnit(1, eachRow(read)), traitsOf(name)),
    ...ofInterval(name),
  );
}

function timePart(name: string, read: (micros: number) => number): ScalarFunction {
  const implement = name in UNITS ? perUnit(UNITS[name], eachRow(read)) : eachRow(read);
  const ofTimestamp = define(
    (args) => (args.length === 1 && isTimestamp(args[0].type) ? { parameters: [TIME], returns: BIGINT } : undefined),
    implement,
  );
  return overloaded(
    fixed([TIME], BIGINT, implement, traitsOf(name)),
    ofTimestamp,
    fixed(
      [DATE],
      BIGINT,
      eachRow(() => 0),
    ),
    ...ofInterval(name),
  );
}

/** A part of the offset from UTC, in seconds. */
function offsetPart(read: (seconds: number) => number): ScalarFunction {
  return define(takesTimes([MOMENT], BIGINT), (call) => {
    const zone = zoneOfCall(call);
    return eachRow((time: DayAndTime) => read(offsetAt(time, zone) / SECOND))(call);
  });
}

export const OFFSET_SECONDS = offsetPart((seconds) => seconds);

const PARTS: Functions = {
  ...Object.fromEntries(Object.entries(DATE_PARTS).map(([name, read]) => [name, datePart(name, read)])),
  ...Object.fromEntries(Object.entries(TIME_PARTS).map(([name, read]) => [name, timePart(name, read)])),
  epoch: overloaded(
    define(
      takesTimes([MOMENT], DOUBLE),
      inPasses(
        [scaling(1, SECOND)],
        eachRow(({ days, micros }: DayAndTime) => (days * DAY + micros) / SECOND),
      ),
    ),
    fixed(
      [TIME],
      DOUBLE,
      eachRow((micros: number) => micros / SECOND),
    ),
    fixed([INTERVAL], DOUBLE, intervalSeconds),
  ),
  julian: define(
    takesTimes([MOMENT], DOUBLE),
    onLocalClocks(eachRow(({ days, micros }: DayAndTime) => days + JULIAN_DAY_OF_1970 + micros / DAY)),
  ),
  timezone_hour: offsetPart((seconds) => Math.trunc(seconds / 3600)),
  timezone_minute: offsetPart((seconds) => Math.trunc(seconds / 60) % 60),
};

const OTHER_SPELLINGS = new Map(
  Object.entries({
    weekofyear: 'week',
    dayofmonth: 'day',
    dow: 'dayofweek',
    weekday: 'dayofweek',
    doy: 'dayofyear',
    jd: 'julian',
  }),
);

/** The name of the function that reads a part. */
export function partNamed(written: string): string {
  const name = written.toLowerCase();
  const part =
    Object.hasOwn(PARTS, name) || name === 'timezone' ? name : (timeUnitNamed(name) ?? OTHER_SPELLINGS.get(name));
  if (part) return part;
  throw new OrdinalError('BAD_VALUE', `"${written}" is not a part of a date.${suggest(name, Object.keys(PARTS))}`);
}

/** `date_part` with a name that varies from row to row. The binder calls a constant part's own function. */
function varyingPart<Time>(
  parameter: DataType | typeof MOMENT,
  read: (part: string, time: Time) => number | undefined,
): ScalarFunction {
  const implement = perCall(({ args }) => {
    const partOf = compiled(args[0], partNamed);
    return eachRow((name: Text, time: Time) => {
      const value = read(partOf(name), time);
      if (value !== undefined) return value;
      throw new OrdinalError('BAD_VALUE', `A ${typeName(args[1].type)} has no whole part "${name}".`);
    });
  });
  return define(takesTimes([VARCHAR, parameter], BIGINT), onLocalClocks(implement));
}

const [ofDays, ofMicros]: Partial<Record<string, (value: number) => number>>[] = [DATE_PARTS, TIME_PARTS];

/** Gives codes into a dictionary of the names, with no text for each row. `position` counts from 1. */
function naming(names: readonly string[], position: (days: number) => number): ScalarFunction {
  const implement: Implementation = (call) => {
    const positions = eachRow(position)({ ...call, type: INTEGER });
    let dictionary: EntryDictionary | undefined;
    return (space, args, length) => {
      dictionary ??= EntryDictionary.ofTerms(space.arena, vectorOf(space.arena, names, VARCHAR) as Flat, true);
      const found = flatten(space, positions(space, args, length));
      const { lane, address } = withNulls(space, found, found.nulls);
      return coded(flat(lane, address, length), dictionary, found.nulls !== 0);
    };
  };
  return define(takesTimes([ITS_DATE], VARCHAR), implement);
}

export const PART_FUNCTIONS: Functions = {
  ...PARTS,
  date_part: aliased(
    ['datepart'],
    overloaded(
      varyingPart(MOMENT, (part, { days, micros }: DayAndTime) => ofDays[part]?.(days) ?? ofMicros[part]?.(micros)),
      varyingPart(TIME, (part, micros: number) => ofMicros[part]?.(micros)),
      varyingPart(INTERVAL, (part, interval: Interval) =>
        part in INTERVAL_PARTS ? partOfInterval(INTERVAL_PARTS[part], interval) : undefined,
      ),
    ),
  ),
  day: aliased(['dayofmonth'], PARTS.day),
  dayofweek: aliased(['weekday'], PARTS.dayofweek),
  week: aliased(['weekofyear'], PARTS.week),
  dayname: naming(WEEKDAY_NAMES, (days) => modulo(days + 4, 7) + 1),
  monthname: naming(MONTH_NAMES, DATE_PARTS.month),
};
