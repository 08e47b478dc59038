/** Like `Promise.all`, but a failure waits for the rest, which may still be using memory that the caller will free. */
export async function allFinished<Result>(promises: readonly Promise<Result>[]): Promise<Result[]> {
  await Promise.allSettled(promises);
  return Promise.all(promises);
}

/** Runs jobs one after another, whether or not they fail. */
export class Queue {
  #last: Promise<unknown> = Promise.resolve();

  run<Result>(job: () => Result | Promise<Result>): Promise<Result> {
    const result = this.#last.then(job);
    this.#last = result.catch(() => {});
    return result;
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
