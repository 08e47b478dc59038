/** Functions of whole numbers, and whole numbers as text. */

import {
  BIGINT,
  exactRange,
  flatten,
  INTEGER,
  isInteger,
  lesser,
  narrow,
  parseDecimal,
  TINYINT,
  VARCHAR,
} from '@ordinaldb/columns';
import { I64, OrdinalError, SPAN, U8 } from '@ordinaldb/runtime';
import { boundsOf } from '@ordinaldb/storage';
import { HUGE_INTEGER } from '../coercion.ts';
import { inLane, numericType, onBigints } from './arithmetic.ts';
import { boxed, fitting } from './boxed.ts';
import { byKernel, UNREAD } from './by-kernel.ts';
import { aliased, constantOf, define, fixed, overloaded, perCall, takes } from './define.ts';
import { eachRow, writing } from './each-row.ts';
import type { Functions, Implementation, ScalarFunction } from './function.ts';
import type { Text, TextWriter } from './text.ts';

const sizeOf = (value: bigint): bigint => (value < 0n ? -value : value);
const bigDivisorOf = (a: bigint, b: bigint): bigint => (b === 0n ? sizeOf(a) : bigDivisorOf(b, a % b));

function ofFactors(wantsMultiple: boolean, exact: Implementation): ScalarFunction {
  const implement = inLane(
    I64,
    ({ kernels }, left, right, length, out) => kernels.commonFactors(left, right, length, wantsMultiple, out),
    exact,
  );
  return overloaded(
    fixed([BIGINT, BIGINT], BIGINT, implement),
    fixed([HUGE_INTEGER, HUGE_INTEGER], HUGE_INTEGER, implement),
  );
}

/** 18! is the last that a double holds, and 34! the first past 38 digits. */
const SMALL_FACTORIALS = Float64Array.from({ length: 19 }, (_, count) => Number(factorial(BigInt(count))));

function factorial(count: bigint): bigint {
  if (count < 0n) throw new OrdinalError('BAD_VALUE', `${count} has no factorial.`);
  let product = 1n;
  for (let factor = 2n; factor <= count && factor <= 34n; factor++) product *= factor;
  return product;
}

/** It stops once the result is past 38 digits. */
function binomial(count: bigint, chosen: bigint): bigint {
  if (count < 0n || chosen < 0n) throw new OrdinalError('BAD_VALUE', `binom takes no negative number.`);
  let ways = chosen > count ? 0n : 1n;
  for (let step = 0n; step < lesser(chosen, count - chosen) && ways < 10n ** 38n; step++)
    ways = (ways * (count - step)) / (step + 1n);
  return ways;
}

function smallBinomial(count: number, chosen: number): number | undefined {
  if (count < 0 || chosen < 0 || count > 50) return undefined;
  let ways = +(chosen <= count);
  for (let step = 0; step < Math.min(chosen, count - chosen); step++) ways = (ways * (count - step)) / (step + 1);
  return ways;
}

const bitCount = perCall(({ args }) => {
  const bits = exactRange(args[0].type)[1].toString(2).length + 1;
  return byKernel([I64], U8, ({ kernels }, [values], count, out) => kernels.countOnes(values, count, bits, out));
});

/** The digits of BIGINTs, as if they had no sign. */
export const unsignedInBase = (base: number, width = 1): Implementation =>
  byKernel([I64, UNREAD, UNREAD], SPAN, (space, [values], count, out) =>
    space.kernels.formatInBase(values, count, out, space.allocate(64 * count), base, width),
  );

const toBase: Implementation = (call) => {
  const general = writing(
    appendInBase,
    boxed(() => inBase),
  )(call);
  const [base, width = 1] = call.args.slice(1).map((arg) => Number(constantOf(arg) ?? Number.NaN));
  if (!(base >= 2 && base <= 36 && width >= 0 && width <= 64)) return general;
  const quick = unsignedInBase(base, width)(call);
  return (space, args, length) => {
    const values = flatten(space, args[0]);
    return (boundsOf(space, narrow(space, values))[0] < 0n ? general : quick)(
      space,
      [values, ...args.slice(1)],
      length,
    );
  };
};

const DIGITS = Buffer.from('0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ');

