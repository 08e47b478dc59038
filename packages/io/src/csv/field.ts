/**
 * What a CSV field is, and its value.
 *
 * A field such as `1,234` or `01/02/2024` reads differently in the two notations. It is never guessed: an option,
 * or another field that only one notation can read, decides. Failing both, it is an error.
 */

import { type DataType, isNumeric } from '@ordinaldb/columns';
import type { ReadOptions } from '../import/options.ts';
import { classifyNumber, classifyTime } from '../infer/classify.ts';
import { SAFE_DIGITS } from '../infer/digits.ts';
import { type Notation, Seen } from '../infer/evidence.ts';
import { trimmed } from './records.ts';
import { type DateOrder, hasShortYear, respellNumber, respellTime } from './spellings.ts';
import { respellByFormat } from './time-format.ts';

export interface Spelling
  extends Pick<ReadOptions, 'nullText' | 'decimalMark' | 'dateOrder' | 'dateFormat' | 'timestampFormat'> {
  readonly delimiter: string;
}

/** A field as each notation reads it, in SQL's spelling. */
type Readings = Readonly<Record<Notation, string | undefined>>;

/** NULL among numbers, dates or booleans, but text among text. */
const PLACEHOLDER = /^(?:|null|none|na|#?n\/a|\\N)$/i;
const BOOLEAN = /^(?:true|false)$/i;
const MARKS = /[.,'’\u00a0\u202f]/;
/** `22.02.18` and `1-2-10` are as likely versions or codes, so they are dates only where the user or the table says so. */
const SHORT_DATE_OR_CODE = /^\d\d?([-.])\d\d?\1\d\d(?!\d)/;
/** Those who put a short year first give every part two digits. */
const SIX_DIGIT_DATE = /^\d\d([-/.])\d\d\1\d\d(?!\d)/;

export const isPlaceholder = (text: string): boolean => PLACEHOLDER.test(text);

/** The bits of `Seen` for a field. */
export function classifyField(field: string, spelling: Spelling): number {
  if (field === spelling.nullText) return 0;
  const text = trimmed(field);
  const formatted = byFormat(text, spelling);
  if (formatted) return classifyTime(formatted);
  const plain = classifyNumber(text);
  if (plain & (Seen.INTEGER | Seen.NOT_FINITE)) return plain;
  if (plain & Seen.FRACTION && !mayBeEuropean(spelling)) return text.includes('.') ? plain | Seen.US_ONLY : plain;
  const iso = classifyTime(text);
  if (iso !== Seen.TEXT) return iso;
  if (PLACEHOLDER.test(text)) return 0;
  if (BOOLEAN.test(text)) return Seen.BOOLEAN;

  const number = numberReadings(text, spelling);
  const [us, european] = [number.us, number.european].map((reading) => (reading ? classifyNumber(reading) : Seen.TEXT));
  if (us !== Seen.TEXT && european !== Seen.TEXT) {
    if (number.us === number.european) return us;
    const leaning = spelling.delimiter !== ';' && text.includes('.') ? Seen.LEANS_US : 0;
    return Seen.INTEGER | Seen.DOUBT | leaning | (us & Seen.FRACTION ? Seen.US_FRACTION : Seen.EUROPEAN_FRACTION);
  }
  if (us !== Seen.TEXT) return us | Seen.US_ONLY;
  if (european !== Seen.TEXT) return european | Seen.EUROPEAN_ONLY;

  if (!spelling.dateOrder && SHORT_DATE_OR_CODE.test(text)) return Seen.TEXT;
  // Whatever the option says: a date in another order is a mistake to report, not text.
  const time = timeReadings(text, {});
  const yearFirst = yearFirstReading(text);
  const reading = time.us ?? time.european ?? yearFirst ?? (spelling.dateOrder && readTime(text, spelling.dateOrder));
  if (!reading) return Seen.TEXT;
  const seen = classifyTime(reading) | (hasShortYear(text) ? Seen.SHORT_YEAR : 0);
  if (spelling.dateOrder) return seen;
  const start = yearFirst
    ? Seen.MAY_START_WITH_YEAR | Seen.DOUBT
    : /^\d\d?[-/.]\d/.test(text)
      ? Seen.ENDS_WITH_YEAR
      : 0;
  if (time.us === time.european) return seen | start;
  return seen | start | (time.us && time.european ? Seen.DOUBT : time.us ? Seen.US_ONLY : Seen.EUROPEAN_ONLY);
}

/** A trimmed number or time as `readValues` takes it. Nothing if the type cannot hold it, and an error if it is ambiguous. */
export function fieldValue(
  text: string,
  type: DataType,
  spelling: Spelling,
  notation?: Notation,
): string | number | null | undefined | Error {
  if (isNumeric(type)) {
    const plain = classifyNumber(text);
    if (plain === Seen.INTEGER && text.length <= SAFE_DIGITS && text !== '-0') return Number(text);
    if (plain === Seen.FRACTION && (!mayBeEuropean(spelling) || !text.includes('.')))
      return type.kind === 'double' ? Number(text) : text;
    return PLACEHOLDER.test(text) ? null : choose(text, type, numberReadings(text, spelling), notation);
  }
  const formatted = byFormat(text, spelling);
  if (formatted || classifyTime(text) !== Seen.TEXT) return formatted ?? text;
  if (PLACEHOLDER.test(text)) return null;
  const readings = timeReadings(text, spelling);
  const yearFirst = spelling.dateOrder || notation ? undefined : yearFirstReading(text);
  if (yearFirst) {
    const dates = new Set([readings.us, readings.european, yearFirst].filter(Boolean));
    return new Error(
      `'${text}' could be ${[...dates].join(' or ')}. Set the option dateOrder to 'mdy', 'dmy' or 'ymd'`,
    );
  }
  if (readings.us || readings.european) return choose(text, type, readings, notation);
  return /^\d\d?[-/.]/.test(text) ? undefined : text;
}

function choose(text: string, type: DataType, readings: Readings, notation?: Notation): string | undefined | Error {
  const { us, european } = readings;
  if (notation || !us || !european || us === european) {
    return notation ? readings[notation] : (us ?? european);
  }
  const cure = isNumeric(type) ? "decimalMark to '.' or ','" : "dateOrder to 'mdy' or 'dmy'";
  return new Error(`'${text}' could be ${us} or ${european}. Set the option ${cure}`);
}

/** Whether a dot may group thousands, as it may where the delimiter leaves the comma free for fractions. */
export function mayBeEuropean({ delimiter, decimalMark }: Spelling): boolean {
  return decimalMark ? decimalMark === ',' : delimiter !== ',';
}

function numberReadings(written: string, spelling: Spelling): Readings {
  const text = written.replace('\u2212', '-');
  if (!MARKS.test(text)) return { us: text, european: text };
  const us = respellNumber(text, 'us');
  const european = respellNumber(text, 'european');
  if (spelling.decimalMark) return both(spelling.decimalMark === '.' ? us : european);
  // Between commas, `"1,5"` is as likely a list as a number, and `"1,234"` is all that is in doubt.
  return { us, european: mayBeEuropean(spelling) || (us && !text.includes('.')) ? european : undefined };
}

function existing(time: string | undefined): string | undefined {
  return time && classifyTime(time) !== Seen.TEXT ? time : undefined;
}

const readTime = (text: string, order: DateOrder): string | undefined => existing(respellTime(text, order));
const yearFirstReading = (text: string): string | undefined =>
  SIX_DIGIT_DATE.test(text) ? readTime(text, 'ymd') : undefined;

function byFormat(text: string, { dateFormat, timestampFormat }: Spelling): string | undefined {
  return (
    existing(dateFormat && respellByFormat(text, dateFormat)) ??
    existing(timestampFormat && respellByFormat(text, timestampFormat))
  );
}

function timeReadings(text: string, { dateOrder }: Pick<Spelling, 'dateOrder'>): Readings {
  if (dateOrder) return both(readTime(text, dateOrder));
  // Those who write dots put the day first.
  return /^\d\d?\.\d/.test(text)
    ? both(readTime(text, 'dmy'))
    : { us: readTime(text, 'mdy'), european: readTime(text, 'dmy') };
}

const both = (reading: string | undefined): Readings => ({ us: reading, european: reading });
