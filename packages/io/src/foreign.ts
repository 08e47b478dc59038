/** Values that Parquet, ORC and Arrow have, in forms that the store does not. */

import { isUtf8 } from 'node:buffer';
import {
  blobBytes,
  type DataType,
  decimal,
  type FlatFrameColumn,
  type FrameColumn,
  floorDivide,
  formatValue,
  frameColumnOf,
  isNumeric,
  listOf,
  MAX_PRECISION,
  packInterval,
  type Scalar,
  type ScalarType,
  shortestFloat,
  VARCHAR,
} from '@ordinaldb/columns';
import { OrdinalError } from '@ordinaldb/runtime';
import { bytesText, Numeral } from './objects/json-text.ts';

export const UNSIGNED_BIGINT = decimal(20, 0);

export const AS_JSON = 'JSON text, as it has nested values';
export const AS_HEX =
  'text, with hex for bytes that are not UTF-8. For the bytes themselves, make it a BLOB with the option types';

/** `storedAs` is what a column becomes, if the store has no type like its own. */
export function storageWarnings(columns: readonly { readonly name: string; readonly storedAs?: string }[]): string[] {
  return columns.flatMap(({ name, storedAs }) => (storedAs ? [`Column "${name}" is stored as ${storedAs}.`] : []));
}

export const bytesAsText = (type: DataType): DataType => (type.kind === 'list' ? listOf(VARCHAR) : VARCHAR);

/** Strings of bytes as text. Each that is not UTF-8 becomes its hex. */
export function textOrHex(column: FrameColumn): FrameColumn {
  if (column.form === 'list') return { ...column, items: textOrHex(column.items) as FlatFrameColumn };
  if (column.form === 'coded') return { ...column, terms: textOrHex(column.terms) as FlatFrameColumn };
  if (column.form !== 'text') return column;
  const { offsets, bytes, nulls } = column;
  // Bytes can be UTF-8 as a whole and yet have a character cut between two values.
  if (isUtf8(bytes) && offsets.every((offset) => (bytes[offset] & 0xc0) !== 0x80)) return column;
  const texts = Array.from(offsets.subarray(1), (end, row) => bytesText(bytes.subarray(offsets[row], end)));
  return { ...frameColumnOf(texts, VARCHAR), nulls };
}

/** A count of units, of which `perSecond` make a second, as microseconds, rounded down. */
export function toMicros(count: bigint, perSecond: bigint): bigint {
  const micros = floorDivide(count * 1_000_000n, perSecond);
  if (BigInt.asIntN(64, micros) !== micros) throw new Error('a time is out of range');
  return micros;
}

export function intervalOf(months: number, days: number, micros: bigint): bigint {
  const interval = packInterval({ months, days, micros });
  if (interval === undefined) throw new Error('an interval is out of range');
  return interval;
}

/** A scale is a count of digits that every value is given, so a damaged one could take any time. */
const MOST_SCALE = 1000;

/** A decimal with more digits than the store has is kept as text. */
export function decimalOrText(precision: number, scale: number): { type: ScalarType; read(unscaled: bigint): Scalar } {
  if (Math.abs(scale) > MOST_SCALE)
    throw new OrdinalError(
      'UNSUPPORTED',
      `A decimal of the scale ${scale} is not supported: the limit is ${MOST_SCALE}.`,
    );
  if (scale < 0) {
    const whole = decimalOrText(precision - scale, 0);
    return { ...whole, read: (unscaled) => whole.read(unscaled * 10n ** BigInt(-scale)) };
  }
  const type = decimal(Math.max(precision, scale), scale);
  return type.precision > MAX_PRECISION
    ? { type: VARCHAR, read: (unscaled) => formatValue(unscaled, type) }
    : { type, read: (unscaled) => unscaled };
}

/** A value as `jsonText` takes it. */
export function jsonValue(value: Scalar | null, type: DataType): unknown {
  if (value === null || type.kind === 'varchar' || type.kind === 'boolean') return value;
  if (type.kind === 'blob') return blobBytes(value as string);
  if (type.kind === 'float') return shortestFloat(value as number);
  if (type.kind === 'decimal' || type.kind === 'json') return new Numeral(formatValue(value, type));
  return isNumeric(type) ? value : formatValue(value, type);
}
