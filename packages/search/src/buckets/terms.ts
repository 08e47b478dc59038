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

import { BIGINT, itemType, type Scalar } from '@ordinaldb/columns';
import { anyItem, compare, constant, newColumn, type Plan, TRUE } from '@ordinaldb/exec';
import { type AggregationCompiler, isMetric, type Metric, type Named } from '../aggregations/aggregation.ts';
import type { FieldOptions } from '../aggregations/field-options.ts';
import { measureGroups } from '../aggregations/measure.ts';
import { EMPTY_ROW, type Row } from '../aggregations/rows.ts';
import type { Bucket, Key, Scope } from '../aggregations/scope.ts';
import { sourceOf } from '../aggregations/source.ts';
import { FEW_GROUPS, fill, where } from '../aggregations/split.ts';
import type { Field } from '../fields/field.ts';
import { atTermPrecision, type Literal, type Term, termOf } from '../fields/field-type.ts';
import { orElse } from '../fields/values.ts';
import type { Context } from '../request/context.ts';
import type { TermsBucket, TermsResult } from '../response/types.ts';
import { emptyTerms } from './empty-terms.ts';
import { compareBuckets, rankGroups, rankingMetrics } from './order.ts';
import { parseTerms, type TermsRequest } from './terms-request.ts';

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
  return {
    kind: 'bucketing',
    makes: 'buckets',
    resultType: `${termsKind(request.field)}terms`,
    results: (scope) => split(request, scope),
  };
};

/** How Elasticsearch tells the results of terms apart: by strings, doubles, longs or unsigned longs. */
export function termsKind({ value, definition }: Field): string {
  const { kind } = itemType(value.type);
  if (definition.type === 'unsigned_long') return 'ul';
  return kind === 'varchar' ? 's' : ['float', 'double', 'decimal'].includes(kind) ? 'd' : 'l';
}

async function split(request: TermsRequest, scope: Scope): Promise<TermsResult<unknown>[]> {
  const { order, size, missing, minDocCount } = request;
  const key = await keyOf(request, scope.context);
  const early = earlyMetrics(request, scope, key);
  const rankings = await rank(request, scope, key, early);
  const largestTotal = [...rankings.values()].reduce((largest, { total }) => Math.max(largest, total), 0);
  const emptyIn = minDocCount === 0 ? await emptyTerms(request, scope, key, largestTotal) : undefined;

  const winners = scope.buckets.map((parent) => {
    const { candidates } = rankings.get(parent) as Ranking;
    if (emptyIn) {
      const filled = new Set(candidates.map(({ value }) => value));
      for (const value of emptyIn(parent))
        if (!filled.has(value)) candidates.push(candidate(request, key, value, EMPTY_ROW));
    }
    if (missing || emptyIn) candidates.sort((left, right) => compareBuckets(order, left, right));
    return candidates
      .slice(0, size)
      .map(({ value, term, row }) => ({ values: [value], row, label: labelOf(request, term) }));
  });
  const lists = (await fill(scope, { ...request, keys: [key], early }, winners)) as TermsBucket[][];
  return lists.map((buckets, index) => termsResult(buckets, (rankings.get(scope.buckets[index]) as Ranking).total));
}

export function termsResult<Each extends { doc_count: number }>(buckets: Each[], total: number) {
  const others = buckets.reduce((rest, bucket) => rest - bucket.doc_count, total);
  return { doc_count_error_upper_bound: 0 as const, sum_other_doc_count: others, buckets };
}

/** Only when `missing` is also a term that some row holds must the two be merged, which takes a look at each row. */
async function keyOf({ field, missing, strategy, levels }: TermsRequest, { tables }: Context): Promise<Key> {
  // Without `missing`, overlong terms are dropped as groups, so that the key stays a bare column.
  const source = sourceOf(missing ? field : { ...field, value: field.stored }, {
    distinct: true,
    outer: missing !== undefined,
  });
  let value = atTermPrecision(source.value);
  if (missing?.stored !== undefined) {
    const term = constant(missing.stored, value.type);
    const holdsTerm = anyItem(field.value, (item) => compare(atTermPrecision(item), '=', term));
    if (levels.length > 0 || (await tables.match(holdsTerm)).rowCount > 0) value = orElse(value, missing.stored);
  }
  return { ...source, value, column: newColumn(field.name, value.type), strategy };
}

/** The metrics to compute for every group rather than for the winners: those that rank, and those that come cheap. */
function earlyMetrics({ field, children, order, size }: TermsRequest, scope: Scope, key: Key): Named<Metric>[] {
  const ranking = rankingMetrics(order);
  const metrics = children.filter(isMetric).filter((metric) => !ranking.includes(metric));
  if (metrics.length === 0) return ranking;
  const termBound = field.distinctBound() + 1;
  const groupBound = scope.groupBound(key, termBound);
  const cheap = metrics.filter((metric) => {
    const { unnesting, calls } = metric.aggregation;
    // A distinct count holds a set for each group, so it is worth sparing the losers unless there are few rows.
    const holdsSets = [...calls.values()].some(({ distinct, second }) => distinct || second);
    const sparesWork = holdsSets && termBound > size + 1 && scope.rowCount > FEW_GROUPS;
    return !unnesting && groupBound <= FEW_GROUPS && !sparesWork;
  });
  return [...ranking, ...cheap];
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
  const groups = measureGroups(scope, [key], docCount, metrics);

  const total = newColumn('total', BIGINT);
  const plan: Plan = {
    kind: 'topN',
    ...rankGroups(where(groups, tests), request.order, [key.column]),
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

export function labelOf({ field, dates, showsError }: FieldOptions & { showsError?: boolean }, key: Term): object {
  const label = typeof key === 'string' ? undefined : field.type.label?.(key, dates);
  return {
    key: typeof key === 'string' ? (field.type.print?.(key) ?? key) : key,
    ...(label !== undefined && { key_as_string: label }),
    ...(showsError && { doc_count_error_upper_bound: 0 }),
  };
}
