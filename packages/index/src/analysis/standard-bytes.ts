/**
 * The `standard` analyzer over a whole column, for loading. An ASCII text is cut and lowered as bytes, with no string made,
 * and its words go to the segment's dictionary as they are. Any other text goes through the analyzer itself.
 */

import type { ListFrameColumn, TextFrameColumn } from '@ordinaldb/columns';
import { standard } from './standard.ts';

const [LETTER, DIGIT, CONNECTOR, NOT_ASCII] = [1, 2, 4, 8];
const LONGEST_WORD = 255;

const table = (read: (char: string) => number): Uint8Array =>
  Uint8Array.from({ length: 256 }, (_, byte) => read(String.fromCharCode(byte)));
const KINDS = table((char) =>
  char > '\x7f' ? NOT_ASCII : /[a-z]/i.test(char) ? LETTER : /\d/.test(char) ? DIGIT : char === '_' ? CONNECTOR : 0,
);
/** The kinds that a character joins, when it stands between two of the same. */
const JOINS = table((char) => (/[:.']/.test(char) ? LETTER : 0) | (/[,;.']/.test(char) ? DIGIT : 0));

/** The bytes of a word as they are stored, and 0 for those that are in none or are not ASCII. */
const LOWERED = table((char) => (/\w/.test(char) ? char.toLowerCase().charCodeAt(0) : 0));

/** Adds a text's words after `count` others, and gives how many there then are, or -1 if it is not ASCII. */
function cutAscii(
  text: Uint8Array,
  start: number,
  end: number,
  bytes: Uint8Array,
  offsets: Uint32Array,
  count: number,
): number {
  const lowered = LOWERED;
  const kinds = KINDS;
  let out = offsets[count];
  for (let at = start; at < end; ) {
    const first = out;
    let seen = 0;
    for (let limit = Math.min(end, at + LONGEST_WORD); ; ) {
      for (; at < limit && lowered[text[at]] !== 0; at++) {
        seen |= kinds[text[at]];
        bytes[out++] = lowered[text[at]];
      }
      if (out === first || at + 1 >= end || !(JOINS[text[at]] & kinds[text[at - 1]] & kinds[text[at + 1]])) break;
      bytes[out++] = text[at++];
      if (at > limit) break;
      limit = Math.min(end, limit + 1);
    }
    if (seen & (LETTER | DIGIT)) offsets[++count] = out;
    else out = first;
    if (at < end && lowered[text[at]] === 0 && text[at++] > 0x7f) return -1;
  }
  return count;
}

class Words {
  bytes: Buffer;
  /** Where each word starts, and then where the last one ends. */
  offsets: Uint32Array;
  count = 0;

  constructor(textBytes: number) {
    this.bytes = Buffer.allocUnsafeSlow(textBytes);
    this.offsets = new Uint32Array(2 + (textBytes >> 3));
  }

  /** Makes room for more. */
  reserve(byteCount: number, wordCount: number): void {
    const { bytes, offsets, count } = this;
    if (offsets[count] + byteCount > bytes.length) {
      this.bytes = Buffer.allocUnsafeSlow(2 * (offsets[count] + byteCount));
      this.bytes.set(bytes);
    }
    if (count + wordCount >= offsets.length) {
      this.offsets = new Uint32Array(2 * (count + wordCount));
      this.offsets.set(offsets);
    }
  }

  readonly add = (word: string): void => {
    this.reserve(3 * word.length, 1);
    const start = this.offsets[this.count];
    this.offsets[++this.count] = start + this.bytes.write(word, start);
  };

  /** Adds nothing, and says so, if the text turns out not to be ASCII. */
  addAscii(text: Uint8Array, start: number, end: number): boolean {
    this.reserve(end - start, 1 + ((end - start) >> 1));
    const count = cutAscii(text, start, end, this.bytes, this.offsets, this.count);
    if (count >= 0) this.count = count;
    return count >= 0;
  }
}

export function standardTokensOf({ bytes, offsets, nulls }: TextFrameColumn): ListFrameColumn {
  const rowCount = offsets.length - 1;
  const text = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
  const words = new Words(offsets[rowCount] - offsets[0]);
  const ends = new Uint32Array(rowCount + 1);
  for (let row = 0; row < rowCount; row++) {
    if (!nulls?.[row] && !words.addAscii(text, offsets[row], offsets[row + 1]))
      standard(text.toString('utf8', offsets[row], offsets[row + 1]), words.add);
    ends[row + 1] = words.count;
  }
  const items = {
    form: 'text',
    offsets: words.offsets.subarray(0, words.count + 1),
    bytes: new Uint8Array(words.bytes.buffer, 0, words.offsets[words.count]),
  } as const;
  return { form: 'list', offsets: ends, items };
}
