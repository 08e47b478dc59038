/** The one file that says what a database holds. Replacing it is a commit. */

import type { Heap } from '@ordinaldb/runtime';
import { ContainerReader, ContainerWriter } from '../fs/container.ts';
import type { Folder } from '../fs/folder.ts';
import type { TableSchema } from './schema.ts';

export const MANIFEST = 'manifest';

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

export async function readManifest(heap: Heap, folder: Folder): Promise<ContainerReader<Manifest> | undefined> {
  const bytes = await folder.read(MANIFEST);
  return bytes && new ContainerReader(heap, { name: folder.pathOf(MANIFEST), size: bytes.length, bytes }, 'ORDINMAN');
}
