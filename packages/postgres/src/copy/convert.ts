/** The fields of a COPY as a column of their type. */

import { isUtf8 } from 'node:buffer';
import type { DataType, Flat, FrameColumn, TextFrameColumn, Value } from '@ordinaldb/columns';
import {
  flat,
  frameColumnOf,
  isFloating,
  parsePlainTexts,
  scatter,
  toFrameColumn,
  toVector,
  typeName,
  vectorOf,
  widen,
} from '@ordinaldb/columns';
import { F64, type Heap, I32, I64, withWorkspace } from '@ordinaldb/runtime';
import { binaryReaderOf } from '../values/binary.ts';
import { textParserOf } from '../values/text.ts';
import type { Fields } from './split.ts';

/** Refuses a row's field. */
export type Refuse = (row: number, problem: string) => never;

export function columnOf(heap: Heap, fields: Fields, type: DataType, isBinary: boolean, refuse: Refuse): FrameColumn {
  const { ends, nullRows, emptyRows, written: bytes } = fields;
  const offsets = new Uint32Array(ends.length + 1);
  offsets.set(ends, 1);
  const nulls = nullRows.length > 0 ? new Uint8Array(ends.length) : undefined;
  for (const row of nullRows) (nulls as Uint8Array)[row] = 1;
  const fieldAt = (row: number): Buffer => bytes.subarray(offsets[row], offsets[row + 1]);

  // A character that is split between two fields leaves the second starting with a continuation byte.
  if ((!isBinary || type.kind === 'varchar') && (!isUtf8(bytes) || ends.some((end) => (bytes[end] & 0xc0) === 0x80)))
    refuse(
      ends.findIndex((_, row) => !isUtf8(fieldAt(row))),
      'it is not valid UTF-8',
    );
  const texts: TextFrameColumn = { form: 'text', offsets, bytes: new Uint8Array(bytes), nulls };
  if (type.kind === 'varchar') return texts;

  const [read, parse] = [binaryReaderOf(type), textParserOf(type)];
  const valueAt = (row: number): Value => {
    if (nulls?.[row]) return null;
    const value = isBinary ? read(fieldAt(row)) : parse(bytes.toString('utf8', offsets[row], offsets[row + 1]));
    if (value !== undefined) return value;
    const shown = isBinary ? 'it' : JSON.stringify(fieldAt(row).toString('utf8', 0, 100));
    return refuse(row, `${shown} is no ${typeName(type)}`);
  };
  // The kernels would take an empty text for 0.
  const byKernels = !isBinary && emptyRows === 0 && parsed(heap, texts, type, valueAt);
  return (
    byKernels ||
    frameColumnOf(
      ends.map((_, row) => valueAt(row)),
      type,
    )
  );
}

/** Reads the plain spellings all at once, and asks `valueAt` for the rest. Gives nothing if the type has none. */
function parsed(
  heap: Heap,
  texts: TextFrameColumn,
  type: DataType,
  valueAt: (row: number) => Value,
): FrameColumn | undefined {
  return withWorkspace(heap, (space) => {
    const spans = toVector(space, texts) as Flat;
    const [rows, out] = [space.allocate(4 * spans.length), space.allocate(8 * spans.length)];
    const otherCount = parsePlainTexts(space, spans, type, 0, rows, out);
    if (otherCount === undefined) return undefined;
    const values = flat(isFloating(type) ? F64 : I64, out, spans.length);
    const others = Array.from(heap.u32.subarray(rows >>> 2, (rows >>> 2) + otherCount), valueAt);
    scatter(
      space,
      widen(space, vectorOf(space, others, type) as Flat, values.lane),
      flat(I32, rows, otherCount),
      values,
    );
    return { ...toFrameColumn(space, values), nulls: texts.nulls };
  });
}
