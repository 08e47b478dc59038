/** The task that copies a pipeline's rows out of shared memory. */

import { type Frame, frameBuffers, frameBytes, slice, toFrameColumn } from '@ordinaldb/columns';
import { Arena, defineTask, type Streaming, type Workspace } from '@ordinaldb/runtime';
import type { Column } from '../plan/expression.ts';
import { charge } from './meter.ts';
import { openPipeline, type Pipeline, type QueryMemory } from './pipeline.ts';

export interface OutputJob extends QueryMemory {
  readonly pipeline: Pipeline;
  readonly columns: readonly Column[];
  readonly first: number;
  readonly end: number;
  readonly rowLimit: number;
}

/** With this much in hand, the task gives it to its caller and waits. */
const PART_BYTES = 16 * 2 ** 20;
/** The most values in a frame, so that whoever converts one is soon done. */
const FRAME_VALUES = 2 ** 17;

/** Thrown to leave a morsel, in which a join may have any number of rows to go. */
const ENOUGH = Symbol('enough');

/** Gives the rows of some neighbouring morsels, in order, up to `rowLimit` of them. */
export const outputTask = defineTask<OutputJob, Frame[]>('output', readFrames, (frames) =>
  frames.flatMap(frameBuffers),
);

function* readFrames(job: OutputJob, space: Workspace): Streaming<Frame[]> {
  const frames: Frame[] = [];
  const frameRows = Math.ceil(FRAME_VALUES / job.columns.length);
  let wanted = job.rowLimit;
  let bytes = 0;
  const read = openPipeline(space, new Arena(space.heap, job.arena), job.pipeline, (batch) => {
    const end = Math.min(batch.length, wanted);
    for (let first = 0; first < end; first += frameRows) {
      const rowCount = Math.min(frameRows, end - first);
      const columns = job.columns.map(({ id }) => toFrameColumn(space, slice(batch.column(id), first, rowCount)));
      frames.push({ rowCount, columns });
      bytes += frameBytes({ rowCount, columns });
    }
    wanted -= end;
    if (wanted === 0) throw ENOUGH;
  });
  try {
    for (let morsel = job.first; morsel < job.end; morsel++) {
      for (const _ of read(morsel)) {
        const isFull = bytes >= PART_BYTES;
        if (isFull) bytes = 0;
        yield isFull ? frames.splice(0) : undefined;
      }
    }
  } catch (error) {
    if (error !== ENOUGH) throw error;
  }
  charge(space, job.meter);
  return frames;
}
