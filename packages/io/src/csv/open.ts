import { OrdinalError } from '@ordinaldb/runtime';
import { foldName, MAX_COLUMNS } from '@ordinaldb/storage';
import type { Head, InputFile } from '../import/file.ts';
import type { ReadOptions } from '../import/options.ts';
import type { FileReader } from '../import/source.ts';
import { decodeText, textPieces } from '../import/text-pieces.ts';
import { tooManyColumns } from '../infer/survey.ts';
import { uniqueNames } from '../names.ts';
import { isBlank, lineCount, type Syntax, wholeLength } from './records.ts';
import { type Sample, sniff, startsWithData } from './sniff.ts';

/** The first line ends in a carriage return alone. */
const OLD_MAC_LINE = /^(?:"[^"]*"|[^"\r\n])*\r+[^\r\n]/;
/** Excel writes and obeys a first line such as `sep=;`. */
const DECLARED_DELIMITER = /^sep=([!#-~\t])[\r\n]/i;

export function openCsv(file: InputFile, opening: Head, options: ReadOptions): FileReader {
  const { name, sizeBytes } = file;
  const newline = OLD_MAC_LINE.test(opening.bytes.toString('latin1', 0, 8192)) ? '\r' : '\n';
  const head = headLines(name, opening, newline);
  const declared = DECLARED_DELIMITER.exec(head)?.[1];
  const linesAbove = options.skipLines ?? (declared ? 1 : 0);
  const text = head.split(newline).slice(linesAbove).join(newline) + newline;
  const sample = sniff(text, newline, { ...options, delimiter: options.delimiter ?? declared });
  const { syntax, records, start } = sample;
  if (start < 0 && opening.isWhole) return { sizeBytes, warnings: [`${name} is empty.`], async *pieces() {} };
  if (start < 0) throw new OrdinalError('BAD_FILE', `${name} has no header in its first lines.`);

  const line = linesAbove + lineCount(records, start, syntax) + 1;
  const names = columnNames(sample, options, `${name}, line ${line}`);
  const hasTitle = !records.slice(0, start).every(isBlank);
  const { nullText, decimalMark, dateOrder } = options;
  const spelling = { delimiter: syntax.delimiter[0], nullText, decimalMark, dateOrder };
  const framing = {
    newline: newline.charCodeAt(0),
    skipLines: linesAbove + lineCount(records, options.header === false ? start : start + 1, syntax),
    wholeLength: (bytes: Buffer) => wholeLength(bytes, syntax),
  };
  return {
    sizeBytes,
    warnings: hasTitle ? [`${name}: the table starts on line ${line}, so the title above it was skipped.`] : [],
    async *pieces() {
      for await (const { text, bytesRead } of textPieces(file, framing)) {
        yield { piece: { format: 'csv', names, syntax, spelling, ...text }, bytesRead };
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

function columnNames(sample: Sample, { header }: ReadOptions, place: string): string[] {
  const [first, ...body] = sample.records.slice(sample.start);
  if (first.length > MAX_COLUMNS) throw tooManyColumns(`${place}: the file`);
  if (first.some((field) => field.includes('\0'))) {
    throw new OrdinalError(
      'BAD_FILE',
      `${place}: the file is not UTF-8 text, as it has zero bytes. Set the option encoding, such as to utf-16le.`,
    );
  }
  if (sample.flaw && sample.flaw.index <= sample.start) {
    throw new OrdinalError('BAD_FILE', `${place}: ${sample.flaw.problem}.`);
  }
  if (header === false) return first.map((_, index) => `column${index}`);
  if (header === undefined && startsWithData(sample)) {
    const cure = 'Set the option header to false if the file has no header, or to true if this is it';
    throw new OrdinalError('BAD_FILE', `${place}: the first row looks like data rather than column names. ${cure}.`);
  }
  // A delimiter at the end of every line does not make a column.
  const isUsed = (name: string, index: number): boolean =>
    name.trim() !== '' || body.some((fields) => fields[index]?.trim());
  const names = first.slice(0, first.findLastIndex(isUsed) + 1).map((name, index) => name.trim() || `column${index}`);
  return uniqueNames(names, foldName);
}
