import type { Query } from '@ordinaldb/exec';
import type { Index } from '@ordinaldb/search';
import { liveRowCount } from '@ordinaldb/storage';

export interface Sizes {
  readonly documents: number;
  /** Rows that a merge will drop. */
  readonly deleted: number;
  readonly bytes: number;
  readonly segments: number;
}

/** Of some indices together, or of one shard of each. */
export function sizesOf({ snapshot }: Query, indices: readonly Index[], shard?: number): Sizes {
  const sizes = { documents: 0, deleted: 0, bytes: 0, segments: 0 };
  for (const table of indices.map(({ name }) => snapshot.table(name))) {
    for (const segment of table.segments.filter(({ entry }) => entry.shard === (shard ?? entry.shard))) {
      const live = liveRowCount(table, [segment]);
      sizes.documents += live;
      sizes.deleted += segment.entry.rowCount - live;
      sizes.bytes += segment.entry.bytes;
      sizes.segments++;
    }
  }
  return sizes;
}

export const shardCountOf = (indices: readonly Index[]): number =>
  indices.reduce((sum, { table }) => sum + table.shardCount, 0);
