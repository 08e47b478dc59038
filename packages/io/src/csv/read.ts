/**
 * A piece of CSV as columns of spans. A kernel splits a piece whose rows all have the right width and plain quotes.
 * Any other piece goes to the parser, and so does every error.
 */

import { isUtf8 } from 'node:buffer';
import { type Flat, flat, VARCHAR, vectorOf } from '@ordinaldb/columns';
import { OrdinalError, SPAN, type Workspace } from '@ordinaldb/runtime';
import type { BadRow, InputBatch, Place } from '../batch.ts';
import { bytesOf, decodeText, type TextPiece } from '../import/text-pieces.ts';
import { csvColumn } from './column.ts';
import type { Spelling } from './field.ts';
import { type CsvRecord, isFilled, isMarkedAsNulls, parseRecords, type Syntax } from './records.ts';

export interface CsvDialect {
  readonly names: readonly string[];
  /** The columns after so many have no name in the header, and count only where they have a value. */
  readonly namedCount: number;
  readonly syntax: Syntax;
  readonly spelling: Spelling;
  /** Whether `""` is the empty string rather than NULL. */
  readonly keepsEmptyText: boolean;
  /** Whether a line of delimiters that ends in CRLF is a row of NULLs. */
  readonly marksNullRows: boolean;
  /** Whether the fields that a short row lacks are NULL. */
  readonly padsRows: boolean;
  /** Whether a quote may as well be plain text, as it often is between tabs. */
  readonly isQuotingInDoubt: boolean;
}

export interface CsvPiece extends TextPiece {
  readonly format: 'csv';
  readonly dialect: CsvDialect;
}

interface Parsed {
  readonly rows: readonly CsvRecord[];
  readonly blankRows: number;
  readonly malformed: readonly BadRow[];
}

export function read(piece: CsvPiece, space: Workspace): InputBatch {
  const { name: file, firstLine, dialect } = piece;
  const { names, namedCount, spelling } = dialect;
  let parsed: Parsed | undefined;
  const parse = (): Parsed => {
    parsed ??= parseRows(piece);
    return parsed;
  };
  const fieldsAt = (index: number): Flat => {
    const texts = parse().rows.map(
      ({ fields }) => (dialect.keepsEmptyText ? fields[index] : fields[index] || null) ?? null,
    );
    return { ...(vectorOf(space, texts, VARCHAR) as Flat), nulls: 0 };
  };
  const split = splitRegular(piece, space) ?? names.map((_, index) => fieldsAt(index));
  const rowCount = split[0].length;
  const place: Place = (row) =>
    `${file}, line ${firstLine + (rowCount === piece.lineCount ? row : parse().rows[row].line)}`;
  const columns = split.flatMap((fields, index) => {
    const column = csvColumn(space, { name: names[index], origin: file, place, spelling }, fields);
    return index < namedCount || column.evidence().seen !== 0 ? column : [];
  });
  return {
    rowCount,
    columns,
    place,
    blankRows: parsed?.blankRows,
    malformed: parsed?.malformed,
    record: (row) => parse().rows[row].text,
  };
}

function splitRegular(piece: CsvPiece, space: Workspace): Flat[] | undefined {
  const { lineCount, dialect } = piece;
  const { names, syntax } = dialect;
  if (syntax.delimiter.length > 1) return undefined;
  const { address, bytes } = bytesOf(piece, space);
  // A field takes at least the byte that ends it.
  const capacity = Math.min(lineCount, Math.floor(bytes.length / names.length));
  if (!isUtf8(bytes) || (syntax.escape !== syntax.quote && bytes.includes(syntax.escape))) return undefined;
  const spans = space.allocate(8 * capacity * names.length);
  const [delimiter, quote, newline] = [syntax.delimiter, syntax.quote, syntax.newline].map((text) =>
    text ? text.charCodeAt(0) : -1,
  );
  const rowCount = space.kernels.splitFields(
    address,
    bytes.length,
    names.length,
    capacity,
    delimiter,
    quote,
    newline,
    !dialect.isQuotingInDoubt,
    dialect.keepsEmptyText,
    spans,
  );
  return rowCount < 0 ? undefined : names.map((_, index) => flat(SPAN, spans + 8 * capacity * index, rowCount));
}

function parseRows(piece: CsvPiece): Parsed {
  const { names, namedCount, syntax, keepsEmptyText, marksNullRows, padsRows, isQuotingInDoubt } = piece.dialect;
  const rows: CsvRecord[] = [];
  const malformed: BadRow[] = [];
  let blankRows = 0;
  for (const record of parseRecords(decodeText(piece, syntax.newline.charCodeAt(0)), syntax)) {
    const { fields, quotedCount, text } = record;
    const line = piece.firstLine + record.line;
    const place = `${piece.name}, line ${line}`;
    // After a bad quote nobody can say where the next row starts, so it is never set aside.
    const flaw =
      record.flaw ??
      (isQuotingInDoubt && quotedCount > 0 && quotedCount < fields.length
        ? joinedRows(record, names.length, syntax)
        : undefined);
    if (flaw) throw new OrdinalError('BAD_FILE', `${place}: ${flaw}.`);
    const isRow =
      fields.some(isFilled) ||
      (quotedCount > 0 && (keepsEmptyText || fields.some(Boolean))) ||
      (marksNullRows && isMarkedAsNulls(record));
    if (!isRow && (names.length > 1 || fields.length > 1)) blankRows += Number(fields.length > 1);
    else if ((padsRows || fields.length >= namedCount) && !fields.slice(names.length).some(isFilled)) rows.push(record);
    else malformed.push({ place, problem: widthProblem(fields.length, names, line), record: text });
  }
  return { rows, blankRows, malformed };
}

/** A record of several lines, each of which would be a whole row if its quotes were plain text. */
function joinedRows({ text }: CsvRecord, width: number, { delimiter, newline }: Syntax): string | undefined {
  const lines = text.split(newline);
  if (width === 1 || lines.length === 1 || lines.some((line) => line.split(delimiter).length !== width))
    return undefined;
  return `a quote could join ${lines.length} lines into one row, or be plain text. Set the option quote to '"' or to ''`;
}

function widthProblem(width: number, names: readonly string[], line: number): string {
  const counts = `the row has ${width} ${width === 1 ? 'field' : 'fields'}, not ${names.length}`;
  const where =
    width < names.length ? `it ends before column "${names[width]}"` : `it goes on after column "${names.at(-1)}"`;
  const hint = line <= 5 ? '. If the header was misread, set the option skipLines or delimiter' : '';
  const padding = width < names.length ? '. If what it lacks is NULL, set the option nullPadding' : '';
  return `${counts}: ${where}${padding}${hint}`;
}
