/** The named parts of dates and times: how each is read off a moment, and how the units among them are counted. */

import { civilFromDays, daysFromCivil, floorDivide, MICROS_PER_DAY } from '@ordinaldb/columns';
import { OrdinalError, suggest } from '@ordinaldb/runtime';

/** A TIMESTAMP taken apart into two numbers that a double holds exactly. */
export interface Moment {
  readonly days: number;
  /** Since midnight. */
  readonly micros: number;
}

export function momentOf(timestamp: bigint): Moment {
  const days = floorDivide(timestamp, MICROS_PER_DAY);
  return { days: Number(days), micros: Number(timestamp - days * MICROS_PER_DAY) };
}

export function midnight(days: number): bigint {
  return BigInt(days) * MICROS_PER_DAY;
}

const modulo = (value: number, divisor: number): number => ((value % divisor) + divisor) % divisor;
const yearOf = (days: number): number => civilFromDays(days).year;
const daysSinceMonday = (days: number): number => modulo(days + 3, 7);
const dayOfYear = (days: number): number => days - daysFromCivil(yearOf(days), 1, 1) + 1;
/** An ISO week belongs to the year of its Thursday. */
const thursdayOf = (days: number): number => days - daysSinceMonday(days) + 3;
/** Centuries and millennia start at year 1, and there is no zeroth. */
const era = (year: number, years: number): number =>
  year > 0 ? Math.ceil(year / years) : Math.trunc(year / years) - 1;

export const PARTS = {
  millennium: ({ days }) => era(yearOf(days), 1000),
  century: ({ days }) => era(yearOf(days), 100),
  decade: ({ days }) => Math.trunc(yearOf(days) / 10),
  year: ({ days }) => yearOf(days),
  isoyear: ({ days }) => yearOf(thursdayOf(days)),
  quarter: ({ days }) => Math.ceil(civilFromDays(days).month / 3),
  month: ({ days }) => civilFromDays(days).month,
  week: ({ days }) => Math.ceil(dayOfYear(thursdayOf(days)) / 7),
  yearweek: ({ days }) => 100 * yearOf(thursdayOf(days)) + Math.ceil(dayOfYear(thursdayOf(days)) / 7),
  day: ({ days }) => civilFromDays(days).day,
  dayofweek: ({ days }) => (daysSinceMonday(days) + 1) % 7,
  isodow: ({ days }) => daysSinceMonday(days) + 1,
  dayofyear: ({ days }) => dayOfYear(days),
  hour: ({ micros }) => Math.floor(micros / 3600e6),
  minute: ({ micros }) => Math.floor(micros / 60e6) % 60,
  second: ({ micros }) => Math.floor(micros / 1e6) % 60,
  millisecond: ({ micros }) => Math.floor(micros / 1e3) % 60e3,
  microsecond: ({ micros }) => micros % 60e6,
} satisfies Record<string, (moment: Moment) => number>;

export type Part = keyof typeof PARTS;

/** A length of time. Months have no fixed length, so they are counted apart. */
export type TimeUnit = { readonly months: number } | { readonly micros: bigint };

const UNITS: Partial<Record<Part, TimeUnit>> = {
  millennium: { months: 12_000 },
  century: { months: 1200 },
  decade: { months: 120 },
  year: { months: 12 },
  quarter: { months: 3 },
  month: { months: 1 },
  week: { micros: 7n * MICROS_PER_DAY },
  day: { micros: MICROS_PER_DAY },
  hour: { micros: 3_600_000_000n },
  minute: { micros: 60_000_000n },
  second: { micros: 1_000_000n },
  millisecond: { micros: 1000n },
  microsecond: { micros: 1n },
};

const SPELLINGS = new Map<string, Part>([
  ...(Object.keys(PARTS) as Part[]).flatMap(
    (part) =>
      [
        [part, part],
        [`${part}s`, part],
      ] as const,
  ),
  ...Object.entries({
    millennia: 'millennium',
    centuries: 'century',
    y: 'year',
    yr: 'year',
    mon: 'month',
    w: 'week',
    weekofyear: 'week',
    d: 'day',
    dayofmonth: 'day',
    dow: 'dayofweek',
    weekday: 'dayofweek',
    doy: 'dayofyear',
    h: 'hour',
    hr: 'hour',
    m: 'minute',
    min: 'minute',
    mins: 'minute',
    s: 'second',
    sec: 'second',
    secs: 'second',
    ms: 'millisecond',
    us: 'microsecond',
  } as const),
]);

export function partNamed(name: string): Part {
  const part = SPELLINGS.get(name.toLowerCase());
  if (part) return part;
  throw new OrdinalError('BAD_VALUE', `"${name}" is not a part of a date.${suggest(name, Object.keys(PARTS))}`);
}

export function timeUnit(name: string): TimeUnit {
  const unit = UNITS[partNamed(name)];
  if (unit) return unit;
  throw new OrdinalError('BAD_VALUE', `"${name}" is not a unit of time.`);
}

/** The microseconds for which a part stays the same, at least. */
export function grainOfPart(part: Part): bigint {
  const unit = UNITS[part];
  return unit && 'micros' in unit && unit.micros < MICROS_PER_DAY ? unit.micros : MICROS_PER_DAY;
}
