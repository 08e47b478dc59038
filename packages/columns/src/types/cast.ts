/** What each cast means, one value at a time. */

import { OrdinalError } from '@ordinaldb/runtime';
import { floorDivide, MICROS_PER_DAY } from './calendar.ts';
import {
  type DataType,
  exactRange,
  isBig,
  isFloating,
  isNumeric,
  isTemporal,
  type Scalar,
  type ScalarType,
  sameType,
  typeName,
  type Value,
} from './data-type.ts';
import { formatValue, parseBoolean, parseDateTime, parseDecimal, parseDouble, shiftDecimal } from './text.ts';

/** Gives `undefined` for a value that the target type cannot hold. */
export type Converter = (value: Value) => Value | undefined;
type ScalarConverter = (value: Scalar) => Scalar | undefined;

const isNumberLike = (type: DataType): boolean => isNumeric(type) || type.kind === 'boolean';
const scaleOf = (type: ScalarType): number => (type.kind === 'decimal' ? type.scale : 0);

/** Whether any value of `from` can be cast to `to`. */
export function canCast(from: DataType, to: DataType): boolean {
  if (to.kind === 'varchar') return true;
  if (from.kind === 'list') return to.kind === 'list' && canCast(from.item, to.item);
  if (to.kind === 'list') return false;
  return from.kind === 'varchar' || (isNumberLike(from) && isNumberLike(to)) || (isTemporal(from) && isTemporal(to));
}

/** The cast between two types that `canCast` allows. */
export function converter(from: DataType, to: DataType): Converter {
  if (sameType(from, to)) return (value) => value;
  if (to.kind === 'varchar') return (value) => (value === null ? null : formatValue(value, from));
  if (from.kind === 'list' && to.kind === 'list') {
    const convertItem = converter(from.item, to.item);
    return (value) => {
      const items = value === null ? null : (value as Value[]).map(convertItem);
      return items?.includes(undefined) ? undefined : (items as Value);
    };
  }
  const convert = scalarConverter(from as ScalarType, to as ScalarType);
  return (value) => (value === null ? null : convert(value as Scalar));
}

/** The error for a value that a converter refused. */
export function castError(value: Value, from: DataType, to: DataType): OrdinalError {
  const text = formatValue(value, from);
  const shown = text.length > 60 ? `${text.slice(0, 60)}...` : text;
  return from.kind === 'varchar'
    ? new OrdinalError('BAD_VALUE', `Cannot read '${shown}' as ${typeName(to)}.`)
    : new OrdinalError('OVERFLOW', `The ${typeName(from)} ${shown} does not fit in ${typeName(to)}.`);
}

function scalarConverter(from: ScalarType, to: ScalarType): ScalarConverter {
  if (to.kind === 'boolean') {
    return from.kind === 'varchar' ? (value) => parseBoolean((value as string).trim()) : (value) => Number(value) !== 0;
  }
  if (isFloating(to)) {
    const toDouble = doubleConverter(from);
    if (to.kind === 'double') return toDouble;
    return (value) => {
      const double = toDouble(value);
      if (double === undefined) return undefined;
      return Number.isFinite(double) && !Number.isFinite(Math.fround(double)) ? undefined : Math.fround(double);
    };
  }
  const toExact = isTemporal(to) ? temporalConverter(from, to) : exactConverter(from, to);
  const [least, greatest] = exactRange(to);
  const big = isBig(to);
  return (value) => {
    const exact = toExact(value);
    if (exact === undefined || exact < least || exact > greatest) return undefined;
    return big ? exact : Number(exact);
  };
}

function doubleConverter(from: ScalarType): (value: Scalar) => number | undefined {
  if (from.kind === 'varchar') return (value) => parseDouble((value as string).trim());
  const scale = scaleOf(from);
  return scale === 0 ? Number : (value) => Number(`${value}e-${scale}`);
}

function exactConverter(from: ScalarType, to: ScalarType): (value: Scalar) => bigint | undefined {
  const scale = scaleOf(to);
  if (from.kind === 'varchar') return (value) => parseDecimal((value as string).trim(), scale);
  if (!isFloating(from)) return (value) => shiftDecimal(BigInt(value), scale - scaleOf(from));
  if (to.kind === 'decimal') return (value) => parseDecimal(formatValue(value, from), scale);
  return (value) => (Number.isFinite(value) ? BigInt(roundHalfToEven(value as number)) : undefined);
}

function roundHalfToEven(value: number): number {
  const rounded = Math.round(value);
  return rounded - value === 0.5 && rounded % 2 !== 0 ? rounded - 1 : rounded;
}

function temporalConverter(from: ScalarType, to: ScalarType): (value: Scalar) => bigint | undefined {
  if (from.kind === 'date') return (value) => BigInt(value) * MICROS_PER_DAY;
  if (from.kind === 'timestamp') return (value) => floorDivide(value as bigint, MICROS_PER_DAY);
  return (value) => {
    const parsed = parseDateTime((value as string).trim());
    if (!parsed) return undefined;
    return to.kind === 'date' ? BigInt(parsed.days) : BigInt(parsed.days) * MICROS_PER_DAY + BigInt(parsed.micros);
  };
}
