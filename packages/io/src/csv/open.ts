/** Finds how a CSV file is laid out from its first records: the line end, the delimiter, any title, and the header. */

import { OrdinalError } from '@ordinaldb/runtime';
import { foldName, MAX_COLUMNS } from '@ordinaldb/storage';
import type { InputFile } from '../import/file.ts';
import type { ReadOptions } from '../import/options.ts';
import type { Source } from '../import/source.ts';
import { decodeText, textPieces } from '../import/text-pieces.ts';
import { NUMBERS, Seen, TIMES } from '../infer/evidence.ts';
import { tooManyColumns } from '../infer/survey.ts';
import { uniqueNames } from '../names.ts';
import { classifyField } from './column.ts';
import { isBlank, lineCount, parseRecords, type Syntax, wholeLength } from './records.ts';

/** Rarest in ordinary text first, since the first of equals wins. */
const DELIMITERS = ['\t', '|', ';', ','];
const SAMPLE_RECORDS = 200;
const MOST_TITLE_RECORDS = 20;

/** The first records, as one delimiter splits them. */
interface Sample {
  readonly syntax: Syntax;
  readonly records: readonly string[][];
  /** The index of the header, or of the first row where there is none. */
  readonly start: number;
  /** How many records are as wide as that one. */
  readonly score: number;
}

