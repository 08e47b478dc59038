/** Keeps a document's `_source` true when SQL updates one of its columns. Numbers keep all their digits. */

import { type DataType, formatValue, isTimestamp, TIMESTAMP, toJson, VARCHAR, type Value } from '@ordinaldb/columns';
import { OrdinalError, requireLater } from '@ordinaldb/runtime';
import { boxed } from '../boxed.ts';
import { define } from '../define.ts';
import type { Functions } from '../function.ts';

const lossless = requireLater<typeof import('lossless-json')>('lossless-json');

function read(text: string): unknown {
  try {
    return lossless().parse(text, null, { onDuplicateKey: ({ oldValue }) => oldValue });
  } catch (cause) {
    throw new OrdinalError('BAD_VALUE', `'${text.slice(0, 60)}' is not JSON: ${(cause as Error).message}.`, { cause });
  }
}

const isObject = (value: unknown): value is Record<string, unknown> =>
  typeof value === 'object' && value !== null && Object.getPrototypeOf(value) === Object.prototype;

function sourceValue(value: Value, type: DataType): unknown {
  if (value === null) return null;
  if (type.kind === 'list') return (value as Value[]).map((item) => sourceValue(item, type.item));
  return isTimestamp(type) ? `${formatValue(value, TIMESTAMP).replace(' ', 'T')}Z` : read(toJson(value, type));
}

/** A dotted field may be spelt as objects or as one key. It is left spelt as objects where those exist. */
function setField(object: Record<string, unknown>, name: string, value: unknown): void {
  for (const [key, inner] of Object.entries(object)) {
    if (!name.startsWith(`${key}.`) || Object.hasOwn(object, name)) continue;
    const [first, ...others] = [inner].flat().filter(isObject);
    if (!first) continue;
    for (const other of others) setField(other, name.slice(key.length + 1), undefined);
    setField(first, name.slice(key.length + 1), value);
    return;
  }
  Object.defineProperty(object, name, { value, enumerable: true, configurable: true, writable: true });
}

const traits = { takesNulls: true, internal: true };

export const SOURCE_FIELD: Functions = {
  /** (object, dotted name, value): the object with that field set. */
  json_set_field: define(
    (args) => (args.length === 3 ? { parameters: [VARCHAR, VARCHAR, args[2].type], returns: VARCHAR } : undefined),
    boxed(
      ({ args }) =>
        (text: string | null, name: string | null, value: Value) => {
          const object = text !== null && name !== null && read(text);
          if (!isObject(object)) return null;
          setField(object, name as string, sourceValue(value, args[2].type));
          return lossless().stringify(object) as string;
        },
      traits,
    ),
    traits,
  ),
};
