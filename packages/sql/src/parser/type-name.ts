import type { DataType } from '@ordinaldb/columns';
import { Source } from '../source.ts';
import { Cursor } from './cursor.ts';
import { parseType } from './types.ts';

/** A type on its own, such as `DECIMAL(10, 2)`. */
export function parseTypeName(text: string): DataType {
  const cursor = new Cursor(new Source(text));
  const { type } = parseType(cursor);
  if (cursor.token.kind !== 'end') throw cursor.unexpected('the end of the type');
  return type;
}
