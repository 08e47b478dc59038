/** The aggregations of a search body. */

import type { Direction, FieldValue, HitOptions, OneOrMany, SearchQuery, Sort } from './types.ts';

export type Aggregations = Record<string, Aggregation>;

/** Exactly one kind of aggregation. Those that make buckets take sub-aggregations. */
export interface Aggregation {
  terms?: TermsAggregation;
  multi_terms?: Pick<TermsAggregation, 'size' | 'order' | 'min_doc_count' | 'shard_size'> & {
    terms: readonly OfField[];
  };
  rare_terms?: OfField & Pick<TermsAggregation, 'include' | 'exclude'> & { max_doc_count?: number };
  composite?: {
    sources: readonly Record<string, CompositeSource>[];
    size?: number;
    after?: Record<string, FieldValue | null>;
  };
  histogram?: Histogram & NumberInterval;
  date_histogram?: Histogram & DateInterval;
  range?: Ranges;
  date_range?: Ranges & { time_zone?: string };
  filter?: SearchQuery;
  filters?: {
    filters: Record<string, SearchQuery> | readonly SearchQuery[];
    other_bucket?: boolean;
    other_bucket_key?: string;
  };
  missing?: OfField;
  global?: Record<string, never>;

  cardinality?: OfField & { precision_threshold?: number; execution_hint?: string };
  value_count?: OfField;
  min?: OfField | OfScore;
  max?: OfField | OfScore;
  sum?: OfField | OfScore;
  avg?: OfField | OfScore;
  weighted_avg?: { value: OfField; weight: OfField };
  stats?: OfField;
  extended_stats?: OfField & { sigma?: number };
  percentiles?: OfField & { percents?: readonly number[]; keyed?: boolean };
  percentile_ranks?: OfField & { values: readonly number[]; keyed?: boolean };
  top_hits?: HitOptions;
  top_metrics?: { metrics: OneOrMany<{ field: string }>; sort: Sort; size?: number };

  bucket_sort?: { sort?: Sort; from?: number; size?: number; gap_policy?: OfPath['gap_policy'] };
  cumulative_sum?: { buckets_path: string };
  derivative?: OfPath & { unit?: string };
  serial_diff?: OfPath & { lag?: number };
  min_bucket?: OfPath;
  max_bucket?: OfPath;
  avg_bucket?: OfPath;
  sum_bucket?: OfPath;
  stats_bucket?: OfPath;

  aggs?: Aggregations;
  aggregations?: Aggregations;
  /** Comes back with the result. */
  meta?: Record<string, unknown>;
}

export interface OfField {
  field: string;
  /** The value of rows that have none. */
  missing?: FieldValue;
  format?: string;
}

export interface OfScore {
  script: '_score' | { source: '_score'; lang?: string };
}

export interface OfPath {
  buckets_path: string;
  gap_policy?: 'skip' | 'insert_zeros' | 'keep_values';
}

/** From `_count`, `_key` or a metric (`latency`, `latency.max`, `failed>latency`) to a direction. */
export type BucketOrder = OneOrMany<Record<string, Direction>>;

export interface TermsAggregation extends OfField {
  size?: number;
  order?: BucketOrder;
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

export interface NumberInterval {
  interval: number;
  offset?: number;
}

export interface DateInterval {
  calendar_interval?: string;
  fixed_interval?: string;
  offset?: string;
  time_zone?: string;
}

export interface Histogram extends OfField {
  min_doc_count?: number;
  extended_bounds?: { min?: FieldValue; max?: FieldValue };
  hard_bounds?: { min?: FieldValue; max?: FieldValue };
  order?: BucketOrder;
  keyed?: boolean;
}

export interface Ranges extends OfField {
  ranges: readonly { from?: FieldValue | null; to?: FieldValue | null; key?: string }[];
  keyed?: boolean;
}

export interface SourceOptions extends Omit<OfField, 'missing'> {
  order?: Direction;
  missing_bucket?: boolean;
  missing_order?: 'default' | 'first' | 'last';
}

export type CompositeSource =
  | { terms: SourceOptions }
  | { histogram: SourceOptions & NumberInterval }
  | { date_histogram: SourceOptions & DateInterval };
