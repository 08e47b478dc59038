/** The text of values that have no column type of their own: bytes, maps, and lists of lists or of objects. */

import { isUtf8 } from 'node:buffer';

export const MAX_DEPTH = 64;

/** A number as it was written, because a `number` might not keep all its digits. */
export class Numeral {
  readonly text: string;

  constructor(text: string) {
    this.text = text;
  }
}

/** A value for a column of the type JSON, whose text is already known. */
export class WrittenJson {
  readonly text: string;

  constructor(text: string) {
    this.text = text;
  }
}

/** An object of JSON, with its keys as they were written. JavaScript's own would put whole numbers first. */
export class OrderedObject extends Map<string, unknown> {}

/** Whether a value is an object of named fields, rather than a list or one of the objects that stand for a scalar. */
export function isRecord(value: unknown): value is Record<string, unknown> | OrderedObject {
  if (value instanceof OrderedObject) return true;
  return Object.prototype.toString.call(value) === '[object Object]' && !(value instanceof Numeral);
}

/** The bytes as they are if they are UTF-8, and in hex otherwise. */
export function bytesText(bytes: Uint8Array): string {
  return Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length).toString(isUtf8(bytes) ? 'utf8' : 'hex');
}

/** JSON with every digit of its numbers, or `undefined` if the value is not data or is nested too deeply. */
export function jsonText(value: unknown, depth = 0): string | undefined {
  if (value === null || value === undefined) return 'null';
  if (value instanceof Numeral) return value.text;
  if (value instanceof Uint8Array) return JSON.stringify(bytesText(value));
  if (typeof value === 'bigint') return String(value);
  if (typeof value === 'number' && !Number.isFinite(value)) return `"${value}"`;
  // Without an exponent, it would come back as a `bigint`.
  if (Number.isInteger(value) && !Number.isSafeInteger(value)) return (value as number).toExponential();
  if (typeof value !== 'object' || value instanceof Date) return JSON.stringify(value);
  const isList = Array.isArray(value);
  if (depth === MAX_DEPTH || !(isList || isRecord(value) || value instanceof Map)) return undefined;
  const parts: string[] = [];
  for (const [key, item] of isList || value instanceof Map ? value.entries() : Object.entries(value)) {
    const text = jsonText(item, depth + 1);
    if (text === undefined) return undefined;
    parts.push(isList ? text : `${keyText(key, depth)}:${text}`);
  }
  return isList ? `[${parts.join(',')}]` : `{${parts.join(',')}}`;
}

function keyText(key: unknown, depth: number): string {
  const text = jsonText(key, depth + 1) ?? '';
  return text.startsWith('"') ? text : JSON.stringify(text);
}
