/** Vectors as the column chunks of one row group: for each column a dictionary page, where one pays, and a page of data. */

import zlib from 'node:zlib';
import {
  concat,
  type DataType,
  type Flat,
  flat,
  formatValue,
  gather,
  INTERVAL,
  invert,
  isFloating,
  itemType,
  type ListVector,
  laneBytes,
  revive,
  type Scalar,
  type ScalarType,
  select,
  unlessEmpty,
  VARCHAR,
  type Vector,
  valuesOf,
  vectorOf,
  widen,
} from '@ordinaldb/columns';
import { I32, I64, I128, OrdinalError, requireLater, SPAN, type Workspace } from '@ordinaldb/runtime';
import { ByteWriter } from 'hyparquet-writer/src/bytewriter.js';
import { writePageHeader } from 'hyparquet-writer/src/datapage.js';
import { integerBounds } from '../stored-values.ts';
import { dictionaryOf } from './dictionary.ts';
import { type ColumnMetaData, type CompressionCodec, type SchemaElement, storedInterval } from './layout.ts';
import { ZSTD } from './zstd.ts';

type PageHeader = Parameters<typeof writePageHeader>[1];

export interface RowGroupJob {
  readonly columns: readonly { readonly type: DataType; readonly leaf: SchemaElement }[];
  readonly codec: CompressionCodec;
  /** For each column, its rows. */
  readonly parts: readonly (readonly Vector[])[];
}

export interface EncodedChunk
  extends Pick<ColumnMetaData, 'encodings' | 'num_values' | 'total_uncompressed_size' | 'statistics'> {
  readonly bytes: Uint8Array;
  /** Where the page of data starts in them. */
  readonly dataOffset: number;
}

const snappy = requireLater<typeof import('snappy')>('snappy');
const lz4 = requireLater<typeof import('lz4-napi')>('lz4-napi');

const COMPRESSORS: Partial<Record<CompressionCodec, (bytes: Buffer) => Uint8Array>> = {
  UNCOMPRESSED: (bytes) => bytes,
  SNAPPY: (bytes) => snappy().compressSync(bytes),
  GZIP: (bytes) => zlib.gzipSync(bytes),
  BROTLI: (bytes) => zlib.brotliCompressSync(bytes, { params: { [zlib.constants.BROTLI_PARAM_QUALITY]: 5 } }),
  ZSTD: (bytes) => ZSTD.module.compress(bytes, 3),
  // The library puts the size in front.
  LZ4_RAW: (bytes) => lz4().compressSync(bytes).subarray(4),
};

export function encodeChunk(space: Workspace, { columns, codec, parts }: RowGroupJob, index: number): EncodedChunk {
  const { type, leaf } = columns[index];
  const all = concat(
    space,
    parts[index].map((part) => revive(part)),
  );
  const { levels, entryCount, present } =
    all.form === 'list' ? listEntries(space, all) : scalarEntries(space, all as Flat);
  const isRespelt = leaf.type === 'BYTE_ARRAY' && present.lane !== SPAN;
  const values = isRespelt ? asTexts(space, present, itemType(type)) : present;
  const item = isRespelt ? VARCHAR : itemType(type);

  const pages: Uint8Array[] = [];
  let uncompressedBytes = 0;
  const addPage = (header: Omit<PageHeader, `${'un' | ''}compressed_page_size`>, ...body: Uint8Array[]): void => {
    const plain = Buffer.concat(body);
    const packed = (COMPRESSORS[codec] as (bytes: Buffer) => Uint8Array)(plain);
    const writer = new ByteWriter(64);
    writePageHeader(writer, { ...header, uncompressed_page_size: plain.length, compressed_page_size: packed.length });
    pages.push(writer.getBytes(), packed);
    uncompressedBytes += writer.offset + plain.length;
  };
  const dictionary = dictionaryOf(space, values, item);
  if (dictionary) {
    const header = { num_values: dictionary.terms.length, encoding: 'PLAIN' } as const;
    addPage(
      { type: 'DICTIONARY_PAGE', dictionary_page_header: header },
      plainBytes(space, dictionary.terms, item, leaf),
    );
  }
  const dataOffset = pages.reduce((sum, page) => sum + page.length, 0);
  const encoding = dictionary ? 'RLE_DICTIONARY' : 'PLAIN';
  const header = {
    num_values: entryCount,
    encoding,
    definition_level_encoding: 'RLE',
    repetition_level_encoding: 'RLE',
  } as const;
  const body = dictionary
    ? [Uint8Array.of(dictionary.bits), ...packedRun(space, dictionary.codes, 1, dictionary.bits)]
    : [plainBytes(space, values, item, leaf)];
  addPage({ type: 'DATA_PAGE', data_page_header: header }, ...levels.flatMap(withLength), ...body);

  const bytes = Buffer.allocUnsafeSlow(pages.reduce((sum, page) => sum + page.length, 0));
  let at = 0;
  for (const page of pages) {
    bytes.set(page, at);
    at += page.length;
  }
  return {
    bytes,
    dataOffset,
    encodings: dictionary ? ['PLAIN', 'RLE', encoding] : ['PLAIN', 'RLE'],
    num_values: BigInt(entryCount),
    total_uncompressed_size: BigInt(uncompressedBytes),
    statistics: {
      null_count: BigInt(entryCount - values.length),
      ...boundsOf(space, dictionary?.terms ?? values, item, leaf),
    },
  };
}

