import { OrdinalError } from '@ordinaldb/runtime';
import type { Batch, Place } from '../batch.ts';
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

export function readCsv(piece: CsvPiece): Batch {
  const { path, bytes, firstLine, names, syntax, spelling } = piece;
  const grid = readGrid(Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length), names.length, syntax);
  const { rowCount, column, place, blankRows } = grid
    ? { ...grid, place: (row: number) => `${path}, line ${firstLine + row}`, blankRows: 0 }
    : parseRows(piece);
  const columns = names.map((name, index) => csvColumn({ name, origin: path, place, spelling }, column(index)));
  return { rowCount, columns, blankRows };
}

function parseRows(piece: CsvPiece): Grid & { place: Place; blankRows: number } {
  const { path, firstLine, names, syntax } = piece;
  const { records, flaw } = parseRecords(decodeText(piece, syntax.newline.charCodeAt(0)), syntax);
  const placeOf = (index: number): string => `${path}, line ${firstLine + lineCount(records, index, syntax)}`;
  const rows: string[][] = [];
  let blankRows = 0;
  for (const [index, fields] of records.entries()) {
    if (index === flaw?.index) throw new OrdinalError('BAD_FILE', `${placeOf(index)}: ${flaw.problem}.`);
    if (isBlank(fields)) {
      // An empty line could be a row only where there is one column. The last record is what follows the last line.
      if (fields.length >= Math.min(2, names.length) && index < records.length - 1) blankRows++;
    } else if (fields.length >= names.length && isBlank(fields.slice(names.length))) {
      rows.push(fields);
    } else {
      throw new OrdinalError('BAD_FILE', `${placeOf(index)}: ${widthProblem(fields, names, firstLine + index)}.`);
    }
  }
  return {
    rowCount: rows.length,
    column: (index) => encode(rows.map((fields) => fields[index])),
    place: (row) => placeOf(records.indexOf(rows[row])),
    blankRows,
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
