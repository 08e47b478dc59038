/** An Arrow IPC file or stream. The library keeps the dictionaries as it reads, so its batches stay on this thread. */

import { createReadStream } from 'node:fs';
import { open } from 'node:fs/promises';
import { findNamed } from '@ordinaldb/storage';
import {
  type AsyncRecordBatchFileReader,
  CompressionType,
  compressionRegistry,
  type Data,
  Message,
  RecordBatch,
  RecordBatchReader,
} from 'apache-arrow';
import { compressors } from 'hyparquet-compressors';
import { decompressFrameSync } from 'lz4-napi';
import type { ByteRange } from '../file-system/file-system.ts';
import { pandasRangeIndexes, rangeIndexColumn } from '../footer-types.ts';
import { damaged, type InputFile, readRangeSync } from '../import/file.ts';
import type { FileReader } from '../import/source.ts';
import { checkFooter, checkMessage } from './check-metadata.ts';
import { arrowWarnings, readRecordBatch, slicesOf } from './read.ts';
import { validate } from './validate.ts';

const DECODERS: readonly (readonly [CompressionType, (bytes: Uint8Array) => Uint8Array | undefined])[] = [
  [CompressionType.LZ4_FRAME, (bytes) => decompressFrameSync(Buffer.from(bytes))],
  [CompressionType.ZSTD, (bytes) => compressors.ZSTD?.(bytes, 0)],
];

export async function openArrow(file: InputFile): Promise<FileReader> {
  for (const [type, decode] of DECODERS) {
    // The registry is shared with the caller's own use of Arrow. The copy aligns the bytes for wider views.
    if (!compressionRegistry.get(type))
      compressionRegistry.set(type, { decode: (bytes) => new Uint8Array(decode(bytes) ?? []) });
  }
  let warnings: string[] = [];
  let [pandas, rowCount]: [string | undefined, number] = [undefined, 0];
  for await (const batch of batchesOf(file)) {
    warnings = arrowWarnings(batch);
    pandas = batch.schema.metadata.get('pandas');
    rowCount += batch.numRows;
    // Only an index needs the rows counted.
    if (pandasRangeIndexes(pandas).length === 0) break;
  }
  const indexes = pandasRangeIndexes(pandas, rowCount);
  return {
    sizeBytes: file.sizeBytes,
    warnings,
    async *pieces() {
      let [rowsBefore, bytesRead] = [0, 0];
      for await (const whole of batchesOf(file)) {
        bytesRead = Math.min(file.sizeBytes, bytesRead + whole.data.byteLength);
        for (const part of slicesOf(whole)) {
          const first = rowsBefore + 1;
          const own = readRecordBatch(part, (row) => `${file.name}, row ${first + row}`);
          const added = indexes.filter(({ name }) => !findNamed(own.columns, name));
          const batch = {
            ...own,
            columns: [
              ...own.columns,
              ...added.map((index) => rangeIndexColumn(index, file.name, rowsBefore, part.numRows)),
            ],
          };
          rowsBefore += part.numRows;
          yield { piece: { format: 'batch', batch }, bytesRead };
        }
      }
    },
  };
}

/** At least one, to carry the schema. Streams may follow each other, as when files have been joined end to end. */
async function* batchesOf(file: InputFile): AsyncIterable<RecordBatch> {
  const { path, name, sizeBytes } = file;
  const handle = await open(path);
  try {
    const text = (start: number, end: number): string =>
      Buffer.from(readRangeSync(path, start, end)).toString('latin1');
    const isFile = text(0, 6) === 'ARROW1';
    if (isFile && text(sizeBytes - 6, sizeBytes) !== 'ARROW1') throw new Error('it has no mark at its end');
    if (isFile) checkFooter(file);
    for (const [start, end] of isFile ? [[0, sizeBytes]] : streamsIn(file)) {
      const source = isFile ? handle : createReadStream(path, { start, end: end - 1 });
      const reader = await ((await RecordBatchReader.from(source as never)) as RecordBatchReader).open();
      const { schema } = reader;
      const dictionaries = new WeakSet<Data>();
      let isEmpty = true;
      for await (const batch of isFile ? listedBatches(reader as AsyncRecordBatchFileReader) : reader) {
        isEmpty = false;
        validate(batch.data, batch.numRows, dictionaries);
        yield batch;
      }
      if (!isEmpty) continue;
      const empty = new RecordBatch(schema, undefined);
      validate(empty.data, 0, dictionaries);
      yield empty;
    }
  } catch (error) {
    const [, type] = /^Unrecognized type: "(\w+)"/.exec((error as Error).message) ?? [];
    throw damaged(
      'Arrow',
      name,
      type && type !== 'undefined' ? new Error(`the Arrow type ${type} is not supported`) : error,
    );
  } finally {
    await handle.close();
  }
}

/** The library's own iterator stops in silence, or never, where the footer points at something other than a batch. */
async function* listedBatches(reader: AsyncRecordBatchFileReader): AsyncIterable<RecordBatch> {
  for (let index = 0; index < reader.numRecordBatches; index++) {
    const batch = await reader.readRecordBatch(index);
    if (!batch) throw new Error(`batch ${index + 1} is not where its footer says`);
    yield batch;
  }
}

/**
 *   stream := (0xffffffff length:i32 header body)* (0xffffffff 0)?
 *
 * The library would stop in silence at the end of the first stream, or of a file that was cut inside a message.
 */
function streamsIn({ path, sizeBytes }: InputFile): ByteRange[] {
  const streams: ByteRange[] = [];
  const wordAt = (at: number): number => Buffer.from(readRangeSync(path, at, at + 4)).readInt32LE();
  for (let [start, at] = [0, 0]; at < sizeBytes; ) {
    // The oldest streams have no ones before a length.
    if (wordAt(at) === -1) at += 4;
    const length = wordAt(at);
    const bodyStart = at + 4 + length;
    if (length < 0 || bodyStart > sizeBytes) throw new Error('it ends inside a message');
    const header = Buffer.from(readRangeSync(path, at + 4, bodyStart).buffer);
    if (length > 0) checkMessage(header);
    at = bodyStart + (length && Message.decode(header).bodyLength);
    if (!(at >= bodyStart && at <= sizeBytes)) throw new Error('it ends inside a message');
    if (length > 0 && at < sizeBytes) continue;
    if (at - start > 8) streams.push([start, at]);
    start = at;
  }
  return streams;
}
