/**
 * A flat vector, as streams of integers.
 *
 *   values := lane:u8 hasNulls:u8 [nulls:stream] data
 *   data   := stream                       an integer lane; or F64, as the doubles' bits
 *           | low:stream high:stream       I128
 *           | lengths:stream bytes         text
 *
 * The lane is the narrowest that holds the values, and is the one they are read into.
 */

import { type Flat, flat, laneBytes, laneOfRange, narrow, unlessEmpty } from '@ordinaldb/columns';
import { type Allocator, F64, I32, I64, I128, SPAN, U8 } from '@ordinaldb/runtime';
import type { ByteReader, ByteWriter } from './bytes.ts';
import { boundsOf, readIntegers, writeIntegers } from './integers.ts';

export function writeValues(out: ByteWriter, vector: Flat): void {
  const { space } = out;
  const { kernels } = space;
  const values = narrow(space, vector);
  const { length, lane } = values;
  const nulls = unlessEmpty(space, values.nulls, length);
  const isEmpty = length === 0 || (nulls !== 0 && kernels.countMask(nulls, length) === length);
  const [least, greatest] = isEmpty || lane === I128 || lane === SPAN ? [0n, 0n] : boundsOf(space, values);
  let { address } = values;
  if (nulls) {
    // A NULL takes a value from among the others, so that it costs no bits.
    address = space.clone(address, length * laneBytes(lane));
    kernels.overwrite(laneBytes(lane), address, nulls, length, least);
  }
  out.u8(lane <= I64 ? laneOfRange(least, greatest) : lane);
  out.u8(nulls ? 1 : 0);
  if (nulls) writeIntegers(out, flat(U8, nulls, length));
  if (lane === SPAN) {
    writeLengths(out, values);
    const bytes = out.reserve(kernels.totalLength(address, length));
    kernels.copyTexts(address, length, bytes, space.allocate(length * 8));
  } else if (lane === I128) {
    for (const half of [0, 8]) {
      const words = space.allocate(length * 8);
      kernels.copyWords(address + half, 16, length, words, 8);
      writeIntegers(out, flat(I64, words, length));
    }
  } else {
    writeIntegers(out, flat(Math.min(lane, I64), address, length));
  }
}

export function readValues(input: ByteReader, length: number, target: Allocator): Flat {
  const { space } = input;
  const lane = input.u8();
  if (lane > SPAN) throw input.corrupt(`there is no lane ${lane}`);
  const nulls = readNulls(input, length, target);
  if (lane === SPAN) {
    const lengths = readIntegers(input, length, I32, space);
    const spans = target.allocate(length * 8);
    space.kernels.spansOfLengths(lengths.address, length, 0, spans);
    const byteCount = space.kernels.totalLength(spans, length);
    space.kernels.spansOfLengths(lengths.address, length, target.clone(input.take(byteCount), byteCount), spans);
    return flat(SPAN, spans, length, nulls);
  }
  if (lane === I128) {
    const wide = target.allocate(length * 16);
    for (const half of [0, 8])
      space.kernels.copyWords(readIntegers(input, length, I64, space).address, 8, length, wide + half, 16);
    return flat(I128, wide, length, nulls);
  }
  return flat(lane, readIntegers(input, length, lane === F64 ? I64 : lane, target).address, length, nulls);
}

function readNulls(input: ByteReader, length: number, target: Allocator): number {
  return input.u8() ? readIntegers(input, length, U8, target).address : 0;
}

function writeLengths(out: ByteWriter, { address, length }: Flat): void {
  const lengths = out.space.allocate(length * 8);
  out.space.kernels.spanLengths(address, length, lengths);
  writeIntegers(out, flat(I64, lengths, length));
}

/** lists := hasNulls:u8 [nulls:stream] lengths:stream */
export function writeLists(out: ByteWriter, spans: Flat): void {
  const nulls = unlessEmpty(out.space, spans.nulls, spans.length);
  out.u8(nulls ? 1 : 0);
  if (nulls) writeIntegers(out, flat(U8, nulls, spans.length));
  writeLengths(out, spans);
}

export function readLists(input: ByteReader, length: number, target: Allocator): Flat {
  const nulls = readNulls(input, length, target);
  const spans = target.allocate(length * 8);
  target.kernels.spansOfLengths(readIntegers(input, length, I32, input.space).address, length, 0, spans);
  return flat(SPAN, spans, length, nulls);
}
