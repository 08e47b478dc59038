/**
 * Rows on their way into or out of the store, column by column, in ordinary memory.
 *
 * A frame is plain data, so it can be posted between threads, and it owes nothing to the memory budget. It does not
 * carry its types: those travel beside it. Everywhere, `nulls` has a byte per row, 1 for NULL, and may be absent.
 */

import { type DataType, isBig, type Scalar, type ScalarType, type Value } from '../types/data-type.ts';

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

/** 128-bit decimals: two words a row, the low one first. */
export interface WideFrameColumn {
  readonly form: 'wide';
  readonly words: BigInt64Array;
  readonly nulls?: Uint8Array;
}

/** Row `i` is the valid UTF-8 from `offsets[i]` to `offsets[i + 1]`. */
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

export function frameColumnLength(series: FrameColumn): number {
  switch (series.form) {
    case 'numbers':
      return series.values.length;
    case 'wide':
      return series.words.length / 2;
    case 'coded':
      return series.codes.length;
    case 'text':
    case 'list':
      return series.offsets.length - 1;
  }
}

export function frameColumnValues(series: FrameColumn, type: DataType): Value[] {
  const read = rowReader(series, type);
  const values = new Array<Value>(frameColumnLength(series));
  for (let row = 0; row < values.length; row++) values[row] = series.nulls?.[row] ? null : read(row);
  return values;
}

function rowReader(series: FrameColumn, type: DataType): (row: number) => Value {
  switch (series.form) {
    case 'numbers': {
      const { values } = series;
      const box: (value: number | bigint) => Scalar = isBig(type) ? BigInt : type.kind === 'boolean' ? Boolean : Number;
      return (row) => box(values[row]);
    }
    case 'wide':
      return (row) => (series.words[2 * row + 1] << 64n) | BigInt.asUintN(64, series.words[2 * row]);
    case 'text': {
      const { offsets, bytes } = series;
      const buffer = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
      return (row) => buffer.toString('utf8', offsets[row], offsets[row + 1]);
    }
    case 'coded': {
      const terms = frameColumnValues(series.terms, type);
      return (row) => terms[series.codes[row]];
    }
    case 'list': {
      const items = frameColumnValues(series.items, (type as { item: ScalarType }).item) as Scalar[];
      return (row) => items.slice(series.offsets[row], series.offsets[row + 1]);
    }
  }
}

/** Packs values that are already in their type's form. For `bigint` types, a whole `number` will do too. */
export function frameColumnOf(values: readonly Value[], type: DataType): FrameColumn {
  const nulls = values.includes(null) ? Uint8Array.from(values, (value) => Number(value === null)) : undefined;
  if (type.kind === 'list') {
    const lists = values as (Scalar[] | null)[];
    const offsets = new Uint32Array(lists.length + 1);
    for (let row = 0; row < lists.length; row++) offsets[row + 1] = offsets[row] + (lists[row]?.length ?? 0);
    const items = lists.flatMap((list) => list ?? []);
    return { form: 'list', offsets, items: frameColumnOf(items, type.item) as FlatFrameColumn, nulls };
  }
  if (type.kind === 'varchar') return { ...packText(values as (string | null)[]), nulls };
  if (type.kind === 'decimal' && type.precision > 18) {
    const words = new BigInt64Array(2 * values.length);
    for (let row = 0; row < values.length; row++) {
      const value = BigInt((values[row] as bigint | null) ?? 0);
      words[2 * row] = value;
      words[2 * row + 1] = value >> 64n;
    }
    return { form: 'wide', words, nulls };
  }
  return { form: 'numbers', values: packNumbers(values as (number | bigint | null)[], type), nulls };
}

function packNumbers(values: readonly (number | bigint | null)[], type: ScalarType): NumberFrameColumn['values'] {
  if (isBig(type)) {
    const packed = new BigInt64Array(values.length);
    for (let row = 0; row < values.length; row++) packed[row] = BigInt(values[row] ?? 0);
    return packed;
  }
  // Typed arrays take `null` as 0 and `true` as 1.
  if (type.kind === 'float' || type.kind === 'double') return new Float64Array(values as number[]);
  return type.kind === 'boolean' ? new Uint8Array(values as number[]) : new Int32Array(values as number[]);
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
  return { form: 'text', offsets, bytes: new TextEncoder().encode(whole) };
}

/** The distinct buffers under a frame, to transfer with it. */
export function frameBuffers(frame: Frame): ArrayBuffer[] {
  const buffers = new Set<ArrayBuffer>();
  const visit = (series: FrameColumn): void => {
    for (const part of Object.values(series)) {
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
  return { rowCount: end - first, columns: frame.columns.map((series) => sliceSeries(series, first, end)) };
}

function sliceSeries(series: FrameColumn, first: number, end: number): FrameColumn {
  const nulls = series.nulls?.subarray(first, end);
  switch (series.form) {
    case 'numbers':
      return { ...series, values: series.values.subarray(first, end), nulls };
    case 'wide':
      return { ...series, words: series.words.subarray(2 * first, 2 * end), nulls };
    case 'coded':
      return { ...series, codes: series.codes.subarray(first, end), nulls };
    case 'text':
      return { ...series, offsets: series.offsets.subarray(first, end + 1), nulls };
    case 'list': {
      const start = series.offsets[first];
      const items = sliceSeries(series.items, start, series.offsets[end]) as FlatFrameColumn;
      return {
        form: 'list',
        offsets: series.offsets.slice(first, end + 1).map((offset) => offset - start),
        items,
        nulls,
      };
    }
  }
}

/** About what the frame takes as vectors. */
export function frameBytes(frame: Frame): number {
  return frame.columns.reduce((sum, series) => sum + seriesBytes(series), 0);
}

function seriesBytes(series: FrameColumn): number {
  const length = frameColumnLength(series);
  switch (series.form) {
    case 'numbers':
      return series.values.byteLength;
    case 'wide':
      return series.words.byteLength;
    case 'coded':
      return 4 * length + seriesBytes(series.terms);
    case 'text':
      return 8 * length + series.offsets[length] - series.offsets[0];
    case 'list':
      return 8 * length + seriesBytes(series.items);
  }
}
