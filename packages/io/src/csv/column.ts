/** A column of CSV fields. They are dictionary-encoded first, so that each distinct text is looked at once. */

import { type FlatFrameColumn, type FrameColumn, itemType } from '@ordinaldb/columns';
import { badCell, type Place, type SourceColumn } from '../batch.ts';
import { listsOfOne } from '../frame-columns.ts';
import { DigitCounter } from '../infer/digits.ts';
import { type Evidence, NUMBERS, Seen } from '../infer/evidence.ts';
import { cannotStore, readValues, show } from '../objects/values.ts';
import { classifyField, fieldValue, type Spelling } from './field.ts';

/** Row `i` is `terms[codes[i]]`, or `terms[i]` if there are no codes. */
export interface EncodedFields {
  readonly terms: readonly string[];
  readonly codes?: Int32Array;
}

interface Header {
  readonly name: string;
  readonly origin: string;
  readonly place: Place;
  readonly spelling: Spelling;
}

const TRIAL_ROWS = 8192;
/** With no more texts than this among its numbers or dates, a column was probably not meant to be text. */
const MOST_STRAYS = 3;

/** A column whose first rows are nearly all distinct goes without a dictionary. */
export function isWorthEncoding(rowCount: number, termCount: number): boolean {
  return rowCount !== TRIAL_ROWS || termCount < 0.9 * TRIAL_ROWS;
}

export function csvColumn({ name, origin, place, spelling }: Header, { terms, codes }: EncodedFields): SourceColumn {
  const placeOf = (term: number): string => place(codes?.indexOf(term) ?? term);
  return {
    name,
    origin,
    evidence: () => survey(terms, spelling, placeOf),
    read({ type, notation }, refuse) {
      const item = itemType(type);
      const problems = new Map<number, string>();
      const values = terms.map((field, term) => {
        if (field === '' || field === spelling.nullText) return null;
        if (type.kind === 'list' && /^\[.*\]$/s.test(field)) {
          throw badCell(placeOf(term), name, 'lists in CSV fields are not supported. Import NDJSON or Parquet');
        }
        if (item.kind === 'varchar') return field;
        const value = fieldValue(field.trim(), item, spelling, notation);
        // A field that can be read in two ways is no fault of its row, so it is never set aside.
        if (value instanceof Error) throw badCell(placeOf(term), name, value.message);
        if (value === undefined) problems.set(term, cannotStore(field.trim(), item));
        return value;
      });
      const flat = readValues(values, item, (term) =>
        problems.set(term, cannotStore(terms[term], item)),
      ) as FlatFrameColumn;
      for (let row = 0; problems.size > 0 && row < (codes ?? terms).length; row++) {
        const problem = problems.get(codes ? codes[row] : row);
        if (problem) refuse(row, problem);
      }
      const column: FrameColumn = codes ? { form: 'coded', codes, terms: flat } : flat;
      return type.kind === 'list' ? listsOfOne(column) : column;
    },
  };
}

function survey(terms: readonly string[], spelling: Spelling, placeOf: Place): Evidence {
  const strays: number[] = [];
  let seen = 0;
  const digits = new DigitCounter();
  for (let term = 0; term < terms.length; term++) {
    const kind = classifyField(terms[term], spelling);
    seen |= kind;
    if (kind & NUMBERS) digits.add(terms[term].trim().replace(',', '.'));
    if (kind !== Seen.TEXT) continue;
    if (strays.push(term) > MOST_STRAYS || /^[+0]\d+$/.test(terms[term])) return { seen: seen | Seen.PROSE };
  }
  if (strays.length === 0) return { seen, ...digits.counts };
  if (seen === Seen.TEXT || terms.length <= 2 * strays.length) return { seen: seen | Seen.PROSE };
  return { seen, stray: `${show(terms[strays[0]])} (${placeOf(strays[0])})` };
}
