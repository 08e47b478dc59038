/** Tells a file's format by its first bytes, then by its name. */

import { extname } from 'node:path';
import { OrdinalError } from '@ordinaldb/runtime';
import type { Format } from './options.ts';

export const FORMAT_OF_ENDING: ReadonlyMap<string, Format> = new Map([
  ['.csv', 'csv'],
  ['.tsv', 'tsv'],
  ['.tab', 'tsv'],
  ['.json', 'json'],
  ['.jsonl', 'ndjson'],
  ['.ndjson', 'ndjson'],
  ['.parquet', 'parquet'],
  ['.parq', 'parquet'],
  ['.pq', 'parquet'],
  ['.orc', 'orc'],
  ['.arrow', 'arrow'],
  ['.arrows', 'arrow'],
  ['.feather', 'arrow'],
  ['.ipc', 'arrow'],
  ['.xlsx', 'xlsx'],
]);

/** First bytes, in Latin-1. A header of CSV may start with the same letters, but not with a control character after. */
const STARTS: readonly (readonly [Format, RegExp])[] = [
  ['parquet', /^PAR[1E][^ -~\t\r\n]/],
  ['orc', /^ORC[ -~\t\r\n]{0,3}[^ -\xff\t\r\n]/],
  ['arrow', /^(ARROW1\0|\xff{4})/],
  ['xlsx', /^PK[^ -~\t\r\n].{27}(\[Content_Types\]|_rels\/|xl\/|docProps\/)/s],
  ['json', /^\s*(\[\s*)?\{\s*"/],
];

/** What we know but do not read: its first bytes, and the endings of its names. */
const REFUSED: readonly (readonly [what: string, start: RegExp, ending?: RegExp])[] = [
  ['an Avro file', /^Obj[^ -~\t\r\n]/, /^\.avro$/],
  ['a Feather file of version 1', /^FEA1[^ -~\t\r\n]/],
  ['an Excel workbook that is encrypted or older than 2007', /^\xd0\xcf.\xe0/],
  ['a zip archive, or a spreadsheet that is not named .xlsx', /^PK[^ -~\t\r\n]/, /^\.(ods|zip)$/],
  ['compressed with something other than gzip', /^(\(\xb5\/\xfd|BZh\d1AY|\xfd7zXZ)/, /^\.(zst|bz2|xz|lz4)$/],
];

/** In lower case, and looking past `.gz`. */
export function endingOf(name: string): string {
  return extname(name.toLowerCase().replace(/\.gz$/, ''));
}

export function formatOf(name: string, head: Buffer): Format {
  const start = head.toString('latin1', 0, 64);
  const known = STARTS.find(([, pattern]) => pattern.test(start));
  if (known) return known[0];
  if (endingOf(name) === '.xlsx' && start.startsWith('PK')) return 'xlsx';
  const refused = REFUSED.find(([, pattern, ending]) => pattern.test(start) || ending?.test(endingOf(name)));
  if (refused) {
    const cure = 'Use CSV, JSON, Parquet, ORC, Arrow or .xlsx';
    throw new OrdinalError('UNSUPPORTED', `${name} is ${refused[0]}, which is not supported. ${cure}.`);
  }
  const named = FORMAT_OF_ENDING.get(endingOf(name));
  // A name is a poor witness of the delimiter, which is found from the text.
  return named && named !== 'tsv' ? named : 'csv';
}
