/** Verifies every checksum. The manifest and the log were verified when the snapshot was read. */

import type { Runtime } from '@ordinaldb/runtime';
import { defineTask, OrdinalError } from '@ordinaldb/runtime';
import type { Chunk, ContainerSource, Magic } from '../fs/container.ts';
import { ContainerReader } from '../fs/container.ts';
import type { Folder } from '../fs/folder.ts';
import type { Segment } from '../segment/segment.ts';
import type { Snapshot } from './snapshot.ts';

export interface CheckReport {
  readonly fileCount: number;
  /** A message for each damaged file. One that is `derived` is built again when it is needed. */
  readonly problems: readonly { readonly table?: string; readonly message: string; readonly derived: boolean }[];
}

const DERIVED = new Map<string, Magic>([
  ['base', 'ORDINBAS'],
  ['map', 'ORDINMAP'],
]);

/** In every footer, an array of four numbers is a chunk. */
function chunksIn(footer: unknown): Chunk[] {
  if (typeof footer !== 'object' || footer === null) return [];
  const isChunk = Array.isArray(footer) && footer.length === 4 && footer.every((item) => typeof item === 'number');
  return isChunk ? [footer as unknown as Chunk] : Object.values(footer).flatMap(chunksIn);
}

export const verifyTask = defineTask(
  'verify',
  ({ source, magic }: { source: ContainerSource; magic: Magic }, space): void => {
    const file = new ContainerReader(space.heap, source, magic);
    for (const chunk of chunksIn(file.footer)) file.readStored(chunk);
  },
);

export async function verifySegment(runtime: Runtime, segment: Segment): Promise<ContainerSource> {
  const { source } = segment.reader.handle;
  await runtime.run(verifyTask, { source, magic: 'ORDINSEG' }, { background: true });
  return source;
}

export async function checkFiles(
  runtime: Runtime,
  { tables }: Snapshot,
  folder: Folder | undefined,
): Promise<CheckReport> {
  const problems: CheckReport['problems'][number][] = [];
  let fileCount = 0;
  const attempt = async (table: string | undefined, verify: () => unknown): Promise<void> => {
    fileCount++;
    try {
      await verify();
    } catch (error) {
      if (!(error instanceof OrdinalError)) throw error;
      problems.push({ table, message: error.message, derived: table === undefined });
    }
  };
  for (const { schema, segments, deletions } of tables) {
    for (const segment of segments) await attempt(schema.name, () => verifySegment(runtime, segment));
    for (const deleted of deletions.values()) await attempt(schema.name, () => deleted.rows);
  }
  for (const name of (await folder?.list()) ?? []) {
    const magic = DERIVED.get(name.slice(name.lastIndexOf('.') + 1));
    const source = magic && folder?.openSource(name);
    if (source)
      await attempt(undefined, () =>
        runtime.run(verifyTask, { source, magic }).finally(() => folder?.closeSource(source)),
      );
  }
  return { fileCount, problems };
}
