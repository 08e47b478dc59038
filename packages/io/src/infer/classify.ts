/** What kind of value a text is, as bits of `Seen`. Text that a type would not give back, like `00501`, is TEXT. */

import { MAX_PRECISION, parseDateTime } from '@ordinaldb/columns';
import { Seen } from './evidence.ts';
import { COMMON_TIME } from './iso-time.ts';

// A plus sign before many digits is a telephone number.
const INTEGER = /^(?:-?(?:0|[1-9]\d*)|\+(?:0|[1-9]\d{0,5}))$/;
const SHORT_FRACTION = /^-?(?:0|[1-9]\d{0,20})\.\d+$/;
const FRACTION = /^[+-]?(?:(?:0|[1-9]\d*)?\.\d+(?:e[+-]?\d{1,3})?|(?:0|[1-9]\d*)e[+-]?\d{1,3})$/i;
const NOT_FINITE = /^[+-]?(?:nan|inf|infinity)$/i;
// `2024.1.2` is more often a version, and `12345-01-02` a part number.
const YEAR_FIRST = /^\d{4}(?:[-/]|\.\d\d\.\d\d)/;
/** Digits that a DOUBLE always keeps. */
export const SAFE_DIGITS = 15;

export function classifyNumber(text: string): number {
  if (INTEGER.test(text)) return text.length <= SAFE_DIGITS ? Seen.INTEGER : classifyLongInteger(text);
  if (SHORT_FRACTION.test(text)) return Seen.FRACTION;
  if (FRACTION.test(text)) return Number.isFinite(Number(text)) ? Seen.FRACTION : Seen.TEXT;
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
  if (!COMMON_TIME.test(text) && !(YEAR_FIRST.test(text) && parseDateTime(text))) return Seen.TEXT;
  return text.includes(':') ? Seen.TIMESTAMP : Seen.DATE;
}
