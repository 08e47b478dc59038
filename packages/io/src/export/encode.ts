import { OrdinalError } from '@ordinaldb/runtime';
import { writeCsv } from '../csv/write.ts';
import { writeJson, writeNdjson } from '../json/write.ts';
import type { OutputFormat, OutputRows, WriteOptions } from './output.ts';

const CSV_OPTIONS = ['delimiter', 'header', 'spreadsheetSafe'] as const;

/** The rows in a format, a chunk at a time and no faster than the chunks are taken. */
export async function* encodeRows(
  format: OutputFormat,
  rows: OutputRows,
  options: WriteOptions = {},
): AsyncIterable<string | Uint8Array> {
  if (format === 'csv' || format === 'tsv') {
    return yield* writeCsv(rows, { ...options, delimiter: options.delimiter ?? (format === 'csv' ? ',' : '\t') });
  }
  const misplaced = CSV_OPTIONS.find((name) => options[name] !== undefined);
  if (misplaced) throw new OrdinalError('BAD_ARGUMENT', `The option ${misplaced} is for CSV, not for ${format}.`);
  if (format === 'json') return yield* writeJson(rows);
  if (format === 'ndjson') return yield* writeNdjson(rows);
  if (format === 'parquet') return yield* (await import('../parquet/write.ts')).writeParquet(rows);
  yield* (await import('../arrow/ipc.ts')).writeArrow(rows, format === 'arrow' ? 'file' : 'stream');
}
