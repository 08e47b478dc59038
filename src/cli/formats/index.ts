import { encodeRows } from '@ordinaldb/io';
import type { Output } from '../../statement.ts';
import { print } from '../output.ts';
import { table } from './table.ts';

export const FORMATS = ['table', 'csv', 'json', 'ndjson', 'arrow'] as const;
export type Format = (typeof FORMATS)[number];

export function printOutput(output: Output, format: Format): Promise<void> {
  return print(format === 'table' ? table(output) : encodeRows(format === 'arrow' ? 'arrows' : format, output));
}
