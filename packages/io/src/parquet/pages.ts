/** Decodes the pages of a column chunk, and keeps its dictionary as one. */

import { brotliDecompressSync, gunzipSync } from 'node:zlib';
import type { FlatFrameColumn } from '@ordinaldb/columns';
import type { CompressionCodec, Compressors, DecodedArray } from 'hyparquet';
import { parquetHeader } from 'hyparquet/src/column.js';
import { decompressPage, readDataPage, readDataPageV2 } from 'hyparquet/src/datapage.js';
import { readPlain } from 'hyparquet/src/plain.js';
import { getMaxRepetitionLevel } from 'hyparquet/src/schema.js';
import { compressors } from 'hyparquet-compressors';
import { readBytes } from '../import/file.ts';
import type { Leaf } from './schema.ts';

/** Where a column of one row group lies in the file. */
export interface Chunk {
  readonly start: number;
  readonly end: number;
  readonly codec: CompressionCodec;
}

/** The entries of some pages. Each has a level of each kind, if the column has that kind, and a value if it is defined. */
export interface Entries {
  /** The rows before the first page. */
  readonly skipped: number;
  readonly count: number;
  readonly definitions: Uint8Array;
  readonly repetitions: Uint8Array;
  readonly terms: FlatFrameColumn;
  /** Each value's term. Without a dictionary, the terms are the values. */
  readonly codes?: Int32Array;
}

type Page = ReturnType<typeof readDataPage> & { readonly count: number; readonly isCoded: boolean };

// A copy, since a small Buffer shares its memory with others.
const DECOMPRESSORS: Compressors = {
  ...compressors,
  GZIP: (bytes, maxOutputLength) => new Uint8Array(gunzipSync(bytes, { maxOutputLength: maxOutputLength + 1 })),
  BROTLI: (bytes, maxOutputLength) =>
    new Uint8Array(brotliDecompressSync(bytes, { maxOutputLength: maxOutputLength + 1 })),
};

/** Reads the pages that hold rows `start` to `end`. A repeated column's pages do not count their rows, so all are read. */
export function readEntries(fd: number, chunk: Chunk, leaf: Leaf, start: number, end: number): Entries {
  const declared = leaf.path[leaf.path.length - 1].element;
  // The library's own INT96 loses the day when the nanoseconds are negative.
  const element = declared.type === 'INT96' ? { ...declared, type: 'FIXED_LEN_BYTE_ARRAY', type_length: 12 } : declared;
  const { codec } = chunk;
  const decoder = {
    type: element.type,
    element,
    schemaPath: leaf.path,
    codec,
    compressors: DECOMPRESSORS,
  } as Parameters<typeof readDataPage>[2];
  const lastEntry = getMaxRepetitionLevel(leaf.path) > 0 ? Infinity : end;
  const pages: Page[] = [];
  let dictionary: DecodedArray = [];
  let skipped = 0;
  for (let at = chunk.start, entries = 0; at < chunk.end && entries < lastEntry; ) {
    const { header, bodyStart } = readHeader(fd, at, chunk.end);
    at = bodyStart + header.compressed_page_size;
    if (!(at >= bodyStart && at <= chunk.end)) throw new Error('a page runs past its column');
    const body = (): Uint8Array => readBytes(fd, bodyStart, at);
    const plainBody = (): Uint8Array => decompressPage(body(), header.uncompressed_page_size, codec, DECOMPRESSORS);
    if (header.dictionary_page_header) {
      const reader = { view: viewOf(plainBody()), offset: 0 };
      dictionary = readPlain(reader, decoder.type, header.dictionary_page_header.num_values, element.type_length);
    }
    const data = header.data_page_header ?? header.data_page_header_v2;
    if (!data) continue;
    entries += data.num_values;
    if (entries <= start) skipped = entries;
    else {
      const page = header.data_page_header
        ? readDataPage(plainBody(), header.data_page_header, decoder)
        : readDataPageV2(body(), header, decoder);
      pages.push({ ...page, count: data.num_values, isCoded: data.encoding.endsWith('_DICTIONARY') });
    }
  }
  const plain = pages.filter((page) => !page.isCoded).map((page) => page.dataPage);
  const isCoded = plain.length < pages.length;
  return {
    skipped,
    count: pages.reduce((sum, page) => sum + page.count, 0),
    definitions: Buffer.concat(pages.map((page) => page.definitionLevels as Uint8Array)),
    repetitions: Buffer.concat(pages.map((page) => page.repetitionLevels as Uint8Array)),
    terms: leaf.toFrameColumn(isCoded ? [dictionary, ...plain] : plain),
    codes: isCoded ? joinCodes(pages, dictionary.length) : undefined,
  };
}

/** A writer turns to plain pages once its dictionary is full. Their values become further terms. */
function joinCodes(pages: readonly Page[], dictionarySize: number): Int32Array {
  const codes = new Int32Array(pages.reduce((sum, page) => sum + page.dataPage.length, 0));
  let at = 0;
  let nextTerm = dictionarySize;
  for (const { dataPage, isCoded } of pages) {
    const end = at + dataPage.length;
    if (isCoded) codes.set(dataPage as number[], at);
    for (; at < end; at++) {
      if (!isCoded) codes[at] = nextTerm++;
      else if (codes[at] >>> 0 >= dictionarySize) throw new Error('a value is not in its dictionary');
    }
  }
  return codes;
}

/** A header does not give its length, and statistics can make it long, so the read grows until it parses. */
function readHeader(
  fd: number,
  start: number,
  chunkEnd: number,
): { header: ReturnType<typeof parquetHeader>; bodyStart: number } {
  for (let length = 1024; ; length *= 16) {
    const end = Math.min(chunkEnd, start + length);
    const reader = { view: viewOf(readBytes(fd, start, end)), offset: 0 };
    try {
      const header = parquetHeader(reader);
      if (start + reader.offset < end || end === chunkEnd) return { header, bodyStart: start + reader.offset };
    } catch (error) {
      if (end === chunkEnd) throw error;
    }
  }
}

const viewOf = (bytes: Uint8Array): DataView => new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
