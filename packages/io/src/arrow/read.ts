/** Arrow record batches into batches. Values come from the buffers, since Arrow's getters round times and decimals. */

import { isAscii, isUtf8 } from 'node:buffer';
import {
  BIGINT,
  BLOB,
  BOOLEAN,
  blobOf,
  DATE,
  DOUBLE,
  FLOAT,
  type FlatFrameColumn,
  type FrameColumn,
  frameColumnOf,
  INTEGER,
  INTERVAL,
  JSON_TYPE,
  listOf,
  parserOf,
  type Scalar,
  type ScalarType,
  SMALLINT,
  TIME,
  TIMESTAMP,
  TIMESTAMPTZ,
  TINYINT,
  UUID,
  uuidOf,
  VARCHAR,
} from '@ordinaldb/columns';
import { OrdinalError } from '@ordinaldb/runtime';
import { foldName } from '@ordinaldb/storage';
import {
  Binary,
  BinaryView,
  type Data,
  type DataType,
  type Field,
  IntervalUnit,
  DataType as Is,
  LargeBinary,
  type RecordBatch,
  type Table,
  Type,
  Vector,
} from 'apache-arrow';
import type { InputBatch, Place, SourceColumn } from '../batch.ts';
import { OWN_TYPE_KEY, ownTypeOf } from '../footer-types.ts';
import {
  AS_HEX,
  AS_JSON,
  decimalOrText,
  intervalOf,
  jsonValue,
  storageWarnings,
  toMicros,
  UNSIGNED_BIGINT,
} from '../foreign.ts';
import { allNull } from '../frame-columns.ts';
import { uniqueNames } from '../names.ts';
import { bytesText, jsonText } from '../objects/json-text.ts';
import { typedColumn } from '../typed-column.ts';

/** A column that is not a struct, and the structs around it, any of which can make a row NULL. */
interface Leaf {
  readonly name: string;
  readonly data: Data;
  /** What its field's metadata says that its values, or its lists' items, are. */
  readonly meant?: ScalarType;
  readonly parents: readonly Data[];
}

interface ScalarReader {
  readonly type: ScalarType;
  /** For a row that is not NULL. */
  at(row: number): Scalar | null;
}

const SLICE_ROWS = 65_536;
const BINARY_TYPES = [Type.Binary, Type.LargeBinary, Type.BinaryView, Type.FixedSizeBinary];
const TEXT_TYPES = new Map<Type, unknown>([
  [Type.Utf8, Binary],
  [Type.LargeUtf8, LargeBinary],
  [Type.Utf8View, BinaryView],
]);
const UNITS_PER_SECOND = [1n, 1000n, 1_000_000n, 1_000_000_000n];

export function readRecordBatch(batch: RecordBatch, place: Place): InputBatch {
  const leaves = leavesOf(batch.data, '', []);
  const names = uniqueNames(
    leaves.map(({ name }) => name),
    foldName,
  );
  const columns = leaves.map((leaf, index) => sourceColumn({ ...leaf, name: names[index] }, batch.numRows, place(0)));
  return { rowCount: batch.numRows, columns, place };
}

/** Batches that are small enough to convert without holding up the event loop. */
export function* slicesOf(arrow: Table | RecordBatch): Iterable<RecordBatch> {
  for (const batch of 'batches' in arrow ? arrow.batches : [arrow]) {
    if (batch.numRows <= SLICE_ROWS) yield batch;
    else for (let row = 0; row < batch.numRows; row += SLICE_ROWS) yield batch.slice(row, row + SLICE_ROWS);
  }
}

/** Says which columns have no type of ours. */
export function arrowWarnings(batch: RecordBatch): string[] {
  return storageWarnings(
    leavesOf(batch.data, '', []).map(({ name, data, meant }) => ({
      name,
      storedAs: meant ? undefined : storedAs(data.type),
    })),
  );
}

