import {
  BIGINT,
  BLOB,
  BOOLEAN,
  DATE,
  type DataType,
  DOUBLE,
  decimal,
  type EnumType,
  enumOf,
  FLOAT,
  INTEGER,
  INTERVAL,
  JSON_TYPE,
  listOf,
  MAX_PRECISION,
  type ScalarType,
  SMALLINT,
  TIME,
  TIMESTAMP,
  TIMESTAMPTZ,
  TINYINT,
  UUID,
  VARCHAR,
} from '@ordinaldb/columns';
import { suggest } from '@ordinaldb/runtime';
import type { Name } from '../ast.ts';
import type { Cursor } from './cursor.ts';
import { skipSchema } from './names.ts';

const SPELLINGS: readonly (readonly [ScalarType, string])[] = [
  [BOOLEAN, 'BOOLEAN BOOL LOGICAL'],
  [TINYINT, 'TINYINT INT1'],
  [SMALLINT, 'SMALLINT INT2 INT16 SHORT'],
  [INTEGER, 'INTEGER INT INT4 INT32 SIGNED OID'],
  [BIGINT, 'BIGINT INT8 INT64 LONG'],
  [FLOAT, 'FLOAT REAL FLOAT4 FLOAT32'],
  [DOUBLE, 'DOUBLE FLOAT8 FLOAT64'],
  [decimal(18, 3), 'DECIMAL NUMERIC DEC'],
  [DATE, 'DATE DATE32'],
  [TIME, 'TIME'],
  [TIMESTAMP, 'TIMESTAMP DATETIME DATETIME64 TIMESTAMP_US'],
  [{ kind: 'timestamp', precision: 3 }, 'TIMESTAMP_MS'],
  [{ kind: 'timestamp', precision: 0 }, 'TIMESTAMP_S'],
  [TIMESTAMPTZ, 'TIMESTAMPTZ'],
  [INTERVAL, 'INTERVAL'],
  [BLOB, 'BLOB BYTEA BINARY VARBINARY'],
  [UUID, 'UUID GUID'],
  [JSON_TYPE, 'JSON JSONB'],
  [VARCHAR, 'VARCHAR TEXT STRING CHAR CHARACTER BPCHAR NVARCHAR NAME'],
];
const TYPES = new Map(SPELLINGS.flatMap(([type, names]) => names.split(' ').map((name) => [name, type])));

const UNSUPPORTED_TYPES = new Set(
  `BIT BITSTRING FIXEDSTRING HUGEINT INT128 MAP STRUCT TIME_NS TIMESTAMP_NS TIMETZ TUPLE UBIGINT UHUGEINT UINT8
  UINT16 UINT32 UINT64 UINTEGER UNION USMALLINT UTINYINT VARIANT`.split(/\s+/),
);

const FLOAT_BITS = 24;
const DOUBLE_BITS = 53;

export interface DeclaredType {
  readonly type: DataType;
  readonly lowCardinality: boolean;
}

/** Stands for a type that CREATE TYPE named, until the binder looks it up. */
export interface TypeReference extends EnumType {
  readonly reference: Name;
}

export const typeNames = (): string[] => [...TYPES.keys(), 'ENUM', 'LowCardinality', 'Nullable'];

export function isTypeName(key: string): boolean {
  return TYPES.has(key) || UNSUPPORTED_TYPES.has(key);
}

export function parseType(cursor: Cursor): DeclaredType {
  let declared = cursor.nested(() => parseWrapped(cursor));
  if (cursor.at('ARRAY') && cursor.take() && !cursor.at('[')) return arrayOf(cursor, declared);
  while (cursor.at('[')) {
    declared = arrayOf(cursor, declared);
    cursor.take();
    if (cursor.token.kind === 'number') throw cursor.unsupported('An array of a fixed size');
    cursor.expect(']');
  }
  return declared;
}

/** ClickHouse's wrappers. Every type is nullable already. */
function parseWrapped(cursor: Cursor): DeclaredType {
  if (cursor.accept('LOWCARDINALITY')) return { ...cursor.parenthesized(parseType), lowCardinality: true };
  if (cursor.accept('NULLABLE')) return cursor.parenthesized(parseType);
  if (cursor.accept('ARRAY')) return cursor.parenthesized(() => arrayOf(cursor, parseType(cursor)));
  return { type: parseScalarType(cursor), lowCardinality: false };
}

