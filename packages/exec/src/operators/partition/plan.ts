/**
 * Divides materialized rows until every partition suits one thread's memory. Their real size decides, not an estimate, and a
 * partition that is still too large is divided again: so each pass over the rows makes them up to 256 times smaller.
 */

import type { Execution } from '../../pipeline/execution.ts';
import { type Flow, type SpillBuffer, withSteps } from '../../pipeline/flow.ts';
import { byteCountOf, type Piece, rowCountOf } from '../../pipeline/spill-buffer.ts';
import type { Column } from '../../plan/expression.ts';
import type { Plan, SortKey } from '../../plan/plan.ts';
import { flowOf, type Materialized, materialize, reread } from '../materialize/plan.ts';
import { SORT_ROW_BYTES } from '../sort/top-n.ts';
import type { Partitioning } from './partitioning.ts';
import type { PartitionWork } from './source.ts';

const [MIN_PASS_BITS, MAX_PASS_BITS] = [4, 8];
/** A pass cuts its buffer no finer than this: each piece costs a read, and an object in every thread. */
const LEAST_PIECE_BYTES = 32 * 1024;
/** A table takes its slots from the bits of the hash that are left. */
export const MAX_HASH_BITS = 20;
/** Partitions of about this many rows are sorted within the processor's cache, and soon see a cancel. */
const PARTITION_ROWS = 65536;
/** Of an operator's budget, over all threads. The rest is for copies: rows are read, joined up and gathered. */
const PARTITION_SHARE = 1 / 4;
const SAMPLES_PER_PARTITION = 32;
const LEAST_SAMPLE_BYTES = 2 ** 19;

export type PartitioningChooser = (materialized: Materialized, bits: number, usedBits: number) => Promise<Partitioning>;

export const partitionBytes = ({ scheduler }: Execution): number =>
  (scheduler.budget * PARTITION_SHARE) / scheduler.runtime.threads;

/** How many bits divide something into parts of half the size that fits, when it is `excess` times too large. */
export function bitsFor(run: Execution, excess: number, rowCount: number): number {
  const mostBits = Math.max(MIN_PASS_BITS, Math.floor(Math.log2(partitionBytes(run) / LEAST_PIECE_BYTES)));
  return Math.min(MAX_PASS_BITS, mostBits, 1 + Math.ceil(Math.log2(Math.min(excess, rowCount))));
}

/** Every thread sorts the whole sample, so one of long rows has few. */
const mostSampleBytes = (run: Execution): number => Math.max(LEAST_SAMPLE_BYTES, partitionBytes(run) / 2);

export function byHash(partition: readonly Column[]): PartitioningChooser {
  return async ({ columns }, bits, usedBits) => {
    const keys = columns.filter(({ column }) => partition.some(({ id }) => id === column.id));
    return { kind: 'hash', keys, bits, usedBits };
  };
}

export function byRange(run: Execution, owner: Plan, keys: readonly SortKey[]): PartitioningChooser {
  return async (materialized, bits) => {
    const columns = keys.map(({ column }) => column);
    const flow = reread(
      materialized,
      columns.map((column) => ({ column, source: column })),
    );
    const { rowCount, pieces } = materialized;
    const stride = Math.ceil(
      Math.max(rowCount / 2 ** bits / SAMPLES_PER_PARTITION, byteCountOf(pieces) / mostSampleBytes(run)),
    );
    const sample = await materialize(
      run,
      owner,
      withSteps(flow, { kind: 'sample', stride }),
      columns,
      materialized.buffer,
    );
    return { kind: 'range', keys, bits, sample: sample.pieces };
  };
}

/** One pass, which takes over the buffer of `materialized`. Each of the partitions has a share of `into`. */
export async function repartition(
  run: Execution,
  owner: Plan,
  materialized: Materialized,
  partitioning: Partitioning,
  into: SpillBuffer,
): Promise<Materialized[]> {
  const sink = {
    kind: 'collect',
    columns: materialized.columns,
    partitioning: { ...partitioning, bufferBytes: partitionBytes(run) },
  } as const;
  const { results } = await run.drain(owner, flowOf(materialized), () => sink, { into });
  return results[0].partitions.map((_, index) => {
    const pieces = results.flatMap(({ partitions }) => partitions[index]);
    return { ...materialized, pieces, rowCount: rowCountOf(pieces), buffer: into.share() };
  });
}

/** Does some work on each partition, in the order of the partitions. With no partitioning there is one. It takes over the buffer. */
export async function partitionFlow(
  run: Execution,
  owner: Plan,
  materialized: Materialized,
  choosePartitioning: PartitioningChooser | undefined,
  work: PartitionWork,
): Promise<Flow> {
  const mostBytes = partitionBytes(run);
  const isSmall = run.scheduler.isSmall(flowOf(materialized).pipelines);
  const partitions: (readonly Piece[])[] = [];
  const buffers: SpillBuffer[] = [];
  let into: SpillBuffer | undefined;

  const divide = async (part: Materialized, usedBits: number, rowsBefore: number): Promise<void> => {
    const { pieces, rowCount } = part;
    const excess = Math.max(
      (byteCountOf(pieces) + rowCount * SORT_ROW_BYTES) / mostBytes,
      // Dividing again only for speed would not pay.
      usedBits > 0 || isSmall ? rowCount / PARTITION_ROWS / 16 : rowCount / PARTITION_ROWS,
    );
    // Rows that a pass left together have one key.
    if (!choosePartitioning || excess <= 1 || rowCount <= 1 || rowCount === rowsBefore || usedBits >= MAX_HASH_BITS) {
      if (rowCount > 0 || !choosePartitioning) partitions.push(pieces);
      buffers.push(part.buffer);
      return;
    }
    const bits = bitsFor(run, excess, rowCount);
    into ??= run.scheduler.newBuffer();
    for (const next of await repartition(run, owner, part, await choosePartitioning(part, bits, usedBits), into))
      await divide(next, usedBits + bits, rowCount);
  };
  await divide(materialized, 0, -1);
  into?.release();
  const source = { kind: 'partitions', columns: materialized.columns, partitions, work } as const;
  return {
    pipelines: [{ source, steps: [], rowCount: materialized.rowCount }],
    statistics: materialized.statistics,
    buffers,
  };
}
