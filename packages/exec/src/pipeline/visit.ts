/** Hands a flow's batches to a function on the calling thread, with no copy. */

import { Arena, defineTask, type Resumable } from '@ordinaldb/runtime';
import { type Flow, release } from './flow.ts';
import { morselCount, openPipeline, type Pipeline } from './pipeline.ts';
import type { Scheduler } from './scheduler.ts';
import type { Emit } from './stream.ts';

/** Its input is not plain data, so no worker knows it. */
const visitTask = defineTask(
  'visit',
  function* (job: { pipelines: readonly Pipeline[]; arena: number; emit: Emit }, space): Resumable {
    for (const pipeline of job.pipelines) {
      const read = openPipeline(space, new Arena(space.heap, job.arena), pipeline, job.emit);
      for (let morsel = 0; morsel < morselCount(pipeline); morsel++) yield* read(morsel);
    }
  },
);

export async function visitBatches(
  scheduler: Scheduler,
  flow: Pick<Flow, 'pipelines' | 'buffers'>,
  emit: Emit,
): Promise<void> {
  await scheduler.run(visitTask, { pipelines: flow.pipelines, arena: scheduler.memory.arena, emit }, true);
  release(flow);
}
