/** Names, types and constants in Trino's SQL. Users' text reaches a statement only through this file. */

import { type DataType, formatValue, TIMESTAMP, typeName, type Value } from '@ordinaldb/columns';
import { OrdinalError } from '@ordinaldb/runtime';

export const quoteName = (name: string): string => `"${name.replaceAll('"', '""')}"`;
export const quoteText = (text: string): string => `'${text.replaceAll("'", "''")}'`;

export function untranslatable(what: string): OrdinalError {
  return new OrdinalError('UNSUPPORTED', `${what} cannot be run on Trino.`);
}

/** Trino has neither enums nor intervals that mix months with days, so those are the integers that we hold them as. */
const TYPE_NAMES: Partial<Record<DataType['kind'], string>> = {
  float: 'REAL',
  time: 'TIME(6)',
  timestamp: 'TIMESTAMP(6)',
  timestamptz: 'TIMESTAMP(6) WITH TIME ZONE',
  interval: 'DECIMAL(38,0)',
  blob: 'VARBINARY',
  enum: 'INTEGER',
  json: 'VARCHAR',
};

export function writeType(type: DataType): string {
  if (type.kind === 'list') return `ARRAY(${writeType(type.item)})`;
  return TYPE_NAMES[type.kind] ?? typeName(type);
}

export const typed = (sql: string, type: DataType): string => `CAST(${sql} AS ${writeType(type)})`;

export function writeValue(value: Value, type: DataType): string {
  if (value === null) return typed('NULL', type);
  switch (type.kind) {
    case 'list':
      return typed(`ARRAY[${(value as readonly Value[]).map((item) => writeValue(item, type.item))}]`, type);
    case 'boolean':
    case 'enum':
      return String(value);
    case 'interval':
      return typed(`'${value}'`, type);
    case 'blob':
      return `X'${Buffer.from(value as string, 'latin1').toString('hex')}'`;
    case 'timestamptz':
      return typed(quoteText(`${formatValue(value, TIMESTAMP)} UTC`), type);
    case 'float':
    case 'double':
      return `${writeType(type)} '${Object.is(value, -0) ? '-0' : value}'`;
    default:
      return typed(quoteText(formatValue(value, type)), type);
  }
}
