import { OrdinalError, type Workspace } from '@ordinaldb/runtime';
import type { BadRow, InputBatch } from '../batch.ts';
import { decodeText, LINE_FEED, ownBytes, type TextPiece } from '../import/text-pieces.ts';
import { MAX_DEPTH } from '../objects/json-text.ts';
import { ObjectColumns, type ObjectOptions } from '../objects/read.ts';
import { show } from '../objects/values.ts';
import { objectRanges } from './documents.ts';
import { parseJsonText } from './parse.ts';
import { scanLines } from './scan-lines.ts';

export interface JsonPiece extends TextPiece {
  readonly format: 'json';
  /** An object on each line, an array of objects, or objects of several lines that follow each other. */
  readonly shape: 'lines' | 'array' | 'indented';
  readonly options: ObjectOptions;
  readonly isFirst: boolean;
  readonly isLast: boolean;
}

interface JsonRecord {
  readonly text: string;
  readonly line: number;
}

export function read(piece: JsonPiece, space: Workspace): InputBatch {
  return (piece.shape === 'lines' && scanLines(piece, piece.options, space)) || readByRows(piece);
}

function readByRows(piece: JsonPiece): InputBatch {
  const rows: JsonRecord[] = [];
  const malformed: BadRow[] = [];
  const placeOf = ({ line }: JsonRecord): string => `${piece.name}, line ${line}`;
  const columns = new ObjectColumns((row) => placeOf(rows[row]), piece.options);
  for (const record of piece.shape === 'lines' ? linesOf(piece) : objectsOf(piece)) {
    let value: unknown;
    try {
      value = parseJsonText(record.text, Boolean(piece.options.jsonColumns?.length));
    } catch (error) {
      if (error instanceof RangeError) {
        const problem = `the JSON is nested deeper than the limit of ${MAX_DEPTH} levels`;
        throw new OrdinalError('LIMIT_EXCEEDED', `${placeOf(record)}: ${problem}.`);
      }
      malformed.push({
        place: placeOf(record),
        problem: `not valid JSON: ${(error as Error).message}`,
        record: record.text,
      });
      continue;
    }
    rows.push(record);
    columns.add(value);
  }
  return { ...columns.batch(), malformed, record: (row) => rows[row].text };
}

function linesOf(piece: JsonPiece): JsonRecord[] {
  const lines = decodeText(piece, LINE_FEED).split('\n');
  return lines.map((text, index) => ({ text, line: piece.firstLine + index })).filter(({ text }) => text.trim() !== '');
}

/** Checks what lies between the objects too, so that a file that was cut short or holds something else is refused. */
function* objectsOf(piece: JsonPiece): Iterable<JsonRecord> {
  const { name, shape, isFirst, isLast } = piece;
  const bytes = ownBytes(piece);
  let [at, line] = [0, piece.firstLine];
  const take = (end: number): JsonRecord => {
    const record = { text: decodeText({ name, bytes: bytes.subarray(at, end), firstLine: line }, LINE_FEED), line };
    [at, line] = [end, line + record.text.split('\n').length - 1];
    return record;
  };
  const skipTo = (end: number, inArray: string): void => {
    const { text, line: firstLine } = take(end);
    const expected = shape === 'array' ? inArray : '';
    if (text.replace(/\s/g, '') === expected) return;
    const rest = text.trimEnd().replace(/^\s*[,[]?\s*/, '');
    const place = `${name}, line ${firstLine + text.slice(0, text.trimEnd().length - rest.length).split('\n').length - 1}`;
    const problem = rest === '' ? `expected ${expected || 'an object'}` : `expected a whole object, not ${show(rest)}`;
    throw new OrdinalError('BAD_FILE', `${place}: not JSON with an object for each row: ${problem}.`);
  };
  for (const [start, end] of objectRanges(bytes)) {
    skipTo(start, isFirst && at === 0 ? '[' : ',');
    yield take(end);
  }
  if (isLast) skipTo(bytes.length, isFirst && at === 0 ? '[]' : ']');
}
