import type { Workspace } from '../memory/workspace.ts';

/** Work that yields every few milliseconds, at which point its thread may give another task a turn. */
export type Resumable<Result = void> = Generator<void, Result, void>;

/** A function that any thread can run. Its input and output are plain data. */
export interface Task<Input, Output> {
  readonly name: string;
  /** A task that may be long is a generator function. Any other keeps its thread until it returns. */
  readonly run: (input: Input, space: Workspace) => Output | Promise<Output> | Resumable<Output>;
  /** The buffers of an output that can be moved to the caller rather than copied. */
  readonly transfers?: (output: Output) => ArrayBuffer[];
  readonly isResumable: boolean;
}

export function defineTask<Input, Output>(
  name: string,
  run: Task<Input, Output>['run'],
  transfers?: Task<Input, Output>['transfers'],
): Task<Input, Output> {
  return { name, run, transfers, isResumable: run.constructor.name === 'GeneratorFunction' };
}

/** Runs resumable work to its end, without a pause. */
export function finish<Result>(work: Resumable<Result>): Result {
  for (;;) {
    const step = work.next();
    if (step.done) return step.value;
  }
}
