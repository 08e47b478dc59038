/** The part of Elasticsearch's search body that we answer. docs/search.md gives the meaning of each key. */

/** A long beyond 2^53 is a `bigint`. A date is an ISO string, milliseconds since 1970 or a `Date`. */
export type FieldValue = string | number | bigint | boolean | Date;

export interface SearchBody {
  /** Only 0: responses have a total and aggregations, but no hits. */
  size?: number;
  from?: number;
  query?: SearchQuery;
  aggs?: Aggregations;
  aggregations?: Aggregations;
  /** The total is exact by default. `false` leaves it out, and a number caps it. */
  track_total_hits?: boolean | number;
  _source?: unknown;
}

/** Exactly one of these. */
export interface SearchQuery {
  match_all?: QueryOptions;
  match_none?: QueryOptions;
  term?: Record<string, FieldValue | TermQuery>;
  terms?: QueryOptions | Record<string, readonly FieldValue[] | number | string>;
  range?: Record<string, RangeQuery>;
  prefix?: Record<string, string | PrefixQuery>;
  exists?: QueryOptions & { field: string };
  bool?: BoolQuery;
}

/** These bear only on hits. */
export interface QueryOptions {
  boost?: number;
  _name?: string;
}

export interface TermQuery extends QueryOptions {
  value: FieldValue;
  case_insensitive?: boolean;
}

export interface PrefixQuery extends QueryOptions {
  value: string;
  case_insensitive?: boolean;
  rewrite?: string;
}

export interface RangeQuery extends QueryOptions {
  gt?: FieldValue | null;
  gte?: FieldValue | null;
  lt?: FieldValue | null;
  lte?: FieldValue | null;
  from?: FieldValue | null;
  to?: FieldValue | null;
  include_lower?: boolean;
  include_upper?: boolean;
  format?: string;
  time_zone?: string;
}

export interface BoolQuery extends QueryOptions {
  must?: SearchQuery | readonly SearchQuery[];
  filter?: SearchQuery | readonly SearchQuery[];
  should?: SearchQuery | readonly SearchQuery[];
  must_not?: SearchQuery | readonly SearchQuery[];
  minimum_should_match?: number | string;
  adjust_pure_negative?: boolean;
}

export type Aggregations = Record<string, Aggregation>;

/** Exactly one kind of aggregation. Only `terms` takes sub-aggregations. */
export interface Aggregation {
  terms?: TermsAggregation;
  cardinality?: MetricAggregation & { precision_threshold?: number; execution_hint?: string };
  value_count?: MetricAggregation;
  min?: MetricAggregation;
  max?: MetricAggregation;
  sum?: MetricAggregation;
  avg?: MetricAggregation;
  stats?: MetricAggregation;
  aggs?: Aggregations;
  aggregations?: Aggregations;
  /** Comes back with the result. */
  meta?: Record<string, unknown>;
}

export interface MetricAggregation {
  field: string;
  /** The value of rows that have none. */
  missing?: FieldValue;
  format?: string;
}

/** From `_count`, `_key` or a metric (`latency`, `latency.max`) to a direction. */
export type TermsOrder = Record<string, 'asc' | 'desc'>;

export interface TermsAggregation extends MetricAggregation {
  size?: number;
  order?: TermsOrder | readonly TermsOrder[];
  min_doc_count?: number;
  /** A list of terms, or a pattern in Lucene's syntax. */
  include?: string | readonly FieldValue[];
  exclude?: string | readonly FieldValue[];
  execution_hint?: 'map' | 'global_ordinals';
  shard_size?: number;
  shard_min_doc_count?: number;
  collect_mode?: 'depth_first' | 'breadth_first';
  show_term_doc_count_error?: boolean;
}
