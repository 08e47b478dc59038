/** Each kernel against a plain loop. Lengths fall on both sides of a register, and memory around them is dirty. */

import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { runs } from '../../../test/support/seed.ts';
import * as runtime from '../src/index.ts';
import { newHeap } from './support.ts';

const { U8, U16, I32, I64, I128, F64, SPAN, LESS, EQUAL, GREATER, HashTable, withWorkspace } = runtime;
const heap = newHeap(8);
const { kernels } = heap;
let space: runtime.Workspace;

const ARRAYS = { [U8]: Uint8Array, [U16]: Uint16Array, [I32]: Int32Array, [I64]: BigInt64Array, [F64]: Float64Array };
const near = (min, max) => fc.oneof(fc.bigInt({ min, max }), fc.constantFrom(min, max, 0n, 1n, 2n));
const signed = (bits) => near(-(2n ** (bits - 1n)), 2n ** (bits - 1n) - 1n);
const text = fc.string({ unit: fc.constantFrom(...'aaab\0é～😀'), maxLength: 40, size: 'max' });
const VALUES = {
  [U8]: near(0n, 255n),
  [U16]: near(0n, 65535n),
  [I32]: signed(32n),
  [I64]: signed(64n),
  [I128]: signed(120n),
  [F64]: fc.oneof(fc.double(), fc.constantFrom(0, -0, Number.NaN, Number.POSITIVE_INFINITY)),
  [SPAN]: fc.oneof(text, fc.constantFrom('', 'a', 'aaaaaaa', 'aaaaaaa\0', 'aaaaaaaa')),
};
const INTEGER_LANES = Object.entries({ U8, U16, I32, I64 });
const LANES = [...INTEGER_LANES, ...Object.entries({ I128, F64, SPAN })];

const many = (value) => fc.array(value, { minLength: 1, maxLength: 140, size: 'max' });
const bit = fc.constantFrom(0, 1);
const at = (rows, index) => rows.map((row) => row[index]);

function put(lane, values) {
  const words = {
    [I128]: (value) => [value, value >> 64n],
    [SPAN]: (value) => [BigInt(space.store(Buffer.from(value))) | (BigInt(Buffer.byteLength(value)) << 32n)],
  }[lane];
  if (words) return put(I64, values.flatMap(words));
  return space.store(ARRAYS[lane].from(values, lane === I64 ? BigInt : Number));
}

const get = (lane, address, count) => Array.from(new ARRAYS[lane](heap.buffer, address, count));

/** What a kernel writes to its output. */
function written(lane, count, write) {
  const out = space.allocate(count * 8);
  write(out);
  return get(lane, out, count);
}

function order(left, right) {
  if (typeof left === 'string') return Buffer.compare(Buffer.from(left), Buffer.from(right));
  return left < right ? -1 : left > right ? 1 : Number(Number.isNaN(left)) - Number(Number.isNaN(right));
}

function holds(name, arbitraries, check) {
  const inWorkspace = (...values) =>
    withWorkspace(heap, (fresh) => {
      space = fresh;
      space.scope(() => heap.bytes(space.allocate(65536), 65536).fill(0xa5));
      check(...values);
    });
  test(name, () => fc.assert(fc.property(...arbitraries, inWorkspace), runs(40)));
}

describe.each(LANES)('in lane %s', (_name, lane) => {
  const value = VALUES[lane];

  holds('compare', [many(fc.tuple(value, value)), bit, fc.integer({ min: 1, max: 6 })], (rows, step, outcomes) => {
    const [left, right] = [put(lane, at(rows, 0)), put(lane, at(rows, 1))];
    const outcome = ([one], row) => [LESS, EQUAL, GREATER][1 + order(one, rows[row * step][1])];
    expect(
      written(U8, rows.length, (out) => kernels.compare(lane, left, right, step, rows.length, outcomes, out)),
    ).toEqual(rows.map((pair, row) => Number((outcomes & outcome(pair, row)) !== 0)));
  });

  holds('refineOrder sorts stably and marks ties', [many(value), fc.boolean()], (values, descending) => {
    const count = values.length;
    const rows = put(I32, [...values.keys()]);
    const starts = put(
      U8,
      values.map((_, row) => row === 0),
    );
    kernels.refineOrder(lane, put(lane, values), 0, count, descending, rows, starts, space.allocate(count * 36 + 8192));
    const sorted = [...values.keys()].sort((a, b) => (descending ? -1 : 1) * order(values[a], values[b]));
    expect(get(I32, rows, count)).toEqual(sorted);
    const isNew = (row, place) => Number(place === 0 || order(values[sorted[place - 1]], values[row]) !== 0);
    expect(get(U8, starts, count)).toEqual(sorted.map(isNew));
  });
});

