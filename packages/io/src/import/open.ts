import { OrdinalError } from '@ordinaldb/runtime';
import { openFile } from './file.ts';
import { formatOf } from './formats.ts';
import type { Located } from './locate.ts';
import type { ReadOptions } from './options.ts';
import type { FileReader } from './source.ts';

const CSV_OPTIONS = ['delimiter', 'header', 'skipLines', 'nullText', 'decimalMark', 'dateOrder'] as const;

/** Each format's reader loads when a file needs it. */
export async function openSource(located: Located, options: ReadOptions): Promise<FileReader> {
  const { file, head } = await openFile(located, options.encoding);
  const format = options.format ?? formatOf(file.name, head.bytes);
  if (format === 'csv' || format === 'tsv') {
    const delimiter = options.delimiter ?? (format === 'tsv' ? '\t' : undefined);
    return (await import('../csv/open.ts')).openCsv(file, head, { ...options, delimiter });
  }
  const refuse = (option: string, purpose: string): Error =>
    new OrdinalError('BAD_ARGUMENT', `The option ${option} is for ${purpose}, but ${file.name} is read as ${format}.`);
  const misplaced = CSV_OPTIONS.find((name) => options[name] !== undefined);
  if (misplaced) throw refuse(misplaced, 'CSV');
  if (format === 'json' || format === 'ndjson') return (await import('../json/open.ts')).openJson(file, head);

  if (options.encoding) throw refuse('encoding', 'CSV and JSON');
  if (file.isGzip) {
    throw new OrdinalError(
      'UNSUPPORTED',
      `${file.name} is ${format} inside gzip, which is not supported. Unpack it first.`,
    );
  }
  if (format === 'orc') return (await import('../orc/open.ts')).openOrc(file);
  if (format === 'arrow') return (await import('../arrow/open.ts')).openArrow(file);
  return (await import('../parquet/open.ts')).openParquet(file);
}