function storedAs(type: DataType): string | undefined {
  const item = isList(type) ? type.children[0].type : type;
  if (isNested(item)) return AS_JSON;
  return BINARY_TYPES.includes((Is.isDictionary(item) ? item.dictionary : item).typeId) ? AS_HEX : undefined;
}

function meantType({ type, metadata }: Field): ScalarType | undefined {
  if (isList(type)) return meantType(type.children[0]);
  const extension = metadata.get('ARROW:extension:name');
  if (extension === 'arrow.uuid' || extension === 'arrow.json') return extension === 'arrow.uuid' ? UUID : JSON_TYPE;
  return ownTypeOf(JSON.parse(metadata.get(OWN_TYPE_KEY) ?? 'null'));
}

function leavesOf(struct: Data, prefix: string, parents: readonly Data[]): Leaf[] {
  return struct.children.flatMap((data, index) => {
    const name = prefix + struct.type.children[index].name;
    return Is.isStruct(data.type)
      ? leavesOf(data, `${name}.`, [...parents, data])
      : [{ name, data, parents, meant: meantType(struct.type.children[index]) }];
  });
}

function sourceColumn({ name, data, parents, meant }: Leaf, rowCount: number, origin: string): SourceColumn {
  if (Is.isNull(data.type))
    return { name, origin, evidence: () => ({ seen: 0 }), read: ({ type }) => allNull(rowCount, type) };

  const nulls = nullsIn([data, ...parents], rowCount);
  const each = <T>(read: (row: number) => T): (T | null)[] =>
    Array.from(nulls, (isNull, row) => (isNull ? null : read(row)));
  const source = { name, origin, isText: !meant && storedAs(data.type) === AS_HEX };
  if (!isNested(data.type)) {
    const { type, at } = meantReader(data, name, meant);
    return typedColumn({
      ...source,
      type,
      decode: () => (meant ? undefined : sharedColumn(data, type, nulls, name)) ?? frameColumnOf(each(at), type),
    });
  }
  if (isList(data.type) && !isNested(data.children[0].type)) {
    const item = meantReader(data.children[0], name, meant);
    const type = listOf(item.type);
    return typedColumn({
      ...source,
      type,
      decode: () =>
        (meant ? undefined : sharedLists(data, item.type, nulls, name)) ??
        frameColumnOf(each(itemsReader(data, orNull(data.children[0], item.at))), type),
    });
  }
  const read = nestedReader(data, name);
  return typedColumn({
    ...source,
    type: VARCHAR,
    decode: () =>
      frameColumnOf(
        each((row) => jsonText(read(row)) ?? null),
        VARCHAR,
      ),
  });
}

const isList = (type: DataType): boolean =>
  Is.isList(type) || Is.isFixedSizeList(type) || type.typeId === Type.LargeList;
const isNested = (type: DataType): boolean =>
  Is.isDictionary(type) ? isNested(type.dictionary) : isList(type) || Is.isStruct(type) || Is.isMap(type);

function nullsIn(parts: readonly Data[], rowCount: number): Uint8Array {
  const nulls = new Uint8Array(rowCount);
  for (const part of parts) {
    if (part.nullCount > 0) for (let row = 0; row < rowCount; row++) if (!part.getValid(row)) nulls[row] = 1;
  }
  return nulls;
}

/** The offsets of so many rows, counted from the first. */
function offsetsOf({ valueOffsets }: Data, length: number): Uint32Array {
  const offsets = new Uint32Array(length + 1);
  for (let row = 0; row <= length; row++) offsets[row] = valueOffsets[row] - valueOffsets[0];
  return offsets;
}

function sharedLists(data: Data, type: ScalarType, nulls: Uint8Array, name: string): FrameColumn | undefined {
  if (!Is.isList(data.type) || data.children[0].dictionary || nulls.length === 0) return undefined;
  const offsets = offsetsOf(data, nulls.length);
  const child = data.children[0].slice(data.valueOffsets[0], offsets[nulls.length]);
  const items = sharedColumn(child, type, nullsIn([child], child.length), name) as FlatFrameColumn | undefined;
  return items && { form: 'list', offsets, items, nulls };
}

