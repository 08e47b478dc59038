/** The values of a leaf, a run at a time. A dictionary stays one. */

import {
  coded,
  type DecimalType,
  EntryDictionary,
  eitherNull,
  exactRange,
  type Flat,
  flat,
  isBig,
  type ScalarType,
  type ScalarVector,
  vectorOf,
} from '@ordinaldb/columns';
import { type Allocator, F64, I32, I64, SPAN, U8 } from '@ordinaldb/runtime';
import { fromJulian } from '../julian.ts';
import { asStored, asText, integerBounds, intervalsOf, spreadValues, withinRange } from '../stored-values.ts';
import type { Node } from './schema.ts';
import type { Streams } from './streams.ts';
import { wallClockMicros } from './timestamps.ts';

/** Gives the next so many, which last until the next call. */
type Reader = (count: number) => ScalarVector;

/** The longest varint of a decimal. */
const DECIMAL_BYTES = 20;

/** Which of the next entries are NULL at any node of a path, and how many are not. A node has an entry for each value of its parent. */
export function nullReader(
  streams: Streams,
  path: readonly Node[],
): (entryCount: number) => { mask: number; count: number } {
  const { space, stripe } = streams;
  const hasNulls = (node: Node): boolean => {
    const [start, end] = stripe.rangeOf(node, 'present') ?? [0, 0];
    return end > start;
  };
  const readers = path.filter(hasNulls).map((node) => streams.booleans(node, 'present', true));
  return (entryCount) => {
    let [mask, count] = [0, entryCount];
    for (const next of readers) {
      const own = flat(U8, next(count), count);
      mask = mask
        ? eitherNull(space, mask, spreadValues(space, own, mask, entryCount).address, entryCount)
        : own.address;
      count = entryCount - space.kernels.countMask(mask, entryCount);
    }
    return { mask: count < entryCount ? mask : 0, count };
  };
}

/** The rows of a leaf that lies in nothing but structs. */
export function rowReader(streams: Streams, path: readonly Node[]): Reader {
  const nextNulls = nullReader(streams, path);
  const nextValues = leafReader(streams, path[path.length - 1]);
  return (length) => {
    const { mask, count } = nextNulls(length);
    const values = nextValues(count);
    if (values.form === 'flat') return spreadValues(streams.space, values, mask, length);
    return coded(
      { ...spreadValues(streams.space, values.codes, mask, length), nulls: 0 },
      values.dictionary,
      mask !== 0,
    );
  };
}

/** The values that are not NULL. */
export function leafReader(streams: Streams, node: Node): Reader {
  const { space, stripe } = streams;
  const { buffer } = space.heap;
  const type = node.type as ScalarType;
  switch (node.kind) {
    case 'boolean': {
      const next = streams.booleans(node, 'data', false);
      return (count) => flat(U8, next(count), count);
    }
    case 'byte': {
      const next = streams.bytes(node, 'data');
      return (count) => flat(I32, space.store(new Int32Array(new Int8Array(buffer, next(count), count))), count);
    }
    case 'integer':
    case 'date': {
      const next = streams.integers(node, 'data', true, node.intervalUnit || isBig(type) ? I64 : I32);
      if (node.intervalUnit) return (count) => intervalsOf(node.intervalUnit as 'months')(next(count), space, space);
      if (isBig(type)) return next;
      const check = type.kind === 'date' || type.kind === 'integer' ? asStored : withinRange(type);
      return (count) => {
        const values = check(next(count), space, space);
        const days = node.kind === 'date' && stripe.file.isJulian ? new Int32Array(buffer, values.address, count) : [];
        for (let row = 0; row < days.length; row++) days[row] = fromJulian(days[row]);
        return values;
      };
    }
    case 'float': {
      const stream = streams.raw(node, 'data');
      return (count) => {
        if (type.kind === 'double') return flat(F64, space.clone(stream.take(8 * count), 8 * count), count);
        const out = space.allocate(8 * count);
        space.kernels.floatsToDoubles(stream.take(4 * count), count, out);
        return flat(F64, out, count);
      };
    }
    case 'timestamp':
    case 'instant': {
      const readers = [streams.integers(node, 'data', true, I64), streams.integers(node, 'secondary', false, I64)];
      const zone = node.kind === 'instant' ? 'UTC' : stripe.footer.timeZone;
      return (count) => {
        const [seconds, fractions] = readers.map((next) => new BigInt64Array(buffer, next(count).address, count));
        return flat(I64, space.store(wallClockMicros(seconds, fractions, zone, stripe.file)), count);
      };
    }
    case 'decimal':
      return decimalReader(streams, node);
    default:
      return stringReader(streams, node);
  }
}

