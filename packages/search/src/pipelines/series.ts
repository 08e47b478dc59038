/** The pipelines that work on their parent's buckets. */

import type { Scalar } from '@ordinaldb/columns';
import { compareScalars } from '@ordinaldb/columns';
import type { AggregationCompiler, Pipeline, Reported } from '../aggregations/aggregation.ts';
import { parseDuration } from '../dates/math.ts';
import type { Json, Members } from '../request/json.ts';
import { LIMITS } from '../request/limits.ts';
import { orNull, pathReader, valueAt, valueResult } from './paths.ts';

/** `resultAt` gives a bucket's result, if it has one, from the values of all. */
function alongSeries(
  body: Json,
  members: Members<['buckets_path', 'gap_policy']>,
  resultAt: (index: number, values: readonly number[], buckets: readonly Reported[]) => object | undefined,
): Pipeline {
  const path = body.required('buckets_path', members.buckets_path);
  const read = pathReader(members.gap_policy);
  return {
    kind: 'pipeline',
    paths: [path],
    needs: ['series'],
    onBuckets(buckets, report) {
      const values = buckets.map((bucket) => read(bucket, path.string()));
      for (const [index, bucket] of buckets.entries()) {
        const result = resultAt(index, values, buckets);
        if (result) report(bucket, result);
      }
      return buckets;
    },
  };
}

export const cumulativeSum: AggregationCompiler = (body) => {
  const members = body.members(['buckets_path', 'format']);
  const resultOf = valueResult(members.format);
  let sum = 0;
  return alongSeries(body, { ...members, gap_policy: body.holding('insert_zeros') }, (index, values) => {
    sum = (index === 0 ? 0 : sum) + values[index];
    return resultOf(sum);
  });
};

const UNITS = new Map(Object.entries({ second: '1s', minute: '1m', hour: '1h', day: '1d', week: '7d', '1w': '7d' }));

export const derivative: AggregationCompiler = (body) => {
  const members = body.members(['buckets_path', 'gap_policy', 'unit', 'format']);
  const resultOf = valueResult(members.format);
  const unit = members.unit && parseDuration(UNITS.get(members.unit.string()) ?? members.unit.string());
  if (members.unit && !unit) throw members.unit.expected('a duration such as "1h"');
  return alongSeries(body, members, (index, values, buckets) => {
    if (index === 0 || valueAt(buckets[index - 1], members.buckets_path?.value as string) === undefined)
      return undefined;
    const change = values[index] - values[index - 1];
    const distance = (buckets[index].key as number) - (buckets[index - 1].key as number);
    return { ...resultOf(change), ...(unit && { normalized_value: orNull(change / (distance / unit)) }) };
  });
};

export const serialDiff: AggregationCompiler = (body) => {
  const members = body.members(['buckets_path', 'gap_policy', 'lag', 'format']);
  const resultOf = valueResult(members.format);
  const lag = members.lag?.integer(1) ?? 1;
  return alongSeries(body, members, (index, values) => {
    const change = values[index] - values[index - lag];
    return Number.isNaN(change) ? undefined : resultOf(change);
  });
};

export const bucketSort: AggregationCompiler = (body) => {
  const members = body.members(['sort', 'from', 'size', 'gap_policy']);
  const read = pathReader(members.gap_policy);
  const keys = (members.sort?.oneOrMany(LIMITS.orderCriteria) ?? []).map((item) => {
    const [path, way] = item.isObject ? item.only('path') : [item.string(), undefined];
    const order = way?.isObject ? way.members(['order']).order : way;
    return { path, place: item.holding(path), sign: order?.choice(['asc', 'desc']) === 'desc' ? -1 : 1 };
  });
  const from = members.from?.integer(0) ?? 0;
  const end = from + (members.size?.integer(1) ?? Number.POSITIVE_INFINITY);
  return {
    kind: 'pipeline',
    paths: keys.map(({ place }) => place),
    needs: ['buckets', 'series'],
    onBuckets: (buckets) =>
      buckets
        .map((bucket) => ({
          bucket,
          values: keys.map(({ path }) => (path === '_key' ? (bucket.key as Scalar) : read(bucket, path))),
        }))
        .filter(({ values }) => !values.includes(Number.NaN))
        .sort((a, b) =>
          keys.reduce((order, { sign }, at) => order || sign * compareScalars(a.values[at], b.values[at]), 0),
        )
        .slice(from, end)
        .map(({ bucket }) => bucket),
  };
};
