import { OrdinalError } from '@ordinaldb/runtime';
import { parse as parseExactly } from 'lossless-json';
import type { Batch } from '../batch.ts';
import { decodeText, LINE_FEED, type TextPiece } from '../import/text-pieces.ts';
import { MAX_DEPTH, Numeral } from '../objects/json-text.ts';
import { ObjectColumns } from '../objects/read.ts';

export interface JsonPiece extends TextPiece {
  readonly format: 'ndjson';
}

/** A number of which `JSON.parse` would lose something: digits, its range, or that `1.0` was written as a fraction. */
const FRAGILE_NUMBER = /[:,[]\s*-?(?:\d[\d.]{15}|\d+\.0+[\s,\]}]|[\d.]+[eE])/;

export function readJson(piece: JsonPiece): Batch {
  const lineOfRow: number[] = [];
  const place = (row: number): string => `${piece.path}, line ${lineOfRow[row]}`;
  const columns = new ObjectColumns(place, 'json');
  for (const [index, line] of decodeText(piece, LINE_FEED).split('\n').entries()) {
    if (line.trim() === '') continue;
    const row = lineOfRow.push(piece.firstLine + index) - 1;
    let value: unknown;
    try {
      value = FRAGILE_NUMBER.test(line) ? parseKeepingNumbers(line) : JSON.parse(line);
    } catch (error) {
      throw error instanceof RangeError
        ? new OrdinalError(
            'LIMIT_EXCEEDED',
            `${place(row)}: the JSON is nested deeper than the limit of ${MAX_DEPTH} levels.`,
          )
        : new OrdinalError('BAD_FILE', `${place(row)}: not valid JSON: ${(error as Error).message}.`);
    }
    columns.add(value);
  }
  return columns.batch();
}

function parseKeepingNumbers(line: string): unknown {
  return parseExactly(line, null, {
    parseNumber: (text) => new Numeral(text),
    onDuplicateKey: ({ newValue }) => newValue,
  });
}