/** The column, where Arrow's buffers need no work for each value. */
function sharedColumn(data: Data, type: ScalarType, nulls: Uint8Array, name: string): FrameColumn | undefined {
  const { length } = nulls;
  if (Is.isUtf8(data.type)) {
    const start = data.valueOffsets[0];
    const offsets = offsetsOf(data, length);
    const bytes = data.values.subarray(start, start + offsets[length]);
    const splitsCharacter = (offset: number): boolean => (bytes[offset] & 0xc0) === 0x80;
    return length > 0 && (isAscii(bytes) || (isUtf8(bytes) && !offsets.some(splitsCharacter)))
      ? { form: 'text', offsets, bytes, nulls }
      : undefined;
  }
  if (data.dictionary && data.dictionary.length > 0 && data.dictionary.length <= length) {
    const terms = data.dictionary.data.flatMap((chunk) => {
      const at = orNull(chunk, scalarReader(chunk, name).at);
      return Array.from({ length: chunk.length }, (_, row) => at(row));
    });
    const codes = new Int32Array(length);
    for (let row = 0; row < length; row++) if (!nulls[row]) codes[row] = Number(data.values[row]);
    return { form: 'coded', codes, terms: frameColumnOf(terms, type) as FlatFrameColumn, nulls };
  }
  const isNumber = Is.isInt(data.type) || Is.isFloat(data.type);
  const isOurs = [Int32Array, BigInt64Array, Float64Array].some((kind) => data.values instanceof kind);
  return isNumber && isOurs ? { form: 'numbers', values: data.values.subarray(0, length), nulls } : undefined;
}

function meantReader(data: Data, name: string, meant: ScalarType | undefined): ScalarReader {
  const stored = scalarReader(data, name);
  if (!meant || stored.type.kind === meant.kind) return stored;
  const parse = stored.type.kind === 'blob' ? (blob: string) => uuidOf(Buffer.from(blob, 'latin1')) : parserOf(meant);
  const at = (row: number): Scalar | null => {
    const text = stored.at(row);
    const value = text === null ? null : parse(String(text));
    if (value === undefined)
      throw new OrdinalError(
        'BAD_VALUE',
        `Column "${name}" has a value that is not the ${meant.kind} that its metadata says.`,
      );
    return value;
  };
  return { type: meant, at };
}

function scalarReader(data: Data, name: string): ScalarReader {
  const { type, values } = data;
  const vector = new Vector([data]);
  const get = (row: number) => vector.get(row);
  if (Is.isDictionary(type)) {
    const chunks = (data.dictionary as Vector).data;
    return {
      type: scalarReader(chunks[0], name).type,
      at: dictionaryReader(data, (chunk) => orNull(chunk, scalarReader(chunk, name).at)),
    };
  }
  if (Is.isInt(type)) {
    const signedBits = type.isSigned ? type.bitWidth : 2 * type.bitWidth;
    const wider = { 8: TINYINT, 16: SMALLINT, 32: INTEGER, 64: BIGINT }[signedBits] ?? UNSIGNED_BIGINT;
    return { type: wider, at: (row) => values[row] };
  }
  if (Is.isFloat(type)) return { type: values instanceof Float64Array ? DOUBLE : FLOAT, at: get };
  if (Is.isBool(type)) return { type: BOOLEAN, at: get };
  if (Is.isDecimal(type)) {
    const { type: ours, read } = decimalOrText(type.precision, type.scale);
    const wordCount = type.bitWidth / 32;
    const unscaled = (row: number): bigint => {
      let value = 0n;
      for (let word = wordCount - 1; word >= 0; word--) value = (value << 32n) | BigInt(values[row * wordCount + word]);
      return BigInt.asIntN(type.bitWidth, value);
    };
    return { type: ours, at: (row) => read(unscaled(row)) };
  }
  if (Is.isDate(type)) return { type: DATE, at: (row) => Math.floor(get(row) / 86_400_000) };
  const micros = (row: number): bigint =>
    toMicros(BigInt(values[row]), UNITS_PER_SECOND[(type as { unit?: number }).unit ?? 0]);
  if (Is.isTimestamp(type)) return { type: type.timezone ? TIMESTAMPTZ : TIMESTAMP, at: micros };
  if (Is.isTime(type)) return { type: TIME, at: micros };
  if (Is.isDuration(type)) return { type: INTERVAL, at: (row) => intervalOf(0, 0, micros(row)) };
  if (Is.isInterval(type)) return { type: INTERVAL, at: (row) => readInterval(type.unit, values, row) };
  if (type.typeId === Type.Null) return { type: VARCHAR, at: () => null };
  if (TEXT_TYPES.has(type.typeId)) {
    // The library's own decoder drops a U+FEFF at the start.
    const bytes = new Vector([data.clone(new (TEXT_TYPES.get(type.typeId) as typeof Binary)())]);
    return { type: VARCHAR, at: (row) => bytesText(bytes.get(row) as Uint8Array) };
  }
  if (BINARY_TYPES.includes(type.typeId)) return { type: BLOB, at: (row) => blobOf(get(row)) };
  throw new OrdinalError('UNSUPPORTED', `Column "${name}" has the Arrow type ${type}, which is not supported.`);
}