export function openCsv(file: InputFile, options: ReadOptions): Source {
  const { path, sizeBytes } = file;
  const newline = /^(?:"[^"]*"|[^"\r\n])*\r+[^\r\n]/.test(file.head.toString('latin1', 0, 8192)) ? '\r' : '\n';
  const end = file.isWhole ? file.head.length : file.head.lastIndexOf(newline) + 1;
  if (end === 0 && !file.isWhole) {
    throw new OrdinalError('LIMIT_EXCEEDED', `${path}, line 1: the first line is longer than the limit of 1 MB.`);
  }
  const head = decodeText(
    { path, bytes: file.head.subarray(0, end) as Uint8Array<ArrayBuffer>, firstLine: 1 },
    newline.charCodeAt(0),
  );
  // Excel writes and obeys a first line such as `sep=;`.
  const declared = /^sep=([!#-~\t])[\r\n]/i.exec(head)?.[1];
  const linesAbove = options.skipLines ?? (declared ? 1 : 0);
  const text = head.split(newline).slice(linesAbove).join(newline) + newline;
  const sample = chooseSample(text, newline, { ...options, delimiter: options.delimiter ?? declared });
  const { syntax, records, start } = sample;
  if (start < 0) return { sizeBytes, warnings: [`${path} is empty.`], async *pieces() {} };

  const line = linesAbove + lineCount(records, start, syntax) + 1;
  const names = columnNames(sample, options, `${path}, line ${line}`);
  const hasTitle = !records.slice(0, start).every(isBlank);
  const { nullText, decimalMark, dateOrder } = options;
  const dialect = { ...syntax, names, nullText, decimalMark, dateOrder };
  const framing = {
    newline: newline.charCodeAt(0),
    skipLines: linesAbove + lineCount(records, options.header === false ? start : start + 1, syntax),
    wholeLength: (bytes: Buffer) => wholeLength(bytes, syntax),
  };
  return {
    sizeBytes,
    warnings: hasTitle
      ? [`${path}: took line ${line} for the start of the table, and skipped the title above it.`]
      : [],
    async *pieces() {
      for await (const { text, bytesRead } of textPieces(file, framing)) {
        yield { piece: { format: 'csv', dialect, ...text }, bytesRead };
      }
    },
  };
}

function chooseSample(text: string, newline: Syntax['newline'], options: ReadOptions): Sample {
  const samples = (options.delimiter ? [options.delimiter] : DELIMITERS).map((delimiter): Sample => {
    const syntax = { delimiter, newline };
    const { records, flaw } = parseRecords(text, syntax, SAMPLE_RECORDS);
    const first = records.findIndex((fields) => !isBlank(fields));
    const start =
      first < 0 || options.skipLines !== undefined ? first : (startBelowTitle(records, first, delimiter) ?? first);
    const width = records[start]?.length ?? 0;
    const alike = records.slice(0, flaw ? flaw.index + 1 : undefined).filter((fields) => fields.length === width);
    return { syntax, records, start, score: width > 1 ? alike.length : 0 };
  });
  const best = samples.reduce((winner, sample) => (sample.score > winner.score ? sample : winner));
  return best.score > 0 ? best : samples[samples.length - 1];
}

/**
 * A title is lines of one value, comments, or anything short that a blank line follows, above a row of names.
 * Skipping a header by mistake would lose data, so what lies below must look like a table too.
 */
function startBelowTitle(records: readonly string[][], first: number, delimiter: string): number | undefined {
  const filled = (fields: readonly string[]): number => fields.filter((field) => field.trim() !== '').length;
  const width = commonestWidth(records);
  const start = records.findIndex(
    (fields) => fields.length === width && filled(fields) > Math.max(1, width / 2) && !isComment(fields),
  );
  if (
    start <= first ||
    start > MOST_TITLE_RECORDS ||
    (records[first].length === width && records[first][0].trim() === '')
  )
    return undefined;
  const lastBlank = records.slice(0, start).findLastIndex(isBlank);
  const isTitle = (fields: readonly string[], index: number): boolean =>
    filled(fields) <= 1 ||
    ((fields.length !== width || filled(fields) <= width / 2) && (isComment(fields) || index < lastBlank));
  const families = (fields: readonly string[]): number[] => fields.map((field) => familyOf(field, delimiter));
  const looksLikeTable =
    lastBlank > first ||
    isComment(records[first]) ||
    (width > 2 && records[first].length === 1) ||
    records.slice(start + 1).some((fields) => families(fields).some(isTyped));
  const hasNames = families(records[start]).filter(isTyped).length === 0 || isYears(records[start]);
  return records.slice(0, start).every(isTitle) && hasNames && looksLikeTable ? start : undefined;
}

/** Of equally common widths, that of the last record. */
function commonestWidth(records: readonly string[][]): number {
  const counts = new Map<number, number>();
  let commonest = 0;
  for (const { length } of records.filter((fields) => !isBlank(fields))) {
    const count = (counts.get(length) ?? 0) + 1;
    counts.set(length, count);
    if (count >= (counts.get(commonest) ?? 0)) commonest = length;
  }
  return commonest;
}

function columnNames({ records, start, syntax }: Sample, options: ReadOptions, place: string): string[] {
  const first = records[start];
  if (first.length > MAX_COLUMNS) throw tooManyColumns(`${place}: the file`);
  if (first.some((field) => field.includes('\0'))) {
    throw new OrdinalError('BAD_FILE', `${place}: the file is not UTF-8 text, as it has zero bytes.`);
  }
  if (options.header === false) return first.map((_, index) => `column${index}`);
  const body = records.slice(start + 1).filter((fields) => !isBlank(fields));
  if (options.header === undefined && looksLikeData(first, body, syntax.delimiter)) {
    const cure = 'Set the option header to false if the file has no header, or to true if this is it';
    throw new OrdinalError('BAD_FILE', `${place}: the first row looks like data rather than column names. ${cure}.`);
  }
  // A delimiter at the end of every line does not make a column.
  const width =
    first.findLastIndex((field, index) => field.trim() !== '' || body.some((fields) => fields[index]?.trim())) + 1;
  return uniqueNames(
    first.slice(0, width).map((field, index) => field.trim() || `column${index}`),
    foldName,
  );
}

/** Whether some column has numbers, dates or booleans, and every such column has one in the first row too. */
function looksLikeData(first: readonly string[], body: readonly string[][], delimiter: string): boolean {
  let typedColumns = 0;
  for (const [index, field] of first.entries()) {
    const below = body.reduce((families, fields) => families | familyOf(fields[index] ?? '', delimiter), 0);
    if (!isTyped(below) || field.trim() === '') continue;
    if (familyOf(field, delimiter) !== below) return false;
    typedColumns++;
  }
  return typedColumns > 0 && !isYears(first);
}

function familyOf(field: string, delimiter: string): number {
  const seen = classifyField(field, { delimiter });
  return [Seen.BOOLEAN, NUMBERS, TIMES, Seen.TEXT].find((family) => seen & family) ?? 0;
}

const isTyped = (family: number): boolean => family !== 0 && !(family & Seen.TEXT);
const isComment = (fields: readonly string[]): boolean => /^#\s+\S/.test(fields[0]);
/** A table may well have a column for each year. */
const isYears = (fields: readonly string[]): boolean =>
  fields.filter((field) => /^(19|20)\d\d$/.test(field)).length > 1;
