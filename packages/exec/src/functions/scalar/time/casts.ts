/** Casts of dates, times and intervals over vectors. Unusual spellings and every error are left to `byValue`. */

import {
  civilFromDays,
  type DataType,
  daysFromCivil,
  daysInMonth,
  isTemporal,
  isTimestamp,
  type TimeZone,
} from '@ordinaldb/columns';
import { type DayAndTime, eachRow, type Interval, writing } from '../each-row.ts';
import type { Implementation } from '../function.ts';
import type { Text, TextWriter } from '../text.ts';
import { HOUR, MINUTE, move, offsetAt, SECOND, timestamp, toInstant, toLocal, zoneOfType } from './clocks.ts';
import { unchanged } from './conversions.ts';
import { writeOffset } from './format.ts';
import { perDay } from './text-functions.ts';

const [SPACE, PLUS, MINUS, POINT, ZERO, COLON, LETTER_T, LETTER_Z] = Buffer.from(' +-.0:TZ');

export function timeCast(from: DataType, to: DataType, byValue: Implementation): Implementation | undefined {
  if (to.kind === 'varchar') return toText(from);
  const precision = isTimestamp(to) ? (to.precision ?? 6) : 6;
  const unit = 10 ** (6 - precision);
  const [fromZone, toZone] = from.kind === to.kind ? [] : [zoneOfType(from), zoneOfType(to)];
  if (from.kind === 'varchar') {
    if (to.kind === 'time') return eachRow((text: Text) => readClock(text, text.start), byValue);
    if (to.kind === 'date')
      return eachRow(
        (text: Text) => (text.byteLength === 10 || readTimestamp(text, undefined) ? readDate(text) : undefined),
        byValue,
      );
    return isTimestamp(to) ? eachRow((text: Text) => round(readTimestamp(text, toZone), unit), byValue) : undefined;
  }
  if (!isTemporal(from)) return undefined;
  if (from.kind === 'date')
    return isTimestamp(to) ? eachRow((days: number) => toInstant(timestamp(days, 0), toZone), byValue) : undefined;
  if (to.kind === 'date') return eachRow((time: DayAndTime) => toLocal(time, fromZone).days);
  if (to.kind === 'time') return eachRow((time: DayAndTime) => toLocal(time, fromZone).micros);
  if (!isTimestamp(to)) return undefined;
  if (precision === 6 && !fromZone && !toZone) return unchanged;
  return eachRow((time: DayAndTime) => round(toInstant(toLocal(time, fromZone), toZone), unit), byValue);
}

/** A half goes away from 1970. */
function round(time: DayAndTime | undefined, unit: number): DayAndTime | undefined {
  if (time && unit > 1) time.micros = Math.floor((time.micros + unit / 2 - +(time.days < 0)) / unit) * unit;
  return time;
}

/** A number of two digits, or one so negative that any sum with it is too. */
function twoDigits(bytes: Uint8Array, at: number): number {
  const [tens, ones] = [bytes[at] - ZERO, bytes[at + 1] - ZERO];
  return tens >= 0 && tens <= 9 && ones >= 0 && ones <= 9 ? tens * 10 + ones : -1e5;
}

/** Reads the first ten bytes as `2024-01-31`. */
function readDate({ bytes, start, end }: Text): number | undefined {
  if (end - start < 10 || bytes[start + 4] !== MINUS || bytes[start + 7] !== MINUS) return undefined;
  const year = twoDigits(bytes, start) * 100 + twoDigits(bytes, start + 2);
  const month = twoDigits(bytes, start + 5);
  const day = twoDigits(bytes, start + 8);
  const isValid = year >= 0 && month >= 1 && month <= 12 && day >= 1 && (day <= 28 || day <= daysInMonth(year, month));
  return isValid ? daysFromCivil(year, month, day) : undefined;
}

/** Reads `13:05:00` or `13:05:00.25`, which is all that lies between the two addresses. */
function readClock({ bytes, end: last }: Text, start: number, end = last): number | undefined {
  if (end - start < 8 || end - start === 9 || bytes[start + 2] !== COLON || bytes[start + 5] !== COLON)
    return undefined;
  const [hour, minute, second] = [twoDigits(bytes, start), twoDigits(bytes, start + 3), twoDigits(bytes, start + 6)];
  if ((hour | minute | second) < 0 || hour > 23 || minute > 59 || second > 59) return undefined;
  if (end - start > 8 && bytes[start + 8] !== POINT) return undefined;
  let fraction = 0;
  for (let at = start + 9, unit = 100_000; at < end; at++, unit = (unit / 10) | 0) {
    if (bytes[at] < ZERO || bytes[at] > ZERO + 9) return undefined;
    fraction += (bytes[at] - ZERO) * unit;
  }
  return ((hour * 60 + minute) * 60 + second) * SECOND + fraction;
}

