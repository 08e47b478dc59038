/** The two languages of date formats, `strftime`'s and PostgreSQL's, compiled to the same pieces. */

import { OrdinalError } from '@ordinaldb/runtime';
import { MONTH_NAMES, WEEKDAY_NAMES } from './parts.ts';

/** What a piece shows. Those up to `FRACTION` are the time of day, and the next two its zone. */
export const Field = {
  TEXT: 0,
  HOUR: 1,
  HOUR_OF_12: 2,
  AFTERNOON: 3,
  MINUTE: 4,
  SECOND: 5,
  SECOND_OF_DAY: 6,
  /** As many digits after the point as the piece is wide. */
  FRACTION: 7,
  OFFSET: 8,
  ZONE: 9,
  YEAR: 10,
  YEAR_OF_CENTURY: 11,
  CENTURY: 12,
  QUARTER: 13,
  MONTH: 14,
  DAY: 15,
  DAY_OF_YEAR: 16,
  JULIAN_DAY: 17,
  /** From 0 for Sunday, from 1 for Sunday, and from 1 for Monday. */
  WEEKDAY: 18,
  WEEKDAY_FROM_1: 19,
  ISO_WEEKDAY: 20,
  ISO_YEAR: 21,
  ISO_WEEK: 22,
  /** Week 1 starts on the year's first Sunday, its first Monday, its first day, or the month's first day. */
  SUNDAY_WEEK: 23,
  MONDAY_WEEK: 24,
  WEEK_OF_YEAR: 25,
  WEEK_OF_MONTH: 26,
} as const;

export interface Piece {
  readonly field: number;
  /** The most digits that are read, and if `pads`, the fewest that are written. */
  readonly width: number;
  readonly pads: boolean;
  /** Words to show for the field's values. Of `TEXT`, the one text. */
  readonly words: readonly string[] | undefined;
}

const digits = (field: number, width: number, pads = true): Piece => ({ field, width, pads, words: undefined });
const named = (field: number, words: readonly string[]): Piece => ({ field, width: 0, pads: false, words });
const verbatim = (text: string): Piece => named(Field.TEXT, [text]);
const unpadded = (piece: Piece): Piece => ({ ...piece, pads: false });
const short = (names: readonly string[]): string[] => names.map((name) => name.slice(0, 3));
/** No month has the number 0. */
const MONTHS = ['', ...MONTH_NAMES];

const SPECIFIERS: Partial<Record<string, Piece>> = {
  a: named(Field.WEEKDAY, short(WEEKDAY_NAMES)),
  A: named(Field.WEEKDAY, WEEKDAY_NAMES),
  b: named(Field.MONTH, short(MONTHS)),
  B: named(Field.MONTH, MONTHS),
  C: digits(Field.CENTURY, 2),
  d: digits(Field.DAY, 2),
  e: named(
    Field.DAY,
    Array.from({ length: 32 }, (_, day) => (day === 0 ? '' : String(day).padStart(2))),
  ),
  f: digits(Field.FRACTION, 6),
  g: digits(Field.FRACTION, 3),
  G: digits(Field.ISO_YEAR, 4),
  h: named(Field.MONTH, short(MONTHS)),
  H: digits(Field.HOUR, 2),
  I: digits(Field.HOUR_OF_12, 2),
  j: digits(Field.DAY_OF_YEAR, 3),
  m: digits(Field.MONTH, 2),
  M: digits(Field.MINUTE, 2),
  n: digits(Field.FRACTION, 9),
  p: named(Field.AFTERNOON, ['AM', 'PM']),
  S: digits(Field.SECOND, 2),
  u: digits(Field.ISO_WEEKDAY, 1),
  U: digits(Field.SUNDAY_WEEK, 2),
  V: digits(Field.ISO_WEEK, 2),
  w: digits(Field.WEEKDAY, 1),
  W: digits(Field.MONDAY_WEEK, 2),
  y: digits(Field.YEAR_OF_CENTURY, 2),
  Y: digits(Field.YEAR, 4),
  z: digits(Field.OFFSET, 0),
  Z: digits(Field.ZONE, 0),
  '%': verbatim('%'),
};

const SHORTHANDS: Partial<Record<string, string>> = {
  c: '%Y-%m-%d %H:%M:%S',
  D: '%m/%d/%y',
  F: '%Y-%m-%d',
  R: '%H:%M',
  T: '%H:%M:%S',
  x: '%Y-%m-%d',
  X: '%H:%M:%S',
};

