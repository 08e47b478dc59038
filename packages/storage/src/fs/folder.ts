import { access, closeSync, fstatSync, openSync, statSync } from 'node:fs';
import { type FileHandle, mkdir, open, readdir, rename, rm, writeFile } from 'node:fs/promises';
import { dirname, join, resolve } from 'node:path';
import { OrdinalError, requireLater } from '@ordinaldb/runtime';
import type { Source } from './container.ts';
import { asIoError } from './errors.ts';

export type FileSource = Source & { readonly fd: number };

/** A file that is written at its end. */
export interface AppendFile {
  write(bytes: Uint8Array, offset: number): Promise<void>;
  sync(): Promise<void>;
  truncate(size: number): Promise<void>;
  close(): Promise<void>;
}

export const TEMPORARY = '.partial';
const locking = requireLater<{ tryLock(fd: number): boolean }>('fs-native-extensions');
const NUDGE_MS = 250;

const isMissing = (error: unknown): boolean => (error as NodeJS.ErrnoException).code === 'ENOENT';

/** A database's folder. Every change to the disk goes through here, and every failure names its file. */
export class Folder {
  readonly path: string;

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
      const { tryLock } = locking();
      const file = await open(this.pathOf('lock'), 'a');
      if (tryLock(file.fd)) return () => file.close();
      await file.close();
      throw new OrdinalError(
        'LOCKED',
        `${this.path} is open for writing in another process or thread. Close it there, or open it read-only.`,
      );
    });
  }

  list(): Promise<string[]> {
    return this.#attempt('list', '', () => readdir(this.path));
  }

  /** A file from `offset` on, or `undefined` if there is none. */
  read(name: string, offset = 0): Promise<Buffer | undefined> {
    return this.#attempt('read', name, () =>
      withFile(this.pathOf(name), 'r', async (file) => {
        const bytes = Buffer.allocUnsafe(Math.max(0, (await file.stat()).size - offset));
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

  closeSource(source: FileSource): void {
    closeSync(source.fd);
  }

  /** The contents are on disk when this resolves; the name is after the next `sync`. */
  write(name: string, bytes: Uint8Array | AsyncIterable<Uint8Array>): Promise<void> {
    return this.#attempt('write', name, () =>
      withFile(this.pathOf(name), 'w', async (file) => {
        await writeFile(file, bytes);
        await file.sync();
      }),
    );
  }

  /** Readers see the old file or the new one, whole. After `onRename`, a failure may have left either. */
  async replace(name: string, bytes: Uint8Array, onRename = () => {}): Promise<void> {
    try {
      await this.write(name + TEMPORARY, bytes);
      onRename();
      await this.#attempt('replace', name, () => rename(this.pathOf(name + TEMPORARY), this.pathOf(name)));
    } catch (error) {
      await Promise.allSettled([this.remove(name + TEMPORARY)]);
      throw error;
    }
  }

  async openForAppend(name: string): Promise<AppendFile> {
    const file = await this.#attempt('create', name, () => open(this.pathOf(name), 'w'));
    return {
      write: (bytes, offset) =>
        this.#attempt('write', name, async () => {
          for (let done = 0; done < bytes.length; )
            done += (await file.write(bytes, done, bytes.length - done, offset + done)).bytesWritten;
        }),
      sync: () => this.#attempt('sync', name, () => file.datasync()),
      truncate: (size) => this.#attempt('truncate', name, () => file.truncate(size).then(() => file.datasync())),
      close: () => this.#attempt('close', name, () => file.close()),
    };
  }

  sync(): Promise<void> {
    return this.#attempt('sync', '', () => syncFolder(this.path));
  }

  remove(name: string): Promise<void> {
    return this.#attempt('remove', name, () => rm(this.pathOf(name), { force: true }));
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
