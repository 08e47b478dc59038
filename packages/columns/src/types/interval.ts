/**
 * An INTERVAL is so many months, days and microseconds, which are kept apart since the calendar gives months and days
 * no fixed length. It compares by its length, in which a month counts as 30 days and a day as 24 hours.
 *
 *   interval := length * 2^64 + months * 2^32 + days          (all three signed; the length in microseconds)
 *
 * So intervals sort as these integers do, and adding, negating and summing them is plain 128-bit arithmetic. Only
 * equality needs the length alone: '1 day' and '24 hours' are equal, and differ in their low words.
 */

import { MICROS_PER_DAY } from './calendar.ts';
import { parseDecimal, shiftDecimal } from './number-text.ts';
import { formatTime } from './time-text.ts';

export interface IntervalParts {
  readonly months: number;
  readonly days: number;
  readonly micros: bigint;
}

export const DAYS_PER_MONTH = 30;

/** Gives `undefined` for one of more than about 292,000 years, or with a part that is. */
export function packInterval({ months, days, micros }: IntervalParts): bigint | undefined {
  if ((months | 0) !== months || (days | 0) !== days || BigInt.asIntN(64, micros) !== micros) return undefined;
  const length = BigInt(months * DAYS_PER_MONTH + days) * MICROS_PER_DAY + micros;
  const packed = (length << 64n) + (BigInt(months) << 32n) + BigInt(days);
  return BigInt.asIntN(128, packed) === packed ? packed : undefined;
}

export function unpackInterval(interval: bigint): IntervalParts {
  const days = Number(BigInt.asIntN(32, interval));
  const months = Number(BigInt.asIntN(32, (interval - BigInt(days)) >> 32n));
  return { months, days, micros: intervalLength(interval) - BigInt(months * DAYS_PER_MONTH + days) * MICROS_PER_DAY };
}

/** In microseconds. */
export function intervalLength(interval: bigint): bigint {
  return (interval + (1n << 63n)) >> 64n;
}

const unit = (months: number, days: number, micros = 0n): IntervalParts => ({ months, days, micros });

export const TIME_UNITS = {
  millennium: unit(12_000, 0),
  century: unit(1200, 0),
  decade: unit(120, 0),
  year: unit(12, 0),
  quarter: unit(3, 0),
  month: unit(1, 0),
  week: unit(0, 7),
  day: unit(0, 1),
  hour: unit(0, 0, 3_600_000_000n),
  minute: unit(0, 0, 60_000_000n),
  second: unit(0, 0, 1_000_000n),
  millisecond: unit(0, 0, 1000n),
  microsecond: unit(0, 0, 1n),
};

export type TimeUnit = keyof typeof TIME_UNITS;

const OTHER_SPELLINGS: Record<TimeUnit, string> = {
  millennium: 'millennia millenium mil mils',
  century: 'centuries cent c',
  decade: 'dec decs',
  year: 'y yr yrs',
  quarter: 'q',
  month: 'mon mons',
  week: 'w',
  day: 'd',
  hour: 'h hr hrs',
  minute: 'm min mins',
  second: 's sec secs',
  millisecond: 'ms msec msecs msecond mseconds',
  microsecond: 'us usec usecs usecond useconds',
};

const SPELLINGS = new Map(
  Object.entries(OTHER_SPELLINGS).flatMap(([name, others]) =>
    [name, `${name}s`, ...others.split(' ')].map((spelling) => [spelling, name as TimeUnit] as const),
  ),
);

export function timeUnitNamed(name: string): TimeUnit | undefined {
  return SPELLINGS.get(name.toLowerCase());
}

const AMOUNT = String.raw`[+-]?(?:\d{1,19}(?:\.\d*)?|\.\d+)`;
const TERM = new RegExp(
  String.raw`(?:([+-]?)(\d{1,10}):([0-5]?\d)(?::([0-5]?\d(?:\.\d+)?))?|(${AMOUNT})\s*([a-z]+|$))[\s,]*`,
  'giy',
);
const ISO_PART = (letter: string): string => `(?:(${AMOUNT})${letter})?`;
const ISO = new RegExp(
  `^(-?)P(?=.)${[...'YMWD'].map(ISO_PART).join('')}(?:T${[...'HMS'].map(ISO_PART).join('')})?$`,
  'i',
);
const ISO_UNITS: readonly TimeUnit[] = ['year', 'month', 'week', 'day', 'hour', 'minute', 'second'];
const FRACTION_DIGITS = 12;
const ONE = 10n ** BigInt(FRACTION_DIGITS);

type Term = readonly [amount: string, unit: TimeUnit | undefined];

/** Reads `1 year 2 days 03:00:00`, `90 minutes ago`, a number of seconds, or ISO 8601's `P1Y2DT3H`. */
export function parseInterval(text: string): bigint | undefined {
  const iso = ISO.exec(text);
  const terms = iso ? ISO_UNITS.map((name, at): Term => [iso[at + 2] ?? '0', name]) : termsOf(text);
  if (terms.length === 0 || terms.some(([, name]) => !name)) return undefined;
  let [months, days, micros] = [0n, 0n, 0n];
  for (const [amount, name] of terms) {
    const size = TIME_UNITS[name as TimeUnit];
    const count = parseDecimal(amount, FRACTION_DIGITS) as bigint;
    // What is left of a month spills into days, and of a day into time. A year's fraction is rounded to months.
    const exactMonths = count * BigInt(size.months);
    const wholeMonths = size.months >= 12 ? shiftDecimal(exactMonths, -FRACTION_DIGITS) : exactMonths / ONE;
    const exactDays = count * BigInt(size.days) + (size.months >= 12 ? 0n : (exactMonths % ONE) * 30n);
    months += wholeMonths;
    days += exactDays / ONE;
    const exactMicros = count * size.micros + (exactDays % ONE) * MICROS_PER_DAY;
    micros += name === 'microsecond' ? exactMicros / ONE : shiftDecimal(exactMicros, -FRACTION_DIGITS);
  }
  const packed = packInterval({ months: Number(months), days: Number(days), micros });
  return packed !== undefined && (iso ? iso[1] : /ago$/i.test(text)) ? -packed : packed;
}

function termsOf(text: string): Term[] {
  const bare = text.replace(/^@\s*| ago$/gi, '').trimEnd();
  const matches = [...bare.matchAll(TERM)];
  if (matches.reduce((length, [term]) => length + term.length, 0) < bare.length) return [];
  return matches.flatMap(([, sign, hours, minutes, seconds = '0', amount, name]): Term[] =>
    amount === undefined
      ? [
          [sign + hours, 'hour'],
          [sign + minutes, 'minute'],
          [sign + seconds.replace(/(\.\d{6})\d+/, '$1'), 'second'],
        ]
      : [[amount, name === '' ? 'second' : timeUnitNamed(name)]],
  );
}

/** `1 year 2 months 3 days 04:05:06`, without the parts that are zero. */
export function formatInterval(interval: bigint): string {
  const { months, days, micros } = unpackInterval(interval);
  const parts = Object.entries({ year: Math.trunc(months / 12), month: months % 12, day: days })
    .filter(([, count]) => count !== 0)
    .map(([name, count]) => `${count} ${name}${Math.abs(count) === 1 ? '' : 's'}`);
  if (micros !== 0n || parts.length === 0) parts.push(micros < 0n ? `-${formatTime(-micros)}` : formatTime(micros));
  return parts.join(' ');
}
