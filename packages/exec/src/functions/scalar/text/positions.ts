/** Functions that measure, search and cut text. Lengths and positions count code points, and the first position is 1. */

import {
  BIGINT,
  BOOLEAN,
  flat,
  flatten,
  INTEGER,
  list,
  listOf,
  nullsOf,
  type ScalarVector,
  VARCHAR,
  withNulls,
} from '@ordinaldb/columns';
import { I32, SPAN } from '@ordinaldb/runtime';
import { choose } from '../../../expression/choose.ts';
import { byKernel } from '../by-kernel.ts';
import { aliased, constantOf, define, fixed, perCall, takes } from '../define.ts';
import { eachRow, writing } from '../each-row.ts';
import type { Functions, Implementation, ScalarFunction } from '../function.ts';
import { singletons } from '../lists/items.ts';
import type { Text, TextListWriter } from '../text.ts';
import { matchingPieces } from './like.ts';
import { PATHS } from './paths.ts';

const SPACE = 0x20;

/** A negative start counts from the end, and a negative count takes what comes before the start. */
function substring(text: Text, start: number, count: number): Text {
  const from = start < 0 ? text.characterCount() + start : start - 1;
  return text.slice(Math.max(0, Math.min(from, from + count)), Math.max(0, from, from + count));
}

function substringToEnd(text: Text, start: number): Text {
  return text.narrow(start < 0 ? text.skipBack(text.end, -start) : text.skip(text.start, start - 1), text.end);
}

const isBlank = (point: number): boolean =>
  point === SPACE || (point >= 0xa0 && /\p{Zs}/u.test(String.fromCodePoint(point)));

/** Where a character first lies in a text, counted in characters from 0, or -1. */
export function indexOfCharacter(text: Text, point: number): number {
  for (let at = text.start, index = 0; at < text.end; at = text.next(at), index++)
    if (text.codePointAt(at) === point) return index;
  return -1;
}

const isTrimmed = (point: number, unwanted?: Text): boolean =>
  unwanted ? indexOfCharacter(unwanted, point) >= 0 : isBlank(point);

function trimStart(text: Text, unwanted?: Text): Text {
  while (text.start < text.end && isTrimmed(text.codePointAt(text.start), unwanted)) text.start = text.next(text.start);
  return text;
}

function trimEnd(text: Text, unwanted?: Text): Text {
  while (text.start < text.end) {
    const last = text.skipBack(text.end, 1);
    if (!isTrimmed(text.codePointAt(last), unwanted)) break;
    text.end = last;
  }
  return text;
}

const trimming = (trim: (text: Text, unwanted?: Text) => Text): ScalarFunction =>
  define(takes([VARCHAR, VARCHAR], VARCHAR, 1), eachRow(trim));

/** Where the separator after a part lies, or -1 for the last part. An empty separator lies between any two characters. */
function endOfPart(text: Text, separator: Text, start: number): number {
  if (separator.byteLength > 0) return text.indexOf(separator, start);
  return start < text.end && text.next(start) < text.end ? text.next(start) : -1;
}

function split(out: TextListWriter, text: Text, separator: Text): TextListWriter {
  for (let start = text.start; ; ) {
    const end = endOfPart(text, separator, start);
    if (end < 0) return out.push(start, text.end);
    out.push(start, end);
    start = end + separator.byteLength;
  }
}

function splitPart(text: Text, separator: Text, position: number): Text {
  let skipped = position - 1;
  if (position < 0) {
    skipped = position + 1;
    for (
      let end = endOfPart(text, separator, text.start);
      end >= 0;
      end = endOfPart(text, separator, end + separator.byteLength)
    )
      skipped++;
  }
  for (let start = text.start; skipped >= 0; skipped--) {
    const end = endOfPart(text, separator, start);
    if (skipped === 0) return text.narrow(start, end < 0 ? text.end : end);
    if (end < 0) break;
    start = end + separator.byteLength;
  }
  return text.narrow(text.start, text.start);
}

function position(text: Text, part: Text): number {
  const at = text.indexOf(part);
  return at < 0 ? 0 : text.characterCount(at) + 1;
}

