/** Casts of dates, times and intervals over vectors. Unusual spellings and every error are left to `byValue`. */

import {
  civilFromDays,
  type DataType,
  daysFromCivil,
  daysInMonth,
  flatten,
  isTemporal,
  isTimestamp,
  MICROS_PER_DAY,
  narrow,
  TIME_UNITS,
  type TimeZone,
} from '@ordinaldb/columns';
import { I32, I64, I128, SPAN } from '@ordinaldb/runtime';
import { boundsOf } from '@ordinaldb/storage';
import { byKernel } from '../by-kernel.ts';
import { type DayAndTime, eachRow, type Interval, writing } from '../each-row.ts';
import type { Implementation } from '../function.ts';
import type { Text, TextWriter } from '../text.ts';
import { DAY, HOUR, MINUTE, move, offsetAt, SECOND, timestamp, toInstant, toLocal, zoneOfType } from './clocks.ts';
import { multiplyingBy, unchanged } from './conversions.ts';
import { readingFixed, writingFixed } from './fixed-layout.ts';
import { putTwo, writeOffset } from './format.ts';
import { interval } from './intervals.ts';
import { strftimePieces } from './patterns.ts';
import { perLocalUnit, perUnit } from './per-unit.ts';

const [SPACE, PLUS, MINUS, POINT, ZERO, COLON, LETTER_T, LETTER_Z] = Buffer.from(' +-.0:TZ');

const CLOCK = strftimePieces('%H:%M:%S.%f');
const TIMESTAMP_TEXT = strftimePieces('%Y-%m-%d %H:%M:%S.%f');

