/**
 * A stream of 64-bit integers whose count the reader knows. Arithmetic wraps.
 *
 *   stream := packed | delta | runs
 *   packed := 0:u8 bits:u8 least:i64 step:u64 payload      value = least + step * (the next `bits` bits, low first)
 *   delta  := 1:u8 first:i64 packed                        the differences between neighbours
 *   runs   := 2:u8 runCount:u32 (packed | delta) packed    each run's value, then each run's length
 *
 * 70 70 70 10 is stored as runs 2 | 70 10 | 3 1, and 70 10 as least 10, step 60, bits 1 0.
 */

import { type Flat, flat, laneBytes, widen } from '@ordinaldb/columns';
import { type Allocator, I32, I64, type Workspace } from '@ordinaldb/runtime';
import type { ByteReader, ByteWriter } from './bytes.ts';

const PACKED = 0;
const DELTA = 1;
const RUNS = 2;

/** A way to write some values, and what it would take. */
interface Option {
  readonly bytes: number;
  write(out: ByteWriter): void;
}

/** The least and greatest of integers of at most 64 bits, or the bits of those doubles. Not all are NULL. */
export function boundsOf(space: Allocator, { lane, address, nulls, length }: Flat): [bigint, bigint] {
  const out = space.allocate(16);
  space.kernels.bounds(lane, address, nulls, length, out);
  return [space.heap.data.getBigInt64(out, true), space.heap.data.getBigInt64(out + 8, true)];
}

function packed(space: Workspace, values: number, count: number): Option {
  const [least, greatest] = count === 0 ? [0n, 0n] : boundsOf(space, flat(I64, values, count));
  const step = least === greatest ? 1n : BigInt.asUintN(64, space.kernels.commonStep(values, count, least));
  const needed = least === greatest ? 0 : ((greatest - least) / step).toString(2).length;
  // A value is read with one 64-bit load, from a byte that it may start seven bits into.
  const bits = needed > 56 ? 64 : needed;
  const payloadBytes = Math.ceil((count * bits) / 8);
  return {
    bytes: 18 + payloadBytes,
    write(out) {
      out.u8(PACKED);
      out.u8(bits);
      out.i64(least);
      out.i64(step);
      space.kernels.pack(values, count, least, step, bits, out.reserve(payloadBytes));
    },
  };
}

function delta(space: Workspace, values: number, count: number): Option {
  const differences = space.allocate(count * 8);
  space.kernels.differences(values, count, differences);
  const rest = packed(space, differences, count - 1);
  return {
    bytes: 9 + rest.bytes,
    write(out) {
      out.u8(DELTA);
      out.i64(space.heap.data.getBigInt64(values, true));
      rest.write(out);
    },
  };
}

function runs(space: Workspace, values: number, count: number, runCount: number): Option {
  const runValues = space.allocate(runCount * 8);
  const runLengths = space.allocate(runCount * 8);
  space.kernels.splitRuns(values, count, runValues, runLengths);
  const parts = [packedOrDelta(space, runValues, runCount), packed(space, runLengths, runCount)];
  return {
    bytes: 5 + parts[0].bytes + parts[1].bytes,
    write(out) {
      out.u8(RUNS);
      out.u32(runCount);
      for (const part of parts) part.write(out);
    },
  };
}

/** The simpler way is the faster to read, so the other has to save an eighth. */
function better(simpler: Option, other: Option): Option {
  return other.bytes < simpler.bytes * 0.875 ? other : simpler;
}

function packedOrDelta(space: Workspace, values: number, count: number): Option {
  const simple = packed(space, values, count);
  return count < 8 ? simple : better(simple, delta(space, values, count));
}

/** Writes integers of at most 64 bits, whatever their mask of NULLs says. */
export function writeIntegers(out: ByteWriter, integers: Flat): void {
  const { space } = out;
  const { address, length } = widen(space, integers, I64);
  const simple = packedOrDelta(space, address, length);
  const runCount = space.kernels.countRuns(address, length);
  (runCount < length / 2 ? better(simple, runs(space, address, length, runCount)) : simple).write(out);
}

/** Reads integers into a lane that holds them. */
export function readIntegers(input: ByteReader, count: number, lane: number, target: Allocator): Flat {
  const out = target.allocate(count * laneBytes(lane));
  readStream(input, count, lane, out, RUNS);
  return flat(lane, out, count);
}

function readStream(input: ByteReader, count: number, lane: number, out: number, richestKind: number): void {
  const { space } = input;
  const kind = input.u8();
  if (kind > richestKind || (kind !== PACKED && count === 0))
    throw input.corrupt(`a stream has the wrong kind, ${kind}`);
  if (kind === PACKED) {
    const [bits, least, step] = [input.u8(), input.i64(), input.i64()];
    if (bits > 56 && bits !== 64) throw input.corrupt(`values cannot be ${bits} bits wide`);
    space.kernels.unpack(input.take(Math.ceil((count * bits) / 8)), count, least, step, bits, lane, out);
  } else if (kind === DELTA) {
    const first = input.i64();
    readStream(input, count - 1, lane, out + laneBytes(lane), PACKED);
    space.kernels.runningSum(lane, out, count, first);
  } else {
    const runCount = input.u32();
    if (runCount > count) throw input.corrupt(`${count} values cannot make ${runCount} runs`);
    const values = space.allocate(runCount * laneBytes(lane));
    const lengths = space.allocate(runCount * 4);
    readStream(input, runCount, lane, values, DELTA);
    readStream(input, runCount, I32, lengths, PACKED);
    if (!space.kernels.expandRuns(lane, values, lengths, runCount, count, out)) {
      throw input.corrupt(`runs do not add up to ${count} values`);
    }
  }
}
