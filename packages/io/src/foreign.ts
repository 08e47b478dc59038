/** Values that Parquet, ORC and Arrow have, in forms that the store does not. */

import { isUtf8 } from 'node:buffer';
import {
  type DataType,
  decimal,
  type FlatFrameColumn,
  floorDivide,
  formatValue,
  frameColumnOf,
  isNumeric,
  MAX_PRECISION,
  type Scalar,
  type ScalarType,
  shortestFloat,
  TIMESTAMP,
  VARCHAR,
} from '@ordinaldb/columns';
import { bytesText, Numeral } from './objects/json-text.ts';

export const UNSIGNED_BIGINT = decimal(20, 0);

export const AS_JSON = 'JSON text, as it has nested values';
export const AS_HEX = 'text, with hex for bytes that are not UTF-8';
export const AS_CLOCK = 'text, as it has times of day';

/** `storedAs` is what a column becomes, if the store has no type like its own. */
export function storageWarnings(columns: readonly { readonly name: string; readonly storedAs?: string }[]): string[] {
  return columns.flatMap(({ name, storedAs }) => (storedAs ? [`Column "${name}" is stored as ${storedAs}.`] : []));
}

/** Strings of bytes as text. Each that is not UTF-8 becomes its hex. */
export function textOrHex(offsets: Uint32Array, bytes: Uint8Array): FlatFrameColumn {
  // Bytes can be UTF-8 as a whole and yet have a character cut between two values.
  if (isUtf8(bytes) && offsets.every((offset) => (bytes[offset] & 0xc0) !== 0x80))
    return { form: 'text', offsets, bytes };
  const texts = Array.from(offsets.subarray(1), (end, row) => bytesText(bytes.subarray(offsets[row], end)));
  return frameColumnOf(texts, VARCHAR) as FlatFrameColumn;
}

/** A count of units, of which `perSecond` make a second, as microseconds, rounded down. */
export function toMicros(count: bigint, perSecond: bigint): bigint {
  return floorDivide(count * 1_000_000n, perSecond);
}

/** `13:05:00.25`, for a time of day. */
export function clockText(micros: bigint): string {
  return formatValue(micros, TIMESTAMP).split(' ')[1];
}

/** A decimal with more digits than the store has is kept as text. */
export function decimalOrText(precision: number, scale: number): { type: ScalarType; read(unscaled: bigint): Scalar } {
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
  if (type.kind === 'float') return shortestFloat(value as number);
  if (type.kind === 'decimal') return new Numeral(formatValue(value, type));
  return isNumeric(type) ? value : formatValue(value, type);
}
