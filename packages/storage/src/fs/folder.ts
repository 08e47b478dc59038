import { access, closeSync, constants, fstatSync, openSync, statSync } from 'node:fs';
import { type FileHandle, mkdir, open, readdir, rename, rm, writeFile } from 'node:fs/promises';
import { dirname, join, resolve } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { OrdinalError } from '@ordinaldb/runtime';
import type { ContainerSource } from './container.ts';
import { asIoError, isMissing } from './errors.ts';
import { tryLock } from './lock.ts';

export type FileSource = ContainerSource & { readonly fd: number };

/** A file that is written at its end. */
export interface AppendFile {
  write(bytes: Uint8Array, offset: number): Promise<void>;
  sync(): Promise<void>;
  truncate(size: number): Promise<void>;
  close(): Promise<void>;
}

export const TEMPORARY = '.partial';
const LOCK = 'lock';
const READ_WRITE = constants.O_RDWR | constants.O_CREAT;
const NUDGE_MS = 250;
/** Windows refuses to replace a file while a reader, or a virus scanner, has it open. */
const BUSY_CODES = process.platform === 'win32' ? ['EPERM', 'EACCES', 'EBUSY'] : [];
const BUSY_MS = 10_000;

export interface ReplaceOptions {
  /** After this is called, a failure may have left either file. */
  readonly onRename?: () => void;
  /** A file whose space the new one takes over, if it is there. */
  readonly room?: string;
}

const inodeOfOpen = ({ fd }: FileHandle): bigint => fstatSync(fd, { bigint: true }).ino;

/** A database's folder. Every change to the disk goes through here, and every failure names its file. */
export class Folder {
  readonly path: string;
  /** The inode of the lock file, while this process holds it. */
  #lockInode: bigint | undefined;

  constructor(path: string) {
    this.path = resolve(path);
  }

  pathOf(name: string): string {
    return join(this.path, name);
  }

