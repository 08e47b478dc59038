import { OrdinalError } from '@ordinaldb/runtime';
import type { Batch } from '../batch.ts';
import { decodeText, type TextPiece } from '../import/text-pieces.ts';
import { csvColumn } from './column.ts';
import type { Spelling } from './field.ts';
import { isBlank, lineCount, parseRecords, type Syntax } from './records.ts';

export interface CsvPiece extends TextPiece {
  readonly format: 'csv';
  readonly names: readonly string[];
  readonly syntax: Syntax;
  readonly spelling: Spelling;
}

export function readCsv(piece: CsvPiece): Batch {
  const { path, names, syntax, spelling } = piece;
  const { records, flaw } = parseRecords(decodeText(piece, syntax.newline.charCodeAt(0)), syntax);
  const placeOf = (index: number): string => `${path}, line ${piece.firstLine + lineCount(records, index, syntax)}`;

  const rows: string[][] = [];
  let blankRows = 0;
  for (let index = 0; index < records.length; index++) {
    const fields = records[index];
    if (index === flaw?.index) throw new OrdinalError('BAD_FILE', `${placeOf(index)}: ${flaw.problem}.`);
    if (isBlank(fields)) {
      // An empty line could be a row only where there is one column. The last record is what follows the last line.
      if (fields.length >= Math.min(2, names.length) && index < records.length - 1) blankRows++;
    } else if (
      fields.length === names.length ||
      (fields.length > names.length && isBlank(fields.slice(names.length)))
    ) {
      rows.push(fields);
    } else {
      throw new OrdinalError('BAD_FILE', `${placeOf(index)}: ${widthProblem(fields, names, piece.firstLine + index)}.`);
    }
  }

  const place = (row: number): string => placeOf(records.indexOf(rows[row]));
  const columns = names.map((name, index) => csvColumn({ name, origin: path, place, spelling }, rows, index));
  return { rowCount: rows.length, columns, blankRows };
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
