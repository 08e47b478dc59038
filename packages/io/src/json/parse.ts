/**
 * JSON as it was written, for the records of which `JSON.parse` would lose something: numbers keep their digits, and keys
 * their order. It also takes the `NaN` and `Infinity` that Python writes.
 */

import { type DataType, isJsonText } from '@ordinaldb/columns';
import { Numeral, OrderedObject, WrittenJson } from '../objects/json-text.ts';

const TOKEN = /[ \t\r\n]*(-?(?:0|[1-9]\d*)(?:\.\d+)?(?:[eE][+-]?\d+)?|true|false|null|NaN|-?Infinity|[[\]{}:,"]|$)/y;
const WORDS = new Map<string, unknown>([
  ['true', true],
  ['false', false],
  ['null', null],
  ['NaN', Number.NaN],
  ['Infinity', Number.POSITIVE_INFINITY],
  ['-Infinity', Number.NEGATIVE_INFINITY],
]);

/** Of the arrays and objects that were parsed with `keepsTexts`. */
const texts = new WeakMap<object, string>();

/** A parsed value for a column of JSON or JSON[]. It keeps its spelling, and a string stays one whatever it spells. */
export function asWritten(value: unknown, type: DataType): unknown {
  if (type.kind === 'list' && Array.isArray(value)) return value.map((item) => asWritten(item, type.item));
  const text = typeof value === 'string' ? JSON.stringify(value) : texts.get(value as object);
  return text !== undefined && isJsonText(text) ? new WrittenJson(text) : value;
}

/** Throws a `SyntaxError`, or a `RangeError` for nesting that overflows the stack. */
export function parseExactly(text: string, keepsTexts = false): unknown {
  let at = 0;
  const unexpected = (): Error =>
    new SyntaxError(at >= text.length ? 'Unexpected end' : `Unexpected text at position ${at}`);
  const next = (): string => {
    TOKEN.lastIndex = at;
    const token = TOKEN.exec(text)?.[1];
    if (token === undefined) throw unexpected();
    at = TOKEN.lastIndex;
    return token;
  };
  const readString = (): string => {
    const start = at - 1;
    while (at < text.length && text[at] !== '"') at += text[at] === '\\' ? 2 : 1;
    return JSON.parse(text.slice(start, ++at));
  };
  const readItems = (close: string, readItem: (token: string) => void): void => {
    let token = next();
    for (let isFirst = true; token !== close; isFirst = false, token = next()) {
      if (!isFirst && token !== ',') throw unexpected();
      readItem(isFirst ? token : next());
    }
  };
  const readValue = (token: string): unknown => {
    const start = at - 1;
    const value = readBare(token);
    if (keepsTexts && (token === '[' || token === '{')) texts.set(value as object, text.slice(start, at));
    return value;
  };
  const readBare = (token: string): unknown => {
    if (token === '"') return readString();
    if (token === '[') {
      const items: unknown[] = [];
      readItems(']', (first) => items.push(readValue(first)));
      return items;
    }
    if (token === '{') {
      const object = new OrderedObject();
      readItems('}', (first) => {
        const key = first === '"' ? readString() : undefined;
        if (key === undefined || next() !== ':') throw unexpected();
        object.set(key, readValue(next()));
      });
      return object;
    }
    if (WORDS.has(token)) return WORDS.get(token);
    if (!/\d/.test(token)) throw unexpected();
    return new Numeral(token);
  };
  const value = readValue(next());
  if (next() !== '') throw unexpected();
  return value;
}

/** A number of which `JSON.parse` would lose something: digits, its range, or that `1.0` was written as a fraction. */
const FRAGILE_NUMBER = /[:,[]\s*-?(?:\d[\d.]{15}|\d+\.0+[\s,\]}]|[\d.]+[eE]|NaN|Infinity)/;
const WHOLE_NUMBER_KEY = /"\d+"\s*:/;

/** Parses exactly only where `JSON.parse` would not. */
export function parseJsonText(text: string, keepsTexts = false): unknown {
  return keepsTexts || FRAGILE_NUMBER.test(text) || WHOLE_NUMBER_KEY.test(text)
    ? parseExactly(text, keepsTexts)
    : JSON.parse(text);
}