function appendInBase(out: TextWriter, value: number, base: number, width = 1): Text | undefined {
  if (value < 0 || base < 2 || base > 36 || width < 0 || width > 64) return undefined;
  let length = 1;
  for (let bound = base; bound <= value; bound *= base) length++;
  length = Math.max(length, width);
  out.reserve(length);
  const { bytes, end } = out;
  for (let at = end + length - 1, rest = value; at >= end; at--) {
    const higher = Math.floor(rest / base);
    bytes[at] = DIGITS[rest - higher * base];
    rest = higher;
  }
  return out.narrow(out.start, end + length);
}

function inBase(value: bigint, base: number, width = 1): string {
  if (value < 0n || base < 2 || base > 36 || width < 0 || width > 64)
    throw new OrdinalError(
      'BAD_VALUE',
      'to_base takes a number that is not negative, a base from 2 to 36, and a width from 0 to 64.',
    );
  return value.toString(base).toUpperCase().padStart(width, '0');
}

function appendBits(out: TextWriter, { start, byteLength }: Text): Text {
  out.reserve(8 * byteLength);
  out.kernels.encodeBits(start, byteLength, out.end);
  return out.narrow(out.start, out.end + 8 * byteLength);
}

/** `1.4 KiB`: tenths are cut off, not rounded. */
function readableSize(factor: number, units: readonly string[]): ScalarFunction {
  return fixed(
    [BIGINT],
    VARCHAR,
    writing((out: TextWriter, value: number) => {
      if (value < 0) out.appendString('-');
      let size = Math.abs(value);
      if (size < factor) return out.appendDigits(size).appendString(size === 1 ? ' byte' : ' bytes');
      let unit = 0;
      for (; size >= factor * factor && unit < units.length - 1; unit++) size = Math.floor(size / factor);
      const whole = Math.floor(size / factor);
      return out
        .appendDigits(whole)
        .appendString('.')
        .appendDigits(Math.floor(((size - whole * factor) * 10) / factor))
        .appendString(units[unit]);
    }),
  );
}

/** Reads `1.5 KiB`, `2GB` or `3 bytes`. A part of a byte is cut off. */
function parseSize(text: string): bigint {
  const match = /^\s*(\d{1,19}(?:\.\d{1,19})?)\s*(?:([kmgtp])(i?)b|b|bytes?)\s*$/i.exec(text);
  if (!match)
    throw new OrdinalError('BAD_VALUE', `Cannot read '${text.slice(0, 60)}' as a size, such as 1.5 KiB or 2 GB.`);
  const [, amount, prefix, isBinary] = match;
  const unit = (isBinary ? 1024n : 1000n) ** BigInt(prefix ? 1 + 'kmgtp'.indexOf(prefix.toLowerCase()) : 0);
  return fitting(BIGINT, 'parse_formatted_bytes')(((parseDecimal(amount, 19) as bigint) * unit) / 10n ** 19n) as bigint;
}

export const INTEGERS: Functions = {
  gcd: aliased(['greatest_common_divisor'], ofFactors(false, onBigints('gcd', bigDivisorOf))),
  lcm: aliased(
    ['least_common_multiple'],
    ofFactors(
      true,
      onBigints('lcm', (a, b) => (a === 0n ? 0n : sizeOf(a * b) / bigDivisorOf(a, b))),
    ),
  ),
  factorial: fixed(
    [INTEGER],
    HUGE_INTEGER,
    eachRow((count: number) => SMALL_FACTORIALS[count], onBigints('factorial', factorial)),
  ),
  binom: fixed([INTEGER, INTEGER], HUGE_INTEGER, eachRow(smallBinomial, onBigints('binom', binomial))),
  bit_count: define((args) => {
    const type = numericType(args, 1);
    return type && isInteger(type) ? { parameters: [type], returns: TINYINT } : undefined;
  }, bitCount),
  to_base: define(takes([BIGINT, INTEGER, INTEGER], VARCHAR, 2), toBase),
  bin: aliased(
    ['to_binary'],
    overloaded(fixed([VARCHAR], VARCHAR, writing(appendBits)), fixed([BIGINT], VARCHAR, unsignedInBase(2))),
  ),
  format_bytes: aliased(['formatreadablesize'], readableSize(1024, [' KiB', ' MiB', ' GiB', ' TiB', ' PiB'])),
  parse_formatted_bytes: fixed(
    [VARCHAR],
    BIGINT,
    boxed(() => parseSize),
  ),
  formatreadabledecimalsize: readableSize(1000, [' kB', ' MB', ' GB', ' TB', ' PB']),
};
