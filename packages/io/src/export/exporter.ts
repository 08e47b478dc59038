import { extname } from 'node:path';
import { pipeline, Readable } from 'node:stream';
import { createGzip } from 'node:zlib';
import type { Frame } from '@ordinaldb/columns';
import { OrdinalError } from '@ordinaldb/runtime';
import type { FileSystem } from '../file-system/file-system.ts';
import { fileSystemOf } from '../file-system/open.ts';
import { FORMAT_OF_ENDING } from '../import/formats.ts';
import { encodeRows } from './encode.ts';
import type { OutputFormat, OutputRows, WriteOptions } from './output.ts';

export interface Exported {
  readonly rowCount: number;
  readonly sizeBytes: number;
}

/** Writes the rows to a file, whole or not at all, and counts them. A name that ends in `.gz` asks for gzip. */
export async function exportFile(path: string, rows: OutputRows, options: WriteOptions): Promise<number> {
  return (await writeRows(await fileSystemOf(path), path, rows, options)).rowCount;
}

export async function writeRows(
  files: FileSystem,
  path: string,
  rows: OutputRows,
  options: WriteOptions,
): Promise<Exported> {
  const isGzip = /\.gz$/i.test(path);
  const format = options.format ?? formatOfName(path, isGzip ? path.slice(0, -3) : path);
  if (isGzip && !/sv$|json$/.test(format)) {
    throw new OrdinalError('BAD_ARGUMENT', `Cannot write ${path}: only CSV and JSON go inside gzip.`);
  }
  const exported = { rowCount: 0, sizeBytes: 0 };
  async function* frames(): AsyncIterable<Frame> {
    for await (const frame of rows.frames) {
      exported.rowCount += frame.rowCount;
      yield frame;
    }
  }
  async function* chunks(): AsyncIterable<string | Uint8Array> {
    const plain = encodeRows(format, { ...rows, frames: frames() }, options);
    // A pipeline's errors also come out of its last stream, which is where the loop meets them.
    for await (const chunk of isGzip ? pipeline(Readable.from(plain), createGzip(), () => {}) : plain) {
      exported.sizeBytes += Buffer.byteLength(chunk);
      yield chunk;
    }
  }
  await files.write(path, chunks());
  return exported;
}

function formatOfName(path: string, name: string): OutputFormat {
  const ending = extname(name).toLowerCase();
  if (ending === '.json' || ending === '.arrows') return ending === '.json' ? 'json' : 'arrows';
  const format = FORMAT_OF_ENDING.get(ending);
  if (format && format !== 'orc') return format;
  const cure = 'End it in .csv, .tsv, .json, .ndjson, .parquet, .arrow or .xlsx, or set the option format';
  throw new OrdinalError('BAD_ARGUMENT', `The name ${path} gives no format that can be written. ${cure}.`);
}
