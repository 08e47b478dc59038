/** The kernels for Parquet's and ORC's runs, against plain encoders and the examples of ORC's specification. */

import { flat, laneBytes } from '@ordinaldb/columns';
import { I32, I64, U8, U16, withScratchWorkspace } from '@ordinaldb/runtime';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { runs } from '../../../test/support/seed.ts';
import { spreadValues } from '../src/stored-values.ts';

const ARRAYS = { [U8]: Uint8Array, [U16]: Uint16Array, [I32]: Int32Array, [I64]: BigInt64Array };
const numbersAt = (space, lane, address, count) =>
  Array.from(new ARRAYS[lane](space.heap.buffer, address, count), Number);
const varint = (value) => (value < 128 ? [value] : [128 + (value % 128), ...varint(Math.floor(value / 128))]);
const zigzag = (value) => (value < 0 ? -2 * value - 1 : 2 * value);
const numbers = (min, max) => fc.array(fc.integer({ min, max }), { minLength: 1, maxLength: 200, size: 'max' });

/** ORC fills a byte from its highest bit, and Parquet from its lowest. */
function packed(values, bits, isFromTop) {
  const ordered = (digits) => (isFromTop ? digits : [...digits].reverse().join(''));
  const digits = values.map((value) => ordered(value.toString(2).padStart(bits, '0'))).join('');
  return digits.match(/.{1,8}/g).map((byte) => Number.parseInt(ordered(byte.padEnd(8, '0')), 2));
}

/** A repeat of the first value, and then all of them bit-packed. */
function parquetRuns(values, bits, repeats) {
  const repeated = [...varint(2 * repeats), ...packed([values[0]], bits)];
  const bytes = [...repeated, ...varint(2 * Math.ceil(values.length / 8) + 1), ...packed(values, bits)];
  return { bytes: Uint8Array.from(bytes), all: [...Array(repeats).fill(values[0]), ...values] };
}

const cursorOver = (space, bytes) => {
  const start = space.store(Uint8Array.from(bytes));
  return space.store(Uint32Array.of(start, start + bytes.length));
};

test.each([
  [U8, 8],
  [U16, 16],
  [I32, 30],
])("Parquet's codes in lane %i, and none past the dictionary", (lane, mostBits) => {
  const cases = fc
    .integer({ min: 1, max: mostBits })
    .chain((bits) => fc.tuple(fc.constant(bits), numbers(0, 2 ** bits - 2), fc.nat(70)));
  fc.assert(
    fc.property(cases, ([bits, values, repeats]) =>
      withScratchWorkspace((space) => {
        const { bytes, all } = parquetRuns(values, bits, repeats);
        const out = space.allocate(4 * all.length);
        const decode = (limit) =>
          space.kernels.decodeRuns(space.store(bytes), bytes.length, bits, all.length, limit, 1, lane, out);
        expect([decode(Math.max(...all)), decode(Math.max(...all) + 1)]).toEqual([0, 1]);
        expect(numbersAt(space, lane, out, all.length)).toEqual(all.map((value) => value + 1));
      }),
    ),
    runs(60),
  );
});

test.each([U8, U16, I32, I64])("Parquet's NULLs, and values of lane %i spread between them", (lane) => {
  fc.assert(
    fc.property(numbers(0, 1), fc.nat(50), (levels, repeats) =>
      withScratchWorkspace((space) => {
        const { bytes, all } = parquetRuns(levels, 1, repeats);
        const nulls = space.zeroed(all.length);
        const expected = all.map((level, row) => level * (row + 1));
        const present = ARRAYS[lane].from(expected.filter(Boolean), lane === I64 ? BigInt : Number);
        expect(space.kernels.decodeNullRuns(space.store(bytes), bytes.length, all.length, nulls)).toBe(
          all.length - present.length,
        );
        const { address } = spreadValues(space, flat(lane, space.store(present), present.length), nulls, all.length);
        expect(numbersAt(space, lane, address, all.length)).toEqual(expected);
      }),
    ),
    runs(40),
  );
});

function orcIntegers(bytes, count, lane, { version = 2, isSigned = false } = {}) {
  return withScratchWorkspace((space) => {
    const out = space.allocate(laneBytes(lane) * count + 8 * 552);
    const decoded = space.kernels.decodeIntegerRuns(
      cursorOver(space, bytes),
      version,
      count,
      isSigned,
      lane === I32,
      out,
    );
    return decoded < 0 ? undefined : numbersAt(space, lane, out, decoded);
  });
}

test.each([
  ['0a2710', 2, Array(5).fill(10_000)],
  ['5e035ca1ab1edeadbeef', 2, [23_713, 43_806, 57_005, 48_879]],
  ['c609020222424246', 2, [2, 3, 5, 7, 11, 13, 17, 19, 23, 29]],
  [
    '8e132b2107d01e00147028323c46505a646e78828c96a0aab4befce8',
    2,
    [2030, 2000, 2020, 1_000_000, ...Array.from({ length: 16 }, (_, at) => 2040 + 10 * at)],
  ],
  ['61ff64', 1, Array.from({ length: 100 }, (_, at) => 100 - at)],
  ['fb020306070b', 1, [2, 3, 6, 7, 11]],
])("ORC's run %s", (hex, version, values) => {
  const bytes = Buffer.from(hex, 'hex');
  for (const lane of [I32, I64]) {
    expect(orcIntegers(bytes, values.length, lane, { version })).toEqual(values);
    expect(orcIntegers(bytes.subarray(0, -1), values.length, lane, { version })).toBeUndefined();
  }
});

test("ORC's packed values of every width, which the narrow lane takes only if they fit", () => {
  const widths = [...Array.from({ length: 24 }, (_, code) => code + 1), 26, 28, 30, 32, 40];
  const cases = fc
    .nat(28)
    .chain((code) => fc.tuple(fc.constant(code), numbers(-(2 ** (widths[code] - 1)), 2 ** (widths[code] - 1) - 1)));
  fc.assert(
    fc.property(cases, ([code, values]) => {
      const bytes = [64 + 2 * code, values.length - 1, ...packed(values.map(zigzag), widths[code], true)];
      const read = (lane) => orcIntegers(bytes, values.length, lane, { isSigned: true });
      expect([read(I64), read(I32)]).toEqual([
        values,
        values.every((value) => value === (value | 0)) ? values : undefined,
      ]);
    }),
    runs(150),
  );
});

test("ORC's short decimals, unless one is longer or has another scale", () => {
  fc.assert(
    fc.property(
      numbers(-(2 ** 27), 2 ** 27 - 1),
      fc.nat(26),
      fc.constantFrom('none', 'long', 'scale'),
      (drawn, shift, odd) =>
        withScratchWorkspace((space) => {
          const values = [odd === 'long' ? 2 ** 27 : 1, ...drawn.map((value) => value >> shift)];
          const scales = space.store(Int32Array.from(values, (_, row) => (odd === 'scale' && row === 1 ? 1 : 2)));
          const [cursor, out] = [
            cursorOver(space, values.map(zigzag).flatMap(varint)),
            space.allocate(4 * values.length),
          ];
          const isRead = space.kernels.decodeShortDecimals(cursor, scales, values.length, 2, out);
          const [at, end] = numbersAt(space, I32, cursor, 2);
          expect(isRead ? [numbersAt(space, I32, out, values.length), at] : odd).toEqual(
            odd === 'none' ? [values, end] : odd,
          );
          expect(Boolean(isRead)).toBe(odd === 'none');
        }),
    ),
  );
});
