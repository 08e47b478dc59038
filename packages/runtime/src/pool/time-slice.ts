import { setImmediate } from 'node:timers/promises';

const SLICE_MS = 4;

/**
 * Rations the calling thread. Small tasks follow one another through promises alone, so without this a busy database
 * would keep its host's timers and sockets waiting for as long as it had work.
 */
export class TimeSlice {
  #endsAt = 0;
  /** Settles on the event loop's next turn. Absent until this turn has had some work. */
  #nextTurn: Promise<void> | undefined;

  /** Starts the work at once, unless this turn of the event loop has had its share. */
  run<Result>(work: () => Promise<Result>): Promise<Result> {
    if (!this.#nextTurn) {
      this.#endsAt = performance.now() + SLICE_MS;
      this.#nextTurn = setImmediate().then(() => {
        this.#nextTurn = undefined;
      });
    }
    return performance.now() < this.#endsAt ? work() : this.#nextTurn.then(() => this.run(work));
  }
}
