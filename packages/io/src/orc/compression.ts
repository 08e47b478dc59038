/**
 * compressed := (header:u24 chunk)*      header = 2 * the chunk's length + 1 if it was left as it is
 *
 * No chunk unpacks to more than the file's block size.
 */

import { brotliDecompressSync, inflateRawSync } from 'node:zlib';
import { compressors } from 'hyparquet-compressors';
import { uncompressSync } from 'lz4-napi';
import { PbfReader } from 'pbf';

export interface Compression {
  readonly codec: number;
  readonly blockBytes: number;
}

type Unpack = (chunk: Uint8Array, mostBytes: number) => Uint8Array;
const { SNAPPY, ZSTD } = compressors as Record<string, Unpack>;

const CODECS: Readonly<Record<number, Unpack>> = {
  1: (chunk, maxOutputLength) => inflateRawSync(chunk, { maxOutputLength }),
  2: (chunk, mostBytes) => SNAPPY(chunk, Math.min(mostBytes, new PbfReader(chunk).readVarint())),
  // The library wants a size in front, and takes it as a limit.
  4: (chunk, mostBytes) => uncompressSync(Buffer.concat([new Uint8Array(Uint32Array.of(mostBytes).buffer), chunk])),
  5: ZSTD,
  6: (chunk, maxOutputLength) => brotliDecompressSync(chunk, { maxOutputLength }),
};

export function unpack(bytes: Uint8Array, { codec, blockBytes }: Compression): Uint8Array {
  if (codec === 0) return bytes;
  if (!CODECS[codec]) throw new Error(`${codec === 3 ? 'LZO' : `codec ${codec}`} compression is not supported`);
  const chunks: Uint8Array[] = [];
  for (let at = 0; at < bytes.length; ) {
    const header = bytes[at] | (bytes[at + 1] << 8) | (bytes[at + 2] << 16);
    const start = at + 3;
    at = start + (header >> 1);
    if (at > bytes.length) throw new Error('a compressed chunk runs past its stream');
    const chunk = bytes.subarray(start, at);
    chunks.push(header & 1 ? chunk : CODECS[codec](chunk, blockBytes));
  }
  return Buffer.concat(chunks);
}
