/** Functions of numbers. Those of DOUBLEs follow IEEE 754: `sqrt(-1)` is NaN, not an error. */

import { BOOLEAN, DOUBLE, FLOAT, INTEGER, TINYINT, VARCHAR } from '@ordinaldb/columns';
import { F64, I32, OrdinalError, SQUARE_ROOT, U8 } from '@ordinaldb/runtime';
import { byKernel, type RowKernel } from './by-kernel.ts';
import { aliased, define, fixed, overloaded, takes } from './define.ts';
import { byClass, inPasses, mapping, type Pass, scaling } from './doubles.ts';
import { eachRow, writing } from './each-row.ts';
import type { Functions, ScalarFunction } from './function.ts';
import type { Text, TextWriter } from './text.ts';

const unary = (apply: (value: number) => number): ScalarFunction => fixed([DOUBLE], DOUBLE, eachRow(apply));
const binary = (apply: (left: number, right: number) => number): ScalarFunction =>
  fixed([DOUBLE, DOUBLE], DOUBLE, eachRow(apply));
/** Whether it holds of zero, of a finite number, of an infinity and of NaN, whatever their signs. */
const test = (...holds: number[]): ScalarFunction => fixed([DOUBLE], BOOLEAN, byClass(U8, ...holds, ...holds));

function inKernel(kernel: RowKernel, apply: (value: number) => number): ScalarFunction {
  return fixed([DOUBLE], DOUBLE, byKernel([F64], F64, kernel, eachRow(apply)));
}

const logarithm = (base: number, apply: (value: number) => number): ScalarFunction =>
  inKernel(({ kernels }, [values], ...rows) => kernels.logarithms(values, ...rows, base), apply);

const inOnePass = (pass: Pass): ScalarFunction => fixed([DOUBLE], DOUBLE, inPasses([pass]));

function power(base: number, exponent: number): number {
  if (exponent === 2) return base * base;
  // C's `pow`, unlike JavaScript's, gives 1 for these whatever the exponent.
  return base === 1 || (base === -1 && Math.abs(exponent) === Infinity) ? 1 : base ** exponent;
}

const FACTORIALS = new Float64Array(171).fill(1);
for (let count = 2; count < FACTORIALS.length; count++) FACTORIALS[count] = count * FACTORIALS[count - 1];

/** From here on, Stirling's series is good to the last digit. */
const STIRLING_FROM = 12;

/** What Stirling's series adds to `ln(sqrt(2 pi) x^(x - 1/2) e^-x)`. */
function stirlingRest(x: number): number {
  const y = 1 / (x * x);
  return (1 / 12 - y * (1 / 360 - y * (1 / 1260 - y * (1 / 1680 - y * (1 / 1188 - y * (691 / 360360)))))) / x;
}

/** `sin(pi x)`, without the error that a large `x` would bring. */
const sinPi = (x: number): number => Math.sin(Math.PI * (x - Math.round(x))) * (Math.round(x) % 2 === 0 ? 1 : -1);

function gamma(value: number): number {
  if (Number.isInteger(value) && value <= FACTORIALS.length)
    return value > 0 ? FACTORIALS[value - 1] : value === 0 ? 1 / value : Number.NaN;
  if (value < 0) return Math.PI / (sinPi(value) * gamma(1 - value));
  if (value > 172) return Infinity;
  let x = value;
  let divisor = 1;
  for (; x < STIRLING_FROM; x++) divisor *= x;
  const root = x ** (x / 2 - 0.25);
  return (root * Math.exp(stirlingRest(x) - x) * root * Math.sqrt(2 * Math.PI)) / divisor;
}

function logGamma(value: number): number {
  if (Math.abs(value) === Infinity) return Infinity;
  if (value < 0) return Math.log(Math.PI / Math.abs(sinPi(value))) - logGamma(1 - value);
  if (Number.isInteger(value) && value < STIRLING_FROM) return Math.log(Math.abs(gamma(value)));
  let x = value;
  let divisor = 1;
  for (; x < STIRLING_FROM; x++) divisor *= x;
  return (x - 0.5) * Math.log(x) - x + Math.log(Math.sqrt(2 * Math.PI) / divisor) + stirlingRest(x);
}

const DOUBLE_BITS = new Float64Array(1);
const WORDS = new Int32Array(DOUBLE_BITS.buffer);

function nextAfter(value: number, toward: number): number {
  if (Number.isNaN(value) || Number.isNaN(toward)) return Number.NaN;
  if (value === toward) return toward;
  if (value === 0) return Math.sign(toward) * Number.MIN_VALUE;
  DOUBLE_BITS[0] = value;
  const step = 2 * (+(toward > value) ^ +(value < 0)) - 1;
  WORDS[0] += step;
  if (WORDS[0] === step >> 1) WORDS[1] += step;
  return DOUBLE_BITS[0];
}