function arrayOf(cursor: Cursor, { type, lowCardinality }: DeclaredType): DeclaredType {
  if (type.kind === 'list') throw cursor.unsupported('An array of arrays');
  return { type: listOf(type), lowCardinality };
}

function parseScalarType(cursor: Cursor): ScalarType {
  skipSchema(cursor);
  if (cursor.token.kind === 'quotedName' && cursor.token.text === 'char' && cursor.take()) return VARCHAR;
  const { key, text } = cursor.token;
  const type = TYPES.get(key);
  if (UNSUPPORTED_TYPES.has(key)) throw cursor.unsupported(`The type ${key}`);
  if (cursor.accept('ENUM')) return parseLabels(cursor);
  if (!type) {
    const reference: TypeReference = { ...enumOf([]), reference: cursor.name('a type') };
    // No name of a user's takes a size, so this is a misspelling.
    if (cursor.at('('))
      throw cursor.source.error(
        reference.reference,
        'SYNTAX',
        `There is no type "${text}".${suggest(text, typeNames())}`,
      );
    return reference;
  }
  cursor.take();
  if (key === 'DOUBLE') cursor.accept('PRECISION');
  if (type === VARCHAR) cursor.accept('VARYING');
  const sized = cursor.at('(') ? cursor.parenthesized(() => parseSize(cursor, type)) : type;
  if (type !== TIMESTAMP && type !== TIME) return sized;
  if (cursor.accept('WITHOUT', 'TIME', 'ZONE') || !cursor.at('WITH') || cursor.peek().key !== 'TIME') return sized;
  if (type === TIME) throw cursor.unsupported('TIME WITH TIME ZONE');
  cursor.accept('WITH', 'TIME', 'ZONE');
  return { ...sized, kind: 'timestamptz' };
}

/** `('low', 'high')`, after the word ENUM. */
function parseLabels(cursor: Cursor): EnumType {
  const labels = new Set<string>();
  const parseLabel = (): void => {
    const { kind, text } = cursor.token;
    if (cursor.at('SELECT')) throw cursor.unsupported('An ENUM of a query');
    if (kind !== 'string') throw cursor.unexpected('a label in single quotes');
    if (labels.has(text)) throw cursor.error('BAD_ARGUMENT', `The ENUM has the label '${text}' twice.`);
    labels.add(cursor.take().text);
  };
  cursor.parenthesized(() => cursor.at(')') || cursor.list(parseLabel));
  return enumOf([...labels]);
}

function parseSize(cursor: Cursor, type: ScalarType): ScalarType {
  switch (type.kind) {
    case 'decimal': {
      const precision = parseCount(cursor, 'The precision of a DECIMAL', 1, MAX_PRECISION);
      return decimal(precision, cursor.accept(',') ? parseCount(cursor, 'The scale of this DECIMAL', 0, precision) : 0);
    }
    case 'float':
      return parseCount(cursor, 'The precision of a FLOAT', 1, DOUBLE_BITS) <= FLOAT_BITS ? FLOAT : DOUBLE;
    case 'varchar':
      // As in DuckDB, the length is no constraint.
      parseCount(cursor, 'The length of a VARCHAR', 0, 2 ** 31 - 1);
      return type;
    case 'timestamp':
    case 'timestamptz': {
      if (/^[7-9]$/.test(cursor.token.text))
        throw cursor.unsupported('A TIMESTAMP with more than 6 digits after the point');
      const precision = parseCount(cursor, 'The precision of a TIMESTAMP', 0, 6);
      return precision === 6 ? { kind: type.kind } : { kind: type.kind, precision };
    }
    case 'time':
      if (cursor.token.text !== '6') throw cursor.unsupported('A TIME with other than 6 digits after the point');
      cursor.take();
      return type;
    default:
      throw cursor.error('SYNTAX', `The type ${type.kind.toUpperCase()} takes no size.`);
  }
}

function parseCount(cursor: Cursor, what: string, least: number, most: number): number {
  if (cursor.token.kind !== 'number') throw cursor.unexpected('a number');
  const count = Number(cursor.token.text);
  if (!Number.isInteger(count) || count < least || count > most) {
    throw cursor.error('BAD_ARGUMENT', `${what} must be a whole number from ${least} to ${most}.`);
  }
  cursor.take();
  return count;
}
