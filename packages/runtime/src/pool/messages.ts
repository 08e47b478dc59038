import type { ErrorCode } from '../errors.ts';

export interface WorkerSetup {
  readonly memory: WebAssembly.Memory;
  readonly kernels: WebAssembly.Module;
  readonly background: boolean;
}

export interface Request {
  readonly id: number;
  /** That of the query which the task runs for, or 0. */
  readonly account: number;
  readonly task: string;
  readonly input: unknown;
  /** Those that the worker must have loaded first. */
  readonly extensions: readonly string[];
  /** The input's buffers that move to the worker, which frees them after the task. */
  readonly transfer: readonly ArrayBuffer[];
}

/** Goes on with a task that has given a part of its output, or ends it. */
export interface Continuation {
  readonly id: number;
  readonly isWanted: boolean;
}

/** Cloning an error drops its class and its code, so the code goes beside it. */
export type Reply = { readonly id: number } & (
  | { readonly output: unknown; readonly hasRest: boolean }
  | { readonly error: Error; readonly code?: ErrorCode }
);