export function strftimePieces(format: string): Piece[] {
  return [...format.matchAll(/%(-?)(.?)|[^%]+/gs)].flatMap(([text, bare, letter]) => {
    if (letter === undefined) return verbatim(text);
    const [piece, longhand] = [SPECIFIERS[letter], SHORTHANDS[letter]];
    if (longhand) return strftimePieces(longhand);
    if (!piece) throw new OrdinalError('BAD_VALUE', `A date format has no specifier "${text}".`);
    return bare ? unpadded(piece) : piece;
  });
}

/** A longer pattern stands before any that it starts with. */
const PATTERNS: Record<string, Piece> = {
  HH24: digits(Field.HOUR, 2),
  HH12: digits(Field.HOUR_OF_12, 2),
  HH: digits(Field.HOUR_OF_12, 2),
  MI: digits(Field.MINUTE, 2),
  SSSS: digits(Field.SECOND_OF_DAY, 5, false),
  SS: digits(Field.SECOND, 2),
  MS: digits(Field.FRACTION, 3),
  US: digits(Field.FRACTION, 6),
  ...Object.fromEntries([1, 2, 3, 4, 5, 6].map((width) => [`FF${width}`, digits(Field.FRACTION, width)])),
  AM: named(Field.AFTERNOON, ['AM', 'PM']),
  PM: named(Field.AFTERNOON, ['AM', 'PM']),
  OF: digits(Field.OFFSET, 0),
  TZ: digits(Field.ZONE, 0),
  YYYY: digits(Field.YEAR, 4),
  YY: digits(Field.YEAR_OF_CENTURY, 2),
  IYYY: digits(Field.ISO_YEAR, 4),
  Q: digits(Field.QUARTER, 1),
  MONTH: named(Field.MONTH, MONTHS),
  MON: named(Field.MONTH, short(MONTHS)),
  MM: digits(Field.MONTH, 2),
  DAY: named(Field.WEEKDAY, WEEKDAY_NAMES),
  DY: named(Field.WEEKDAY, short(WEEKDAY_NAMES)),
  DDD: digits(Field.DAY_OF_YEAR, 3),
  DD: digits(Field.DAY, 2),
  D: digits(Field.WEEKDAY_FROM_1, 1),
  ID: digits(Field.ISO_WEEKDAY, 1),
  IW: digits(Field.ISO_WEEK, 2),
  WW: digits(Field.WEEK_OF_YEAR, 2),
  W: digits(Field.WEEK_OF_MONTH, 1),
  J: digits(Field.JULIAN_DAY, 7, false),
};

/** PostgreSQL's patterns that are not here. Passed on as text, they would look like an answer. */
const UNSUPPORTED = 'SSSSS|TZH|TZM|Y,YYY|YYY(?!Y)|IYY(?!Y)|IY(?!Y)|IDDD|CC|RM|BC|AD|TM|FX|[AP]\\.M\\.';
const PATTERN = new RegExp(`"([^"]*)"?|(${UNSUPPORTED})|(FM)?(${Object.keys(PATTERNS).join('|')})(TH)?|.`, 'gis');
const LONGEST_NAME = 9;

function ordinal(value: number): string {
  return value % 100 > 10 && value % 100 < 14 ? 'th' : (['th', 'st', 'nd', 'rd'][value % 10] ?? 'th');
}

/** A name takes the letter case of its pattern, and is padded to one width unless `FM` comes before. */
export function postgresPieces(format: string): Piece[] {
  return [...format.matchAll(PATTERN)].flatMap(
    ([text, quoted, unsupported, bare, pattern, suffix]): Piece | Piece[] => {
      if (unsupported)
        throw new OrdinalError('UNSUPPORTED', `The pattern ${unsupported} of a date format is not supported.`);
      if (pattern === undefined) return verbatim(quoted ?? text);
      const key = pattern.toUpperCase();
      const piece = bare ? unpadded(PATTERNS[key]) : PATTERNS[key];
      const inCaseOf = (model: string, word: string): string =>
        model === model.toUpperCase() ? word.toUpperCase() : model === model.toLowerCase() ? word.toLowerCase() : word;
      const width = !bare && (key === 'MONTH' || key === 'DAY') ? LONGEST_NAME : 0;
      const words = piece.words?.map((word) => word && inCaseOf(pattern, word).padEnd(width));
      if (!suffix) return { ...piece, words };
      if (words || piece.width > 3)
        throw new OrdinalError('UNSUPPORTED', `The suffix ${suffix} after ${pattern} is not supported.`);
      return [
        piece,
        named(
          piece.field,
          Array.from({ length: 1000 }, (_, value) => inCaseOf(suffix, ordinal(value))),
        ),
      ];
    },
  );
}
