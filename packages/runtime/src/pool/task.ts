import type { Workspace } from '../memory/workspace.ts';

/** Work that yields every few milliseconds, at which point its thread may give another task a turn. */
export type Resumable<Result = void> = Generator<void, Result, void>;

/** Runs resumable work with no pause, for a caller that cannot yield. */
export function toEnd<Result>(work: Resumable<Result>): Result {
  for (;;) {
    const step = work.next();
    if (step.done) return step.value;
  }
}

/** Resumable work that may also yield some of its output. It then waits until its caller asks for more. */
// biome-ignore lint/suspicious/noConfusingVoidType: a bare `yield` gives void.
export type Streaming<Output> = Generator<void | Output, Output, void>;

/** What a task has given so far. If there is a `rest`, the task holds its memory until that has been called. */
export interface Part<Output> {
  readonly output: Output;
  /** Gives the next part, or, if that is not wanted, ends the task and fails. */
  readonly rest?: (isWanted: boolean) => Promise<Part<Output>>;
}

/** A function that any thread can run. Its input and output are plain data. */
export interface Task<Input, Output> {
  readonly name: string;
  /** A task that may be long is a generator function. Any other keeps its thread until it returns. */
  readonly run: (input: Input, space: Workspace) => Output | Promise<Output> | Streaming<Output>;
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
