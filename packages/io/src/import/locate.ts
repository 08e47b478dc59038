/** From what a user names to the files that it stands for: a path, a folder, a pattern, or a stream of bytes. */

import { createReadStream, type Stats } from 'node:fs';
import { mkdtemp, rm, stat, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { isAbsolute, join } from 'node:path';
import { OrdinalError } from '@ordinaldb/runtime';
import { fileError } from './file.ts';
import { endingOf, FORMAT_OF_ENDING } from './formats.ts';

/** A stream may have a `name`, which then counts as a file's name does. */
export type Input = string | (AsyncIterable<Uint8Array> & { readonly name?: string });

export interface Located {
  readonly path: string;
  /** What messages call it. */
  readonly name: string;
}

/** Hive and Spark keep their own files beside the data, under names such as `_SUCCESS`. */
const BOOKKEEPING = ['**/_*', '**/_*/**'];

/** A stream may have to be read twice, so it is saved to a temporary file, which lasts until `close`. */
export class Locator {
  readonly warnings: string[] = [];
  readonly #signal: AbortSignal | undefined;
  readonly #temporaries: string[] = [];

  constructor(signal?: AbortSignal) {
    this.#signal = signal;
  }

  async locate(input: Input): Promise<Located[]> {
    if (typeof input !== 'string')
      return this.#save(input, input.name ?? ('fd' in input && input.fd === 0 ? 'standard input' : 'the stream'));
    let stats: Stats;
    try {
      stats = await stat(input);
    } catch (error) {
      if (!/[*?[{]/.test(input)) throw fileError(input, error);
      return some(await find(input), `No file matches ${input}.`);
    }
    if (stats.isFile()) return [{ path: input, name: input }];
    if (!stats.isDirectory()) return this.#save(createReadStream(input), input);
    return some(await this.#dataFiles(input), `The folder ${input} has no data files.`);
  }

  async close(): Promise<void> {
    for (const folder of this.#temporaries.splice(0)) await rm(folder, { recursive: true, force: true });
  }

  /** Hive's files have no ending. */
  async #dataFiles(folder: string): Promise<string[]> {
    const paths = (await find('**', { cwd: folder, ignore: BOOKKEEPING })).map((path) => join(folder, path));
    const isData = (path: string): boolean => endingOf(path) === '' || FORMAT_OF_ENDING.has(endingOf(path));
    const [other, ...more] = paths.filter((path) => !isData(path));
    if (other)
      this.warnings.push(
        `Skipped ${other}${more.length > 0 ? ` and ${more.length} more` : ''}, for a name of no known format.`,
      );
    return paths.filter(isData);
  }

  async #save(bytes: AsyncIterable<Uint8Array>, name: string): Promise<Located[]> {
    try {
      const folder = await mkdtemp(join(tmpdir(), 'ordinaldb-'));
      this.#temporaries.push(folder);
      await writeFile(join(folder, 'input'), bytes, { signal: this.#signal });
      return [{ path: join(folder, 'input'), name }];
    } catch (error) {
      throw fileError(name, error);
    }
  }
}

/** In the order that a person would list them: `part2` before `part10`. */
async function find(pattern: string, options?: { cwd: string; ignore: string[] }): Promise<string[]> {
  const { glob } = await import('tinyglobby');
  const absolute = !options && isAbsolute(pattern);
  // Parentheses and plus signs are common in the names of exports, and nobody means a regular expression by them.
  const paths = await glob(pattern.replace(/[()!+@|]/g, '\\$&'), { ...options, absolute, expandDirectories: false });
  return paths.sort(new Intl.Collator('en', { numeric: true }).compare);
}

function some(paths: readonly string[], ifNone: string): Located[] {
  if (paths.length === 0) throw new OrdinalError('NOT_FOUND', ifNone);
  return paths.map((path) => ({ path, name: path }));
}
