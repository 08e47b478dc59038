import { cancellation } from './errors.ts';

/** Like `Promise.all`, but a failure waits for the rest, which may still be using memory that the caller will free. */
export async function allFinished<Result>(promises: readonly Promise<Result>[]): Promise<Result[]> {
  await Promise.allSettled(promises);
  return Promise.all(promises);
}

/** Runs jobs one after another, whether or not they fail. */
export class Queue {
  #last: Promise<unknown> = Promise.resolve();

  /** A signal ends the wait at once, and the job is then skipped. A job that has started is left to heed it. */
  run<Result>(job: () => Result | Promise<Result>, signal?: AbortSignal): Promise<Result> {
    if (signal?.aborted) return Promise.reject(cancellation(signal.reason));
    return new Promise((resolve, reject) => {
      const giveUp = (): void => reject(cancellation(signal?.reason));
      signal?.addEventListener('abort', giveUp, { once: true });
      const start = (): Result | Promise<Result> => {
        signal?.removeEventListener('abort', giveUp);
        if (signal?.aborted) throw cancellation(signal.reason);
        return job();
      };
      this.#last = this.#last.then(start).then(resolve, reject);
    });
  }
}

/** Keeps track of work that nobody awaits. Its failures are warnings, since whatever it leaves undone is done later. */
export class BackgroundTasks {
  readonly #running = new Set<Promise<void>>();

  get isIdle(): boolean {
    return this.#running.size === 0;
  }

  add(what: string, work: Promise<unknown>): void {
    const task = work
      .catch((error: Error) => process.emitWarning(`ordinaldb could not ${what}: ${error.message}`))
      .then(() => void this.#running.delete(task));
    this.#running.add(task);
  }

  async settle(): Promise<void> {
    while (!this.isIdle) await Promise.all(this.#running);
  }
}

/** The same items, but a wait for the next fails as soon as the signal is aborted. The source is then asked to end. */
export function untilAborted<Item>(source: AsyncIterable<Item>, signal?: AbortSignal): AsyncIterable<Item> {
  if (!signal) return source;
  const items = source[Symbol.asyncIterator]();
  const next = (): Promise<IteratorResult<Item>> =>
    new Promise((resolve, reject) => {
      const abort = (): void => {
        reject(cancellation(signal.reason));
        // A generator ends only once the step that it is in has.
        Promise.resolve(items.return?.()).catch(() => {});
      };
      if (signal.aborted) return abort();
      signal.addEventListener('abort', abort);
      Promise.resolve(items.next())
        .then(resolve, reject)
        .finally(() => signal.removeEventListener('abort', abort));
    });
  return { [Symbol.asyncIterator]: () => ({ next, return: items.return?.bind(items) }) };
}
