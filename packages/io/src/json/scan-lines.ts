/**
 * NDJSON into columns by scanning its bytes, with no object for a row. Texts, integers and JSON go straight to their
 * columns, and any other field's values are parsed together.
 */

import { isUtf8 } from 'node:buffer';
import {
  type DataType,
  exactRange,
  type Flat,
  type FrameColumn,
  flat,
  gather,
  invalidJson,
  isInteger,
  type JsonMember,
  jsonMembers,
  jsonTexts,
  jsonValues,
  sequence,
  slice,
  toFrameColumn,
  VARCHAR,
  valuesOf,
  withNulls,
} from '@ordinaldb/columns';
import {
  I32,
  JSON_ESCAPED,
  JSON_NULL,
  JSON_NUMBER,
  JSON_OBJECT,
  JSON_STRING,
  SPAN,
  toEnd,
  type Workspace,
} from '@ordinaldb/runtime';
import { foldName, MAX_COLUMNS } from '@ordinaldb/storage';
import type { InputBatch, Place, SourceColumn } from '../batch.ts';
import { bytesOf, LINE_FEED, type TextPiece } from '../import/text-pieces.ts';
import { SAFE_DIGITS } from '../infer/digits.ts';
import { type Evidence, Seen } from '../infer/evidence.ts';
import { MAX_DEPTH } from '../objects/json-text.ts';
import { classifyString, type ObjectOptions, sourceColumn, spreadOver } from '../objects/read.ts';
import { parseJsonText } from './parse.ts';

const [OPEN_OBJECT, MINUS, ZERO, LETTER_N] = Buffer.from('{-0n');
const STRINGS = JSON_STRING | JSON_ESCAPED;

type Field = Pick<JsonMember, 'rows' | 'values'> & { readonly name: string };

/** Gives nothing for a piece that has a bad line, a key twice, or too many fields. Reading it by rows says where. */
export function scanLines(piece: TextPiece, options: ObjectOptions, space: Workspace): InputBatch | undefined {
  const { address, bytes } = bytesOf(piece, space);
  if (!isUtf8(bytes)) return undefined;
  const [spans, lineNumbers]: number[][] = [[], []];
  for (let start = 0, line = piece.firstLine; start < bytes.length; line++) {
    const end = (bytes.indexOf(LINE_FEED, start) + 1 || bytes.length + 1) - 1;
    if (end - start > 1 || (end > start && bytes[start] > 0x20)) {
      spans.push(address + start, end - start);
      lineNumbers.push(line);
    }
    start = end + 1;
  }
  const rowCount = lineNumbers.length;
  const lines = flat(SPAN, space.store(Uint32Array.from(spans)), rowCount);
  if (invalidJson(space, lines)) return undefined;
  const values = jsonValues(space, lines);
  if (sortsOf(space, values) !== JSON_OBJECT) return undefined;

  const fields: Field[] = [];
  if (!gatherFields(space, { name: '', rows: sequence(space, 0, rowCount), values }, 0, options, fields))
    return undefined;
  if (new Set(fields.map(({ name }) => foldName(name))).size < fields.length) return undefined;
  const firstByteOf = (field: Field): number => space.heap.u32[field.values.address >>> 2];
  const place: Place = (row) => `${piece.name}, line ${lineNumbers[row]}`;
  return {
    rowCount,
    place,
    columns: fields
      .sort((a, b) => firstByteOf(a) - firstByteOf(b))
      .map((field) => columnOf(space, field, rowCount, place, options)),
    record: (row) => valuesOf(space, slice(lines, row, 1), VARCHAR)[0] as string,
  };
}

const sortsOf = (space: Workspace, { address, length }: Flat): number => space.kernels.jsonSorts(address, length);
const spansOf = ({ heap }: Workspace, { address, length }: Flat): Uint32Array =>
  new Uint32Array(heap.buffer, address, 2 * length);

/** Adds the fields of some objects, with a dotted name for each of a nested one. */
function gatherFields(
  space: Workspace,
  parent: Field,
  depth: number,
  options: ObjectOptions,
  fields: Field[],
): boolean {
  const { members, hasMore, hasRepeats } = toEnd(jsonMembers(space, parent, MAX_COLUMNS - fields.length));
  if (hasMore || hasRepeats || depth === MAX_DEPTH) return false;
  return members.every(({ key, rows, values }) => {
    const name = depth === 0 ? key : `${parent.name}.${key}`;
    const sorts = sortsOf(space, values);
    const isNested = (sorts & JSON_OBJECT) !== 0 && !options.jsonColumns?.includes(foldName(name));
    if (!isNested || sorts !== JSON_OBJECT) {
      const own = isNested ? withoutObjects(space, { rows, values }) : { rows, values };
      fields.push({ name: options.renames?.get(name) ?? name, ...own });
    }
    return !isNested || gatherFields(space, { name, rows, values }, depth + 1, options, fields);
  });
}

