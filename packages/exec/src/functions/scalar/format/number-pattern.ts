/** PostgreSQL's `to_char` of a number, by a pattern such as `FM9,999.00`. */

import { isFloating, isNumeric, shiftDecimal, VARCHAR } from '@ordinaldb/columns';
import { OrdinalError } from '@ordinaldb/runtime';
import { coercesTo } from '../../coercion.ts';
import { boxed } from '../boxed.ts';
import { compiled, define } from '../define.ts';
import { scaled } from './digits.ts';

interface Pattern {
  /** Each is a code in upper case, or else text behind a quote. */
  readonly pieces: readonly string[];
  /** The `9` or `0` of each digit before the point, and after it. */
  readonly whole: string;
  readonly fraction: string;
  /** Whether it leaves out padding: `FM`. */
  readonly isBare: boolean;
}

const PIECE = /"([^"]*)"?|(EEEE|RN|TH|[LVBC])|(FM|MI|PL|SG|PR|[09.,DGS])|./gis;
const SYNONYMS: Partial<Record<string, string>> = { D: '.', G: ',' };
const MOST_DIGITS = 1000;

const isDigit = (piece: string): boolean => piece === '9' || piece === '0';

function parsePattern(text: string): Pattern {
  const pieces = [...text.matchAll(PIECE)].map(([all, quoted, unsupported, code]) => {
    if (unsupported)
      throw new OrdinalError('UNSUPPORTED', `The pattern ${unsupported} of a number format is not supported.`);
    return code ? (SYNONYMS[code.toUpperCase()] ?? code.toUpperCase()) : `"${quoted ?? all}`;
  });
  const [whole, fraction = '', ...more] = pieces
    .filter((piece) => isDigit(piece) || piece === '.')
    .join('')
    .split('.');
  const signCount = pieces.filter((piece) => ['S', 'MI', 'SG', 'PR'].includes(piece)).length;
  if (more.length > 0 || signCount > 1 || whole.length + fraction.length > MOST_DIGITS)
    throw new OrdinalError('BAD_VALUE', `A number format has at most one point, one sign and ${MOST_DIGITS} digits.`);
  return { pieces, whole, fraction, isBare: pieces.includes('FM') };
}

/** What each digit of the pattern shows, with nothing for one that is padding. `size` is in units of the last. */
function cellsOf({ whole, fraction, isBare }: Pattern, size: bigint): string[] {
  const count = whole.length + fraction.length;
  const digits = String(size).padStart(count, '0');
  if (digits.length > count || whole === '') return Array(count).fill('#');
  const [firstZero, firstDigit] = [whole.indexOf('0'), digits.search(/[1-9]/)].map((at) => (at < 0 ? count : at));
  const end = isBare ? Math.max(whole.length + fraction.lastIndexOf('0') + 1, digits.replace(/0+$/, '').length) : count;
  // With no fraction to show, a zero is shown before the point.
  const start = Math.min(firstZero, firstDigit, end > whole.length ? whole.length : whole.length - 1);
  return [...digits].map((digit, at) => (at >= start && at < end ? digit : ''));
}

function format(pattern: Pattern, size: bigint, isNegative: boolean): string {
  const { pieces, isBare } = pattern;
  const cells = cellsOf(pattern, size);
  const padding = isBare ? '' : ' ';
  const [sign, minus] = isNegative ? ['-', '-'] : ['+', padding];
  const last = pieces.findLastIndex((piece) => isDigit(piece) || piece === '.');
  // These stand next to the number, wherever its padding ends.
  let [opening, closing] = [minus, ''];
  if (pieces.includes('PR')) [opening, closing] = isNegative ? '<>' : [padding, padding];
  else if (pieces.includes('S')) [opening, closing] = pieces.indexOf('S') > last ? ['', sign] : [sign, ''];
  else if (pieces.includes('MI') || pieces.includes('SG')) opening = '';

  let [text, next, hasStarted] = ['', 0, false];
  for (const [index, piece] of pieces.entries()) {
    const isIdle = piece === '.' && pattern.fraction === '' && !cells.includes('#');
    if (isDigit(piece) || (piece === '.' && !isIdle)) {
      const shown = piece === '.' ? '.' : cells[next++];
      text += shown === '' ? padding : (hasStarted ? '' : opening) + shown;
      hasStarted ||= shown !== '';
    } else if (piece === ',') text += hasStarted ? ',' : padding;
    else if (piece === 'MI') text += minus;
    else if (piece === 'SG') text += sign;
    else if (piece === 'PL') text += isNegative ? padding : '+';
    else if (piece[0] === '"') text += piece.slice(1);
    if (index === last) text += closing;
  }
  return text;
}

export const numberToChar = define(
  (args) =>
    args.length === 2 && isNumeric(args[0].type) && coercesTo(args[1], VARCHAR)
      ? { parameters: [args[0].type, VARCHAR], returns: VARCHAR }
      : undefined,
  boxed(({ args: [{ type }, written] }) => {
    const patternOf = compiled(written, parsePattern);
    return (value: number | bigint, text: string) => {
      const pattern = patternOf(text);
      const places = pattern.fraction.length;
      if (isFloating(type) && !Number.isFinite(value)) return format(pattern, 10n ** BigInt(MOST_DIGITS), value < 0);
      const size = isFloating(type)
        ? scaled(Math.abs(value as number), places)
        : shiftDecimal(BigInt(value < 0 ? -value : value), places - (type.kind === 'decimal' ? type.scale : 0));
      return format(pattern, size, value < 0 && (size > 0n || isFloating(type)));
    };
  }),
);