interface Entries {
  /** The runs of each kind of level that the column has. */
  readonly levels: readonly Uint8Array[][];
  readonly entryCount: number;
  /** The values that are not NULL. */
  readonly present: Flat;
}

function scalarEntries(space: Workspace, all: Flat): Entries {
  const { length } = all;
  if (!unlessEmpty(space, all.nulls, length)) {
    return { levels: [[varint(2 * length), Uint8Array.of(1)]], entryCount: length, present: { ...all, nulls: 0 } };
  }
  const isPresent = invert(space, all.nulls, length);
  const present = gather(space, { ...all, nulls: 0 }, select(space, isPresent, length));
  return {
    levels: [[varint(2 * Math.ceil(length / 8) + 1), bitmapOf(space, isPresent, length)]],
    entryCount: length,
    present,
  };
}

/** The definition level is 0 for a NULL list, 1 for an empty one, 2 for a NULL item and 3 for any other. */
function listEntries(space: Workspace, lists: ListVector): Entries {
  const [repetitions, definitions, rows]: number[][] = [[], [], []];
  const { u8, u32 } = space.heap;
  const [{ address, length, nulls }, items] = [lists.spans, lists.items as Flat];
  for (let row = 0; row < length; row++) {
    const first = u32[(address >>> 2) + 2 * row];
    const end = first + u32[(address >>> 2) + 2 * row + 1];
    repetitions.push(0);
    if (first === end) definitions.push(nulls && u8[nulls + row] ? 0 : 1);
    for (let item = first; item < end; item++) {
      const isNull = items.nulls && u8[items.nulls + item];
      if (item > first) repetitions.push(1);
      definitions.push(isNull ? 2 : 3);
      if (!isNull) rows.push(item);
    }
  }
  const stored = (numbers: number[]): Flat => flat(I32, space.store(Int32Array.from(numbers)), numbers.length);
  const levels = [packedRun(space, stored(repetitions), 0, 1), packedRun(space, stored(definitions), 0, 2)];
  return { levels, entryCount: definitions.length, present: gather(space, { ...items, nulls: 0 }, stored(rows)) };
}

function asTexts(space: Workspace, values: Flat, type: ScalarType): Flat {
  if (type.kind === 'enum')
    return gather(space, vectorOf(space, type.labels, VARCHAR) as Flat, widen(space, values, I32));
  return vectorOf(
    space,
    valuesOf(space, values, type).map((value) => formatValue(value, type)),
    VARCHAR,
  ) as Flat;
}

