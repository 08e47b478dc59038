/** Values that Parquet and Arrow both have, in forms that the store does not. */

import {
  type DataType,
  decimal,
  floorDivide,
  formatValue,
  isNumeric,
  MAX_PRECISION,
  type Scalar,
  type ScalarType,
  shortestFloat,
  TIMESTAMP,
  VARCHAR,
} from '@ordinaldb/storage';
import { Numeral } from './objects/json-text.ts';

export const UNSIGNED_BIGINT = decimal(20, 0);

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
