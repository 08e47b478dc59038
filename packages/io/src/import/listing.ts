/** The files that a folder or a pattern stands for, on this machine or on S3. */

import { isAbsolute, join } from 'node:path';
import type { FileEntry, RemoteFiles } from '../file-system/file-system.ts';
import { joinPath } from '../file-system/paths.ts';

/** A file of this machine has only its path. */
export type Listed = Pick<FileEntry, 'path'> & Partial<FileEntry>;

export interface Lister {
  /** Every file below a folder, hidden ones too. */
  below(folder: string): Promise<Listed[]>;
  matching(pattern: string): Promise<Listed[]>;
}

export const isPattern = (path: string): boolean => /[*?[{]/.test(path);

/** The folder above the first part that has a wildcard, with its slash. */
export const baseOf = (pattern: string): string =>
  pattern.slice(0, pattern.lastIndexOf('/', pattern.search(/[*?[{]/)) + 1);

/** Parentheses and plus signs are common in the names of exports, and nobody means a regular expression by them. */
const escaped = (pattern: string): string => pattern.replace(/[()!+@|]/g, '\\$&');

export const LOCAL_LISTER: Lister = {
  async below(folder) {
    const { glob } = await import('tinyglobby');
    const paths = await glob(['**', '**/.hoodie/hoodie.properties'], { cwd: folder, expandDirectories: false });
    return paths.map((path) => ({ path: join(folder, path) }));
  },
  async matching(pattern) {
    const { glob } = await import('tinyglobby');
    const paths = await glob(escaped(pattern), { absolute: isAbsolute(pattern), expandDirectories: false });
    return paths.map((path) => ({ path }));
  },
};

export function remoteLister(remote: RemoteFiles): Lister {
  return {
    below: (folder) => remote.list(folder),
    async matching(pattern) {
      const { default: picomatch } = await import('picomatch');
      const base = baseOf(pattern);
      const rest = pattern.slice(base.length);
      const isMatch = picomatch(escaped(rest));
      const entries = await remote.list(base, rest.slice(0, rest.search(/[*?[{]/)));
      return entries.filter(({ path }) => isMatch(path.slice(base.length)));
    },
  };
}

/** The names from a folder down to a file below it. */
export function namesBelow(folder: string, path: string): string[] {
  const base = folder === '' ? '' : joinPath(folder, 'x').slice(0, -1);
  return path.slice(path.startsWith(base) ? base.length : 0).split(/[\\/]/);
}

/** Hive and Spark keep their own files beside the data, under names such as `_SUCCESS`. A folder `_day=1` is a partition. */
export function isBookkeeping(names: readonly string[], asked: readonly string[] = []): boolean {
  const isAsked = (name: string): boolean =>
    asked.some((part) => part === name || (part[0] === name[0] && isPattern(part)));
  return names.some(
    (name, index) => /^(_|\.[^.])/.test(name) && !(index < names.length - 1 && /^_.*=/.test(name)) && !isAsked(name),
  );
}

/** In the order that a person would list them: `part2` before `part10`. */
export function inOrder<Item extends Listed>(files: readonly Item[]): Item[] {
  const { compare } = new Intl.Collator('en', { numeric: true });
  return files.toSorted((left, right) => compare(left.path, right.path));
}
