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
    const { bytes, offsets } = this;
    let { count } = this;
    for (let at = start; at < end; ) {
      let out = offsets[count];
      let seen = 0;
      for (let length = 0; at < end && length < LONGEST_WORD; length++) {
        const byte = text[at++];
        const kind = KINDS[byte];
        if (kind === NOT_ASCII) return false;
        if (kind === 0) break;
        seen |= kind;
        bytes[out++] = kind === LETTER ? byte | 0x20 : byte;
        if (at + 1 < end && JOINS[text[at]] & kind & KINDS[text[at + 1]]) bytes[out++] = text[at++];
      }
      if (seen & (LETTER | DIGIT)) offsets[++count] = out;
    }
    this.count = count;
    return true;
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