function withoutObjects(space: Workspace, { rows, values }: Omit<Field, 'name'>): Omit<Field, 'name'> {
  const spans = spansOf(space, values);
  const others = Int32Array.from({ length: values.length }, (_, index) => index).filter(
    (index) => space.heap.u8[spans[2 * index]] !== OPEN_OBJECT,
  );
  const places = flat(I32, space.store(others), others.length);
  return { rows: gather(space, rows, places), values: gather(space, values, places) };
}

interface Integers {
  readonly column: FrameColumn;
  /** Of their sizes. */
  readonly greatest: number;
}

/** Of numbers and `null`s: their column, if all are whole and short enough for a `number`. */
function readIntegers(space: Workspace, values: Flat): Integers | undefined {
  const [spans, { u8 }] = [spansOf(space, values), space.heap];
  const [words, nulls] = [new Int32Array(2 * values.length), new Uint8Array(values.length)];
  let greatest = 0;
  for (let row = 0; row < values.length; row++) {
    const start = spans[2 * row];
    const end = start + spans[2 * row + 1];
    nulls[row] = +(u8[start] === LETTER_N);
    if (nulls[row]) continue;
    if (end - start > SAFE_DIGITS) return undefined;
    let size = 0;
    for (let at = u8[start] === MINUS ? start + 1 : start; at < end; at++) {
      const digit = u8[at] - ZERO;
      if (digit < 0 || digit > 9) return undefined;
      size = size * 10 + digit;
    }
    if (size > greatest) greatest = size;
    const value = u8[start] === MINUS ? -size : size;
    words[2 * row] = value;
    words[2 * row + 1] = Math.floor(value / 2 ** 32);
  }
  return {
    column: { form: 'numbers', values: new BigInt64Array(words.buffer), nulls: nulls.includes(1) ? nulls : undefined },
    greatest,
  };
}

function columnOf(
  space: Workspace,
  { name, rows, values }: Field,
  rowCount: number,
  place: Place,
  options: ObjectOptions,
): SourceColumn {
  const rowNumbers = new Int32Array(space.heap.buffer, rows.address, rows.length);
  const sorts = sortsOf(space, values) & ~JSON_NULL;
  const integers = sorts === JSON_NUMBER ? readIntegers(space, values) : undefined;
  const texts = sorts & ~STRINGS ? undefined : jsonTexts(space, values, true);
  let parsed: SourceColumn | undefined;
  const general = (): SourceColumn => {
    parsed ??= sourceColumn(
      { name, rows: rowNumbers, values: parseValues(space, values, options.jsonColumns?.includes(foldName(name))) },
      rowCount,
      place,
      true,
    );
    return parsed;
  };

  const evidence = (): Evidence => {
    if (integers)
      return { seen: Seen.INTEGER, wholeDigits: integers.greatest && String(integers.greatest).length, scale: 0 };
    if (sorts === JSON_OBJECT) return { seen: Seen.NESTED };
    // Once there has been plain text, no later string is searched for a date.
    const first = texts?.nulls ? space.heap.bytes(texts.nulls, texts.length).indexOf(0) : 0;
    const isText =
      texts &&
      first >= 0 &&
      classifyString(valuesOf(space, slice(texts, first, 1), VARCHAR)[0] as string) === Seen.TEXT;
    return isText ? { seen: Seen.TEXT } : general().evidence();
  };
  const direct = (type: DataType): FrameColumn | undefined => {
    if (integers && isInteger(type) && integers.greatest <= exactRange(type)[1]) return integers.column;
    if (texts && type.kind === 'varchar') return toFrameColumn(space, texts);
    if (type.kind !== 'json' || sorts & STRINGS) return undefined;
    const [spans, nulls] = [spansOf(space, values), space.allocate(values.length)];
    for (let row = 0; row < values.length; row++)
      space.heap.u8[nulls + row] = +(space.heap.u8[spans[2 * row]] === LETTER_N);
    return toFrameColumn(space, withNulls(space, values, nulls));
  };
  return {
    name,
    origin: place(rowNumbers[0]),
    evidence,
    read(target, refuse) {
      const present = space.scope(() => direct(target.type));
      return present ? spreadOver(present, rowNumbers, rowCount) : general().read(target, refuse);
    },
  };
}

/** All of them as one array, which takes one call of the parser. */
function parseValues(space: Workspace, values: Flat, keepsTexts?: boolean): unknown[] {
  return parseJsonText(`[${valuesOf(space, values, VARCHAR).join(',')}]`, keepsTexts) as unknown[];
}
