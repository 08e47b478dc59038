/**
 * How each column type looks from the search API, and how values cross between the two.
 *
 * A value of the body is always brought to the column's type, never the column to the value's, so that filters run on
 * ordinals and block bounds. Where the type has no such value, its neighbours stand in: on integers, `> 2.5` is `> 2`.
 */

import {
  BIGINT,
  converter,
  type DataType,
  DOUBLE,
  exactRange,
  floorDivide,
  isBig,
  isFloating,
  isTemporal,
  isTimestamp,
  MICROS_PER_DAY,
  parseDecimal,
  parseDouble,
  type Scalar,
  type ScalarType,
  VARCHAR,
} from '@ordinaldb/columns';
import { call, constant, type Expression } from '@ordinaldb/exec';
import { DEFAULT_FORMAT } from '../dates/format.ts';
import { MILLIS_PER_DAY } from '../dates/instant.ts';
import { type DateNotation, readInstant } from '../dates/notation.ts';
import type { FieldDefinition } from '../mapping/definitions.ts';
import type { Json } from '../request/json.ts';
import { parseBlock, parseIp, printIp } from './ip.ts';

/** A value as responses have it: dates are milliseconds, booleans 0 and 1, and only longs past 2^53 are bigints. */
export type Term = string | number | bigint;

/**
 * The stored values that equal a value of the body. With none, `first` is the next one above it and `last` the next
 * below, either of which is absent past the end of the type.
 */
export interface Span {
  readonly first: Scalar | undefined;
  readonly last: Scalar | undefined;
}

/** One value of the body, and the stored value whose term it is, if the type has one. */
export interface Literal {
  readonly term: Term;
  readonly stored: Scalar | undefined;
}

export interface FieldType {
  readonly name: 'keyword' | 'text' | 'number' | 'date' | 'boolean' | 'ip' | 'geo_point' | 'binary' | 'completion';
  span(json: Json, dates: DateNotation): Span;
  literal(json: Json, dates: DateNotation): Literal;
  /** The `key_as_string` or `value_as_string` of a number, for types that have one. */
  label?(value: number | bigint, dates: DateNotation): string;
  /** A stored text as responses have it, if that differs. */
  print?(stored: string): string;
}

export function fieldTypeOf(type: ScalarType): FieldType {
  if (type.kind === 'varchar') return KEYWORD;
  if (type.kind === 'boolean') return TRUTH;
  if (isTemporal(type)) return dateType(type);
  return isFloating(type) ? floatingType(type.kind === 'float' ? Math.fround : Number) : exactType(type);
}

/** The same, of a field that a mapping declares. */
export function declaredTypeOf({ type: name, scaling_factor: factor }: FieldDefinition, type: ScalarType): FieldType {
  if (name === 'ip') return ADDRESS;
  if (name === 'date_nanos') return NANOS;
  if (name === 'geo_point' || name === 'binary' || name === 'completion') return unsearchable(name);
  if (factor) return floatingType((value) => Math.round(value * factor) / factor);
  return name === 'half_float' ? floatingType(toHalf) : fieldTypeOf(type);
}

/** The one stored value in a span, if it holds just one. */
export function soleValue({ first, last }: Span): Scalar | undefined {
  return first === last ? first : undefined;
}

export function termOf(value: Scalar, type: DataType): Term {
  if (typeof value === 'string') return value;
  if (type.kind === 'date') return (value as number) * MILLIS_PER_DAY;
  if (typeof value !== 'bigint') return Number(value) + 0;
  if (type.kind === 'decimal' && type.scale > 0) return converter(type, DOUBLE)(value) as number;
  const whole = isTimestamp(type) ? floorDivide(value, 1000n) : value;
  return Number.isSafeInteger(Number(whole)) ? Number(whole) : whole;
}

/** Drops what a term does not show, so that values are equal when their terms are. */
export function atTermPrecision(value: Expression): Expression {
  return isTimestamp(value.type) ? call('date_trunc', [constant('millisecond', VARCHAR), value]) : value;
}

/** A value that can be summed: a date as its milliseconds. */
export function asNumber(value: Expression): Expression {
  return isTemporal(value.type) ? call('epoch_ms', [value]) : value;
}

const point = (value: Scalar): Span => ({ first: value, last: value });

const KEYWORD: FieldType = {
  name: 'keyword',
  span: (json) => point(json.text()),
  literal: (json) => ({ term: json.text(), stored: json.text() }),
};

export const TEXT: FieldType = { ...KEYWORD, name: 'text' };

const TRUTH: FieldType = {
  name: 'boolean',
  span: (json) => point(json.boolean('BAD_VALUE')),
  literal: (json) => ({ term: Number(json.boolean('BAD_VALUE')), stored: json.boolean() }),
  label: (value) => String(value !== 0),
};

function readDouble(json: Json): number {
  const double = parseDouble(json.text());
  if (double === undefined || !Number.isFinite(double)) throw json.expected('a number', 'BAD_VALUE');
  return double;
}

