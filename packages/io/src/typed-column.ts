/** A column of Parquet, ORC or Arrow, which comes with its type. */

import {
  BLOB,
  blobBytes,
  type DataType,
  type EntryDictionary,
  exactRange,
  type FlatFrameColumn,
  type FrameColumn,
  formatValue,
  frameColumnOf,
  frameColumnValues,
  isInteger,
  isTimestamp,
  isWide,
  itemType,
  nullsOf,
  type Scalar,
  sameType,
  slice,
  toFrameColumn,
  toJson,
  typeName,
  type Value,
  type Vector,
} from '@ordinaldb/columns';
import { I32, type Workspace } from '@ordinaldb/runtime';
import type { LayoutColumn, Refuse, SourceColumn } from './batch.ts';
import type { ColumnCursor } from './column-memory.ts';
import { bytesAsText, textOrHex } from './foreign.ts';
import { allNull, listsOfOne, take } from './frame-columns.ts';
import { readValues } from './objects/values.ts';

export interface TypedSource {
  readonly name: string;
  readonly origin: string;
  /** A BLOB that is `isText` becomes VARCHAR, unless it goes into a BLOB. */
  readonly type: DataType;
  readonly isText?: boolean;
  /** Whether the file says that every value is NULL. */
  readonly isAllNull?: boolean;
  decode(): FrameColumn;
  /** For a column that can be decoded into vectors, a part at a time. */
  open?(): ColumnCursor;
}

export function typedColumn(source: TypedSource): SourceColumn {
  const { name, type, origin, isText, isAllNull, decode, open } = source;
  const declared = isText ? bytesAsText(type) : type;
  return {
    name,
    origin,
    evidence: () => (isAllNull ? { seen: 0, declaredForNulls: declared } : { seen: 0, declared }),
    read(target, refuse) {
      const staysBytes = !isText || ['blob', 'uuid'].includes(itemType(target.type).kind);
      return staysBytes ? cast(decode(), type, target, refuse) : cast(textOrHex(decode()), declared, target, refuse);
    },
    vectors: ({ type: to }) => (open && to.kind !== 'list' && holdsAsItIs(type, to) ? open() : undefined),
  };
}

/** All the rows of a cursor. A dictionary stays one. */
export function decodeWhole(space: Workspace, cursor: ColumnCursor, rowCount: number): FrameColumn {
  try {
    return space.scope(() => codedFrameColumn(space, cursor.read(0, rowCount)));
  } finally {
    cursor.close();
  }
}

export function codedFrameColumn(space: Workspace, vector: Vector): FrameColumn {
  if (vector.form !== 'coded' || vector.dictionary.size === 1) return toFrameColumn(space, vector);
  const { entries } = vector.dictionary as EntryDictionary;
  // Narrow numbers take no more room than their codes would.
  if (entries.lane <= I32) return toFrameColumn(space, vector);
  const mask = nullsOf(space, vector);
  // A frame's codes start from 0.
  const lowered = space.zeroed(4 * vector.length);
  space.kernels.addressPart(vector.codes.lane, vector.codes.address, mask, vector.length, 1, 1, 0, lowered);
  const codes = new Int32Array(space.heap.buffer, lowered, vector.length).slice();
  const terms = toFrameColumn(space, slice(entries, 1, entries.length - 1)) as FlatFrameColumn;
  return { form: 'coded', codes, terms, nulls: mask ? space.heap.u8.slice(mask, mask + vector.length) : undefined };
}

/** Values change type by way of their text, so that they are held to the same rules as those of any other source. */
function cast(column: FrameColumn, from: DataType, { type: to, isExact }: LayoutColumn, refuse: Refuse): FrameColumn {
  if (holdsAsItIs(itemType(from), itemType(to)) && (from.kind !== 'list' || to.kind === 'list')) {
    return to.kind === 'list' ? listsOfOne(column) : column;
  }
  const values = frameColumnValues(
    column.form === 'coded' ? take(column.terms, column.codes, column.nulls) : column,
    from,
  );
  if (to.kind === 'json' && from.kind !== 'varchar')
    return frameColumnOf(
      values.map((value) => (value === null ? null : toJson(value, from))),
      to,
    );
  if (from.kind === 'list' && to.kind !== 'list') {
    if (to.kind === 'varchar' && !isExact)
      return frameColumnOf(
        values.map((value) => value && toJson(value, from)),
        to,
      );
    for (const [row, value] of values.entries()) {
      if (value !== null) refuse(row, `cannot store a ${typeName(from)} as ${typeName(to)}`);
    }
    return allNull(values.length, to);
  }
  const item = itemType(from);
  const spell = (value: Scalar): unknown =>
    sameType(item, BLOB) && itemType(to).kind === 'uuid' ? blobBytes(value as string) : formatValue(value, item);
  const toText = (value: Value): unknown =>
    Array.isArray(value) ? value.map(toText) : value === null ? null : spell(value as Scalar);
  return readValues(values.map(toText), to, refuse, isExact);
}

function holdsAsItIs(from: DataType, to: DataType): boolean {
  if (isInteger(from) && isInteger(to)) return exactRange(from)[1] <= exactRange(to)[1];
  if (from.kind === 'decimal' && to.kind === 'decimal' && (isWide(from) || !isWide(to))) {
    return from.scale === to.scale && from.precision <= to.precision;
  }
  if (isTimestamp(from) && isTimestamp(to) && to.precision === undefined && !to.zone) return true;
  return (
    sameType(from, to) ||
    (from.kind === 'float' && to.kind === 'double') ||
    (from.kind === 'json' && to.kind === 'varchar')
  );
}
