/** What a thread does with a query's pipelines. */

import {
  type Frame,
  flat,
  frameBuffers,
  frameBytes,
  scatter,
  selectBits,
  slice,
  toFrameColumn,
} from '@ordinaldb/columns';
import { Arena, defineTask, OrdinalError, U8, type Workspace } from '@ordinaldb/runtime';
import { BLOCK_ROWS } from '@ordinaldb/storage';
import type { Batch } from '../expression/batch.ts';
import { compile } from '../expression/compile.ts';
import { truthOf } from '../expression/logic.ts';
import { type Aggregated, type AggregateSink, aggregateSink } from '../operators/aggregate/sink.ts';
import { type Unseen, type UnseenSink, unseenSink } from '../operators/cte/unseen.ts';
import { type Collected, type CollectSink, collectSink } from '../operators/materialize/sink.ts';
import type { BlockSource } from '../operators/scan/source.ts';
import { type Best, type TopNSink, topNSink } from '../operators/sort/top-n.ts';
import type { Column, Expression } from '../plan/expression.ts';
import { metered } from './meter.ts';
import { type Emit, openPipeline, type Pipeline, type QueryMemory, type Sink } from './pipeline.ts';
import { isLastToFinish, morselsOf, type Share } from './share.ts';
import type { SpillTarget } from './spill-buffer.ts';

/** What each kind of sink is given, and leaves. */
export interface Sinks {
  aggregate: [AggregateSink, Aggregated];
  topN: [TopNSink, Best];
  collect: [CollectSink, Collected];
  unseen: [UnseenSink, Unseen];
}

type AnySink = Sinks[keyof Sinks];

function openSink(space: Workspace, target: SpillTarget, sink: AnySink[0]): Sink<AnySink[1]> {
  switch (sink.kind) {
    case 'aggregate':
      return aggregateSink(space, target, sink);
    case 'topN':
      return topNSink(space, target, sink);
    case 'collect':
      return collectSink(space, target, sink);
    case 'unseen':
      return unseenSink(space, target, sink);
  }
}

/** Feeds pipelines to a sink, whose result stays in the query's memory. */
export const sinkTask = defineTask(
  'sink',
  (share: Share & { sink: AnySink[0]; target: SpillTarget }, space): AnySink[1] =>
    metered(space, share.meter, () => {
      const target = new Arena(space.heap, share.target.arena);
      const sink = openSink(space, share.target, share.sink);
      const run = (late: boolean): void => {
        for (const [index, pipeline] of share.pipelines.entries()) {
          if (Boolean(pipeline.isLate) !== late) continue;
          const read = openPipeline(space, target, pipeline, share.stopFlag, sink.add);
          for (const morsel of morselsOf(space, share, index)) read(morsel);
        }
      };
      run(false);
      if (isLastToFinish(space, share)) run(true);
      return sink.finish();
    }),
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
    let visit: Emit;
    const whole = { ...pipeline, source: { ...source, morsels } };
    const read = openPipeline(space, space, whole, share.stopFlag, (batch) => visit(batch));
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
      visit = (batch) => {
        const mask = earlier ? maskWithin(batch, earlier + offset) : truthOf(space, filter(batch));
        heap.u32[(share.counts >>> 2) + morsel] += kernels.maskToBitmap(
          mask,
          batch.length,
          share.bitmaps + (morsel * BLOCK_ROWS) / 8 + offset,
        );
        offset += batch.length / 8;
      };
      read(morsel);
    }
  },
);

interface OutputJob extends QueryMemory {
  readonly pipeline: Pipeline;
  readonly columns: readonly Column[];
  readonly first: number;
  readonly end: number;
  readonly rowLimit: number;
}

/** Thrown to leave a morsel, in which a join may have any number of rows to go. */
const ENOUGH = Symbol('enough');

/** Copies the rows of some neighbouring morsels out of shared memory, in order, up to `rowLimit` of them. */
export const outputTask = defineTask(
  'output',
  (job: OutputJob, space): Frame[] => metered(space, job.meter, () => readFrames(space, job)),
  (frames) => frames.flatMap(frameBuffers),
);

function readFrames(space: Workspace, job: OutputJob): Frame[] {
  const frames: Frame[] = [];
  let wanted = job.rowLimit;
  let room = space.heap.buffer.byteLength;
  const read = openPipeline(space, new Arena(space.heap, job.arena), job.pipeline, job.stopFlag, (batch) => {
    const rowCount = Math.min(batch.length, wanted);
    const columns = job.columns.map(({ id }) => toFrameColumn(space, slice(batch.column(id), 0, rowCount)));
    frames.push({ rowCount, columns });
    wanted -= rowCount;
    if (wanted === 0) throw ENOUGH;
    room -= frameBytes({ rowCount, columns });
    if (room < 0)
      throw new OrdinalError(
        'OUT_OF_MEMORY',
        'Out of memory: a few rows of input give more rows than memoryLimit holds. Raise it, or add a LIMIT.',
      );
  });
  try {
    for (let morsel = job.first; morsel < job.end; morsel++) read(morsel);
  } catch (error) {
    if (error !== ENOUGH) throw error;
  }
  return frames;
}
