/**
 * The pages of a column chunk, decoded in shared memory. Kernels do the work for Snappy, Zstandard, and plain and
 * dictionary pages, which is what nearly every writer makes. The library decodes the other encodings.
 */

import zlib from 'node:zlib';
import { BLOB, blobOf, type Flat, flat, laneBytes, laneOfRange, vectorOf } from '@ordinaldb/columns';
import { type Allocator, F64, I32, I64, SPAN, U8, type Workspace } from '@ordinaldb/runtime';
import type { CompressionCodec, Compressors, DecodedArray, Encoding, SchemaElement } from 'hyparquet';
import { parquetHeader } from 'hyparquet/src/column.js';
import { decompressPage, readDataPage } from 'hyparquet/src/datapage.js';
import { getMaxDefinitionLevel, getMaxRepetitionLevel, getSchemaPath } from 'hyparquet/src/schema.js';
import { compressors } from 'hyparquet-compressors';
import { decompress, KERNEL_CODECS, type KernelCodec, type Region } from '../decompress.ts';
import { readInto } from '../import/file.ts';
import type { Leaf } from './schema.ts';

/** Where a column of one row group lies in the file. */
export interface Chunk {
  readonly start: number;
  readonly end: number;
  readonly codec: CompressionCodec;
}

export interface PageHeader extends ReturnType<typeof parquetHeader> {
  readonly bodyStart: number;
  readonly end: number;
  /** Of a page of data. */
  readonly entryCount?: number;
}

/** Each entry has a level of each kind, if the column has that kind, and a value if it is defined. */
export interface DataPage {
  /** For the entries that are defined: values of our type, or else codes, from 1, into the dictionary. */
  readonly values: Flat;
  readonly isCoded: boolean;
  readonly entryCount: number;
  /** A mask of the entries that are not defined, or 0. */
  readonly nulls: number;
  /** I32s, where a column is nested. */
  readonly definitions?: Flat;
  readonly repetitions?: Flat;
}

const BY_KERNEL: Partial<Record<CompressionCodec, KernelCodec>> = {
  SNAPPY: KERNEL_CODECS.snappy,
  ZSTD: KERNEL_CODECS.zstd,
};
const DECOMPRESSORS: Compressors = {
  ...compressors,
  GZIP: (bytes, size) => zlib.gunzipSync(bytes, { maxOutputLength: size + 1 }),
  BROTLI: (bytes, size) => zlib.brotliDecompressSync(bytes, { maxOutputLength: size + 1 }),
};
const WIDTHS = { INT32: 4, INT64: 8, INT96: 12, FLOAT: 4, DOUBLE: 8 } as Record<string, number | undefined>;

/** A chunk of up to this size is read at once, as it seldom has more than a dictionary and one page. */
const SMALL_CHUNK_BYTES = 256 * 1024;

/** Gives some of a chunk's bytes, in the scope that is open. */
export type ChunkReader = (start: number, end: number) => Region;

export function chunkReader(space: Workspace, fd: number, chunk: Chunk, isAtStart: boolean): ChunkReader {
  const read: ChunkReader = (start, end) => {
    const address = space.allocate(end - start);
    readInto(fd, space.heap.u8.subarray(address, address + end - start), start);
    return { address, length: end - start };
  };
  if (!isAtStart || chunk.end - chunk.start > SMALL_CHUNK_BYTES) return read;
  const { address } = read(chunk.start, chunk.end);
  return (start, end) => ({ address: address + start - chunk.start, length: end - start });
}

/** A header does not give its length, and statistics can make it long, so the read grows until it parses. */
export function readHeader(space: Workspace, read: ChunkReader, start: number, chunk: Chunk): PageHeader {
  for (let length = 256; ; length *= 16) {
    const end = Math.min(chunk.end, start + length);
    const reader = { view: new DataView(space.heap.buffer, read(start, end).address, end - start), offset: 0 };
    let header: ReturnType<typeof parquetHeader>;
    try {
      header = parquetHeader(reader);
    } catch (error) {
      if (end === chunk.end) throw error;
      continue;
    }
    const bodyStart = start + reader.offset;
    if (bodyStart >= end && end < chunk.end) continue;
    const entryCount = (header.data_page_header ?? header.data_page_header_v2)?.num_values;
    const sizes = [
      header.compressed_page_size,
      header.uncompressed_page_size,
      entryCount ?? 0,
      header.dictionary_page_header?.num_values ?? 0,
    ];
    if (!sizes.every((size) => size >= 0) || bodyStart + sizes[0] > chunk.end)
      throw new Error('a page runs past its column');
    return Object.assign(header, { bodyStart, end: bodyStart + sizes[0], entryCount });
  }
}