function plainBytes(space: Workspace, values: Flat, type: ScalarType, leaf: SchemaElement): Uint8Array {
  const { heap, kernels } = space;
  const { address, length } = values;
  const inLane = (lane: number): Uint8Array => heap.bytes(widen(space, values, lane).address, length * laneBytes(lane));
  if (leaf.type === 'BOOLEAN') return bitmapOf(space, address, length);
  if (leaf.type === 'FLOAT')
    return new Uint8Array(new Float32Array(new Float64Array(heap.buffer, address, length)).buffer);
  if (leaf.type === 'BYTE_ARRAY') {
    const size = 4 * length + kernels.totalLength(address, length);
    const out = space.allocate(size);
    kernels.writePlainStrings(address, length, out);
    return heap.bytes(out, size);
  }
  if (leaf.type !== 'FIXED_LEN_BYTE_ARRAY')
    return inLane(leaf.type === 'INT32' ? I32 : leaf.type === 'INT64' ? I64 : values.lane);
  if (type.kind === 'interval')
    return new Uint8Array(
      Uint32Array.from(valuesOf(space, values, type).flatMap((value) => intervalWords(value as bigint))).buffer,
    );
  const out = space.allocate(16 * length);
  // A UUID is held with its top bit flipped, so that it sorts as its text does.
  kernels.writeBigEndian(widen(space, values, I128).address, length, type.kind === 'uuid' ? -(2n ** 63n) : 0n, out);
  return heap.bytes(out, 16 * length);
}

function intervalWords(interval: bigint): number[] {
  const words = storedInterval(interval);
  if (words) return words;
  const problem = `Parquet's intervals cannot hold ${formatValue(interval, INTERVAL)}, though they held the first rows' intervals`;
  throw new OrdinalError('OVERFLOW', `${problem}. Cast the column to VARCHAR.`);
}

function boundsOf(
  space: Workspace,
  values: Flat,
  type: ScalarType,
  leaf: SchemaElement,
): { min_value?: Scalar | Uint8Array; max_value?: Scalar | Uint8Array } {
  const { heap } = space;
  if (values.length === 0 || leaf.type === 'FIXED_LEN_BYTE_ARRAY' || leaf.type === 'BOOLEAN') return {};
  if (values.lane === SPAN) {
    const out = space.allocate(16);
    space.kernels.textBounds(values.address, values.length, out);
    const [least, greatest] = [out >>> 2, (out >>> 2) + 2].map((word) =>
      heap.u8.slice(heap.u32[word], heap.u32[word] + heap.u32[word + 1]),
    );
    return { min_value: least, max_value: greatest };
  }
  if (isFloating(type)) {
    let [least, greatest] = [Number.POSITIVE_INFINITY, Number.NEGATIVE_INFINITY];
    const doubles = new Float64Array(heap.buffer, values.address, values.length);
    for (let row = 0; row < doubles.length; row++) {
      least = Math.min(least, doubles[row]);
      greatest = Math.max(greatest, doubles[row]);
    }
    // Readers disagree about where NaN sorts.
    return Number.isNaN(least) ? {} : { min_value: least || -0, max_value: greatest || 0 };
  }
  const [least, greatest] = integerBounds(space, widen(space, values, Math.min(values.lane, I64))).map((bound) =>
    leaf.type === 'INT32' ? Number(bound) : bound,
  );
  return { min_value: least, max_value: greatest };
}

function bitmapOf(space: Workspace, mask: number, length: number): Uint8Array {
  const bitmap = space.zeroed(Math.ceil(length / 64) * 8);
  space.kernels.maskToBitmap(mask, length, bitmap);
  return space.heap.bytes(bitmap, Math.ceil(length / 8));
}

/** One bit-packed run of I32s' distances above `least`. Repeats are left to the page's compression. */
function packedRun(space: Workspace, values: Flat, least: number, bits: number): Uint8Array[] {
  const groupCount = Math.ceil(values.length / 8);
  const out = space.zeroed(groupCount * bits);
  space.kernels.packCodes(values.address, values.length, least, bits, out);
  return [varint(2 * groupCount + 1), space.heap.bytes(out, groupCount * bits)];
}

function varint(value: number): Uint8Array {
  const writer = new ByteWriter(8);
  writer.appendVarInt(value);
  return writer.getBytes();
}

function withLength(runs: readonly Uint8Array[]): Uint8Array[] {
  return [new Uint8Array(Uint32Array.of(runs.reduce((sum, run) => sum + run.length, 0)).buffer), ...runs];
}
