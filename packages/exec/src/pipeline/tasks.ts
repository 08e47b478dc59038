import { Arena, defineTask, type Resumable, type Workspace } from '@ordinaldb/runtime';
import { type Aggregated, type AggregateSink, aggregateSink } from '../operators/aggregate/sink.ts';
import { type Unseen, type UnseenSink, unseenSink } from '../operators/cte/unseen.ts';
import { type Collected, type CollectSink, collectSink } from '../operators/materialize/sink.ts';
import { type Best, type TopNSink, topNSink } from '../operators/sort/top-n.ts';
import { charge } from './meter.ts';
import { openPipeline } from './pipeline.ts';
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
