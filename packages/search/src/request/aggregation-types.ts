/** The aggregations of a search body. */

import type { Direction, FieldValue, GeoPoint, HitOptions, OneOrMany, Script, SearchQuery, Sort } from './types.ts';

export type Aggregations = Record<string, Aggregation>;

/** Exactly one kind of aggregation. Those that make buckets take sub-aggregations. */
export interface Aggregation {
  terms?: TermsAggregation;
  multi_terms?: Pick<TermsAggregation, 'size' | 'order' | 'min_doc_count' | 'shard_size'> & {
    terms: readonly OfField[];
  };
  rare_terms?: OfField & Pick<TermsAggregation, 'include' | 'exclude'> & { max_doc_count?: number };
  significant_terms?: Omit<TermsAggregation, 'order'> & {
    background_filter?: SearchQuery;
  } & Partial<Record<'jlh' | 'percentage' | 'chi_square' | 'mutual_information', Record<string, boolean>>>;
  significant_text?: Aggregation['significant_terms'];
  composite?: {
    sources: readonly Record<string, CompositeSource>[];
    size?: number;
    after?: Record<string, FieldValue | null>;
  };
  histogram?: Histogram & NumberInterval;
  date_histogram?: Histogram & DateInterval;
  auto_date_histogram?: OfField & { buckets?: number; minimum_interval?: string; time_zone?: string };
  range?: Ranges;
  date_range?: Ranges & { time_zone?: string };
  ip_range?: {
    field: string;
    ranges: readonly { from?: string; to?: string; mask?: string; key?: string }[];
    keyed?: boolean;
  };
  geo_distance?: Ranges & { origin: GeoPoint; unit?: string };
  geohash_grid?: { field: string; precision?: number; size?: number };
  geotile_grid?: { field: string; precision?: number; size?: number };
  adjacency_matrix?: { filters: Record<string, SearchQuery>; separator?: string };
  nested?: { path: string };
  reverse_nested?: { path?: string };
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
  min?: OfField;
  max?: OfField;
  sum?: OfField;
  avg?: OfField;
  weighted_avg?: { value: OfField; weight: OfField };
  stats?: OfField;
  extended_stats?: OfField & { sigma?: number };
  percentiles?: OfField & { percents?: readonly number[]; keyed?: boolean };
  percentile_ranks?: OfField & { values: readonly number[]; keyed?: boolean };
  median_absolute_deviation?: OfField;
  geo_bounds?: { field: string; wrap_longitude?: boolean };
  geo_centroid?: { field: string };
  top_hits?: HitOptions;
  top_metrics?: { metrics: OneOrMany<{ field: string }>; sort: Sort; size?: number };

  bucket_sort?: { sort?: Sort; from?: number; size?: number; gap_policy?: OfPath['gap_policy'] };
  bucket_script?: OfPaths & { format?: string };
  bucket_selector?: OfPaths;
  moving_fn?: OfPath & { window: number; script: Script; shift?: number };
  percentiles_bucket?: OfPath & { percents?: readonly number[]; keyed?: boolean };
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

/** A field, or a script in its place. */
export interface OfField {
  field?: string;
  script?: Script;
  /** The value of rows that have none. */
  missing?: FieldValue;
  format?: string;
}

export interface OfPaths extends Pick<OfPath, 'gap_policy'> {
  /** By the names that the script has them under in `params`. */
  buckets_path: Record<string, string>;
  script: Script;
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
  include?: string | readonly FieldValue[] | { partition: number; num_partitions: number };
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
