import { OrdinalError } from '@ordinaldb/runtime';
import { openFile, readHead } from './file.ts';
import { formatOf } from './formats.ts';
import type { Locator } from './locate.ts';
import type { Located } from './located.ts';
import type { OpenOptions } from './options.ts';
import type { FileReader } from './source.ts';

const SYNTAX_OPTIONS = ['delimiter', 'quote', 'escape'] as const;
const FIELD_OPTIONS = [
  'header',
  'names',
  'skipLines',
  'nullText',
  'nullPadding',
  'decimalMark',
  'dateOrder',
  'dateFormat',
  'timestampFormat',
] as const;

/** Each format's reader loads when a file needs it. Of a remote Parquet or ORC file, only the start and the footer are fetched. */
export async function openSource(located: Located, options: OpenOptions, locator: Locator): Promise<FileReader> {
  const { file, start } = await openFile(located, options.encoding);
  const format = options.format ?? formatOf(file.name, start);
  const refuse = (names: readonly (keyof OpenOptions)[], purpose: string): void => {
    const misplaced = names.find((name) => options[name] !== undefined);
    if (misplaced)
      throw new OrdinalError(
        'BAD_ARGUMENT',
        `The option ${misplaced} is for ${purpose}, but ${file.name} is read as ${format}.`,
      );
  };
  if (format !== 'xlsx') refuse(['sheet'], 'Excel');
  if (format !== 'parquet' && format !== 'orc') await file.fetch?.();
  if (format === 'csv' || format === 'tsv') {
    const delimiter = options.delimiter ?? (format === 'tsv' ? '\t' : undefined);
    return (await import('../csv/open.ts')).openCsv(file, await readHead(file), { ...options, delimiter });
  }
  refuse(format === 'xlsx' ? SYNTAX_OPTIONS : [...SYNTAX_OPTIONS, ...FIELD_OPTIONS], 'CSV');
  if (format === 'json' || format === 'ndjson')
    return (await import('../json/open.ts')).openJson(file, await readHead(file), options);

  refuse(['encoding'], 'CSV and JSON');
  if (file.isGzip) {
    throw new OrdinalError(
      'UNSUPPORTED',
      `${file.name} is ${format} inside gzip, which is not supported. Unpack it first.`,
    );
  }
  if (format === 'xlsx')
    return (await import('../xlsx/open.ts')).openXlsx(file, options, await locator.temporaryPath());
  if (format === 'orc') return (await import('../orc/open.ts')).openOrc(file);
  if (format === 'arrow') return (await import('../arrow/open.ts')).openArrow(file);
  return (await import('../parquet/open.ts')).openParquet(file);
}
