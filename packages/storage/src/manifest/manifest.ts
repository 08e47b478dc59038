/** The one file that says what a database holds. Replacing it is a commit. */

import type { Heap } from '@ordinaldb/runtime';
import { ContainerReader, ContainerWriter } from '../fs/container.ts';
import { corrupt } from '../fs/errors.ts';
import type { Folder } from '../fs/folder.ts';
import type { TableSchema } from './schema.ts';

export const MANIFEST = 'manifest';
/** The names of the files that a manifest gives meaning to. */
export const DATA_FILE = /^\d+\.(segment|log)$/;

export interface SegmentEntry {
  readonly id: number;
  readonly shard: number;
  readonly rowCount: number;
  readonly bytes: number;
  /** The size of its rows as they came in, which bounds the memory that a merge of it needs. */
  readonly inputBytes: number;
}

export interface Manifest {
  /** No table, segment or log has had this id or a later one. */
  readonly nextId: number;
  /** The id of the log whose commits come after all of these segments. */
  readonly log: number;
  /** Segments are in the order of their rows. */
  readonly tables: readonly { readonly schema: TableSchema; readonly segments: readonly SegmentEntry[] }[];
}

export function encodeManifest(manifest: Manifest): Uint8Array {
  return new ContainerWriter('ORDINMAN').finish(manifest);
}

/** Gives `undefined` for a folder that is not a database. */
export async function readManifest(heap: Heap, folder: Folder): Promise<ContainerReader<Manifest> | undefined> {
  const name = folder.pathOf(MANIFEST);
  const bytes = await folder.read(MANIFEST);
  if (bytes) return new ContainerReader(heap, { name, size: bytes.length, bytes }, 'ORDINMAN');
  refuseOrphans(folder, await folder.list().catch(() => []));
  return undefined;
}

/** Segments or logs without a manifest are a damaged database, which must not pass for none. */
export function refuseOrphans(folder: Folder, names: readonly string[]): void {
  if (!names.includes(MANIFEST) && names.some((name) => DATA_FILE.test(name))) {
    throw corrupt(folder.pathOf(MANIFEST), 'it is missing');
  }
}
