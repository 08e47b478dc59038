import { Arena, allFinished, OrdinalError, type Runtime, type Task } from '@ordinaldb/runtime';
import { type Frame, sliceFrame } from '@ordinaldb/storage';
import { morselCount, type Pipeline, type QueryMemory } from '../operators/pipeline.ts';
import { outputTask, type Share } from '../operators/tasks.ts';
import type { Column } from '../plan/expression.ts';

/** Output tasks grow to this many morsels, starting from one so that the first rows come soon. */
const MAX_OUTPUT_MORSELS = 8;

/** Runs one query's tasks, and owns its memory. */
export class Scheduler {
  readonly runtime: Runtime;
  readonly arena: Arena;
  readonly #memory: QueryMemory;
  readonly #inlineRows: number;
  readonly #running = new Set<Promise<unknown>>();
  #stopReason: OrdinalError | undefined;

  constructor(runtime: Runtime, inlineRows: number) {
    this.runtime = runtime;
    this.arena = new Arena(runtime.heap);
    this.#memory = { arena: this.arena.address, stopFlag: this.arena.zeroed(4) };
    this.#inlineRows = inlineRows;
  }

  threadsFor(pipelines: readonly Pipeline[]): number {
    const morsels = pipelines.reduce((sum, { source }) => sum + morselCount(source), 0);
    return this.#isSmall(pipelines) ? 1 : Math.max(1, Math.min(this.runtime.threads, morsels));
  }

  /** Shares the pipelines' morsels among threads, and gives each one's result. */
  share<Input, Output>(
    task: Task<Share & Input, Output>,
    pipelines: readonly Pipeline[],
    input: Input,
    threadCount = this.threadsFor(pipelines),
  ): Promise<Output[]> {
    this.check();
    const shared = {
      ...input,
      ...this.#memory,
      pipelines,
      threadCount,
      cursors: this.arena.zeroed(4 * threadCount * pipelines.length),
    };
    const inline = this.#isSmall(pipelines);
    return allFinished(
      Array.from({ length: threadCount }, (_, thread) => this.runtime.run(task, { ...shared, thread }, { inline })),
    );
  }

  /** Some of the pipelines' rows, in order. Threads work only a few morsels ahead of whoever takes them. */
  async *output(
    pipelines: readonly Pipeline[],
    columns: readonly Column[],
    offset: number,
    count: number,
  ): AsyncIterable<Frame> {
    const end = offset + count;
    let seen = 0;
    for (const pipeline of pipelines) {
      const total = morselCount(pipeline.source);
      const inline = this.#isSmall([pipeline]);
      const ahead: Promise<Frame[]>[] = [];
      for (let next = 0; (next < total || ahead.length > 0) && seen < end; ) {
        while (next < total && ahead.length < (inline ? 1 : this.runtime.threads)) {
          const first = next;
          next = inline ? total : Math.min(total, first + Math.min(MAX_OUTPUT_MORSELS, 1 + (first >> 2)));
          const job = { ...this.#memory, pipeline, columns, first, end: next, rowLimit: end - seen };
          ahead.push(this.track(() => this.runtime.run(outputTask, job, { inline })));
        }
        for (const frame of await (ahead.shift() as Promise<Frame[]>)) {
          const [from, to] = [Math.max(0, offset - seen), Math.min(frame.rowCount, end - seen)];
          seen += frame.rowCount;
          if (from < to) yield sliceFrame(frame, from, to);
          this.check();
        }
      }
    }
  }

  /** Runs work that uses the query's memory, which `end` then waits for. */
  track<Result>(work: () => Promise<Result>): Promise<Result> {
    this.check();
    const result = work().catch((error) => Promise.reject(this.#stopReason ?? error));
    const forget = (): void => void this.#running.delete(result);
    this.#running.add(result);
    result.then(forget, forget);
    return result;
  }

  check(): void {
    if (this.#stopReason) throw this.#stopReason;
  }

  /** Makes every task fail at its next batch. */
  stop(reason: OrdinalError): void {
    if (this.#stopReason) return;
    this.#stopReason = reason;
    Atomics.store(this.runtime.heap.u32, this.#memory.stopFlag >>> 2, 1);
  }

  async end(): Promise<void> {
    this.stop(new OrdinalError('CLOSED', 'The query has ended.'));
    while (this.#running.size > 0) await Promise.allSettled(this.#running);
    this.arena.release();
  }

  #isSmall(pipelines: readonly Pipeline[]): boolean {
    return pipelines.reduce((sum, { rowCount }) => sum + rowCount, 0) < this.#inlineRows;
  }
}
