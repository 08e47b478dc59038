/**
 * Rows on their way into or out of the store, column by column, in ordinary memory.
 *
 * A frame is plain data, so it can be posted between threads, and it owes nothing to the memory budget. It does not
 * carry its types: those travel beside it. Everywhere, `nulls` has a byte per row, 1 for NULL, and may be absent.
 */

import { blobBytes } from '../types/binary.ts';
import type { DataType, Scalar, ScalarType, Value } from '../types/data-type.ts';
import { encodingOf, isBig, layoutOf } from '../types/definitions.ts';

export interface Field {
  readonly name: string;
  readonly type: DataType;
}

export interface Frame {
  readonly rowCount: number;
  readonly columns: readonly FrameColumn[];
}

export type FrameColumn = FlatFrameColumn | CodedFrameColumn | ListFrameColumn;
export type FlatFrameColumn = NumberFrameColumn | WideFrameColumn | TextFrameColumn;

/** FLOAT and DOUBLE use a `Float64Array`. Every exact type uses any of the integer arrays that holds its values. */
export interface NumberFrameColumn {
  readonly form: 'numbers';
  readonly values: Uint8Array | Uint16Array | Int32Array | BigInt64Array | Float64Array;
  readonly nulls?: Uint8Array;
}

/** Integers of 128 bits: two words a row, the low one first. */
export interface WideFrameColumn {
  readonly form: 'wide';
  readonly words: BigInt64Array;
  readonly nulls?: Uint8Array;
}

/** Row `i` is the bytes from `offsets[i]` to `offsets[i + 1]`. They are valid UTF-8, unless the type is BLOB. */
export interface TextFrameColumn {
  readonly form: 'text';
  readonly offsets: Uint32Array;
  readonly bytes: Uint8Array;
  readonly nulls?: Uint8Array;
}

/** Row `i` is `terms[codes[i]]`. Terms may repeat, go unused or be NULL. The code of a NULL row means nothing. */
export interface CodedFrameColumn {
  readonly form: 'coded';
  readonly codes: Int32Array;
  readonly terms: FlatFrameColumn;
  readonly nulls?: Uint8Array;
}

/** Row `i` is the items from `offsets[i]` to `offsets[i + 1]`. */
export interface ListFrameColumn {
  readonly form: 'list';
  readonly offsets: Uint32Array;
  readonly items: FlatFrameColumn | CodedFrameColumn;
  readonly nulls?: Uint8Array;
}

export function frameColumnLength(column: FrameColumn): number {
  switch (column.form) {
    case 'numbers':
      return column.values.length;
    case 'wide':
      return column.words.length / 2;
    case 'coded':
      return column.codes.length;
    case 'text':
    case 'list':
      return column.offsets.length - 1;
  }
}

export function frameColumnValues(column: FrameColumn, type: DataType): Value[] {
  const read = rowReader(column, type);
  const values = new Array<Value>(frameColumnLength(column));
  for (let row = 0; row < values.length; row++) values[row] = column.nulls?.[row] ? null : read(row);
  return values;
}

function rowReader(column: FrameColumn, type: DataType): (row: number) => Value {
  switch (column.form) {
    case 'numbers': {
      const { values } = column;
      const box: (value: number | bigint) => Scalar = isBig(type) ? BigInt : type.kind === 'boolean' ? Boolean : Number;
      return (row) => box(values[row]);
    }
    case 'wide':
      return (row) => (column.words[2 * row + 1] << 64n) | BigInt.asUintN(64, column.words[2 * row]);
    case 'text': {
      const { offsets, bytes } = column;
      const buffer = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
      const encoding = encodingOf(type);
      return (row) => buffer.toString(encoding, offsets[row], offsets[row + 1]);
    }
    case 'coded': {
      const terms = frameColumnValues(column.terms, type);
      return (row) => terms[column.codes[row]];
    }
    case 'list': {
      const items = frameColumnValues(column.items, (type as { item: ScalarType }).item) as Scalar[];
      return (row) => items.slice(column.offsets[row], column.offsets[row + 1]);
    }
  }
}

/** Packs values that are already in their type's form. For `bigint` types, a whole `number` will do too. */
export function frameColumnOf(values: readonly Value[], type: DataType): FrameColumn {
  const nulls = values.includes(null) ? new Uint8Array(values.length) : undefined;
  for (let row = 0; nulls && row < values.length; row++) nulls[row] = Number(values[row] === null);
  if (type.kind === 'list') {
    const lists = values as (Scalar[] | null)[];
    const offsets = new Uint32Array(lists.length + 1);
    const items: Scalar[] = [];
    for (let row = 0; row < lists.length; row++) {
      for (const item of lists[row] ?? []) items.push(item);
      offsets[row + 1] = items.length;
    }
    return { form: 'list', offsets, items: frameColumnOf(items, type.item) as FlatFrameColumn, nulls };
  }
  return { ...packScalars(values, type), nulls };
}

