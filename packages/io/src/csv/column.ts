/**
 * A column of CSV fields. They are dictionary-encoded first, so that each distinct text is classified and
 * converted once.
 *
 * A field such as `1,234` or `01/02/2024` reads differently in the two notations. It is never guessed: an option,
 * or another field that only one notation can read, decides. Failing both, it is an error.
 */

import { type DataType, type FlatSeries, isNumeric, isTemporal, itemType, type Series } from '@ordinaldb/storage';
import { badCell, type Place, type SourceColumn } from '../batch.ts';
import type { ReadOptions } from '../import/options.ts';
import { classifyNumber, classifyTime, SAFE_DIGITS } from '../infer/classify.ts';
import { type Notation, Seen } from '../infer/evidence.ts';
import { cannotStore, readValues } from '../objects/values.ts';
import { listsOfOne } from '../series.ts';
import { hasShortYear, respellNumber, respellTime } from './spellings.ts';

export interface Spelling extends Pick<ReadOptions, 'nullText' | 'decimalMark' | 'dateOrder'> {
  readonly delimiter: string;
}

interface Header {
  readonly name: string;
  readonly origin: string;
  readonly place: Place;
  readonly spelling: Spelling;
}

/** A field as each notation reads it, in SQL's spelling. */
type Readings = Readonly<Record<Notation, string | undefined>>;

/** NULL among numbers, dates or booleans, but text among text. */
const PLACEHOLDER = /^(?:|null|none|na|#?n\/a|\\N)$/i;
const BOOLEAN = /^(?:true|false)$/i;
const MARKS = /[.,'’\u00a0\u202f]/;
/** Past this many rows, a column whose fields are mostly distinct goes on without a dictionary. */
const TRIAL_ROWS = 8192;

export function csvColumn(
  { name, origin, place, spelling }: Header,
  rows: readonly string[][],
  index: number,
): SourceColumn {
  const { terms, codes } = encode(rows, index);
  const refuse = (term: number, problem: string): Error => badCell(place(codes?.indexOf(term) ?? term), name, problem);
  return {
    name,
    origin,
    evidence() {
      let seen = 0;
      for (let term = 0; term < terms.length && !(seen & Seen.TEXT); term++)
        seen |= classifyField(terms[term], spelling);
      return { seen };
    },
    read(type, notation) {
      const item = itemType(type);
      const values = terms.map((field, term) => {
        if (field === '' || field === spelling.nullText) return null;
        if (item.kind === 'varchar') return field;
        const value = fieldValue(field.trim(), item, spelling, notation);
        if (value instanceof Error) throw refuse(term, value.message);
        return value;
      });
      const flat = readValues(values, item, (term) => refuse(term, cannotStore(terms[term], item))) as FlatSeries;
      const series: Series = codes ? { form: 'coded', codes, terms: flat } : flat;
      if (type.kind !== 'list') return series;
      const listed = terms.findIndex((field) => /^\[.*\]$/s.test(field));
      if (listed >= 0) throw refuse(listed, 'lists in CSV fields are not supported. Import NDJSON or Parquet');
      return listsOfOne(series);
    },
  };
}

function encode(rows: readonly string[][], index: number): { terms: string[]; codes?: Int32Array } {
  const codeOf = new Map<string, number>();
  const codes = new Int32Array(rows.length);
  for (let row = 0; row < rows.length; row++) {
    if (row === TRIAL_ROWS && codeOf.size > TRIAL_ROWS / 2) return { terms: rows.map((fields) => fields[index]) };
    const field = rows[row][index];
    let code = codeOf.get(field);
    if (code === undefined) {
      code = codeOf.size;
      codeOf.set(field, code);
    }
    codes[row] = code;
  }
  return { terms: [...codeOf.keys()], codes };
}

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

/** A trimmed field as `readValues` takes it, or why it cannot be read. */
function fieldValue(
  text: string,
  type: DataType,
  spelling: Spelling,
  notation?: Notation,
): string | number | null | Error {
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

function choose(text: string, type: DataType, readings: Readings, notation?: Notation): string | Error {
  const { us, european } = readings;
  if (notation || !us || !european || us === european) {
    return (notation ? readings[notation] : (us ?? european)) ?? new Error(cannotStore(text, type));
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
