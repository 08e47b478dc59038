/**
 * What every thread knows of a query, in shared memory:
 *
 *   account := isStopped:u32  ticks:u32  arrival:u32
 *
 * `ticks` is the time that its tasks have had so far, and `arrival` numbers the queries in the order they began.
 */

import type { Allocator } from '../memory/arena.ts';
import type { Heap } from '../memory/heap.ts';

const [STOPPED, TICKS, ARRIVAL] = [0, 1, 2];
const TICKS_PER_MS = 64;

let arrivals = 0;

export function newAccount(memory: Allocator): number {
  const account = memory.zeroed(12);
  memory.heap.u32[(account >>> 2) + ARRIVAL] = ++arrivals;
  return account;
}

export const stopAccount = ({ u32 }: Heap, account: number): void =>
  void Atomics.store(u32, (account >>> 2) + STOPPED, 1);

export const isStopped = ({ u32 }: Heap, account: number): boolean =>
  account !== 0 && Atomics.load(u32, (account >>> 2) + STOPPED) !== 0;

export const charge = ({ u32 }: Heap, account: number, ms: number): void =>
  void Atomics.add(u32, (account >>> 2) + TICKS, Math.round(ms * TICKS_PER_MS));

export const chargedMs = ({ u32 }: Heap, account: number): number => u32[(account >>> 2) + TICKS] / TICKS_PER_MS;

export const arrivalOf = ({ u32 }: Heap, account: number): number => u32[(account >>> 2) + ARRIVAL];
