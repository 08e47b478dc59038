/** An Arrow IPC file or stream. The library keeps the dictionaries as it reads, so its batches stay on this thread. */

import { createReadStream } from 'node:fs';
import { open } from 'node:fs/promises';
import { CompressionType, compressionRegistry, RecordBatch, RecordBatchReader } from 'apache-arrow';
import { compressors } from 'hyparquet-compressors';
import { decompressFrameSync } from 'lz4-napi';
import { damaged, type InputFile, readRangeSync } from '../import/file.ts';
import type { FileReader } from '../import/source.ts';
import { arrowWarnings, readRecordBatch, slicesOf } from './read.ts';

const DECODERS: readonly (readonly [CompressionType, (bytes: Uint8Array) => Uint8Array | undefined])[] = [
  [CompressionType.LZ4_FRAME, (bytes) => decompressFrameSync(Buffer.from(bytes))],
  [CompressionType.ZSTD, (bytes) => compressors.ZSTD?.(bytes, 0)],
];
const END_OF_STREAM = 'ffffffff00000000';

export async function openArrow(file: InputFile): Promise<FileReader> {
  for (const [type, decode] of DECODERS) {
    // The registry is shared with the caller's own use of Arrow. The copy aligns the bytes for wider views.
    if (!compressionRegistry.get(type))
      compressionRegistry.set(type, { decode: (bytes) => new Uint8Array(decode(bytes) ?? []) });
  }
  let warnings: string[] = [];
  for await (const batch of batchesOf(file)) {
    warnings = arrowWarnings(batch);
    break;
  }
  return {
    sizeBytes: file.sizeBytes,
    warnings,
    async *pieces() {
      let [rowsBefore, bytesRead] = [0, 0];
      for await (const whole of batchesOf(file)) {
        bytesRead = Math.min(file.sizeBytes, bytesRead + whole.data.byteLength);
        for (const part of slicesOf(whole)) {
          const first = rowsBefore + 1;
          const batch = readRecordBatch(part, (row) => `${file.name}, row ${first + row}`);
          rowsBefore += part.numRows;
          yield { piece: { format: 'batch', batch }, bytesRead };
        }
      }
    },
  };
}

/** At least one, to carry the schema. */
async function* batchesOf({ path, name, sizeBytes }: InputFile): AsyncIterable<RecordBatch> {
  const handle = await open(path);
  try {
    const text = (start: number, end: number, encoding: BufferEncoding): string =>
      Buffer.from(readRangeSync(path, start, end)).toString(encoding);
    const isFile = text(0, 6, 'latin1') === 'ARROW1';
    // The library would take a file that was cut between two batches for a whole one.
    const isWhole = isFile
      ? text(sizeBytes - 6, sizeBytes, 'latin1') === 'ARROW1'
      : text(sizeBytes - 8, sizeBytes, 'hex') === END_OF_STREAM;
    if (!isWhole) throw new Error('it has no mark at its end');
    const reader = await (
      (await RecordBatchReader.from((isFile ? handle : createReadStream(path)) as never)) as RecordBatchReader
    ).open();
    const { schema } = reader;
    let isEmpty = true;
    for await (const batch of reader) {
      isEmpty = false;
      yield batch;
    }
    if (isEmpty) yield new RecordBatch(schema, undefined);
  } catch (error) {
    throw damaged('Arrow', name, error);
  } finally {
    await handle.close();
  }
}
