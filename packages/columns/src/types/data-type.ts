/** The logical types, as plain data. What each one means is in definitions.ts. */

export type IntegerKind = 'tinyint' | 'smallint' | 'integer' | 'bigint';

type PlainKind =
  'boolean' | IntegerKind | 'float' | 'double' | 'date' | 'time' | 'interval' | 'varchar' | 'blob' | 'uuid' | 'json';

export interface DecimalType {
  readonly kind: 'decimal';
  readonly precision: number;
  readonly scale: number;
}

/** A TIMESTAMP is what some clock shows. A TIMESTAMPTZ is an instant, the same everywhere. */
export interface TimestampType {
  readonly kind: 'timestamp' | 'timestamptz';
  /** The digits after the point, to which a cast rounds. Absent for all six. */
  readonly precision?: number;
  /**
   * Of a TIMESTAMPTZ: the time zone in which it is read, written and taken apart. Absent for UTC. It is that of the
   * session which bound the statement, so it is never stored, and types that differ only in it are the same type.
   */
  readonly zone?: string;
}

export interface EnumType {
  readonly kind: 'enum';
  /** Distinct, in their declared order. */
  readonly labels: readonly string[];
}

export type ScalarType = { readonly kind: PlainKind } | DecimalType | TimestampType | EnumType;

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
 *   ENUM                          number, the index of its label
 *   BIGINT                        bigint
 *   DECIMAL                       bigint, unscaled: 1.50 in DECIMAL(4, 2) is 150n
 *   TIMESTAMP, TIMESTAMPTZ        bigint, in microseconds since 1970-01-01 00:00 (UTC)
 *   TIME                          bigint, in microseconds since midnight
 *   INTERVAL                      bigint: see interval.ts
 *   UUID                          bigint: see binary.ts
 *   VARCHAR, JSON                 string
 *   BLOB                          string, with a character from U+0000 to U+00FF for each byte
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
export const TIME: ScalarType = { kind: 'time' };
export const TIMESTAMP: ScalarType = { kind: 'timestamp' };
export const TIMESTAMPTZ: ScalarType = { kind: 'timestamptz' };
export const INTERVAL: ScalarType = { kind: 'interval' };
export const VARCHAR: ScalarType = { kind: 'varchar' };
export const BLOB: ScalarType = { kind: 'blob' };
export const UUID: ScalarType = { kind: 'uuid' };
export const JSON_TYPE: ScalarType = { kind: 'json' };

export const MAX_PRECISION = 38;

export function decimal(precision: number, scale: number): DecimalType {
  return { kind: 'decimal', precision, scale };
}

export function enumOf(labels: readonly string[]): EnumType {
  return { kind: 'enum', labels };
}

export function listOf(item: ScalarType): ListType {
  return { kind: 'list', item };
}

/** The type of a list's items, or the type itself. */
export function itemType(type: DataType): ScalarType {
  return type.kind === 'list' ? type.item : type;
}

/** The time zone whose clocks a type's values are shown by, unless that is UTC. */
export function zoneOf(type: DataType): string | undefined {
  const item = itemType(type);
  return item.kind === 'timestamptz' ? item.zone : undefined;
}

/** The type as a session in that time zone sees it or, with no zone, as it is stored. */
export function inZone<Type extends DataType>(type: Type, zone: string | undefined): Type;
export function inZone(type: DataType, zone: string | undefined): DataType {
  if (itemType(type).kind !== 'timestamptz' || zoneOf(type) === zone) return type;
  if (type.kind === 'list') return listOf(inZone(type.item, zone));
  const { zone: _, ...stored } = type as TimestampType;
  return zone === undefined ? stored : { ...stored, zone };
}

export function isInteger({ kind }: DataType): boolean {
  return kind === 'tinyint' || kind === 'smallint' || kind === 'integer' || kind === 'bigint';
}

export function isFloating(type: DataType): boolean {
  return type.kind === 'float' || type.kind === 'double';
}

export function isNumeric(type: DataType): boolean {
  return isInteger(type) || isFloating(type) || type.kind === 'decimal';
}

/** TIMESTAMP or TIMESTAMPTZ. */
export function isTimestamp(type: DataType): type is TimestampType {
  return type.kind === 'timestamp' || type.kind === 'timestamptz';
}

/** A place in the calendar: DATE, TIMESTAMP or TIMESTAMPTZ. */
export function isTemporal(type: DataType): boolean {
  return type.kind === 'date' || isTimestamp(type);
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
