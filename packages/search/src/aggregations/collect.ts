import type { AggregateCall } from '@ordinaldb/exec';
import { isMetric, type Metric, type Named, type Unnesting } from './aggregation.ts';
import { EMPTY_ROW, type Row } from './rows.ts';
import type { Bucket, Scope } from './scope.ts';

/** Metrics that one pass over the rows computes. Unnesting multiplies rows, so each array needs a pass of its own. */
export interface Pass {
  readonly unnesting: Unnesting | undefined;
  readonly metrics: Named<Metric>[];
  readonly calls: AggregateCall[];
}

export function passesOf(metrics: readonly Named<Metric>[]): Pass[] {
  const passes = new Map<Unnesting | undefined, Pass>();
  for (const metric of metrics) {
    const { unnesting, calls } = metric.aggregation;
    const pass = passes.get(unnesting) ?? { unnesting, metrics: [], calls: [] };
    pass.metrics.push(metric);
    pass.calls.push(...calls.values());
    passes.set(unnesting, pass);
  }
  return [...passes.values()];
}

/** Adds the results of aggregations to every bucket of a scope. The number of plans does not depend on the buckets. */
export async function collect(scope: Scope, aggregations: readonly Named[]): Promise<void> {
  if (scope.buckets.length === 0) return;
  for (const { unnesting, metrics, calls } of passesOf(aggregations.filter(isMetric))) {
    const rows = new Map<Bucket, Row>();
    if (scope.hasRows) {
      await scope.forEachRow(scope.group(undefined, calls, unnesting), (bucket, row) => rows.set(bucket, row));
    }
    for (const bucket of scope.buckets) reportMetrics(bucket, metrics, rows.get(bucket) ?? EMPTY_ROW);
  }
  for (const named of aggregations) {
    if (named.aggregation.kind !== 'bucketing') continue;
    const results = await named.aggregation.results(scope);
    for (const [index, bucket] of scope.buckets.entries()) report(bucket, named, results[index]);
  }
}

export function reportMetrics(bucket: Bucket, metrics: readonly Named<Metric>[], row: Row): void {
  for (const metric of metrics) report(bucket, metric, metric.aggregation.result(row));
}

function report({ response }: Bucket, { name, meta }: Named, result: object): void {
  const value = meta === undefined ? result : { meta, ...result };
  // Assignment would take an aggregation named __proto__ for the prototype.
  Object.defineProperty(response, name, { value, enumerable: true, writable: true, configurable: true });
}
