import { OrdinalError } from '@ordinaldb/runtime';
import { foldName, MAX_COLUMNS } from '@ordinaldb/storage';
import type { Head, InputFile } from '../import/file.ts';
import type { OpenOptions } from '../import/options.ts';
import type { FileReader } from '../import/source.ts';
import { decodeText, textPieces } from '../import/text-pieces.ts';
import { tooManyColumns } from '../infer/survey.ts';
import { uniqueNames } from '../names.ts';
import type { CsvDialect } from './read.ts';
import { isFilled, type Syntax, trimmed, wholeLength } from './records.ts';
import { isBlank, type Sample, sniff, startsWithData } from './sniff.ts';

/** The first line ends in a carriage return alone. */
const OLD_MAC_LINE = /^(?:"[^"]*"|[^"\r\n])*\r+[^\r\n]/;
/** Excel writes and obeys a first line such as `sep=;`. */
const DECLARED_DELIMITER = /^sep=([!#-~\t])[\r\n]/i;

export function openCsv(file: InputFile, opening: Head, options: OpenOptions): FileReader {
  const { name, sizeBytes } = file;
  const newline = OLD_MAC_LINE.test(opening.bytes.toString('latin1', 0, 8192)) ? '\r' : '\n';
  const head = headLines(name, opening, newline);
  const declared = DECLARED_DELIMITER.exec(head)?.[1];
  const linesAbove = options.skipLines ?? (declared ? 1 : 0);
  const text = linesAbove > 0 ? head.split(newline).slice(linesAbove).join(newline) : head;
  const sniffed = sniff(text, newline, { ...options, delimiter: options.delimiter ?? declared });
  const hasHeader = options.header !== false;
  // With no header, the empty lines of one column are rows like any other.
  const startsAtTop = !hasHeader && sniffed.score === 0 && sniffed.records.length > 0;
  const sample = startsAtTop ? { ...sniffed, start: 0 } : sniffed;
  const { syntax, records, start } = sample;
  if (start < 0 && opening.isWhole) return { sizeBytes, warnings: [`${name} is empty.`], async *pieces() {} };
  if (start < 0) throw new OrdinalError('BAD_FILE', `${name} has no header in its first lines.`);

  const first = records[start];
  const line = linesAbove + first.line + 1;
  const { nullText, decimalMark, dateOrder, dateFormat, timestampFormat } = options;
  const dialect: CsvDialect = {
    ...columnNames(sample, options, `${name}, line ${line}`),
    syntax,
    spelling: { delimiter: syntax.delimiter[0], nullText, decimalMark, dateOrder, dateFormat, timestampFormat },
    keepsEmptyText: !quotesEverything(sample, hasHeader),
    marksNullRows: sample.marksNullRows,
    padsRows: options.nullPadding ?? false,
    isQuotingInDoubt: syntax.delimiter === '\t' && options.quote === undefined,
  };
  const framing = {
    newline: newline.charCodeAt(0),
    skipLines: line - 1 + (hasHeader ? first.text.split(newline).length : 0),
    wholeLength: (bytes: Buffer) => wholeLength(bytes, syntax),
  };
  const hasTitle = !records.slice(0, start).every(isBlank);
  return {
    sizeBytes,
    warnings: hasTitle ? [`${name}: the table starts on line ${line}, so the title above it was skipped.`] : [],
    async *pieces() {
      for await (const { text, bytesRead } of textPieces(file, framing)) {
        yield { piece: { format: 'csv', dialect, ...text }, bytesRead };
      }
    },
  };
}

function headLines(name: string, { bytes: head, isWhole }: Head, newline: Syntax['newline']): string {
  const end = isWhole ? head.length : head.lastIndexOf(newline) + 1;
  if (end === 0 && !isWhole) {
    throw new OrdinalError('LIMIT_EXCEEDED', `${name}, line 1: the first line is longer than the limit of 1 MB.`);
  }
  return decodeText({ name, bytes: head.subarray(0, end), firstLine: 1 }, newline.charCodeAt(0));
}

/** A program that quotes every field, whether it must or not, writes `""` for a missing value. */
function quotesEverything({ records, start }: Sample, hasHeader: boolean): boolean {
  const table = records.slice(start).filter((record) => !isBlank(record));
  const named = hasHeader ? table.slice(0, 1) : table;
  const isNeedless = named.some(({ fields }) =>
    fields.some((field) => /^[\p{L}\p{N}_][\p{L}\p{N}_ .-]*$/u.test(field ?? '')),
  );
  return isNeedless && table.every(({ fields, quotedCount }) => quotedCount === fields.length);
}

function columnNames(sample: Sample, options: OpenOptions, place: string): Pick<CsvDialect, 'names' | 'namedCount'> {
  const { header, tableColumns = [] } = options;
  const { fields, flaw } = sample.records[sample.start];
  const refuse = (problem: string): Error => new OrdinalError('BAD_FILE', `${place}: ${problem}.`);
  if (fields.length > MAX_COLUMNS) throw tooManyColumns(`${place}: the file`);
  if (fields.some((field) => field?.includes('\0'))) {
    throw refuse('the file is not UTF-8 text, as it has zero bytes. Set the option encoding, such as to utf-16le');
  }
  if (flaw ?? sample.doubt) throw refuse((flaw ?? sample.doubt) as string);
  const known = new Set(tableColumns.map(foldName));
  if (header === undefined && !fields.every((field) => known.has(foldName(field ?? ''))) && startsWithData(sample)) {
    const cure = 'Set the option header to false if the file has no header, or to true if this is it';
    throw refuse(`the first row looks like data rather than column names. ${cure}`);
  }
  const isPositional = header === false && !known.has('column0');
  const given = options.names ?? (isPositional ? tableColumns : []);
  if (options.names && given.length > fields.length)
    throw refuse(`the option names has ${given.length} names for ${fields.length} columns`);
  const nameOf = (field: string): string => (known.has(foldName(field)) ? field : trimmed(field));
  const names = fields.map(
    (field, index) => given[index] ?? (header !== false && isFilled(field) ? nameOf(field) : ''),
  );
  // A delimiter at the end of every line does not make a column.
  const namedCount = header === false && given.length === 0 ? names.length : names.findLastIndex(Boolean) + 1;
  return {
    names: uniqueNames(
      names.map((name, index) => name || `column${index}`),
      foldName,
    ),
    namedCount,
  };
}
