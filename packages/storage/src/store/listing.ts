/** Tables as a manifest lists them. */

import { fingerprintOf } from '../fs/container.ts';
import type { ListedSegment, ListedTable } from '../manifest/manifest.ts';
import type { Deletions } from '../segment/deletions.ts';
import type { SegmentFactory } from './segment-factory.ts';
import type { TableState } from './snapshot.ts';

/** The file of some deletions. */
export interface SavedDeletions {
  readonly id: number;
  readonly checksum?: number;
}

/** Finds a file for a segment's deletions. `encode` makes the bytes of a new one. */
export type SaveDeletions = (
  deletions: Deletions,
  encode: (id: number) => SavedDeletions & { readonly bytes: Uint8Array },
) => SavedDeletions;

/** Lists the segments that have files. */
export function listedTables(
  tables: readonly TableState[],
  { heap, counters }: SegmentFactory,
  save: SaveDeletions,
): ListedTable[] {
  return tables.map(({ schema, segments, deletions }) => ({
    schema,
    segments: segments
      .filter(({ hasFile }) => hasFile)
      .map((segment): ListedSegment => {
        const { entry } = segment;
        const deleted = deletions.get(segment);
        if (!deleted) return entry;
        const file = save(deleted, (id) => {
          const bytes = deleted.encode(heap, entry.id);
          return { id, checksum: fingerprintOf(bytes), bytes };
        });
        return { ...entry, deleted: { ...file, count: deleted.count } };
      }),
    ...counters.saved(schema.id),
  }));
}