  create(): Promise<void> {
    return this.#attempt('create', '', async () => {
      const top = await mkdir(this.path, { recursive: true });
      for (let made = this.path; top && made.length >= top.length; made = dirname(made))
        await syncFolder(dirname(made));
    });
  }

  /** Takes the lock of the one writing process, which the system frees if that process dies. Returns its release. */
  lock(): Promise<() => Promise<void>> {
    return this.#attempt('lock', '', async () => {
      const file = await open(this.pathOf(LOCK), READ_WRITE);
      if (tryLock(file.fd)) {
        this.#lockInode = inodeOfOpen(file);
        return () => file.close();
      }
      await file.close();
      throw new OrdinalError(
        'LOCKED',
        `${this.path} is open for writing in another process or thread. Close it there, open it read-only, or connect to that process: it can serve the database with db.serve({ pgPort }) or "ordinaldb serve --pg-port".`,
      );
    });
  }

  list(): Promise<string[]> {
    return this.#attempt('list', '', () => readdir(this.path));
  }

  /** At most `length` bytes of a file from `offset` on, or `undefined` if there is no such file. */
  read(name: string, offset = 0, length = Number.POSITIVE_INFINITY): Promise<Buffer | undefined> {
    return this.#attempt('read', name, () =>
      withFile(this.pathOf(name), 'r', async (file) => {
        const bytes = Buffer.allocUnsafe(Math.max(0, Math.min(length, (await file.stat()).size - offset)));
        for (let done = 0; done < bytes.length; ) {
          const { bytesRead } = await file.read(bytes, done, bytes.length - done, offset + done);
          if (bytesRead === 0) return bytes.subarray(0, done);
          done += bytesRead;
        }
        return bytes;
      }).catch((error) => (isMissing(error) ? undefined : Promise.reject(error))),
    );
  }

  /** Opens a file for any thread to read, or gives `undefined` if there is none. */
  openSource(name: string): FileSource | undefined {
    try {
      const fd = openSync(this.pathOf(name), 'r');
      return { name: this.pathOf(name), fd, size: fstatSync(fd).size };
    } catch (error) {
      if (isMissing(error)) return undefined;
      throw asIoError(error, `open ${this.pathOf(name)}`);
    }
  }

  /** 0 if there is no such file. */
  sizeOf(name: string): number {
    return statSync(this.pathOf(name), { throwIfNoEntry: false })?.size ?? 0;
  }

  inodeOf(name: string): bigint | undefined {
    return statSync(this.pathOf(name), { bigint: true, throwIfNoEntry: false })?.ino;
  }

  closeSource(source: FileSource): void {
    closeSync(source.fd);
  }

  /** The contents are on disk when this resolves; the name is after the next `sync`. */
  write(name: string, bytes: Uint8Array | AsyncIterable<Uint8Array>): Promise<void> {
    return this.#change('write', name, () =>
      withFile(this.pathOf(name), 'w', async (file) => {
        await writeFile(file, bytes);
        await file.sync();
      }),
    );
  }

  /** Readers see the old file or the new one, whole. */
  async replace(name: string, bytes: Uint8Array, { onRename, room }: ReplaceOptions = {}): Promise<void> {
    const temporary = name + TEMPORARY;
    try {
      if (room && this.sizeOf(room) > 0)
        await this.#rename(room, temporary).then(() => this.#overwrite(temporary, bytes));
      else await this.write(temporary, bytes);
      onRename?.();
      await this.#rename(temporary, name);
    } catch (error) {
      await Promise.allSettled([this.remove(temporary)]);
      throw error;
    }
  }

  async openForAppend(name: string): Promise<AppendFile> {
    const file = await this.#change('create', name, () => open(this.pathOf(name), 'w'));
    const inode = inodeOfOpen(file);
    return {
      write: (bytes, offset) =>
        this.#attempt('write', name, async () => {
          for (let done = 0; done < bytes.length; )
            done += (await file.write(bytes, done, bytes.length - done, offset + done)).bytesWritten;
        }),
      sync: () =>
        this.#change('sync', name, async () => {
          await file.datasync();
          // An open file takes writes long after it has lost its name.
          if (this.inodeOf(name) !== inode) throw new Error('it was removed or replaced');
        }),
      truncate: (size) => this.#attempt('truncate', name, () => file.truncate(size).then(() => file.datasync())),
      close: () => this.#attempt('close', name, () => file.close()),
    };
  }

  sync(): Promise<void> {
    return this.#change('sync', '', () => syncFolder(this.path));
  }

  syncFile(name: string): Promise<void> {
    return this.#change('sync', name, () => withFile(this.pathOf(name), 'r+', (file) => file.datasync()));
  }

  remove(name: string): Promise<void> {
    return this.#attempt('remove', name, async () => {
      if (!this.#isLost()) await rm(this.pathOf(name), { force: true });
    });
  }

  #overwrite(name: string, bytes: Uint8Array): Promise<void> {
    return this.#change('write', name, () =>
      withFile(this.pathOf(name), 'r+', async (file) => {
        await writeFile(file, bytes);
        await file.truncate(bytes.length);
        await file.sync();
      }),
    );
  }

  #rename(from: string, to: string): Promise<void> {
    return this.#change('replace', to, async () => {
      const deadline = performance.now() + BUSY_MS;
      for (let pause = 1; ; pause = Math.min(2 * pause, 100)) {
        try {
          return await rename(this.pathOf(from), this.pathOf(to));
        } catch (error) {
          if (!BUSY_CODES.includes((error as NodeJS.ErrnoException).code ?? '') || performance.now() > deadline)
            throw error;
        }
        await setTimeout(pause);
      }
    });
  }

  /** Whether the path no longer leads to the folder that was locked. What lies there now may be another writer's. */
  #isLost(): boolean {
    return this.#lockInode !== undefined && this.inodeOf(LOCK) !== this.#lockInode;
  }

  #change<Result>(verb: string, name: string, work: () => Promise<Result>): Promise<Result> {
    return this.#attempt(verb, name, () => {
      if (this.#isLost()) throw new Error('the folder, or its lock file, was removed or replaced while it was open');
      return work();
    });
  }

  async #attempt<Result>(verb: string, name: string, work: () => Promise<Result>): Promise<Result> {
    // Node's thread pool can sleep through a call, rarely, until another arrives. Seen with Node 20 on glibc 2.36.
    const nudging = setInterval(() => access(this.path, () => {}), NUDGE_MS).unref();
    try {
      return await work();
    } catch (error) {
      throw asIoError(error, `${verb} ${this.pathOf(name)}`);
    } finally {
      clearInterval(nudging);
    }
  }
}

async function withFile<Result>(
  path: string,
  flags: string,
  work: (file: FileHandle) => Promise<Result>,
): Promise<Result> {
  const file = await open(path, flags);
  try {
    return await work(file);
  } finally {
    await file.close();
  }
}

// Windows cannot open a folder, and has no need to.
async function syncFolder(path: string): Promise<void> {
  if (process.platform !== 'win32') await withFile(path, 'r', (folder) => folder.sync());
}
