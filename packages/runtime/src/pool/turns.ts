/**
 * Shares one thread among its tasks, and with its event loop.
 *
 * A turn lasts until the task's first yield after `TURN_MS`. It goes to the query that has had the least time so far
 * (least attained service), so a short query passes any number of long ones. Every fourth turn goes to the task that
 * has waited longest, so that none starves. When memory is short only the oldest queries get turns, since they free
 * theirs by ending.
 */

import { setImmediate } from 'node:timers';
import { OrdinalError } from '../errors.ts';
import type { Heap } from '../memory/heap.ts';
import { OwnedWorkspace } from '../memory/workspace.ts';
import { arrivalOf, charge, chargedMs, isStopped } from './account.ts';
import type { Part, Streaming, Task } from './task.ts';

const TURN_MS = 2;
const TURNS_PER_ROTATION = 4;
/** So many calls may start in one turn. What they do before their first task is not timed. */
const STARTS_PER_TURN = 16;
/** Once less than half of the memory is spare, one query runs for each part of this size that still is. */
const QUERY_SHARE = 1 / 16;
const MOST_QUERY_BYTES = 64 * 2 ** 20;

// Taken now, since a test runner's fake timers would never call back.
const onNextTurn = setImmediate;

interface Running {
  readonly space: OwnedWorkspace;
  readonly work: Streaming<unknown>;
  readonly resolve: (part: Part<unknown>) => void;
  readonly reject: (error: unknown) => void;
}

export class Turns {
  /** The one that has waited longest is first. */
  readonly #ready: Running[] = [];
  readonly #starting: (() => void)[] = [];
  #turnCount = 0;
  #startCount = 0;
  /** When the event loop is next due. Absent until this pass of the loop has had some work. */
  #endsAt: number | undefined;

  run<Input, Output>(task: Task<Input, Output>, input: Input, heap: Heap, account = 0): Promise<Part<Output>> {
    const space = new OwnedWorkspace(heap, account);
    function* work(): Streaming<unknown> {
      const result = task.run(input, space);
      return task.isResumable ? yield* result as Streaming<Output> : result;
    }
    return this.#enqueue(space, work()) as Promise<Part<Output>>;
  }

  async #enqueue(space: OwnedWorkspace, work: Streaming<unknown>): Promise<Part<unknown>> {
    let part: Part<unknown> | undefined;
    try {
      part = await new Promise<Part<unknown>>((resolve, reject) => {
        this.#ready.push({ space, work, resolve, reject });
        this.#work();
      });
      // A task that is not a generator may have given a promise.
      return part.output instanceof Promise ? { output: await part.output } : part;
    } finally {
      if (!part?.rest) space.release();
    }
  }

  #restOf(space: OwnedWorkspace, work: Streaming<unknown>): Part<unknown>['rest'] {
    return async (isWanted) => {
      if (isWanted) return this.#enqueue(space, work);
      work.return(undefined);
      space.release();
      throw new OrdinalError('CANCELLED', 'The rest of the rows were not wanted.');
    };
  }

  /** Gives a promise to wait for if the event loop is due, or many calls have started since it last ran. */
  pause(): Promise<void> | undefined {
    if (this.#hasTime() && this.#starting.length === 0 && this.#startCount++ < STARTS_PER_TURN) return undefined;
    return new Promise((resolve) => this.#starting.push(resolve));
  }

  /** As `pause`, for a call that is under way. */
  pauseIfDue(): Promise<void> | undefined {
    return this.#hasTime() ? undefined : new Promise((resolve) => this.#starting.push(resolve));
  }

  #hasTime(): boolean {
    if (this.#endsAt === undefined) {
      this.#endsAt = performance.now() + TURN_MS;
      onNextTurn(() => this.#afterEventLoop());
    }
    return performance.now() < this.#endsAt;
  }

  #afterEventLoop(): void {
    this.#endsAt = undefined;
    const starting = this.#starting.splice(0, STARTS_PER_TURN);
    this.#startCount = starting.length;
    if (starting.length > 0) this.#hasTime();
    for (const start of starting) start();
    this.#work();
  }

  // After a task that ends, the time that is left is for what its query does next, not for a long task.
  #work(): void {
    let hasEnded = false;
    while (this.#ready.length > 0 && this.#hasTime()) {
      const next = this.#choose();
      if (hasEnded && next.space.busyMs > 0) return;
      this.#ready.splice(this.#ready.indexOf(next), 1);
      hasEnded = this.#giveTurn(next);
      if (!hasEnded) this.#ready.push(next);
    }
  }

  #choose(): Running {
    if (this.#ready.length === 1) return this.#ready[0];
    const candidates = withMemory(this.#ready);
    if (++this.#turnCount % TURNS_PER_ROTATION === 0) return candidates[0];
    let [chosen, least] = [candidates[0], Number.POSITIVE_INFINITY];
    for (const running of candidates) {
      const served = servedMs(running);
      if (served < TURN_MS) return running;
      if (served < least) [chosen, least] = [running, served];
    }
    return chosen;
  }

  /** Gives whether the task has ended, or waits for its caller. */
  #giveTurn({ space, work, resolve, reject }: Running): boolean {
    space.startClock();
    try {
      do {
        space.checkStop();
        const step = work.next();
        if (step.done || step.value !== undefined) {
          resolve({ output: step.value, rest: step.done ? undefined : this.#restOf(space, work) });
          return true;
        }
      } while (this.#hasTime());
      return false;
    } catch (error) {
      work.return(undefined);
      reject(error instanceof RangeError ? tooLarge(error) : error);
      return true;
    } finally {
      const ms = space.stopClock();
      if (space.account) charge(space.heap, space.account, ms);
    }
  }
}

/** A stopped query goes first, since all that it has left to do is to free its memory. */
function servedMs({ space: { heap, account, busyMs } }: Running): number {
  if (!account) return busyMs;
  return isStopped(heap, account) ? 0 : chargedMs(heap, account);
}

/** The tasks that need not wait for memory: at least one. */
function withMemory(ready: readonly Running[]): readonly Running[] {
  const { heap } = ready[0].space;
  const { spareBytes, buffer } = heap;
  if (spareBytes > buffer.byteLength / 2) return ready;
  const mayWait = ({ space }: Running): boolean =>
    space.heap === heap && space.account !== 0 && !isStopped(heap, space.account);
  const arrival = ({ space }: Running): number => arrivalOf(heap, space.account);
  const room = Math.floor(spareBytes / Math.min(MOST_QUERY_BYTES, buffer.byteLength * QUERY_SHARE));
  const arrivals = Uint32Array.from(new Set(ready.filter(mayWait).map(arrival))).sort();
  const youngest = arrivals[Math.max(0, room - 1)] ?? Number.POSITIVE_INFINITY;
  return ready.filter((running) => !mayWait(running) || arrival(running) <= youngest);
}

/** JavaScript has limits of its own on a text, an array and the stack. */
function tooLarge(cause: RangeError): OrdinalError {
  return new OrdinalError('LIMIT_EXCEEDED', `A value is too large to work on: ${cause.message}.`, { cause });
}
