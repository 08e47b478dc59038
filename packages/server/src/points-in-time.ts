/** Snapshots that clients keep open to search again. Each search of one is a query of its own, with its own memory. */

import { randomUUID } from 'node:crypto';
import type { Engine, Query } from '@ordinaldb/exec';
import { RequestError, type Target } from '@ordinaldb/search';
import type { HeldSnapshot } from '@ordinaldb/storage';
import { SERVER_LIMITS } from './options.ts';

export interface PointInTime {
  readonly id: string;
  readonly snapshot: HeldSnapshot;
  readonly target: Target;
  readonly createdAt: number;
  /** Whether every sort gets the document as its last key, as it does in Elasticsearch and not in OpenSearch. */
  readonly breaksTies: boolean;
  keepMillis: number;
  timer?: NodeJS.Timeout;
}

export class PointsInTime {
  readonly #engine: Engine;
  readonly #open = new Map<string, PointInTime>();

  constructor(engine: Engine) {
    this.#engine = engine;
  }

  get all(): PointInTime[] {
    return [...this.#open.values()];
  }

  /** Keeps the snapshot of a running query. */
  open(query: Query, target: Target, keepMillis: number, breaksTies: boolean): PointInTime {
    this.#engine.checkStored('A point in time');
    if (this.#open.size >= SERVER_LIMITS.scrolls) {
      throw new RequestError(
        'rejected_execution_exception',
        `The limit of ${SERVER_LIMITS.scrolls} open points in time is reached. Delete some.`,
      );
    }
    const id = randomUUID();
    this.#open.set(id, {
      id,
      snapshot: query.snapshot.retain(),
      target,
      createdAt: Date.now(),
      breaksTies,
      keepMillis,
    });
    return this.renew(id);
  }

  renew(id: string, keepMillis?: number): PointInTime {
    const point = this.#open.get(id);
    if (!point)
      throw new RequestError(
        'search_context_missing_exception',
        `No search context found for id [${id.slice(0, 60)}]`,
        'NOT_FOUND',
      );
    point.keepMillis = keepMillis ?? point.keepMillis;
    clearTimeout(point.timer);
    point.timer = setTimeout(() => this.close([id]), point.keepMillis).unref();
    return point;
  }

  async reading<Result>(
    { snapshot }: PointInTime,
    signal: AbortSignal,
    read: (query: Query) => Promise<Result>,
  ): Promise<Result> {
    // The point may be closed before the query has begun, so the query's share is taken now.
    const share = Promise.resolve(snapshot.retain());
    await using query = await this.#engine.begin(signal, { snapshot: () => share });
    return await read(query);
  }

  /** Gives the ids that were open. */
  close(ids = [...this.#open.keys()]): string[] {
    return ids.filter((id) => {
      clearTimeout(this.#open.get(id)?.timer);
      this.#open.get(id)?.snapshot.release();
      return this.#open.delete(id);
    });
  }
}
