/** The aggregations whose buckets are tests. Each test's rows are found once, and its sub-aggregations run within them. */

import { compareScalars, VARCHAR } from '@ordinaldb/columns';
import type { Expression } from '@ordinaldb/exec';
import { and, FALSE, isTrue, not, or } from '@ordinaldb/exec';
import type { AggregationCompiler, Bucketing, Named } from '../aggregations/aggregation.ts';
import { collect } from '../aggregations/collect.ts';
import { FIELD_KEYS, fieldOptions } from '../aggregations/field-options.ts';
import { Scope } from '../aggregations/scope.ts';
import { docCountCall } from '../metrics/metric.ts';
import { compileQuery } from '../queries/compile.ts';
import { hasValue } from '../queries/exists.ts';
import type { Json } from '../request/json.ts';
import { LIMITS } from '../request/limits.ts';
import type { BucketsResult } from '../response/types.ts';

export interface TestBucket {
  readonly test: Expression;
  readonly label: object;
}

/** For each of the scope's buckets, the response of its rows that pass the test. */
async function passing(
  scope: Scope,
  { test, label }: TestBucket,
  place: Json,
  children: readonly Named[],
): Promise<object[]> {
  scope.context.buckets.take(place, scope.buckets.length);
  const inner = await scope.narrowed(test, (count) => ({ ...label, doc_count: count }), docCountCall(scope.context));
  await collect(inner, children);
  return inner.buckets.map(({ response }) => response);
}

function oneBucket(test: Expression, place: Json, children: readonly Named[]): Bucketing {
  return {
    kind: 'bucketing',
    makes: 'bucket',
    test,
    results: (scope) => passing(scope, { test, label: {} }, place, children),
  };
}

/** Each label of a keyed one has a `key`, which becomes its name. */
export function testBuckets(
  tests: readonly TestBucket[],
  isKeyed: boolean,
  place: Json,
  children: readonly Named[],
): Bucketing {
  return {
    kind: 'bucketing',
    makes: 'buckets',
    async results(scope) {
      const lists: object[][] = [];
      for (const test of tests) lists.push(await passing(scope, test, place, children));
      return scope.buckets.map((_, index) => ({ buckets: lists.map((responses) => responses[index]) }));
    },
    entryOf: isKeyed ? ({ key, ...bucket }) => [key as string, bucket] : undefined,
  };
}

export const filterBucket: AggregationCompiler = (body, context, children) =>
  oneBucket(compileQuery(body, context).test, body, children);

export const missingBucket: AggregationCompiler = (body, context, children) => {
  const { field, missing } = fieldOptions(body, body.members(FIELD_KEYS), context, VARCHAR, true);
  return oneBucket(missing ? FALSE : not(isTrue(hasValue(field))), body, children);
};

export const filterBuckets: AggregationCompiler = (body, context, children) => {
  const members = body.members(['filters', 'other_bucket', 'other_bucket_key', 'keyed']);
  const filters = body.required('filters', members.filters);
  const named = filters.isObject ? filters.entries().sort(([a], [b]) => compareScalars(a, b)) : undefined;
  const queries = named?.map(([, query]) => query) ?? filters.items(LIMITS.filters);
  filters.holding(queries).items(LIMITS.filters);
  const tests = queries.map((query, index) => ({
    test: compileQuery(query, context).test,
    label: named ? { key: named[index][0] } : {},
  }));
  if (members.other_bucket?.boolean() ?? members.other_bucket_key) {
    const label = named ? { key: members.other_bucket_key?.string() ?? '_other_' } : {};
    tests.push({ test: not(isTrue(or(tests.map(({ test }) => test)))), label });
  }
  return testBuckets(tests, named !== undefined && (members.keyed?.boolean() ?? true), body, children);
};

/** A bucket for each filter and for each pair of them, if it has rows. */
export const adjacencyMatrix: AggregationCompiler = (body, context, children) => {
  const members = body.members(['filters', 'separator', 'show_only_intersecting']);
  const filters = body
    .required('filters', members.filters)
    .entries()
    .sort(([a], [b]) => compareScalars(a, b));
  const singles = filters.map(([key, query]) => ({ test: compileQuery(query, context).test, key }));
  body.holding(singles).items(context.limit('max_adjacency_matrix_filters', 100));
  const pairs = singles.flatMap((first, index) =>
    singles.slice(index + 1).map(({ test, key }) => ({
      test: and([first.test, test]),
      key: first.key + (members.separator?.string() ?? '&') + key,
    })),
  );
  const tests = [...(members.show_only_intersecting?.boolean() ? [] : singles), ...pairs]
    .sort((a, b) => compareScalars(a.key, b.key))
    .map(({ test, key }) => ({ test, label: { key } }));
  const all = testBuckets(tests, false, body, children);
  return {
    ...all,
    results: async (scope) =>
      ((await all.results(scope)) as BucketsResult[]).map(({ buckets }) => ({
        buckets: buckets.filter(({ doc_count: count }) => count > 0),
      })),
  };
};

export const globalBucket: AggregationCompiler = (body, context, children) => {
  body.members([]);
  return {
    kind: 'bucketing',
    makes: 'bucket',
    async results() {
      const all = await context.tables.match(context.bounds);
      const response = { doc_count: all.rowCount };
      await collect(new Scope(context, all, [], [{ path: [], docCount: all.rowCount, response }]), children);
      return [response];
    },
  };
};
