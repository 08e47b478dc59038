/**
 * Finds a CSV file's delimiter, its quoting and where its table starts, from the first records.
 * A wrong guess would lose a row or a column, so where two readings fit, the sample says so and the file is refused.
 */

import type { ReadOptions } from '../import/options.ts';
import { NUMBERS, Seen, TIMES } from '../infer/evidence.ts';
import { classifyField } from './field.ts';
import { type CsvRecord, isFilled, isMarkedAsNulls, parseRecords, type Syntax } from './records.ts';

/** Rarest in ordinary text first. */
const DELIMITERS = ['\t', '|', ';', ','];
const SAMPLE_RECORDS = 200;
const MOST_TITLE_RECORDS = 20;
/** Texts that name no column: digits with signs, such as times, prices and IP addresses; e-mail addresses; URLs; UUIDs. */
const UNTYPED_VALUES = [
  /^[^\p{L}\d]*\d\P{L}*$/u,
  /^[^\s@]+@[^\s@.]+\.\S+$/,
  /^[a-z]+:\/\//,
  /^[\da-f]{8}(-[\da-f]{4}){4}[\da-f]{8}$/i,
];

/** The first records, as one syntax splits them. */
export interface Sample {
  readonly syntax: Syntax;
  readonly records: readonly CsvRecord[];
  /** The index of the header, or of the first row where there is none. -1 if all the records are blank. */
  readonly start: number;
  /** How many records are as wide as that one, unless that is a single field. */
  readonly score: number;
  /** Whether its lines end in LF, so that a row of NULLs can be told from an empty row. */
  readonly marksNullRows: boolean;
  /** Another reading that fits as well, and the option that decides. */
  readonly doubt?: string;
}

export function sniff(text: string, newline: Syntax['newline'], options: ReadOptions): Sample {
  const sampleWith = (delimiter: string, quote = options.quote ?? '"'): Sample => {
    const syntax = { delimiter, newline, quote, escape: options.escape || quote };
    const records: CsvRecord[] = [];
    for (const record of parseRecords(text, syntax)) if (records.push(record) === SAMPLE_RECORDS) break;
    const marksNullRows = records.every((record) => !record.endsInCrlf || (isBlank(record) && !record.quotedCount));
    const isRow = (record: CsvRecord): boolean => record.quotedCount > 0 || (marksNullRows && isMarkedAsNulls(record));
    const first = records.findIndex((record) => !isBlank(record) || (options.header === false && isRow(record)));
    const mayHaveTitle = first >= 0 && !isBlank(records[first]) && options.skipLines === undefined;
    const { start = first, doubt } = mayHaveTitle
      ? belowTitle(records, first, delimiter[0], options.header !== false)
      : {};
    const width = records[start]?.fields.length ?? 0;
    return {
      syntax,
      records,
      start,
      marksNullRows,
      doubt,
      score: width > 1 ? records.filter(({ fields }) => fields.length === width).length : 0,
    };
  };
  const samples = (options.delimiter ? [options.delimiter] : DELIMITERS).map((delimiter) => {
    const quoted = sampleWith(delimiter);
    // Most programs that write tabs quote nothing.
    const mayBePlain = delimiter === '\t' && options.quote === undefined && quoted.records.at(-1)?.flaw;
    const plain = mayBePlain && !quoted.records.at(-1)?.text.includes('\\"') && sampleWith(delimiter, '');
    return plain && plain.score === plain.records.filter((record) => !isBlank(record)).length - plain.start
      ? plain
      : quoted;
  });
  const topScore = Math.max(...samples.map(({ score }) => score));
  if (topScore === 0) return { ...samples[samples.length - 1], doubt: samples.find(({ doubt }) => doubt)?.doubt };
  const best = choose(samples.filter(({ score }) => score === topScore));

  // In a file typed by hand, a space after every delimiter is part of it.
  if (best.doubt || !isSpaced(best.records[best.start])) return best;
  const spaced = sampleWith(`${best.syntax.delimiter} `, best.syntax.quote);
  return spaced.score >= best.score ? spaced : best;
}

/** Among delimiters that split the file equally well. */
function choose(tied: readonly Sample[]): Sample {
  if (tied.length === 1 || tied[0].syntax.delimiter === '\t') return tied[0];
  const cutsQuotes = ({ records }: Sample): boolean =>
    records.some(
      ({ fields, quotedCount, flaw }) => flaw || (quotedCount === 0 && fields.some((field) => field?.includes('"'))),
    );
  const cutsNumbers = ({ records, syntax }: Sample): boolean =>
    syntax.delimiter === ',' && records.every(({ text }) => !/(?<!\d),|,(?!\d)/.test(text));
  const [first, second] = tied.filter((sample) => !cutsQuotes(sample) && !cutsNumbers(sample));
  if (first && !second) return first;
  const names = tied.map(({ syntax }) => `'${syntax.delimiter}'`).join(' or at ');
  return { ...tied[0], doubt: `the fields could end at ${names}. Set the option delimiter` };
}

/**
 * A title is lines of one value, comments, or anything short that a blank line follows, above a row of names.
 * Taking a header for a title would lose a row, so something more must show that the table starts below.
 */
