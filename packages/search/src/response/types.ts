/** Elasticsearch's search response. */

/** Give `Results` to type the aggregations by name: `SearchResponse<{ busiest: TermsResult }>`. */
export interface SearchResponse<Results = AggregationResults> {
  /** Milliseconds. */
  took: number;
  timed_out: false;
  _shards: { total: number; successful: number; skipped: number; failed: number };
  hits: Hits;
  aggregations?: Results;
  suggest?: Record<string, Suggestion[]>;
  /** With `terminate_after`: whether more documents matched. */
  terminated_early?: boolean;
}

/** For a part of a suggester's text: corrections with their `score` and `freq`, or completions, which are hits. */
export interface Suggestion {
  text: string;
  offset: number;
  length: number;
  options: ({ text: string; score?: number; freq?: number } & Partial<SearchHit>)[];
}

export interface Hits {
  total?: { value: number; relation: 'eq' | 'gte' };
  max_score: number | null;
  hits: SearchHit[];
}

export interface SearchHit {
  _index: string;
  _id: string;
  _score: number | null;
  _routing?: string;
  /** Of an inner hit: which object of the document it is. */
  _nested?: { field: string; offset: number; _nested?: SearchHit['_nested'] };
  _source?: Record<string, unknown>;
  fields?: Record<string, unknown[]>;
  highlight?: Record<string, string[]>;
  sort?: (string | number | bigint | null)[];
  inner_hits?: Record<string, HitsResult>;
  matched_queries?: string[];
}

export type AggregationResults = Record<string, AggregationResult>;

export type AggregationResult =
  TermsResult | BucketsResult | OneBucketResult | ValueResult | StatsResult | PercentilesResult | HitsResult;

/** Of a histogram, a range, `filters`, `composite`, `multi_terms` or `rare_terms`. */
export interface BucketsResult<Results = Record<string, unknown>> extends WithMeta {
  buckets: (Results & { key?: unknown; key_as_string?: string; doc_count: number })[];
  after_key?: Record<string, string | number | bigint | boolean | null>;
}

/** Of `filter`, `missing` or `global`. */
export type OneBucketResult<Results = Record<string, unknown>> = WithMeta & Results & { doc_count: number };

export interface PercentilesResult extends WithMeta {
  values: Record<string, number | null>;
}

export interface HitsResult extends WithMeta {
  hits: Hits;
}

interface WithMeta {
  meta?: Record<string, unknown>;
}

/** `Results` are the sub-aggregations, which each bucket has under their names. */
export interface TermsResult<Results = Record<string, unknown>> extends WithMeta {
  doc_count_error_upper_bound: 0;
  sum_other_doc_count: number;
  buckets: (TermsBucket & Results)[];
}

export interface TermsBucket {
  /** A date is milliseconds since 1970, a boolean 0 or 1, and a long beyond 2^53 a `bigint`. */
  key: string | number | bigint;
  key_as_string?: string;
  doc_count: number;
  doc_count_error_upper_bound?: 0;
}

/** The result of `cardinality`, `value_count`, `min`, `max`, `sum` and `avg`. */
export interface ValueResult extends WithMeta {
  value: number | null;
  value_as_string?: string;
}

export interface StatsResult extends WithMeta {
  count: number;
  min: number | null;
  max: number | null;
  avg: number | null;
  sum: number;
  min_as_string?: string | boolean;
  max_as_string?: string | boolean;
  avg_as_string?: string | boolean;
  sum_as_string?: string | boolean;
}
