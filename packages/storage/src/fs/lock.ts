/** The operating system's lock on an open file: it holds between containers that share a volume, and ends with its process. */

import { requireLater } from '@ordinaldb/runtime';

interface Addon {
  tryLock(fd: number, offset: number, length: number, isExclusive: boolean): void;
}

/**
 * The addon is named by its path, since its package's loader finds no build for Alpine. The Linux one serves there too:
 * it calls nothing that musl lacks.
 */
const addon = requireLater<Addon>(
  `fs-native-extensions/prebuilds/${process.platform}-${process.arch}/fs-native-extensions.node`,
);

/** Says whether the lock was free. Windows locks only a file that is open for reading or writing, not for appending. */
export function tryLock(fd: number): boolean {
  try {
    addon().tryLock(fd, 0, 0, true);
    return true;
  } catch (error) {
    if (['EAGAIN', 'EBUSY'].includes((error as NodeJS.ErrnoException).code ?? '')) return false;
    throw error;
  }
}
