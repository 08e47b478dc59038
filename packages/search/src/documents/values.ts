/** A value of a document, as its column stores it. As in Elasticsearch, numbers may be strings, and fractions are cut off. */

import type { Scalar, ScalarType } from '@ordinaldb/columns';
import {
  converter,
  DOUBLE,
  exactRange,
  isBig,
  isInteger,
  isTemporal,
  parseDouble,
  TIMESTAMP,
} from '@ordinaldb/columns';
import { DEFAULT_FORMAT, parseFormat } from '../dates/format.ts';
import { UTC } from '../dates/instant.ts';
import type { FieldDefinition } from '../mapping/definitions.ts';
import type { Json } from '../request/json.ts';

/** Lucene's limit. */
const LONGEST_KEYWORD_BYTES = 32_766;

/** Gives `undefined` for a value that the field cannot take. */
export type Coercion = (value: string | number | bigint | boolean) => Scalar | undefined;

export function coercionOf(
  { type: name, format, coerce = true, scaling_factor: factor, ignore_above: longest }: FieldDefinition,
  stored: ScalarType,
  place: Json,
): Coercion {
  if (stored.kind === 'varchar') {
    const isBounded = name === 'keyword' && longest === undefined;
    return (value) =>
      isBounded &&
      typeof value === 'string' &&
      value.length > LONGEST_KEYWORD_BYTES / 3 &&
      Buffer.byteLength(value) > LONGEST_KEYWORD_BYTES
        ? undefined
        : String(value);
  }
  if (stored.kind === 'boolean')
    return (value) =>
      value === true || value === 'true'
        ? true
        : value === false || value === 'false' || value === ''
          ? false
          : undefined;
  if (isTemporal(stored)) {
    const dates = format === undefined ? DEFAULT_FORMAT : parseFormat(place.holding(format));
    const convert = converter(TIMESTAMP, stored);
    return (value) => {
      const instant =
        typeof value === 'number' && format === undefined ? Math.trunc(value) : dates.parse(String(value), false, UTC);
      return instant === undefined || !Number.isSafeInteger(instant)
        ? undefined
        : (convert(BigInt(instant) * 1000n) as Scalar);
    };
  }
  const isWhole = isInteger(stored);
  const [least, greatest] = exactRange(stored);
  const fromDouble = converter(DOUBLE, stored);
  return (value) => {
    if (typeof value === 'boolean' || (typeof value === 'string' && !coerce)) return undefined;
    const number = typeof value !== 'string' ? value : /^-?\d{16,19}$/.test(value) ? BigInt(value) : parseDouble(value);
    if (number === undefined || !Number.isFinite(Number(number))) return undefined;
    if (!isWhole)
      return fromDouble(factor ? Math.round(Number(number) * factor) / factor : Number(number)) as Scalar | undefined;
    const whole = typeof number === 'bigint' ? number : Math.trunc(number) + 0;
    if (whole < least || whole > greatest || (!coerce && whole !== number)) return undefined;
    return isBig(stored) ? BigInt(whole) : Number(whole);
  };
}
