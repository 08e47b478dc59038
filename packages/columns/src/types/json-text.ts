/** JSON as text, one value at a time. Integers keep all their digits. */

import { nodeCrypto } from '@ordinaldb/runtime';

export function isJsonText(text: string): boolean {
  try {
    JSON.parse(text);
    return true;
  } catch {
    return false;
  }
}

const STRING_OR_LONG_INTEGER = /"[^"\\]*(?:\\.[^"\\]*)*"|(?<![\d.eE+-])-?\d{16,}(?![\d.eE])/g;

/** `JSON.parse`, but an integer that a `number` would change is a `bigint`. */
export function parseJson(json: string): unknown {
  if (!/\d{16}/.test(json)) return JSON.parse(json);
  // Such integers pass through `JSON.parse` as strings, behind a mark that the text cannot foresee.
  const mark = nodeCrypto().randomUUID();
  const marked = json.replace(STRING_OR_LONG_INTEGER, (token) =>
    token[0] === '"' || Number.isSafeInteger(Number(token)) ? token : `"${mark}${token}"`,
  );
  return JSON.parse(marked, (_, value) =>
    typeof value === 'string' && value.startsWith(mark) ? BigInt(value.slice(mark.length)) : value,
  );
}

/** `JSON.stringify`, but it takes a `bigint` too. A `number` that is as large gets an exponent, and so comes back a `number`. */
export function stringifyJson(value: unknown): string {
  const mark = nodeCrypto().randomUUID();
  const marked = JSON.stringify(value, (_, item) => {
    if (typeof item === 'bigint') return `${mark}${item}`;
    return Number.isInteger(item) && !Number.isSafeInteger(item) ? `${mark}${item.toExponential()}` : item;
  });
  return marked.replace(new RegExp(`"${mark}([^"]+)"`, 'g'), '$1');
}

/** What `->>` makes of a valid JSON text: a string loses its quotes, and `null` is NULL. */
export function unquoteJson(json: string): string | null {
  const text = json.trim();
  if (text[0] === '"') return (JSON.parse(text) as string).toWellFormed();
  return text === 'null' ? null : text;
}

/** The texts of the items of a valid array or, of a valid object, of its keys and values in turn. */
export function jsonChildren(json: string): string[] {
  const children: string[] = [];
  for (let at = 0, depth = 0, start = 0; at < json.length; at++) {
    const character = json[at];
    if (character === '"') {
      for (at++; json[at] !== '"'; at++) if (json[at] === '\\') at++;
    } else if (character === '[' || character === '{') {
      if (++depth === 1) start = at + 1;
    } else if (character === ']' || character === '}' ? --depth === 0 : depth === 1 && ',:'.includes(character)) {
      children.push(json.slice(start, at).trim());
      start = at + 1;
    }
  }
  return children[0] === '' ? [] : children;
}
