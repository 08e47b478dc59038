import type { AggregateCall } from '@ordinaldb/exec';
import type { Context } from '../request/context.ts';
import { ownMember, setMember } from '../request/json.ts';
import type { Bucketing, Reported } from './aggregation.ts';
import { isMetric, type Metric, type Named } from './aggregation.ts';
import { EMPTY_ROW, type Row } from './rows.ts';
import type { Bucket, Scope } from './scope.ts';
import type { Unnesting } from './source.ts';

/** Metrics that one pass over the rows computes. Unnesting multiplies rows, so each array needs a pass of its own. */
export interface Pass {
  readonly unnesting: Unnesting | undefined;
  /** Percentiles sort their rows, which the other metrics are spared. */
  readonly sorts: boolean;
  readonly metrics: Named<Metric>[];
  readonly calls: AggregateCall[];
}

export function passesOf(metrics: readonly Named<Metric>[]): Pass[] {
  const passes: Pass[] = [];
  for (const metric of metrics) {
    const { unnesting } = metric.aggregation;
    const calls = [...metric.aggregation.calls.values()];
    const sorts = calls.some(({ second }) => second);
    let pass = passes.find((other) => other.unnesting === unnesting && other.sorts === sorts);
    if (!pass) {
      pass = { unnesting, sorts, metrics: [], calls: [] };
      passes.push(pass);
    }
    pass.metrics.push(metric);
    pass.calls.push(...calls);
  }
  return passes;
}

/** Adds the results of aggregations to every bucket of a scope. The number of plans does not depend on the buckets. */
export async function collect(scope: Scope, aggregations: readonly Named[]): Promise<void> {
  if (scope.buckets.length === 0) return;
  for (const { unnesting, metrics, calls } of passesOf(aggregations.filter(isMetric))) {
    const rows = new Map<Bucket, Row>();
    if (scope.hasRows) {
      await scope.forEachRow(scope.group([], calls, unnesting), (bucket, row) => rows.set(bucket, row));
    }
    for (const bucket of scope.buckets) reportMetrics(bucket, metrics, rows.get(bucket) ?? EMPTY_ROW);
  }
  for (const named of aggregations) {
    const { aggregation } = named;
    if (aggregation.kind === 'bucketing') {
      const results = await aggregation.results(scope);
      for (const [index, { response }] of scope.buckets.entries())
        finish(scope.context, named, report(response, named, results[index]));
    } else if (aggregation.kind === 'pipeline' && aggregation.inBucket) {
      for (const { response } of scope.buckets)
        report(response, named, aggregation.inBucket(response as Reported, aggregations));
    }
  }
}

/** Runs the pipelines that work on a result's buckets. */
function finish({ finishers }: Context, { aggregation, children }: Named, result: Reported): void {
  for (const child of children) {
    if (child.aggregation.kind !== 'pipeline' || !child.aggregation.onBuckets) continue;
    result.buckets = child.aggregation.onBuckets(result.buckets as Reported[], (bucket, value) =>
      report(bucket, child, value),
    );
  }
  const { entryOf } = aggregation as Bucketing;
  if (entryOf)
    finishers.push(() =>
      Object.assign(result, { buckets: Object.fromEntries((result.buckets as Reported[]).map(entryOf)) }),
    );
}

export function reportMetrics({ response }: Bucket, metrics: readonly Named<Metric>[], row: Row): void {
  for (const metric of metrics) if (metric.name !== '') report(response, metric, metric.aggregation.result(row));
}

function report(bucket: object, { name, meta }: Named, result: object): Reported {
  const value = meta === undefined ? result : { meta, ...result };
  setMember(bucket, name, value);
  return value as Reported;
}

/** Renames each result in a bucket to `type#name`, by which a client knows how to read it. */
export function addTypesToKeys(bucket: Reported, aggregations: readonly Named[]): void {
  for (const { name, resultType, children, aggregation } of aggregations) {
    const result = ownMember(bucket, name) as Reported | undefined;
    if (!result) continue;
    delete bucket[name];
    bucket[`${resultType}#${name}`] = result;
    if (aggregation.kind !== 'bucketing' || children.length === 0) continue;
    for (const inner of aggregation.makes === 'bucket' ? [result] : Object.values(result.buckets as object))
      addTypesToKeys(inner, children);
  }
}
