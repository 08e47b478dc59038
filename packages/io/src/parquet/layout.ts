/** How our types are written in Parquet. */

import { type DataType, isWide, type ScalarType, unpackInterval } from '@ordinaldb/columns';
import type { writeMetadata } from 'hyparquet-writer/src/metadata.js';

// The writer has its own release of the format's types.
type Footer = Parameters<typeof writeMetadata>[1];
export type SchemaElement = Footer['schema'][number];
export type RowGroup = Footer['row_groups'][number];
export type ColumnMetaData = NonNullable<RowGroup['columns'][number]['meta_data']>;
export type CompressionCodec = ColumnMetaData['codec'];

/** Parquet's own INTERVAL has no sign and no microseconds, so a column that needs either is written as text. */
export function elementsOf(name: string, type: DataType, isText: boolean): SchemaElement[] {
  if (type.kind !== 'list') return [{ name, repetition_type: 'OPTIONAL', ...(isText ? TEXT : leafOf(type)) }];
  return [
    { name, repetition_type: 'OPTIONAL', converted_type: 'LIST', num_children: 1 },
    { name: 'list', repetition_type: 'REPEATED', num_children: 1 },
    ...elementsOf('element', type.item, isText),
  ];
}

const TEXT = { type: 'BYTE_ARRAY', converted_type: 'UTF8' } as const;

function leafOf(type: ScalarType): Omit<SchemaElement, 'name'> {
  switch (type.kind) {
    case 'boolean':
      return { type: 'BOOLEAN' };
    case 'tinyint':
      return { type: 'INT32', converted_type: 'INT_8' };
    case 'smallint':
      return { type: 'INT32', converted_type: 'INT_16' };
    case 'integer':
      return { type: 'INT32' };
    case 'bigint':
      return { type: 'INT64' };
    case 'float':
      return { type: 'FLOAT' };
    case 'double':
      return { type: 'DOUBLE' };
    case 'date':
      return { type: 'INT32', converted_type: 'DATE' };
    case 'time':
      return { type: 'INT64', logical_type: { type: 'TIME', unit: 'MICROS', isAdjustedToUTC: false } };
    case 'timestamp':
    case 'timestamptz':
      return {
        type: 'INT64',
        logical_type: { type: 'TIMESTAMP', unit: 'MICROS', isAdjustedToUTC: type.kind === 'timestamptz' },
      };
    case 'interval':
      return { type: 'FIXED_LEN_BYTE_ARRAY', type_length: 12, converted_type: 'INTERVAL' };
    case 'uuid':
      return { type: 'FIXED_LEN_BYTE_ARRAY', type_length: 16, logical_type: { type: 'UUID' } };
    case 'varchar':
    case 'enum':
      return TEXT;
    case 'json':
      return { type: 'BYTE_ARRAY', converted_type: 'JSON' };
    case 'blob':
      return { type: 'BYTE_ARRAY' };
    case 'decimal': {
      const stored = isWide(type)
        ? ({ type: 'FIXED_LEN_BYTE_ARRAY', type_length: 16 } as const)
        : ({ type: 'INT64' } as const);
      return { ...stored, converted_type: 'DECIMAL', precision: type.precision, scale: type.scale };
    }
  }
}

/** Months, days and milliseconds, if the interval is just that and none is negative. */
export function storedInterval(interval: bigint): number[] | undefined {
  const { months, days, micros } = unpackInterval(interval);
  const words = [months, days, Number(micros / 1000n)];
  return micros % 1000n === 0n && words.every((word) => word >= 0 && word < 2 ** 32) ? words : undefined;
}
