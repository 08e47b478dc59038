import { randomBytes } from 'node:crypto';
import { type FileHandle, open, realpath, rename, rm, stat } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';
import { getSystemErrorMap } from 'node:util';
import { OrdinalError } from '@ordinaldb/runtime';

/** Lets `write` fill a new file, which takes the place of `path` only once it is whole and on the disk. */
export async function replaceFile<Result>(path: string, write: (file: FileHandle) => Promise<Result>): Promise<Result> {
  const existing = await stat(path).catch(() => undefined);
  if (existing && !existing.isFile()) throw new OrdinalError('IO', `Cannot write ${path}: it is not a plain file.`);
  const target = existing ? await realpath(path) : path;
  const temporary = join(dirname(target), `.${basename(target).slice(0, 64)}.${randomBytes(6).toString('hex')}`);
  try {
    const file = await open(temporary, 'wx', existing?.mode);
    const result = await write(file)
      .then((written) => file.sync().then(() => written))
      .finally(() => file.close());
    await rename(temporary, target);
    return result;
  } catch (error) {
    await rm(temporary, { force: true }).catch(() => {});
    const { errno = 0, syscall } = error as NodeJS.ErrnoException;
    if (!syscall) throw error;
    throw new OrdinalError('IO', `Cannot write ${path}: ${getSystemErrorMap().get(errno)?.[1]}.`, { cause: error });
  }
}
