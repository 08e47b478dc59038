/** The one file that says what a database holds. Replacing it is a commit. */

import type { Heap } from '@ordinaldb/runtime';
import { ContainerReader, ContainerWriter } from '../fs/container.ts';
import { corrupt } from '../fs/errors.ts';
import type { Folder } from '../fs/folder.ts';
import { logFile } from '../log/log.ts';
import { deletionsFile } from '../segment/deletions.ts';
import { type SegmentEntry, segmentFile } from '../segment/entry.ts';
import type { SavedPositions } from '../store/sequences.ts';
import { type CatalogObject, objectsOfKind, type View } from './objects.ts';
import type { TableSchema } from './schema.ts';

export const MANIFEST = 'manifest';
/** The names of the files that a manifest gives meaning to. */
export const DATA_FILE = /^\d+\.(segment|deletes|log)$/;

export interface ListedSegment extends SegmentEntry {
  /** The file of its deleted rows, and how many those are. The log may delete more. */
  readonly deleted?: { readonly id: number; readonly count: number; readonly checksum?: number };
}

export interface ListedTable {
  readonly schema: TableSchema;
  /** In the order of their rows. */
  readonly segments: readonly ListedSegment[];
  /** The next number of the table's counter. */
  readonly counter?: number;
  /** Whether it was emptied after all that the log has for it. */
  readonly ignoresLog?: boolean;
}

export interface Manifest {
  /** Tells a database from every other but its own copies. Format 1 has none. */
  readonly identity?: string;
  /** A random number, so that two copies of a database never go on to write the same manifest. */
  readonly stamp?: number;
  /** How many commits the database has had, less the records of the log. */
  readonly commitNumber?: number;
  /** No table, column or file has had this id or a later one. */
  readonly nextId: number;
  /** The id of the log whose commits come after all of these segments. */
  readonly log?: number;
  /** Where that log ends, if it takes no more records. */
  readonly logEnd?: number;
  readonly tables: readonly ListedTable[];
  readonly views?: readonly View[];
  /** Those that are not views. */
  readonly objects?: readonly CatalogObject[];
  readonly sequences?: SavedPositions;
}

export interface ManifestFile {
  readonly manifest: Manifest;
  readonly size: number;
  readonly fingerprint: number;
}

export const objectsOf = ({ views = [], objects = [] }: Manifest): CatalogObject[] => [...views, ...objects];

export function listObjects(all: readonly CatalogObject[]): Pick<Manifest, 'views' | 'objects'> {
  return { views: objectsOfKind(all, undefined), objects: all.filter(({ kind }) => kind) };
}

export function filesOf({ log, tables }: Manifest): string[] {
  const segments = tables.flatMap((table) => table.segments);
  return [
    ...(log === undefined ? [] : [logFile(log)]),
    ...segments.flatMap(({ id, deleted }) =>
      deleted ? [segmentFile(id), deletionsFile(deleted.id)] : segmentFile(id),
    ),
  ];
}

export function encodeManifest(manifest: Manifest): Uint8Array {
  return new ContainerWriter('ORDINMAN').finish(manifest);
}

/** Gives `undefined` for a folder that is not a database. */
export async function readManifest(heap: Heap, folder: Folder): Promise<ManifestFile | undefined> {
  const name = folder.pathOf(MANIFEST);
  const bytes = await folder.read(MANIFEST);
  if (bytes) {
    const { footer, fingerprint } = new ContainerReader<Manifest>(
      heap,
      { name, size: bytes.length, bytes },
      'ORDINMAN',
    );
    return { manifest: footer, size: bytes.length, fingerprint };
  }
  refuseOrphans(folder, await folder.list().catch(() => []));
  return undefined;
}

/** Segments or logs without a manifest are a damaged database, which must not pass for none. */
export function refuseOrphans(folder: Folder, names: readonly string[]): void {
  if (!names.includes(MANIFEST) && names.some((name) => DATA_FILE.test(name))) {
    throw corrupt(folder.pathOf(MANIFEST), 'it is missing');
  }
}
