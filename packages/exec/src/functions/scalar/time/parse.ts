/** Reads a time by the pieces of a format. */

import { daysFromCivil, daysInMonth, type TimeZone, timeZone } from '@ordinaldb/columns';
import type { DayAndTime } from '../each-row.ts';
import type { Text } from '../text.ts';
import { modulo, move, SECOND, timestamp, toInstant } from './clocks.ts';
import { JULIAN_DAY_OF_1970 } from './parts.ts';
import { Field, type Piece } from './patterns.ts';

const [PLUS, MINUS, COLON, ZERO, LETTER_Z] = Buffer.from('+-:0Z');
const FRACTION_UNITS = [1e6, 1e5, 1e4, 1000, 100, 10, 1, 0.1, 0.01, 0.001];
const CLOCK_FIELDS = (1 << Field.OFFSET) - (1 << Field.HOUR);
const COUNTINGS = [[Field.DAY_OF_YEAR], [Field.SUNDAY_WEEK], [Field.MONDAY_WEEK], [Field.ISO_YEAR, Field.ISO_WEEK]];
const isSpace = (byte: number): boolean => byte === 0x20 || (byte >= 0x09 && byte <= 0x0d);
const isDigit = (byte: number): boolean => byte >= ZERO && byte <= ZERO + 9;
const lowerCase = (byte: number): number => (byte >= 0x41 && byte <= 0x5a ? byte | 0x20 : byte);

export class TimeParser {
  readonly #pieces: readonly Piece[];
  /** Of each piece: its words as bytes, in lower case unless they are the format's own text. */
  readonly #words: readonly (readonly Uint8Array[] | undefined)[];
  /** A bit for each field that the format has. */
  readonly #given: number;
  /** Whether it counts the days of a year in two ways, of which one would be ignored. */
  readonly #isAmbiguous: boolean;
  readonly #values = new Int32Array(32);
  #at = 0;

