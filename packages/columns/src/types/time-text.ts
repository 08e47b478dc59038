/** Dates and times to and from the text that SQL casts use. */

import { civilFromDays, daysFromCivil, daysInMonth, floorDivide, MICROS_PER_DAY } from './calendar.ts';
import type { TimestampType } from './data-type.ts';
import { shiftDecimal } from './number-text.ts';
import { timeZone, toInstantMicros, toLocalMicros } from './time-zone.ts';

const DATE = /^([+-]?\d{4,7})([-/.])(\d\d?)\2(\d\d?)( \(BC\))?(?:[T ]+(.+))?$/i;
const CLOCK =
  /^(\d\d?):(\d\d?)(?::(\d\d?)(?:[.,](\d+))?)?(?: ?(Z|[+-]\d\d(?::?\d\d){0,2}|UTC)| ([a-z][\w/+-]{1,40}))?$/i;

interface Clock {
  /** Since midnight, as written. */
  readonly micros: number;
  /** The offset or the time zone that follows, if any. */
  readonly zone?: string;
}

function parseClock(text: string): Clock | undefined {
  const match = CLOCK.exec(text);
  if (!match) return undefined;
  const [hour, minute, second] = [1, 2, 3].map((group) => Number(match[group] ?? 0));
  const micros = ((hour * 60 + minute) * 60 + second) * 1e6 + Number((match[4] ?? '').padEnd(6, '0').slice(0, 6));
  const zone = match[5] ?? match[6];
  const isValid = micros <= MICROS_PER_DAY && minute < 60 && second < 60 && (!zone || timeZone(zone));
  return isValid ? { micros, zone } : undefined;
}

/** Reads `2024-02-29`, perhaps with a time and then an offset or a time zone, as it is written. */
export function parseDateTime(text: string): ({ readonly days: number } & Clock) | undefined {
  const match = DATE.exec(text);
  if (!match) return /^epoch$/i.test(text) ? { days: 0, micros: 0, zone: 'UTC' } : undefined;
  const [written, month, day] = [1, 3, 4].map((group) => Number(match[group]));
  const year = match[5] ? 1 - written : written;
  if (month < 1 || month > 12 || day < 1 || day > daysInMonth(year, month)) return undefined;
  const clock = match[6] === undefined ? { micros: 0 } : parseClock(match[6]);
  return clock && { days: daysFromCivil(year, month, day), ...clock };
}

/** A text that names its own zone is an instant, which a TIMESTAMP takes as UTC's clocks show it. */
export function parseTimestamp(text: string, type: TimestampType): bigint | undefined {
  const parsed = parseDateTime(text);
  if (!parsed) return undefined;
  const local = BigInt(parsed.days) * MICROS_PER_DAY + BigInt(parsed.micros);
  return roundTimestamp(toInstantMicros(local, parsed.zone ?? type.zone), type);
}

export function roundTimestamp(micros: bigint, { precision = 6 }: TimestampType): bigint {
  return precision === 6 ? micros : shiftDecimal(shiftDecimal(micros, precision - 6), 6 - precision);
}

/** Reads `13:05` or `13:05:00.25`. A date before it and an offset after it are passed over. */
export function parseTime(text: string): number | undefined {
  return (parseClock(text) ?? parseDateTime(text))?.micros;
}

const pad = (value: number | bigint, width = 2): string => String(value).padStart(width, '0');

export function formatDate(days: number): string {
  const { year, month, day } = civilFromDays(days);
  return `${year < 0 ? '-' : ''}${pad(Math.abs(year), 4)}-${pad(month)}-${pad(day)}`;
}

/** `13:05:00.25`, with as many hours as there are. */
export function formatTime(micros: bigint): string {
  const [seconds, fraction] = [Number(micros / 1_000_000n), micros % 1_000_000n];
  const clock = `${pad(Math.floor(seconds / 3600))}:${pad(Math.floor(seconds / 60) % 60)}:${pad(seconds % 60)}`;
  return fraction === 0n ? clock : `${clock}.${pad(fraction, 6).replace(/0+$/, '')}`;
}

/** `+02`, `-03:30` or, from before zones were standard, `-04:56:02`. */
export function formatOffset(micros: bigint): string {
  return (micros < 0n ? '-' : '+') + formatTime(micros < 0n ? -micros : micros).replace(/(:00){1,2}$/, '');
}

export function formatTimestamp(micros: bigint, { kind, zone }: TimestampType): string {
  const local = toLocalMicros(micros, zone);
  const days = floorDivide(local, MICROS_PER_DAY);
  const text = `${formatDate(Number(days))} ${formatTime(local - days * MICROS_PER_DAY)}`;
  return kind === 'timestamptz' ? text + formatOffset(local - micros) : text;
}
