/** The task that finds a scan's matches ahead of time. */

import { flat, scatter, selectBits, slice } from '@ordinaldb/columns';
import { defineTask, type Resumable, U8 } from '@ordinaldb/runtime';
import { readerOf } from '@ordinaldb/storage';
import { BATCH_ROWS } from '../../expression/batch.ts';
import { compile } from '../../expression/compile.ts';
import { truthOf } from '../../expression/logic.ts';
import { Pace, TRIAL_ROWS } from '../../pipeline/pace.ts';
import { morselsOf, type Share } from '../../pipeline/share.ts';
import { DONE } from '../../pipeline/stream.ts';
import type { Expression } from '../../plan/expression.ts';
import { type BlockSource, blockReader } from './source.ts';

export interface MatchJob {
  readonly filter: Expression;
  readonly bitmaps: Uint32Array;
  readonly counts: number;
}

/** Writes a bitmap of the rows that pass the filter, and their number, for each morsel of a scan with no steps. */
export const matchTask = defineTask('match', function* (job: Share & MatchJob, space): Resumable {
  const { kernels, heap } = space;
  const [pipeline] = job.pipelines;
  const source = pipeline.source as BlockSource;
  const read = blockReader(space, source);
  const filter = compile(space, job.filter);
  const pace = new Pace(space, pipeline.isUnbounded ? TRIAL_ROWS : BATCH_ROWS, source.batchRows);

  for (const morsel of morselsOf(space, job, 0)) {
    using _ = space.openScope();
    const [segment, block, earlier] = source.morsels.subarray(3 * morsel, 3 * morsel + 3);
    const blockRows = readerOf(heap, source.segments[segment]).blockRows(block);
    const candidates = earlier && selectBits(space, earlier, blockRows);
    const mask = flat(U8, earlier ? space.zeroed(blockRows) : space.allocate(blockRows), blockRows);
    const [range] = read(morsel);
    yield* pace.batches(0, range.length, (first, length) => {
      const passed = truthOf(space, filter(range.batch(first, length)));
      if (candidates) scatter(space, flat(U8, passed, length), slice(candidates, first, length), mask);
      else heap.copy(mask.address + first, passed, length);
      return DONE;
    });
    heap.u32[(job.counts >>> 2) + morsel] = kernels.maskToBitmap(mask.address, blockRows, job.bitmaps[morsel]);
  }
});
