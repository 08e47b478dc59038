/** Trino's types as ours, and its JSON as frames. */
import {
  BIGINT,
  BOOLEAN,
  castError,
  converter,
  DATE,
  type DataType,
  DOUBLE,
  decimal,
  FLOAT,
  type Frame,
  frameColumnOf,
  INTEGER,
  itemType,
  listOf,
  type Scalar,
  type ScalarType,
  SMALLINT,
  TIMESTAMP,
  TINYINT,
  VARCHAR,
  type Value,
} from '@ordinaldb/columns';
import type { Client } from './client.ts';
import { typed } from './write/literals.ts';

const SCALARS = new Map<string, ScalarType>(
  Object.entries({
    boolean: BOOLEAN,
    tinyint: TINYINT,
    smallint: SMALLINT,
    integer: INTEGER,
    bigint: BIGINT,
    real: FLOAT,
    double: DOUBLE,
    date: DATE,
    timestamp: TIMESTAMP,
    varchar: VARCHAR,
  }),
);

/** Our type for a column, and the SQL that reads it as that. What we have no type for is text, as in an import. */
export function readAs(trinoType: string, column: string): { type: DataType; sql: string } {
  const [, name, parameters = ''] = /^(\w+)(?:\((.*)\))?/.exec(trinoType) ?? [];
  if (name === 'array' && !/^(array|map|row)\b/.test(parameters)) {
    const item = readAs(parameters, 'item');
    return { type: listOf(itemType(item.type)), sql: `transform(${column}, item -> ${item.sql})` };
  }
  const type =
    name === 'decimal'
      ? decimal(...(parameters.split(',').map(Number) as [number, number]))
      : (SCALARS.get(name) ?? VARCHAR);
  if (['array', 'map', 'row', 'json'].includes(name)) return { type, sql: `json_format(CAST(${column} AS JSON))` };
  if (name === 'varbinary') return { type, sql: `lower(to_hex(${column}))` };
  if (name === 'char') return { type, sql: `rtrim(${typed(column, type)})` };
  return {
    type,
    sql: typed(name === 'timestamp' && trinoType.endsWith('zone') ? `${column} AT TIME ZONE 'UTC'` : column, type),
  };
}

/** A BIGINT travels as text, which JSON cannot round. */
export function forTransport(sql: string, type: DataType): string {
  return itemType(type).kind === 'bigint' ? typed(sql, type.kind === 'list' ? listOf(VARCHAR) : VARCHAR) : sql;
}

function decoder(type: DataType): (cell: unknown) => Value {
  if (type.kind === 'list') {
    const decodeItem = decoder(type.item);
    return (cell) => (cell as unknown[] | null)?.map((item) => decodeItem(item) as Scalar | null) ?? null;
  }
  const parse = converter(VARCHAR, type);
  return (cell) => {
    if (type.kind === 'float' && typeof cell === 'number') return Math.fround(cell);
    if (typeof cell !== 'string' || type.kind === 'varchar') return cell as Value;
    const value = parse(cell);
    if (value === undefined) throw castError(cell, VARCHAR, type);
    return value;
  };
}

/** Runs a query whose first columns have these types. */
export async function* remoteFrames(
  client: Client,
  sql: string,
  types: readonly DataType[],
  signal?: AbortSignal,
): AsyncIterable<Frame> {
  const decoders = types.map(decoder);
  for await (const rows of client.pages(sql, signal)) {
    const columns = types.map((type, index) =>
      frameColumnOf(
        rows.map((row) => decoders[index](row[index])),
        type,
      ),
    );
    yield { rowCount: rows.length, columns };
  }
}