/** Reads a date alone, or with a time that may end in `Z`, `+02` or `+02:00`. */
function readTimestamp(text: Text, zone: TimeZone | undefined): DayAndTime | undefined {
  const { bytes, start, end } = text;
  const days = readDate(text);
  if (days === undefined) return undefined;
  if (end - start === 10) return toInstant(timestamp(days, 0), zone);
  if (bytes[start + 10] !== SPACE && bytes[start + 10] !== LETTER_T) return undefined;
  const isSign = (at: number): boolean => bytes[at] === PLUS || bytes[at] === MINUS;
  const suffix =
    bytes[end - 1] === LETTER_Z ? 1 : isSign(end - 3) ? 3 : isSign(end - 6) && bytes[end - 3] === COLON ? 6 : 0;
  const micros = readClock(text, start + 11, end - suffix);
  if (micros === undefined) return undefined;
  if (suffix <= 1) return toInstant(timestamp(days, micros), suffix === 0 ? zone : undefined);
  const [hours, minutes] = [twoDigits(bytes, end - suffix + 1), suffix === 6 ? twoDigits(bytes, end - 2) : 0];
  if ((hours | minutes) < 0 || hours > 19 || minutes > 59) return undefined;
  return move(timestamp(days, micros), 0, (bytes[end - suffix] === MINUS ? 1 : -1) * (hours * HOUR + minutes * MINUTE));
}

function writeDate(out: TextWriter, days: number): TextWriter {
  const { year, month, day } = civilFromDays(days);
  if (year < 0) out.appendByte(MINUS);
  return out
    .appendDigits(Math.abs(year), 4)
    .appendByte(MINUS)
    .appendDigits(month, 2)
    .appendByte(MINUS)
    .appendDigits(day, 2);
}

function writeClock(out: TextWriter, days: number, micros: number): TextWriter {
  const seconds = (micros / SECOND) | 0;
  out.appendDigits(24 * days + ((seconds / 3600) | 0), 2).appendByte(COLON);
  out
    .appendDigits(((seconds / 60) | 0) % 60, 2)
    .appendByte(COLON)
    .appendDigits(seconds % 60, 2);
  if (micros === seconds * SECOND) return out;
  out.appendByte(POINT).appendDigits(micros - seconds * SECOND, 6);
  while (out.bytes[out.end - 1] === ZERO) out.end--;
  return out;
}

function writeCount(out: TextWriter, count: number, unit: string): void {
  if (count === 0) return;
  if (out.byteLength > 0) out.appendByte(SPACE);
  if (count < 0) out.appendByte(MINUS);
  out.appendDigits(Math.abs(count)).appendString(unit);
  if (Math.abs(count) !== 1) out.appendString('s');
}

function writeInterval(out: TextWriter, { months, days, clockDays, micros }: Interval): TextWriter {
  writeCount(out, Math.trunc(months / 12), ' year');
  writeCount(out, months % 12, ' month');
  writeCount(out, days, ' day');
  if (out.byteLength > 0) {
    if (clockDays === 0 && micros === 0) return out;
    out.appendByte(SPACE);
  }
  return writeClock(clockDays + micros < 0 ? out.appendByte(MINUS) : out, Math.abs(clockDays), Math.abs(micros));
}

function toText(from: DataType): Implementation | undefined {
  if (from.kind === 'date') return perDay(writing(writeDate));
  if (from.kind === 'time') return writing((out: TextWriter, micros: number) => writeClock(out, 0, micros));
  if (from.kind === 'interval') return writing(writeInterval);
  if (!isTimestamp(from)) return undefined;
  const [zone, isInstant] = [zoneOfType(from), from.kind === 'timestamptz'];
  return writing((out: TextWriter, time: DayAndTime) => {
    const offset = offsetAt(time, zone);
    const { days, micros } = move(time, 0, offset);
    writeClock(writeDate(out, days).appendByte(SPACE), 0, micros);
    return isInstant ? writeOffset(out, offset) : out;
  });
}
