/** The steps of the integer encodings. Encoding reads i64s; decoding writes any integer lane, and wraps. */

import { I32, U8, U16 } from '../src/kernels/constants';
import { get, set } from './values';

/** The greatest common divisor of the values' distances above `least`; 1 if they are all `least`. */
export function commonStep(values: usize, count: i32, least: i64): u64 {
  let step: u64 = 0;
  for (let row = 0; row < count && step !== 1; row++) {
    let other = <u64>(get<i64>(values, row) - least);
    if (step !== 0) other %= step;
    while (other !== 0) {
      const remainder = step % other;
      step = other;
      other = remainder;
    }
  }
  return step === 0 ? 1 : step;
}

/** Writes (value - least) / step in `bits` bits each, low bits first. `bits` is at most 56, or 64. */
export function pack(values: usize, count: i32, least: i64, step: u64, bits: i32, out: usize): void {
  let pending: u64 = 0;
  let pendingBits = 0;
  let next = out;
  for (let row = 0; row < count; row++) {
    let distance = <u64>(get<i64>(values, row) - least);
    if (step !== 1) distance /= step;
    pending |= distance << (<u64>pendingBits);
    pendingBits += bits;
    store<u64>(next, pending);
    next += pendingBits >> 3;
    pending = bits === 64 ? 0 : pending >> <u64>(pendingBits & ~7);
    pendingBits &= 7;
  }
}

function unpackTo<T>(packed: usize, count: i32, least: i64, step: i64, bits: i32, out: usize): void {
  const mask: u64 = bits === 64 ? u64.MAX_VALUE : ((<u64>1) << (<u64>bits)) - 1;
  let position: u64 = 0;
  for (let row = 0; row < count; row++) {
    const distance = (load<u64>(packed + <usize>(position >> 3)) >> (position & 7)) & mask;
    set<T>(out, row, <T>(least + <i64>distance * step));
    position += bits;
  }
}

export function unpack(packed: usize, count: i32, least: i64, step: i64, bits: i32, lane: i32, out: usize): void {
  if (lane === U8) unpackTo<u8>(packed, count, least, step, bits, out);
  else if (lane === U16) unpackTo<u16>(packed, count, least, step, bits, out);
  else if (lane === I32) unpackTo<i32>(packed, count, least, step, bits, out);
  else unpackTo<i64>(packed, count, least, step, bits, out);
}

/** The `count - 1` differences between neighbours. */
export function differences(values: usize, count: i32, out: usize): void {
  for (let row = 1; row < count; row++) set<i64>(out, row - 1, get<i64>(values, row) - get<i64>(values, row - 1));
}

function runningSumOf<T>(values: usize, count: i32, first: i64): void {
  let sum = first;
  set<T>(values, 0, <T>sum);
  for (let row = 1; row < count; row++) {
    sum += <i64>get<T>(values, row);
    set<T>(values, row, <T>sum);
  }
}

/** Undoes `differences`, which lie in the rows from 1 on. */
export function runningSum(lane: i32, values: usize, count: i32, first: i64): void {
  if (lane === U8) runningSumOf<u8>(values, count, first);
  else if (lane === U16) runningSumOf<u16>(values, count, first);
  else if (lane === I32) runningSumOf<i32>(values, count, first);
  else runningSumOf<i64>(values, count, first);
}

export function countRuns(values: usize, count: i32): i32 {
  let runs = min(count, 1);
  for (let row = 1; row < count; row++) runs += <i32>(get<i64>(values, row) !== get<i64>(values, row - 1));
  return runs;
}

export function splitRuns(values: usize, count: i32, runValues: usize, runLengths: usize): void {
  let run = 0;
  let start = 0;
  for (let row = 1; row <= count; row++) {
    if (row < count && get<i64>(values, row) === get<i64>(values, start)) continue;
    set<i64>(runValues, run, get<i64>(values, start));
    set<i64>(runLengths, run++, row - start);
    start = row;
  }
}

function expandRunsOf<T>(runValues: usize, runLengths: usize, runCount: i32, count: i32, out: usize): bool {
  let row = 0;
  for (let run = 0; run < runCount; run++) {
    if (get<u32>(runLengths, run) > <u32>(count - row)) return false;
    const value = get<T>(runValues, run);
    for (const end = row + get<i32>(runLengths, run); row < end; row++) set<T>(out, row, value);
  }
  return row === count;
}

/** Returns whether the i32 lengths add up to `count`. */
export function expandRuns(
  lane: i32,
  runValues: usize,
  runLengths: usize,
  runCount: i32,
  count: i32,
  out: usize,
): bool {
  if (lane === U8) return expandRunsOf<u8>(runValues, runLengths, runCount, count, out);
  if (lane === U16) return expandRunsOf<u16>(runValues, runLengths, runCount, count, out);
  if (lane === I32) return expandRunsOf<i32>(runValues, runLengths, runCount, count, out);
  return expandRunsOf<i64>(runValues, runLengths, runCount, count, out);
}
