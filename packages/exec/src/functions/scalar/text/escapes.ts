/** Text to and from the escapes of URLs and of regular expressions. */

import { isUtf8 } from 'node:buffer';
import { VARCHAR } from '@ordinaldb/columns';
import { OrdinalError } from '@ordinaldb/runtime';
import { fixed } from '../define.ts';
import { writing } from '../each-row.ts';
import type { Functions } from '../function.ts';
import type { Text, TextWriter } from '../text.ts';

const [PERCENT, BACKSLASH] = Buffer.from('%\\');
const HEX_DIGITS = Buffer.from('0123456789ABCDEF');

const tableOf = (entryOf: (character: string) => number): Int8Array =>
  Int8Array.from({ length: 256 }, (_, byte) => entryOf(String.fromCharCode(byte)));

const UNRESERVED = tableOf((character) => +/[\w.~-]/.test(character));
const LITERAL = tableOf((character) => +/[\w\x80-\xff]/.test(character));
const HEX_VALUES = tableOf((character) => (/[\da-f]/i.test(character) ? Number.parseInt(character, 16) : -1));

function encodeUrl(out: TextWriter, { bytes, start, end }: Text): Text {
  let length = end - start;
  for (let at = start; at < end; at++) length += 2 - 2 * UNRESERVED[bytes[at]];
  out.reserve(length);
  let to = out.end;
  for (let at = start; at < end; at++) {
    const byte = bytes[at];
    if (UNRESERVED[byte]) {
      bytes[to++] = byte;
    } else {
      bytes[to++] = PERCENT;
      bytes[to++] = HEX_DIGITS[byte >> 4];
      bytes[to++] = HEX_DIGITS[byte & 15];
    }
  }
  return out.narrow(out.start, to);
}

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

function escapeRegexp(out: TextWriter, { bytes, start, end }: Text): Text {
  out.reserve(2 * (end - start));
  let to = out.end;
  for (let at = start; at < end; at++) {
    if (!LITERAL[bytes[at]]) bytes[to++] = BACKSLASH;
    bytes[to++] = bytes[at];
  }
  return out.narrow(out.start, to);
}

export const ESCAPES: Functions = {
  url_encode: fixed([VARCHAR], VARCHAR, writing(encodeUrl)),
  url_decode: fixed([VARCHAR], VARCHAR, writing(decodeUrl)),
  regexp_escape: fixed([VARCHAR], VARCHAR, writing(escapeRegexp)),
};
