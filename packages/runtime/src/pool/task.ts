import type { Heap } from '../memory/heap.ts';
import { Workspace } from '../memory/workspace.ts';

/** A function that any thread can run. Its input and output are plain data. */
export interface Task<Input, Output> {
  readonly name: string;
  readonly run: (input: Input, space: Workspace) => Output | Promise<Output>;
  /** The buffers of an output that can be moved to the caller rather than copied. */
  readonly transfers?: (output: Output) => ArrayBuffer[];
}

export function defineTask<Input, Output>(
  name: string,
  run: Task<Input, Output>['run'],
  transfers?: Task<Input, Output>['transfers'],
): Task<Input, Output> {
  return { name, run, transfers };
}

export async function runTask<Input, Output>(task: Task<Input, Output>, input: Input, heap: Heap): Promise<Output> {
  const space = new Workspace(heap);
  try {
    return await task.run(input, space);
  } finally {
    space.release();
  }
}