/** A test of where a part lies. For a constant part it is the LIKE pattern that `piecesOf` gives. */
function placement(piecesOf: (part: string) => string[], holds: (text: Text, part: Text) => boolean): ScalarFunction {
  const implement = perCall(({ args }) => {
    const part = constantOf(args[1]);
    return typeof part === 'string' ? matchingPieces(piecesOf(part)) : eachRow(holds);
  });
  return fixed([VARCHAR, VARCHAR], BOOLEAN, implement);
}

export const textContains = placement(
  (part) => ['', part, ''],
  (text, part) => text.indexOf(part) >= 0,
);

export const byteLength = byKernel([SPAN], I32, ({ kernels }, [texts], count, out) =>
  kernels.spanSizes(texts, count, out),
);

export const textLength = fixed([VARCHAR], BIGINT, () => (space, [texts], length) => {
  const { address, nulls } = flatten(space, texts);
  const counts = space.allocate(length * 4);
  space.kernels.countCharacters(address, length, counts);
  return flat(I32, counts, length, nulls);
});

/** A NULL separator splits nothing. */
const splitting: Implementation = (call) => {
  const apply = writing(split)(call);
  return (space, [texts, separators], length) => {
    const [parts, missing] = [apply(space, [texts, separators], length), nullsOf(space, separators)];
    if (!missing) return parts;
    const whole = singletons(space, texts as ScalarVector);
    return choose(space, missing, list(withNulls(space, whole.spans, nullsOf(space, texts)), whole.items), parts);
  };
};

export const TEXT_POSITIONS: Functions = {
  ...PATHS,
  strlen: fixed([VARCHAR], BIGINT, byteLength),
  bit_length: fixed(
    [VARCHAR],
    BIGINT,
    eachRow((text: Text) => 8 * text.byteLength),
  ),
  starts_with: aliased(
    ['prefix'],
    placement(
      (part) => [part, ''],
      (text, part) => text.hasAt(part, text.start),
    ),
  ),
  ends_with: aliased(
    ['suffix'],
    placement(
      (part) => ['', part],
      (text, part) => text.hasAt(part, text.end - part.byteLength),
    ),
  ),
  strpos: fixed([VARCHAR, VARCHAR], BIGINT, eachRow(position), { aliases: ['instr'] }),
  substring: define(
    takes([VARCHAR, BIGINT, BIGINT], VARCHAR, 2),
    perCall(({ args }) => eachRow(args.length === 2 ? substringToEnd : substring)),
    { aliases: ['substr'] },
  ),
  left: fixed(
    [VARCHAR, BIGINT],
    VARCHAR,
    eachRow((text: Text, count: number) =>
      text.narrow(text.start, count < 0 ? text.skipBack(text.end, -count) : text.skip(text.start, count)),
    ),
  ),
  right: fixed(
    [VARCHAR, BIGINT],
    VARCHAR,
    eachRow((text: Text, count: number) =>
      text.narrow(count < 0 ? text.skip(text.start, -count) : text.skipBack(text.end, count), text.end),
    ),
  ),
  trim: aliased(
    ['btrim'],
    trimming((text, unwanted) => trimEnd(trimStart(text, unwanted), unwanted)),
  ),
  ltrim: trimming(trimStart),
  rtrim: trimming(trimEnd),
  string_split: fixed([VARCHAR, VARCHAR], listOf(VARCHAR), splitting, {
    takesNulls: true,
    aliases: ['split', 'str_split', 'string_to_array'],
  }),
  split_part: fixed([VARCHAR, VARCHAR, BIGINT], VARCHAR, eachRow(splitPart)),
  ascii: fixed(
    [VARCHAR],
    INTEGER,
    eachRow((text: Text) => (text.byteLength > 0 ? text.codePointAt(text.start) : 0)),
  ),
  unicode: fixed(
    [VARCHAR],
    INTEGER,
    eachRow((text: Text) => (text.byteLength > 0 ? text.codePointAt(text.start) : -1)),
    { aliases: ['ord'] },
  ),
};
