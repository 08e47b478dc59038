/** Finds where the table in a CSV file starts, and its delimiter, from the first records. */

import type { ReadOptions } from '../import/options.ts';
import { NUMBERS, Seen, TIMES } from '../infer/evidence.ts';
import { classifyField } from './field.ts';
import { isBlank, parseRecords, type Records, type Syntax } from './records.ts';

/** Rarest in ordinary text first, since the first of equals wins. */
const DELIMITERS = ['\t', '|', ';', ','];
const SAMPLE_RECORDS = 200;
const MOST_TITLE_RECORDS = 20;

type Fields = readonly string[];

/** The first records, as one delimiter splits them. */
export interface Sample extends Records {
  readonly syntax: Syntax;
  /** The index of the header, or of the first row where there is none. -1 if all the records are blank. */
  readonly start: number;
  /** How many records are as wide as that one, unless that is a single field. */
  readonly score: number;
}

export function sniff(text: string, newline: Syntax['newline'], options: ReadOptions): Sample {
  const sampleWith = (delimiter: string): Sample => {
    const syntax = { delimiter, newline };
    const { records, flaw } = parseRecords(text, syntax, SAMPLE_RECORDS);
    const first = records.findIndex((fields) => !isBlank(fields));
    const mayHaveTitle = first >= 0 && options.skipLines === undefined;
    const start = (mayHaveTitle && startBelowTitle(records, first, delimiter[0])) || first;
    const width = records[start]?.length ?? 0;
    const alike = records.slice(0, flaw && flaw.index + 1).filter((fields) => fields.length === width);
    return { syntax, records, flaw, start, score: width > 1 ? alike.length : 0 };
  };
  const samples = (options.delimiter ? [options.delimiter] : DELIMITERS).map(sampleWith);
  const best = samples.reduce((winner, sample) => (sample.score > winner.score ? sample : winner));
  if (best.score === 0) return samples[samples.length - 1];

  // In a file typed by hand, a space after every delimiter is part of it.
  const header = best.records[best.start];
  if (!header.slice(1).every((field) => field.startsWith(' '))) return best;
  const spaced = sampleWith(`${best.syntax.delimiter} `);
  return spaced.score >= best.score ? spaced : best;
}

/**
 * A title is lines of one value, comments, or anything short that a blank line follows, above a row of names.
 * Taking a header for a title would lose a row, so something more must show that the table starts below.
 */
function startBelowTitle(records: readonly Fields[], first: number, delimiter: string): number | undefined {
  const width = commonestWidth(records);
  const isFull = (fields: Fields): boolean => fields.length === width && filled(fields) > Math.max(1, width / 2);
  const start = records.findIndex((fields) => isFull(fields) && !isComment(fields));
  if (start <= first || start > MOST_TITLE_RECORDS) return undefined;

  const above = records.slice(0, start);
  const below = records.slice(start + 1).filter((fields) => !isBlank(fields));
  const lastBlank = above.findLastIndex(isBlank);
  const hasTyped = (fields: Fields): boolean => fields.some((field) => isTyped(familyOf(field, delimiter)));
  const isTitle = (fields: Fields, index: number): boolean =>
    isComment(fields) || filled(fields.slice(1)) === 0 || (index < lastBlank && !isFull(fields));
  const hasNames = !hasTyped(records[start]) || isYears(records[start]);
  const isSetApart =
    lastBlank > first ||
    isComment(records[first]) ||
    below.some(hasTyped) ||
    (records[first].length === 1 && width > 2 && below.every((fields) => fields.length === width));
  return above.every(isTitle) && hasNames && isSetApart ? start : undefined;
}

/** Of equally common widths, that of the later record. */
function commonestWidth(records: readonly Fields[]): number {
  const counts = new Map<number, number>();
  let commonest = 0;
  for (const { length } of records.filter((fields) => !isBlank(fields))) {
    const count = (counts.get(length) ?? 0) + 1;
    counts.set(length, count);
    if (count >= (counts.get(commonest) ?? 0)) commonest = length;
  }
  return commonest;
}

/** Whether some column has numbers, dates or booleans, and every such column has one in its first row too. */
export function startsWithData({ records, start, syntax }: Sample): boolean {
  const family = (field = ''): number => familyOf(field, syntax.delimiter[0]);
  const [first, ...body] = records.slice(start);
  const typedColumns = first
    .map((field, index) => ({ field, below: body.reduce((all, fields) => all | family(fields[index]), 0) }))
    .filter(({ field, below }) => isTyped(below) && field.trim() !== '');
  return (
    typedColumns.length > 0 && typedColumns.every(({ field, below }) => family(field) === below) && !isYears(first)
  );
}

function familyOf(field: string, delimiter: string): number {
  const seen = classifyField(field, { delimiter });
  return [Seen.BOOLEAN, NUMBERS, TIMES, Seen.TEXT].find((family) => seen & family) ?? 0;
}

const isTyped = (family: number): boolean => family !== 0 && !(family & Seen.TEXT);
const filled = (fields: Fields): number => fields.filter((field) => field.trim() !== '').length;
/** `#` alone may head a column of row numbers. */
const isComment = (fields: Fields): boolean => /^#\s+\S/.test(fields[0]);
/** A table may well have a column for each year. */
const isYears = (fields: Fields): boolean => fields.filter((field) => /^(19|20)\d\d$/.test(field)).length > 1;
