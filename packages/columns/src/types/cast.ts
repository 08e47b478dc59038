/** What each cast means, one value at a time. */

import { OrdinalError } from '@ordinaldb/runtime';
import { blobBytes, blobOf, uuidBytes, uuidOf } from './binary.ts';
import { floorDivide, MICROS_PER_DAY } from './calendar.ts';
import {
  BOOLEAN,
  type DataType,
  isFloating,
  isNumeric,
  isTemporal,
  isTimestamp,
  type Scalar,
  type ScalarType,
  type Value,
  zoneOf,
} from './data-type.ts';
import { formatValue, parserOf, rangeChecker, sameType, typeName } from './definitions.ts';
import { jsonChildren, unquoteJson } from './json-text.ts';
import { splitListText } from './list-text.ts';
import { parseDecimal, shiftDecimal, toFloat } from './number-text.ts';
import { roundTimestamp } from './time-text.ts';
import { toInstantMicros, toLocalMicros } from './time-zone.ts';

/** Gives `undefined` for a value that the target type cannot hold. */
export type Converter = (value: Value) => Value | undefined;
/** The same, for a value of the source type that is not NULL. */
type Conversion = (value: never) => Value | undefined;

const isNumberLike = (type: DataType): boolean => isNumeric(type) || type.kind === 'boolean';
const scaleOf = (type: ScalarType): number => (type.kind === 'decimal' ? type.scale : 0);

/** Whether any value of `from` can be cast to `to`. */
export function canCast(from: DataType, to: DataType): boolean {
  return conversion(from, to) !== undefined;
}

/** The cast between two types. Where `canCast` is false, only NULL converts, and an array with nothing else in it. */
export function converter(from: DataType, to: DataType): Converter {
  const ofNulls = (items: Value[]) => (items.every((item) => item === null) ? items : undefined);
  const convert = conversion(from, to) ?? (from.kind === 'list' && to.kind === 'list' ? ofNulls : undefined);
  return (value) => (value === null ? null : convert?.(value as never));
}

/** The error for a value that a converter refused. */
export function castError(value: Value, from: DataType, to: DataType): OrdinalError {
  const shorten = (text: string): string => (text.length > 60 ? `${text.slice(0, 60)}...` : text);
  const [shown, target] = [formatValue(value, from), typeName(to)].map(shorten);
  return ['varchar', 'json', 'enum', 'blob'].includes(from.kind)
    ? new OrdinalError('BAD_VALUE', `Cannot read '${shown}' as ${target}.`)
    : new OrdinalError('OVERFLOW', `The ${typeName(from)} ${shown} does not fit in ${target}.`);
}

function conversion(from: DataType, to: DataType): Conversion | undefined {
  if (sameType(from, to)) return (value) => value;
  if (to.kind === 'varchar') return (value) => formatValue(value, from);
  if (from.kind === 'json') return fromJson(to);
  if (to.kind === 'list') return toList(from, to.item);
  if (from.kind === 'varchar') return parserOf(to);
  if (to.kind === 'json') return (value) => toJson(value, from);
  if (from.kind === 'list') return undefined;
  if (from.kind === 'enum') {
    const parse = parserOf(to);
    return (index: number) => parse(from.labels[index]);
  }
  if (isNumberLike(from) && isNumberLike(to)) return betweenNumbers(from, to);
  if (isTemporal(from) && (isTemporal(to) || (to.kind === 'time' && from.kind !== 'date')))
    return betweenTimes(from, to);
  if (from.kind === 'uuid' && to.kind === 'blob') return (uuid: bigint) => blobOf(uuidBytes(uuid));
  if (from.kind === 'blob' && to.kind === 'uuid') return (blob: string) => uuidOf(blobBytes(blob));
  return undefined;
}

function convertItems(items: readonly Value[] | undefined, convert: Converter): Value | undefined {
  const converted = items?.map(convert);
  return converted?.includes(undefined) ? undefined : (converted as Value);
}

function toList(from: DataType, item: ScalarType): Conversion | undefined {
  const source = from.kind === 'list' ? from.item : from;
  const convert = converter(source, item);
  if (from.kind === 'varchar') return (text: string) => convertItems(splitListText(text), convert);
  return from.kind === 'list' && canCast(source, item) ? (items: Value[]) => convertItems(items, convert) : undefined;
}

/** A value as JSON: a number or a boolean as itself, an array as an array, and any other as a string of its text. */
export function toJson(value: Value, type: DataType): string {
  if (value === null) return 'null';
  if (type.kind === 'list') return `[${(value as Value[]).map((item) => toJson(item, type.item)).join(',')}]`;
  const text = formatValue(value, type);
  const isBare = type.kind === 'json' || (isNumberLike(type) && Number.isFinite(Number(value)));
  return isBare ? text : JSON.stringify(text);
}

function fromJson(to: DataType): (json: string) => Value | undefined {
  if (to.kind === 'list') {
    const convertItem = fromJson(to.item) as Converter;
    return (json) => {
      if (json.trimStart()[0] === '[') return convertItems(jsonChildren(json), convertItem);
      return unquoteJson(json) === null ? null : undefined;
    };
  }
  const [parse, fromBoolean] = [parserOf(to), converter(BOOLEAN, to)];
  return (json) => {
    const text = unquoteJson(json);
    if (text === null) return null;
    if (to.kind === 'json') return json;
    return isNumeric(to) && (json === 'true' || json === 'false') ? fromBoolean(json === 'true') : parse(text);
  };
}

function betweenNumbers(from: ScalarType, to: ScalarType): Conversion {
  if (to.kind === 'boolean') return (value) => Number(value) !== 0;
  const [fromScale, toScale] = [scaleOf(from), scaleOf(to)];
  if (isFloating(to)) {
    const toDouble = fromScale === 0 ? Number : (value: Scalar) => Number(`${value}e-${fromScale}`);
    return to.kind === 'double' ? toDouble : (value) => toFloat(toDouble(value));
  }
  const check = rangeChecker(to);
  if (!isFloating(from)) return (value) => check(shiftDecimal(BigInt(value), toScale - fromScale));
  if (to.kind === 'decimal') return (value) => check(parseDecimal(formatValue(value, from), toScale));
  return (value: number) => (Number.isFinite(value) ? check(BigInt(roundHalfToEven(value))) : undefined);
}

function roundHalfToEven(value: number): number {
  const rounded = Math.round(value);
  return rounded - value === 0.5 && rounded % 2 !== 0 ? rounded - 1 : rounded;
}

/** An instant meets the other types through the clocks of its type's zone. */
function betweenTimes(from: ScalarType, to: ScalarType): Conversion {
  const check = rangeChecker(to);
  const [fromZone, toZone] = from.kind === to.kind ? [] : [zoneOf(from), zoneOf(to)];
  return (value: number | bigint) => {
    const local = from.kind === 'date' ? BigInt(value) * MICROS_PER_DAY : toLocalMicros(value as bigint, fromZone);
    if (isTimestamp(to)) return check(roundTimestamp(toInstantMicros(local, toZone), to));
    const days = floorDivide(local, MICROS_PER_DAY);
    return check(to.kind === 'date' ? days : local - days * MICROS_PER_DAY);
  };
}
