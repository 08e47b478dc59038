/** A frame's columns into shared memory, and vectors out of it. */

import { type Allocator, F64, I32, I64, I128, SPAN, U8, U16, type Workspace } from '@ordinaldb/runtime';
import { EntryDictionary } from '../dictionary/entry-dictionary.ts';
import type { DataType, Value } from '../types/data-type.ts';
import { compact, flatten } from '../vector/operations.ts';
import { coded, type Flat, flat, list, type ScalarVector, type Vector } from '../vector/vector.ts';
import {
  type FlatFrameColumn,
  type FrameColumn,
  frameColumnLength,
  frameColumnOf,
  frameColumnValues,
} from './frame.ts';

const ARRAYS = new Map<
  number,
  typeof Uint8Array | typeof Uint16Array | typeof Int32Array | typeof BigInt64Array | typeof Float64Array
>([
  [U8, Uint8Array],
  [U16, Uint16Array],
  [I32, Int32Array],
  [I64, BigInt64Array],
  [F64, Float64Array],
]);

const LANES = new Map([...ARRAYS].map(([lane, { name }]) => [name, lane]));

export function toVector(target: Allocator, column: FrameColumn): Vector {
  const length = frameColumnLength(column);
  const nulls = column.nulls ? target.store(column.nulls) : 0;
  const spansOf = (offsets: Uint32Array, start: number): Flat => {
    const spans = target.allocate(length * 8);
    const stored = target.store(offsets);
    target.kernels.spansOfOffsets(stored, length, start, spans);
    target.free(stored);
    if (nulls) target.kernels.overwrite(8, spans, nulls, length, 0n);
    return flat(SPAN, spans, length, nulls);
  };
  switch (column.form) {
    case 'numbers': {
      return flat(LANES.get(column.values[Symbol.toStringTag]) as number, target.store(column.values), length, nulls);
    }
    case 'wide':
      return flat(I128, target.store(column.words), length, nulls);
    case 'text': {
      const { offsets, bytes } = column;
      return spansOf(offsets, target.store(bytes.subarray(offsets[0], offsets[length])) - offsets[0]);
    }
    case 'list':
      return list(spansOf(column.offsets, 0), toVector(target, column.items) as ScalarVector);
    case 'coded': {
      // Code 0 is NULL's, so the others move up by one.
      const codes = target.zeroed(length * 4);
      const stored = target.store(column.codes);
      target.kernels.addressPart(I32, stored, nulls, length, -1, 1, 0, codes);
      target.free(stored);
      return coded(flat(I32, codes, length), EntryDictionary.ofTerms(target, toVector(target, column.terms) as Flat));
    }
  }
}

export function toFrameColumn(space: Workspace, vector: Vector): FrameColumn {
  const { kernels, heap } = space;
  // Made from a view, and with its buffer never asked for, a short array lies in the JavaScript heap, which is quicker.
  const bytesAt = (address: number, count: number): Uint8Array =>
    new Uint8Array(new Uint8Array(heap.buffer, address, count));
  const nullsOf = ({ nulls, length }: Flat): Uint8Array | undefined => (nulls ? bytesAt(nulls, length) : undefined);
  const offsetsOf = ({ address, length }: Flat): Uint32Array => {
    const offsets = space.allocate((length + 1) * 4);
    kernels.offsetsOfSpans(address, length, offsets);
    return new Uint32Array(new Uint32Array(heap.buffer, offsets, length + 1));
  };
  if (vector.form === 'list') {
    const { spans, items } = compact(space, vector);
    return {
      form: 'list',
      offsets: offsetsOf(spans),
      items: toFrameColumn(space, items) as FlatFrameColumn,
      nulls: nullsOf(spans),
    };
  }
  const values = flatten(space, vector);
  const { lane, address, length } = values;
  if (lane === SPAN) {
    const offsets = offsetsOf(values);
    const bytes = space.allocate(offsets[length]);
    kernels.copyTexts(address, length, bytes, space.allocate(length * 8));
    return { form: 'text', offsets, bytes: bytesAt(bytes, offsets[length]), nulls: nullsOf(values) };
  }
  const array = ARRAYS.get(lane) as Int32ArrayConstructor | undefined;
  if (array)
    return { form: 'numbers', values: new array(new array(heap.buffer, address, length)), nulls: nullsOf(values) };
  return {
    form: 'wide',
    words: new BigInt64Array(new BigInt64Array(heap.buffer, address, 2 * length)),
    nulls: nullsOf(values),
  };
}

export function vectorOf(target: Allocator, values: readonly Value[], type: DataType): Vector {
  return toVector(target, frameColumnOf(values, type));
}

export function valuesOf(space: Workspace, vector: Vector, type: DataType): Value[] {
  return frameColumnValues(
    space.scope(() => toFrameColumn(space, vector)),
    type,
  );
}
