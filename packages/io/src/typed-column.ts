/** A column of Parquet, ORC or Arrow, which comes with its type. */

import {
  type DataType,
  exactRange,
  type FlatFrameColumn,
  type FrameColumn,
  formatValue,
  frameColumnValues,
  isInteger,
  itemType,
  sameType,
  typeName,
} from '@ordinaldb/columns';
import type { Refuse, SourceColumn } from './batch.ts';
import { allNull, listsOfOne, take } from './frame-columns.ts';
import { readValues } from './objects/values.ts';

export interface TypedSource {
  readonly name: string;
  readonly type: DataType;
  readonly origin: string;
  decode(): FrameColumn;
}

export function typedColumn({ name, type, origin, decode }: TypedSource): SourceColumn {
  return {
    name,
    origin,
    evidence: () => ({ seen: 0, declared: type }),
    read: (to, refuse) => cast(decode(), type, to.type, refuse),
  };
}

/** Values change type by way of their text, so that they are held to the same rules as those of any other source. */
function cast(column: FrameColumn, from: DataType, to: DataType, refuse: Refuse): FrameColumn {
  if (holdsAsItIs(itemType(from), itemType(to)) && (from.kind !== 'list' || to.kind === 'list')) {
    return to.kind === 'list' ? listsOfOne(column) : column;
  }
  const flat: FrameColumn =
    column.form === 'coded' ? take(column.terms as FlatFrameColumn, column.codes, column.nulls) : column;
  const values = frameColumnValues(flat, from);
  if (from.kind === 'list' && to.kind !== 'list') {
    for (const [row, value] of values.entries()) {
      if (value !== null) refuse(row, `cannot store a ${typeName(from)} as ${typeName(to)}`);
    }
    return allNull(values.length, to);
  }
  const toText = (value: unknown): unknown =>
    Array.isArray(value) ? value.map(toText) : value === null ? null : formatValue(value as string, itemType(from));
  return readValues(values.map(toText), to, refuse);
}

function holdsAsItIs(from: DataType, to: DataType): boolean {
  if (isInteger(from) && isInteger(to)) return exactRange(from)[1] <= exactRange(to)[1];
  if (from.kind === 'decimal' && to.kind === 'decimal' && to.precision <= 18) {
    return from.scale === to.scale && from.precision <= to.precision;
  }
  return sameType(from, to) || (from.kind === 'float' && to.kind === 'double');
}
