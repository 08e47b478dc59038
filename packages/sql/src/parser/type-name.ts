import { type DataType, itemType } from '@ordinaldb/columns';
import { suggest } from '@ordinaldb/runtime';
import { Source } from '../source.ts';
import { Cursor } from './cursor.ts';
import { parseType, typeNames } from './types.ts';

/** A type on its own, such as `DECIMAL(10, 2)`. */
export function parseTypeName(text: string): DataType {
  const cursor = new Cursor(new Source(text));
  const { type } = parseType(cursor);
  if ('reference' in itemType(type))
    throw cursor.source.error(
      { start: 0 },
      'SYNTAX',
      `There is no type "${text}" that is built in.${suggest(text, typeNames())}`,
    );
  if (cursor.token.kind !== 'end') throw cursor.unexpected('the end of the type');
  return type;
}
