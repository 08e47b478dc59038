/**
 * The files of a published table, in a folder or on S3:
 *
 *   <to>/<catalog>.<schema>.<table>__files/_store=<store>/_publish=<name>/<first position>-<hash>.parquet
 *
 * A publish with no origin in its name lies under `<to>/<table>__files`, which tables of several schemas may share.
 */
import { resolve } from 'node:path';
import { type FileSystem, joinPath, schemeOf } from '@ordinaldb/io';
import type { Client } from './client.ts';
import { filesTable, originOf, type Part } from './published.ts';

const escaped = (name: string): string =>
  name.replace(/[^a-z0-9_-]/g, (character) => `~${character.charCodeAt(0).toString(16)}~`);

/** A path as Trino takes it. */
export const locationOf = (path: string): string => (schemeOf(path) ? path : `file://${path}`);

export class Lake {
  readonly files: FileSystem;
  readonly folder: string;
  readonly #sharedFolder: string;

  constructor(files: FileSystem, to: string, { catalog, schema }: Client, table: string) {
    const root = schemeOf(to) ? to : resolve(to);
    this.files = files;
    this.folder = joinPath(root, [catalog, schema, filesTable(table)].map(escaped).join('.'));
    this.#sharedFolder = joinPath(root, escaped(filesTable(table)));
  }

  folderOf(part: Part): string {
    return joinPath(originOf(part) ? this.folder : this.#sharedFolder, `_store=${part.store}`, `_publish=${part.name}`);
  }

  /** The paths of a publish's files, by the hash of their contents. */
  async filesOf(part: Part): Promise<Map<string, string>> {
    const entries = await this.files.list(this.folderOf(part));
    return new Map(entries.map(({ path }) => [path.slice(path.lastIndexOf('-') + 1), path]));
  }

  /** Clears what a publish or a removal that was cut short has left. */
  async removeAllBut(store: string, parts: readonly Part[]): Promise<void> {
    const folder = joinPath(this.folder, `_store=${store}`);
    const names = (await this.files.list(folder)).map(({ path }) => path.slice(folder.length + 1).split(/[\\/]/)[0]);
    for (const name of new Set(names)) {
      const isLeftOver = /^\.?_publish=/.test(name) && !parts.some((part) => name === `_publish=${part.name}`);
      if (isLeftOver) await this.files.removeFolder(joinPath(folder, name));
    }
  }
}
