import { extname } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { createGzip } from 'node:zlib';
import type { Frame } from '@ordinaldb/columns';
import { OrdinalError } from '@ordinaldb/runtime';
import { FORMAT_OF_ENDING } from '../import/formats.ts';
import { encodeRows } from './encode.ts';
import type { OutputFormat, OutputRows, WriteOptions } from './output.ts';
import { replaceFile } from './replace-file.ts';

/** Writes the rows to a file, whole or not at all, and counts them. A name that ends in `.gz` asks for gzip. */
export async function exportFile(path: string, { fields, frames }: OutputRows, options: WriteOptions): Promise<number> {
  const isGzip = /\.gz$/i.test(path);
  const format = options.format ?? formatOfName(path, isGzip ? path.slice(0, -3) : path);
  if (isGzip && (format === 'parquet' || format.startsWith('arrow'))) {
    throw new OrdinalError('BAD_ARGUMENT', `Cannot write ${path}: only CSV and JSON go inside gzip.`);
  }
  let rowCount = 0;
  async function* counted(): AsyncIterable<Frame> {
    for await (const frame of frames) {
      rowCount += frame.rowCount;
      yield frame;
    }
  }
  const chunks = encodeRows(format, { fields, frames: counted() }, options);
  await replaceFile(path, (file) =>
    isGzip
      ? pipeline(chunks, createGzip(), (packed) => file.writeFile(packed as never))
      : file.writeFile(chunks as never),
  );
  return rowCount;
}

function formatOfName(path: string, name: string): OutputFormat {
  const ending = extname(name).toLowerCase();
  if (ending === '.json' || ending === '.arrows') return ending === '.json' ? 'json' : 'arrows';
  const format = FORMAT_OF_ENDING.get(ending);
  if (format && format !== 'orc') return format;
  const cure = 'End it in .csv, .tsv, .json, .ndjson, .parquet or .arrow, or set the option format';
  throw new OrdinalError('BAD_ARGUMENT', `The name ${path} gives no format that can be written. ${cure}.`);
}
