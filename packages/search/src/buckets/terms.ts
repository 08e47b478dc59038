/**
 * The `terms` aggregation: for each parent bucket, its best `size` terms.
 *
 *   TopN size per parent, with the total of doc_count
 *     Filter include, exclude, min_doc_count
 *       Aggregate by the parents' keys and the field
 *         Scan the matches, where the parents' keys survived
 *
 * Only the winners leave the engine. The key stays a bare column, which it groups by ordinal, so the NULL group stands
 * for the `missing` bucket. Sub-aggregations then run on the winners' rows alone.
 */

import { and, anyItem, compare, constant, newColumn, type Plan, TRUE } from '@ordinaldb/exec';
import { BIGINT, type Scalar } from '@ordinaldb/storage';
import { type AggregationCompiler, isMetric, type Metric, type Named } from '../aggregations/aggregation.ts';
import { collect, reportMetrics } from '../aggregations/collect.ts';
import { orElse, sourceOf } from '../aggregations/field-options.ts';
import { measureGroups } from '../aggregations/measure.ts';
import { EMPTY_ROW, type Row } from '../aggregations/rows.ts';
import type { Bucket, Key, Scope } from '../aggregations/scope.ts';
import { atTermPrecision, type Literal, type Term, termOf } from '../mapping/field-type.ts';
import type { Context } from '../request/context.ts';
import type { TermsBucket, TermsResult } from '../response/types.ts';
import { emptyTerms } from './empty-terms.ts';
import { compareBuckets, rankGroups } from './order.ts';
import { parseTerms, type TermsRequest } from './terms-request.ts';

/** Up to this many groups, computing a metric for them all is cheaper than reading the winners' rows again. */
const FEW_GROUPS = 100_000;

/** A group that may become a bucket. */
interface Candidate {
  readonly value: Scalar | null;
  readonly term: Term;
  readonly row: Row;
}

/** The best groups of one parent, and the doc_count of all its groups. */
interface Ranking {
  readonly candidates: Candidate[];
  total: number;
}

export const terms: AggregationCompiler = (body, context, children) => {
  const request = parseTerms(body, context, children);
  return { kind: 'bucketing', results: (scope) => split(request, scope) };
};

async function split(request: TermsRequest, scope: Scope): Promise<TermsResult<unknown>[]> {
  const { children, order, size, missing, minDocCount } = request;
  const key = await keyOf(request, scope.context);
  const early = earlyMetrics(request, scope, key);
  const rankings = await rank(request, scope, key, early);
  const largestTotal = [...rankings.values()].reduce((largest, { total }) => Math.max(largest, total), 0);
  const emptyIn = minDocCount === 0 ? await emptyTerms(request, scope, key, largestTotal) : undefined;

  const buckets: Bucket[] = [];
  const results = scope.buckets.map((parent): TermsResult<unknown> => {
    const { candidates, total } = rankings.get(parent) as Ranking;
    if (emptyIn) {
      const filled = new Set(candidates.map(({ value }) => value));
      for (const value of emptyIn(parent))
        if (!filled.has(value)) candidates.push(candidate(request, key, value, EMPTY_ROW));
    }
    if (missing || emptyIn) candidates.sort((left, right) => compareBuckets(order, left, right));
    const winners = candidates.slice(0, size);
    scope.context.buckets.take(request.place, winners.length);

    let others = total;
    const responses = winners.map(({ value, term, row }) => {
      const docCount = Number(row(request.docCount.column));
      const bucket = { path: [...parent.path, value], docCount, response: responseOf(request, term, docCount) };
      reportMetrics(bucket, early, row);
      buckets.push(bucket);
      others -= docCount;
      return bucket.response;
    });
    return { doc_count_error_upper_bound: 0, sum_other_doc_count: others, buckets: responses };
  });

  const late = children.filter((child) => !early.includes(child as Named<Metric>));
  if (late.length > 0) await collect(scope.inner(key, buckets), late);
  return results;
}

