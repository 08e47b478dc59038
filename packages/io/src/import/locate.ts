/** From what a user names to the files that it stands for: a path, a URL, a folder, a pattern, or a stream of bytes. */

import { createReadStream } from 'node:fs';
import { mkdtemp, rm, stat, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { OrdinalError } from '@ordinaldb/runtime';
import type { FileEntry, RemoteFiles } from '../file-system/file-system.ts';
import { download, Mirror } from '../file-system/mirror.ts';
import { remoteFilesOf } from '../file-system/open.ts';
import { displayName, schemeOf } from '../file-system/paths.ts';
import { deltaLogOf, refuseEnclosingTable, refuseTables } from '../lake/table-formats.ts';
import { fileError } from './file.ts';
import { endingOf, FORMAT_OF_ENDING } from './formats.ts';
import {
  baseOf,
  inOrder,
  isBookkeeping,
  isPattern,
  type Listed,
  type Lister,
  LOCAL_LISTER,
  namesBelow,
  remoteLister,
} from './listing.ts';
import type { Found, Input, Located } from './located.ts';

/** Streams and remote files are kept in a temporary folder until `close`, since they may have to be read twice. */
export class Locator {
  readonly warnings: string[] = [];
  readonly #signal: AbortSignal | undefined;
  #folder: Promise<string> | undefined;
  #temporaryCount = 0;

  constructor(signal?: AbortSignal) {
    this.#signal = signal;
  }

  async locate(input: Input): Promise<Found> {
    if (typeof input !== 'string') {
      return this.#save(input, input.name ?? ('fd' in input && input.fd === 0 ? 'standard input' : 'the stream'));
    }
    if (schemeOf(input)) return this.#locateRemote(input, await remoteFilesOf(input, this.#signal));
    const stats = await stat(input).catch((error) =>
      isPattern(input) ? undefined : Promise.reject(fileError(input, error)),
    );
    const take = async ({ path }: Listed): Promise<Located> => ({ path, name: path });
    if (!stats) return this.#pattern(input, LOCAL_LISTER, take);
    if (stats.isFile()) return { files: [{ path: input, name: input }] };
    return stats.isDirectory() ? this.#below(input, LOCAL_LISTER, take) : this.#save(createReadStream(input), input);
  }

  async temporaryPath(): Promise<string> {
    this.#folder ??= mkdtemp(join(tmpdir(), 'ordinaldb-'));
    return join(await this.#folder, String(this.#temporaryCount++));
  }

  get hasTemporaries(): boolean {
    return this.#folder !== undefined;
  }

  async close(): Promise<void> {
    await this.#folder?.then(
      (folder) => rm(folder, { recursive: true, force: true }),
      () => {},
    );
  }

  async #locateRemote(url: string, remote: RemoteFiles): Promise<Found> {
    const take = async (entry: Listed): Promise<Located> => {
      const [path, name] = [await this.temporaryPath(), displayName(entry.path)];
      if (entry.sizeBytes === undefined) return download(remote, entry.path, path).then(() => ({ path, name }));
      const mirror = await Mirror.create(remote, entry as FileEntry, path);
      return { path, name, fetch: (ranges) => mirror.fetch(ranges) };
    };
    const entry = await remote.stat(url);
    if (entry) return { files: [await take(entry)] };
    if (schemeOf(url) !== 's3') throw new OrdinalError('NOT_FOUND', `There is no file ${displayName(url)}.`);
    return isPattern(url)
      ? this.#pattern(url, remoteLister(remote), take)
      : this.#below(url, remoteLister(remote), take);
  }

  async #pattern(pattern: string, lister: Lister, take: (file: Listed) => Promise<Located>): Promise<Found> {
    const base = baseOf(pattern);
    const asked = pattern.slice(base.length).split('/');
    const files = (await lister.matching(pattern)).filter(({ path }) => !isBookkeeping(namesBelow(base, path), asked));
    if (files.length === 0) throw new OrdinalError('NOT_FOUND', `No file matches ${pattern}.`);
    await refuseEnclosingTable(pattern, base, files, lister);
    return { files: await Promise.all(inOrder(files).map(take)) };
  }

  async #below(folder: string, lister: Lister, take: (file: Listed) => Promise<Located>): Promise<Found> {
    const all = await lister.below(folder);
    const log = deltaLogOf(folder, all);
    if (log.length > 0) return (await import('../lake/delta.ts')).readDelta(folder, log, all, take);
    refuseTables(folder, all);
    const files = inOrder(all.filter(({ path }) => !isBookkeeping(namesBelow(folder, path))));
    // Hive's files have no ending.
    const isData = ({ path }: Listed): boolean => endingOf(path) === '' || FORMAT_OF_ENDING.has(endingOf(path));
    const [other, ...more] = files.filter((file) => !isData(file));
    if (!files.some(isData)) throw new OrdinalError('NOT_FOUND', `The folder ${folder} has no data files.`);
    await refuseEnclosingTable(folder, folder, files, lister);
    if (other) {
      this.warnings.push(
        `Skipped ${other.path}${more.length > 0 ? ` and ${more.length} more` : ''}, for a name of no known format.`,
      );
    }
    return { files: await Promise.all(files.filter(isData).map(take)) };
  }

  async #save(bytes: AsyncIterable<Uint8Array>, name: string): Promise<Found> {
    try {
      const path = await this.temporaryPath();
      await writeFile(path, bytes, { signal: this.#signal });
      return { files: [{ path, name }] };
    } catch (error) {
      throw fileError(name, error);
    }
  }
}
