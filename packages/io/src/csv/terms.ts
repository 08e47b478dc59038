/** Distinct texts of a column, in any spelling that CSV has. */

import {
  converter,
  type DataType,
  type FrameColumn,
  frameColumnOf,
  isInteger,
  isJsonText,
  isNumeric,
  isTemporal,
  itemType,
  listOf,
  type ScalarType,
  VARCHAR,
} from '@ordinaldb/columns';
import { badCell, type LayoutColumn, type Place, type Refuse } from '../batch.ts';
import { DigitCounter } from '../infer/digits.ts';
import { type Evidence, NUMBERS, Seen } from '../infer/evidence.ts';
import { asWritten, parseExactly } from '../json/parse.ts';
import { cannotStore, readValues, show } from '../objects/values.ts';
import { classifyField, fieldValue, isPlaceholder, type Spelling } from './field.ts';
import { trimmed } from './records.ts';

export interface TextSource {
  readonly name: string;
  readonly place: Place;
  readonly spelling: Spelling;
}

/** With no more texts than this among its numbers or dates, a column was probably not meant to be text. */
const MOST_STRAYS = 3;

/** `typedCount` more values, which are numbers or dates, lie among the terms. */
export function surveyTerms(terms: readonly string[], spelling: Spelling, placeOf: Place, typedCount = 0): Evidence {
  const strays: number[] = [];
  const digits = new DigitCounter();
  let seen = 0;
  for (let term = 0; term < terms.length; term++) {
    const kind = classifyField(terms[term], spelling);
    seen |= kind;
    // Where a mark could be either, the count must hold for both readings.
    if (kind & NUMBERS) digits.add(terms[term].replace(/[.,](?=.*[.,])|[^\d.,e-]/gi, '').replace(',', '.'));
    if (kind & NUMBERS && !(kind & Seen.FRACTION)) digits.add(terms[term].replace(/\D/g, ''));
    if (kind !== Seen.TEXT) continue;
    if (strays.push(term) > MOST_STRAYS || /^[+0]\d+$/.test(terms[term])) return { seen: seen | Seen.PROSE };
  }
  if (strays.length === 0) return { seen, ...digits.counts };
  if ((seen === Seen.TEXT && typedCount === 0) || terms.length + typedCount <= 2 * strays.length)
    return { seen: seen | Seen.PROSE };
  return { seen, stray: `${show(terms[strays[0]])} (${placeOf(strays[0])})` };
}

export function readTerms(
  terms: readonly string[],
  source: TextSource,
  target: LayoutColumn,
  refuse: Refuse,
): FrameColumn {
  const { type, notation, isExact } = target;
  const item = itemType(type);
  const refuseTerm = (term: number): void =>
    refuse(term, cannotStore(trimmed(terms[term]), type) + cureFor(terms[term], item));
  const values = terms.map((field, term) => {
    const text = trimmed(field);
    if (type.kind === 'list' && text === '') return null;
    if ((type.kind === 'list' && /^\[.*\]$/s.test(text)) || (type.kind === 'json' && text !== '')) {
      const json = readJson(text, type);
      if (json === undefined) refuseTerm(term);
      return json;
    }
    if (['varchar', 'blob'].includes(item.kind) || (item.kind === 'enum' && item.labels.includes(field))) return field;
    if (!isNumeric(item) && !isTemporal(item)) return isPlaceholder(text) ? null : text;
    const value = fieldValue(text, item, source.spelling, notation);
    // A field that can be read in two ways is no fault of its row, so it is never set aside.
    if (value instanceof Error) throw badCell(source.place(term), source.name, value.message);
    if (value === undefined) refuseTerm(term);
    return value;
  });
  return type.kind === 'json'
    ? frameColumnOf(
        values.map((text) => (text as string | undefined) ?? null),
        type,
      )
    : readValues(values, type, refuseTerm, isExact);
}

function readJson(text: string, type: DataType): unknown {
  if (type.kind === 'json') return isJsonText(text) ? text : undefined;
  try {
    return itemType(type).kind === 'json' ? asWritten(parseExactly(text, true), type) : parseExactly(text);
  } catch {
    // As SQL writes an array: `[a, 'b,c', NULL]`.
    return converter(VARCHAR, listOf(VARCHAR))(text);
  }
}

function cureFor(field: string, type: ScalarType): string {
  const wouldChange = isNumeric(type) && (isInteger(type) ? /^\s*(\+|-?0)\d+\s*$/ : /^\s*[+-]?[\d.]+\s*$/).test(field);
  return wouldChange ? ' without changing it. To convert it all the same, name the column in the option types' : '';
}
