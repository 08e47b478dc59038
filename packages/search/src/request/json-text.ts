/** JSON text in which integers beyond 2^53 are exact, as `bigint`s. Only the texts that have any pay for that. */

import { randomUUID } from 'node:crypto';

const MAY_BE_LONG = /[[:,\s]-?\d{16}/;
const STRING_OR_NUMBER = /"[^"\\]*(?:\\.[^"\\]*)*"|-?\d+(\.\d+)?([eE][+-]?\d+)?/g;
/** No number field holds more, and reading digits costs the square of their count. */
const MOST_DIGITS = 40;
/** A long passes through `JSON` as a string that starts with this, which no one else can know. */
const MARK = randomUUID();
const MARKED = new RegExp(`"${MARK}(-?\\d+)"`, 'g');

/** Throws a `SyntaxError`. */
export function parseJson(text: string): unknown {
  const plain = JSON.parse(text);
  if (!MAY_BE_LONG.test(text)) return plain;
  const marked = text.replace(STRING_OR_NUMBER, (token, fraction, exponent) => {
    const isLong = token[0] !== '"' && !fraction && !exponent && !Number.isSafeInteger(Number(token));
    return isLong && token.length <= MOST_DIGITS ? `"${MARK}${token}"` : token;
  });
  if (marked.length === text.length) return plain;
  return JSON.parse(marked, (_, value) =>
    typeof value === 'string' && value.startsWith(MARK) ? BigInt(value.slice(MARK.length)) : value,
  );
}

export function writeJson(value: unknown, indent?: number): string {
  try {
    return JSON.stringify(value, undefined, indent);
  } catch (error) {
    if (!(error instanceof TypeError)) throw error;
    const marked = JSON.stringify(value, (_, item) => (typeof item === 'bigint' ? MARK + item : item), indent);
    return marked.replace(MARKED, '$1');
  }
}
