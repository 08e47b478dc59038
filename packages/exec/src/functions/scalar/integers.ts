/** Functions of whole numbers, and whole numbers as text. */

import { BIGINT, exactRange, INTEGER, isInteger, TINYINT, VARCHAR } from '@ordinaldb/columns';
import { I64, OrdinalError } from '@ordinaldb/runtime';
import { HUGE_INTEGER } from '../coercion.ts';
import { inLane, numericType, onBigints } from './arithmetic.ts';
import { boxed } from './boxed.ts';
import { aliased, define, fixed, overloaded, perCall, takes } from './define.ts';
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

function onesOf(word: number): number {
  const pairs = word - ((word >>> 1) & 0x55555555);
  const nibbles = (pairs & 0x33333333) + ((pairs >>> 2) & 0x33333333);
  return Math.imul((nibbles + (nibbles >>> 4)) & 0x0f0f0f0f, 0x01010101) >>> 24;
}

const countOnes = (size: number): number => onesOf(size | 0) + onesOf((size / 2 ** 32) | 0);

const bitCount = perCall(({ args }) => {
  const bits = exactRange(args[0].type)[1].toString(2).length + 1;
  return eachRow(
    (value: number) => (value < 0 ? bits - countOnes(-1 - value) : countOnes(value)),
    onBigints('bit_count', (value) => BigInt(BigInt.asUintN(bits, value).toString(2).replaceAll('0', '').length)),
  );
});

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

/** The four digits of a number below 16, as the word that holds them. */
const bitsOf = (nibble: number): number => ((Math.imul(nibble, 0x08040201) >>> 3) & 0x01010101) | 0x30303030;

function appendBits(out: TextWriter, { bytes, start, end }: Text): Text {
  out.reserve(8 * (end - start));
  const { data } = out.space.heap;
  let to = out.end;
  for (let at = start; at < end; at++, to += 8) {
    data.setInt32(to, bitsOf(bytes[at] >> 4), true);
    data.setInt32(to + 4, bitsOf(bytes[at] & 15), true);
  }
  return out.narrow(out.start, to);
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
  bit_count: define((args) => {
    const type = numericType(args, 1);
    return type && isInteger(type) ? { parameters: [type], returns: TINYINT } : undefined;
  }, bitCount),
  to_base: define(
    takes([BIGINT, INTEGER, INTEGER], VARCHAR, 2),
    writing(
      appendInBase,
      boxed(() => inBase),
    ),
  ),
  bin: aliased(
    ['to_binary'],
    overloaded(
      fixed([VARCHAR], VARCHAR, writing(appendBits)),
      fixed(
        [BIGINT],
        VARCHAR,
        writing(
          (out: TextWriter, value: number) => appendInBase(out, value, 2),
          boxed(() => (value: bigint) => BigInt.asUintN(64, value).toString(2)),
        ),
      ),
    ),
  ),
  format_bytes: aliased(['formatreadablesize'], readableSize(1024, [' KiB', ' MiB', ' GiB', ' TiB', ' PiB'])),
  formatreadabledecimalsize: readableSize(1000, [' kB', ' MB', ' GB', ' TB', ' PB']),
};
