/** Whether a type keeps all the digits of a number as it was written. */

import { formatValue, isInteger, type Scalar, type ScalarType } from '@ordinaldb/columns';

/** Digits that a DOUBLE always keeps. */
export const SAFE_DIGITS = 15;
const NUMERAL = /^[+-]?(\d*)\.?(\d*)(?:e([+-]?\d+))?$/i;

/** The digits with no zeros at either end, and how many places lie before the point: `0.0250` is `25` and -1. */
function significand(numeral: string): { digits: string; point: number } {
  const [, whole = '', fraction = '', exponent = 0] = NUMERAL.exec(numeral) ?? [];
  const all = whole + fraction;
  const first = all.search(/[1-9]/);
  if (first < 0) return { digits: '', point: 0 };
  let end = all.length;
  while (all[end - 1] === '0') end--;
  return { digits: all.slice(first, end), point: whole.length - first + Number(exponent) };
}

/** Whether it is some float as a program prints it: in the fewest digits, or to a set number, as in `0.10000000000000001`. */
function prints(numeral: string, value: number, shortest: string): boolean {
  const { digits, point } = significand(numeral);
  const isSame = (printed: string): boolean => {
    const other = significand(printed);
    return other.digits === digits && other.point === point;
  };
  return isSame(shortest) || (digits.length <= 100 && isSame(value.toPrecision(digits.length || 1)));
}

export function isDoubleNumeral(numeral: string): boolean {
  if (numeral.length <= SAFE_DIGITS + 1 && numeral.includes('.') && !/e/i.test(numeral)) return true;
  const value = Number(numeral);
  const shortest = String(value);
  return shortest === numeral || prints(numeral, value, shortest);
}

/** Whether `value`, of a numeric type, says all that the numeral did. `00501` and `+44` say more than 501 and 44. */
export function keepsNumeral(numeral: string, value: Scalar, type: ScalarType): boolean {
  if (/^[+-]?0\d/.test(numeral)) return false;
  if (isInteger(type)) return numeral[0] !== '+';
  if (type.kind !== 'decimal') return prints(numeral, value as number, formatValue(value, type));
  const { digits, point } = significand(numeral);
  return digits.length - point <= type.scale;
}

/** Finds the narrowest DECIMAL for some numbers. */
export class DigitCounter {
  readonly counts = { wholeDigits: 0, scale: 0 };
  #leastWider = 1;

  add(number: string | number): void {
    if (typeof number === 'number' && Math.abs(number) < this.#leastWider && Number.isInteger(number)) return;
    const { digits, point } = significand(String(number));
    this.counts.wholeDigits = Math.max(this.counts.wholeDigits, point);
    this.counts.scale = Math.max(this.counts.scale, digits.length - point);
    this.#leastWider = 10 ** this.counts.wholeDigits;
  }
}
