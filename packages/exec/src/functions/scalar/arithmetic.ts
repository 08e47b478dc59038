/** The arithmetic and bitwise operators. An exact type never wraps or rounds: it overflows with an error. */

import {
  type DataType,
  DOUBLE,
  decimal,
  FLOAT,
  isFloating,
  isInteger,
  isNumeric,
  MAX_PRECISION,
  sameType,
} from '@ordinaldb/columns';
import { OrdinalError } from '@ordinaldb/runtime';
import type { Expression } from '../../plan/expression.ts';
import { asDecimal, commonType, HUGE_INTEGER, isLiteral, spanningDecimal } from '../coercion.ts';
import { define, type Functions, fitting, simple } from './define.ts';
import type { ScalarFunction, Signature } from './function.ts';

/** The most digits that a 64-bit decimal has. */
const NARROW_PRECISION = 18;

/** The type in which `count` numbers meet. */
export function numericType(args: readonly Expression[], count: number): DataType | undefined {
  const type = commonType(args);
  return args.length === count && type && isNumeric(type) && args.every((arg) => arg.type.kind !== 'boolean')
    ? type
    : undefined;
}

function uniform(args: readonly Expression[], type: DataType | undefined): Signature | undefined {
  return type && { parameters: args.map(() => type), returns: type };
}

/** Resolves to one numeric type for all of `count` arguments and the result. */
export function numbers(count: number, allows: (type: DataType) => boolean = isNumeric): ScalarFunction['resolve'] {
  return (args) => {
    const type = numericType(args, count);
    return type && allows(type) ? uniform(args, type) : undefined;
  };
}

function resolveSum(args: readonly Expression[]): Signature | undefined {
  const type = numericType(args, 2);
  return uniform(args, type?.kind === 'decimal' ? spanningDecimal(type, type, 1) : type);
}

/** Scales add. As in DuckDB, the product of two 64-bit decimals stays one. */
function resolveProduct(args: readonly Expression[]): Signature | undefined {
  const type = numericType(args, 2);
  if (type?.kind !== 'decimal') return uniform(args, type);
  const [left, right] = args.map((arg) => (isLiteral(arg) && !isNumeric(arg.type) ? type : asDecimal(arg.type)));
  const scale = left.scale + right.scale;
  if (scale > MAX_PRECISION) {
    throw new OrdinalError(
      'OVERFLOW',
      `The product needs ${scale} digits after the point, and a DECIMAL has ${MAX_PRECISION}. Cast to DOUBLE or round first.`,
    );
  }
  const narrow = Math.max(left.precision, right.precision) <= NARROW_PRECISION && scale < NARROW_PRECISION;
  const precision = Math.min(left.precision + right.precision, narrow ? NARROW_PRECISION : MAX_PRECISION);
  return { parameters: [left, right], returns: decimal(precision, scale) };
}

/** `apply` is typed for numbers, and is given two bigints just as well. */
export function arithmetic(
  operation: string,
  resolve: ScalarFunction['resolve'],
  apply: (left: number, right: number) => number | bigint,
): ScalarFunction {
  return define(resolve, ({ type }) => {
    if (type.kind === 'double') return apply;
    if (type.kind === 'float') return (left: number, right: number) => Math.fround(apply(left, right) as number);
    const fit = fitting(type, operation);
    return (left: number, right: number) => fit(apply(left, right));
  });
}

function divisor<Exact extends number | bigint>(value: Exact): Exact {
  if (!value) throw new OrdinalError('BAD_VALUE', 'Division by zero.');
  return value;
}

const isWhole = (type: DataType): boolean => isInteger(type) || sameType(type, HUGE_INTEGER);

function onIntegers(operation: string, count: number, apply: (...operands: bigint[]) => bigint): ScalarFunction {
  return define(numbers(count, isWhole), ({ type }) => {
    const fit = fitting(type, operation);
    return (...operands: (number | bigint)[]) => fit(apply(...operands.map(BigInt)));
  });
}

const WIDEST_SHIFT = 128n;

function shiftLeft(value: bigint, places: bigint): bigint {
  if (value < 0n || places < 0n) throw new OrdinalError('OVERFLOW', `Cannot shift ${value} left by ${places}.`);
  return value << (places < WIDEST_SHIFT ? places : WIDEST_SHIFT);
}

const floatingModulo = arithmetic('modulo', numbers(2), (left, right) => left % right);
const exactModulo = arithmetic('modulo', numbers(2), (left, right) => left % divisor(right));

export const ARITHMETIC: Functions = {
  add: arithmetic('addition', resolveSum, (left, right) => left + right),
  subtract: arithmetic('subtraction', resolveSum, (left, right) => left - right),
  multiply: arithmetic('multiplication', resolveProduct, (left, right) => left * right),
  divide: simple([DOUBLE, DOUBLE], DOUBLE, (left: number, right: number) => left / right),
  divide_floats: arithmetic(
    'division',
    numbers(2, (type) => sameType(type, FLOAT)),
    (left, right) => left / right,
  ),
  divide_integers: onIntegers('division', 2, (left, right) => left / divisor(right)),
  modulo: define(numbers(2), (call) => (isFloating(call.type) ? floatingModulo : exactModulo).implement(call)),
  negate: arithmetic('negation', numbers(1), (value) => -value),
  /** The same digits with the point elsewhere: the second argument gives only the type. */
  with_scale: define(
    (args) =>
      args.length === 2 && args.every(({ type }) => type.kind === 'decimal')
        ? { parameters: args.map(({ type }) => type), returns: args[1].type }
        : undefined,
    ({ type }) => {
      const fit = fitting(type, 'rescaling');
      return (unscaled: bigint | null) => (unscaled === null ? null : fit(unscaled));
    },
    { takesNulls: true },
  ),
  bitwise_and: onIntegers('&', 2, (left, right) => left & right),
  bitwise_or: onIntegers('|', 2, (left, right) => left | right),
  bitwise_not: onIntegers('~', 1, (value) => ~value),
  xor: onIntegers('xor', 2, (left, right) => left ^ right),
  shift_left: onIntegers('<<', 2, shiftLeft),
  shift_right: define(numbers(2, isInteger), ({ type }) => {
    const fit = fitting(type, '>>');
    const bits = { tinyint: 8, smallint: 16, integer: 32 }[type.kind as string] ?? 64;
    return (value: number | bigint, places: number | bigint) =>
      fit(places < 0 || places >= bits ? 0 : BigInt(value) >> BigInt(places));
  }),
};
