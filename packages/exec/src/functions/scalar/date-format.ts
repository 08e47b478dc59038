/** The formats of `strftime` and `strptime`. */

import { daysFromCivil, daysInMonth } from '@ordinaldb/columns';
import { OrdinalError } from '@ordinaldb/runtime';
import { type Moment, midnight, PARTS } from './date-parts.ts';

export const MONTH_NAMES =
  'January February March April May June July August September October November December'.split(' ');
export const WEEKDAY_NAMES = 'Sunday Monday Tuesday Wednesday Thursday Friday Saturday'.split(' ');

/** What reading a text has found so far. */
type Fields = Record<'year' | 'month' | 'day' | 'hour' | 'minute' | 'second' | 'micros' | 'offsetMinutes', number> & {
  afternoon?: boolean;
};

interface Specifier {
  readonly write: (moment: Moment) => string;
  /** A sticky pattern for the text, and where its meaning goes. */
  readonly read?: readonly [RegExp, (text: string, fields: Fields) => void];
}

function digits(
  width: number,
  of: (moment: Moment) => number,
  set?: (value: number, text: string) => Partial<Fields>,
): Specifier {
  return {
    write: (moment) => {
      const value = of(moment);
      return value < 0 ? String(value) : String(value).padStart(width, '0');
    },
    read: set && [new RegExp(`\\d{1,${width}}`, 'y'), (text, fields) => Object.assign(fields, set(Number(text), text))],
  };
}

function named(
  names: readonly string[],
  of: (moment: Moment) => number,
  set: (index: number) => Partial<Fields>,
): Specifier {
  const indexOf = (text: string): number => names.findIndex((name) => name.toLowerCase() === text.toLowerCase());
  return {
    write: (moment) => names[of(moment)],
    read: [new RegExp(names.join('|'), 'iy'), (text, fields) => Object.assign(fields, set(indexOf(text)))],
  };
}

function verbatim(text: string): Specifier {
  const pattern = text.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&').replace(/\s+/g, '\\s+');
  return { write: () => text, read: [new RegExp(pattern, 'y'), () => {}] };
}

function readOffset(text: string, fields: Fields): void {
  const [hours = 0, minutes = 0] = text.match(/\d\d/g)?.map(Number) ?? [];
  fields.offsetMinutes = (text[0] === '-' ? -1 : 1) * (hours * 60 + minutes);
}

const short = (names: readonly string[]): string[] => names.map((name) => name.slice(0, 3));
const monthIndex = (moment: Moment): number => PARTS.month(moment) - 1;
const weekFrom =
  (firstDay: number) =>
  (moment: Moment): number =>
    Math.floor((PARTS.dayofyear(moment) + 6 - ((PARTS.dayofweek(moment) + 7 - firstDay) % 7)) / 7);

const SPECIFIERS: Record<string, Specifier> = {
  Y: digits(4, PARTS.year, (year) => ({ year })),
  y: digits(
    2,
    (moment) => Math.abs(PARTS.year(moment)) % 100,
    (year) => ({ year: year + (year < 69 ? 2000 : 1900) }),
  ),
  m: digits(2, PARTS.month, (month) => ({ month })),
  d: digits(2, PARTS.day, (day) => ({ day })),
  H: digits(2, PARTS.hour, (hour) => ({ hour })),
  I: digits(
    2,
    (moment) => PARTS.hour(moment) % 12 || 12,
    (hour) => ({ hour }),
  ),
  M: digits(2, PARTS.minute, (minute) => ({ minute })),
  S: digits(2, PARTS.second, (second) => ({ second })),
  f: digits(
    6,
    ({ micros }) => micros % 1e6,
    (_, text) => ({ micros: Number(text.padEnd(6, '0')) }),
  ),
  g: digits(
    3,
    (moment) => PARTS.millisecond(moment) % 1000,
    (_, text) => ({ micros: Number(text.padEnd(6, '0')) }),
  ),
  j: digits(3, PARTS.dayofyear),
  w: digits(1, PARTS.dayofweek),
  u: digits(1, PARTS.isodow),
  G: digits(4, PARTS.isoyear),
  V: digits(2, PARTS.week),
  U: digits(2, weekFrom(0)),
  W: digits(2, weekFrom(1)),
  B: named(MONTH_NAMES, monthIndex, (index) => ({ month: index + 1 })),
  b: named(short(MONTH_NAMES), monthIndex, (index) => ({ month: index + 1 })),
  A: named(WEEKDAY_NAMES, PARTS.dayofweek, () => ({})),
  a: named(short(WEEKDAY_NAMES), PARTS.dayofweek, () => ({})),
  p: named(
    ['AM', 'PM'],
    (moment) => Number(PARTS.hour(moment) >= 12),
    (index) => ({ afternoon: index === 1 }),
  ),
  z: { write: () => '+00', read: [/Z|[+-]\d\d(?::?\d\d)?/y, readOffset] },
  '%': verbatim('%'),
};

const SHORTHANDS: Record<string, string> = {
  c: '%Y-%m-%d %H:%M:%S',
  x: '%Y-%m-%d',
  F: '%Y-%m-%d',
  X: '%H:%M:%S',
  T: '%H:%M:%S',
};

function specifiersOf(format: string): Specifier[] {
  return [...format.matchAll(/%(-?)(.?)|[^%]{1,100}/gs)].flatMap(([text, unpadded, letter]) => {
    if (letter === undefined) return verbatim(text);
    if (letter in SHORTHANDS) return specifiersOf(SHORTHANDS[letter]);
    const specifier = SPECIFIERS[letter];
    if (!specifier) throw new OrdinalError('BAD_VALUE', `A date format has no specifier "${text}".`);
    return unpadded ? { ...specifier, write: (moment) => specifier.write(moment).replace(/^0+(?=\d)/, '') } : specifier;
  });
}

export function formatter(format: string): (moment: Moment) => string {
  const specifiers = specifiersOf(format);
  return (moment) => specifiers.reduce((text, { write }) => text + write(moment), '');
}

function timestampOf(fields: Fields): bigint | undefined {
  const { year, month, day, minute, second, micros, offsetMinutes, afternoon } = fields;
  if (month < 1 || month > 12 || day < 1 || day > daysInMonth(year, month)) return undefined;
  if (fields.hour > (afternoon === undefined ? 23 : 12) || minute > 59 || second > 59) return undefined;
  const hour = afternoon === undefined ? fields.hour : (fields.hour % 12) + (afternoon ? 12 : 0);
  return (
    midnight(daysFromCivil(year, month, day)) +
    BigInt(((hour * 60 + minute - offsetMinutes) * 60 + second) * 1e6 + micros)
  );
}

export function parser(format: string): (text: string) => bigint | undefined {
  const readers = specifiersOf(format.trim()).map(({ read }) => {
    if (!read)
      throw new OrdinalError('UNSUPPORTED', 'Reading weeks, weekday numbers and days of the year is not supported.');
    return read;
  });
  return (padded) => {
    const text = padded.trim();
    const fields: Fields = { year: 1900, month: 1, day: 1, hour: 0, minute: 0, second: 0, micros: 0, offsetMinutes: 0 };
    let at = 0;
    for (const [pattern, set] of readers) {
      pattern.lastIndex = at;
      const match = pattern.exec(text);
      if (!match) return undefined;
      set(match[0], fields);
      at = pattern.lastIndex;
    }
    return at === text.length ? timestampOf(fields) : undefined;
  };
}
