/** JSON that is kept as text. Numbers keep all their digits. */

import type { DataType, Value } from '@ordinaldb/columns';
import { BIGINT, formatValue, VARCHAR } from '@ordinaldb/columns';
import { OrdinalError, requireLater } from '@ordinaldb/runtime';
import { compiled, defineBoxed, internal, overloaded, simple, takes } from './define.ts';
import type { Functions, ScalarFunction } from './function.ts';

const lossless = requireLater<typeof import('lossless-json')>('lossless-json');

/** A negative index counts from the end. */
type Step = string | number;

const STEP = /\.(?:"([^"]*)"|([^.["*]+))|\[(?:#(?=-))?(-?\d+)\]/gy;

/** `$.a."b.c"[0]`, a pointer such as `/a/0`, or one key. */
function stepsOf(path: string): Step[] {
  if (path.startsWith('/'))
    return path
      .slice(1)
      .split('/')
      .map((key) => key.replaceAll('~1', '/').replaceAll('~0', '~'));
  if (!path.startsWith('$')) return [path];
  const steps = [...path.slice(1).matchAll(STEP)];
  if (steps.reduce((length, [text]) => length + text.length, 1) < path.length) {
    throw new OrdinalError(
      'BAD_VALUE',
      `Cannot read the JSON path '${path}'. Write it like $.key[0], with no wildcard.`,
    );
  }
  return steps.map(([, quoted, bare, index]) => quoted ?? bare ?? Number(index));
}

function read(text: string): unknown {
  try {
    return lossless().parse(text, null, { onDuplicateKey: ({ oldValue }) => oldValue });
  } catch (cause) {
    throw new OrdinalError('BAD_VALUE', `'${text.slice(0, 60)}' is not JSON: ${(cause as Error).message}.`, { cause });
  }
}

const isObject = (value: unknown): value is Record<string, unknown> =>
  typeof value === 'object' && value !== null && Object.getPrototypeOf(value) === Object.prototype;

function child(value: unknown, step: Step): unknown {
  if (Array.isArray(value)) return /^-?\d+$/.test(String(step)) ? value.at(Number(step)) : undefined;
  return isObject(value) && typeof step === 'string' && Object.hasOwn(value, step) ? value[step] : undefined;
}

function extracting(returns: DataType, finish: (value: unknown) => Value): ScalarFunction {
  const extract = (text: string, steps: readonly Step[]): Value => {
    const value = steps.reduce(child, read(text));
    return value === undefined ? null : finish(value);
  };
  return overloaded(
    defineBoxed(takes([VARCHAR, VARCHAR], returns, 1), ({ args }) => {
      const steps = args[1] ? compiled(args[1], stepsOf) : stepsOf;
      return (text: string, path = '$') => extract(text, steps(path));
    }),
    simple([VARCHAR, BIGINT], returns, (text: string, index: bigint) => extract(text, [Number(index)])),
  );
}

function toJson(value: Value, type: DataType): unknown {
  if (value === null || typeof value === 'string' || typeof value === 'boolean') return value;
  if (type.kind === 'list') return (value as Value[]).map((item) => toJson(item, type.item));
  const text = formatValue(value, type);
  if (type.kind === 'timestamp') return `${text.replace(' ', 'T')}Z`;
  return type.kind === 'date' || !Number.isFinite(Number(text)) ? text : lossless().parse(text);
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

export const JSON_FUNCTIONS: Functions = {
  json_extract: extracting(VARCHAR, (value) => lossless().stringify(value) as string),
  json_extract_string: extracting(VARCHAR, (value) =>
    value === null || typeof value === 'string' ? value : (lossless().stringify(value) as string),
  ),
  json_array_length: extracting(BIGINT, (value) => BigInt(Array.isArray(value) ? value.length : 0)),
  /** (object, dotted name, value): the object with that field set. */
  json_set_field: internal(
    defineBoxed(
      (args) => (args.length === 3 ? { parameters: [VARCHAR, VARCHAR, args[2].type], returns: VARCHAR } : undefined),
      ({ args }) =>
        (text: string | null, name: string | null, value: Value) => {
          const object = text !== null && name !== null && read(text);
          if (!isObject(object)) return null;
          setField(object, name as string, toJson(value, args[2].type));
          return lossless().stringify(object) as string;
        },
      { takesNulls: true },
    ),
  ),
};
