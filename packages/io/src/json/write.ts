import { type DataType, isFloating, toJson, type Value } from '@ordinaldb/columns';
import type { OutputRows } from '../export/output.ts';
import { pagesOf } from '../export/pages.ts';
import { visible } from '../export/visible.ts';
import { uniqueNames } from '../names.ts';

/** An array of objects, one to a line. */
export async function* writeJson(rows: OutputRows): AsyncIterable<string> {
  let isEmpty = true;
  for await (const objects of objectsOf(rows)) {
    if (objects.length === 0) continue;
    yield `${isEmpty ? '[' : ','}\n  ${objects.join(',\n  ')}`;
    isEmpty = false;
  }
  yield isEmpty ? '[]\n' : '\n]\n';
}

export async function* writeNdjson(rows: OutputRows): AsyncIterable<string> {
  for await (const objects of objectsOf(rows)) yield objects.map((object) => `${object}\n`).join('');
}

/** Numbers keep all their digits. JSON has no NaN or Infinity, so those are strings. */
export function jsonCell(value: Value, type: DataType): string {
  if (value === null) return 'null';
  if (type.kind === 'list') return `[${(value as Value[]).map((item) => jsonCell(item, type.item)).join(',')}]`;
  if (type.kind === 'varchar') return jsonString(value as string);
  if (isFloating(type) && !Number.isFinite(value)) return `"${value}"`;
  // A line break can stand only between the parts of a JSON text, and would end a line of NDJSON.
  return visible(type.kind === 'json' ? (value as string).replace(/[\t\r\n]/g, ' ') : toJson(value, type));
}

function jsonString(text: string): string {
  return visible(JSON.stringify(text));
}

async function* objectsOf(rows: OutputRows): AsyncIterable<string[]> {
  const keys = uniqueNames(rows.fields.map(({ name }) => name)).map(jsonString);
  for await (const page of pagesOf(rows, jsonCell)) {
    yield page.map((row) => `{${row.map((value, index) => `${keys[index]}:${value}`).join(',')}}`);
  }
}
