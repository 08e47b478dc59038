/** What kind of value a text is, as bits of `Seen`. Text that a type would not give back, like `00501`, is TEXT. */

import { MAX_PRECISION, parseDateTime } from '@ordinaldb/columns';
import { isDoubleNumeral, SAFE_DIGITS } from './digits.ts';
import { Seen } from './evidence.ts';
import { COMMON_TIME } from './iso-time.ts';

// A plus sign before many digits is a telephone number.
const INTEGER = /^(?:-?(?:0|[1-9]\d*)|\+(?:0|[1-9]\d{0,5}))$/;
const FRACTION = /^[+-]?(?:(?:0|[1-9]\d*)?\.\d+(?:e[+-]?\d{1,3})?|(?:0|[1-9]\d*)e[+-]?\d{1,3})$/i;
const NOT_FINITE = /^[+-]?(?:nan|inf|infinity)$/i;
// `2024.1.2` is more often a version, and `12345-01-02` a part number.
const YEAR_FIRST = /^\d{4}(?:[-/]|\.\d\d\.\d\d)/;

export function classifyNumber(text: string): number {
  if (INTEGER.test(text)) {
    if (text[0] === '+') return Seen.INTEGER | Seen.PLUS;
    return text.length <= SAFE_DIGITS ? Seen.INTEGER : classifyLongInteger(text);
  }
  if (FRACTION.test(text)) {
    if (!Number.isFinite(Number(text))) return Seen.TEXT;
    return Seen.FRACTION | (isDoubleNumeral(text) ? 0 : Seen.LONG_FRACTION);
  }
  return NOT_FINITE.test(text) ? Seen.NOT_FINITE : Seen.TEXT;
}

function classifyLongInteger(text: string): number {
  if (text.replace('-', '').length > MAX_PRECISION) return Seen.TEXT;
  const exact = BigInt(text);
  const isInexact = BigInt(Number(text)) !== exact && String(Number(text)) !== text;
  return Seen.INTEGER | (isInexact ? Seen.INEXACT : 0) | (BigInt.asIntN(64, exact) === exact ? 0 : Seen.HUGE);
}

/** For dates that start with the year. */
export function classifyTime(text: string): number {
  if (COMMON_TIME.test(text))
    return text.length === 10 ? Seen.DATE : Seen.TIMESTAMP | (text.endsWith('Z') ? Seen.INSTANT : 0);
  const parsed = YEAR_FIRST.test(text) && parseDateTime(text);
  if (!parsed) return Seen.TEXT;
  return text.includes(':') ? Seen.TIMESTAMP | (parsed.zone === undefined ? 0 : Seen.INSTANT) : Seen.DATE;
}