/** Months; days and milliseconds; or months, days and 64 bits of nanoseconds. */
function readInterval(unit: IntervalUnit, words: Int32Array, row: number): bigint {
  if (unit === IntervalUnit.YEAR_MONTH) return intervalOf(words[row], 0, 0n);
  if (unit === IntervalUnit.DAY_TIME) return intervalOf(0, words[2 * row], 1000n * BigInt(words[2 * row + 1]));
  const nanos = (BigInt(words[4 * row + 3]) << 32n) | BigInt(words[4 * row + 2] >>> 0);
  return intervalOf(words[4 * row], words[4 * row + 1], toMicros(nanos, UNITS_PER_SECOND[3]));
}

/** Reads a row of any type as `jsonText` takes it. */
function nestedReader(data: Data, name: string): (row: number) => unknown {
  if (!isNested(data.type)) {
    const { type, at } = scalarReader(data, name);
    return orNull(data, (row) => jsonValue(at(row), type));
  }
  if (Is.isDictionary(data.type))
    return orNull(
      data,
      dictionaryReader(data, (chunk) => nestedReader(chunk, name)),
    );
  const children = data.children.map((child) => nestedReader(child, name));
  if (Is.isStruct(data.type)) {
    const fields = data.type.children;
    return orNull(data, (row) => new Map(children.map((read, index) => [fields[index].name, read(row)])));
  }
  const items = itemsReader(data, children[0]);
  if (isList(data.type)) return orNull(data, items);
  return orNull(
    data,
    (row) => new Map(items(row).map((entry) => [...(entry as Map<string, unknown>).values()] as [unknown, unknown])),
  );
}

function itemsReader<Item>(list: Data, item: (index: number) => Item): (row: number) => Item[] {
  const offsetOf = (row: number): number =>
    Is.isFixedSizeList(list.type) ? row * list.stride : Number(list.valueOffsets[row]);
  return (row) => Array.from({ length: offsetOf(row + 1) - offsetOf(row) }, (_, index) => item(offsetOf(row) + index));
}

function dictionaryReader<Term>(data: Data, readerOf: (chunk: Data) => (row: number) => Term): (row: number) => Term {
  const chunks = (data.dictionary as Vector).data;
  const readers = chunks.map(readerOf);
  return (row) => {
    let index = Number(data.values[row]);
    let chunk = 0;
    while (index >= chunks[chunk].length) index -= chunks[chunk++].length;
    return readers[chunk](index);
  };
}

function orNull<T>(data: Data, read: (row: number) => T): (row: number) => T | null {
  return (row) => (data.getValid(row) ? read(row) : null);
}
