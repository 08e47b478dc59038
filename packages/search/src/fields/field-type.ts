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
  MICROS_PER_DAY,
  parseDecimal,
  parseDouble,
  type Scalar,
  type ScalarType,
  VARCHAR,
} from '@ordinaldb/columns';
import { call, constant, type Expression } from '@ordinaldb/exec';
import { MILLIS_PER_DAY } from '../dates/instant.ts';
import { type DateNotation, readInstant } from '../dates/notation.ts';
import type { Json } from '../request/json.ts';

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
  readonly name: 'keyword' | 'text' | 'number' | 'date' | 'boolean';
  span(json: Json, dates: DateNotation): Span;
  literal(json: Json, dates: DateNotation): Literal;
  /** The `key_as_string` or `value_as_string` of a number, for types that have one. */
  label?(value: number | bigint, dates: DateNotation): string;
}

export function fieldTypeOf(type: ScalarType): FieldType {
  if (type.kind === 'varchar') return KEYWORD;
  if (type.kind === 'boolean') return TRUTH;
  if (isTemporal(type)) return dateType(type);
  return isFloating(type) ? floatingType(type) : exactType(type);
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
  const whole = type.kind === 'timestamp' ? floorDivide(value, 1000n) : value;
  return Number.isSafeInteger(Number(whole)) ? Number(whole) : whole;
}

/** Drops what a term does not show, so that values are equal when their terms are. */
export function atTermPrecision(value: Expression): Expression {
  return value.type.kind === 'timestamp' ? call('date_trunc', [constant('millisecond', VARCHAR), value]) : value;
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

function floatingType(type: ScalarType): FieldType {
  const round = type.kind === 'float' ? Math.fround : Number;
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
    span: (json, dates) =>
      exactSpan(type, micros(readInstant(json, dates, false)), micros(readInstant(json, dates, true)) + 999n, unit),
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
