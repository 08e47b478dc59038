import { uniqueNames } from '@ordinaldb/io';
import { type DataType, formatValue, isFloating, isTemporal, type Value } from '@ordinaldb/storage';
import type { Output } from '../../statement.ts';
import { visible } from '../output.ts';
import { pagesOf } from './cells.ts';

/** An array of objects, one to a line. */
export async function* json(output: Output): AsyncIterable<string> {
  let isEmpty = true;
  for await (const objects of objectsOf(output)) {
    if (objects.length === 0) continue;
    yield `${isEmpty ? '[' : ','}\n  ${objects.join(',\n  ')}`;
    isEmpty = false;
  }
  yield isEmpty ? '[]\n' : '\n]\n';
}

export async function* ndjson(output: Output): AsyncIterable<string> {
  for await (const objects of objectsOf(output)) yield objects.map((object) => `${object}\n`).join('');
}

/** Numbers keep all their digits. JSON has no NaN or Infinity, so those are strings. */
export function jsonValue(value: Value, type: DataType): string {
  if (value === null) return 'null';
  if (type.kind === 'list') return `[${(value as Value[]).map((item) => jsonValue(item, type.item)).join(',')}]`;
  if (type.kind === 'varchar') return jsonString(value as string);
  if (isFloating(type) && !Number.isFinite(value)) return `"${value}"`;
  return isTemporal(type) ? `"${formatValue(value, type)}"` : formatValue(value, type);
}

function jsonString(text: string): string {
  return visible(JSON.stringify(text));
}

async function* objectsOf(output: Output): AsyncIterable<string[]> {
  const keys = uniqueNames(output.fields.map(({ name }) => name)).map(jsonString);
  for await (const page of pagesOf(output, jsonValue)) {
    yield page.map((row) => `{${row.map((value, index) => `${keys[index]}:${value}`).join(',')}}`);
  }
}
