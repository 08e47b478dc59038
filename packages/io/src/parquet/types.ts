/** Parquet's types as ours. Decimals and times never pass through a double. */

import {
  BIGINT,
  BLOB,
  BOOLEAN,
  blobBytes,
  DATE,
  DOUBLE,
  FLOAT,
  flat,
  floorDivide,
  INTEGER,
  INTERVAL,
  isWide,
  JSON_TYPE,
  MICROS_PER_DAY,
  narrow,
  parserOf,
  type ScalarType,
  SMALLINT,
  TIME,
  TIMESTAMP,
  TIMESTAMPTZ,
  TINYINT,
  UUID,
  uuidOf,
  VARCHAR,
  widen,
} from '@ordinaldb/columns';
import { I64, I128 } from '@ordinaldb/runtime';
import type { SchemaElement } from 'hyparquet';
import { parseFloat16 } from 'hyparquet/src/convert.js';
import { AS_HEX, decimalOrText, intervalOf, toMicros, UNSIGNED_BIGINT } from '../foreign.ts';
import { FIRST_GREGORIAN_DAY, fromJulian } from '../julian.ts';
import {
  asStored,
  asText,
  type Convert,
  eachValue,
  integerBounds,
  intervalsOf,
  withinRange,
} from '../stored-values.ts';
import type { Hints } from './hints.ts';

export interface LeafType {
  readonly type: ScalarType;
  readonly convert: Convert;
  /** What it becomes, if the store has no type like its own. */
  readonly storedAs?: string;
  /** Whether the footer's statistics are of our values, and in our order. */
  readonly hasBounds?: boolean;
}

/** What a count of each unit is multiplied and divided by to give microseconds. */
const TO_MICROS = { MILLIS: [1000n, 1n], MICROS: [1n, 1n], NANOS: [1n, 1000n] } as const;
/** Before this, Spark's old timestamps are shifted by time zone rules that only Java has. */
const START_OF_1900 = -2_208_988_800_000_000n;

export function leafType(element: SchemaElement, index: number, column: string, hints: Hints): LeafType {
  const { type: physical, logical_type: logical, converted_type: converted = '' } = element;
  // Old writers give only a converted type, such as TIMESTAMP_MILLIS or UINT_8.
  const [convertedKind, convertedDetail] = converted.split('_');
  const kind = logical?.type ?? convertedKind;
  if (kind === 'DECIMAL') return decimalType(logical?.type === 'DECIMAL' ? logical : element, physical);
  if (physical === 'BYTE_ARRAY' || physical === 'FIXED_LEN_BYTE_ARRAY') return bytesType(kind, hints.ownTypes[index]);
  if (physical === 'BOOLEAN') return { type: BOOLEAN, convert: asStored };
  if (physical === 'FLOAT' || physical === 'DOUBLE')
    return { type: physical === 'FLOAT' ? FLOAT : DOUBLE, convert: asStored };
  if (physical === 'INT96') return timestampType(TIMESTAMP, readInt96, hints.isInt96Julian, hints.sparkZone);
  if (kind === 'NULL') return { type: VARCHAR, convert: eachValue('integer', VARCHAR, () => undefined) };
  if (kind === 'TIMESTAMP' || kind === 'TIME') {
    const unit = logical && 'unit' in logical ? logical.unit : (convertedDetail as 'MILLIS' | 'MICROS');
    const convert = unit === 'MICROS' ? asStored : scaled(TO_MICROS[unit]);
    if (kind === 'TIME') return { type: TIME, convert: withinRange(TIME, convert) };
    const type = logical?.type === 'TIMESTAMP' && logical.isAdjustedToUTC ? TIMESTAMPTZ : TIMESTAMP;
    // Spark's timestamps with no zone came after its change of calendar.
    const isJulian = hints.isJulian && (type === TIMESTAMPTZ || !logical);
    return { ...timestampType(type, convert, isJulian, hints.sparkZone), hasBounds: !isJulian };
  }
  if (kind === 'DATE')
    return hints.isJulian ? { type: DATE, convert: julianDates } : { type: DATE, convert: asStored, hasBounds: true };

  const [durationUnit, sparkUnit] = [hints.durationUnits[index], hints.sparkIntervals.get(column)];
  if (sparkUnit) return { type: INTERVAL, convert: intervalsOf(sparkUnit) };
  if (durationUnit !== undefined && physical === 'INT64') {
    const read = (count: bigint): bigint => intervalOf(0, 0, toMicros(count, 1000n ** BigInt(durationUnit)));
    return { type: INTERVAL, convert: eachValue('integer', INTERVAL, read) };
  }
  const storedBits = physical === 'INT32' ? 32 : 64;
  const bits = logical?.type === 'INTEGER' ? logical.bitWidth : Number(convertedDetail ?? storedBits);
  const isSigned = logical?.type === 'INTEGER' ? logical.isSigned : convertedKind !== 'UINT';
  if (!isSigned && bits >= 32) {
    const type = bits === 64 ? UNSIGNED_BIGINT : BIGINT;
    return { type, convert: eachValue('integer', type, (value: bigint) => BigInt.asUintN(bits, value)) };
  }
  const type = { 8: TINYINT, 16: SMALLINT, 32: INTEGER }[isSigned ? bits : 2 * bits] ?? BIGINT;
  return { type, convert: bits < storedBits ? withinRange(type) : asStored, hasBounds: isSigned };
}

