/** Constants, from SQL text and from JavaScript values. */

import {
  BIGINT,
  BLOB,
  BOOLEAN,
  blobOf,
  type DataType,
  DOUBLE,
  decimal,
  exactRange,
  INTEGER,
  JSON_TYPE,
  listOf,
  MAX_PRECISION,
  type Scalar,
  type ScalarType,
  stringifyJson,
  TIMESTAMPTZ,
  VARCHAR,
} from '@ordinaldb/columns';
import {
  type Constant,
  call,
  coerce,
  commonType,
  constant,
  type Expression,
  HUGE_INTEGER,
  isLiteral,
  isNullLiteral,
  literal,
  NULL,
  typeNames,
} from '@ordinaldb/exec';
import { OrdinalError } from '@ordinaldb/runtime';
import { MAX_ARGUMENTS } from '../limits.ts';

const WHOLE_TYPES = [INTEGER, BIGINT, HUGE_INTEGER].map((type) => [type, ...exactRange(type)] as const);

function wholeNumber(value: bigint): Constant | undefined {
  const [type] = WHOLE_TYPES.find(([, least, greatest]) => value >= least && value <= greatest) ?? [];
  return type && literal(type === INTEGER ? Number(value) : value, type);
}

/** A number is exact unless it has an exponent or more digits than a DECIMAL holds. */
export function numberLiteral(written: string): Constant {
  const text = written.replaceAll('_', '');
  const point = text.indexOf('.');
  const digitCount = text.length - Number(point >= 0) - Number(text[0] === '-');
  if (digitCount > MAX_PRECISION || /e/i.test(text)) return constant(Number(text), DOUBLE);
  if (point < 0) return wholeNumber(BigInt(text)) as Constant;
  return constant(BigInt(text.replace('.', '')), decimal(digitCount, text.length - point - 1));
}

/** The type that the values of a CASE, an array or the like all take. */
export function unify(values: readonly Expression[], what: string): DataType {
  const type = commonType(values);
  if (type) return type;
  const names = [...new Set(typeNames(values))].filter((name) => name !== 'NULL');
  throw new OrdinalError('TYPE_MISMATCH', `${what} cannot mix ${names.join(' and ')}. Add a CAST.`);
}

export function arrayOf(items: readonly Expression[]): Expression {
  if (items.some(({ type }) => type.kind === 'list'))
    throw new OrdinalError('UNSUPPORTED', 'An array of arrays is not supported.');
  const type = (items.length === 0 ? NULL.type : unify(items, 'An array')) as ScalarType;
  if (items.some(({ kind }) => kind !== 'constant')) {
    if (items.length <= MAX_ARGUMENTS) return call('list_value', items);
    throw new OrdinalError(
      'LIMIT_EXCEEDED',
      `An array of expressions has more than the limit of ${MAX_ARGUMENTS} items.`,
    );
  }
  const values = items.map((item) => (coerce(item, type) as Constant).value as Scalar | null);
  return (items.every(isLiteral) ? literal : constant)(values, listOf(type));
}

/** Whether the expression is NULL, `[]` or `[NULL]` as written, which give no hint of a type. */
export function isTypeless(expression: Expression): boolean {
  if (isNullLiteral(expression)) return true;
  return isLiteral(expression) && Array.isArray(expression.value) && expression.value.every((item) => item === null);
}

/** A parameter acts as its value would if it were written in the text. */
export function parameterLiteral(value: unknown, name: string): Expression {
  if (!Array.isArray(value)) return scalarParameter(value, name);
  return arrayOf(Array.from(value, (item) => scalarParameter(item, `An item of ${name.toLowerCase()}`)));
}

function scalarParameter(value: unknown, name: string): Constant {
  if (value === null) return NULL;
  if (typeof value === 'string') return literal(value.toWellFormed(), VARCHAR);
  if (typeof value === 'boolean') return constant(value, BOOLEAN);
  if (typeof value === 'number') {
    return Number.isSafeInteger(value) && !Object.is(value, -0)
      ? (wholeNumber(BigInt(value)) as Constant)
      : constant(value, DOUBLE);
  }
  if (typeof value === 'bigint') {
    const whole = wholeNumber(value);
    if (whole) return whole;
    throw new OrdinalError('OVERFLOW', `${name} has more than ${MAX_PRECISION} digits.`);
  }
  if (value instanceof Date) {
    if (Number.isNaN(value.getTime())) throw new OrdinalError('BAD_ARGUMENT', `${name} is an invalid Date.`);
    return constant(BigInt(value.getTime()) * 1000n, TIMESTAMPTZ);
  }
  if (value instanceof Uint8Array) return constant(blobOf(value), BLOB);
  if (typeof value === 'object' && [Object.prototype, null].includes(Object.getPrototypeOf(value))) {
    try {
      return constant(stringifyJson(value), JSON_TYPE);
    } catch (cause) {
      throw new OrdinalError('BAD_ARGUMENT', `${name} cannot be written as JSON: ${(cause as Error).message}`, {
        cause,
      });
    }
  }
  const found = value === undefined ? 'undefined' : `of the type ${Array.isArray(value) ? 'array' : typeof value}`;
  throw new OrdinalError(
    'BAD_ARGUMENT',
    `${name} is ${found}. Pass a number, bigint, string, boolean, Date, Uint8Array, plain object or null, or an array of those.`,
  );
}
