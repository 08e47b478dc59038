/** Frames as Arrow. The schema follows from the fields alone, whatever form each frame's columns have. */

import {
  type DataType,
  type Field,
  type Frame,
  type FrameColumn,
  frameColumnLength,
  frameColumnOf,
  frameColumnValues,
  INTEGER,
  itemType,
  type ListFrameColumn,
  type ScalarType,
  unpackInterval,
  uuidBytes,
  VARCHAR,
  type Value,
} from '@ordinaldb/columns';
import { OrdinalError } from '@ordinaldb/runtime';
import * as arrow from 'apache-arrow';
import type { OutputField } from '../export/output.ts';
import { OWN_TYPE_KEY } from '../footer-types.ts';
import { take } from '../frame-columns.ts';
import { distinctTexts } from './distinct-texts.ts';

/** A table whose batches share one dictionary for each column, as Arrow's file format needs. */
export function toArrowTable(fields: readonly OutputField[], frames: readonly Frame[]): arrow.Table {
  const schema = schemaOf(fields);
  return new arrow.Table(schema, batchesOf(schema, fields, frames.length > 0 ? frames : [emptyFrame(fields)]));
}

/** A batch for each frame, with dictionaries of its own. There is at least one, to carry the schema. */
export async function* toArrowBatches(
  fields: readonly OutputField[],
  frames: AsyncIterable<Frame> | Iterable<Frame>,
): AsyncIterable<arrow.RecordBatch> {
  const schema = schemaOf(fields);
  let isEmpty = true;
  for await (const frame of frames) {
    isEmpty = false;
    yield* batchesOf(schema, fields, [frame]);
  }
  if (isEmpty) yield* batchesOf(schema, fields, [emptyFrame(fields)]);
}

function emptyFrame(fields: readonly Field[]): Frame {
  return { rowCount: 0, columns: fields.map(({ type }) => frameColumnOf([], type)) };
}

function schemaOf(fields: readonly OutputField[]): arrow.Schema {
  return new arrow.Schema(
    fields.map(({ name, type, isDictionary }) => {
      const scalar = itemType(type);
      const plain = arrowType(scalar);
      const item =
        isDictionary && scalar.kind !== 'uuid' && scalar.kind !== 'interval'
          ? new arrow.Dictionary(plain, new arrow.Int32())
          : plain;
      const field = new arrow.Field(
        type.kind === 'list' ? 'item' : name,
        scalar.kind === 'enum' ? plain : item,
        true,
        metadataOf(scalar),
      );
      return type.kind === 'list' ? new arrow.Field(name, new arrow.List(field), true) : field;
    }),
  );
}

function metadataOf(type: ScalarType): Map<string, string> {
  if (type.kind === 'uuid' || type.kind === 'json') {
    return new Map(Object.entries({ 'ARROW:extension:name': `arrow.${type.kind}`, 'ARROW:extension:metadata': '' }));
  }
  return new Map(type.kind === 'blob' || type.kind === 'enum' ? [[OWN_TYPE_KEY, JSON.stringify(type)]] : []);
}

function arrowType(type: ScalarType): arrow.DataType {
  if (type.kind === 'decimal') return new arrow.Decimal(type.scale, type.precision, 128);
  if (type.kind === 'timestamptz') return new arrow.TimestampMicrosecond('UTC');
  if (type.kind === 'uuid') return new arrow.FixedSizeBinary(16);
  if (type.kind === 'enum') return new arrow.Dictionary(new arrow.Utf8(), new arrow.Int32(), undefined, true);
  const types = {
    boolean: arrow.Bool,
    tinyint: arrow.Int8,
    smallint: arrow.Int16,
    integer: arrow.Int32,
    bigint: arrow.Int64,
    float: arrow.Float32,
    double: arrow.Float64,
    date: arrow.DateDay,
    time: arrow.TimeMicrosecond,
    timestamp: arrow.TimestampMicrosecond,
    interval: arrow.IntervalMonthDayNano,
    varchar: arrow.Utf8,
    json: arrow.Utf8,
    blob: arrow.Binary,
  };
  return new types[type.kind]();
}

function batchesOf(schema: arrow.Schema, fields: readonly Field[], frames: readonly Frame[]): arrow.RecordBatch[] {
  const columns = fields.map(({ type }, index) => {
    const parts = frames.map((frame) => frame.columns[index]);
    return columnData(parts, type, schema.fields[index].type);
  });
  const type = new arrow.Struct(schema.fields);
  return frames.map(({ rowCount }, index) => {
    const children = columns.map((parts) => parts[index]);
    return new arrow.RecordBatch(schema, arrow.makeData({ type, length: rowCount, nullCount: 0, children }));
  });
}

function columnData(parts: readonly FrameColumn[], type: DataType, target: arrow.DataType): arrow.Data[] {
  if (type.kind === 'enum') return enumData(parts, type.labels, target as arrow.Dictionary);
  if (arrow.DataType.isDictionary(target)) return dictionaryData(parts, type, target);
  if (!arrow.DataType.isList(target)) return parts.map((column) => plainData(column, type, target));
  const lists = parts as ListFrameColumn[];
  const items = lists.map((list) => list.items);
  return columnData(items, itemType(type), target.valueType).map((child, index) => {
    const list = lists[index];
    return arrow.makeData({ type: target, ...validity(list), valueOffsets: signed(list.offsets), child });
  });
}

/** All of a column's batches share one, so that it is written once. */
const labelVectors = new WeakMap<arrow.Dictionary, arrow.Vector>();

