/** Spark's schemas, as JSON. Delta Lake's log has one, and so has the footer of a Parquet file that Spark wrote. */

import {
  BIGINT,
  BOOLEAN,
  DATE,
  type DataType,
  DOUBLE,
  decimal,
  FLOAT,
  INTEGER,
  listOf,
  type ScalarType,
  SMALLINT,
  TIMESTAMP,
  TIMESTAMPTZ,
  TINYINT,
  VARCHAR,
} from '@ordinaldb/columns';

type SparkType =
  string | { readonly fields?: readonly { name: string; type: SparkType }[]; readonly elementType?: SparkType };

const SCALARS = new Map<string, ScalarType>(
  Object.entries({
    boolean: BOOLEAN,
    byte: TINYINT,
    short: SMALLINT,
    integer: INTEGER,
    long: BIGINT,
    float: FLOAT,
    double: DOUBLE,
    date: DATE,
    timestamp: TIMESTAMPTZ,
    timestamp_ntz: TIMESTAMP,
    string: VARCHAR,
  }),
);

/** Structs are flattened. `sparkType` is that of a scalar or of a list's items, and `type` is absent where ours depends on the file. */
export function sparkColumns(json: string): { name: string; type?: DataType; sparkType?: string }[] {
  const flatten = (type: SparkType, name: string): ReturnType<typeof sparkColumns> => {
    if (typeof type === 'string') return [{ name, type: scalarOf(type), sparkType: type }];
    if (type.fields)
      return type.fields.flatMap((field) => flatten(field.type, name ? `${name}.${field.name}` : field.name));
    const sparkType = typeof type.elementType === 'string' ? type.elementType : undefined;
    const item = sparkType && scalarOf(sparkType);
    return [{ name, type: item ? listOf(item) : undefined, sparkType }];
  };
  return flatten(JSON.parse(json), '');
}

function scalarOf(name: string): ScalarType | undefined {
  const [, precision, scale] = /^decimal\((\d+), ?(\d+)\)$/.exec(name) ?? [];
  return precision ? decimal(Number(precision), Number(scale)) : SCALARS.get(name);
}

/** Spark stores an interval of years and months as a count of months, and any other as microseconds. */
export function sparkIntervalUnit(type: string | undefined): 'months' | 'micros' | undefined {
  if (!type?.startsWith('interval ')) return undefined;
  return /year|month/.test(type) ? 'months' : 'micros';
}
