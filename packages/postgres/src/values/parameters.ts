/** The values that a client binds to a statement. */

import type { DataType, Value } from '@ordinaldb/columns';
import { decimal, itemType, listOf, MAX_PRECISION, typeName } from '@ordinaldb/columns';
import { OrdinalError } from '@ordinaldb/runtime';
import { TypedParameter } from '@ordinaldb/sql';
import { utf8Of } from '../wire/message.ts';
import { arrayItems, binaryReaderOf, numericText } from './binary.ts';
import type { Format } from './cells.ts';
import { splitArray, textParserOf } from './text.ts';

const NUMBER = /^\s*[+-]?0*(\d*)(?:\.(\d*))?(?:e([+-]?\d{1,3}))?\s*$/i;

/** A NUMERIC has the digits that it was sent with. Rounded to the column that it is compared with, 1.005 would equal 1.01. */
function exactType(bytes: Buffer, format: Format, type: DataType): DataType {
  const items = type.kind !== 'list' ? [bytes] : format === 'binary' ? arrayItems(bytes) : splitArray(utf8Of(bytes));
  let [wholeDigits, scale] = [1, 0];
  for (const item of items ?? []) {
    const text = typeof item === 'string' || !item ? item : format === 'binary' ? numericText(item) : utf8Of(item);
    const [, whole = '', fraction = '', exponent = 0] = NUMBER.exec(text ?? '') ?? [];
    wholeDigits = Math.max(wholeDigits, whole.length + Number(exponent));
    scale = Math.max(scale, fraction.length - Number(exponent));
  }
  const precision = Math.min(MAX_PRECISION, wholeDigits + scale);
  const exact = decimal(precision, Math.max(0, precision - wholeDigits));
  return type.kind === 'list' ? listOf(exact) : exact;
}

/** `position` counts from 1. */
export function parameterOf(
  bytes: Buffer | null,
  format: Format,
  described: DataType,
  position: number,
): TypedParameter {
  if (bytes === null) return new TypedParameter(null, described);
  const type = itemType(described).kind === 'decimal' ? exactType(bytes, format, described) : described;
  const value: Value | undefined =
    format === 'binary' ? binaryReaderOf(type)(bytes) : textParserOf(type)(utf8Of(bytes));
  if (value !== undefined) return new TypedParameter(value, type);
  const shown = format === 'binary' ? `${bytes.length} bytes` : JSON.stringify(bytes.toString('utf8', 0, 100));
  throw new OrdinalError('BAD_VALUE', `Parameter $${position} is no ${typeName(described)}: ${shown}.`);
}
