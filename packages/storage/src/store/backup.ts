/** Writes a snapshot as a database of its own. Its manifest comes last, so a copy that was cut short cannot pass for whole. */

import { createReadStream } from 'node:fs';
import type { Runtime } from '@ordinaldb/runtime';
import { nodeCrypto, OrdinalError } from '@ordinaldb/runtime';
import type { ContainerSource } from '../fs/container.ts';
import type { Folder } from '../fs/folder.ts';
import type { Manifest } from '../manifest/manifest.ts';
import { encodeManifest, listObjects, MANIFEST } from '../manifest/manifest.ts';
import type { Deletions } from '../segment/deletions.ts';
import { deletionsFile } from '../segment/deletions.ts';
import { segmentFile } from '../segment/entry.ts';
import type { Segment } from '../segment/segment.ts';
import { verifySegment } from './check.ts';
import type { SegmentFactory } from './segment-factory.ts';
import type { Snapshot } from './snapshot.ts';

const PIECE_BYTES = 2 ** 20;

export async function backUp(
  runtime: Runtime,
  { tables, objects, commitNumber }: Snapshot,
  { identity, nextId: firstId }: Pick<Manifest, 'identity' | 'nextId'>,
  { counters, sequences }: SegmentFactory,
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
    await write(segmentFile(id), segment.hasFile ? piecesOf(source) : Buffer.from(segment.bytes));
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
    await folder.replace(
      MANIFEST,
      encodeManifest({
        identity: identity ?? nodeCrypto().randomUUID(),
        commitNumber,
        nextId,
        tables: listed,
        ...listObjects(objects),
        ...sequences.all(objects),
      }),
    );
    await folder.sync();
  } catch (error) {
    await Promise.allSettled([MANIFEST, ...written].map((name) => folder.remove(name)));
    throw error;
  }
}

/** By its descriptor if it has one, since a writer may have removed its name. */
function piecesOf(source: ContainerSource): AsyncIterable<Uint8Array> {
  if (!('fd' in source)) return createReadStream(source.name, { highWaterMark: PIECE_BYTES });
  const options = { fd: source.fd, start: 0, autoClose: false, highWaterMark: PIECE_BYTES };
  return createReadStream(source.name, options).iterator({ destroyOnReturn: false });
}
