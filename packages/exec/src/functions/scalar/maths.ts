/** Functions of numbers. Those of DOUBLEs follow IEEE 754: `sqrt(-1)` is NaN, not an error. */

import { BOOLEAN, DOUBLE, TINYINT } from '@ordinaldb/columns';
import { aliased, fixed, overloaded } from './define.ts';
import { eachRow } from './each-row.ts';
import type { Functions, ScalarFunction } from './function.ts';

const unary = (apply: (value: number) => number): ScalarFunction => fixed([DOUBLE], DOUBLE, eachRow(apply));
const binary = (apply: (left: number, right: number) => number): ScalarFunction =>
  fixed([DOUBLE, DOUBLE], DOUBLE, eachRow(apply));
const test = (holds: (value: number) => boolean): ScalarFunction => fixed([DOUBLE], BOOLEAN, eachRow(holds));

function power(base: number, exponent: number): number {
  if (exponent === 2) return base * base;
  // C's `pow`, unlike JavaScript's, gives 1 for these whatever the exponent.
  return base === 1 || (base === -1 && Math.abs(exponent) === Infinity) ? 1 : base ** exponent;
}

export const MATHS: Functions = {
  sign: fixed(
    [DOUBLE],
    TINYINT,
    eachRow((value: number) => +(value > 0) - +(value < 0)),
  ),
  pow: aliased(['power'], binary(power)),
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
  cot: unary((radians) => 1 / Math.tan(radians)),
  asin: unary(Math.asin),
  acos: unary(Math.acos),
  atan: unary(Math.atan),
  atan2: binary(Math.atan2),
  sinh: unary(Math.sinh),
  cosh: unary(Math.cosh),
  tanh: unary(Math.tanh),
  asinh: unary(Math.asinh),
  acosh: unary(Math.acosh),
  atanh: unary(Math.atanh),
  degrees: unary((radians) => radians * (180 / Math.PI)),
  radians: unary((degrees) => degrees * (Math.PI / 180)),
  pi: fixed(
    [],
    DOUBLE,
    eachRow(() => Math.PI),
  ),
  isnan: test(Number.isNaN),
  isinf: test((value) => Math.abs(value) === Infinity),
  isfinite: test(Number.isFinite),
  random: fixed([], DOUBLE, eachRow(Math.random), { volatile: true }),
};
