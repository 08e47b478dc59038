/** The three things that a thread does for a query. */

import { Arena, defineTask, U8, type Workspace } from '@ordinaldb/runtime';
import { BLOCK_ROWS, type Frame, flat, frameBuffers, scatter, selectBits, slice, toSeries } from '@ordinaldb/storage';
import type { Batch } from '../evaluate/batch.ts';
import { compile } from '../evaluate/compile.ts';
import { truthOf } from '../evaluate/logic.ts';
import type { Column, Expression } from '../plan/expression.ts';
import { type AggregateSink, aggregateSink, type Groups } from './aggregate.ts';
import { morselCount, openPipeline, type Pipeline, type QueryMemory } from './pipeline.ts';
import type { BlockSource, Rows } from './scan.ts';
import { type TopNSink, topNSink } from './top-n.ts';

/** One of `threadCount` tasks that share out morsels, through a zeroed word for each task and pipeline at `cursors`. */
export interface Share extends QueryMemory {
  readonly pipelines: readonly Pipeline[];
  readonly thread: number;
  readonly threadCount: number;
  readonly cursors: number;
}

/** A thread takes morsels from a range of its own, so that it stays within a segment, and then helps the others. */
function* morselsOf(space: Workspace, share: Share, index: number): Iterable<number> {
  const { thread, threadCount } = share;
  const total = morselCount(share.pipelines[index].source);
  for (let turn = 0; turn < threadCount; turn++) {
    const range = (thread + turn) % threadCount;
    const cursor = (share.cursors >>> 2) + index * threadCount + range;
    const [first, end] = [range, range + 1].map((edge) => Math.floor((edge * total) / threadCount));
    for (
      let morsel = first + Atomics.add(space.heap.u32, cursor, 1);
      morsel < end;
      morsel = first + Atomics.add(space.heap.u32, cursor, 1)
    )
      yield morsel;
  }
}

/** Feeds pipelines to a sink, whose result stays in the query's memory. */
export const sinkTask = defineTask(
  'sink',
  (share: Share & { sink: AggregateSink | TopNSink }, space): Groups | Rows[] => {
    const home = new Arena(space.heap, share.arena);
    const sink =
      share.sink.kind === 'aggregate' ? aggregateSink(space, home, share.sink) : topNSink(space, home, share.sink);
    for (const [index, pipeline] of share.pipelines.entries()) {
      const read = openPipeline(space, home, pipeline, share.stopFlag);
      for (const morsel of morselsOf(space, share, index)) read(morsel, sink.add);
    }
    return sink.finish();
  },
);

/** Writes a bitmap of the rows that pass the filter, and their number, for each morsel of a scan with no steps. */
export const matchTask = defineTask(
  'match',
  (share: Share & { filter: Expression; bitmaps: number; counts: number }, space): void => {
    const { kernels, heap } = space;
    const [pipeline] = share.pipelines;
    const source = pipeline.source as BlockSource;
    // Whole blocks are read, so that a row keeps its place; earlier matches then limit the filter to their own rows.
    const morsels = source.morsels.map((field, index) => (index % 3 === 2 ? 0 : field));
    const read = openPipeline(space, space, { ...pipeline, source: { ...source, morsels } }, share.stopFlag);
    const filter = compile(space, share.filter);

    const maskWithin = (batch: Batch, bitmap: number): number => {
      const rows = selectBits(space, bitmap, batch.length);
      const mask = flat(U8, space.zeroed(batch.length), batch.length);
      scatter(space, flat(U8, truthOf(space, filter(batch.keep(rows))), rows.length), rows, mask);
      return mask.address;
    };

    for (const morsel of morselsOf(space, share, 0)) {
      const earlier = source.morsels[3 * morsel + 2];
      let offset = 0;
      read(morsel, (batch) => {
        const mask = earlier ? maskWithin(batch, earlier + offset) : truthOf(space, filter(batch));
        heap.u32[(share.counts >>> 2) + morsel] += kernels.maskToBitmap(
          mask,
          batch.length,
          share.bitmaps + (morsel * BLOCK_ROWS) / 8 + offset,
        );
        offset += batch.length / 8;
      });
    }
  },
);

/** Copies the rows of some neighbouring morsels out of shared memory, in order, up to `rowLimit` of them. */
export const outputTask = defineTask(
  'output',
  (
    job: QueryMemory & { pipeline: Pipeline; columns: readonly Column[]; first: number; end: number; rowLimit: number },
    space,
  ): Frame[] => {
    const read = openPipeline(space, new Arena(space.heap, job.arena), job.pipeline, job.stopFlag);
    const frames: Frame[] = [];
    let wanted = job.rowLimit;
    for (let morsel = job.first; morsel < job.end && wanted > 0; morsel++) {
      read(morsel, (batch) => {
        const rowCount = Math.min(batch.length, wanted);
        if (rowCount > 0)
          frames.push({
            rowCount,
            columns: job.columns.map(({ id }) => toSeries(space, slice(batch.column(id), 0, rowCount))),
          });
        wanted -= rowCount;
      });
    }
    return frames;
  },
  (frames) => frames.flatMap(frameBuffers),
);
