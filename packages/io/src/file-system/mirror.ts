/**
 * A remote file as a sparse file in the temporary folder, so that decoders read it as any other, without waiting.
 * Whoever reads a range fetches it first. Each block is fetched once, and what no query needs never is.
 */

import { open, writeFile } from 'node:fs/promises';
import { allFinished, OrdinalError } from '@ordinaldb/runtime';
import type { ByteRange, FileEntry, RemoteFiles } from './file-system.ts';
import { displayName } from './paths.ts';

const BLOCK_BYTES = 64 * 1024;
const MOST_BLOCKS_OF_REQUEST = 128;
const PARALLEL_REQUESTS = 8;
/** For an answer that breaks off. The clients themselves repeat a request that gets none. */
const ATTEMPTS = 4;

export class Mirror {
  readonly #remote: RemoteFiles;
  readonly #entry: FileEntry;
  readonly #path: string;
  readonly #hasBlock: Uint8Array;
  #fetching: Promise<unknown> = Promise.resolve();

  private constructor(remote: RemoteFiles, entry: FileEntry, path: string) {
    this.#remote = remote;
    this.#entry = entry;
    this.#path = path;
    this.#hasBlock = new Uint8Array(Math.ceil(entry.sizeBytes / BLOCK_BYTES));
  }

  static async create(remote: RemoteFiles, entry: FileEntry, path: string): Promise<Mirror> {
    const file = await open(path, 'wx');
    await file.truncate(entry.sizeBytes).finally(() => file.close());
    return new Mirror(remote, entry, path);
  }

  /** Without ranges, the whole file. */
  fetch(ranges: readonly ByteRange[] = [[0, this.#entry.sizeBytes]]): Promise<void> {
    const fetched = this.#fetching.then(() => this.#fetchBlocks(this.#missingRuns(ranges)));
    this.#fetching = fetched.catch(() => {});
    return fetched;
  }

  #missingRuns(ranges: readonly ByteRange[]): [first: number, end: number][] {
    const isWanted = new Uint8Array(this.#hasBlock.length);
    for (const [start, end] of ranges) {
      isWanted.fill(1, Math.max(0, Math.floor(start / BLOCK_BYTES)), Math.ceil(end / BLOCK_BYTES));
    }
    const runs: [number, number][] = [];
    for (let block = 0; block < isWanted.length; block++) {
      if (!isWanted[block] || this.#hasBlock[block]) continue;
      const last = runs.at(-1);
      if (last?.[1] === block && block - last[0] < MOST_BLOCKS_OF_REQUEST) last[1]++;
      else runs.push([block, block + 1]);
    }
    return runs;
  }

  async #fetchBlocks(runs: [first: number, end: number][]): Promise<void> {
    if (runs.length === 0) return;
    const file = await open(this.#path, 'r+');
    const work = async (): Promise<void> => {
      for (let run = runs.shift(); run; run = runs.shift()) {
        const [start, end] = [run[0] * BLOCK_BYTES, Math.min(this.#entry.sizeBytes, run[1] * BLOCK_BYTES)];
        await retried(this.#entry.path, async () => {
          let at = start;
          for await (const chunk of await this.#remote.read(this.#entry, [start, end])) {
            at += (await file.write(chunk, 0, chunk.length, at)).bytesWritten;
          }
          if (at !== end) throw new Error('The answer is not as long as the range.');
        });
        this.#hasBlock.fill(1, ...run);
      }
    };
    await allFinished(Array.from({ length: PARALLEL_REQUESTS }, work)).finally(() => file.close());
  }
}

/** For a server that gives no ranges. */
export function download(remote: RemoteFiles, url: string, path: string): Promise<void> {
  return retried(url, async () => writeFile(path, await remote.read({ path: url })));
}

async function retried(url: string, work: () => Promise<void>): Promise<void> {
  for (let attempt = 1; ; attempt++) {
    try {
      return await work();
    } catch (error) {
      if (error instanceof OrdinalError || (error as NodeJS.ErrnoException).syscall === 'write') throw error;
      if (attempt === ATTEMPTS) throw new OrdinalError('IO', `Cannot read ${displayName(url)}: the answer broke off.`);
    }
  }
}
