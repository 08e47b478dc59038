/**
 * What a CSV field is, and its value.
 *
 * A field such as `1,234` or `01/02/2024` reads differently in the two notations. It is never guessed: an option,
 * or another field that only one notation can read, decides. Failing both, it is an error.
 */

import { type DataType, isNumeric, isTemporal } from '@ordinaldb/columns';
import type { ReadOptions } from '../import/options.ts';
import { classifyNumber, classifyTime } from '../infer/classify.ts';
import { SAFE_DIGITS } from '../infer/digits.ts';
import { type Notation, Seen } from '../infer/evidence.ts';
import { hasShortYear, respellNumber, respellTime } from './spellings.ts';

export interface Spelling extends Pick<ReadOptions, 'nullText' | 'decimalMark' | 'dateOrder'> {
  readonly delimiter: string;
}

/** A field as each notation reads it, in SQL's spelling. */
type Readings = Readonly<Record<Notation, string | undefined>>;

/** NULL among numbers, dates or booleans, but text among text. */
const PLACEHOLDER = /^(?:|null|none|na|#?n\/a|\\N)$/i;
const BOOLEAN = /^(?:true|false)$/i;
const MARKS = /[.,'’\u00a0\u202f]/;

/** The bits of `Seen` for a field. */
export function classifyField(field: string, spelling: Spelling): number {
  if (field === spelling.nullText) return 0;
  const text = field.trim();
  const plain = classifyNumber(text);
  if (plain & (Seen.INTEGER | Seen.NOT_FINITE)) return plain;
  if (plain === Seen.FRACTION && !mayBeEuropean(spelling)) return text.includes('.') ? plain | Seen.US_ONLY : plain;
  const iso = classifyTime(text);
  if (iso !== Seen.TEXT) return iso;
  if (PLACEHOLDER.test(text)) return 0;
  if (BOOLEAN.test(text)) return Seen.BOOLEAN;

  const number = numberReadings(text, spelling);
  const [us, european] = [number.us, number.european].map((reading) => (reading ? classifyNumber(reading) : Seen.TEXT));
  if (us !== Seen.TEXT && european !== Seen.TEXT) {
    if (number.us === number.european) return us;
    return Seen.INTEGER | Seen.DOUBT | (us & Seen.FRACTION ? Seen.US_FRACTION : Seen.EUROPEAN_FRACTION);
  }
  if (us !== Seen.TEXT) return us | Seen.US_ONLY;
  if (european !== Seen.TEXT) return european | Seen.EUROPEAN_ONLY;

  // Whatever the option says: a date in the other order is a mistake to report, not text.
  const time = timeReadings(text, {});
  const reading = time.us ?? time.european;
  if (reading === undefined) return Seen.TEXT;
  const seen = classifyTime(reading) | (hasShortYear(text) ? Seen.SHORT_YEAR : 0);
  if (spelling.dateOrder || time.us === time.european) return seen;
  return seen | (time.us && time.european ? Seen.DOUBT : time.us ? Seen.US_ONLY : Seen.EUROPEAN_ONLY);
}

/** A trimmed field as `readValues` takes it. Nothing if the type cannot hold it, and an error if it is ambiguous. */
export function fieldValue(
  text: string,
  type: DataType,
  spelling: Spelling,
  notation?: Notation,
): string | number | null | undefined | Error {
  if (isNumeric(type)) {
    const plain = classifyNumber(text);
    if (plain === Seen.INTEGER && text.length <= SAFE_DIGITS) return Number(text);
    if (plain === Seen.FRACTION && !mayBeEuropean(spelling)) return type.kind === 'double' ? Number(text) : text;
    return PLACEHOLDER.test(text) ? null : choose(text, type, numberReadings(text, spelling), notation);
  }
  if (isTemporal(type) && classifyTime(text) !== Seen.TEXT) return text;
  if (PLACEHOLDER.test(text)) return null;
  const readings = isTemporal(type) ? timeReadings(text, spelling) : undefined;
  return readings?.us || readings?.european ? choose(text, type, readings, notation) : text;
}

function choose(text: string, type: DataType, readings: Readings, notation?: Notation): string | undefined | Error {
  const { us, european } = readings;
  if (notation || !us || !european || us === european) {
    return notation ? readings[notation] : (us ?? european);
  }
  const cure = isNumeric(type) ? "decimalMark to '.' or ','" : "dateOrder to 'mdy' or 'dmy'";
  return new Error(`'${text}' could be ${us} or ${european}. Set the option ${cure}`);
}

/** Whether a dot may group thousands, as it does where semicolons take the place of commas. */
function mayBeEuropean({ delimiter, decimalMark }: Spelling): boolean {
  return decimalMark ? decimalMark === ',' : delimiter === ';';
}

function numberReadings(written: string, spelling: Spelling): Readings {
  const text = written.replace('\u2212', '-');
  if (!MARKS.test(text)) return { us: text, european: text };
  const us = respellNumber(text, 'us');
  const european = respellNumber(text, 'european');
  if (spelling.decimalMark) return both(spelling.decimalMark === '.' ? us : european);
  if (mayBeEuropean(spelling) || !us) {
    // Between commas, `"1,5"` is as likely a list as a number.
    return { us, european: spelling.delimiter === ',' ? undefined : european };
  }
  return { us, european: text.includes('.') ? undefined : european };
}

function timeReadings(text: string, { dateOrder }: Pick<Spelling, 'dateOrder'>): Readings {
  const read = (notation: Notation): string | undefined => {
    const respelt = respellTime(text, notation);
    return respelt && classifyTime(respelt) !== Seen.TEXT ? respelt : undefined;
  };
  if (dateOrder) return both(read(dateOrder === 'mdy' ? 'us' : 'european'));
  // Those who write dots put the day first.
  return /^\d\d?\.\d/.test(text) ? both(read('european')) : { us: read('us'), european: read('european') };
}

const both = (reading: string | undefined): Readings => ({ us: reading, european: reading });