function decimalType(
  { precision = 38, scale = 0 }: { precision?: number; scale?: number },
  physical?: string,
): LeafType {
  const { type, read } = decimalOrText(precision, scale);
  const isInteger = physical?.startsWith('INT');
  const slowly = isInteger
    ? eachValue('integer', type, read)
    : eachValue('bytes', type, (blob: string) => read(bigEndian(blob)));
  if (type.kind !== 'decimal' || scale < 0) return { type, convert: slowly };
  if (isInteger) return { type, convert: asStored };
  const convert: Convert = (spans, space, memory) => {
    const wide = flat(I128, memory.allocate(16 * spans.length), spans.length);
    const values = space.kernels.readBigEndian(spans.address, spans.length, wide.address)
      ? narrow(memory, wide)
      : slowly(spans, space, memory);
    if (values.lane === I128 && !isWide(type)) throw new Error('a decimal has more digits than its type');
    return values;
  };
  return { type, convert };
}

function bytesType(kind: string, own: ScalarType | undefined): LeafType {
  const ofBytes = (type: ScalarType, read: (bytes: Uint8Array) => number | bigint | string | undefined): LeafType => ({
    type,
    convert: eachValue('bytes', type, (blob: string) => read(blobBytes(blob))),
  });
  if (kind === 'FLOAT16') return ofBytes(FLOAT, parseFloat16);
  if (kind === 'UUID') return ofBytes(UUID, uuidOf);
  if (kind === 'INTERVAL') {
    return ofBytes(INTERVAL, (bytes) => {
      const [months, days, millis] = new Uint32Array(bytes.buffer);
      return intervalOf(months, days, 1000n * BigInt(millis));
    });
  }
  if (own?.kind === 'blob') return { type: BLOB, convert: asStored };
  const parsed = kind === 'JSON' ? JSON_TYPE : own;
  if (parsed) {
    const parse = parserOf(parsed);
    return ofBytes(parsed, (bytes) => parse(Buffer.from(bytes).toString()) as string | undefined);
  }
  if (['STRING', 'UTF8', 'ENUM'].includes(kind)) return { type: VARCHAR, convert: asText, hasBounds: true };
  return { type: BLOB, convert: asStored, storedAs: AS_HEX };
}

function scaled([multiplier, divisor]: readonly [bigint, bigint]): Convert {
  return (stored, space, memory) => {
    const out = memory.allocate(8 * stored.length);
    if (!space.kernels.scaleTimes(widen(space, stored, I64).address, stored.length, multiplier, divisor, out))
      throw new Error('a time is out of range');
    return flat(I64, out, stored.length);
  };
}

const readInt96: Convert = ({ address, length }, space, memory) => {
  const out = memory.allocate(8 * length);
  space.kernels.readInt96(address, length, out);
  return flat(I64, out, length);
};

const julianDates: Convert = (days, space, memory) =>
  days.length === 0 || integerBounds(space, days)[0] >= FIRST_GREGORIAN_DAY
    ? days
    : eachValue('integer', DATE, (day: bigint) => fromJulian(Number(day)))(days, space, memory);

function timestampType(type: ScalarType, toMicroseconds: Convert, isJulian: boolean, zone?: string): LeafType {
  if (!isJulian) return { type, convert: toMicroseconds };
  const rebase = eachValue('integer', type, (micros: bigint) => {
    const day = Number(floorDivide(micros, MICROS_PER_DAY));
    return micros + BigInt(fromJulian(day) - day) * MICROS_PER_DAY;
  });
  const convert: Convert = (stored, space, memory) => {
    const micros = toMicroseconds(stored, space, memory);
    if (micros.length === 0 || integerBounds(space, micros)[0] >= START_OF_1900) return micros;
    if (/^(Etc\/)?(UTC|GMT|Z)$/.test(zone ?? '')) return rebase(micros, space, memory);
    throw new Error(
      `timestamps before 1900 in Spark's legacy calendar are not supported, unless they were written in UTC`,
    );
  };
  return { type, convert };
}

function bigEndian(blob: string): bigint {
  return blob.length === 0
    ? 0n
    : BigInt.asIntN(8 * blob.length, BigInt(`0x${Buffer.from(blob, 'latin1').toString('hex')}`));
}
