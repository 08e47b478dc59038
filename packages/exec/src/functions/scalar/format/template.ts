/** Reads the templates of `printf`, which are C's, and of `format`, which are those of C++ and Python. */

import { OrdinalError } from '@ordinaldb/runtime';

/** How one value is written. */
export interface Field {
  /** Which of the values, from 0. */
  readonly index: number;
  readonly fill: string;
  /** `=` puts the fill between a number's sign and its digits. By default numbers go right and texts left. */
  readonly align?: '<' | '>' | '^' | '=';
  /** What a number that is not negative starts with. */
  readonly sign: string;
  /** Whether to say the base, as in `0xff`. */
  readonly showsBase: boolean;
  readonly width: number;
  readonly thousands: string;
  readonly precision?: number;
  /** A letter such as `d` or `f`, or nothing. */
  readonly conversion: string;
}

export type Template = readonly (string | Field)[];

const MAX_WIDTH = 10_000;

const PRINTF = /%%|%(?:(\d+)\$)?([-+ #0,_']*)(\d*)(?:\.(\d*))?(?:hh?|ll?|[jztL])?([diuxXobBcsfFeEgG])|%.{0,8}/gs;
const BRACES =
  /\{\{|\}\}|\{(\d*)(?::(?:(.)?([<>^=]))?([-+ ])?(#)?(0)?(\d*)(?:([,_'])|t(.))?(?:\.(\d+))?([dxXobBcsfFeEgG%])?)?\}|[{}].{0,8}/gsu;

function sizeOf(digits: string): number {
  if (Number(digits) <= MAX_WIDTH) return Number(digits);
  throw new OrdinalError('LIMIT_EXCEEDED', `A width or a precision is past the limit of ${MAX_WIDTH}.`);
}

/** `fieldOf` gets each match that is no escape, and the index of the next value. */
function read(
  text: string,
  syntax: RegExp,
  fieldOf: (groups: string[], next: () => number) => Field | undefined,
): Template {
  const parts: (string | Field)[] = [];
  let [end, count] = [0, 0];
  for (const match of text.matchAll(syntax)) {
    const [whole, ...groups] = match;
    const field = ['%%', '{{', '}}'].includes(whole) ? whole[0] : fieldOf(groups, () => count++);
    if (!field) throw new OrdinalError('BAD_VALUE', `Cannot read the format at '${whole}'.`);
    parts.push(text.slice(end, match.index), field);
    end = match.index + whole.length;
  }
  return [...parts, text.slice(end)].filter((part) => part !== '');
}

export function readPrintf(text: string): Template {
  return read(text, PRINTF, ([position, flags, width, precision, letter], next) => {
    if (!letter) return undefined;
    const conversion = 'iu'.includes(letter) ? 'd' : letter;
    const padsWithZeros = flags.includes('0') && !flags.includes('-') && conversion !== 's';
    // DuckDB reads `%.d` as thousands set apart by points.
    const hasPoints = precision === '' && conversion === 'd';
    return {
      index: position ? Number(position) - 1 : next(),
      fill: padsWithZeros ? '0' : ' ',
      align: flags.includes('-') ? '<' : padsWithZeros ? '=' : '>',
      sign: flags.includes('+') ? '+' : flags.includes(' ') ? ' ' : '',
      showsBase: flags.includes('#'),
      width: sizeOf(width),
      thousands: hasPoints ? '.' : (/[,_']/.exec(flags)?.[0] ?? ''),
      precision: precision === undefined || hasPoints ? undefined : sizeOf(precision),
      conversion,
    };
  });
}

export function readBraces(text: string): Template {
  return read(
    text,
    BRACES,
    ([position, fill, align, sign, hash, zero, width = '', mark, ownMark, precision, conversion = ''], next) =>
      position === undefined
        ? undefined
        : {
            index: position ? Number(position) : next(),
            fill: fill ?? zero ?? ' ',
            align: (align as Field['align']) ?? (zero ? '=' : undefined),
            sign: sign === '-' ? '' : (sign ?? ''),
            showsBase: hash !== undefined,
            width: sizeOf(width),
            thousands: mark ?? ownMark ?? '',
            precision: precision === undefined ? undefined : sizeOf(precision),
            conversion,
          },
  );
}
