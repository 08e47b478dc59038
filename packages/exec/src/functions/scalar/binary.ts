/** Functions of bytes: BLOBs, and their spellings in hex and base64. */

import { isUtf8 } from 'node:buffer';
import { BIGINT, BLOB, flatten, VARCHAR } from '@ordinaldb/columns';
import { OrdinalError } from '@ordinaldb/runtime';
import { boxed } from './boxed.ts';
import { aliased, define, fixed, internal, overloaded, takes } from './define.ts';
import { eachRow, writing } from './each-row.ts';
import type { Functions, Implementation } from './function.ts';
import type { Text, TextWriter } from './text.ts';

const HEX = Buffer.from('0123456789ABCDEF');
const PADDING = 0x3d;
/** The value of each hex digit, and -1 for any other byte. */
const HEX_VALUES = Int8Array.from({ length: 256 }, (_, byte) =>
  HEX.indexOf(byte >= 0x61 && byte <= 0x66 ? byte - 0x20 : byte),
);

function unreadable(text: Text, what: string): never {
  throw new OrdinalError('BAD_VALUE', `Cannot read '${text.toString().slice(0, 60)}' as ${what}.`);
}

function toHex(out: TextWriter, { start, byteLength }: Text): TextWriter {
  out.reserve(2 * byteLength);
  out.kernels.encodeHex(start, byteLength, out.end);
  return out.narrow(out.start, out.end + 2 * byteLength);
}

function integerToHex(out: TextWriter, value: number): TextWriter | undefined {
  if (value < 0 || value > 0x7fffffff) return undefined;
  for (let shift = Math.max(0, (31 - Math.clz32(value)) & ~3); shift >= 0; shift -= 4)
    out.appendByte(HEX[(value >> shift) & 15]);
  return out;
}

/** An odd number of digits has a zero before it. */
function fromHex(out: TextWriter, text: Text): TextWriter {
  const { bytes, start, end } = text;
  out.reserve(end - start);
  let to = out.end;
  for (let at = start - ((end - start) & 1); at < end; at += 2) {
    const byte = (at < start ? 0 : HEX_VALUES[bytes[at]] << 4) | HEX_VALUES[bytes[at + 1]];
    bytes[to++] = byte < 0 ? unreadable(text, 'hex digits') : byte;
  }
  return out.narrow(out.start, to);
}

function toBase64(out: TextWriter, { start, byteLength }: Text): TextWriter {
  const length = Math.ceil(byteLength / 3) * 4;
  out.reserve(length);
  if (length > 0) out.kernels.encodeBase64(start, byteLength, out.end);
  return out.narrow(out.start, out.end + length);
}

function fromBase64(out: TextWriter, text: Text): TextWriter {
  const { bytes, start, end } = text;
  const length = end - start - (end > start && bytes[end - 1] === PADDING ? 1 + +(bytes[end - 2] === PADDING) : 0);
  out.reserve(length);
  if ((end - start) % 4 !== 0 || !out.kernels.decodeBase64(start, length, out.end)) unreadable(text, 'base64');
  return out.narrow(out.start, out.end + ((3 * length) >> 2));
}

function decode(blob: Text): Text {
  if (blob.isAscii() || isUtf8(blob.bytes.subarray(blob.start, blob.end))) return blob;
  throw new OrdinalError('BAD_VALUE', 'Cannot decode a BLOB that is not UTF-8.');
}

const sameBytes: Implementation =
  () =>
  (space, [texts]) =>
    flatten(space, texts);
const byteLength = eachRow((text: Text) => text.byteLength);

export const BINARY: Functions = {
  encode: fixed([VARCHAR], BLOB, sameBytes),
  decode: fixed([BLOB], VARCHAR, eachRow(decode)),
  octet_length: overloaded(fixed([VARCHAR], BIGINT, byteLength), fixed([BLOB], BIGINT, byteLength)),
  hex: aliased(
    ['to_hex'],
    overloaded(
      fixed([VARCHAR], VARCHAR, writing(toHex)),
      fixed([BLOB], VARCHAR, writing(toHex)),
      fixed(
        [BIGINT],
        VARCHAR,
        writing(
          integerToHex,
          boxed(() => (value: bigint) => BigInt.asUintN(64, value).toString(16).toUpperCase()),
        ),
      ),
    ),
  ),
  unhex: aliased(['from_hex'], fixed([VARCHAR], BLOB, writing(fromHex))),
  base64: aliased(['to_base64'], fixed([BLOB], VARCHAR, writing(toBase64))),
  from_base64: fixed([VARCHAR], BLOB, writing(fromBase64)),
  concat_blobs: internal(
    define(
      (args) => (args.some(({ type }) => type.kind === 'blob') ? takes([BLOB, BLOB], BLOB)(args) : undefined),
      writing((out: TextWriter, left: Text, right: Text) => out.append(left).append(right)),
    ),
  ),
};
