/**
 * The table of types: for each kind, its name, physical layout, range, parser, formatter and comparison.
 *
 * The table is exhaustive, so a new kind does not compile until it has a row. Operators ask for a layout and never for
 * a kind. A nested type (today only a list) has no row: it is laid out as its structure plus its children's layouts.
 */

import { formatBlob, formatUuid, parseBlob, parseUuid } from './binary.ts';
import { MICROS_PER_DAY } from './calendar.ts';
import {
  compareScalars,
  type DataType,
  type EnumType,
  type Scalar,
  type ScalarType,
  type TimestampType,
  type Value,
  zoneOf,
} from './data-type.ts';
import { formatInterval, intervalLength, parseInterval } from './interval.ts';
import { isJsonText } from './json-text.ts';
import { quoteListItem } from './list-text.ts';
import {
  formatDecimal,
  formatDouble,
  parseBoolean,
  parseDecimal,
  parseDouble,
  parseInteger,
  shortestFloat,
  toFloat,
} from './number-text.ts';
import { formatDate, formatTime, formatTimestamp, parseDateTime, parseTime, parseTimestamp } from './time-text.ts';

/** How values lie in memory and in files. A vector may hold an integer layout in any narrower lane that fits its rows. */
export type Layout = 'boolean' | 'int32' | 'int64' | 'int128' | 'float64' | 'bytes';

interface Definition<Type> {
  /** As SQL spells it. */
  name(type: Type): string;
  layout(type: Type): Layout;
  /** Of an integer layout: the least and greatest integers that stand for a value, if not all of them do. */
  range?(type: Type): readonly [bigint, bigint];
  /** Gives `undefined` for a text that is no value. The caller checks the range. */
  parse(text: string, type: Type): Scalar | undefined;
  format(value: never, type: Type): string;
  /** If values that differ in their layout can be equal: the integer that they compare by. */
  comparisonKey?(value: never): bigint;
}

/** The members of the union `Type` that can have this kind. */
type OfKind<Kind, Type = ScalarType> = Type extends ScalarType ? (Kind extends Type['kind'] ? Type : never) : never;

const signedRange = (bits: number): [bigint, bigint] => [-(1n << BigInt(bits - 1)), (1n << BigInt(bits - 1)) - 1n];

/** A type with no parameters, whose text may have spaces around it unless it is made of bytes. */
function plain(
  name: string,
  layout: Layout,
  parse: (text: string) => Scalar | undefined,
  format: (value: never) => string = String,
): Definition<ScalarType> {
  const trimming = (text: string): Scalar | undefined => parse(text.trim());
  return { name: () => name, layout: () => layout, parse: layout === 'bytes' ? parse : trimming, format };
}

function integer(name: string, bits: number): Definition<ScalarType> {
  const range = signedRange(bits);
  return { ...plain(name, bits > 32 ? 'int64' : 'int32', parseInteger), range: () => range };
}

const timestamp: Definition<TimestampType> = {
  name: ({ kind, precision }) => kind.toUpperCase() + (precision === undefined ? '' : `(${precision})`),
  layout: () => 'int64',
  parse: (text, type) => parseTimestamp(text.trim(), type),
  format: formatTimestamp,
};

const enumIndexes = new WeakMap<EnumType['labels'], Map<string, number>>();

function indexOfLabel(text: string, { labels }: EnumType): number | undefined {
  if (!enumIndexes.has(labels)) enumIndexes.set(labels, new Map(labels.map((label, index) => [label, index])));
  return enumIndexes.get(labels)?.get(text);
}

const DEFINITIONS: { readonly [Kind in ScalarType['kind']]: Definition<OfKind<Kind>> } = {
  boolean: plain('BOOLEAN', 'boolean', parseBoolean),
  tinyint: integer('TINYINT', 8),
  smallint: integer('SMALLINT', 16),
  integer: integer('INTEGER', 32),
  bigint: integer('BIGINT', 64),
  decimal: {
    name: ({ precision, scale }) => `DECIMAL(${precision},${scale})`,
    layout: ({ precision }) => (precision > 18 ? 'int128' : 'int64'),
    range: ({ precision }) => [1n - 10n ** BigInt(precision), 10n ** BigInt(precision) - 1n],
    parse: (text, { scale }) => parseDecimal(text.trim(), scale),
    format: (value: bigint, { scale }) => formatDecimal(value, scale),
  },
  float: plain(
    'FLOAT',
    'float64',
    (text) => toFloat(parseDouble(text)),
    (value: number) => formatDouble(shortestFloat(value)),
  ),
  double: plain('DOUBLE', 'float64', parseDouble, formatDouble),
  date: plain('DATE', 'int32', (text) => parseDateTime(text)?.days, formatDate),
  time: { ...plain('TIME', 'int64', parseTime, formatTime), range: () => [0n, MICROS_PER_DAY] },
  timestamp,
  timestamptz: timestamp,
  interval: { ...plain('INTERVAL', 'int128', parseInterval, formatInterval), comparisonKey: intervalLength },
  varchar: plain('VARCHAR', 'bytes', (text) => text),
  json: plain('JSON', 'bytes', (text) => (isJsonText(text) ? text : undefined)),
  blob: plain('BLOB', 'bytes', parseBlob, formatBlob),
  uuid: plain('UUID', 'int128', parseUuid, formatUuid),
  enum: {
    name: ({ labels }) => `ENUM(${labels.map((label) => `'${label.replaceAll("'", "''")}'`).join(', ')})`,
    layout: () => 'int32',
    range: ({ labels }) => [0n, BigInt(Math.max(labels.length - 1, 0))],
    parse: indexOfLabel,
    format: (index: number, { labels }) => labels[index],
  },
};

