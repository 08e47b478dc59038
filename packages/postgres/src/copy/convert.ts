/** The fields of a COPY as a column of their type. */

import { isUtf8 } from 'node:buffer';
import type { DataType, FrameColumn, Value } from '@ordinaldb/columns';
import { frameColumnOf, typeName } from '@ordinaldb/columns';
import { binaryReaderOf } from '../values/binary.ts';
import { textParserOf } from '../values/text.ts';
import type { Fields } from './split.ts';

const [ZERO, MINUS] = Buffer.from('0-');
/** So many digits fit each type, whatever they are. */
const SAFE_DIGITS: Partial<Record<DataType['kind'], number>> = { tinyint: 2, smallint: 4, integer: 9, bigint: 15 };

/** Refuses a row's field. */
export type Refuse = (row: number, problem: string) => never;

export function columnOf(fields: Fields, type: DataType, isBinary: boolean, refuse: Refuse): FrameColumn {
  const { ends, nullRows, written: bytes } = fields;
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
  if (type.kind === 'varchar') return { form: 'text', offsets, bytes: new Uint8Array(bytes), nulls };

  const [read, parse] = [binaryReaderOf(type), textParserOf(type)];
  const mostDigits = SAFE_DIGITS[type.kind] ?? 0;
  const values = new Array<Value>(ends.length).fill(null);
  for (let row = 0; row < values.length; row++) {
    if (nulls?.[row]) continue;
    const [start, end] = [offsets[row], offsets[row + 1]];
    const value = isBinary
      ? read(fieldAt(row))
      : (integerIn(bytes, start, end, mostDigits) ?? parse(bytes.toString('utf8', start, end)));
    if (value !== undefined) values[row] = value;
    else
      refuse(row, `${isBinary ? 'it' : JSON.stringify(fieldAt(row).toString('utf8', 0, 100))} is no ${typeName(type)}`);
  }
  return frameColumnOf(values, type);
}

/** Gives `undefined` for anything but a few digits with perhaps a minus before them. */
function integerIn(bytes: Buffer, start: number, end: number, mostDigits: number): number | undefined {
  const first = bytes[start] === MINUS ? start + 1 : start;
  if (end <= first || end - first > mostDigits) return undefined;
  let value = 0;
  for (let at = first; at < end; at++) {
    const digit = bytes[at] - ZERO;
    if (digit < 0 || digit > 9) return undefined;
    value = 10 * value + digit;
  }
  return first === start ? value : 0 - value;
}
