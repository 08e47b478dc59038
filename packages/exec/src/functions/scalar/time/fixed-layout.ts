/** Formats in which every digit has a fixed place, as the layouts that the kernels of assembly/time-text.ts take. */

import { I64, SPAN } from '@ordinaldb/runtime';
import { byKernel, UNREAD } from '../by-kernel.ts';
import type { Implementation } from '../function.ts';
import { Field, type Piece } from './patterns.ts';

const MOST_BYTES = 32;
const NOWHERE = 0xff;
const ZERO = 0x30;
const FRACTION_START = 16;
const FRACTION_DIGITS = 6;

/** Where each field's digits start, among `YYYYMMDDhhmmss` and then those of the fraction. */
const STARTS: Partial<Record<number, number>> = {
  [Field.YEAR]: 0,
  [Field.YEAR_OF_CENTURY]: 2,
  [Field.MONTH]: 4,
  [Field.DAY]: 6,
  [Field.HOUR]: 8,
  [Field.MINUTE]: 10,
  [Field.SECOND]: 12,
  [Field.FRACTION]: FRACTION_START,
};

interface Layout {
  readonly template: readonly number[];
  /** For each byte of the text, which of a time's digits it is. */
  readonly digits: readonly number[];
}

function layoutOf(pieces: readonly Piece[]): Layout | undefined {
  const [template, digits]: number[][] = [[], []];
  for (const { field, width, pads, words } of pieces) {
    const start = STARTS[field];
    if (field !== Field.TEXT && (start === undefined || words || !pads || width > FRACTION_DIGITS)) return undefined;
    const bytes = Buffer.from(words?.[0].slice(0, MOST_BYTES + 1) ?? '0'.repeat(width));
    template.push(...bytes);
    digits.push(...bytes.map((_, index) => (start === undefined ? NOWHERE : start + index)));
  }
  return template.length <= MOST_BYTES ? { template, digits } : undefined;
}

const filled = (length: number, byteAt: (index: number) => number): number[] =>
  Array.from({ length }, (_, index) => byteAt(index));

/** How a cast's text differs from that of a format which ends in `.%f`. */
interface CastOptions {
  /** Its fraction has only the digits that it needs. */
  readonly isCast?: boolean;
  /** It ends in `+00`. A text that is read may also end in `Z`, or in neither. */
  readonly hasOffset?: boolean;
}

/** Of a first argument in microseconds, on the clocks of no zone. */
export function writingFixed(
  pieces: readonly Piece[],
  otherwise: Implementation,
  { isCast = false, hasOffset = false }: CastOptions = {},
): Implementation {
  const layout = layoutOf(pieces);
  if (!layout) return otherwise;
  const { template, digits } = layout;
  const table = Uint8Array.from([
    ...filled(MOST_BYTES, (at) => template[at] ?? 0),
    ...filled(MOST_BYTES, (at) => digits[at] ?? NOWHERE),
    ...filled(MOST_BYTES, (at) => (digits[at] >= FRACTION_START ? digits[at] - FRACTION_START : NOWHERE)),
  ]);
  return byKernel(
    [I64, UNREAD],
    SPAN,
    (space, [times], count, out, others) => {
      const [bytes, stored] = [space.allocate(count * (template.length + 3)), space.store(table)];
      return space.kernels.writeFixedTimes(
        times,
        count,
        out,
        others,
        bytes,
        stored,
        template.length,
        isCast,
        hasOffset,
      );
    },
    otherwise,
  );
}

/** Gives days for a DATE, and otherwise microseconds on the clocks of no zone. */
export function readingFixed(
  pieces: readonly Piece[],
  otherwise: Implementation,
  { isCast = false, hasOffset = false }: CastOptions = {},
): Implementation {
  // Digits that need not be padded are read alike when they are.
  const layout = layoutOf(pieces.map((piece) => ({ ...piece, pads: true })));
  const fields = pieces.map(({ field }) => field).filter((field) => field !== Field.TEXT);
  if (!layout || fields.includes(Field.YEAR_OF_CENTURY) || new Set(fields).size < fields.length) return otherwise;
  const { template, digits } = layout;
  const placeOf = (digit: number): number => (digits.includes(digit) ? digits.indexOf(digit) : NOWHERE);
  // A cast's text may end after its date, its seconds, or any digit of its fraction.
  const lastDigits = isCast ? [7, 13, ...filled(FRACTION_DIGITS, (index) => FRACTION_START + index)] : [];
  const lengths = [template.length, ...lastDigits.map((digit) => placeOf(digit) + 1)]
    .filter((length) => length <= MOST_BYTES)
    .reduce((bits, length) => bits | (1n << BigInt(length)), 0n);
  const alternativeAt = (at: number): number => (isCast && template[at] === 0x20 ? 0x54 : (template[at] ?? 0));

  return (call) => {
    const epoch = Buffer.from((call.type.kind === 'time' ? '19700101' : '19000101').padEnd(16, '0'));
    const table = Uint8Array.from([
      ...filled(MOST_BYTES, (at) => template[at] ?? 0),
      ...filled(MOST_BYTES, alternativeAt),
      ...filled(MOST_BYTES, (at) => ((digits[at] ?? NOWHERE) === NOWHERE ? 0 : 9)),
      ...filled(2 * FRACTION_START, placeOf),
      ...epoch.map((byte, digit) => (digits.includes(digit) ? 0 : byte - ZERO)),
    ]);
    const asDays = call.type.kind === 'date';
    return byKernel(
      [SPAN, UNREAD],
      I64,
      (space, [texts], ...rows) =>
        space.kernels.readFixedTimes(texts, ...rows, space.store(table), lengths, asDays, hasOffset),
      otherwise,
    )(call);
  };
}