const FLOAT_BITS = new Float32Array(1);
const FLOAT_AS_INTEGER = new Int32Array(FLOAT_BITS.buffer);

function nextFloatAfter(value: number, toward: number): number {
  if (Number.isNaN(value) || Number.isNaN(toward) || value === toward) return nextAfter(value, toward);
  if (value === 0) return Math.sign(toward) * 2 ** -149;
  FLOAT_BITS[0] = value;
  FLOAT_AS_INTEGER[0] += toward > value === value > 0 ? 1 : -1;
  return FLOAT_BITS[0];
}

const EIGHTHS = ' ▏▎▍▌▋▊▉█';

/** A bar of `width` characters, as full as `value` is far from `least` to `most`. */
function bar(out: TextWriter, value: number, least: number, most: number, width = 80): Text {
  if (!(width >= 1 && width <= 1000)) throw new OrdinalError('BAD_VALUE', 'The width of a bar is from 1 to 1000.');
  const filled = !(value > least) ? 0 : value >= most ? width : (width * (value - least)) / (most - least);
  const eighths = Math.floor(8 * filled) || 0;
  for (let done = 0; done < eighths || done + 8 <= 8 * width; done += 8)
    out.appendCodePoint(EIGHTHS.charCodeAt(Math.max(0, Math.min(8, eighths - done))));
  return out;
}

/** Which of `count` equal buckets from `first` to `last` holds a value: 0 before them, and `count + 1` from `last` on. */
function widthBucket(value: number, first: number, last: number, count: number): number {
  if (count < 1 || count >= 2 ** 31 - 1)
    throw new OrdinalError('BAD_VALUE', `The count of width_bucket must be from 1 to 2147483646, not ${count}.`);
  if (first === last || !Number.isFinite((last - first) * count))
    throw new OrdinalError('BAD_VALUE', 'The bounds of width_bucket must differ, and be a finite distance apart.');
  if (first < last ? value < first : !(value <= first)) return 0;
  if (first < last ? !(value < last) : value <= last) return count + 1;
  // Dividing last keeps a whole number at an edge from falling into the bucket before.
  return Math.min(count, Math.floor(((value - first) * count) / (last - first)) + 1);
}

export const MATHS: Functions = {
  sign: fixed([DOUBLE], TINYINT, byClass(I32, 0, 1, 1, 0, 0, -1, -1, 0)),
  pow: aliased(
    ['power'],
    fixed(
      [DOUBLE, DOUBLE],
      DOUBLE,
      byKernel(
        [F64, F64],
        F64,
        ({ kernels }, [bases, exponents], ...rows) => kernels.powers(bases, exponents, ...rows),
        eachRow(power),
      ),
    ),
  ),
  sqrt: inOnePass(mapping(SQUARE_ROOT)),
  cbrt: unary(Math.cbrt),
  exp: inKernel(({ kernels }, [values], ...rows) => kernels.exponentials(values, ...rows), Math.exp),
  ln: logarithm(0, Math.log),
  log: overloaded(
    logarithm(10, Math.log10),
    binary((base, value) => Math.log10(value) / Math.log10(base)),
  ),
  log2: logarithm(2, Math.log2),
  log10: logarithm(10, Math.log10),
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
  degrees: inOnePass(scaling(180 / Math.PI)),
  radians: inOnePass(scaling(Math.PI / 180)),
  even: unary((value) => 2 * (value < 0 ? Math.floor(value / 2) : Math.ceil(value / 2))),
  gamma: inKernel(({ kernels }, [values], ...rows) => kernels.gammas(values, ...rows, false), gamma),
  lgamma: inKernel(({ kernels }, [values], ...rows) => kernels.gammas(values, ...rows, true), logGamma),
  nextafter: overloaded(
    define(
      (args) =>
        args.length === 2 && args.every(({ type }) => type.kind === 'float')
          ? { parameters: [FLOAT, FLOAT], returns: FLOAT }
          : undefined,
      eachRow(nextFloatAfter),
    ),
    binary(nextAfter),
  ),
  fdiv: binary((value, divisor) => Math.floor(value / divisor)),
  fmod: binary((value, divisor) => value - divisor * Math.floor(value / divisor)),
  signbit: fixed([DOUBLE], BOOLEAN, byClass(U8, 0, 0, 0, 0, 1, 1, 1, 0)),
  bar: define(takes([DOUBLE, DOUBLE, DOUBLE, DOUBLE], VARCHAR, 3), writing(bar)),
  width_bucket: fixed([DOUBLE, DOUBLE, DOUBLE, INTEGER], INTEGER, eachRow(widthBucket)),
  pi: fixed(
    [],
    DOUBLE,
    eachRow(() => Math.PI),
  ),
  isnan: test(0, 0, 0, 1),
  isinf: test(0, 0, 1, 0),
  isfinite: test(1, 1, 0, 0),
  random: fixed([], DOUBLE, eachRow(Math.random), { volatile: true }),
};
