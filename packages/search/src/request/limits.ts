import type { Json } from './json.ts';

/** What one request may ask for. docs/search.md lists these too. */
export const LIMITS = {
  queryDepth: 64,
  clauses: 4096,
  /** Values in one `terms` query, `include` or `exclude`. */
  listedValues: 65_536,
  patternLength: 1000,
  queryLength: 32_000,
  aggregationDepth: 32,
  aggregations: 1024,
  orderCriteria: 32,
  buckets: 1_000_000,
  /** Of one `range` or `filters` aggregation, each of which is a pass over the matches. */
  filters: 1024,
  /** `from` plus `size`. */
  window: 10_000,
  /** The same, of `top_hits` and `inner_hits`. */
  innerWindow: 100,
  /** All the hits of a response, those in buckets too. */
  hits: 100_000,
  /** Names and patterns in one list of fields. */
  listedFields: 1024,
  fields: 1000,
  objectDepth: 20,
  idBytes: 512,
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

  reset(): void {
    this.#used = 0;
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
