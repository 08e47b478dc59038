/** Functions of numbers. Those of DOUBLEs follow IEEE 754: `sqrt(-1)` is NaN, not an error. */

import {
  BOOLEAN,
  type DataType,
  DOUBLE,
  decimal,
  floorDivide,
  INTEGER,
  isFloating,
  isInteger,
  MAX_PRECISION,
  shiftDecimal,
  TINYINT,
} from '@ordinaldb/columns';
import { OrdinalError } from '@ordinaldb/runtime';
import type { Expression } from '../../plan/expression.ts';
import { asDecimal, coercesTo } from '../coercion.ts';
import { arithmetic, numbers, numericType } from './arithmetic.ts';
import { define, type Functions, fitting, overloaded, simple, takes } from './define.ts';
import type { ScalarFunction, Signature } from './function.ts';

const unary = (apply: (value: number) => number): ScalarFunction => simple([DOUBLE], DOUBLE, apply);
const binary = (apply: (left: number, right: number) => number): ScalarFunction =>
  simple([DOUBLE, DOUBLE], DOUBLE, apply);

/** A way to drop digits, from a double and from an unscaled decimal. */
interface Rounding {
  readonly floating: (value: number) => number;
  readonly exact: (unscaled: bigint, droppedDigits: number) => bigint;
}

const tenTo = (power: number): bigint => 10n ** BigInt(power);

const HALF_AWAY: Rounding = {
  floating: (value) => Math.sign(value) * Math.round(Math.abs(value)),
  exact: (unscaled, digits) => shiftDecimal(unscaled, -digits),
};
const TO_ZERO: Rounding = { floating: Math.trunc, exact: (unscaled, digits) => unscaled / tenTo(digits) };
const DOWN: Rounding = { floating: Math.floor, exact: (unscaled, digits) => floorDivide(unscaled, tenTo(digits)) };
const UP: Rounding = { floating: Math.ceil, exact: (unscaled, digits) => -floorDivide(-unscaled, tenTo(digits)) };

/** A DECIMAL loses the digits that are rounded off, so their number must be known beforehand. */
function roundedType(type: DataType, digits: Expression | undefined): DataType {
  if (type.kind !== 'decimal') return type;
  if (digits && digits.kind !== 'constant') {
    throw new OrdinalError('UNSUPPORTED', 'A DECIMAL can be rounded only to a constant number of digits.');
  }
  return decimal(type.precision, Math.max(0, Math.min(type.scale, Number(digits?.value ?? 0))));
}

function resolveRounding(args: readonly Expression[]): Signature | undefined {
  const type = numericType(args.slice(0, 1), 1);
  const digits = args.at(1);
  if (!type || args.length > 2 || (digits && !isInteger(digits.type))) return undefined;
  return { parameters: digits ? [type, INTEGER] : [type], returns: roundedType(type, digits) };
}

/** `floor` and `ceil` take no digits, and make a DOUBLE of an integer. */
function resolveWhole(args: readonly Expression[]): Signature | undefined {
  if (args.length !== 1 || !coercesTo(args[0], DOUBLE)) return undefined;
  return isInteger(args[0].type) ? { parameters: [DOUBLE], returns: DOUBLE } : resolveRounding(args);
}

function roundDouble(value: number, digits: number, round: Rounding['floating']): number {
  const unit = Number(`1e${Math.abs(digits)}`);
  const rounded = digits < 0 ? round(value / unit) * unit : round(value * unit) / unit;
  if (Number.isFinite(rounded)) return rounded;
  return digits < 0 ? 0 : value;
}

function rounding(resolve: ScalarFunction['resolve'], { floating, exact }: Rounding): ScalarFunction {
  return define(resolve, ({ type, args }) => {
    if (isFloating(type)) {
      const narrow = type.kind === 'float' ? Math.fround : Number;
      return (value: number, digits = 0) =>
        narrow(digits === 0 ? floating(value) : roundDouble(value, digits, floating));
    }
    const fit = fitting(type, 'rounding');
    const { scale } = asDecimal(args[0].type);
    return (value: number | bigint, digits = 0) => {
      if (digits >= scale) return value;
      if (digits < -MAX_PRECISION) return fit(0);
      return fit(exact(BigInt(value), scale - digits) * tenTo(Math.max(0, -digits)));
    };
  });
}

// C's `pow`, unlike JavaScript's, gives 1 for these whatever the exponent.
const pow = binary((base, exponent) =>
  base === 1 || (base === -1 && Math.abs(exponent) === Infinity) ? 1 : base ** exponent,
);

export const MATHS: Functions = {
  abs: arithmetic('abs', numbers(1), (value) => (value <= 0 ? (value ? -value : 0) : value)),
  sign: simple([DOUBLE], TINYINT, (value: number) => Math.sign(value) || 0),
  round: rounding(resolveRounding, HALF_AWAY),
  trunc: rounding(resolveRounding, TO_ZERO),
  floor: rounding(resolveWhole, DOWN),
  ceil: rounding(resolveWhole, UP),
  pow,
  sqrt: unary(Math.sqrt),
  cbrt: unary(Math.cbrt),
  exp: unary(Math.exp),
  ln: unary(Math.log),
  log: overloaded(
    unary(Math.log10),
    binary((base, value) => Math.log10(value) / Math.log10(base)),
  ),
  log2: unary(Math.log2),
  log10: unary(Math.log10),
  sin: unary(Math.sin),
  cos: unary(Math.cos),
  tan: unary(Math.tan),
  asin: unary(Math.asin),
  acos: unary(Math.acos),
  atan: unary(Math.atan),
  atan2: binary(Math.atan2),
  degrees: unary((radians) => radians * (180 / Math.PI)),
  radians: unary((degrees) => degrees * (Math.PI / 180)),
  pi: simple([], DOUBLE, () => Math.PI),
  isnan: simple([DOUBLE], BOOLEAN, Number.isNaN),
  isinf: simple([DOUBLE], BOOLEAN, (value: number) => Math.abs(value) === Infinity),
  isfinite: simple([DOUBLE], BOOLEAN, Number.isFinite),
  random: define(takes([], DOUBLE), () => Math.random, { volatile: true }),
};
