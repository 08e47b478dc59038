/** Tells a file's format by its first bytes, then by its name. */

import { OrdinalError } from '@ordinaldb/runtime';
import { type InputFile, openFile } from './file.ts';
import type { Format, ReadOptions } from './options.ts';
import type { Source } from './source.ts';

/** What we know but do not read: its first bytes, in Latin-1, and the endings of its names. */
const REFUSED: readonly (readonly [what: string, start: RegExp, name: RegExp])[] = [
  ['an ORC file', /^ORC[^ -~\t\r\n]/, /\.orc$/],
  ['an Arrow IPC file', /^(ARROW1|\xff{4})/, /\.(arrows?|feather|ipc)$/],
  ['an Avro file', /^Obj[^ -~\t\r\n]/, /\.avro$/],
  ['a spreadsheet or a zip archive', /^(PK[^ -~\t\r\n]|\xd0\xcf)/, /\.(xlsx|ods|zip)$/],
  ['compressed with something other than gzip', /^(\(\xb5\/\xfd|BZh\d1AY|\xfd7zXZ)/, /\.(zst|bz2|xz|lz4)$/],
];
const CSV_OPTIONS = ['delimiter', 'header', 'skipLines', 'nullText', 'decimalMark', 'dateOrder'] as const;

export async function openSource(path: string, options: ReadOptions): Promise<Source> {
  const file = await openFile(path);
  const format = options.format ?? formatOf(file);
  if (format === 'csv' || format === 'tsv') {
    const { openCsv } = await import('../csv/open.ts');
    return openCsv(file, options.format === 'tsv' ? { ...options, delimiter: options.delimiter ?? '\t' } : options);
  }
  const misplaced = CSV_OPTIONS.find((name) => options[name] !== undefined);
  if (misplaced)
    throw new OrdinalError('BAD_ARGUMENT', `The option ${misplaced} is for CSV, but ${path} is read as ${format}.`);
  if (format === 'ndjson') return (await import('../json/open.ts')).openJson(file);
  return (await import('../parquet/open.ts')).openParquet(file);
}

function formatOf({ path, head }: InputFile): Format {
  const start = head.toString('latin1', 0, 64);
  const name = path.toLowerCase().replace(/\.gz$/, '');
  if (/^PAR[1E][^ -~\t\r\n]/.test(start)) return 'parquet';
  const refused = REFUSED.find(([, startPattern, namePattern]) => startPattern.test(start) || namePattern.test(name));
  if (refused) {
    throw new OrdinalError(
      'UNSUPPORTED',
      `${path} is ${refused[0]}, which is not supported. Import Parquet, CSV or NDJSON.`,
    );
  }
  if (/\.(parquet|parq|pq)$/.test(name)) return 'parquet';
  if (/\.(ndjson|jsonl|json)$/.test(name) || /^\s*(\[\s*)?\{\s*"/.test(start)) return 'ndjson';
  return 'csv';
}
