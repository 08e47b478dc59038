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

/** Writes the rows to a file or to a folder of partitions, whole or not at all, and counts them. */
export async function exportFile(
  path: string,
  rows: OutputRows,
  { partitionBy, ...options }: WriteOptions,
): Promise<number> {
  const files = await fileSystemOf(path);
  if (!partitionBy) return (await writeRows(files, path, rows, options)).rowCount;
  const format = options.format ?? (FORMAT_OF_ENDING.has(extname(path)) ? formatOfName(path, path) : 'parquet');
  const ending = format !== 'parquet' && options.compression === 'gzip' ? `.${format}.gz` : `.${format}`;
  const { writePartitioned } = await import('./partitioned.ts');
  return writePartitioned(files, path, rows, partitionBy, (file, part) =>
    writeRows(files, file + ending, part, { ...options, format }),
  );
}

export async function writeRows(
  files: FileSystem,
  path: string,
  rows: OutputRows,
  given: WriteOptions,
): Promise<Exported> {
  const isNamedGzip = /\.gz$/i.test(path);
  const format = given.format ?? formatOfName(path, isNamedGzip ? path.slice(0, -3) : path);
  const isText = /sv$|json$/.test(format);
  if (isNamedGzip && !isText)
    throw new OrdinalError('BAD_ARGUMENT', `Cannot write ${path}: only CSV and JSON go inside gzip.`);
  const { compression = isNamedGzip ? 'gzip' : undefined } = given;
  const isGzip = isText && compression === 'gzip';
  const options =
    isGzip || (format !== 'parquet' && compression === 'none') ? { ...given, compression: undefined } : given;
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
