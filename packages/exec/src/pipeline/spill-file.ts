/**
 * The temporary file of one operator's result, which any thread adds to. It is made at first need and has no name, so
 * the system takes it back even if the process is killed.
 */

import { closeSync, openSync, readSync, statfsSync, unlinkSync, writeSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { type Heap, nodeCrypto, OrdinalError } from '@ordinaldb/runtime';
import { asIoError, type Bytes } from '@ordinaldb/storage';

/** Its state in shared memory, which starts as zeros: `size:i64 descriptorPlusOne:i32`. */
export const SPILL_FILE_BYTES = 12;

const CHECK_BYTES = 2 ** 26;

/** A part of a file. */
export interface Extent {
  readonly descriptor: number;
  readonly position: number;
  readonly size: number;
}

function attempt<Result>(work: () => Result): Result {
  try {
    return work();
  } catch (error) {
    throw asIoError(error, `keep the rows that memoryLimit has no room for in ${tmpdir()}`);
  }
}

function descriptorOf({ u32 }: Heap, file: number): number {
  const word = (file >>> 2) + 2;
  if (Atomics.load(u32, word) === 0) {
    const path = join(tmpdir(), `ordinaldb-${nodeCrypto().randomUUID()}`);
    const descriptor = openSync(path, 'wx+', 0o600);
    if (Atomics.compareExchange(u32, word, 0, descriptor + 1) !== 0) closeSync(descriptor);
    unlinkSync(path);
  }
  return Atomics.load(u32, word) - 1;
}

/** A runaway join must not fill the disk that the database, or anything else, needs. */
function checkRoom(fileBytes: number): void {
  const { bavail, bsize } = statfsSync(tmpdir());
  if (fileBytes <= bavail * bsize) return;
  throw new OrdinalError(
    'LIMIT_EXCEEDED',
    `The query's temporary rows take over half of the free space in ${tmpdir()}. Make room, or set TMPDIR to a larger disk.`,
  );
}

export function append(heap: Heap, file: number, { address, length: size }: Bytes): Extent {
  return attempt(() => {
    const descriptor = descriptorOf(heap, file);
    const position = Number(Atomics.add(new BigInt64Array(heap.buffer, file, 1), 0, BigInt(size)));
    if (Math.floor((position + size) / CHECK_BYTES) > Math.floor(position / CHECK_BYTES)) checkRoom(position + size);
    const bytes = heap.bytes(address, size);
    for (let done = 0; done < size; ) done += writeSync(descriptor, bytes, done, size - done, position + done);
    return { descriptor, position, size };
  });
}

export const damaged = (problem: string): OrdinalError =>
  new OrdinalError('IO', `A temporary file in ${tmpdir()} is damaged: ${problem}.`);

export function readExtent(heap: Heap, { descriptor, position, size }: Extent, address: number): void {
  const bytes = heap.bytes(address, size);
  for (let done = 0, got = 0; done < size; done += got) {
    got = attempt(() => readSync(descriptor, bytes, done, size - done, position + done));
    if (got === 0) throw damaged('it is cut short');
  }
}

/** No thread is using the file any more. */
export function closeFile({ u32 }: Heap, file: number): void {
  const descriptor = u32[(file >>> 2) + 2] - 1;
  if (descriptor >= 0) closeSync(descriptor);
}
