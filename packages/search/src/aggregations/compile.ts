import { autoDateHistogram } from '../buckets/auto-date-histogram.ts';
import { composite } from '../buckets/composite.ts';
import { adjacencyMatrix, filterBucket, filterBuckets, globalBucket, missingBucket } from '../buckets/filters.ts';
import { geohashGrid, geotileGrid } from '../buckets/grids.ts';
import { histogram } from '../buckets/histogram.ts';
import { insideNested, nested, outsideNested, reverseNested } from '../buckets/nested.ts';
import { distanceRanges, ipRanges, ranges } from '../buckets/ranges.ts';
import { significantTerms, significantText } from '../buckets/significant-terms.ts';
import { multiTerms, rareTerms } from '../buckets/term-lists.ts';
import { terms } from '../buckets/terms.ts';
import { cardinality, valueCount } from '../metrics/counts.ts';
import { geoBounds, geoCentroid } from '../metrics/points.ts';
import {
  extendedStats,
  medianAbsoluteDeviation,
  percentileRanks,
  percentiles,
  weightedAverage,
} from '../metrics/spread.ts';
import { statistic, stats } from '../metrics/statistics.ts';
import { topHits, topMetrics } from '../metrics/top.ts';
import { inOrderOfNeed } from '../pipelines/paths.ts';
import { bucketScript, bucketSelector, movingFunction } from '../pipelines/scripted.ts';
import { bucketSort, cumulativeSum, derivative, serialDiff } from '../pipelines/series.ts';
import { acrossBuckets, percentilesBucket } from '../pipelines/siblings.ts';
import type { Context } from '../request/context.ts';
import { type Json, quote } from '../request/json.ts';
import { checkDepth, LIMITS } from '../request/limits.ts';
import type { AggregationCompiler, Bucketing, Named } from './aggregation.ts';

interface Definition {
  readonly compile: AggregationCompiler;
  /** What `typed_keys` calls its result: by default its own name. */
  readonly resultType?: string;
  /** Of one whose sub-aggregations read other rows than it does. */
  innerContext?(body: Json, context: Context): Context;
}

const ONE_NUMBER = 'simple_value';

const AGGREGATIONS = new Map(
  Object.entries<Definition>({
    terms: { compile: terms },
    multi_terms: { compile: multiTerms },
    rare_terms: { compile: rareTerms },
    significant_terms: { compile: significantTerms },
    significant_text: { compile: significantText },
    composite: { compile: composite },
    histogram: { compile: histogram('histogram') },
    date_histogram: { compile: histogram('date_histogram') },
    auto_date_histogram: { compile: autoDateHistogram },
    range: { compile: ranges(false) },
    date_range: { compile: ranges(true) },
    ip_range: { compile: ipRanges },
    geo_distance: { compile: distanceRanges },
    geohash_grid: { compile: geohashGrid },
    geotile_grid: { compile: geotileGrid },
    filter: { compile: filterBucket },
    filters: { compile: filterBuckets },
    adjacency_matrix: { compile: adjacencyMatrix },
    missing: { compile: missingBucket },
    global: { compile: globalBucket },
    nested: { compile: nested, innerContext: insideNested },
    reverse_nested: { compile: reverseNested, innerContext: outsideNested },

    cardinality: { compile: cardinality },
    value_count: { compile: valueCount },
    min: { compile: statistic('min') },
    max: { compile: statistic('max') },
    sum: { compile: statistic('sum') },
    avg: { compile: statistic('avg') },
    stats: { compile: stats },
    extended_stats: { compile: extendedStats },
    weighted_avg: { compile: weightedAverage },
    percentiles: { compile: percentiles },
    percentile_ranks: { compile: percentileRanks },
    median_absolute_deviation: { compile: medianAbsoluteDeviation },
    geo_bounds: { compile: geoBounds },
    geo_centroid: { compile: geoCentroid },
    top_hits: { compile: topHits },
    top_metrics: { compile: topMetrics },

    bucket_sort: { compile: bucketSort },
    bucket_selector: { compile: bucketSelector },
    bucket_script: { compile: bucketScript, resultType: ONE_NUMBER },
    moving_fn: { compile: movingFunction, resultType: ONE_NUMBER },
    cumulative_sum: { compile: cumulativeSum, resultType: ONE_NUMBER },
    serial_diff: { compile: serialDiff, resultType: ONE_NUMBER },
    derivative: { compile: derivative },
    min_bucket: { compile: acrossBuckets('min'), resultType: 'bucket_metric_value' },
    max_bucket: { compile: acrossBuckets('max'), resultType: 'bucket_metric_value' },
    avg_bucket: { compile: acrossBuckets('avg'), resultType: ONE_NUMBER },
    sum_bucket: { compile: acrossBuckets('sum'), resultType: ONE_NUMBER },
    stats_bucket: { compile: acrossBuckets('stats') },
    percentiles_bucket: { compile: percentilesBucket },
  }),
);

