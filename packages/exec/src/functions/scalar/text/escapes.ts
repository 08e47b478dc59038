/** Text to and from the escapes of URLs and of regular expressions. */

import { isUtf8 } from 'node:buffer';
import { VARCHAR } from '@ordinaldb/columns';
import { OrdinalError, SPAN } from '@ordinaldb/runtime';
import { byKernel, UNREAD } from '../by-kernel.ts';
import { fixed } from '../define.ts';
import { writing } from '../each-row.ts';
import type { Functions, Implementation } from '../function.ts';
import { checkTextBytes, MAX_TEXT_BYTES, type Text, type TextWriter } from '../text.ts';

const PERCENT = 0x25;
/** The value of each hex digit, and -1 for any other byte. */
const HEX_VALUES = Int8Array.from({ length: 256 }, (_, byte) =>
  '0123456789abcdef'.indexOf(String.fromCharCode(byte).toLowerCase()),
);

/** Replaces each byte of a call's first argument by up to three. Both are given as the characters of those codes. */
export function replacingBytes(replace: (byte: string) => string): Implementation {
  let table: Buffer | undefined;
  let growth = 0;
  return byKernel([SPAN, UNREAD, UNREAD], SPAN, (space, [texts], count, out) => {
    if (!table) {
      table = Buffer.alloc(4 * 256);
      for (let byte = 0; byte < 256; byte++) {
        table[4 * byte + 3] = table.write(replace(String.fromCharCode(byte)), 4 * byte, 'latin1');
        growth = Math.max(growth, table[4 * byte + 3]);
      }
    }
    const room = growth * space.kernels.totalLength(texts, count);
    space.kernels.replaceBytes(texts, count, out, space.allocate(room), space.store(table));
    if (room > MAX_TEXT_BYTES) checkTextBytes(space.kernels.longestSpan(out, count));
  });
}

const encodingUrls = replacingBytes((byte) =>
  /[\w.~-]/.test(byte) ? byte : `%${byte.charCodeAt(0).toString(16).toUpperCase().padStart(2, '0')}`,
);
const escapingRegexps = replacingBytes((byte) => (/[\w\x80-\xff]/.test(byte) ? byte : `\\${byte}`));

/** A `%` that starts no escape stays as it is, and so does a `+`. */
function decodeUrl(out: TextWriter, text: Text): Text {
  const { bytes, start, end } = text;
  let kept = start;
  let highBits = 0;
  for (let at = text.indexOfByte(PERCENT, start); at >= 0 && at + 2 < end; at = text.indexOfByte(PERCENT, at + 1)) {
    const byte = (HEX_VALUES[bytes[at + 1]] << 4) | HEX_VALUES[bytes[at + 2]];
    if (byte < 0) continue;
    out.appendRange(kept, at).appendByte(byte);
    highBits |= byte;
    kept = at + 3;
  }
  if (kept === start) return text;
  out.appendRange(kept, end);
  if (highBits < 0x80 || isUtf8(bytes.subarray(out.start, out.end))) return out;
  throw new OrdinalError('BAD_VALUE', `The escapes in '${text.toString().slice(0, 60)}' are not UTF-8.`);
}

export const ESCAPES: Functions = {
  url_encode: fixed([VARCHAR], VARCHAR, encodingUrls),
  url_decode: fixed([VARCHAR], VARCHAR, writing(decodeUrl)),
  regexp_escape: fixed([VARCHAR], VARCHAR, escapingRegexps),
};
