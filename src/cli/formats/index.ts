import { encodeRows } from '@ordinaldb/io';
import type { Output } from '@ordinaldb/session';
import { print, warn } from '../output.ts';
import { table } from './table.ts';

export const FORMATS = ['table', 'csv', 'json', 'ndjson', 'arrow'] as const;
export type Format = (typeof FORMATS)[number];

export function printOutput(output: Output, format: Format, spreadsheetSafe?: boolean): Promise<void> {
  const options = { spreadsheetSafe: format === 'csv' ? spreadsheetSafe : undefined, onWarning: warn };
  return print(
    format === 'table' ? table(output) : encodeRows(format === 'arrow' ? 'arrows' : format, output, options),
  );
}
