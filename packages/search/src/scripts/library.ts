/** All that a script can call. A name that is not listed here is refused, so no script reaches anything of the host. */

import { isRecord } from '../request/json.ts';
import { MOVING_FUNCTIONS } from './moving-functions.ts';
import * as values from './values.ts';
import {
  asDouble,
  asList,
  asMap,
  asString,
  asWhole,
  equals,
  failure,
  fromJson,
  indexIn,
  limited,
  readMember,
  textOf,
  toJson,
  writeMember,
} from './values.ts';

/** A method takes its target first. */
export type Callable = (...args: unknown[]) => unknown;

const LONGEST_LIST = 1_000_000;

const ofDoubles =
  (apply: (...args: number[]) => unknown): Callable =>
  (...args) =>
    apply(...args.map(asDouble));

function parsing(pattern: RegExp, parse: (text: string) => unknown): Callable {
  return (text) => {
    if (!pattern.test(textOf(text))) throw failure(`${values.describe(text)} is not such a number`);
    return parse(textOf(text));
  };
}
const parseWhole = parsing(/^[+-]?\d{1,19}$/, BigInt);
const parseReal = parsing(/^\s*[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?\s*$/i, Number);

/** Those that take and give doubles, by their names in `Math`. */
export const DOUBLE_MATH = 'floor ceil sqrt cbrt pow exp log log10 log1p sin cos tan asin acos atan atan2'.split(' ');

export const CONSTANTS = new Map<string, number | bigint>([
  ['Math.PI', Math.PI],
  ['Math.E', Math.E],
  ['Double.NaN', Number.NaN],
  ['Double.MAX_VALUE', Number.MAX_VALUE],
  ['Double.POSITIVE_INFINITY', Number.POSITIVE_INFINITY],
  ['Double.NEGATIVE_INFINITY', Number.NEGATIVE_INFINITY],
  ['Integer.MAX_VALUE', 2n ** 31n - 1n],
  ['Integer.MIN_VALUE', -(2n ** 31n)],
  ['Long.MAX_VALUE', 2n ** 63n - 1n],
  ['Long.MIN_VALUE', -(2n ** 63n)],
]);

export const FUNCTIONS = new Map<string, Callable>([
  ...DOUBLE_MATH.map((name): [string, Callable] => [`Math.${name}`, ofDoubles(Math[name as 'pow'])]),
  ['Math.abs', ofDoubles(Math.abs)],
  ['Math.min', ofDoubles(Math.min)],
  ['Math.max', ofDoubles(Math.max)],
  ['Math.signum', ofDoubles(Math.sign)],
  ['Math.round', ofDoubles((value) => asWhole(Math.round(value)))],
  ['Double.isNaN', ofDoubles(Number.isNaN)],
  ['Double.isFinite', ofDoubles(Number.isFinite)],
  ['Double.isInfinite', ofDoubles((value) => Math.abs(value) === Number.POSITIVE_INFINITY)],
  ['Double.parseDouble', parseReal],
  ['Float.parseFloat', parseReal],
  ['Integer.parseInt', parseWhole],
  ['Long.parseLong', parseWhole],
  ['String.valueOf', textOf],
  [
    'String.join',
    (separator, list) =>
      limited(
        asList(list)
          .map((item) => textOf(fromJson(item)))
          .join(asString(separator)),
      ),
  ],
  ['System.currentTimeMillis', () => BigInt(Date.now())],
  ['Collections.singleton', (item) => [toJson(item)]],
  ['new ArrayList', (list = []) => [...asList(list)]],
  ['new HashMap', (map = {}) => ({ ...asMap(map) })],
  ...Object.entries(MOVING_FUNCTIONS).map(([name, apply]): [string, Callable] => [
    `MovingFunctions.${name}`,
    (list, ...args) =>
      apply(
        asList(list).map((item) => asDouble(fromJson(item))),
        ...args.map((arg) => (typeof arg === 'boolean' ? Number(arg) : asDouble(arg))),
      ),
  ]),
]);

const sizeOf = (target: unknown): number =>
  (typeof target === 'string' ? target : isRecord(target) ? Object.keys(target) : asList(target)).length;
const indexOf = (target: unknown, item: unknown): number =>
  typeof target === 'string'
    ? target.indexOf(asString(item))
    : asList(target).findIndex((each) => equals(fromJson(each), item));

function append(target: unknown, items: readonly unknown[]): boolean {
  const list = asList(target);
  if (list.length + items.length > LONGEST_LIST)
    throw failure(`a list is longer than the limit of ${LONGEST_LIST} items`);
  for (const item of [...items]) list.push(item);
  return items.length > 0;
}

function removeWhere(target: unknown, test: (item: unknown) => unknown): boolean {
  const list = asList(target);
  const kept = list.filter((item) => !values.asBoolean(test(fromJson(item))));
  const isChanged = kept.length < list.length;
  list.length = 0;
  append(list, kept);
  return isChanged;
}

function put(target: unknown, key: unknown, value: unknown): unknown {
  const old = readMember(target, key);
  writeMember(target, key, value);
  return old;
}

const hasKey = (map: unknown, key: unknown): boolean => Object.hasOwn(asMap(map), textOf(key));

export const METHODS = new Map<string, Callable>(
  Object.entries<Callable>({
    size: (target) => BigInt(sizeOf(target)),
    length: (target) => BigInt(sizeOf(target)),
    isEmpty: (target) => sizeOf(target) === 0,
    contains: (target, item) => indexOf(target, item) >= 0,
    indexOf: (target, item, from) =>
      BigInt(from === undefined ? indexOf(target, item) : asString(target).indexOf(asString(item), asDouble(from))),
    equals,
    toString: textOf,
    get: readMember,
    set: put,
    put,
    putIfAbsent: (map, key, value) => readMember(map, key) ?? put(map, key, value),
    putAll(map, other) {
      for (const [key, value] of Object.entries(asMap(other))) writeMember(asMap(map), key, fromJson(value));
      return null;
    },
    getOrDefault: (map, key, fallback) => (hasKey(map, key) ? readMember(map, key) : fallback),
    containsKey: hasKey,
    keySet: (map) => Object.keys(asMap(map)),
    values: (map) => Object.values(asMap(map)),
    entrySet: (map) => Object.entries(asMap(map)).map(([key, value]) => ({ key, value })),
    getKey: (entry) => readMember(entry, 'key'),
    getValue: (entry) => readMember(entry, 'value'),
    add(list, first, second) {
      append(list, [toJson(second === undefined ? first : second)]);
      if (second !== undefined) asList(list).splice(indexIn(asList(list), first), 0, asList(list).pop());
      return true;
    },
    addAll: (list, items) => append(list, asList(items)),
    remove(target, key) {
      const old = readMember(target, key);
      if (Array.isArray(target)) target.splice(indexIn(target, key), 1);
      else delete asMap(target)[textOf(key)];
      return old;
    },
    removeIf: (list, test) =>
      removeWhere(
        list,
        values.expect(test, (it): it is Callable => typeof it === 'function', 'a function'),
      ),
    removeAll: (list, items) => removeWhere(list, (item) => indexOf(items, item) >= 0),
    clear(target) {
      if (Array.isArray(target)) target.length = 0;
      else for (const key of Object.keys(asMap(target))) delete asMap(target)[key];
      return null;
    },
    toLowerCase: (text) => asString(text).toLowerCase(),
    toUpperCase: (text) => asString(text).toUpperCase(),
    trim: (text) => asString(text).trim(),
    startsWith: (text, part) => asString(text).startsWith(asString(part)),
    endsWith: (text, part) => asString(text).endsWith(asString(part)),
    splitOnToken: (text, separator) => asString(text).split(asString(separator)),
    replace(text, from, to) {
      const pieces = asString(text).split(asString(from));
      return pieces.reduce((all, piece) => limited(all + asString(to) + piece));
    },
    substring(text, from, to = BigInt(sizeOf(text))) {
      const [start, end] = [asDouble(from), asDouble(to)];
      if (start < 0 || start > end || end > sizeOf(text))
        throw failure(`${values.describe(text)} has no part from ${start} to ${end}`);
      return asString(text).slice(start, end);
    },
    intValue: asWhole,
    longValue: asWhole,
    doubleValue: asDouble,
    floatValue: asDouble,
  }),
);
