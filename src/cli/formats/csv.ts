import { type DataType, formatValue, type Value } from '@ordinaldb/storage';
import type { Output } from '../../statement.ts';
import { pagesOf } from './cells.ts';
import { jsonValue } from './json.ts';

/** A header and a record for each row. NULL is an empty field, the empty string is `""`, and an array is its JSON. */
export async function* csv(output: Output): AsyncIterable<string> {
  let header = record(output.fields.map(({ name }) => quoted(name)));
  for await (const page of pagesOf(output, field)) {
    yield header + page.map(record).join('');
    header = '';
  }
}

function record(fields: readonly string[]): string {
  return `${fields.join(',')}\n`;
}

function field(value: Value, type: DataType): string {
  if (value === null) return '';
  return quoted(type.kind === 'list' ? jsonValue(value, type) : formatValue(value, type));
}

function quoted(text: string): string {
  return text === '' || /[",\r\n]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
}
