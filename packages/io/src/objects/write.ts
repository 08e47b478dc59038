/** Frames as the JavaScript values that callers get. */

import {
  blobBytes,
  type DataType,
  type Field,
  type Frame,
  type FrameColumn,
  floorDivide,
  formatValue,
  frameColumnValues,
  parseJson,
  type Scalar,
  type ScalarType,
} from '@ordinaldb/columns';
import { uniqueNames } from '../names.ts';

/**
 * One value of a row. An integer is a `number` when that is exact and a `bigint` otherwise. A TIMESTAMP or TIMESTAMPTZ
 * is a `Date`, a BLOB is a `Uint8Array`, and JSON is parsed. Any other type is a string, as SQL writes it.
 */
export type Cell = null | boolean | number | bigint | string | Date | Uint8Array | Cell[] | { [key: string]: Cell };

export function toTuples(fields: readonly Field[], frames: readonly Frame[]): Cell[][] {
  return mapRows(fields, frames, (columns, row) => columns.map((cells) => cells[row]));
}

export function toObjects(fields: readonly Field[], frames: readonly Frame[]): Record<string, Cell>[] {
  const names = uniqueNames(fields.map(({ name }) => name));
  // A copy already owns every name, so that assigning to `__proto__` sets a value like any other.
  const blank: Record<string, Cell> = Object.fromEntries(names.map((name) => [name, null]));
  return mapRows(fields, frames, (columns, row) => {
    const object = { ...blank };
    for (let index = 0; index < names.length; index++) object[names[index]] = columns[index][row];
    return object;
  });
}

function mapRows<Row>(
  fields: readonly Field[],
  frames: readonly Frame[],
  makeRow: (columns: readonly Cell[][], row: number) => Row,
): Row[] {
  const rows: Row[] = [];
  for (const frame of frames) {
    const columns = fields.map(({ type }, index) => cellsOf(frame.columns[index], type));
    for (let row = 0; row < frame.rowCount; row++) rows.push(makeRow(columns, row));
  }
  return rows;
}

function cellsOf(column: FrameColumn, type: DataType): Cell[] {
  if (type.kind !== 'list') return (frameColumnValues(column, type) as (Scalar | null)[]).map(cellMaker(type));
  const toCell = cellMaker(type.item);
  return (frameColumnValues(column, type) as ((Scalar | null)[] | null)[]).map((list) => list?.map(toCell) ?? null);
}

function cellMaker(type: ScalarType): (value: Scalar | null) => Cell {
  switch (type.kind) {
    case 'boolean':
    case 'tinyint':
    case 'smallint':
    case 'integer':
    case 'float':
    case 'double':
    case 'varchar':
      return (value) => value;
    case 'bigint':
      return (value) => (value !== null && Number.isSafeInteger(Number(value)) ? Number(value) : value);
    case 'decimal':
    case 'date':
    case 'time':
    case 'interval':
    case 'uuid':
    case 'enum':
      return (value) => (value === null ? null : formatValue(value, type));
    case 'timestamp':
    case 'timestamptz':
      return (value) => (value === null ? null : new Date(Number(floorDivide(value as bigint, 1000n))));
    case 'blob':
      return (value) => (value === null ? null : blobBytes(value as string));
    case 'json':
      return (value) => (value === null ? null : (parseJson(value as string) as Cell));
  }
}
