/** How much memory and how many threads a database takes by default: by its container's limits, if it is in one. */

import { existsSync, readFileSync } from 'node:fs';
import { availableParallelism, totalmem } from 'node:os';
import { posix } from 'node:path';
import { MAX_MEMORY_BYTES, MAX_THREADS, MIN_MEMORY_BYTES } from './options.ts';

export interface Resources {
  readonly memoryBytes: number;
  readonly threads: number;
}

/** What Node, two threads' heaps and the decoding of files need beside `memoryLimit`, with room for the application. */
const OVERHEAD_BYTES = 384 * 2 ** 20;
/** Each thread's own heap may grow to about this. */
const THREAD_BYTES = 96 * 2 ** 20;

const textOf = (path: string): string => (existsSync(path) ? readFileSync(path, 'utf8') : '');

/** What the process may use: the least of the machine's, its control group's, and those of the groups above. */
export function availableResources(root = '/'): Resources {
  let [memoryBytes, threads] = [totalmem(), availableParallelism()];
  // A line is "id:controllers:group". Version 2 of control groups names no controllers.
  for (const [, controllers, own] of textOf(posix.join(root, 'proc/self/cgroup')).matchAll(/^\d+:(.*?):(\/.*)$/gm)) {
    if (!/^$|\b(memory|cpu)\b/.test(controllers)) continue;
    for (let group = posix.normalize(own); ; group = posix.dirname(group)) {
      const read = (file: string): string => textOf(posix.join(root, 'sys/fs/cgroup', controllers, group, file));
      const quota = controllers ? `${read('cpu.cfs_quota_us')} ${read('cpu.cfs_period_us')}` : read('cpu.max');
      const [time, period] = quota.trim().split(/\s+/).map(Number);
      const bytes = Number(read(controllers ? 'memory.limit_in_bytes' : 'memory.max'));
      // No limit is "max" or -1.
      if (time > 0 && period > 0) threads = Math.min(threads, Math.ceil(time / period));
      if (bytes > 0) memoryBytes = Math.min(memoryBytes, bytes);
      if (group === '/') break;
    }
  }
  return { memoryBytes, threads };
}

export function defaultResources(available: Resources = availableResources()): Resources {
  const share = Math.min(available.memoryBytes / 2, available.memoryBytes - OVERHEAD_BYTES);
  const memoryBytes = Math.max(MIN_MEMORY_BYTES, Math.min(MAX_MEMORY_BYTES, share));
  const affordable = Math.floor((available.memoryBytes - memoryBytes - OVERHEAD_BYTES / 2) / THREAD_BYTES);
  return { memoryBytes, threads: Math.max(1, Math.min(MAX_THREADS, available.threads, affordable)) };
}
