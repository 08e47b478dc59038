export type IntegerKind = 'tinyint' | 'smallint' | 'integer' | 'bigint';

export interface DecimalType {
  readonly kind: 'decimal';
  readonly precision: number;
  readonly scale: number;
}

export type ScalarType =
  { readonly kind: 'boolean' | IntegerKind | 'float' | 'double' | 'date' | 'timestamp' | 'varchar' } | DecimalType;

export interface ListType {
  readonly kind: 'list';
  readonly item: ScalarType;
}

export type DataType = ScalarType | ListType;

/**
 * One value, for constants and for code off the hot path. Its type decides its form:
 *
 *   BOOLEAN                       boolean
 *   TINYINT, SMALLINT, INTEGER    number
 *   FLOAT, DOUBLE                 number
 *   DATE                          number, in days since 1970-01-01
 *   BIGINT                        bigint
 *   DECIMAL                       bigint, unscaled: 1.50 in DECIMAL(4, 2) is 150n
 *   TIMESTAMP                     bigint, in microseconds since 1970-01-01 00:00 UTC
 *   VARCHAR                       string
 */
export type Scalar = boolean | number | bigint | string;
export type Value = Scalar | null | readonly (Scalar | null)[];

export const BOOLEAN: ScalarType = { kind: 'boolean' };
export const TINYINT: ScalarType = { kind: 'tinyint' };
export const SMALLINT: ScalarType = { kind: 'smallint' };
export const INTEGER: ScalarType = { kind: 'integer' };
export const BIGINT: ScalarType = { kind: 'bigint' };
export const FLOAT: ScalarType = { kind: 'float' };
export const DOUBLE: ScalarType = { kind: 'double' };
export const DATE: ScalarType = { kind: 'date' };
export const TIMESTAMP: ScalarType = { kind: 'timestamp' };
export const VARCHAR: ScalarType = { kind: 'varchar' };

export const MAX_PRECISION = 38;

export function decimal(precision: number, scale: number): DecimalType {
  return { kind: 'decimal', precision, scale };
}

export function listOf(item: ScalarType): ListType {
  return { kind: 'list', item };
}

/** The type of a list's items, or the type itself. */
export function itemType(type: DataType): ScalarType {
  return type.kind === 'list' ? type.item : type;
}

/** The type as SQL spells it: `BIGINT`, `DECIMAL(10,2)`, `VARCHAR[]`. */
export function typeName(type: DataType): string {
  if (type.kind === 'list') return `${typeName(type.item)}[]`;
  return type.kind === 'decimal' ? `DECIMAL(${type.precision},${type.scale})` : type.kind.toUpperCase();
}

export function sameType(left: DataType, right: DataType): boolean {
  return typeName(left) === typeName(right);
}

const INTEGER_BITS: Record<IntegerKind, number> = { tinyint: 8, smallint: 16, integer: 32, bigint: 64 };

export function isInteger(type: DataType): boolean {
  return type.kind in INTEGER_BITS;
}

export function isFloating(type: DataType): boolean {
  return type.kind === 'float' || type.kind === 'double';
}

export function isNumeric(type: DataType): boolean {
  return isInteger(type) || isFloating(type) || type.kind === 'decimal';
}

export function isTemporal(type: DataType): boolean {
  return type.kind === 'date' || type.kind === 'timestamp';
}

/** Whether values of the type are `bigint`s. */
export function isBig(type: DataType): boolean {
  return type.kind === 'bigint' || type.kind === 'decimal' || type.kind === 'timestamp';
}

/** The least and greatest integers that stand for a value of an exact type. */
export function exactRange(type: DataType): readonly [bigint, bigint] {
  if (type.kind === 'boolean') return [0n, 1n];
  if (type.kind === 'decimal') return [1n - 10n ** BigInt(type.precision), 10n ** BigInt(type.precision) - 1n];
  const bits = type.kind === 'timestamp' ? 64 : (INTEGER_BITS[type.kind as IntegerKind] ?? 32);
  return [-(1n << BigInt(bits - 1)), (1n << BigInt(bits - 1)) - 1n];
}

/** Orders two values of one type as the store does: text by UTF-8 bytes, NaN last, and -0 with 0. */
export function compareScalars(left: Scalar, right: Scalar): number {
  if (typeof left === 'string') return Buffer.compare(Buffer.from(left), Buffer.from(right as string));
  if (left < right) return -1;
  if (left > right) return 1;
  return Number(Number.isNaN(left)) - Number(Number.isNaN(right));
}

/** `Math.min` and `Math.max` take no bigints. */
export const lesser = (left: bigint, right: bigint): bigint => (left < right ? left : right);
export const greater = (left: bigint, right: bigint): bigint => (left < right ? right : left);