const definitionOf = (type: ScalarType): Definition<ScalarType> => DEFINITIONS[type.kind];

/** The type as SQL spells it: `BIGINT`, `DECIMAL(10,2)`, `VARCHAR[]`. */
export function typeName(type: DataType): string {
  return type.kind === 'list' ? `${typeName(type.item)}[]` : definitionOf(type).name(type);
}

/** Equal for types whose values behave alike in every way. Unlike the name, it tells time zones apart. */
export function typeKey(type: DataType): string {
  return typeName(type) + (zoneOf(type) ?? '');
}

export function sameType(left: DataType, right: DataType): boolean {
  return left === right || (left.kind === right.kind && typeName(left) === typeName(right));
}

export function layoutOf(type: ScalarType): Layout {
  return definitionOf(type).layout(type);
}

/** Whether a value is a run of bytes: VARCHAR, JSON or BLOB. */
export function isBytes(type: DataType): boolean {
  return type.kind !== 'list' && layoutOf(type) === 'bytes';
}

/** How the bytes of such a value become the string that is its `Scalar`. */
export function encodingOf(type: DataType): 'utf8' | 'latin1' {
  return type.kind === 'blob' ? 'latin1' : 'utf8';
}

/** Whether a value is an integer of 128 bits. */
export function isWide(type: DataType): boolean {
  return type.kind !== 'list' && layoutOf(type) === 'int128';
}

/** Whether values of the type are `bigint`s. */
export function isBig(type: DataType): boolean {
  return type.kind !== 'list' && (layoutOf(type) === 'int64' || layoutOf(type) === 'int128');
}

const LAYOUT_RANGES: Partial<Record<Layout, readonly [bigint, bigint]>> = {
  boolean: [0n, 1n],
  int32: signedRange(32),
  int64: signedRange(64),
  int128: signedRange(128),
};

/** The least and greatest integers that stand for a value of a type with an integer layout. */
export function exactRange(type: DataType): readonly [bigint, bigint] {
  const range = type.kind !== 'list' && (definitionOf(type).range?.(type) ?? LAYOUT_RANGES[layoutOf(type)]);
  if (!range) throw new Error(`${typeName(type)} is not laid out as integers.`);
  return range;
}

/** Gives the value that an integer stands for, or `undefined` if it is out of the type's range. */
export function rangeChecker(type: ScalarType): (exact: bigint | number | undefined) => Scalar | undefined {
  const [least, greatest] = exactRange(type);
  const box = isBig(type) ? BigInt : Number;
  return (exact) => (exact === undefined || exact < least || exact > greatest ? undefined : box(exact));
}

/** What `CAST(text AS type)` gives, or `undefined` where it fails. */
export function parserOf(type: ScalarType): (text: string) => Scalar | undefined {
  const { parse } = definitionOf(type);
  if (!layoutOf(type).startsWith('int')) return (text) => parse(text, type);
  const check = rangeChecker(type);
  return (text) => check(parse(text, type) as bigint | number | undefined);
}

/** What `CAST(value AS VARCHAR)` gives. */
export function formatValue(value: Value, type: DataType): string {
  if (value === null) return 'NULL';
  if (type.kind !== 'list') return definitionOf(type).format(value as never, type);
  const items = (value as Value[]).map((item) => {
    const text = formatValue(item, type.item);
    return item === null || type.item.kind === 'json' ? text : quoteListItem(text);
  });
  return `[${items.join(', ')}]`;
}

/** Whether two values can be equal though their layouts differ, as one day and 24 hours are. */
export function hasComparisonKey(type: DataType): boolean {
  return type.kind === 'list' ? hasComparisonKey(type.item) : definitionOf(type).comparisonKey !== undefined;
}

/** Orders two values as SQL does. Lists compare item by item, and NULL comes after any value. */
export function compareValues(left: Value, right: Value, type: DataType): number {
  if (left === null || right === null) return Number(left === null) - Number(right === null);
  if (type.kind !== 'list') {
    const key = definitionOf(type).comparisonKey ?? ((value: Scalar) => value);
    return compareScalars(key(left as never), key(right as never));
  }
  const [lefts, rights] = [left as Value[], right as Value[]];
  for (let index = 0; index < Math.min(lefts.length, rights.length); index++) {
    const order = compareValues(lefts[index], rights[index], type.item);
    if (order !== 0) return order;
  }
  return lefts.length - rights.length;
}
