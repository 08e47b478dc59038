/**
 * Requests that their client has named, so that it can cancel one and still hear the answer, or ask why an answer
 * broke off. Closing the connection cancels too, but leaves the client to guess whether a write committed.
 */

import { quote, RequestError } from '@ordinaldb/search';

const KEPT_FAILURES = 256;
const LONGEST_FAILURE = 2000;
const NAME = /^[\w-]{1,64}$/;

export interface Job {
  /** Fires when the job is cancelled, or its request's own signal fires. */
  readonly signal: AbortSignal;
  /** Only the first call counts. */
  end(failure?: Error): void;
}

export class Jobs {
  readonly #running = new Map<string, AbortController>();
  /** The latest ones, oldest first. */
  readonly #failures = new Map<string, string>();

  start(name: string | undefined, signal: AbortSignal): Job {
    if (name === undefined) return { signal, end() {} };
    if (!NAME.test(name) || this.#running.has(name)) {
      const rule = 'It takes up to 64 letters, digits and dashes, and must not be that of a running job';
      throw new RequestError('illegal_argument_exception', `${quote(name)} cannot be the name of a job. ${rule}.`);
    }
    const controller = new AbortController();
    this.#running.set(name, controller);
    this.#failures.delete(name);
    const end = (failure?: Error): void => {
      if (this.#running.get(name) !== controller) return;
      this.#running.delete(name);
      if (failure) this.#failures.set(name, failure.message.slice(0, LONGEST_FAILURE));
      const [oldest] = this.#failures.keys();
      if (this.#failures.size > KEPT_FAILURES) this.#failures.delete(oldest);
    };
    if (signal.aborted) controller.abort(signal.reason);
    signal.addEventListener('abort', () => controller.abort(signal.reason));
    return { signal: controller.signal, end };
  }

  cancel(name: string): void {
    this.#running.get(name)?.abort();
  }

  status(name: string): { running: boolean; failure?: string } {
    return { running: this.#running.has(name), failure: this.#failures.get(name) };
  }
}
