/** Writes the values of a frame's column, one at a time, as text or in binary. */

import type { DataType, FrameColumn, NumberFrameColumn, Value } from '@ordinaldb/columns';
import { frameColumnLength, frameColumnValues, isInteger, zoneOf } from '@ordinaldb/columns';
import { ByteSink } from '../wire/byte-sink.ts';
import { binaryWriterOf } from './binary.ts';
import { writeDate, writeScaled, writeTimestamp } from './digits.ts';
import { textFormatOf } from './text.ts';

export type Format = 'text' | 'binary';

/** Says whether the row has a value. It writes nothing for NULL. */
export type WriteCell = (out: ByteSink, row: number) => boolean;

/** The day 0001-01-01. */
const FIRST_DAY = -719_162;

export function cellWriterOf(column: FrameColumn, type: DataType, format: Format): WriteCell {
  const { nulls } = column;
  if (column.form === 'coded') {
    const { codes, terms } = column;
    const writeTerm = (terms.form === 'text' ? cellWriterOf : onceEach)(terms, type, format);
    return (out, row) => !nulls?.[row] && writeTerm(out, codes[row]);
  }
  if (column.form === 'text' && (format === 'binary' || type.kind !== 'blob')) {
    const { bytes, offsets } = column;
    return (out, row) => {
      if (nulls?.[row]) return false;
      out.copy(bytes, offsets[row], offsets[row + 1]);
      return true;
    };
  }
  const boxed = boxedWriterOf(column, type, format);
  return (column.form === 'numbers' && format === 'text' && digitWriterOf(column, type, boxed)) || boxed;
}

function boxedWriterOf(column: FrameColumn, type: DataType, format: Format): WriteCell {
  const text = textFormatOf(type);
  const write = format === 'binary' ? binaryWriterOf(type) : (out: ByteSink, value: Value) => out.utf8(text(value));
  let values: Value[] | undefined;
  return (out, row) => {
    values ??= frameColumnValues(column, type);
    if (values[row] !== null) write(out, values[row] as never);
    return values[row] !== null;
  };
}

/** For the values that a double holds exactly, which is nearly all. The others go to `otherwise`. */
function digitWriterOf(
  { values, nulls }: NumberFrameColumn,
  type: DataType,
  otherwise: WriteCell,
): WriteCell | undefined {
  const write = numberWriterOf(type);
  if (!write) return undefined;
  const least = type.kind === 'date' ? FIRST_DAY : -Number.MAX_SAFE_INTEGER;
  const halves = values instanceof BigInt64Array && new Int32Array(values.buffer, values.byteOffset, 2 * values.length);
  return (out, row) => {
    if (nulls?.[row]) return false;
    const value = halves ? halves[2 * row + 1] * 2 ** 32 + (halves[2 * row] >>> 0) : (values[row] as number);
    if (value < least || value > Number.MAX_SAFE_INTEGER) return otherwise(out, row);
    write(out, value);
    return true;
  };
}

function numberWriterOf(type: DataType): ((out: ByteSink, value: number) => void) | undefined {
  if (isInteger(type)) return (out, value) => writeScaled(out, value, 0);
  if (type.kind === 'decimal') return (out, value) => writeScaled(out, value, type.scale);
  if (type.kind === 'date') return writeDate;
  if (type.kind === 'timestamp') return writeTimestamp;
  if (type.kind !== 'timestamptz' || zoneOf(type)) return undefined;
  return (out, value) => {
    writeTimestamp(out, value);
    out.utf8('+00');
  };
}

/** Writes each term at its first use, and copies it from then on. */
function onceEach(terms: FrameColumn, type: DataType, format: Format): WriteCell {
  const [write, written] = [cellWriterOf(terms, type, format), new ByteSink()];
  const spans = new Int32Array(2 * frameColumnLength(terms)).fill(-1);
  return (out, code) => {
    if (spans[2 * code] < 0) {
      const start = written.length;
      if (!write(written, code)) return false;
      [spans[2 * code], spans[2 * code + 1]] = [start, written.length];
    }
    out.copy(written.buffer, spans[2 * code], spans[2 * code + 1]);
    return true;
  };
}
