import { assert, OrdinalError } from '@ordinaldb/runtime';
import { writeCsv } from '../csv/write.ts';
import { writeJson, writeNdjson } from '../json/write.ts';
import type { OutputFormat, OutputRows, WriteOptions } from './output.ts';

/** The formats that each option is for. */
const PURPOSES: readonly (readonly [keyof WriteOptions, string, readonly OutputFormat[]])[] = [
  ['delimiter', 'CSV', ['csv', 'tsv']],
  ['spreadsheetSafe', 'CSV', ['csv', 'tsv']],
  ['nullText', 'CSV', ['csv', 'tsv']],
  ['dateFormat', 'CSV', ['csv', 'tsv']],
  ['rowGroupSize', 'Parquet', ['parquet']],
  ['header', 'CSV and Excel', ['csv', 'tsv', 'xlsx']],
  ['compression', 'Parquet, and for gzip around a file of CSV or JSON', ['parquet']],
  ['partitionBy', 'a folder', []],
  ['sheet', 'Excel', ['xlsx']],
];

/** The rows in a format, a chunk at a time and no faster than the chunks are taken. */
export async function* encodeRows(
  format: OutputFormat,
  rows: OutputRows,
  options: WriteOptions = {},
): AsyncIterable<string | Uint8Array> {
  const [misplaced, purpose] =
    PURPOSES.find(([name, , formats]) => options[name] !== undefined && !formats.includes(format)) ?? [];
  if (misplaced)
    throw new OrdinalError('BAD_ARGUMENT', `The option ${misplaced} is for ${purpose}, not for ${format}.`);
  if (format === 'csv' || format === 'tsv') {
    return yield* writeCsv(rows, { ...options, delimiter: options.delimiter ?? (format === 'csv' ? ',' : '\t') });
  }
  if (format === 'xlsx') return yield* (await import('../xlsx/write.ts')).writeXlsx(rows, options);
  if (format === 'json') return yield* writeJson(rows);
  if (format === 'ndjson') return yield* writeNdjson(rows);
  if (format === 'parquet') {
    const { fields, frames, runtime } = rows;
    assert(runtime, 'rows for Parquet come with a runtime');
    return yield* (await import('../parquet/write.ts')).writeParquet(
      { fields, frames, runtime },
      options.compression,
      options.rowGroupSize,
    );
  }
  yield* (await import('../arrow/ipc.ts')).writeArrow(rows, format === 'arrow' ? 'file' : 'stream');
}
