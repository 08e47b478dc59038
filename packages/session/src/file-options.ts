/** What the options of reading and writing files may be. */

import type { ImportOptions, ReadOptions, WriteOptions } from '@ordinaldb/io';
import { between, CALLBACK, FLAG, NAME, oneOf, type Rule, type Rules, SIGNAL, TEXT } from './arguments.ts';

const DELIMITER: Rule = [
  'one ASCII character other than a quote or a line end',
  (value) => typeof value === 'string' && Buffer.byteLength(value) === 1 && !'"\r\n'.includes(value),
];

function isEncoding(name: unknown): boolean {
  try {
    return typeof name === 'string' && Boolean(new TextDecoder(name));
  } catch {
    return false;
  }
}

export const READ_RULES: Rules<ReadOptions> = {
  format: oneOf('csv', 'tsv', 'json', 'ndjson', 'parquet', 'orc', 'arrow'),
  encoding: ["the name of an encoding, such as 'windows-1252'", isEncoding],
  partitions: FLAG,
  delimiter: DELIMITER,
  header: FLAG,
  skipLines: between(0, 1000),
  nullText: TEXT,
  decimalMark: oneOf('.', ','),
  dateOrder: oneOf('dmy', 'mdy'),
};

export const IMPORT_RULES: Rules<ImportOptions> = {
  ...READ_RULES,
  rejects: NAME,
  signal: SIGNAL,
  onProgress: CALLBACK,
  onWarning: CALLBACK,
};

export const WRITE_RULES: Rules<Omit<WriteOptions, 'onWarning'>> = {
  format: oneOf('csv', 'tsv', 'json', 'ndjson', 'parquet', 'arrow', 'arrows'),
  delimiter: DELIMITER,
  header: FLAG,
  spreadsheetSafe: FLAG,
};
