/** What the aggregations that group by keys have in common, once a plan has chosen their buckets. */

import type { Scalar } from '@ordinaldb/columns';
import type { AggregateCall, Expression, Plan, SortKey } from '@ordinaldb/exec';
import { and } from '@ordinaldb/exec';
import type { Json } from '../request/json.ts';
import type { Metric, Named } from './aggregation.ts';
import { collect, reportMetrics } from './collect.ts';
import type { Row } from './rows.ts';
import type { Bucket, Key, Scope } from './scope.ts';

/** Up to this many groups, computing a metric for them all is cheaper than reading the winners' rows again. */
export const FEW_GROUPS = 100_000;

/** A bucket to be: its keys, the row that has its count and early metrics, and how its response starts. */
export interface Chosen {
  readonly values: readonly (Scalar | null)[];
  readonly row: Row;
  readonly label: object;
}

export interface Split {
  readonly place: Json;
  readonly keys: readonly Key[];
  readonly docCount: AggregateCall;
  readonly children: readonly Named[];
  /** The metrics that the rows have already. */
  readonly early: readonly Named<Metric>[];
}

/** The rows of a plan of groups, for each of the scope's buckets. */
export async function groupsIn(scope: Scope, plan: () => Plan, place: Json): Promise<Row[][]> {
  const rows = new Map(scope.buckets.map((parent): [Bucket, Row[]] => [parent, []]));
  let count = 0;
  if (scope.hasRows) {
    await scope.forEachRow(plan(), (parent, row) => {
      scope.context.buckets.check(place, ++count);
      rows.get(parent)?.push(row);
    });
  }
  return [...rows.values()];
}

/** Makes the buckets that were chosen in each of the scope's, runs their other sub-aggregations, and gives their responses. */
export async function fill(
  scope: Scope,
  { place, keys, docCount, children, early }: Split,
  chosen: readonly (readonly Chosen[])[],
): Promise<object[][]> {
  const lists = scope.buckets.map((parent, index) => {
    scope.context.buckets.take(place, chosen[index].length);
    return chosen[index].map(({ values, row, label }): Bucket => {
      const count = Number(row(docCount.column));
      const bucket = { path: [...parent.path, ...values], docCount: count, response: { ...label, doc_count: count } };
      reportMetrics(bucket, early, row);
      return bucket;
    });
  });
  const late = children.filter((child) => !early.includes(child as Named<Metric>));
  if (late.length > 0) await collect(scope.inner(keys, lists.flat()), late);
  return lists.map((buckets) => buckets.map(({ response }) => response));
}

export const keyValues = (keys: readonly Key[], row: Row): (Scalar | null)[] =>
  keys.map(({ column }) => row(column) as Scalar | null);

/** The first groups of each of the scope's buckets. */
export function firstGroups(
  scope: Scope,
  input: Plan,
  keys: readonly SortKey[],
  count: number,
): Plan & { kind: 'topN' } {
  return { kind: 'topN', input, keys, count, partition: scope.keys.map(({ column }) => column) };
}

export function where(input: Plan, tests: readonly Expression[]): Plan {
  return tests.length === 0 ? input : { kind: 'filter', input, predicate: and(tests) };
}