export function timeCast(from: DataType, to: DataType, byValue: Implementation): Implementation | undefined {
  if (to.kind === 'varchar') return toText(from);
  const precision = isTimestamp(to) ? (to.precision ?? 6) : 6;
  const unit = 10 ** (6 - precision);
  const [fromZone, toZone] = from.kind === to.kind ? [] : [zoneOfType(from), zoneOfType(to)];
  if (from.kind === 'varchar') {
    if (to.kind === 'interval') return eachRow(readInterval, byValue);
    if (to.kind === 'time') return readingFixed(CLOCK, byValue, { isCast: true });
    if (to.kind === 'date') {
      const ofTimestamp = eachRow(
        (text: Text) => (readTimestamp(text, undefined) ? readDate(text) : undefined),
        byValue,
      );
      return readingFixed(TIMESTAMP_TEXT, ofTimestamp, { isCast: true, hasOffset: true });
    }
    if (!isTimestamp(to)) return undefined;
    const byRow = eachRow((text: Text) => round(readTimestamp(text, toZone), unit), byValue);
    return toZone || unit > 1 ? byRow : readingFixed(TIMESTAMP_TEXT, byRow, { isCast: true, hasOffset: true });
  }
  if (!isTemporal(from)) return undefined;
  if (from.kind === 'date') {
    if (!isTimestamp(to)) return undefined;
    const byRow = eachRow((days: number) => toInstant(timestamp(days, 0), toZone), byValue);
    return toZone ? byRow : multiplyingBy(MICROS_PER_DAY, byRow);
  }
  if (to.kind === 'date') {
    if (fromZone)
      return perLocalUnit(
        DAY,
        fromZone,
        eachRow((time: DayAndTime) => toLocal(time, fromZone).days),
      );
    return byKernel([I64], I32, ({ kernels }, [times], count, out) => kernels.datesOfTimestamps(times, count, out));
  }
  if (to.kind === 'time') {
    if (fromZone) return eachRow((time: DayAndTime) => toLocal(time, fromZone).micros);
    return byKernel([I64], I64, ({ kernels }, [times], count, out) => kernels.clocksOfTimestamps(times, count, out));
  }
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
  const tens = bytes[at] - ZERO;
  const ones = bytes[at + 1] - ZERO;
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
function readClock(text: Text, start: number, end: number): number | undefined {
  const hour = twoDigits(text.bytes, start);
  const rest = readMinutes(text, start + 2, end);
  return hour >= 0 && hour <= 23 && rest !== undefined ? hour * HOUR + rest : undefined;
}

/** The same, from the colon after the hours on. */
function readMinutes({ bytes }: Text, start: number, end: number): number | undefined {
  if (end - start < 6 || end - start === 7 || bytes[start] !== COLON || bytes[start + 3] !== COLON) return undefined;
  const minute = twoDigits(bytes, start + 1);
  const second = twoDigits(bytes, start + 4);
  if ((minute | second) < 0 || minute > 59 || second > 59 || (end - start > 6 && bytes[start + 6] !== POINT))
    return undefined;
  let fraction = 0;
  for (let at = start + 7, unit = 100_000; at < end; at++, unit = (unit / 10) | 0) {
    if (bytes[at] < ZERO || bytes[at] > ZERO + 9) return undefined;
    fraction += (bytes[at] - ZERO) * unit;
  }
  return (minute * 60 + second) * SECOND + fraction;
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
  const size = Math.abs(year);
  if (size > 9999) out.appendDigits((size / 10_000) | 0);
  out.reserve(10);
  const { bytes, end } = out;
  putTwo(bytes, end, ((size / 100) | 0) % 100);
  putTwo(bytes, end + 2, size % 100);
  bytes[end + 4] = MINUS;
  putTwo(bytes, end + 5, month);
  bytes[end + 7] = MINUS;
  putTwo(bytes, end + 8, day);
  out.end = end + 10;
  return out;
}

function writeClock(out: TextWriter, micros: number): TextWriter {
  const seconds = (micros / SECOND) | 0;
  const fraction = (micros - seconds * SECOND) | 0;
  out.reserve(15);
  const { bytes, end } = out;
  putTwo(bytes, end, (seconds / 3600) | 0);
  bytes[end + 2] = COLON;
  putTwo(bytes, end + 3, ((seconds / 60) | 0) % 60);
  bytes[end + 5] = COLON;
  putTwo(bytes, end + 6, seconds % 60);
  out.end = end + 8;
  if (fraction === 0) return out;
  bytes[end + 8] = POINT;
  putTwo(bytes, end + 9, (fraction / 10_000) | 0);
  putTwo(bytes, end + 11, ((fraction / 100) | 0) % 100);
  putTwo(bytes, end + 13, fraction % 100);
  let last = end + 15;
  while (bytes[last - 1] === ZERO) last--;
  out.end = last;
  return out;
}

/** By five bits of each of the last six letters of their names. */
const UNITS = new Map(
  (['year', 'month', 'week', 'day', 'hour', 'minute', 'second'] as const).flatMap((unit) =>
    [unit, `${unit}s`].map((name) => {
      const { months, days, micros } = TIME_UNITS[unit];
      return [
        Buffer.from(name).reduce((code, byte) => code * 32 + (byte & 31), 0) % 2 ** 30,
        { name: Buffer.from(name), months, days, micros: Number(micros) },
      ] as const;
    }),
  ),
);

/** Reads the text that an interval is cast to, and other whole numbers of the common units. */
function readInterval(text: Text): Interval | undefined {
  const { bytes, end } = text;
  let [months, days, micros] = [0, 0, 0];
  for (let at = text.start; at < end; at++) {
    const sign = bytes[at] === MINUS ? -1 : 1;
    const first = sign < 0 ? ++at : at;
    let count = 0;
    for (; at < end && bytes[at] >= ZERO && bytes[at] <= ZERO + 9; at++) count = count * 10 + bytes[at] - ZERO;
    if (at === first || at - first > 9 || at === end) return undefined;
    if (bytes[at] === COLON) {
      const rest = readMinutes(text, at, end);
      return rest === undefined ? undefined : interval(months, days, 0, micros + sign * (count * HOUR + rest));
    }
    if (bytes[at] !== SPACE) return undefined;
    const word = ++at;
    let code = 0;
    for (; at < end && bytes[at] !== SPACE; at++) code = ((code << 5) + (bytes[at] & 31)) & (2 ** 30 - 1);
    const unit = UNITS.get(code);
    if (unit?.name.length !== at - word) return undefined;
    for (let index = 0; index < at - word; index++) if (unit.name[index] !== bytes[word + index]) return undefined;
    months += sign * count * unit.months;
    days += sign * count * unit.days;
    micros += sign * count * unit.micros;
  }
  return text.byteLength > 0 ? interval(months, days, 0, micros) : undefined;
}

/** The longest text of an interval is shorter than this. */
const INTERVAL_BYTES = 72;

const writingIntervals = byKernel([I128], SPAN, (space, [values], count, out) =>
  space.kernels.writeIntervals(values, count, out, space.allocate(count * INTERVAL_BYTES)),
);

/** A TIME may be 24:00:00, as no timestamp's time of day is. */
const writingClocks: Implementation = (call) => {
  const general = writing((out: TextWriter, micros: number) => writeClock(out, micros));
  const [ofAny, ofUsual] = [general(call), writingFixed(CLOCK, general, { isCast: true })(call)];
  return (space, [vector], length) => {
    const clocks = narrow(space, flatten(space, vector));
    return (boundsOf(space, clocks)[1] < MICROS_PER_DAY ? ofUsual : ofAny)(space, [clocks], length);
  };
};

function toText(from: DataType): Implementation | undefined {
  if (from.kind === 'date') return perUnit(1, writing(writeDate));
  if (from.kind === 'time') return writingClocks;
  if (from.kind === 'interval') return writingIntervals;
  if (!isTimestamp(from)) return undefined;
  const [zone, isInstant] = [zoneOfType(from), from.kind === 'timestamptz'];
  const byRow = writing((out: TextWriter, time: DayAndTime) => {
    const offset = offsetAt(time, zone);
    const { days, micros } = move(time, 0, offset);
    writeClock(writeDate(out, days).appendByte(SPACE), micros);
    return isInstant ? writeOffset(out, offset) : out;
  });
  return zone ? byRow : writingFixed(TIMESTAMP_TEXT, byRow, { isCast: true, hasOffset: isInstant });
}
