/** Writes a time by the pieces of a format. */

import { civilFromDays } from '@ordinaldb/columns';
import type { DayAndTime } from '../each-row.ts';
import type { TextWriter } from '../text.ts';
import { modulo, SECOND } from './clocks.ts';
import { DATE_PARTS, JULIAN_DAY_OF_1970 } from './parts.ts';
import { Field, type Piece } from './patterns.ts';

const [PLUS, MINUS, COLON, ZERO] = Buffer.from('+-:0');
const FRACTION_UNITS = [1e6, 1e5, 1e4, 1000, 100, 10, 1];

/** Writes a number below 100, where there is room. */
export function putTwo(bytes: Uint8Array, at: number, value: number): void {
  const tens = (value * 103) >> 10;
  bytes[at] = ZERO + tens;
  bytes[at + 1] = ZERO + value - 10 * tens;
}

/** `+02`, `-03:30` or `-04:56:02`. */
export function writeOffset(out: TextWriter, micros: number): TextWriter {
  const seconds = Math.abs(micros / SECOND) | 0;
  out.appendByte(micros < 0 ? MINUS : PLUS).appendDigits((seconds / 3600) | 0, 2);
  if (seconds % 3600 !== 0) out.appendByte(COLON).appendDigits(((seconds / 60) | 0) % 60, 2);
  return seconds % 60 === 0 ? out : out.appendByte(COLON).appendDigits(seconds % 60, 2);
}

function rareField(field: number, days: number): number {
  const weekFrom = (firstDay: number): number =>
    Math.floor((DATE_PARTS.dayofyear(days) + 6 - modulo(DATE_PARTS.dayofweek(days) - firstDay, 7)) / 7);
  switch (field) {
    case Field.YEAR_OF_CENTURY:
      return Math.abs(DATE_PARTS.year(days)) % 100;
    case Field.CENTURY:
      return Math.floor(DATE_PARTS.year(days) / 100);
    case Field.QUARTER:
      return DATE_PARTS.quarter(days);
    case Field.DAY_OF_YEAR:
      return DATE_PARTS.dayofyear(days);
    case Field.JULIAN_DAY:
      return days + JULIAN_DAY_OF_1970;
    case Field.WEEKDAY:
      return DATE_PARTS.dayofweek(days);
    case Field.WEEKDAY_FROM_1:
      return DATE_PARTS.dayofweek(days) + 1;
    case Field.ISO_WEEKDAY:
      return DATE_PARTS.isodow(days);
    case Field.ISO_YEAR:
      return DATE_PARTS.isoyear(days);
    case Field.ISO_WEEK:
      return DATE_PARTS.week(days);
    case Field.SUNDAY_WEEK:
      return weekFrom(0);
    case Field.MONDAY_WEEK:
      return weekFrom(1);
    case Field.WEEK_OF_YEAR:
      return Math.ceil(DATE_PARTS.dayofyear(days) / 7);
    default:
      return Math.ceil(DATE_PARTS.day(days) / 7);
  }
}

/** `local` is what the clocks show, and they are `offset` microseconds ahead of UTC in the zone of that name. */
export function writeTime(
  out: TextWriter,
  pieces: readonly Piece[],
  local: DayAndTime,
  offset: number,
  zone: string,
): TextWriter {
  const { year, month, day } = civilFromDays(local.days);
  const seconds = (local.micros / SECOND) | 0;
  const fraction = (local.micros - seconds * SECOND) | 0;
  for (let index = 0; index < pieces.length; index++) {
    const { field, width, pads, words } = pieces[index];
    let value = 0;
    switch (field) {
      case Field.TEXT:
        break;
      case Field.HOUR:
        value = (seconds / 3600) | 0;
        break;
      case Field.HOUR_OF_12:
        value = ((seconds / 3600) | 0) % 12 || 12;
        break;
      case Field.AFTERNOON:
        value = +(seconds % 86_400 >= 43_200);
        break;
      case Field.MINUTE:
        value = ((seconds / 60) | 0) % 60;
        break;
      case Field.SECOND:
        value = seconds % 60;
        break;
      case Field.SECOND_OF_DAY:
        value = seconds;
        break;
      case Field.FRACTION:
        value = width > 6 ? fraction * 1000 : (fraction / FRACTION_UNITS[width]) | 0;
        break;
      case Field.OFFSET:
        writeOffset(out, offset);
        continue;
      case Field.ZONE:
        out.appendString(zone);
        continue;
      case Field.YEAR:
        value = year;
        break;
      case Field.MONTH:
        value = month;
        break;
      case Field.DAY:
        value = day;
        break;
      default:
        value = rareField(field, local.days);
    }
    if (words) {
      const word = words[value];
      if (word.length === 1 && word.charCodeAt(0) < 0x80) out.appendByte(word.charCodeAt(0));
      else out.appendString(word);
    } else if (pads && value >= 0 && value < (width === 2 ? 100 : width === 4 ? 10_000 : 0)) {
      out.reserve(width);
      if (width === 4) putTwo(out.bytes, out.end, (value / 100) | 0);
      putTwo(out.bytes, out.end + width - 2, value % 100);
      out.end += width;
    } else if (value < 0) out.appendByte(MINUS).appendDigits(-value);
    else out.appendDigits(value, pads ? width : 1);
  }
  return out;
}
