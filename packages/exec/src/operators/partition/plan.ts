/**
 * Divides kept rows until every bucket suits one thread's memory. Their real size decides, not an estimate, and a
 * bucket that is still too large is divided again: so each pass over the rows makes them up to 256 times smaller.
 */

import type { Execution } from '../../pipeline/execution.ts';
import { type Flow, type Hold, withSteps } from '../../pipeline/flow.ts';
import { byteCountOf, type Piece, rowCountOf } from '../../pipeline/spill-buffer.ts';
import type { Column } from '../../plan/expression.ts';
import type { Plan, SortKey } from '../../plan/plan.ts';
import { flowOf, type Kept, keep, reread } from '../materialize/plan.ts';
import { SORT_ROW_BYTES } from '../sort/top-n.ts';
import type { Division } from './partitioning.ts';
import type { BucketWork } from './source.ts';

const [MIN_PASS_BITS, MAX_PASS_BITS] = [4, 8];
/** A pass cuts its buffer no finer than this: each piece costs a read, and an object in every thread. */
const LEAST_PIECE_BYTES = 32 * 1024;
/** A table takes its slots from the bits of the hash that are left. */
export const MAX_HASH_BITS = 20;
/** Buckets of about this many rows are sorted within the processor's cache, and soon see a cancel. */
const BUCKET_ROWS = 65536;
/** Of an operator's budget, over all threads. The rest is for copies: rows are read, joined up and gathered. */
const BUCKET_SHARE = 1 / 4;
const SAMPLES_PER_BUCKET = 32;

export type Divider = (kept: Kept, bits: number, usedBits: number) => Promise<Division>;

export const bucketBytes = ({ scheduler }: Execution): number =>
  (scheduler.budget * BUCKET_SHARE) / scheduler.runtime.threads;

/** How many bits divide something into parts of half the size that fits, when it is `excess` times too large. */
export function bitsFor(run: Execution, excess: number, rowCount: number): number {
  const mostBits = Math.max(MIN_PASS_BITS, Math.floor(Math.log2(bucketBytes(run) / LEAST_PIECE_BYTES)));
  return Math.min(MAX_PASS_BITS, mostBits, 1 + Math.ceil(Math.log2(Math.min(excess, rowCount))));
}

export function byHash(partition: readonly Column[]): Divider {
  return async ({ columns }, bits, usedBits) => {
    const keys = columns.filter(({ column }) => partition.some(({ id }) => id === column.id));
    return { kind: 'hash', keys, bits, usedBits };
  };
}

export function byRange(run: Execution, owner: Plan, keys: readonly SortKey[]): Divider {
  return async (kept, bits) => {
    const columns = keys.map(({ column }) => column);
    const flow = reread(
      kept,
      columns.map((column) => ({ column, source: column })),
    );
    const stride = Math.ceil(kept.rowCount / 2 ** bits / SAMPLES_PER_BUCKET);
    const sample = await keep(run, owner, withSteps(flow, { kind: 'sample', stride }), columns, kept.hold);
    return { kind: 'range', keys, bits, sample: sample.pieces };
  };
}

/** One pass, which takes over the hold of `kept`. Each of the buckets has a share of `into`. */
export async function deal(run: Execution, owner: Plan, kept: Kept, division: Division, into: Hold): Promise<Kept[]> {
  const sink = {
    kind: 'collect',
    columns: kept.columns,
    division: { ...division, bufferBytes: bucketBytes(run) },
  } as const;
  const { results } = await run.drain(owner, flowOf(kept), () => sink, { into });
  return results[0].buckets.map((_, index) => {
    const pieces = results.flatMap(({ buckets }) => buckets[index]);
    return { ...kept, pieces, rowCount: rowCountOf(pieces), hold: into.share() };
  });
}

/** Does some work on each bucket, in the order of the buckets. With no divider there is one. It takes over the hold. */
export async function bucketFlow(
  run: Execution,
  owner: Plan,
  kept: Kept,
  divider: Divider | undefined,
  work: BucketWork,
): Promise<Flow> {
  const mostBytes = bucketBytes(run);
  const isSmall = run.scheduler.isSmall(flowOf(kept).pipelines);
  const buckets: (readonly Piece[])[] = [];
  const holds: Hold[] = [];
  let into: Hold | undefined;

  const divide = async (part: Kept, usedBits: number, rowsBefore: number): Promise<void> => {
    const { pieces, rowCount } = part;
    const excess = Math.max(
      (byteCountOf(pieces) + rowCount * SORT_ROW_BYTES) / mostBytes,
      // Dividing again only for speed would not pay.
      usedBits > 0 || isSmall ? rowCount / BUCKET_ROWS / 16 : rowCount / BUCKET_ROWS,
    );
    // Rows that a pass left together have one key.
    if (!divider || excess <= 1 || rowCount <= 1 || rowCount === rowsBefore || usedBits >= MAX_HASH_BITS) {
      if (rowCount > 0 || !divider) buckets.push(pieces);
      holds.push(part.hold);
      return;
    }
    const bits = bitsFor(run, excess, rowCount);
    into ??= run.scheduler.hold();
    for (const next of await deal(run, owner, part, await divider(part, bits, usedBits), into))
      await divide(next, usedBits + bits, rowCount);
  };
  await divide(kept, 0, -1);
  into?.release();
  const source = { kind: 'buckets', columns: kept.columns, buckets, work } as const;
  return { pipelines: [{ source, steps: [], rowCount: kept.rowCount }], traits: kept.traits, holds };
}
