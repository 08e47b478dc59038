/** What the requests in flight take of the server's limits. */

import { RequestError } from '@ordinaldb/search';
import { SERVER_LIMITS } from './options.ts';

/** One request's share. */
export interface Admission {
  /** Raises its bytes to this many, or refuses the request. */
  growTo(bytes: number): void;
  release(): void;
}

const overloaded = (): Error =>
  new RequestError('rejected_execution_exception', 'The server has as much work as its limits allow. Try again.');

export class Load {
  #requestCount = 0;
  #bytes = 0;

  admit(): Admission {
    if (this.#requestCount >= SERVER_LIMITS.requestsInFlight) throw overloaded();
    this.#requestCount++;
    let own = 0;
    const resize = (bytes: number): void => {
      this.#bytes += bytes - own;
      own = bytes;
    };
    return {
      growTo: (bytes) => {
        if (bytes <= own) return;
        const fits = this.#bytes + bytes - own <= SERVER_LIMITS.bytesInFlight;
        // A request that is refused gives way at once, or many that grow together would all be.
        resize(fits ? bytes : 0);
        if (!fits) throw overloaded();
      },
      release: () => {
        resize(0);
        this.#requestCount--;
      },
    };
  }
}
