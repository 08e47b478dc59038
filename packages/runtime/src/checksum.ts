import xxhash, { type XXHashAPI } from 'xxhash-wasm';

// The library copies its input into a memory of its own that never shrinks, so long inputs go in by parts.
const PART_BYTES = 256 * 1024;

let hasher: XXHashAPI;

/** Each thread awaits this before its first task. */
export async function loadChecksums(): Promise<void> {
  hasher ??= await xxhash();
}

/** XXH32 with a seed of 0. */
export function checksum(bytes: Uint8Array): number {
  if (bytes.length <= PART_BYTES) return hasher.h32Raw(bytes);
  const state = hasher.create32();
  for (let done = 0; done < bytes.length; done += PART_BYTES) state.update(bytes.subarray(done, done + PART_BYTES));
  return state.digest();
}
