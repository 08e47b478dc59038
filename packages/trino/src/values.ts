/** Trino's JSON as frames. */
import {
  castError,
  converter,
  type DataType,
  type Frame,
  frameColumnOf,
  isBytes,
  itemType,
  listOf,
  type Scalar,
  VARCHAR,
  type Value,
} from '@ordinaldb/columns';
import type { Client } from './client.ts';
import { typed } from './write/literals.ts';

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
    if (typeof cell !== 'string') return cell as Value;
    if (isBytes(type)) return type.kind === 'blob' ? atob(cell) : cell;
    if (type.kind === 'interval') return BigInt(cell);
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
