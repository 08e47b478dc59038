/** The values of the options of COPY and of the functions that read files. */

import type { Name, Node, Option } from '../ast.ts';
import type { Cursor } from './cursor.ts';
import { parseExpression } from './expression.ts';

const asText = ({ text, start, end }: Name): Node => ({ kind: 'string', text, start, end });

/** There are no struct values, so `types = {'a': 'INT'}` gives two options: `types = ['INT']` and `types.keys = ['a']`. */
export function parseOptionValue(cursor: Cursor, name: Name): Option[] {
  if (cursor.at('(') && name.text.toLowerCase() === 'partition_by') {
    const items = cursor.parenthesized(() => cursor.list(parseKey));
    return [{ name, value: { kind: 'array', items, ...cursor.since(name) } }];
  }
  if (!cursor.accept('{')) return [{ name, value: parseExpression(cursor) }];
  const pairs = cursor.list(() => {
    const key = parseKey(cursor);
    cursor.expect(':');
    return [key, parseKey(cursor)];
  });
  cursor.expect('}');
  const side = (index: number): Node => ({
    kind: 'array',
    items: pairs.map((pair) => pair[index]),
    ...cursor.since(name),
  });
  return [
    { name, value: side(1) },
    { name: { ...name, text: `${name.text}.keys` }, value: side(0) },
  ];
}

function parseKey(cursor: Cursor): Node {
  return asText(cursor.token.kind === 'string' ? cursor.take() : cursor.label('a name'));
}
