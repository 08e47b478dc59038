/** The one file that says what a database holds. Replacing it is a commit. */

import type { Heap } from '@ordinaldb/runtime';
import { ContainerReader, ContainerWriter } from '../fs/container.ts';
import { corrupt } from '../fs/errors.ts';
import type { Folder } from '../fs/folder.ts';
import { logFile } from '../log/log.ts';
import { type Deletions, deletionsFile } from '../segment/deletions.ts';
import { type Segment, segmentFile } from '../segment/segment.ts';
import type { Contents } from '../store/snapshot.ts';
import type { TableSchema, View } from './schema.ts';

export const MANIFEST = 'manifest';
/** The names of the files that a manifest gives meaning to. */
export const DATA_FILE = /^\d+\.(segment|deletes|log)$/;

export interface SegmentEntry {
  readonly id: number;
  readonly shard: number;
  readonly rowCount: number;
  readonly bytes: number;
  /** The size of its rows as they came in, which bounds the memory that a merge of it needs. */
  readonly inputBytes: number;
}

interface ListedSegment extends SegmentEntry {
  /** The file of its deleted rows, and how many those are. The log may delete more. */
  readonly deleted?: { readonly id: number; readonly count: number };
}

interface ListedTable {
  readonly schema: TableSchema;
  /** In the order of their rows. */
  readonly segments: readonly ListedSegment[];
  /** The next number of the table's counter. */
  readonly counter?: number;
}

export interface Manifest {
  /** No table, column or file has had this id or a later one. */
  readonly nextId: number;
  /** The id of the log whose commits come after all of these segments. */
  readonly log: number;
  readonly tables: readonly ListedTable[];
  readonly views?: readonly View[];
}

/** Lists the segments that have files. `fileOf` gives the id of the file for a segment's deletions. */
export function manifestOf(
  { tables, views }: Contents,
  log: number,
  fileOf: (segment: Segment, deletions: Deletions) => number,
): Omit<Manifest, 'nextId'> {
  const listed = tables.map(({ schema, segments, deletions }) => ({
    schema,
    segments: segments
      .filter(({ hasFile }) => hasFile)
      .map((segment): ListedSegment => {
        const deleted = deletions.get(segment);
        return deleted
          ? { ...segment.entry, deleted: { id: fileOf(segment, deleted), count: deleted.count } }
          : segment.entry;
      }),
  }));
  return { log, tables: listed, views };
}

export function filesOf({ log, tables }: Manifest): string[] {
  const segments = tables.flatMap((table) => table.segments);
  return [
    logFile(log),
    ...segments.flatMap(({ id, deleted }) =>
      deleted ? [segmentFile(id), deletionsFile(deleted.id)] : segmentFile(id),
    ),
  ];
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
