/** The searches that are being paged through. Each holds its snapshot until it is cleared or its time runs out. */

import { randomUUID } from 'node:crypto';
import type { Engine, OwnedQuery } from '@ordinaldb/exec';
import { cancellation, Queue } from '@ordinaldb/runtime';
import type { Search } from '@ordinaldb/search';
import { answer, badArgument, parseDuration, quote, RequestError } from '@ordinaldb/search';
import { SERVER_LIMITS } from './options.ts';
import { PointsInTime } from './points-in-time.ts';

interface Scroll {
  readonly query: OwnedQuery;
  readonly search: Search;
  readonly pages: Queue;
  keepMillis: number;
  timer?: NodeJS.Timeout;
}

export class Scrolls {
  readonly points: PointsInTime;
  readonly #engine: Engine;
  readonly #open = new Map<string, Scroll>();

  constructor(engine: Engine) {
    this.#engine = engine;
    this.points = new PointsInTime(engine);
  }

  async start(searchOn: (query: OwnedQuery) => Search, keep: string, signal: AbortSignal): Promise<object> {
    if (this.#open.size >= SERVER_LIMITS.scrolls) {
      throw new RequestError(
        'rejected_execution_exception',
        `The limit of ${SERVER_LIMITS.scrolls} open scrolls is reached. Clear some.`,
      );
    }
    const [id, keepMillis] = [randomUUID(), keepAliveOf(keep)];
    const query = await this.#engine.begin();
    try {
      this.#open.set(id, { query, search: searchOn(query), pages: new Queue(), keepMillis });
    } catch (error) {
      await query.end();
      throw error;
    }
    return this.next(id, undefined, signal);
  }

  async next(id: string, keep: string | undefined, signal: AbortSignal): Promise<object> {
    const scroll = this.#open.get(id);
    if (!scroll)
      throw new RequestError(
        'search_context_missing_exception',
        `No search context found for id [${id.slice(0, 60)}]`,
        'NOT_FOUND',
      );
    if (keep !== undefined) scroll.keepMillis = keepAliveOf(keep);
    clearTimeout(scroll.timer);
    const cancel = (): void => scroll.query.cancel(cancellation(signal.reason));
    signal.addEventListener('abort', cancel);
    try {
      const page = await scroll.pages.run(() => answer(scroll.query, scroll.search));
      clearTimeout(scroll.timer);
      scroll.timer = setTimeout(() => this.clear([id]), scroll.keepMillis).unref();
      return { _scroll_id: id, ...page };
    } catch (error) {
      await this.clear([id]);
      throw error;
    } finally {
      signal.removeEventListener('abort', cancel);
    }
  }

  /** Ends the points in time too. */
  async close(): Promise<void> {
    this.points.close();
    await this.clear();
  }

  /** Gives the number that were open. */
  async clear(ids = [...this.#open.keys()]): Promise<number> {
    const scrolls = ids.flatMap((id) => this.#open.get(id) ?? []);
    for (const id of ids) this.#open.delete(id);
    for (const { timer } of scrolls) clearTimeout(timer);
    await Promise.all(scrolls.map(({ query }) => query.end()));
    return scrolls.length;
  }
}

export function keepAliveOf(text: string): number {
  const millis = parseDuration(text) ?? 0;
  if (millis > 0 && millis <= SERVER_LIMITS.scrollMillis) return millis;
  throw badArgument(`A scroll or a point in time is kept for a time such as 1m, up to 24h, not for ${quote(text)}.`);
}
