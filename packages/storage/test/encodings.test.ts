import { BIGINT, INTEGER, VARCHAR, valuesOf, vectorOf } from '@ordinaldb/columns';
import { I64, toEnd, withWorkspace } from '@ordinaldb/runtime';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { byUtf8, times } from '../../../test/support/databases.ts';
import { loadChecksums } from '../../runtime/src/checksum.ts';
import { newHeap } from '../../runtime/test/support.ts';
import { findTerms, mergeTerms, readTerms, termCountOf, writeTerms } from '../src/dictionary/sorted-terms.ts';
import { ByteReader, ByteWriter } from '../src/encoding/bytes.ts';
import { readIntegers, writeIntegers } from '../src/encoding/integers.ts';
import { ContainerReader, ContainerWriter, FORMAT_VERSION } from '../src/fs/container.ts';

await loadChecksums();
const heap = newHeap(32);
const holds = (arbitrary, check) =>
  fc.assert(fc.property(arbitrary, (input) => withWorkspace(heap, (space) => void check(space, input))));

describe('integers', () => {
  function encoded(space, values) {
    const writer = new ByteWriter(space);
    writeIntegers(writer, vectorOf(space, values, BIGINT));
    return writer.finish();
  }
  const decoded = (space, bytes, count) =>
    valuesOf(space, readIntegers(new ByteReader(space, bytes, Error), count, I64, space), BIGINT);
  const ofAnyWidth = fc
    .integer({ min: 0, max: 63 })
    .chain((bits) => fc.array(fc.bigInt(-(2n ** BigInt(bits)), 2n ** BigInt(bits) - 1n), { minLength: 1, size: '+1' }));

  test('come back, whatever their width', () => {
    holds(ofAnyWidth, (space, values) => expect(decoded(space, encoded(space, values), values.length)).toEqual(values));
  });

  test.each([
    ['a narrow range far from zero', (n) => 10n ** 15n + BigInt((n * 7919) % 16), 4.2],
    ['a steady rise', (n) => 1000n * BigInt(n) + BigInt(n % 2), 2.2],
    ['long runs', (n) => BigInt(Math.floor(n / 1000) % 2) << 40n, 0.2],
  ])('in %s take few bits', (_, valueAt, bits) => {
    withWorkspace(heap, (space) =>
      expect(encoded(space, times(10_000, valueAt)).length * 8).toBeLessThan(bits * 10_000),
    );
  });

  test('that are cut short are refused', () => {
    holds(ofAnyWidth, (space, values) => {
      const { address, length } = encoded(space, values);
      expect(() => decoded(space, { address, length: length - 1 }, values.length)).toThrow('ends too soon');
    });
  });
});

describe('sorted terms', () => {
  const terms = fc
    .uniqueArray(fc.string({ unit: fc.constantFrom(...'ab\0é😀\uffff'), maxLength: 8 }), {
      maxLength: 600,
      size: 'max',
    })
    .map((texts) => texts.sort(byUtf8));
  const write = (space, texts) => writeTerms(space, vectorOf(space, texts, VARCHAR), space).address;
  function readAll(space, address) {
    const ordinals = times(termCountOf(heap, address), (n) => n + 1);
    return valuesOf(space, readTerms(space, address, vectorOf(space, ordinals, INTEGER)), VARCHAR);
  }

  test('are found by their text, or else say where it would be', () => {
    holds(fc.tuple(terms, terms), (space, [stored, sought]) => {
      const found = findTerms(space, write(space, stored), vectorOf(space, sought, VARCHAR));
      const rankOf = (text) => 1 + stored.filter((term) => byUtf8(term, text) < 0).length;
      expect(valuesOf(space, found, INTEGER)).toEqual(
        sought.map((text) => (stored.includes(text) ? 1 : -1) * rankOf(text)),
      );
    });
  });

  test('merge into their union, with a map from the ordinals of each', () => {
    holds(fc.array(terms, { maxLength: 4 }), (space, inputs) => {
      const merged = toEnd(
        mergeTerms(
          space,
          inputs.map((texts) => write(space, texts)),
          space,
        ),
      );
      const union = [...new Set(inputs.flat())].sort(byUtf8);
      expect(readAll(space, merged.terms.address)).toEqual(union);
      expect(merged.ids.map((ids) => valuesOf(space, ids, INTEGER))).toEqual(
        inputs.map((texts) => [0, ...texts.map((text) => union.indexOf(text) + 1)]),
      );
    });
  });
});

describe('a container', () => {
  const chunks = fc.array(
    fc.oneof(
      fc.uint8Array(),
      fc.nat(3000).map((length) => new Uint8Array(length)),
    ),
  );
  function write(space, contents) {
    const writer = new ContainerWriter('ORDINSEG');
    return writer.finish(
      contents.map((bytes) => writer.add(heap, { address: space.store(bytes), length: bytes.length })),
    );
  }
  function read(space, bytes) {
    const reader = new ContainerReader(heap, { name: 'the file', size: bytes.length, bytes }, 'ORDINSEG');
    const stored = reader.footer.map((chunk) => reader.readChunk(chunk, space));
    return stored.map(({ address, length }) => heap.u8.slice(address, address + length));
  }

  test('gives its chunks back, compressed or not', () => {
    holds(chunks, (space, contents) => expect(read(space, write(space, contents))).toEqual(contents));
  });

  test('names itself when any byte of it has changed', () => {
    holds(fc.tuple(chunks, fc.nat()), (space, [contents, place]) => {
      const file = write(space, contents);
      file[place % file.length] ^= 0x10;
      expect(() => read(space, file)).toThrow('the file');
    });
  });

  test('of a later version asks for an upgrade', () => {
    withWorkspace(heap, (space) => {
      const file = write(space, []);
      file[8] = FORMAT_VERSION + 1;
      expect(() => read(space, file)).toThrow(expect.objectContaining({ code: 'FORMAT_TOO_NEW' }));
    });
  });
});