function packScalars(values: readonly Value[], type: ScalarType): FlatFrameColumn {
  // Typed arrays take `null` as 0 and `true` as 1.
  switch (layoutOf(type)) {
    case 'boolean':
      return { form: 'numbers', values: new Uint8Array(values as number[]) };
    case 'int32':
      return { form: 'numbers', values: new Int32Array(values as number[]) };
    case 'float64':
      return { form: 'numbers', values: new Float64Array(values as number[]) };
    case 'int64': {
      const packed = new BigInt64Array(values.length);
      for (let row = 0; row < values.length; row++) packed[row] = BigInt((values[row] as bigint | null) ?? 0);
      return { form: 'numbers', values: packed };
    }
    case 'int128': {
      const words = new BigInt64Array(2 * values.length);
      for (let row = 0; row < values.length; row++) {
        const value = BigInt((values[row] as bigint | null) ?? 0);
        words[2 * row] = value;
        words[2 * row + 1] = value >> 64n;
      }
      return { form: 'wide', words };
    }
    case 'bytes':
      return (encodingOf(type) === 'utf8' ? packText : packBlobs)(values as (string | null)[]);
  }
}

function packBlobs(values: readonly (string | null)[]): TextFrameColumn {
  const offsets = new Uint32Array(values.length + 1);
  for (let row = 0; row < values.length; row++) offsets[row + 1] = offsets[row] + (values[row]?.length ?? 0);
  return { form: 'text', offsets, bytes: blobBytes(values.join('')) };
}

function packText(values: readonly (string | null)[]): TextFrameColumn {
  const offsets = new Uint32Array(values.length + 1);
  const joined = values.join('');
  const isAscii = Buffer.byteLength(joined) === joined.length;
  for (let row = 0; row < values.length; row++) {
    const text = values[row] ?? '';
    offsets[row + 1] = offsets[row] + (isAscii ? text.length : Buffer.byteLength(text));
  }
  // Two lone surrogates in neighbouring rows must not join into one character.
  const whole = isAscii ? joined : values.map((text) => text?.toWellFormed()).join('');
  const bytes = new Uint8Array(offsets[values.length]);
  Buffer.from(bytes.buffer).write(whole, isAscii ? 'latin1' : 'utf8');
  return { form: 'text', offsets, bytes };
}

/** The distinct buffers under a frame, to transfer with it. */
export function frameBuffers(frame: Frame): ArrayBuffer[] {
  const buffers = new Set<ArrayBuffer>();
  const visit = (column: FrameColumn): void => {
    for (const part of Object.values(column)) {
      if (ArrayBuffer.isView(part)) buffers.add(part.buffer as ArrayBuffer);
      else if (typeof part === 'object') visit(part);
    }
  };
  frame.columns.forEach(visit);
  return [...buffers];
}

/** Some neighbouring rows. Only a list's offsets are copied. */
export function sliceFrame(frame: Frame, first: number, end: number): Frame {
  if (first === 0 && end === frame.rowCount) return frame;
  return { rowCount: end - first, columns: frame.columns.map((column) => sliceColumn(column, first, end)) };
}

function sliceColumn(column: FrameColumn, first: number, end: number): FrameColumn {
  const nulls = column.nulls?.subarray(first, end);
  switch (column.form) {
    case 'numbers':
      return { ...column, values: column.values.subarray(first, end), nulls };
    case 'wide':
      return { ...column, words: column.words.subarray(2 * first, 2 * end), nulls };
    case 'coded':
      return { ...column, codes: column.codes.subarray(first, end), nulls };
    case 'text':
      return { ...column, offsets: column.offsets.subarray(first, end + 1), nulls };
    case 'list': {
      const start = column.offsets[first];
      const items = sliceColumn(column.items, start, column.offsets[end]) as FlatFrameColumn;
      return {
        form: 'list',
        offsets: column.offsets.slice(first, end + 1).map((offset) => offset - start),
        items,
        nulls,
      };
    }
  }
}

/** About what the frame takes as vectors. */
export function frameBytes(frame: Frame): number {
  return frame.columns.reduce((sum, column) => sum + columnBytes(column), 0);
}

function columnBytes(column: FrameColumn): number {
  const length = frameColumnLength(column);
  switch (column.form) {
    case 'numbers':
      return column.values.byteLength;
    case 'wide':
      return column.words.byteLength;
    case 'coded':
      return 4 * length + columnBytes(column.terms);
    case 'text':
      return 8 * length + column.offsets[length] - column.offsets[0];
    case 'list':
      return 8 * length + columnBytes(column.items);
  }
}
