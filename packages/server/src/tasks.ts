/** Long writes that can be watched, paced and cancelled through `_tasks`. They are kept in memory, and end with the server. */

import { failureOf, type Progress } from '@ordinaldb/search';

export const NODE = 'ordinaldb';
const KEPT_TASKS = 1000;

export class Task {
  readonly id: number;
  readonly action: string;
  readonly progress: Progress;
  /** Gives the response, or fails. */
  readonly done: Promise<object>;
  /** Absent while it runs. */
  outcome: { readonly response: object } | { readonly error: object } | undefined;
  readonly #description: string;
  readonly #controller = new AbortController();
  readonly #started = Date.now();
  #ended: number | undefined;

  constructor(
    id: number,
    action: string,
    description: string,
    progress: Progress,
    work: (signal: AbortSignal) => Promise<void>,
  ) {
    this.id = id;
    this.action = action;
    this.progress = progress;
    this.#description = description;
    this.done = this.#run(work);
    this.done.catch(() => {}); // Nobody need be waiting: the failure is in the outcome.
  }

  get name(): string {
    return `${NODE}:${this.id}`;
  }

  cancel(): void {
    this.#controller.abort();
  }

  describe(): object {
    const { failures: _, ...status } = this.progress;
    return {
      node: NODE,
      id: this.id,
      type: 'transport',
      action: this.action,
      status,
      description: this.#description,
      start_time_in_millis: this.#started,
      running_time_in_nanos: 1e6 * ((this.#ended ?? Date.now()) - this.#started),
      cancellable: true,
      cancelled: this.#controller.signal.aborted,
      headers: {},
    };
  }

  async #run(work: (signal: AbortSignal) => Promise<void>): Promise<object> {
    const { signal } = this.#controller;
    try {
      await work(signal).catch((error) =>
        signal.aborted && error.code === 'CANCELLED' ? undefined : Promise.reject(error),
      );
      const response = {
        took: Date.now() - this.#started,
        timed_out: false,
        ...this.progress,
        ...(signal.aborted && { canceled: 'by user request' }),
      };
      this.outcome = { response };
      return response;
    } catch (error) {
      this.outcome = { error: failureOf(error).error };
      throw error;
    } finally {
      this.#ended = Date.now();
    }
  }
}

export class Tasks {
  /** By name, oldest first. */
  readonly #all = new Map<string, Task>();
  /** Ids follow the clock, so that one from before a restart names no later task. */
  #lastId = 1000 * Date.now();

  start(action: string, description: string, progress: Progress, work: (signal: AbortSignal) => Promise<void>): Task {
    const task = new Task(++this.#lastId, action, description, progress, work);
    this.#all.set(task.name, task);
    for (const [name, { outcome }] of this.#all) {
      if (this.#all.size <= KEPT_TASKS) break;
      if (outcome) this.#all.delete(name);
    }
    return task;
  }

  get(name: string): Task | undefined {
    return this.#all.get(name);
  }

  get running(): Task[] {
    return [...this.#all.values()].filter(({ outcome }) => !outcome);
  }

  async close(): Promise<void> {
    const { running } = this;
    for (const task of running) task.cancel();
    await Promise.allSettled(running.map(({ done }) => done));
  }
}
