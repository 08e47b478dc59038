import { OrdinalError } from '@ordinaldb/runtime';
import type { BadRow, InputBatch, Place } from '../batch.ts';
import { decodeText, type TextPiece } from '../import/text-pieces.ts';
import { csvColumn, type EncodedFields, isWorthEncoding } from './column.ts';
import type { Spelling } from './field.ts';
import { type Grid, readGrid } from './grid.ts';
import { isBlank, lineCount, parseRecords, type Syntax } from './records.ts';

export interface CsvPiece extends TextPiece {
  readonly format: 'csv';
  readonly names: readonly string[];
  readonly syntax: Syntax;
  readonly spelling: Spelling;
}

export function readCsv(piece: CsvPiece): InputBatch {
  const { name: file, bytes, firstLine, names, syntax, spelling } = piece;
  const grid = readGrid(
    Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length),
    piece.lineCount,
    names.length,
    syntax,
  );
  const { column, linesOf, ...rows } = grid ? { ...grid, linesOf: (row: number) => [row, row + 1] } : parseRows(piece);
  const place: Place = (row) => `${file}, line ${firstLine + linesOf(row)[0]}`;
  const columns = names.map((name, index) => csvColumn({ name, origin: file, place, spelling }, column(index)));
  const textOf = lineReader(piece);
  return { ...rows, columns, place, record: (row) => textOf(linesOf(row)) };
}

/** Gives the text from one line of the piece up to another, counted from 0. */
function lineReader(piece: CsvPiece): (range: readonly number[]) => string {
  const { newline } = piece.syntax;
  let lines: string[] | undefined;
  return ([first, end]) => {
    lines ??= decodeText(piece, newline.charCodeAt(0)).split(newline);
    return lines.slice(first, end).join(newline).replace(/\r$/, '');
  };
}

function parseRows(piece: CsvPiece): Grid & { linesOf(row: number): number[]; blankRows: number; malformed: BadRow[] } {
  const { name, firstLine, names, syntax } = piece;
  const { records, flaw } = parseRecords(decodeText(piece, syntax.newline.charCodeAt(0)), syntax);
  const textOf = lineReader(piece);
  const rows: { fields: string[]; lines: number[] }[] = [];
  const malformed: BadRow[] = [];
  let blankRows = 0;
  let lines = [0, 0];
  for (const [index, fields] of records.entries()) {
    lines = [lines[1], lines[1] + lineCount([fields], 1, syntax)];
    const line = firstLine + lines[0];
    // After a bad quote nobody can say where the next row starts, so it is never set aside.
    if (index === flaw?.index) throw new OrdinalError('BAD_FILE', `${name}, line ${line}: ${flaw.problem}.`);
    if (isBlank(fields)) {
      // An empty line could be a row only where there is one column. The last record is what follows the last line.
      if (fields.length >= Math.min(2, names.length) && index < records.length - 1) blankRows++;
    } else if (fields.length >= names.length && isBlank(fields.slice(names.length))) {
      rows.push({ fields, lines });
    } else {
      malformed.push({
        place: `${name}, line ${line}`,
        problem: widthProblem(fields, names, line),
        record: textOf(lines),
      });
    }
  }
  return {
    rowCount: rows.length,
    column: (index) => encode(rows.map(({ fields }) => fields[index])),
    linesOf: (row) => rows[row].lines,
    blankRows,
    malformed,
  };
}

function encode(fields: readonly string[]): EncodedFields {
  const codeOf = new Map<string, number>();
  const codes = new Int32Array(fields.length);
  for (let row = 0; row < fields.length; row++) {
    if (!isWorthEncoding(row, codeOf.size)) return { terms: fields };
    const code = codeOf.get(fields[row]) ?? codeOf.size;
    if (code === codeOf.size) codeOf.set(fields[row], code);
    codes[row] = code;
  }
  return { terms: [...codeOf.keys()], codes };
}

function widthProblem(fields: readonly string[], names: readonly string[], line: number): string {
  const counts = `the row has ${fields.length} ${fields.length === 1 ? 'field' : 'fields'}, not ${names.length}`;
  const where =
    fields.length < names.length
      ? `it ends before column "${names[fields.length]}"`
      : `it goes on after column "${names.at(-1)}"`;
  const hint = line <= 5 ? '. If the header was misread, set the option skipLines or delimiter' : '';
  return `${counts}: ${where}${hint}`;
}