const SHARED_KEYS = ['aggs', 'aggregations', 'meta'];

/** Sub-aggregations stand beside these in a bucket. */
const BUCKET_KEYS = ['key', 'key_as_string', 'doc_count', 'doc_count_error_upper_bound'];

/** The aggregations that a body, or an aggregation in it, has under either spelling. */
export function compileAggregations(owner: Json, context: Context, depth = 1): Named[] {
  const lists = owner.entries().filter(([key]) => key === 'aggs' || key === 'aggregations');
  if (lists.length > 1) throw owner.refuse('give "aggs" or "aggregations", not both.');
  const all = (lists[0]?.[1].entries() ?? []).map(([name, json]) => compileNamed(name, json, context, depth));
  if (depth === 1) checkParent(owner, undefined, all);
  return inOrderOfNeed(all);
}

function compileNamed(name: string, json: Json, context: Context, depth: number): Named {
  checkDepth(json, depth, LIMITS.aggregationDepth);
  context.aggregations.take(json);
  if (!/^[^[\]>]+$/.test(name))
    throw json.refuse('the name of an aggregation cannot be empty or hold "[", "]" or ">".');
  if (depth > 1 && BUCKET_KEYS.includes(name)) {
    throw json.refuse(`a bucket has its own ${quote(name)}, so a sub-aggregation needs another name.`);
  }
  const members = new Map(json.entries());
  for (const [key, member] of members) {
    if (!AGGREGATIONS.has(key) && !SHARED_KEYS.includes(key)) {
      throw member.unknown('aggregation', key, [...AGGREGATIONS.keys(), ...SHARED_KEYS]);
    }
  }
  const meta = members.get('meta');
  if (meta && !meta.isObject) throw meta.expected('an object');

  const [kind, body] = json.only('kind of aggregation', SHARED_KEYS);
  const { compile, resultType = kind, innerContext } = AGGREGATIONS.get(kind) as Definition;
  const inner = innerContext?.(body, context) ?? context;
  const children = compileAggregations(json, inner, depth + 1);
  if (kind === 'global' && depth > 1) throw body.refuse('global can only be a top-level aggregation.');
  // Elasticsearch reads these with another parser, whose errors have another name.
  const options = kind === 'filter' || kind === 'filters' ? body : body.as('x_content_parse_exception');
  const aggregation = compile(options, context, children, inner);
  const makes = aggregation.kind === 'bucketing' ? aggregation.makes : 'hits';
  if (makes === 'hits' && children.length > 0)
    throw json.refuse(`${kind} makes no buckets, so it cannot have sub-aggregations.`);
  checkParent(json, makes, children);
  return { name, resultType: aggregation.resultType ?? resultType, meta: meta?.value, aggregation, children };
}

function checkParent(parent: Json, makes: Bucketing['makes'] | undefined, children: readonly Named[]): void {
  for (const { name, aggregation } of children) {
    if (aggregation.kind !== 'pipeline' || !aggregation.needs || (makes && aggregation.needs.includes(makes))) continue;
    const needed = aggregation.needs.includes('buckets')
      ? 'an aggregation of several buckets'
      : 'a histogram or a date_histogram';
    throw parent.as('action_request_validation_exception').refuse(`${quote(name)} must be directly inside ${needed}.`);
  }
}
