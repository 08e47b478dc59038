import { link, mkdir, readdir, rename, rm, stat } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';
import type { FileEntry, FileSystem } from './file-system.ts';
import { replaceFile } from './replace-file.ts';

function unlessMissing(error: NodeJS.ErrnoException): undefined {
  if (error.code !== 'ENOENT' && error.code !== 'ENOTDIR') throw error;
}

export const localFiles: FileSystem = {
  async list(folder) {
    const entries: FileEntry[] = [];
    for (const name of (await readdir(folder, { recursive: true }).catch(unlessMissing)) ?? []) {
      const path = join(folder, name);
      const stats = await stat(path).catch(unlessMissing);
      if (stats?.isFile()) entries.push({ path, sizeBytes: stats.size, modifiedMs: stats.mtimeMs });
    }
    return entries;
  },

  async makeFolder(folder) {
    await mkdir(folder, { recursive: true });
  },

  write: (path, chunks) => replaceFile(path, (file) => file.writeFile(chunks as never)),

  copy: link,

  // It is hidden first, so that nobody lists half of its files.
  async removeFolder(folder) {
    const hidden = join(dirname(folder), `.${basename(folder).replace(/^\./, '')}`);
    await rename(folder, hidden).catch(unlessMissing);
    await rm(hidden, { recursive: true, force: true });
  },
};
