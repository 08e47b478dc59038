import { composite } from '../buckets/composite.ts';
import { filterBucket, filterBuckets, globalBucket, missingBucket } from '../buckets/filters.ts';
import { histogram } from '../buckets/histogram.ts';
import { ranges } from '../buckets/ranges.ts';
import { multiTerms, rareTerms } from '../buckets/term-lists.ts';
import { terms } from '../buckets/terms.ts';
import { cardinality, valueCount } from '../metrics/counts.ts';
import { extendedStats, percentileRanks, percentiles, weightedAverage } from '../metrics/spread.ts';
import { statistic, stats } from '../metrics/statistics.ts';
import { topHits, topMetrics } from '../metrics/top.ts';
import { inOrderOfNeed } from '../pipelines/paths.ts';
import { bucketScript, bucketSelector, movingFunction } from '../pipelines/scripted.ts';
import { bucketSort, cumulativeSum, derivative, serialDiff } from '../pipelines/series.ts';
import { acrossBuckets } from '../pipelines/siblings.ts';
import type { Context } from '../request/context.ts';
import { type Json, quote } from '../request/json.ts';
import { checkDepth, LIMITS } from '../request/limits.ts';
import type { AggregationCompiler, Bucketing, Named } from './aggregation.ts';

const AGGREGATIONS = new Map<string, AggregationCompiler>([
  ['terms', terms],
  ['cardinality', cardinality],
  ['value_count', valueCount],
  ['min', statistic('min')],
  ['max', statistic('max')],
  ['sum', statistic('sum')],
  ['avg', statistic('avg')],
  ['stats', stats],
  ['extended_stats', extendedStats],
  ['weighted_avg', weightedAverage],
  ['percentiles', percentiles],
  ['percentile_ranks', percentileRanks],
  ['top_hits', topHits],
  ['top_metrics', topMetrics],
  ['multi_terms', multiTerms],
  ['rare_terms', rareTerms],
  ['composite', composite],
  ['histogram', histogram('histogram')],
  ['date_histogram', histogram('date_histogram')],
  ['range', ranges(false)],
  ['date_range', ranges(true)],
  ['filter', filterBucket],
  ['filters', filterBuckets],
  ['missing', missingBucket],
  ['global', globalBucket],
  ['bucket_sort', bucketSort],
  ['bucket_script', bucketScript],
  ['bucket_selector', bucketSelector],
  ['moving_fn', movingFunction],
  ['cumulative_sum', cumulativeSum],
  ['derivative', derivative],
  ['serial_diff', serialDiff],
  ...(['min', 'max', 'avg', 'sum', 'stats'] as const).map((name): [string, AggregationCompiler] => [
    `${name}_bucket`,
    acrossBuckets(name),
  ]),
]);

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
  const children = compileAggregations(json, context, depth + 1);
  if (kind === 'global' && depth > 1) throw body.refuse('global can only be a top-level aggregation.');
  // Elasticsearch reads these with another parser, whose errors have another name.
  const options = kind === 'filter' || kind === 'filters' ? body : body.as('x_content_parse_exception');
  const aggregation = (AGGREGATIONS.get(kind) as AggregationCompiler)(options, context, children);
  const makes = aggregation.kind === 'bucketing' ? aggregation.makes : 'hits';
  if (makes === 'hits' && children.length > 0)
    throw json.refuse(`${kind} makes no buckets, so it cannot have sub-aggregations.`);
  checkParent(json, makes, children);
  return { name, meta: meta?.value, aggregation, children };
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
