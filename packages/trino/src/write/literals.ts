/** Names, types and constants in Trino's SQL. Users' text reaches a statement only through this file. */

import { type DataType, formatValue, typeName, type Value } from '@ordinaldb/columns';
import { OrdinalError } from '@ordinaldb/runtime';

export const quoteName = (name: string): string => `"${name.replaceAll('"', '""')}"`;
export const quoteText = (text: string): string => `'${text.replaceAll("'", "''")}'`;

export function untranslatable(what: string): OrdinalError {
  return new OrdinalError('UNSUPPORTED', `${what} cannot be run on Trino.`);
}

export function writeType(type: DataType): string {
  if (type.kind === 'list') return `ARRAY(${writeType(type.item)})`;
  return type.kind === 'float' ? 'REAL' : type.kind === 'timestamp' ? 'TIMESTAMP(6)' : typeName(type);
}

export const typed = (sql: string, type: DataType): string => `CAST(${sql} AS ${writeType(type)})`;

export function writeValue(value: Value, type: DataType): string {
  if (value === null) return typed('NULL', type);
  switch (type.kind) {
    case 'list':
      return typed(`ARRAY[${(value as readonly Value[]).map((item) => writeValue(item, type.item))}]`, type);
    case 'boolean':
      return String(value);
    case 'float':
    case 'double':
      return `${writeType(type)} '${Object.is(value, -0) ? '-0' : value}'`;
    default:
      return typed(quoteText(formatValue(value, type)), type);
  }
}