describe.each(INTEGER_LANES)('in lane %s', (_name, lane) => {
  const value = VALUES[lane];
  const width = ARRAYS[lane].BYTES_PER_ELEMENT;

  holds('between', [many(value), value, value], (values, ...ends) => {
    const [least, greatest] = ends.sort(order);
    const run = (out) => kernels.between(lane, put(lane, values), values.length, least, greatest, out);
    expect(written(U8, values.length, run)).toEqual(values.map((one) => Number(least <= one && one <= greatest)));
  });

  holds('bounds', [many(fc.tuple(value, bit)), value], (others, first) => {
    const rows = [...others, [first, 0]];
    const sorted = at(
      rows.filter(([, isNull]) => !isNull),
      0,
    ).sort(order);
    const run = (out) => kernels.bounds(lane, put(lane, at(rows, 0)), put(U8, at(rows, 1)), rows.length, out);
    expect(written(I64, 2, run)).toEqual([sorted[0], sorted.at(-1)]);
  });

  holds('gather', [many(value), many(fc.nat()), fc.constantFrom(U8, U16, I32)], (values, picks, indexLane) => {
    const indexes = picks.map((pick) => pick % values.length);
    const run = (out) =>
      kernels.gather(width, put(lane, values), indexLane, put(indexLane, indexes), picks.length, out);
    expect(written(lane, picks.length, run).map(BigInt)).toEqual(indexes.map((index) => values[index]));
  });

  holds('convert', [many(value)], (values) => {
    const to = (other) => (out) => kernels.convert(lane, put(lane, values), values.length, other, out);
    expect(written(I64, values.length, to(I64))).toEqual(values);
    expect(written(F64, values.length, to(F64))).toEqual(values.map(Number));
  });

  holds('pack and unpack', [many(value), fc.integer({ min: 0, max: 57 })], (all, drawn) => {
    const bits = drawn === 57 ? 64 : drawn;
    const values = all.map((one) => (bits === 64 ? one : BigInt.asUintN(Math.min(bits, 8 * width - 1), one)));
    const packed = space.allocate(values.length * 8);
    kernels.pack(put(I64, values), values.length, 0n, 1n, bits, packed);
    const stream = values.reduceRight((sum, one) => (sum << BigInt(bits)) | BigInt.asUintN(bits, one), 0n);
    const bytes = get(U8, packed, Math.ceil((values.length * bits) / 8));
    expect(bytes.reduceRight((sum, byte) => (sum << 8n) | BigInt(byte), 0n)).toBe(stream);
    const unpack = (out) => kernels.unpack(packed, values.length, 0n, 1n, bits, lane, out);
    expect(written(lane, values.length, unpack).map(BigInt)).toEqual(values);
  });

  holds('counts and sums by group', [many(fc.tuple(fc.nat(3), value, bit)), fc.boolean()], (rows, hasNulls) => {
    const states = space.zeroed(4 * 32);
    const groups = put(
      I32,
      rows.map(([group]) => states + 32 * group),
    );
    const [values, nulls] = [put(lane, at(rows, 1)), hasNulls ? put(U8, at(rows, 2)) : 0];
    kernels.addCounts(groups, 0, nulls, rows.length);
    kernels.addIntegers(groups, 8, lane, values, nulls, rows.length);
    expect(kernels.addWide(groups, 16, lane, values, nulls, rows.length)).toBe(1);
    const expected = [0, 1, 2, 3].flatMap((wanted) => {
      const members = at(
        rows.filter(([group, , isNull]) => group === wanted && !(hasNulls && isNull)),
        1,
      );
      const sum = members.reduce((total, one) => total + one, 0n);
      return [BigInt(members.length), BigInt.asIntN(64, sum), BigInt.asIntN(64, sum), sum >> 64n];
    });
    expect(get(I64, states, 16)).toEqual(expected);
  });
});

