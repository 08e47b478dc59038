/** Parquet's types as ours, and its stored values as columns. Decimals and times never pass through a double. */

import {
  BIGINT,
  BOOLEAN,
  DATE,
  DOUBLE,
  FLOAT,
  type FlatFrameColumn,
  frameColumnOf,
  INTEGER,
  MICROS_PER_DAY,
  type Scalar,
  type ScalarType,
  SMALLINT,
  TIMESTAMP,
  TINYINT,
  VARCHAR,
} from '@ordinaldb/columns';
import type { DecodedArray, SchemaElement } from 'hyparquet';
import { parseFloat16 } from 'hyparquet/src/convert.js';
import { AS_CLOCK, AS_HEX, clockText, decimalOrText, textOrHex, toMicros, UNSIGNED_BIGINT } from '../foreign.ts';

export interface LeafType {
  readonly type: ScalarType;
  readonly storedAs?: string;
  /** Joins the values of pages into one column. */
  toFrameColumn(pages: readonly DecodedArray[]): FlatFrameColumn;
}

const UNITS_PER_SECOND = { MILLIS: 1000n, MICROS: 1_000_000n, NANOS: 1_000_000_000n };
const JULIAN_DAY_OF_1970 = 2_440_588n;

export function leafType(element: SchemaElement): LeafType {
  const { type: physical, logical_type: logical, converted_type: converted = '' } = element;
  // Old writers give only a converted type, such as TIMESTAMP_MILLIS or UINT_8.
  const [convertedKind, convertedDetail] = converted.split('_');
  const kind = logical?.type ?? convertedKind;
  if (kind === 'DECIMAL') {
    const { precision = 38, scale = 0 } = logical?.type === 'DECIMAL' ? logical : element;
    const { type, read } = decimalOrText(precision, scale);
    if (type.kind === 'decimal' && precision <= 18 && physical?.startsWith('INT')) return asStored(type, element);
    return eachValue(type, (value: Uint8Array | number | bigint) =>
      read(typeof value === 'object' ? bigEndian(value) : BigInt(value)),
    );
  }
  if (kind === 'TIMESTAMP' || kind === 'TIME') {
    const unit = logical && 'unit' in logical ? logical.unit : (convertedDetail as 'MILLIS' | 'MICROS');
    const micros = (count: bigint | number): bigint => toMicros(BigInt(count), UNITS_PER_SECOND[unit]);
    if (kind === 'TIME') return eachValue(VARCHAR, (count: bigint) => clockText(micros(count)), AS_CLOCK);
    return unit === 'MICROS' ? asStored(TIMESTAMP, element) : eachValue(TIMESTAMP, micros);
  }
  switch (physical) {
    case 'BOOLEAN':
      return asStored(BOOLEAN, element);
    case 'FLOAT':
    case 'DOUBLE':
      return asStored(physical === 'FLOAT' ? FLOAT : DOUBLE, element);
    case 'INT96':
      return eachValue(TIMESTAMP, int96Micros);
    case 'INT32':
    case 'INT64': {
      if (kind === 'DATE') return asStored(DATE, element);
      const bits = logical?.type === 'INTEGER' ? logical.bitWidth : Number(convertedDetail ?? physical.slice(3));
      const isSigned = logical?.type === 'INTEGER' ? logical.isSigned : convertedKind !== 'UINT';
      if (!isSigned && bits === 64) return eachValue(UNSIGNED_BIGINT, (value: bigint) => BigInt.asUintN(64, value));
      if (!isSigned && bits === 32) return eachValue(BIGINT, (value: number) => value >>> 0);
      return asStored({ 8: TINYINT, 16: SMALLINT, 32: INTEGER }[isSigned ? bits : 2 * bits] ?? BIGINT, element);
    }
    default:
      return bytesType(kind);
  }
}

function bytesType(kind: string): LeafType {
  if (kind === 'FLOAT16') return eachValue(FLOAT, (bytes: Uint8Array) => parseFloat16(bytes) as number);
  if (kind === 'UUID')
    return eachValue(VARCHAR, (bytes: Uint8Array) => hex(bytes).replace(/(.{8})(.{4})(.{4})(.{4})/, '$1-$2-$3-$4-'));
  if (kind === 'INTERVAL') return eachValue(VARCHAR, intervalText, 'text, as it has intervals');
  const isText = ['STRING', 'UTF8', 'ENUM', 'JSON'].includes(kind);
  return {
    type: VARCHAR,
    toFrameColumn: textColumn,
    storedAs: isText ? undefined : AS_HEX,
  };
}

/** For values that are ours already, and need only copying. */
function asStored(type: ScalarType, { type: physical }: SchemaElement): LeafType {
  const Values = { BOOLEAN: Uint8Array, INT32: Int32Array, INT64: BigInt64Array }[physical as string] ?? Float64Array;
  return {
    type,
    toFrameColumn(pages) {
      const values = new Values(pages.reduce((sum, page) => sum + page.length, 0));
      let at = 0;
      for (const page of pages) {
        values.set(page as never, at);
        at += page.length;
      }
      return { form: 'numbers', values };
    },
  };
}

function eachValue<Stored>(type: ScalarType, read: (value: Stored) => Scalar, storedAs?: string): LeafType {
  const toFrameColumn = (pages: readonly DecodedArray[]) =>
    frameColumnOf(
      pages.flatMap((page) => Array.from(page as ArrayLike<Stored>, read)),
      type,
    ) as FlatFrameColumn;
  return { type, storedAs, toFrameColumn };
}

function textColumn(pages: readonly DecodedArray[]): FlatFrameColumn {
  const values = ([] as Uint8Array[]).concat(...(pages as Uint8Array[][]));
  const offsets = new Uint32Array(values.length + 1);
  for (let row = 0; row < values.length; row++) offsets[row + 1] = offsets[row] + values[row].length;
  const bytes = new Uint8Array(offsets[values.length]);
  for (let row = 0; row < values.length; row++) bytes.set(values[row], offsets[row]);
  return textOrHex(offsets, bytes);
}

const hex = (bytes: Uint8Array): string => Buffer.from(bytes).toString('hex');

function bigEndian(bytes: Uint8Array): bigint {
  return bytes.length === 0 ? 0n : BigInt.asIntN(8 * bytes.length, BigInt(`0x${hex(bytes)}`));
}

/** Nanoseconds into a day, then the Julian day. Spark lets the sum overflow for far years, and so must its reader. */
function int96Micros(bytes: Uint8Array): bigint {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  const days = BigInt(view.getInt32(8, true)) - JULIAN_DAY_OF_1970;
  return BigInt.asIntN(64, days * MICROS_PER_DAY + toMicros(view.getBigInt64(0, true), UNITS_PER_SECOND.NANOS));
}

/** As ISO 8601 spells it: `P1M2DT0.5S`. */
function intervalText(bytes: Uint8Array): string {
  const [months, days, millis] = new Uint32Array(bytes.slice().buffer);
  return `P${months}M${days}DT${millis / 1000}S`;
}