  constructor(pieces: readonly Piece[]) {
    this.#pieces = pieces;
    this.#words = pieces.map(({ field, words }) =>
      words?.map((word) => Buffer.from(field === Field.TEXT ? word : word.trim().toLowerCase())),
    );
    this.#given = pieces.reduce((bits, { field }) => bits | (1 << field), 0);
    this.#isAmbiguous = COUNTINGS.filter((fields) => fields.some((field) => this.#has(field))).length > 1;
  }

  /** Whether its texts say which zone they are in. */
  get isZoned(): boolean {
    return this.#has(Field.OFFSET) || this.#has(Field.ZONE);
  }

  /** The time in UTC, or `undefined`. A text that names no zone is read by the clocks of `zone`. */
  parse(text: Text, zone: TimeZone | undefined): DayAndTime | undefined {
    let named = zone;
    this.#at = text.start;
    this.#skipSpace(text);
    for (let index = 0; index < this.#pieces.length; index++) {
      const { field, width } = this.#pieces[index];
      const words = this.#words[index];
      const start = this.#at;
      let value: number;
      if (field === Field.ZONE) {
        named = this.#readZone(text);
        value = named ? 0 : Number.NaN;
      } else if (field === Field.OFFSET) value = this.#readOffset(text);
      else if (!words) value = this.#readDigits(text, width);
      else value = field === Field.TEXT ? this.#readText(text, words[0]) : this.#readWord(text, words);
      if (Number.isNaN(value)) return undefined;
      if (field === Field.TEXT) continue;
      if (field === Field.FRACTION) this.#values[field] = value * FRACTION_UNITS[this.#at - start] + 1e-4;
      // The suffix of an ordinal number says nothing new.
      else if (!words || index === 0 || field !== this.#pieces[index - 1].field) this.#values[field] = value;
    }
    this.#skipSpace(text);
    const days = this.#days();
    const micros = this.#given & CLOCK_FIELDS ? this.#micros() : 0;
    if (this.#at < text.end || Number.isNaN(days + micros + this.#weekdays())) return undefined;
    const time = timestamp(days, micros);
    return this.#has(Field.OFFSET) ? move(time, 0, -this.#values[Field.OFFSET] * SECOND) : toInstant(time, named);
  }

  #has(field: number): boolean {
    return (this.#given & (1 << field)) !== 0;
  }

  /** A field's value, `otherwise` if the format lacks it, and NaN if it is out of its range. */
  #value(field: number, least: number, greatest: number, otherwise: number): number {
    if (!this.#has(field)) return otherwise;
    const value = this.#values[field];
    return value >= least && value <= greatest ? value : Number.NaN;
  }

  #days(): number {
    if (this.#has(Field.JULIAN_DAY)) return this.#values[Field.JULIAN_DAY] - JULIAN_DAY_OF_1970;
    const short = this.#value(Field.YEAR_OF_CENTURY, 0, 99, 0);
    const year = this.#value(
      Field.YEAR,
      0,
      9999,
      short + (this.#has(Field.YEAR_OF_CENTURY) && short < 69 ? 2000 : 1900),
    );
    if (this.#has(Field.DAY) || this.#has(Field.MONTH) || this.#given >>> Field.DAY_OF_YEAR === 0) {
      const month = this.#value(Field.MONTH, 1, 12, 3 * this.#value(Field.QUARTER, 1, 4, 1) - 2);
      const day = this.#value(Field.DAY, 1, 31, 1);
      return Number.isNaN(month + day) || (day > 28 && day > daysInMonth(year, month))
        ? Number.NaN
        : daysFromCivil(year, month, day);
    }
    if (this.#isAmbiguous) return Number.NaN;
    const first = daysFromCivil(year, 1, 1);
    if (this.#has(Field.DAY_OF_YEAR))
      return first + this.#value(Field.DAY_OF_YEAR, 1, daysFromCivil(year + 1, 1, 1) - first, 1) - 1;
    if (this.#has(Field.WEEK_OF_YEAR)) return first + 7 * (this.#value(Field.WEEK_OF_YEAR, 1, 53, 1) - 1);
    // Weeks start on a Monday or a Sunday, and the day is the week's first unless the format has a weekday.
    const startsOn = +!this.#has(Field.SUNDAY_WEEK);
    const fromSunday = this.#value(Field.WEEKDAY, 0, 6, this.#value(Field.WEEKDAY_FROM_1, 1, 7, startsOn + 1) - 1);
    const weekday = modulo(this.#value(Field.ISO_WEEKDAY, 1, 7, fromSunday) - startsOn, 7);
    if (this.#has(Field.ISO_WEEK) || this.#has(Field.ISO_YEAR)) {
      const fourth = daysFromCivil(this.#value(Field.ISO_YEAR, 0, 9999, year), 1, 4);
      return fourth - modulo(fourth + 3, 7) + 7 * (this.#value(Field.ISO_WEEK, 1, 53, 1) - 1) + weekday;
    }
    if (!this.#has(Field.SUNDAY_WEEK) && !this.#has(Field.MONDAY_WEEK)) return first;
    const week = this.#value(startsOn ? Field.MONDAY_WEEK : Field.SUNDAY_WEEK, 0, 53, 1);
    return first + modulo(startsOn - (first + 4), 7) + 7 * (week - 1) + weekday;
  }

  /** NaN if a weekday is out of its range, even one that the date does not need. */
  #weekdays(): number {
    return this.#value(Field.WEEKDAY, 0, 6, 0) + this.#value(Field.ISO_WEEKDAY, 1, 7, 0);
  }

  #micros(): number {
    const isOf12 = this.#has(Field.AFTERNOON);
    const written = this.#value(Field.HOUR_OF_12, 1, 12, this.#value(Field.HOUR, 0, isOf12 ? 12 : 23, 0));
    const hour = isOf12 ? (written % 12) + 12 * this.#values[Field.AFTERNOON] : written;
    const seconds = (hour * 60 + this.#value(Field.MINUTE, 0, 59, 0)) * 60 + this.#value(Field.SECOND, 0, 59, 0);
    return this.#value(Field.SECOND_OF_DAY, 0, 86_399, seconds) * SECOND + this.#values[Field.FRACTION];
  }

  #skipSpace({ bytes, end }: Text): void {
    while (this.#at < end && isSpace(bytes[this.#at])) this.#at++;
  }

  /** Like the other readers, it gives NaN where the text does not suit. */
  #readDigits({ bytes, end }: Text, most: number): number {
    const start = this.#at;
    let at = start;
    let value = 0;
    for (; at < end && at - start < most && isDigit(bytes[at]); at++) value = value * 10 + bytes[at] - ZERO;
    this.#at = at;
    return at > start ? value : Number.NaN;
  }

  /** Space in the format stands for any amount of it. */
  #readText(text: Text, expected: Uint8Array): number {
    for (let index = 0; index < expected.length; index++) {
      if (isSpace(expected[index])) this.#skipSpace(text);
      else if (this.#at < text.end && text.bytes[this.#at] === expected[index]) this.#at++;
      else return Number.NaN;
    }
    return 0;
  }

  /** The index of the longest word that is there. */
  #readWord(text: Text, words: readonly Uint8Array[]): number {
    this.#skipSpace(text);
    const { bytes, end } = text;
    let [found, longest] = [Number.NaN, 0];
    for (let index = 0; index < words.length; index++) {
      const word = words[index];
      let same = 0;
      while (same < word.length && this.#at + same < end && lowerCase(bytes[this.#at + same]) === word[same]) same++;
      if (same === word.length && same > longest) [found, longest] = [index, same];
    }
    this.#at += longest;
    return found;
  }

  /** In seconds. */
  #readOffset(text: Text): number {
    const sign = this.#at < text.end ? text.bytes[this.#at++] : 0;
    if (sign !== PLUS && sign !== MINUS) return sign === LETTER_Z ? 0 : Number.NaN;
    let seconds = 3600 * this.#readDigits(text, 2);
    for (let unit = 60; unit >= 1; unit /= 60) {
      const next = this.#at + +(text.bytes[this.#at] === COLON);
      if (next >= text.end || !isDigit(text.bytes[next])) break;
      this.#at = next;
      const count = this.#readDigits(text, 2);
      seconds += this.#at - next === 2 && count < 60 ? unit * count : Number.NaN;
    }
    return sign === MINUS ? -seconds : seconds;
  }

  #readZone(text: Text): TimeZone | undefined {
    this.#skipSpace(text);
    const start = this.#at;
    while (this.#at < text.end && /[\w/+:-]/.test(String.fromCharCode(text.bytes[this.#at]))) this.#at++;
    return timeZone(text.space.heap.bytes(start, this.#at - start).toString());
  }
}