function belowTitle(
  records: readonly CsvRecord[],
  first: number,
  delimiter: string,
  hasHeader: boolean,
): { start?: number; doubt?: string } {
  const width = commonestWidth(records.filter((record) => !isComment(record) && record.text !== '#'));
  const isFull = (record: CsvRecord): boolean =>
    record.fields.length === width && filled(record.fields) > Math.max(1, width / 2);
  const start = records.findIndex((record) => isFull(record) && !isComment(record));
  if (hasHeader && hasTwoHeaders(records.slice(first), width, delimiter)) {
    const { line } = records[first + 1];
    return { doubt: `the header could be this row or the next. Set the option skipLines to ${line - 1} or ${line}` };
  }
  if (start <= first || start > MOST_TITLE_RECORDS) return {};

  const [above, names] = [records.slice(0, start), records[start]];
  const lastBlank = above.findLastIndex(isBlank);
  const isTitle = (record: CsvRecord, index: number): boolean =>
    isComment(record) || filled(record.fields.slice(1)) === 0 || (index < lastBlank && !isFull(record));
  if (!above.every(isTitle)) return {};
  if (!hasHeader)
    return above.every(
      (record) => (isBlank(record) && record.quotedCount === 0) || (isComment(record) && !isFull(record)),
    )
      ? { start }
      : {};

  const below = records.slice(start + 1).filter((record) => !isBlank(record));
  if (names.fields.some((field) => isTyped(familyOf(field, delimiter))) && !isYears(names)) return {};
  const headsTypes = namesTypedColumn(names, below, delimiter);
  const unsure = (what: string) => ({
    doubt: `it could be the header or ${what}. Set the option skipLines to 0 or ${names.line}`,
  });
  // `# of rooms,town` is a header, and `# made, by, hand` a remark.
  const last = records[start - 1];
  if (isComment(last) && isFull(last) && (!isSpaced(last) || isSpaced(names)))
    return headsTypes ? unsure('a comment') : {};
  if (lastBlank > first || isComment(records[first]) || headsTypes) return { start };

  const isOverText =
    records[first].fields.length === 1 && width > 2 && below.every(({ fields }) => fields.length === width);
  if (!isOverText || isSpaced(names)) return {};
  // Semicolons and bars are common inside the values of a file of one column.
  return delimiter === ',' || delimiter === '\t' ? { start } : unsure('a title');
}

/** A row of headings for groups of columns, with gaps between them, above a full row of words that head numbers or dates. */
function hasTwoHeaders([groups, names, ...below]: readonly CsvRecord[], width: number, delimiter: string): boolean {
  const hasGaps = filled(groups.fields) > 1 && groups.fields.slice(1, -1).some((field) => !isFilled(field));
  const isWords =
    names?.fields.length === width && names.fields.every((field) => familyOf(field, delimiter) === Seen.TEXT);
  return hasGaps && isWords && namesTypedColumn(names, below, delimiter);
}

/** Of equally common widths, that of the later record. */
function commonestWidth(records: readonly CsvRecord[]): number {
  const counts = new Map<number, number>();
  let commonest = 0;
  for (const { length } of records.filter((record) => !isBlank(record)).map(({ fields }) => fields)) {
    const count = (counts.get(length) ?? 0) + 1;
    counts.set(length, count);
    if (count >= (counts.get(commonest) ?? 0)) commonest = length;
  }
  return commonest;
}

/** Whether a word stands above some column of numbers, dates or booleans. */
function namesTypedColumn(names: CsvRecord, below: readonly CsvRecord[], delimiter: string): boolean {
  return names.fields.some((name, index) => {
    const isWord = familyOf(name, delimiter) === Seen.TEXT && /[\p{L}#%]/u.test(name as string);
    return isWord && isTyped(below.reduce((all, { fields }) => all | familyOf(fields[index], delimiter), 0));
  });
}

/** Whether the first row has a number, a date or another value, and nothing shows that it is a header all the same. */
export function startsWithData({ records, start, syntax }: Sample): boolean {
  const [first, ...below] = records.slice(start);
  const delimiter = syntax.delimiter[0];
  const isLikeThoseBelow = (field: string | null, index: number): boolean =>
    UNTYPED_VALUES.some((form) =>
      [field, below[0]?.fields[index]].every(
        (text) => form.test(text ?? '') && familyOf(text, delimiter) === Seen.TEXT,
      ),
    );
  const hasValue =
    first.fields.some((field) => isTyped(familyOf(field, delimiter)) || /^[+0]\d+$/.test(field ?? '')) ||
    first.fields.some(isLikeThoseBelow);
  // Dates above numbers head a column each, as years do.
  const differs = first.fields.some((field, index) => {
    const [own, others] = [
      familyOf(field, delimiter),
      below.reduce((all, { fields }) => all | familyOf(fields[index], delimiter), 0),
    ];
    return isTyped(own) && isTyped(others) && !(own & others);
  });
  return hasValue && !differs && !isYears(first) && !namesTypedColumn(first, below, delimiter);
}

function familyOf(field: string | null | undefined, delimiter: string): number {
  const seen = classifyField(field ?? '', { delimiter });
  return [Seen.BOOLEAN, NUMBERS, TIMES, Seen.TEXT].find((family) => seen & family) ?? 0;
}

export const isBlank = ({ fields }: CsvRecord): boolean => filled(fields) === 0;
const isTyped = (family: number): boolean => family !== 0 && !(family & Seen.TEXT);
const filled = (fields: CsvRecord['fields']): number => fields.filter(isFilled).length;
const isSpaced = ({ fields }: CsvRecord): boolean => fields.slice(1).every((field) => field?.startsWith(' '));
/** `#` alone may head a column of row numbers. */
const isComment = ({ text }: CsvRecord): boolean => /^#\s+\S/.test(text);

/** A table may well have a column for each year, but then it has no other numbers in its header. */
function isYears({ fields }: CsvRecord): boolean {
  const numbers = fields.filter((field) => /^-?[\d.,]+$/.test(field ?? ''));
  return new Set(numbers).size > 1 && numbers.every((field) => /^(19|20)\d\d$/.test(field as string));
}