/** Decodes pages of one leaf. What it returns lies in `memory`. */
export class PageDecoder {
  readonly #space: Workspace;
  readonly #leaf: Leaf;
  readonly #element: SchemaElement;
  readonly #codec: CompressionCodec;

  constructor(space: Workspace, leaf: Leaf, codec: CompressionCodec) {
    this.#space = space;
    this.#leaf = leaf;
    this.#element = leaf.path[leaf.path.length - 1].element;
    this.#codec = codec;
  }

  dictionary(read: ChunkReader, header: PageHeader, memory: Allocator): Flat {
    const body = this.#unpack(this.#readBody(read, header), header.uncompressed_page_size, memory);
    return this.#leaf.convert(
      this.#plain(body, header.dictionary_page_header?.num_values ?? 0, memory),
      this.#space,
      memory,
    );
  }

  data(read: ChunkReader, header: PageHeader, termCount: number, memory: Allocator): DataPage {
    const space = this.#space;
    const { data_page_header: first, data_page_header_v2: second, entryCount: count = 0 } = header;
    const [mostRepetition, mostDefinition] = [
      getMaxRepetitionLevel(this.#leaf.path),
      getMaxDefinitionLevel(this.#leaf.path),
    ];
    // A page of the first version is compressed whole, and each kind of level has its length in front.
    let rest = this.#readBody(read, header);
    if (first) rest = this.#unpack(rest, header.uncompressed_page_size, memory);
    const take = (length: number): Region => {
      if (!(length >= 0 && length <= rest.length)) throw new Error('a page ends early');
      const taken = { address: rest.address, length };
      rest = { address: rest.address + length, length: rest.length - length };
      return taken;
    };
    const takeSized = (): Region => take(space.heap.data.getUint32(take(4).address, true));
    const levels = (most: number, length?: number, encoding?: Encoding): Region => {
      if (most > 0 && encoding === 'BIT_PACKED') throw new Error('the BIT_PACKED encoding of levels is not supported');
      return first && most > 0 ? takeSized() : take(length ?? 0);
    };
    const repetitionRuns = levels(
      mostRepetition,
      second?.repetition_levels_byte_length,
      first?.repetition_level_encoding,
    );
    const definitionRuns = levels(
      mostDefinition,
      second?.definition_levels_byte_length,
      first?.definition_level_encoding,
    );
    if (second) {
      const size = header.uncompressed_page_size - repetitionRuns.length - definitionRuns.length;
      rest = size === 0 ? take(0) : this.#unpack(rest, size, memory, second.is_compressed !== false);
    }

    const decodeLevels = (runs: Region, most: number): Flat =>
      this.#runs(runs, 32 - Math.clz32(most), count, most + 1, 0, memory);
    const repetitions = mostRepetition > 0 ? decodeLevels(repetitionRuns, mostRepetition) : undefined;
    const definitions =
      mostDefinition > 0 && this.#leaf.path.length + mostRepetition > 2
        ? decodeLevels(definitionRuns, mostDefinition)
        : undefined;
    const { mask, nullCount } = this.#nulls(definitions, definitionRuns, mostDefinition, count, memory);
    const valueCount = count - nullCount;

    const { encoding } = (first ?? second) as { encoding: Encoding };
    const isCoded = encoding.endsWith('_DICTIONARY');
    const pageOf = (values: Flat): DataPage => ({
      values,
      isCoded,
      nulls: nullCount > 0 ? mask : 0,
      definitions,
      repetitions,
      entryCount: count,
    });
    if (isCoded) {
      const bits = valueCount > 0 ? space.heap.u8[take(1).address] : 0;
      return pageOf(this.#runs(rest, bits, valueCount, termCount, 1, memory));
    }
    const stored =
      encoding === 'PLAIN' || valueCount === 0
        ? this.#plain(rest, valueCount, memory)
        : this.#byLibrary(rest, encoding, valueCount, memory);
    return pageOf(this.#leaf.convert(stored, space, memory));
  }

  #nulls(
    definitions: Flat | undefined,
    runs: Region,
    most: number,
    count: number,
    memory: Allocator,
  ): { mask: number; nullCount: number } {
    const { kernels } = memory;
    if (most === 0) return { mask: 0, nullCount: 0 };
    const mask = memory.zeroed(count);
    if (definitions) kernels.between(I32, definitions.address, count, 0n, BigInt(most - 1), mask);
    const nullCount = definitions
      ? kernels.countMask(mask, count)
      : kernels.decodeNullRuns(runs.address, runs.length, count, mask);
    if (nullCount < 0) throw new Error('a page ends early');
    return { mask, nullCount };
  }

  #readBody(read: ChunkReader, { bodyStart, end, crc }: PageHeader): Region {
    const body = read(bodyStart, end);
    if (crc !== undefined && crc32(this.#space.heap.bytes(body.address, body.length)) !== crc >>> 0)
      throw new Error('a page does not match its checksum');
    return body;
  }

  #unpack(packed: Region, length: number, memory: Allocator, isCompressed = true): Region {
    const { heap } = this.#space;
    const codec = BY_KERNEL[this.#codec];
    if (!isCompressed || this.#codec === 'UNCOMPRESSED')
      return { ...packed, address: memory.clone(packed.address, packed.length) };
    if (!codec) {
      const bytes = heap.u8.slice(packed.address, packed.address + packed.length);
      return { address: memory.store(decompressPage(bytes, length, this.#codec, DECOMPRESSORS)), length };
    }
    const address = length >= 0 && length <= codec.mostExpansion * packed.length && memory.allocate(length);
    if (!address || decompress(this.#space, codec, packed, { address, length }) !== length)
      throw new Error(`a page is not ${this.#codec}`);
    return { address, length };
  }

  #runs(
    { address, length }: Region,
    bits: number,
    count: number,
    limit: number,
    bias: number,
    memory: Allocator,
  ): Flat {
    // Codes, which start from 1, take the narrowest lane. Levels stay I32s.
    const lane = bias === 1 && bits > 0 && bits <= 16 ? laneOfRange(0, limit) : I32;
    const out = memory.allocate(laneBytes(lane) * count);
    // Values of no bits are all 0, and some writers give no runs for them.
    if (bits === 0 && limit > 0) memory.kernels.sequence(bias, 0, count, out);
    else if (bits > 32 || !memory.kernels.decodeRuns(address, length, bits, count, limit, bias, lane, out)) {
      throw new Error('a page ends early, or a value is not in its dictionary');
    }
    return flat(lane, out, count);
  }

  /** Strings stay in the page. */
  #plain({ address, length }: Region, count: number, memory: Allocator): Flat {
    const { kernels } = memory;
    const { type = '', type_length: fixedWidth = 0 } = this.#element;
    const width = type === 'BOOLEAN' ? 1 / 8 : type === 'BYTE_ARRAY' ? 4 : (WIDTHS[type] ?? fixedWidth);
    if (!(width >= 0) || count * width > length) throw new Error('a page ends early');
    const lane = { INT32: I32, INT64: I64, DOUBLE: F64 }[type as string];
    if (lane !== undefined)
      return flat(lane, address % width === 0 ? address : memory.clone(address, count * width), count);
    const out = memory.allocate(type === 'BOOLEAN' ? count : 8 * count);
    if (type === 'BOOLEAN') kernels.unpackBits(address, count, out);
    else if (type === 'FLOAT') kernels.floatsToDoubles(address, count, out);
    else if (type !== 'BYTE_ARRAY') kernels.fixedSpans(address, width, count, out);
    else if (kernels.findPlainStrings(address, length, count, out) < 0) throw new Error('a page ends early');
    return flat(type === 'BOOLEAN' ? U8 : type === 'FLOAT' ? F64 : SPAN, out, count);
  }

  /** As a page of a column that has no levels. */
  #byLibrary({ address, length }: Region, encoding: Encoding, count: number, memory: Allocator): Flat {
    const element = { ...this.#element, repetition_type: 'REQUIRED' } as const;
    const { type = '' } = element;
    const schemaPath = getSchemaPath([{ name: '', num_children: 1 }, element], [element.name]);
    const header = { num_values: count, encoding } as Parameters<typeof readDataPage>[1];
    const values: DecodedArray = readDataPage(memory.heap.u8.slice(address, address + length), header, {
      type,
      element,
      schemaPath,
    } as never).dataPage;
    if (values.length !== count) throw new Error('a page ends early');
    if (type === 'BOOLEAN') return flat(U8, memory.store(Uint8Array.from(values as number[])), count);
    if (type === 'FLOAT' || type === 'DOUBLE')
      return flat(F64, memory.store(Float64Array.from(values as number[])), count);
    if (type === 'INT32' || type === 'INT64')
      return flat(type === 'INT32' ? I32 : I64, memory.store(values as Int32Array), count);
    return vectorOf(memory, (values as Uint8Array[]).map(blobOf), BLOB) as Flat;
  }
}

/** Node has had its own since 20.15. Before that, gzip's trailer has the same sum. */
function crc32(bytes: Uint8Array): number {
  if (zlib.crc32) return zlib.crc32(bytes);
  const packed = zlib.gzipSync(bytes, { level: 0 });
  return packed.readUInt32LE(packed.length - 8);
}
