/** Writes a snapshot as a database of its own. Its manifest comes last, so a copy that was cut short cannot pass for whole. */

import { createReadStream } from 'node:fs';
import type { Runtime } from '@ordinaldb/runtime';
import { OrdinalError } from '@ordinaldb/runtime';
import type { FileSource, Folder } from '../fs/folder.ts';
import type { Manifest } from '../manifest/manifest.ts';
import { encodeManifest, MANIFEST } from '../manifest/manifest.ts';
import type { Deletions } from '../segment/deletions.ts';
import { deletionsFile } from '../segment/deletions.ts';
import type { Segment } from '../segment/segment.ts';
import { segmentFile } from '../segment/segment.ts';
import { verifySegment } from './check.ts';
import type { Counters } from './counters.ts';
import type { Snapshot } from './snapshot.ts';

export async function backUp(
  runtime: Runtime,
  { tables, views }: Snapshot,
  firstId: number,
  counters: Counters,
  folder: Folder,
): Promise<void> {
  await folder.create();
  if ((await folder.list()).length > 0) {
    throw new OrdinalError('ALREADY_EXISTS', `${folder.path} is not empty. Name a new or empty folder for the backup.`);
  }
  let nextId = firstId;
  const written: string[] = [];
  const write = (name: string, bytes: Uint8Array | AsyncIterable<Uint8Array>): Promise<void> => {
    written.push(name);
    return folder.write(name, bytes);
  };
  const copy = async (
    segment: Segment,
    deletions: Deletions | undefined,
  ): Promise<Manifest['tables'][number]['segments'][number]> => {
    const source = await verifySegment(runtime, segment);
    const id = nextId++;
    await write(segmentFile(id), 'fd' in source ? piecesOf(source) : Buffer.from(segment.bytes));
    if (!deletions) return { ...segment.entry, id };
    const deleted = { id: nextId++, count: deletions.count };
    await write(deletionsFile(deleted.id), deletions.encode(runtime.heap, id));
    return { ...segment.entry, id, deleted };
  };
  try {
    const listed = [];
    for (const { schema, segments, deletions } of tables) {
      const entries = [];
      for (const segment of segments) entries.push(await copy(segment, deletions.get(segment)));
      listed.push({ schema, segments: entries, ...counters.saved(schema.id) });
    }
    await folder.sync();
    await folder.replace(MANIFEST, encodeManifest({ log: nextId, nextId: nextId + 1, tables: listed, views }));
    await folder.sync();
  } catch (error) {
    await Promise.allSettled([MANIFEST, ...written].map((name) => folder.remove(name)));
    throw error;
  }
}

/** By its descriptor, since a writer may have removed its name. */
function piecesOf({ name, fd }: FileSource): AsyncIterable<Uint8Array> {
  return createReadStream(name, { fd, start: 0, autoClose: false, highWaterMark: 2 ** 20 }).iterator({
    destroyOnReturn: false,
  });
}