/** Only when `missing` is also a term that some row holds must the two be merged, which takes a look at each row. */
async function keyOf({ field, missing, strategy }: TermsRequest, { query, mapping }: Context): Promise<Key> {
  const source = sourceOf(field, { distinct: true, outer: missing !== undefined });
  let value = atTermPrecision(source.value);
  if (missing?.stored !== undefined) {
    const term = constant(missing.stored, value.type);
    const holdsTerm = anyItem(field.value, (item) => compare(atTermPrecision(item), '=', term));
    if ((await query.match(mapping.scan([], holdsTerm))).rowCount > 0) value = orElse(value, missing.stored);
  }
  return { ...source, value, column: newColumn(field.name, value.type), strategy };
}

/** The metrics to compute for every group rather than for the winners: those that rank, and those that come cheap. */
function earlyMetrics({ field, children, order, size }: TermsRequest, scope: Scope, key: Key): Named<Metric>[] {
  const metrics = children.filter(isMetric);
  if (metrics.length === 0) return metrics;
  const termBound = field.distinctBound() + 1;
  const groupBound = scope.groupBound(key, termBound);
  return metrics.filter((metric) => {
    if (order.criteria.some((criterion) => criterion.metric === metric)) return true;
    const { unnesting, calls } = metric.aggregation;
    // A distinct count holds a set for each group, so it is worth sparing the losers unless there are few rows.
    const holdsSets = [...calls.values()].some(({ distinct }) => distinct);
    const sparesWork = holdsSets && termBound > size + 1 && scope.rowCount > FEW_GROUPS;
    return !unnesting && groupBound <= FEW_GROUPS && !sparesWork;
  });
}

async function rank(
  request: TermsRequest,
  scope: Scope,
  key: Key,
  metrics: readonly Named<Metric>[],
): Promise<Map<Bucket, Ranking>> {
  const rankings = new Map(scope.buckets.map((parent): [Bucket, Ranking] => [parent, { candidates: [], total: 0 }]));
  if (!scope.hasRows) return rankings;

  const { docCount, minDocCount, missing, size } = request;
  const tests = [request.admits(key.column)].filter((test) => test !== TRUE);
  // Like Elasticsearch, sum_other_doc_count leaves out the groups that min_doc_count drops.
  if (minDocCount > 1) tests.push(compare(docCount.column, '>=', constant(BigInt(minDocCount), BIGINT)));
  const groups = measureGroups(scope, key, docCount, metrics);
  const admitted: Plan = tests.length === 0 ? groups : { kind: 'filter', input: groups, predicate: and(tests) };
  const total = newColumn('total', BIGINT);
  const plan: Plan = {
    kind: 'topN',
    ...rankGroups(admitted, request.order, key.column),
    partition: scope.keys.map(({ column }) => column),
    // The NULL group may rank higher here than its term does, so one more waits to take its place.
    count: missing ? size + 1 : size,
    totals: [{ column: total, source: docCount.column }],
  };
  let winnerCount = 0;
  await scope.forEachRow(plan, (parent, row) => {
    const ranking = rankings.get(parent) as Ranking;
    if (ranking.candidates.length < size) scope.context.buckets.check(request.place, ++winnerCount);
    ranking.candidates.push(candidate(request, key, row(key.column) as Scalar | null, row));
    ranking.total = Number(row(total));
  });
  return rankings;
}

function candidate({ missing }: TermsRequest, key: Key, value: Scalar | null, row: Row): Candidate {
  return { value, term: value === null ? (missing as Literal).term : termOf(value, key.column.type), row };
}

function responseOf({ field, dates, showsError }: TermsRequest, key: Term, docCount: number): TermsBucket {
  const label = typeof key === 'string' ? undefined : field.type.label?.(key, dates);
  const bucket =
    label === undefined ? { key, doc_count: docCount } : { key, key_as_string: label, doc_count: docCount };
  return showsError ? { ...bucket, doc_count_error_upper_bound: 0 } : bucket;
}
