/**
 * JavaScript values into columns. Text is read as a SQL cast reads it, and anything can become text.
 * Stricter than a cast, it refuses to drop a fraction for an integer column or a time of day for a DATE.
 */

import { inspect } from 'node:util';
import {
  BLOB,
  blobOf,
  converter,
  type DataType,
  DOUBLE,
  exactRange,
  type FrameColumn,
  formatValue,
  frameColumnOf,
  isFloating,
  isInteger,
  isJsonText,
  isNumeric,
  isTemporal,
  isTimestamp,
  itemType,
  MICROS_PER_DAY,
  parserOf,
  type Scalar,
  type ScalarType,
  TIMESTAMP,
  typeName,
  uuidOf,
  VARCHAR,
  type Value,
} from '@ordinaldb/columns';
import type { Refuse } from '../batch.ts';
import { keepsNumeral } from '../infer/digits.ts';
import { COMMON_TIME, commonTimeMicros } from '../infer/iso-time.ts';
import { bytesText, jsonText, Numeral, WrittenJson } from './json-text.ts';

/** Gives `undefined` for a value that its type cannot hold. */
type Reader<From = unknown> = (value: From) => Value | undefined;

export function readValues(values: readonly unknown[], type: DataType, refuse: Refuse, isExact = false): FrameColumn {
  const readItem = isExact && isNumeric(itemType(type)) ? exactReader(itemType(type)) : scalarReader(itemType(type));
  const read = type.kind === 'list' ? listReader(readItem) : readItem;
  const converted = new Array<Value>(values.length);
  for (let index = 0; index < values.length; index++) {
    const value = values[index];
    const result = value === null || value === undefined ? null : read(value);
    if (result === undefined) refuse(index, cannotStore(value, type));
    converted[index] = result ?? null;
  }
  return frameColumnOf(converted, type);
}

export function cannotStore(value: unknown, type: DataType): string {
  return `cannot store ${show(value)} as ${typeName(type)}`;
}

/** A value for a message: short, on one line, and with its control characters escaped. */
export function show(value: unknown): string {
  const options = { depth: 1, maxStringLength: 60, maxArrayLength: 5, breakLength: Infinity };
  const shown = value instanceof Numeral ? value.text : inspect(value, options);
  return shown.length > 100 ? `${shown.slice(0, 100)}...` : shown;
}

function listReader(read: Reader): Reader {
  return (value) => {
    const items = Array.from(Array.isArray(value) ? value : [value], (one) =>
      one === null || one === undefined ? null : read(one),
    );
    return items.includes(undefined) ? undefined : (items as Value);
  };
}

function exactReader(type: ScalarType): Reader {
  const read = scalarReader(type);
  return (value) => {
    const number = read(value);
    if (number === undefined || (typeof value === 'number' && (type.kind === 'double' || isInteger(type))))
      return number;
    return keepsNumeral(value instanceof Numeral ? value.text : String(value).trim(), number as Scalar, type)
      ? number
      : undefined;
  };
}

function scalarReader(type: ScalarType): Reader {
  if (type.kind === 'varchar') return toText;
  if (type.kind === 'json') return toJsonText;
  if (type.kind === 'blob') return toBlob;
  const fromText = textReader(type);
  const fromNumber = numberReader(type, fromText);
  const fromMicros = isTemporal(type) ? microsReader(type) : undefined;
  return (value) => {
    if (typeof value === 'string') return fromText(value);
    if (typeof value === 'number') return fromNumber(value);
    if (typeof value === 'boolean') return type.kind === 'boolean' ? value : undefined;
    if (value instanceof Date) return Number.isNaN(+value) ? undefined : fromMicros?.(BigInt(+value) * 1000n);
    if (value instanceof Uint8Array) return type.kind === 'uuid' ? uuidOf(value) : undefined;
    if (!isNumeric(type)) return undefined;
    if (typeof value === 'bigint')
      return type.kind === 'bigint' && BigInt.asIntN(64, value) === value ? value : fromText(`${value}`);
    return value instanceof Numeral ? fromText(value.text) : undefined;
  };
}

function toText(value: unknown): string | undefined {
  if (typeof value === 'string') return value;
  if (typeof value === 'number') return String(value);
  if (value instanceof Uint8Array) return bytesText(value);
  if (value instanceof Date) return Number.isNaN(+value) ? undefined : formatValue(BigInt(+value) * 1000n, TIMESTAMP);
  return jsonText(value);
}

/** A string that spells an object or an array is taken as that. Any other is a JSON string, so that it comes back as it is. */
function toJsonText(value: unknown): string | undefined {
  if (value instanceof WrittenJson) return value.text;
  return typeof value === 'string' && /^\s*[[{]/.test(value) && isJsonText(value) ? value : jsonText(value);
}

function toBlob(value: unknown): Value | undefined {
  if (value instanceof Uint8Array) return blobOf(value);
  return typeof value === 'string' ? parserOf(BLOB)(value) : undefined;
}

function numberReader(type: ScalarType, fromText: Reader<string>): Reader<number> {
  if (isFloating(type)) return converter(DOUBLE, type);
  if (type.kind === 'decimal') return (value) => fromText(String(value));
  if (!isInteger(type)) return () => undefined;
  const least = Number(exactRange(type)[0]);
  return (value) => (Number.isInteger(value) && value >= least && value < -least ? value : undefined);
}

function microsReader(type: ScalarType): Reader<bigint> {
  const cast = converter(TIMESTAMP, type);
  return type.kind === 'date' ? (micros) => (micros % MICROS_PER_DAY === 0n ? cast(micros) : undefined) : cast;
}

const MIDNIGHT = /^[^:]*$|[T ]0?0:00(?::00(?:[.,]0+)?)?(?![\d:.,])/i;

function textReader(type: ScalarType): Reader<string> {
  const cast = converter(VARCHAR, type);
  if (type.kind === 'date') return (text) => (MIDNIGHT.test(text) ? cast(text) : undefined);
  if (isTimestamp(type) && type.precision === undefined && type.zone === undefined)
    return (text) => (COMMON_TIME.test(text) ? commonTimeMicros(text) : cast(text));
  return isInteger(type) ? (text) => (isWhole(text) ? cast(text) : undefined) : cast;
}

function isWhole(numeral: string): boolean {
  return /e/i.test(numeral) ? Number.isInteger(Number(numeral)) : !/\.0*[1-9]/.test(numeral);
}