/** Each value has a scale of its own, as writers drop the zeros at its end. */
function decimalReader(streams: Streams, node: Node): Reader {
  const { space } = streams;
  const type = node.type as DecimalType;
  const [least, greatest] = exactRange(type);
  const digits = streams.raw(node, 'data');
  const nextScales = streams.integers(node, 'secondary', true, I32);
  const nextLong = (scale: number): bigint => {
    let zigzag = 0n;
    for (let [byte, shift] = [0x80, 0n]; byte & 0x80; shift += 7n) {
      if (shift > 7n * BigInt(DECIMAL_BYTES)) throw new Error('a number is too long');
      byte = space.heap.u8[digits.take(1)];
      zigzag |= BigInt(byte & 0x7f) << shift;
    }
    const unscaled = (zigzag >> 1n) ^ -(zigzag & 1n);
    const shift = type.scale - scale;
    const factor = 10n ** BigInt(Math.min(Math.abs(shift), 80));
    const value = shift < 0 ? unscaled / factor : unscaled * factor;
    if (value < least || value > greatest || (shift < 0 && value * factor !== unscaled))
      throw new Error('a decimal has more digits than its type');
    return value;
  };
  const check = withinRange(type);
  return (count) => {
    const [scales, out] = [nextScales(count).address, space.allocate(8 * count)];
    digits.fill(4 * count);
    if (space.kernels.decodeShortDecimals(digits.cursor, scales, count, type.scale, out))
      return check(flat(I32, out, count), space, space);
    digits.fill(8 * count);
    if (space.kernels.decodeDecimals(digits.cursor, scales, count, type.scale, out))
      return check(flat(I64, out, count), space, space);
    return vectorOf(space, Array.from(new Int32Array(space.heap.buffer, scales, count), nextLong), type) as Flat;
  };
}

function stringReader(streams: Streams, node: Node): Reader {
  const { space, stripe, memory } = streams;
  const plainReader = (source: Streams, kind: 'data' | 'terms', target: Allocator): ((count: number) => Flat) => {
    const bytes = source.raw(node, kind);
    const nextLengths = source.lengths(node);
    return (count) => {
      const { lengths, total } = nextLengths(count);
      const spans = flat(SPAN, target.allocate(8 * count), count);
      space.kernels.spansOfLengths(lengths, count, bytes.take(total), spans.address);
      return node.kind === 'binary' ? spans : asText(spans, space, target);
    };
  };
  const { kind, termCount } = stripe.footer.encodings[node.id];
  if (!(kind & 1)) return plainReader(streams, 'data', space);

  const nextCodes = streams.integers(node, 'data', false, I32);
  const dictionary = space.scope(() =>
    EntryDictionary.ofTerms(memory, plainReader(streams.fromStart(), 'terms', memory)(termCount)),
  );
  return (count) => {
    const indexes = nextCodes(count);
    const [least, greatest] = count > 0 ? integerBounds(space, indexes) : [0n, -1n];
    if (least < 0n || greatest >= termCount) throw new Error('a value is not in its dictionary');
    // Code 0 is NULL's, so the others move up by one.
    const codes = space.zeroed(4 * count);
    space.kernels.addressPart(I32, indexes.address, 0, count, -1, 1, 0, codes);
    return coded(flat(I32, codes, count), dictionary, false);
  };
}
