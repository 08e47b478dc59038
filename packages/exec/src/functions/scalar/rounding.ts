/** `round`, `trunc`, `floor` and their kin. A DECIMAL loses the digits that are rounded off, and other types stay as they are. */

import {
  type DataType,
  DOUBLE,
  decimal,
  flatten,
  floorDivide,
  INTEGER,
  isFloating,
  isInteger,
  MAX_PRECISION,
  shiftDecimal,
} from '@ordinaldb/columns';
import { DOWN, HALF_AWAY, HALF_EVEN, OrdinalError, TO_ZERO, UP } from '@ordinaldb/runtime';
import type { Expression } from '../../plan/expression.ts';
import { asDecimal, coercesTo } from '../coercion.ts';
import { numericType, onBigints } from './arithmetic.ts';
import { aliased, constantOf, define, perCall } from './define.ts';
import { inPasses, mapping, scaling } from './doubles.ts';
import { eachRow } from './each-row.ts';
import type { Functions, Implementation, Resolver, ScalarFunction, Signature } from './function.ts';
import { roundingWide } from './wide.ts';

const POWERS_OF_TEN = Float64Array.from({ length: 310 }, (_, power) => Number(`1e${power}`));

/** The nearest double, which is exact up to 10^22. */
export const tenTo = (power: number): number => POWERS_OF_TEN[Math.min(power, 309)];

/** Adding and taking away this much leaves the nearest whole number, or at a tie the even one. */
const NO_FRACTION = 2 ** 52;

export function roundHalfEven(value: number): number {
  const size = Math.abs(value);
  if (!(size < NO_FRACTION) || value === 0) return value;
  return (value < 0 ? -1 : 1) * (size + NO_FRACTION - NO_FRACTION);
}

/** The double just under a half, so that adding it carries nothing smaller than a half over. */
const NEARLY_HALF = 0.49999999999999994;

function toWhole(value: number, mode: number): number {
  if (mode === HALF_AWAY) return Math.trunc(value > 0 ? value + NEARLY_HALF : value < 0 ? value - NEARLY_HALF : value);
  if (mode === HALF_EVEN) return roundHalfEven(value);
  return mode === TO_ZERO ? Math.trunc(value) : mode === DOWN ? Math.floor(value) : Math.ceil(value);
}

function roundDouble(value: number, digits: number, mode: number): number {
  const unit = tenTo(Math.abs(digits));
  const rounded = digits < 0 ? toWhole(value / unit, mode) * unit : toWhole(value * unit, mode) / unit;
  if (Number.isFinite(rounded)) return rounded;
  return digits < 0 && Number.isFinite(value) ? 0 : value;
}

/** The quotient of an integer within 2^53 and a power of ten, made whole. No step of it rounds. */
function divideRounding(value: number, unit: number, mode: number): number {
  if (mode === DOWN) return Math.floor(value / unit);
  if (mode === UP) return Math.ceil(value / unit);
  const quotient = Math.trunc(value / unit);
  if (mode === TO_ZERO) return quotient;
  const twiceRest = 2 * Math.abs(value - quotient * unit);
  const goesAway = mode === HALF_EVEN && twiceRest === unit ? quotient % 2 !== 0 : twiceRest >= unit;
  return quotient + +goesAway * (value < 0 ? -1 : 1);
}

function dropDigits(unscaled: bigint, count: number, mode: number): bigint {
  const unit = 10n ** BigInt(count);
  if (mode === DOWN) return floorDivide(unscaled, unit);
  if (mode === UP) return -floorDivide(-unscaled, unit);
  const quotient = unscaled / unit;
  const isEvenTie = mode === HALF_EVEN && (2n * unscaled) % unit === 0n && quotient % 2n === 0n;
  return mode === TO_ZERO || isEvenTie ? quotient : shiftDecimal(unscaled, -count);
}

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
  if (!type || args.length > 2 || (digits && !isInteger(digits.type) && !coercesTo(digits, INTEGER))) return undefined;
  return { parameters: digits ? [type, INTEGER] : [type], returns: roundedType(type, digits) };
}

/** `floor` and `ceil` take no digits, and make a DOUBLE of an integer. */
function resolveWhole(args: readonly Expression[]): Signature | undefined {
  if (args.length !== 1 || !coercesTo(args[0], DOUBLE)) return undefined;
  return isInteger(args[0].type) ? { parameters: [DOUBLE], returns: DOUBLE } : resolveRounding(args);
}

/** `dropped` is given if so many digits of a DECIMAL go in every row, and no zeros take their places. */
function byRow(mode: number, dropped?: number): Implementation {
  return perCall(({ type, args }) => {
    if (isFloating(type)) {
      return eachRow((value: number, digits = 0) =>
        digits === 0 ? toWhole(value, mode) : roundDouble(value, digits, mode),
      );
    }
    const { scale } = asDecimal(args[0].type);
    const exact = onBigints('rounding', (value, digits = 0n) => {
      if (digits >= scale) return value;
      if (digits < -MAX_PRECISION) return 0n;
      return dropDigits(value, scale - Number(digits), mode) * 10n ** (digits < 0n ? -digits : 0n);
    });
    if (dropped) return roundingWide(dropped, mode, exact);
    return eachRow(
      (value: number, digits = 0) =>
        digits >= scale ? value : divideRounding(value, tenTo(scale - digits), mode) * tenTo(Math.max(0, -digits)),
      exact,
    );
  });
}

function rounding(resolve: Resolver, mode: number): ScalarFunction {
  const implement = perCall(({ type, args }) => {
    const digits = args.length === 1 ? 0 : constantOf(args[1]);
    if (typeof digits !== 'number' || digits < 0 || (digits > 0 && type.kind === 'float')) return byRow(mode);
    if (!isFloating(type)) {
      const dropped = asDecimal(args[0].type).scale - digits;
      return dropped > 0
        ? inPasses([scaling(1, tenTo(dropped)), mapping(mode)], byRow(mode, dropped))
        : () =>
            (space, [values]) =>
              flatten(space, values);
    }
    const unit = tenTo(digits);
    return inPasses(
      digits === 0 ? [mapping(mode)] : [scaling(unit), mapping(mode, true), scaling(1, unit)],
      byRow(mode),
    );
  });
  return define(resolve, implement, {
    bounds: ({ args }) => (args.length === 1 || args[1].kind === 'constant' ? { isMonotonic: true } : undefined),
  });
}

export const ROUNDING: Functions = {
  round: rounding(resolveRounding, HALF_AWAY),
  round_even: aliased(['roundbankers'], rounding(resolveRounding, HALF_EVEN)),
  trunc: rounding(resolveRounding, TO_ZERO),
  floor: rounding(resolveWhole, DOWN),
  ceil: aliased(['ceiling'], rounding(resolveWhole, UP)),
};
