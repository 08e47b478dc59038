import { type DataType, formatValue, isNumeric, isTemporal, MICROS_PER_DAY, type Value } from '@ordinaldb/columns';
import { OrdinalError } from '@ordinaldb/runtime';
import writeWorkbook, { type Cell } from 'write-excel-file/node';
import { LOOKS_LIKE_LAYOUT } from '../csv/records.ts';
import type { OutputRows, WriteOptions } from '../export/output.ts';
import { pagesOf } from '../export/pages.ts';
import { isDoubleNumeral, SAFE_DIGITS } from '../infer/digits.ts';
import { jsonCell } from '../json/write.ts';
import { show } from '../objects/values.ts';
import { escaped, KEPT_NULL, KEPT_TEXT, marksAsComments } from './kept-cells.ts';

const MAX_ROWS = 2 ** 20;
/** The library holds a workbook whole, outside `memoryLimit`. */
const MAX_CELLS = 5_000_000;
const MAX_TEXT_LENGTH = 32_767;
/** Excel takes 1900 for a leap year, so it is a day out before March. */
const [FIRST_MILLIS, END_MILLIS] = [Date.UTC(1900, 2, 1), Date.UTC(10_000, 0, 1)];
/** Not even as escapes, which stand for the marks of kept cells. */
const NOT_IN_CELL = /[\ufffe\uffff]/;
/** XML has no control characters and turns a carriage return into a line feed, and a reader would undo what looks like an escape. */
const NEEDS_ESCAPE = /[^\t\n -\uffff]|_(?=x[\da-f]{4})/gi;

/** One sheet. A value that Excel would round is written as text, and no text is a formula. */
export async function* writeXlsx(
  rows: OutputRows,
  { header = true, sheet = 'Sheet1' }: WriteOptions,
): AsyncIterable<Uint8Array> {
  if (/[[\]/\\:*?]|^'|^.{32}/.test(sheet)) {
    throw new OrdinalError(
      'BAD_ARGUMENT',
      `A sheet's name has up to 31 characters and none of []/\\:*?, unlike "${sheet}".`,
    );
  }
  const data: Cell[][] = header ? [rows.fields.map(({ name }) => textCell(name))] : [];
  for await (const page of pagesOf(rows, cellOf)) {
    for (const cells of page) {
      // The first row says how wide the table is.
      const keepsNulls = data.length === 0 || cells.every((cell) => cell === null);
      data.push(keepsNulls ? cells.map((cell) => cell ?? escaped(KEPT_NULL)) : cells);
    }
    if (data.length <= MAX_ROWS && data.length * rows.fields.length <= MAX_CELLS) continue;
    throw new OrdinalError(
      'LIMIT_EXCEEDED',
      `An Excel sheet can have ${MAX_ROWS} rows and ${MAX_CELLS} cells. Write CSV or Parquet.`,
    );
  }
  yield marksAsComments(await writeWorkbook(data, { sheet }).toBuffer());
}

function cellOf(value: Value, type: DataType): Cell {
  if (value === null || typeof value === 'boolean') return value;
  const text = type.kind === 'list' ? jsonCell(value, type) : formatValue(value, type);
  if (isNumeric(type) && Number.isFinite(Number(text)) && !Object.is(value, -0)) {
    const isKept =
      type.kind === 'double' ||
      (isDoubleNumeral(text) &&
        text.replace(/^[-0.]*|\.|0*$/g, '').length <= SAFE_DIGITS &&
        Math.abs(Number(text)) < 1e15);
    if (isKept) return Number(text);
  }
  if (isTemporal(type) && type.kind !== 'timestamptz') {
    const micros = BigInt(value as bigint) * (type.kind === 'date' ? MICROS_PER_DAY : 1n);
    const millis = Number(micros / 1000n);
    const format = type.kind === 'date' ? 'yyyy-mm-dd' : 'yyyy-mm-dd hh:mm:ss';
    if (micros % 1_000_000n === 0n && millis >= FIRST_MILLIS && millis < END_MILLIS)
      return { value: new Date(millis), type: Date, format };
  }
  return textCell(text);
}

function textCell(text: string): Cell {
  if (text.length <= MAX_TEXT_LENGTH && !NOT_IN_CELL.test(text))
    return (LOOKS_LIKE_LAYOUT.test(text) ? escaped(KEPT_TEXT) : '') + text.replace(NEEDS_ESCAPE, escaped);
  throw new OrdinalError(
    'BAD_VALUE',
    `An Excel cell holds up to ${MAX_TEXT_LENGTH} characters and neither U+FFFE nor U+FFFF, unlike ${show(text)}.`,
  );
}
