/** Tests that rule out most of a dictionary's terms before any is made a string. */

import type { TermSet } from './text-query.ts';

/** The table of distances grows with the square of a word's length. */
const LONGEST_NEAR_WORD = 256;

export type ByteTest = (bytes: Uint8Array, start: number, end: number) => boolean;

/** True of every term of the set, and perhaps of others. Absent if the set has no such test. */
export function byteTest({ near, infix }: TermSet): ByteTest | undefined {
  if (near && near.term.length <= LONGEST_NEAR_WORD) return nearTest(near);
  return infix ? infixTest(Buffer.from(infix)) : undefined;
}

const infixTest =
  (infix: Uint8Array): ByteTest =>
  (bytes, start, end) => {
    for (let first = start; first + infix.length <= end; first++) {
      let length = 0;
      while (length < infix.length && bytes[first + length] === infix[length]) length++;
      if (length === infix.length) return true;
    }
    return false;
  };

/**
 * Tells which of many terms in order are within some edits of a word, from their UTF-8 bytes.
 *
 * The table of edit distances has a row for each character of a term, so the rows of the prefix that a term shares with
 * the one before are kept. Once a row has no distance within the limit, every term with that prefix fails at once.
 */
function nearTest({ term, edits, swaps }: NonNullable<TermSet['near']>): ByteTest {
  const word = Int32Array.from(term, (char) => char.codePointAt(0) as number);
  const width = word.length + 1;
  const chars = new Int32Array(width + edits);
  const table = new Int32Array((width + edits + 1) * width);
  for (let column = 0; column < width; column++) table[column] = column;
  // So many characters have their rows, and the last of those may have ruled their prefix out.
  let known = 0;
  let isRuledOut = false;

  const addRow = (depth: number, char: number): void => {
    const row = (depth + 1) * width;
    let least = depth + 1;
    table[row] = least;
    for (let column = 1; column < width; column++) {
      const above = row - width + column;
      let distance = Math.min(
        table[above - 1] + (char === word[column - 1] ? 0 : 1),
        table[above] + 1,
        table[row + column - 1] + 1,
      );
      if (swaps && depth > 0 && column > 1 && char === word[column - 2] && chars[depth - 1] === word[column - 1])
        distance = Math.min(distance, table[above - width - 2] + 1);
      table[row + column] = distance;
      least = Math.min(least, distance);
    }
    chars[depth] = char;
    known = depth + 1;
    isRuledOut = least > edits;
  };

  return (bytes, start, end) => {
    let depth = 0;
    for (let at = start; at < end; depth++) {
      let char = bytes[at++];
      if (char >= 0xc0) {
        const more = char >= 0xf0 ? 3 : char >= 0xe0 ? 2 : 1;
        char &= 0x3f >> more;
        for (const last = at + more; at < last; at++) char = (char << 6) | (bytes[at] & 0x3f);
      }
      if (depth >= known || chars[depth] !== char) addRow(depth, char);
      if (isRuledOut && depth + 1 === known) return false;
    }
    return table[depth * width + word.length] <= edits;
  };
}
