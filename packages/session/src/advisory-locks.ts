/** PostgreSQL's advisory locks: numbers that one session at a time may hold, as migration tools use them. */

import { cancellation, OrdinalError } from '@ordinaldb/runtime';

export type LockScope = 'session' | 'transaction';

const MOST_LOCKS = 4096;

/** A lock that is held, and those who wait to hear that it no longer is. */
interface Held {
  readonly holder: SessionLocks;
  /** How often it has been taken. It must be released as often. */
  readonly counts: Record<LockScope, number>;
  readonly waiting: Set<() => void>;
}

const byDatabase = new WeakMap<object, Map<string, Held>>();

/** One session's share of its database's locks. */
export class SessionLocks {
  readonly #all: Map<string, Held>;
  readonly #own = new Set<string>();
  #awaited: string | undefined;

  constructor(database: object) {
    this.#all = byDatabase.get(database) ?? new Map();
    byDatabase.set(database, this.#all);
  }

  tryLock(key: string, scope: LockScope): boolean {
    const held = this.#all.get(key) ?? { holder: this, counts: { session: 0, transaction: 0 }, waiting: new Set() };
    if (held.holder !== this) return false;
    if (this.#own.size >= MOST_LOCKS && !this.#own.has(key))
      throw new OrdinalError('LIMIT_EXCEEDED', `A connection may hold at most ${MOST_LOCKS} advisory locks.`);
    held.counts[scope]++;
    this.#all.set(key, held);
    this.#own.add(key);
    return true;
  }

  /** `timeout` is in milliseconds, and 0 for none. */
  async lock(key: string, scope: LockScope, timeout: number, signal?: AbortSignal): Promise<void> {
    let [wake, isLate] = [() => {}, false];
    const rouse = (): void => wake();
    const expire = (): void => {
      isLate = true;
      wake();
    };
    const timer = timeout > 0 ? setTimeout(expire, timeout) : undefined;
    signal?.addEventListener('abort', rouse);
    try {
      while (!this.tryLock(key, scope)) {
        if (signal?.aborted) throw cancellation(signal.reason);
        if (isLate) throw new OrdinalError('LOCKED', `The advisory lock ${key} was not free within lock_timeout.`);
        if (this.#wouldDeadlock(key))
          throw new OrdinalError('CONFLICT', `Waiting for the advisory lock ${key} would be a deadlock.`);
        const { waiting } = this.#all.get(key) as Held;
        this.#awaited = key;
        await new Promise<void>((resolve) => {
          wake = resolve;
          waiting.add(rouse);
        });
        waiting.delete(rouse);
        this.#awaited = undefined;
      }
    } finally {
      clearTimeout(timer);
      signal?.removeEventListener('abort', rouse);
    }
  }

  /** Says whether the session held it. */
  unlock(key: string): boolean {
    const held = this.#all.get(key);
    if (held?.holder !== this || held.counts.session === 0) return false;
    held.counts.session--;
    this.#releaseIfUnused(key, held);
    return true;
  }

  unlockAll(scope: LockScope): void {
    for (const key of this.#own) {
      const held = this.#all.get(key) as Held;
      held.counts[scope] = 0;
      this.#releaseIfUnused(key, held);
    }
  }

  #releaseIfUnused(key: string, { counts, waiting }: Held): void {
    if (counts.session + counts.transaction > 0) return;
    this.#all.delete(key);
    this.#own.delete(key);
    for (const wake of waiting) wake();
  }

  /** Whether its holder waits for this session, by way of any others. */
  #wouldDeadlock(key: string): boolean {
    const seen = new Set<SessionLocks>();
    let holder = this.#all.get(key)?.holder;
    for (; holder && holder !== this && !seen.has(holder); holder = this.#all.get(holder.#awaited ?? '')?.holder)
      seen.add(holder);
    return holder === this;
  }
}