holds('masks combine, count and select', [many(fc.tuple(bit, bit))], (rows) => {
  const count = rows.length;
  const [left, right] = [put(U8, at(rows, 0)), put(U8, at(rows, 1))];
  const combined = (operation) => written(U8, count, (out) => kernels.combineMasks(operation, left, right, count, out));
  expect(combined(runtime.AND)).toEqual(rows.map(([a, b]) => a & b));
  expect(combined(runtime.OR)).toEqual(rows.map(([a, b]) => a | b));
  expect(combined(runtime.AND_NOT)).toEqual(rows.map(([a, b]) => a & ~b));
  expect(written(U8, count, (out) => kernels.invertMask(left, count, out))).toEqual(rows.map(([a]) => 1 - a));
  const selected = [...rows.keys()].filter((row) => rows[row][0]);
  const bitmap = space.allocate(24);
  const counts = [kernels.countMask(left, count), kernels.maskToBitmap(left, count, bitmap)];
  expect([...counts, kernels.countBitmap(bitmap, count)]).toEqual(Array(3).fill(selected.length));
  expect(written(I32, selected.length, (out) => kernels.bitmapToSelection(bitmap, count, out))).toEqual(selected);
});

holds(
  'texts are measured and searched',
  [many(text), text.map((one) => `a${[...one].slice(0, 2).join('')}`)],
  (texts, needle) => {
    const [spans, count, bytes] = [put(SPAN, texts), texts.length, Buffer.from(needle)];
    const search = (out) => {
      const needle = BigInt(space.store(bytes)) | (BigInt(bytes.length) << 32n);
      kernels.matchPieces(spans, count, space.store(BigUint64Array.of(0n, needle, 0n)), 3, out);
    };
    expect(written(U8, count, search)).toEqual(texts.map((one) => Number(one.includes(needle))));
    const measure = (out) => kernels.countCharacters(spans, count, out);
    expect(written(I32, count, measure)).toEqual(texts.map((one) => [...one].length));
  },
);

describe.each([
  ['ADD', runtime.ADD, (a, b) => a + b],
  ['SUBTRACT', runtime.SUBTRACT, (a, b) => a - b],
  ['MULTIPLY', runtime.MULTIPLY, (a, b) => a * b],
])('%s', (_name, operation, apply) => {
  const operand = fc.constantFrom(8n, 31n, 33n, 64n).chain(signed);
  holds(
    'vouches for small integers, and never for a wrong result',
    [fc.array(fc.tuple(operand, operand), { maxLength: 5 })],
    (rows) => {
      const out = space.allocate(8 * rows.length);
      const range = [-(2n ** 63n), 2n ** 63n - 1n];
      if (
        kernels.integerArithmetic(operation, put(I64, at(rows, 0)), put(I64, at(rows, 1)), rows.length, ...range, out)
      ) {
        expect(get(I64, out, rows.length)).toEqual(rows.map(([a, b]) => apply(a, b)));
      } else {
        expect(rows.some(([a, b]) => a * a + b * b > 2n ** 62n)).toBe(true);
      }
    },
  );

  holds('of doubles', [many(fc.tuple(VALUES[F64], VALUES[F64]))], (rows) => {
    const [left, right] = [put(F64, at(rows, 0)), put(F64, at(rows, 1))];
    const run = (out) => kernels.doubleArithmetic(operation, left, right, rows.length, out);
    expect(written(F64, rows.length, run)).toEqual(rows.map(([a, b]) => apply(a, b)));
  });
});

describe.each(Object.entries({ I64, I128, SPAN }))('a hash table of %s', (_name, lane) => {
  const keys = many(VALUES[lane]);
  holds('numbers keys as a Map does, while it grows', [keys, keys, keys], (first, second, sought) => {
    const keyWords = lane === I128 ? 2 : 1;
    const table = new HashTable(space, { keyWords, textWords: Number(lane === SPAN), rowBytes: 8 * keyWords });
    const ids = new Map();
    for (const batch of [first, second]) {
      for (const key of batch) ids.set(key, ids.get(key) ?? ids.size + 1);
      const found = get(I32, table.insert(space, put(lane, batch), batch.length), batch.length);
      expect(found).toEqual(batch.map((key) => ids.get(key)));
    }
    const found = get(I32, table.find(space, put(lane, sought), sought.length), sought.length);
    expect(found).toEqual(sought.map((key) => ids.get(key) ?? 0));
  });
});
