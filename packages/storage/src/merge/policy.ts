import type { SegmentEntry } from '../segment/entry.ts';

export interface MergeLimits {
  readonly mergeFactor: number;
  readonly segmentRows: number;
  readonly segmentBytes: number;
}

/**
 * Picks neighbouring segments of one shard to merge, as [first, end), so that rows keep their order.
 *
 * A run qualifies when it has `mergeFactor` segments, or can take no more, and none of them has over two thirds of its
 * rows. So a row's segment grows by half at each merge, and a shard keeps O(mergeFactor * log rows) small segments.
 */
export function pickMerge(segments: readonly SegmentEntry[], limits: MergeLimits): [number, number] | undefined {
  if (limits.mergeFactor === Number.POSITIVE_INFINITY) return undefined;
  for (let first = 0; first < segments.length - 1; first++) {
    let rowCount = 0;
    let bytes = 0;
    let largest = 0;
    let end = first;
    for (; end < segments.length; end++) {
      const next = segments[end];
      if (rowCount + next.rowCount > limits.segmentRows || bytes + next.inputBytes > limits.segmentBytes) break;
      rowCount += next.rowCount;
      bytes += next.inputBytes;
      largest = Math.max(largest, next.rowCount);
    }
    const isEnough = end - first >= (end < segments.length ? 2 : limits.mergeFactor);
    if (isEnough && 3 * largest <= 2 * rowCount) return [first, end];
  }
  return undefined;
}

/** Cuts segments into neighbouring runs that each make one segment within the limits. */
export function runsWithin<Item extends { readonly entry: SegmentEntry }>(
  segments: readonly Item[],
  limits: MergeLimits,
): Item[][] {
  const runs: Item[][] = [];
  let rowCount = Number.POSITIVE_INFINITY;
  let bytes = 0;
  for (const segment of segments) {
    rowCount += segment.entry.rowCount;
    bytes += segment.entry.inputBytes;
    if (rowCount > limits.segmentRows || bytes > limits.segmentBytes) {
      runs.push([]);
      ({ rowCount, inputBytes: bytes } = segment.entry);
    }
    runs[runs.length - 1].push(segment);
  }
  return runs;
}

/** Whether a segment is worth writing again for its deleted rows alone: when a quarter are, or more. */
export function isWasteful(rowCount: number, liveRows: number, limits: MergeLimits): boolean {
  return limits.mergeFactor !== Number.POSITIVE_INFINITY && 4 * liveRows <= 3 * rowCount;
}
