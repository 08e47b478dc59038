/** Our kernels against the libraries that compress. */

import { constants, deflateRawSync } from 'node:zlib';
import { Zstd } from '@hpcc-js/wasm-zstd';
import { Runtime, withWorkspace } from '@ordinaldb/runtime';
import fc from 'fast-check';
import { compressSync } from 'snappy';
import { afterAll, expect, test } from 'vitest';
import { runs } from '../../../test/support/seed.ts';
import { decompress, KERNEL_CODECS } from '../src/decompress.ts';

const zstd = await Zstd.load();
const runtime = await Runtime.acquire({
  workerUrl: new URL('../../../dist/worker.js', import.meta.url),
  threads: 1,
  memoryBytes: 2 ** 25,
});
afterAll(() => runtime.release());

/** Noise, and patterns that repeat at short distances and at long ones. Skewed bytes make long codes. */
const BYTES = fc
  .array(
    fc.tuple(
      fc.uint8Array({ minLength: 1, maxLength: 300, size: 'max' }),
      fc.integer({ min: 1, max: 20 }),
      fc.integer({ min: 1, max: 300 }),
    ),
    { maxLength: 40, size: 'max' },
  )
  .map((parts) =>
    Buffer.concat(
      parts.flatMap(([noise, period, length]) => [
        noise.map((byte) => byte >> (byte & 7)),
        Buffer.alloc(length, noise.subarray(0, period)),
      ]),
    ),
  );

const DEFLATE = fc.record({
  level: fc.nat(9),
  strategy: fc.constantFrom(0, constants.Z_FIXED, constants.Z_HUFFMAN_ONLY),
  memLevel: fc.constantFrom(1, 8),
});

test.each([
  ['deflate', deflateRawSync],
  ['snappy', (bytes) => compressSync(bytes)],
  ['zstd', (bytes, { level }) => zstd.compress(bytes, 2 * level - 1)],
])('%s gives the bytes back, and keeps within its room however they are damaged', (codec, compress) => {
  const unpack = (packed, room) =>
    withWorkspace(runtime.heap, (space) => {
      const [input, out] = [space.store(packed), space.zeroed(room + 1024)];
      const size = decompress(
        space,
        KERNEL_CODECS[codec],
        { address: input, length: packed.length },
        { address: out, length: room },
      );
      expect(space.heap.bytes(out + room + 64, 960).some(Boolean)).toBe(false);
      return size < 0 ? undefined : space.heap.bytes(out, size).toString('latin1');
    });
  fc.assert(
    fc.property(BYTES, DEFLATE, fc.nat(), fc.nat(255), (bytes, options, at, byte) => {
      const packed = compress(bytes, options);
      expect(unpack(packed, bytes.length)).toBe(bytes.toString('latin1'));
      if (bytes.length > 0) expect(unpack(packed, bytes.length - 1)).toBeUndefined();
      packed[at % packed.length] = byte;
      expect(unpack(packed, bytes.length)?.length ?? 0).toBeLessThanOrEqual(bytes.length);
    }),
    runs(200),
  );
});

test.each([1, 3, 19])('zstd of level %i reads blocks that share tables, and frames that follow each other', (level) => {
  const words = Array.from({ length: 60_000 }, (_, index) => `${(index * index) % 1009} of ${index % 7 || 'none'}`);
  const parts = [Buffer.from(words.join()), Buffer.alloc(300_000, 7), Buffer.from('abc')];
  const skippable = Buffer.from('502a4d18010000002a', 'hex');
  const [bytes, packed] = [
    Buffer.concat(parts),
    Buffer.concat(parts.flatMap((part) => [skippable, zstd.compress(part, level)])),
  ];
  withWorkspace(runtime.heap, (space) => {
    const out = { address: space.allocate(bytes.length), length: bytes.length };
    expect(decompress(space, KERNEL_CODECS.zstd, { address: space.store(packed), length: packed.length }, out)).toBe(
      bytes.length,
    );
    expect(bytes.equals(space.heap.bytes(out.address, out.length))).toBe(true);
  });
});
