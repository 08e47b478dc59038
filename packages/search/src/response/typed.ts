/** The type of a search's response, as it follows from the type of its body. */

import type {
  AggregationResult,
  BucketsResult,
  HitsResult,
  OneBucketResult,
  PercentilesResult,
  SearchHit,
  SearchResponse,
  StatsResult,
  TermsResult,
  ValueResult,
} from './types.ts';

type AggregationsOf<Owner> = Owner extends { readonly aggs: infer Named }
  ? Named
  : Owner extends { readonly aggregations: infer Named }
    ? Named
    : Record<never, never>;

type ResultsOf<Named, Source> = { -readonly [Name in keyof Named]: ResultOf<Named[Name], Source> };

type Has<Aggregation, Kinds> = [Extract<keyof Aggregation, Kinds>] extends [never] ? false : true;
type Options<Aggregation> = Aggregation[Exclude<keyof Aggregation, 'aggs' | 'aggregations' | 'meta'>];

type Bucketed =
  'histogram' | 'date_histogram' | 'auto_date_histogram' | 'range' | 'date_range' | 'ip_range' | 'filters';
type Listed = 'composite' | 'multi_terms' | 'rare_terms' | `significant_${'terms' | 'text'}`;
type Single = 'filter' | 'missing' | 'global' | 'nested' | 'reverse_nested';
type Metric =
  'cardinality' | 'value_count' | 'min' | 'max' | 'sum' | 'avg' | 'weighted_avg' | 'median_absolute_deviation';
type Pipeline = 'cumulative_sum' | `${'min' | 'max' | 'avg' | 'sum'}_bucket`;
/** The first buckets have none of these. */
type Lagging = 'derivative' | 'serial_diff' | 'moving_fn' | 'bucket_script';

type Buckets<Aggregation, Inner> =
  Options<Aggregation> extends { readonly filters: readonly unknown[] }
    ? BucketsResult<Inner>
    : Options<Aggregation> extends { readonly filters: infer Named }
      ? { buckets: Record<keyof Named, OneBucketResult<Inner>> }
      : Options<Aggregation> extends { readonly keyed: true }
        ? { buckets: Record<string, BucketsResult<Inner>['buckets'][number]> }
        : BucketsResult<Inner>;

type ResultOf<Aggregation, Source, Inner = ResultsOf<AggregationsOf<Aggregation>, Source>> =
  // The declared type of an aggregation, rather than a literal, could be any of them.
  'terms' | 'avg' extends keyof Aggregation
    ? AggregationResult
    : Has<Aggregation, 'terms'> extends true
      ? TermsResult<Inner>
      : Has<Aggregation, Bucketed | Listed> extends true
        ? Buckets<Aggregation, Inner>
        : Has<Aggregation, Single> extends true
          ? OneBucketResult<Inner>
          : MetricOf<Aggregation, Source>;

type MetricOf<Aggregation, Source> =
  Has<Aggregation, Metric | Pipeline> extends true
    ? ValueResult
    : Has<Aggregation, Lagging> extends true
      ? ValueResult | undefined
      : Has<Aggregation, `${'' | 'extended_'}stats${'' | '_bucket'}`> extends true
        ? StatsResult & Record<string, unknown>
        : Has<Aggregation, 'percentiles' | 'percentile_ranks' | 'percentiles_bucket'> extends true
          ? Options<Aggregation> extends { readonly keyed: false }
            ? { values: { key: number; value: number | null }[] }
            : PercentilesResult
          : Has<Aggregation, 'top_hits'> extends true
            ? { hits: HitsOf<Options<Aggregation>, Source> }
            : Record<string, unknown>;

/** A body that says nothing of them gets the whole source and the exact total. */
type HitsOf<Body, Source> = Omit<HitsResult['hits'], 'hits'> & {
  hits: (Omit<SearchHit, '_source'> &
    (Has<Body, '_source' | 'stored_fields'> extends true ? { _source?: Partial<Source> } : { _source: Source }))[];
} & (Has<Body, 'track_total_hits'> extends true ? unknown : Required<Pick<HitsResult['hits'], 'total'>>);

/** `Source` is the shape of the table's rows. */
export type SearchResponseTo<Body, Source> = Omit<SearchResponse, 'hits' | 'aggregations'> & {
  hits: HitsOf<Body, Source>;
} & (Body extends { readonly aggs: object } | { readonly aggregations: object }
    ? { aggregations: ResultsOf<AggregationsOf<Body>, Source> }
    : Pick<SearchResponse, 'aggregations'>);
