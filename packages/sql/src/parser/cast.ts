import { isInteger } from '@ordinaldb/columns';
import type { Node } from '../ast.ts';
import type { Span } from '../source.ts';
import type { Cursor } from './cursor.ts';
import { skipSchema } from './names.ts';
import { parseType } from './types.ts';

/** PostgreSQL's types whose values are OIDs that are read and shown as names. A cast to one is a call here. */
const OBJECT_TYPES = /^reg(class|type|namespace|role)$/i;

/** Takes the type that `input` is cast to. */
export function parseCastOf(cursor: Cursor, input: Node, orNull: boolean, { start, end }: Span): Node {
  skipSchema(cursor);
  if (OBJECT_TYPES.test(cursor.token.key))
    return { kind: 'call', name: cursor.take().key.toLowerCase(), args: [input], start, end };
  const { type } = parseType(cursor);
  const wanted: Node = { kind: 'string', text: isInteger(type) ? 'oid' : 'name', start, end };
  const isObject =
    input.kind === 'call' && OBJECT_TYPES.test(input.name.replace(/^to_/, '')) && input.args.length === 1;
  return {
    kind: 'cast',
    input: isObject ? { ...input, args: [...input.args, wanted] } : input,
    type,
    orNull,
    start,
    end,
  };
}
