/** The part of Elasticsearch's search body that we answer. docs/search.md gives the meaning of each key. */

import type { Aggregations } from './aggregation-types.ts';
import type { FieldValue, Fuzziness, HitOptions, OneOrMany, SearchQuery } from './types.ts';

export interface SearchBody extends HitOptions {
  query?: SearchQuery;
  /** Narrows the hits, but not the aggregations. */
  post_filter?: SearchQuery;
  min_score?: number;
  aggs?: Aggregations;
  aggregations?: Aggregations;
  /** The total is exact by default. `false` leaves it out, and a number caps it. */
  track_total_hits?: boolean | number;
  search_after?: readonly (FieldValue | null)[];
  collapse?: { field: string; inner_hits?: OneOrMany<HitOptions & { name?: string }> };
  rescore?: OneOrMany<{
    window_size?: number;
    query: {
      rescore_query: SearchQuery;
      query_weight?: number;
      rescore_query_weight?: number;
      score_mode?: 'total' | 'multiply' | 'avg' | 'max' | 'min';
    };
  }>;
  suggest?: Record<string, Suggester | string>;
  /** One of `max` parts of the documents, counted from 0. */
  slice?: { id: number; max: number };
  terminate_after?: number;
  indices_boost?: readonly Record<string, number>[];
  /** Such as `'5s'`. */
  timeout?: string;
}

export interface Suggester {
  text?: string;
  prefix?: string;
  regex?: string;
  term?: {
    field: string;
    size?: number;
    suggest_mode?: 'missing' | 'popular' | 'always';
    sort?: 'score' | 'frequency';
    max_edits?: 1 | 2;
    prefix_length?: number;
    min_word_length?: number;
  };
  completion?: {
    field: string;
    size?: number;
    skip_duplicates?: boolean;
    fuzzy?: boolean | Omit<Fuzziness, 'max_expansions'>;
  };
}
