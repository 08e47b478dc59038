/** Functions of bytes: BLOBs, and their spellings in hex and base64. */

import { isUtf8 } from 'node:buffer';
import { BIGINT, BLOB, flatten, VARCHAR } from '@ordinaldb/columns';
import { OrdinalError } from '@ordinaldb/runtime';
import { aliased, define, fixed, internal, overloaded, takes } from './define.ts';
import { eachRow, writing } from './each-row.ts';
import type { Functions, Implementation } from './function.ts';
import { unsignedInBase } from './integers.ts';
import { concatenating } from './text/building.ts';
import { byteLength } from './text/positions.ts';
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

/** An odd number of digits has a zero before it. */
function fromHex(out: TextWriter, text: Text): TextWriter {
  const { bytes, start, end } = text;
  out.reserve(end - start);
  const odd = (end - start) & 1;
  if (odd) bytes[out.end] = HEX_VALUES[bytes[start]];
  if ((odd && HEX_VALUES[bytes[start]] < 0) || !out.kernels.decodeHex(start + odd, end - start - odd, out.end + odd))
    unreadable(text, 'hex digits');
  return out.narrow(out.start, out.end + ((end - start + 1) >> 1));
}

/** Digits that make no whole byte have zeros before them. */
function fromBits(out: TextWriter, text: Text): TextWriter {
  const { bytes, start, end } = text;
  for (let at = start, byte = 0; at < end; at++) {
    if ((bytes[at] | 1) !== 0x31) unreadable(text, 'binary digits');
    byte = ((byte << 1) | (bytes[at] & 1)) & 0xff;
    if (((end - at) & 7) === 1) out.appendByte(byte);
  }
  return out;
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

export const BINARY: Functions = {
  encode: fixed([VARCHAR], BLOB, sameBytes),
  decode: fixed([BLOB], VARCHAR, eachRow(decode)),
  octet_length: overloaded(fixed([VARCHAR], BIGINT, byteLength), fixed([BLOB], BIGINT, byteLength)),
  hex: aliased(
    ['to_hex'],
    overloaded(
      fixed([VARCHAR], VARCHAR, writing(toHex)),
      fixed([BLOB], VARCHAR, writing(toHex)),
      fixed([BIGINT], VARCHAR, unsignedInBase(16)),
    ),
  ),
  unhex: aliased(['from_hex'], fixed([VARCHAR], BLOB, writing(fromHex))),
  unbin: aliased(['from_binary'], fixed([VARCHAR], BLOB, writing(fromBits))),
  base64: aliased(['to_base64'], fixed([BLOB], VARCHAR, writing(toBase64))),
  from_base64: fixed([VARCHAR], BLOB, writing(fromBase64)),
  concat_blobs: internal(
    define(
      (args) => (args.some(({ type }) => type.kind === 'blob') ? takes([BLOB, BLOB], BLOB)(args) : undefined),
      concatenating,
    ),
  ),
};
