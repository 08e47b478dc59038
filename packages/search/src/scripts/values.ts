/**
 * A script's values and operators, by Java's rules: 7 / 2 is 3, and 7.0 / 2 is 3.5.
 *
 * Lists and maps are the JSON that they came from, and change in place. A number that leaves one becomes a `bigint` if
 * it was written whole and a `number` if not, and goes back in a form that keeps that difference.
 */

import { isDeepStrictEqual } from 'node:util';
import { OrdinalError } from '@ordinaldb/runtime';
import { isRecord, ownMember, quote, setMember } from '../request/json.ts';
import { Numeral } from '../request/json-text.ts';
import { javaDouble } from '../response/numbers.ts';
import { BITS, REAL_TYPES, WHOLE_TYPES } from './syntax.ts';

const LONGEST_TEXT = 2 ** 24;

export const failure = (message: string): OrdinalError => new OrdinalError('BAD_VALUE', message);

export function fromJson(value: unknown): unknown {
  if (value instanceof Numeral) return Number(value.text);
  return Number.isSafeInteger(value) ? BigInt(value as number) : (value ?? null);
}

export function toJson(value: unknown): unknown {
  if (typeof value === 'bigint') return Number.isSafeInteger(Number(value)) ? Number(value) : value;
  if (typeof value === 'function') throw failure('a function cannot be stored');
  if (typeof value !== 'number') return value;
  if (!Number.isFinite(value)) return String(value);
  return Number.isInteger(value) ? new Numeral(javaDouble(value)) : value;
}

export const isNumber = (value: unknown): value is number | bigint =>
  typeof value === 'number' || typeof value === 'bigint';

export function describe(value: unknown): string {
  if (typeof value === 'string') return quote(value);
  return Array.isArray(value)
    ? 'a list'
    : isRecord(value)
      ? 'a map'
      : typeof value === 'function'
        ? 'a function'
        : String(value);
}

export function expect<Wanted>(value: unknown, test: (value: unknown) => value is Wanted, what: string): Wanted {
  if (!test(value)) throw failure(`expected ${what}, but found ${describe(value)}`);
  return value;
}

export const asDouble = (value: unknown): number => Number(expect(value, isNumber, 'a number'));
export const asBoolean = (value: unknown): boolean => expect(value, (it) => typeof it === 'boolean', 'true or false');
export const asString = (value: unknown): string => expect(value, (it) => typeof it === 'string', 'a string');
export const asList = (value: unknown): unknown[] => expect(value, Array.isArray, 'a list');
export const asMap = (value: unknown): Record<string, unknown> => expect(value, isRecord, 'a map');

export function asWhole(value: unknown): bigint {
  if (typeof value === 'bigint') return value;
  const double = asDouble(value);
  return BigInt(Math.trunc(Math.max(-(2 ** 63), Math.min(double || 0, 2 ** 63 - 1024))));
}

export function limited(text: string): string {
  if (text.length > LONGEST_TEXT) throw failure(`a string is longer than the limit of ${LONGEST_TEXT} characters`);
  return text;
}

export function textOf(value: unknown): string {
  if (typeof value === 'number') return Number.isFinite(value) ? javaDouble(value) : String(value);
  if (Array.isArray(value)) return limited(`[${value.map((item) => textOf(fromJson(item))).join(', ')}]`);
  if (!isRecord(value)) return String(value);
  return limited(
    `{${Object.entries(value)
      .map(([key, item]) => `${key}=${textOf(fromJson(item))}`)
      .join(', ')}}`,
  );
}

export const equals = (left: unknown, right: unknown): boolean =>
  isNumber(left) && isNumber(right) ? left <= right && left >= right : isDeepStrictEqual(left, right);

export function converted(value: unknown, type: string): unknown {
  if (value === null) return null;
  if (WHOLE_TYPES.includes(type)) return asWhole(value);
  return REAL_TYPES.includes(type) ? asDouble(value) : value;
}

/** What `+=` and its kin store: the result, cast to the declared type or else to that of the old value. */
export function castBack(result: unknown, old: unknown, type: string): unknown {
  if (typeof old !== 'bigint' || !isNumber(result)) return result;
  const bits = BITS[type];
  if (!bits) return asWhole(result);
  // Java stops a double at the ends of an int, and only then drops bits.
  const whole = typeof result === 'bigint' ? result : asWhole(Math.max(-(2 ** 31), Math.min(result, 2 ** 31 - 1)));
  return BigInt.asIntN(bits, whole);
}

export function isInstance(value: unknown, type: string): boolean {
  if (WHOLE_TYPES.includes(type) || REAL_TYPES.includes(type))
    return typeof value === (WHOLE_TYPES.includes(type) ? 'bigint' : 'number');
  if (type === 'String' || type === 'Boolean') return typeof value === type.toLowerCase();
  if (type.endsWith('Map')) return isRecord(value);
  if (type.endsWith('List') || type === 'Collection') return Array.isArray(value);
  return type === 'Number' ? isNumber(value) : value !== null;
}

/** Each is written once, and serves two `bigint`s as it does two `number`s. */
const OF_NUMBERS: Readonly<Record<string, (left: number, right: number) => unknown>> = {
  '+': (left, right) => left + right,
  '-': (left, right) => left - right,
  '*': (left, right) => left * right,
  '/': (left, right) => left / right,
  '%': (left, right) => left % right,
  '<': (left, right) => left < right,
  '<=': (left, right) => left <= right,
  '>': (left, right) => left > right,
  '>=': (left, right) => left >= right,
};

export function operate(operator: string, left: unknown, right: unknown): unknown {
  if (operator === '==' || operator === '!=') return equals(left, right) === (operator === '==');
  if (operator === '+' && (typeof left === 'string' || typeof right === 'string'))
    return limited(textOf(left) + textOf(right));
  const apply = OF_NUMBERS[operator];
  if (typeof left !== 'bigint' || typeof right !== 'bigint') return apply(asDouble(left), asDouble(right));
  if (right === 0n && '/%'.includes(operator)) throw failure('a whole number is divided by zero');
  const result = apply(left as never, right as never);
  return typeof result === 'bigint' ? BigInt.asIntN(64, result) : result;
}

/** A negative index counts from the end. */
export function indexIn({ length }: readonly unknown[], key: unknown): number {
  const index = Number(expect(key, (it) => typeof it === 'bigint', 'a whole number'));
  if (index < -length || index >= length) throw failure(`a list of ${length} items has no item ${index}`);
  return index < 0 ? index + length : index;
}

export function readMember(target: unknown, key: unknown): unknown {
  if (Array.isArray(target)) return key === 'length' ? BigInt(target.length) : fromJson(target[indexIn(target, key)]);
  if (!isRecord(target)) throw failure(`cannot read ${describe(key)} of ${describe(target)}`);
  return fromJson(ownMember(target, textOf(key)));
}

export function writeMember(target: unknown, key: unknown, value: unknown): void {
  if (Array.isArray(target)) target[indexIn(target, key)] = toJson(value);
  else if (isRecord(target)) setMember(target, textOf(key), toJson(value));
  else throw failure(`cannot set ${describe(key)} of ${describe(target)}`);
}