function unsearchable(name: FieldType['name']): FieldType {
  const refuse = (json: Json): never => {
    throw json.refuse(`a ${name} field cannot be compared with a value.`, 'TYPE_MISMATCH');
  };
  return { name, span: refuse, literal: refuse };
}

const ADDRESS: FieldType = {
  name: 'ip',
  span(json) {
    const block = parseBlock(json.text());
    if (!block) throw json.expected('an IP address, or a block such as "10.0.0.0/8"', 'BAD_VALUE');
    return block;
  },
  literal(json) {
    const stored = parseIp(json.text());
    if (stored === undefined) throw json.expected('an IP address', 'BAD_VALUE');
    return { term: stored, stored };
  },
  print: printIp,
};

/** A date of the body that has no digits below a millisecond stands for all of one, unless it has a fraction. */
function readNanos(json: Json, dates: DateNotation, roundUp: boolean): bigint {
  const [, finer] =
    /:\d\d[.,]\d{1,3}(\d*)/.exec(String(json.value)) ?? /^\d{11,}\.(\d+)$/.exec(String(json.value)) ?? [];
  const rest = finer ?? (roundUp ? '999999' : '');
  return BigInt(readInstant(json, dates, roundUp)) * 1_000_000n + BigInt(rest.padEnd(6, '0').slice(0, 6));
}

const NANOS: FieldType = {
  name: 'date',
  span: (json, dates) => exactSpan(BIGINT, readNanos(json, dates, false), readNanos(json, dates, true), 1n),
  literal: (json, dates) => ({ term: readNanos(json, dates, false), stored: readNanos(json, dates, false) }),
};

/** The nearest IEEE 754 half, with ties to even. */
export function toHalf(number: number): number {
  const unit = 2 ** Math.max(-24, Math.floor(Math.log2(Math.abs(number))) - 10);
  // Beside 2^52 a double has no fraction, so the addition rounds.
  const half = Math.sign(number) * (Math.abs(Math.fround(number)) / unit + 2 ** 52 - 2 ** 52) * unit;
  return Math.abs(half) > 65_504 ? Math.sign(half) * Number.POSITIVE_INFINITY : half;
}

/** `round` gives the value that a document with this one would have stored. */
function floatingType(round: (value: number) => number): FieldType {
  return {
    name: 'number',
    span: (json) => point(round(readDouble(json))),
    literal(json) {
      const term = readDouble(json);
      return { term, stored: round(term) === term ? term : undefined };
    },
  };
}

function clamp(value: bigint, least: bigint, greatest: bigint): bigint {
  if (value >= least && value <= greatest) return value;
  return value < least ? least : greatest;
}

/** The values of an exact type from `from / unit` to `to / unit`. */
function exactSpan(type: ScalarType, from: bigint, to: bigint, unit: bigint): Span {
  const [least, greatest] = exactRange(type);
  const first = -floorDivide(-from, unit);
  const last = floorDivide(to, unit);
  const box = isBig(type) ? BigInt : Number;
  return {
    first: first > greatest ? undefined : box(clamp(first, least, greatest)),
    last: last < least ? undefined : box(clamp(last, least, greatest)),
  };
}

// No double has a digit further than this after the point.
const SPARE_DIGITS = 350;
const SPARE_UNIT = 10n ** BigInt(SPARE_DIGITS);

function exactType(type: ScalarType): FieldType {
  const scale = type.kind === 'decimal' ? type.scale : 0;
  const span = (json: Json): Span => {
    const double = readDouble(json);
    // A large whole double prints rounded, but means exactly its own value.
    const text = Number.isInteger(json.value) ? String(BigInt(double)) : json.text();
    const fine = parseDecimal(text, scale + SPARE_DIGITS) as bigint;
    return exactSpan(type, fine, fine, SPARE_UNIT);
  };
  return {
    name: 'number',
    span,
    literal(json) {
      const stored = soleValue(span(json));
      return { term: stored === undefined ? readDouble(json) : termOf(stored, type), stored };
    },
  };
}

function dateType(type: ScalarType): FieldType {
  const unit = type.kind === 'date' ? MICROS_PER_DAY : 1n;
  const micros = (instant: number): bigint => BigInt(instant) * 1000n;
  return {
    name: 'date',
    span(given, dates) {
      // In a query, as in a document, the number 2024 is a year.
      const json =
        dates.format === DEFAULT_FORMAT && /^\d{4}$/.test(String(given.value)) ? given.holding(given.text()) : given;
      return exactSpan(
        type,
        micros(readInstant(json, dates, false)),
        micros(readInstant(json, dates, true)) + 999n,
        unit,
      );
    },
    literal(json, dates) {
      const term = readInstant(json, dates, false);
      return { term, stored: soleValue(exactSpan(type, micros(term), micros(term), unit)) };
    },
    label(value, dates) {
      // Elasticsearch casts to a long first, which drops the fraction and saturates.
      const instant = typeof value === 'bigint' ? value : BigInt(Math.trunc(value));
      return dates.format.print(clamp(instant, ...exactRange(BIGINT)), dates.zone);
    },
  };
}
