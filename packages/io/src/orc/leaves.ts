/** The values of a leaf, without its NULLs. A dictionary stays one. */

import {
  type CodedFrameColumn,
  type DecimalType,
  exactRange,
  type FlatFrameColumn,
  frameColumnOf,
  type NumberFrameColumn,
} from '@ordinaldb/columns';
import { textOrHex } from '../foreign.ts';
import { Bytes, narrow, readBooleans, readBytes } from './runs.ts';
import type { Node } from './schema.ts';
import type { Stripe } from './stripe.ts';
import { fromJulian, wallClockMicros } from './times.ts';

const numbers = (values: NumberFrameColumn['values']): NumberFrameColumn => ({ form: 'numbers', values });

export function readLeaf(stripe: Stripe, node: Node, count: number): FlatFrameColumn | CodedFrameColumn {
  const data = (): Uint8Array => stripe.stream(node, 'data');
  const integers = (): BigInt64Array => stripe.integers(node, 'data', count, true);
  const { isJulian } = stripe.source;
  switch (node.kind) {
    case 'boolean':
      return numbers(readBooleans(data(), count));
    case 'byte':
      return numbers(new Int32Array(new Int8Array(readBytes(data(), count).buffer)));
    case 'integer':
      return numbers(node.type?.kind === 'bigint' ? integers() : narrow(integers()));
    case 'date':
      return numbers(isJulian ? narrow(integers()).map(fromJulian) : narrow(integers()));
    case 'float': {
      const Floats = node.type?.kind === 'float' ? Float32Array : Float64Array;
      return numbers(new Float64Array(new Floats(new Uint8Array(data()).buffer, 0, count)));
    }
    case 'timestamp':
    case 'instant': {
      const zone = node.kind === 'instant' ? 'UTC' : stripe.footer.timeZone;
      return numbers(wallClockMicros(integers(), stripe.integers(node, 'secondary', count, false), zone, isJulian));
    }
    case 'decimal':
      return readDecimals(
        new Bytes(data()),
        narrow(stripe.integers(node, 'secondary', count, true)),
        node.type as DecimalType,
      );
    default:
      return readStrings(stripe, node, count);
  }
}

/** Each value has a scale of its own, as writers drop the zeros at its end. */
function readDecimals(digits: Bytes, scales: Int32Array, type: DecimalType): FlatFrameColumn {
  const [least, most] = exactRange(type);
  const values = Array.from(scales, (scale) => {
    const unscaled = digits.varint(true);
    const shift = type.scale - scale;
    const factor = shift === 0 ? 1n : 10n ** BigInt(Math.min(Math.abs(shift), 80));
    const value = shift < 0 ? unscaled / factor : unscaled * factor;
    if (value < least || value > most || (shift < 0 && value * factor !== unscaled)) {
      throw new Error('a decimal has more digits than its type');
    }
    return value;
  });
  return frameColumnOf(values, type) as FlatFrameColumn;
}

function readStrings(stripe: Stripe, node: Node, count: number): FlatFrameColumn | CodedFrameColumn {
  const strings = (kind: 'data' | 'terms', stringCount: number): FlatFrameColumn => {
    const offsets = stripe.offsets(node, stringCount);
    const bytes = stripe.stream(node, kind);
    if (offsets[stringCount] > bytes.length) throw new Error('a string runs past its stream');
    return textOrHex(offsets, new Uint8Array(bytes.subarray(0, offsets[stringCount])));
  };
  const { kind, termCount } = stripe.footer.encodings[node.id];
  if (!(kind & 1)) return strings('data', count);
  const codes = narrow(stripe.integers(node, 'data', count, false));
  if (codes.some((code) => code >>> 0 >= termCount)) throw new Error('a value is not in its dictionary');
  return { form: 'coded', codes, terms: strings('terms', termCount) };
}
