import type { Json } from './json.ts';

/** What one search may ask for. docs/search.md lists these too. */
export const LIMITS = {
  queryDepth: 64,
  clauses: 4096,
  /** Values in one `terms` query, `include` or `exclude`. */
  listedValues: 65_536,
  patternLength: 1000,
  aggregationDepth: 32,
  aggregations: 1024,
  orderCriteria: 32,
  buckets: 1_000_000,
} as const;

/** Counts something across a whole search, and refuses the first one too many. */
export class Quota {
  readonly #limit: number;
  readonly #what: string;
  #used = 0;

  constructor(limit: number, what: string) {
    this.#limit = limit;
    this.#what = what;
  }

  take(place: Json, count = 1): void {
    this.check(place, count);
    this.#used += count;
  }

  /** Refuses now what `take` would refuse later. */
  check(place: Json, count: number): void {
    if (this.#used + count > this.#limit) {
      throw place.refuse(`the search has more than the limit of ${this.#limit} ${this.#what}.`, 'LIMIT_EXCEEDED');
    }
  }
}

export function checkDepth(place: Json, depth: number, limit: number): void {
  if (depth > limit) throw place.refuse(`this is nested deeper than the limit of ${limit} levels.`, 'LIMIT_EXCEEDED');
}
