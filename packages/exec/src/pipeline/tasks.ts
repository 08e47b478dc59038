/** What a thread does with a query's pipelines. */

import { type Frame, frameBuffers, frameBytes, slice, toFrameColumn } from '@ordinaldb/columns';
import { Arena, defineTask, OrdinalError, type Resumable, type Workspace } from '@ordinaldb/runtime';
import { type Aggregated, type AggregateSink, aggregateSink } from '../operators/aggregate/sink.ts';
import { type Unseen, type UnseenSink, unseenSink } from '../operators/cte/unseen.ts';
import { type Collected, type CollectSink, collectSink } from '../operators/materialize/sink.ts';
import { type Best, type TopNSink, topNSink } from '../operators/sort/top-n.ts';
import type { Column } from '../plan/expression.ts';
import { charge } from './meter.ts';
import { openPipeline, type Pipeline, type QueryMemory } from './pipeline.ts';
import { isLastToFinish, morselsOf, type Share } from './share.ts';
import type { SpillTarget } from './spill-buffer.ts';
import type { Sink } from './stream.ts';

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
  function* (share: Share & { sink: AnySink[0]; target: SpillTarget }, space): Resumable<AnySink[1]> {
    const target = new Arena(space.heap, share.target.arena);
    const sink = openSink(space, share.target, share.sink);
    function* run(late: boolean): Resumable {
      for (const [index, pipeline] of share.pipelines.entries()) {
        if (Boolean(pipeline.isLate) !== late) continue;
        const read = openPipeline(space, target, pipeline, sink.add);
        for (const morsel of morselsOf(space, share, index)) yield* read(morsel);
      }
    }
    yield* run(false);
    if (isLastToFinish(space, share)) yield* run(true);
    const result = sink.finish();
    charge(space, share.meter);
    return result;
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
export const outputTask = defineTask<OutputJob, Frame[]>('output', readFrames, (frames) =>
  frames.flatMap(frameBuffers),
);

function* readFrames(job: OutputJob, space: Workspace): Resumable<Frame[]> {
  const frames: Frame[] = [];
  let wanted = job.rowLimit;
  let room = space.heap.buffer.byteLength;
  const read = openPipeline(space, new Arena(space.heap, job.arena), job.pipeline, (batch) => {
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
    for (let morsel = job.first; morsel < job.end; morsel++) yield* read(morsel);
  } catch (error) {
    if (error !== ENOUGH) throw error;
  }
  charge(space, job.meter);
  return frames;
}