/** The dictionary holds every label, in their declared order. */
function enumData(parts: readonly FrameColumn[], labels: readonly string[], target: arrow.Dictionary): arrow.Data[] {
  const dictionary =
    labelVectors.get(target) ??
    new arrow.Vector([plainData(frameColumnOf(labels, VARCHAR), VARCHAR, target.dictionary)]);
  labelVectors.set(target, dictionary);
  return parts.map((part) => {
    const { values: data, nullBitmap, nullCount, length } = plainData(part, INTEGER, target.indices);
    return arrow.makeData({ type: target, data, nullBitmap, nullCount, length, dictionary });
  });
}

/** The dictionary holds only the terms that rows use, each once and none NULL, as pandas and Polars expect. */
function dictionaryData(parts: readonly FrameColumn[], type: DataType, target: arrow.Dictionary): arrow.Data[] {
  if (parts.length === 1 && parts[0].form === 'text') {
    const { terms, indices } = distinctTexts(parts[0]);
    const dictionary = new arrow.Vector([plainData(terms, type, target.dictionary)]);
    return [arrow.makeData({ type: target, ...validity(parts[0]), data: indices, dictionary })];
  }
  const indexOf = new Map<Value, number>();
  const recoded = parts.map((column) => {
    const codes = column.form === 'coded' ? column.codes : undefined;
    const terms = frameColumnValues(column.form === 'coded' ? column.terms : column, type);
    const known = new Int32Array(terms.length).fill(-1);
    const indices = new Int32Array(frameColumnLength(column));
    const nulls = new Uint8Array(indices.length);
    for (let row = 0; row < indices.length; row++) {
      const code = codes ? codes[row] : row;
      if (column.nulls?.[row] || terms[code] === null) {
        nulls[row] = 1;
        continue;
      }
      if (known[code] < 0) {
        known[code] = indexOf.get(terms[code]) ?? indexOf.size;
        indexOf.set(terms[code], known[code]);
      }
      indices[row] = known[code];
    }
    return { form: 'numbers', values: indices, nulls } as const;
  });
  const dictionary = new arrow.Vector([plainData(frameColumnOf([...indexOf.keys()], type), type, target.dictionary)]);
  return recoded.map((column) =>
    arrow.makeData({ type: target, ...validity(column), data: column.values, dictionary }),
  );
}

function plainData(source: FrameColumn, type: DataType, target: arrow.DataType): arrow.Data {
  const column = source.form === 'coded' ? take(source.terms, source.codes, source.nulls) : source;
  const common = { type: target, ...validity(column) };
  if (column.form === 'text') {
    return arrow.makeData({
      ...common,
      type: target as arrow.Utf8,
      valueOffsets: signed(column.offsets),
      data: column.bytes,
    });
  }
  return arrow.makeData({
    ...common,
    type: target as arrow.Int,
    data: fixedWidthData(column, type, target) as Int32Array,
  });
}

function fixedWidthData(column: FrameColumn, type: DataType, target: arrow.DataType): ArrayBufferView {
  if (type.kind === 'uuid')
    return Buffer.concat(frameColumnValues(column, type).map((uuid) => uuidBytes((uuid ?? 0n) as bigint)));
  if (type.kind === 'interval') return monthsDaysNanos(frameColumnValues(column, type) as (bigint | null)[]);
  if (column.form === 'wide') return new Uint32Array(column.words.slice().buffer);
  const { values } = column as Extract<FrameColumn, { form: 'numbers' }>;
  if (type.kind === 'boolean') return bitmap(values, true);
  if (type.kind === 'decimal') {
    const words = new BigInt64Array(2 * values.length);
    for (let row = 0; row < values.length; row++) {
      words[2 * row] = BigInt(values[row]);
      if (values[row] < 0) words[2 * row + 1] = -1n;
    }
    return new Uint32Array(words.buffer);
  }
  if (values.constructor === target.ArrayType) return values;
  const isBigTarget = target.ArrayType === BigInt64Array;
  return values instanceof BigInt64Array || isBigTarget
    ? target.ArrayType.from(values, isBigTarget ? BigInt : Number)
    : new target.ArrayType(values);
}

function monthsDaysNanos(intervals: readonly (bigint | null)[]): Int32Array {
  const words = new Int32Array(4 * intervals.length);
  const longs = new BigInt64Array(words.buffer);
  for (const [row, interval] of intervals.entries()) {
    const { months, days, micros } = unpackInterval(interval ?? 0n);
    words.set([months, days], 4 * row);
    longs[2 * row + 1] = 1000n * micros;
    if (longs[2 * row + 1] === 1000n * micros) continue;
    throw new OrdinalError('OVERFLOW', "Arrow's intervals hold up to 292 years of hours. Cast the column to VARCHAR.");
  }
  return words;
}

function validity(column: FrameColumn): { length: number; nullCount: number; nullBitmap?: Uint8Array } {
  const length = frameColumnLength(column);
  const nullCount = column.nulls?.reduce((sum, isNull) => sum + isNull, 0) ?? 0;
  return { length, nullCount, nullBitmap: column.nulls && nullCount > 0 ? bitmap(column.nulls, false) : undefined };
}

/** A bit for each value, set where its truth is `wanted`. */
function bitmap(values: ArrayLike<number | bigint>, wanted: boolean): Uint8Array {
  const bits = new Uint8Array(Math.ceil(values.length / 64) * 8);
  for (let row = 0; row < values.length; row++) if (!!values[row] === wanted) bits[row >> 3] |= 1 << (row & 7);
  return bits;
}

function signed(offsets: Uint32Array): Int32Array {
  return new Int32Array(offsets.buffer, offsets.byteOffset, offsets.length);
}
