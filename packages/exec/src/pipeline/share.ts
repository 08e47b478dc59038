/** How the threads of a query share out its morsels. */

import type { Workspace } from '@ordinaldb/runtime';
import { morselCount, type Pipeline, type QueryMemory } from './pipeline.ts';

/** One of `threadCount` tasks. `cursors` has a zeroed word for each task and pipeline, and then one more. */
export interface Share extends QueryMemory {
  readonly pipelines: readonly Pipeline[];
  readonly thread: number;
  readonly threadCount: number;
  readonly cursors: number;
}

/** A thread takes morsels from a range of its own, so that it stays within a segment, and then helps the others. */
export function* morselsOf(space: Workspace, share: Share, index: number): Iterable<number> {
  const { thread, threadCount } = share;
  const total = morselCount(share.pipelines[index]);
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

/** Says that this task has run out of morsels, and whether every other had already. No task ever waits. */
export function isLastToFinish(space: Workspace, { cursors, pipelines, threadCount }: Share): boolean {
  return Atomics.add(space.heap.u32, (cursors >>> 2) + pipelines.length * threadCount, 1) === threadCount - 1;
}
