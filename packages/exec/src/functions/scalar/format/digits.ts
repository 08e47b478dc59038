/** The digits of a double, rounded as C rounds them: by its exact value, and at a tie to the even digit. */

import { tenTo } from '../rounding.ts';
import type { TextWriter } from '../text.ts';

/** `size` times 10^`places`, as the nearest integer. */
export function scaled(size: number, places: number): bigint {
  let [whole, twos] = [size, 0n];
  for (; !Number.isInteger(whole); twos += 32n) whole *= 2 ** 32;
  const numerator = BigInt(whole) * 10n ** BigInt(Math.max(0, places));
  const denominator = (10n ** BigInt(Math.max(0, -places))) << twos;
  const quotient = numerator / denominator;
  const twiceRest = 2n * (numerator % denominator);
  return twiceRest > denominator || (twiceRest === denominator && quotient % 2n === 1n) ? quotient + 1n : quotient;
}

/** Doubles decide, unless the product is large or so near a tie that its own rounding could matter. */
export function appendFixed(out: TextWriter, size: number, places: number): TextWriter {
  const unit = tenTo(places);
  const product = size * unit;
  const digits = Math.floor(product + 0.5);
  if (places <= 15 && product < 1e14 && 0.5 - Math.abs(digits - product) > product * 2 ** -52) {
    const whole = Math.floor(digits / unit);
    out.appendDigits(whole);
    return places === 0 ? out : out.appendString('.').appendDigits(digits - whole * unit, places);
  }
  const text = String(scaled(size, places)).padStart(places + 1, '0');
  return out.appendString(places === 0 ? text : `${text.slice(0, -places)}.${text.slice(-places)}`);
}

/** So many significant digits, and the power of ten of the first. */
function significant(size: number, count: number): { digits: string; exponent: number } {
  if (size === 0) return { digits: '0'.repeat(count), exponent: 0 };
  // The logarithm may be one too high, and rounding may carry into another digit.
  for (let exponent = Math.floor(Math.log10(size) - 1e-9); ; exponent++) {
    const digits = String(scaled(size, count - 1 - exponent));
    if (digits.length === count) return { digits, exponent };
  }
}

const withPoint = (digits: string, at: number): string =>
  at < digits.length ? `${digits.slice(0, at)}.${digits.slice(at)}` : digits.padEnd(at, '0');

function scientific(digits: string, exponent: number): string {
  return `${withPoint(digits, 1)}e${exponent < 0 ? '-' : '+'}${String(Math.abs(exponent)).padStart(2, '0')}`;
}

/** As `%e`. */
export function exponential(size: number, places: number): string {
  const { digits, exponent } = significant(size, places + 1);
  return scientific(digits, exponent);
}

/** As `%g`: the shorter of the two forms. */
export function general(size: number, count: number, keepsZeros: boolean): string {
  const { digits: all, exponent } = significant(size, Math.max(1, count));
  const digits = keepsZeros ? all : all.replace(/(?<=.)0+$/, '');
  if (exponent < -4 || exponent >= all.length) return scientific(digits, exponent);
  return exponent < 0 ? `0.${'0'.repeat(-1 - exponent)}${digits}` : withPoint(digits, exponent + 1);
}
