/**
 * compressed := (header:u24 chunk)*      header = 2 * the chunk's length + 1 if it was left as it is
 *
 * No chunk unpacks to more than the file's block size.
 */

import { brotliDecompressSync, inflateRawSync } from 'node:zlib';
import { requireLater } from '@ordinaldb/runtime';
import { compressors } from 'hyparquet-compressors';
import { PbfReader } from 'pbf';
import { KERNEL_CODECS, type KernelCodec } from '../decompress.ts';

export interface Compression {
  readonly codec: number;
  readonly blockBytes: number;
}

const lz4 = requireLater<typeof import('lz4-napi')>('lz4-napi');

type Unpack = (chunk: Uint8Array, mostBytes: number) => Uint8Array;
const { SNAPPY: unpackSnappy, ZSTD: unpackZstd } = compressors as Record<string, Unpack>;

const [ZLIB, SNAPPY, ZSTD] = [1, 2, 5];

/** What streams of values use. Footers are read where there is no shared memory, by `CODECS`. */
export const BY_KERNEL: Readonly<Record<number, KernelCodec | undefined>> = {
  [ZLIB]: KERNEL_CODECS.deflate,
  [SNAPPY]: KERNEL_CODECS.snappy,
  [ZSTD]: KERNEL_CODECS.zstd,
};

const CODECS: Readonly<Record<number, Unpack>> = {
  [ZLIB]: (chunk, maxOutputLength) => inflateRawSync(chunk, { maxOutputLength }),
  [SNAPPY]: (chunk, mostBytes) => unpackSnappy(chunk, Math.min(mostBytes, new PbfReader(chunk).readVarint())),
  // The library wants a size in front, and takes it as a limit.
  4: (chunk, mostBytes) =>
    lz4().uncompressSync(Buffer.concat([new Uint8Array(Uint32Array.of(mostBytes).buffer), chunk])),
  [ZSTD]: unpackZstd,
  6: (chunk, maxOutputLength) => brotliDecompressSync(chunk, { maxOutputLength }),
};

/** `header` is the chunk's own. */
export function unpackChunk(header: number, chunk: Uint8Array, { codec, blockBytes }: Compression): Uint8Array {
  if (!CODECS[codec]) throw new Error(`${codec === 3 ? 'LZO' : `codec ${codec}`} compression is not supported`);
  return header & 1 ? chunk : CODECS[codec](chunk, blockBytes);
}

export const headerAt = (bytes: Uint8Array, at: number): number =>
  bytes[at] | (bytes[at + 1] << 8) | (bytes[at + 2] << 16);

export function unpack(bytes: Uint8Array, compression: Compression): Uint8Array {
  if (compression.codec === 0) return bytes;
  const chunks: Uint8Array[] = [];
  for (let at = 0; at < bytes.length; ) {
    const [header, start] = [headerAt(bytes, at), at + 3];
    at = start + (header >> 1);
    if (at > bytes.length) throw new Error('a compressed chunk runs past its stream');
    chunks.push(unpackChunk(header, bytes.subarray(start, at), compression));
  }
  return Buffer.concat(chunks);
}
