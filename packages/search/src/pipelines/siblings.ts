import type { AggregationCompiler } from '../aggregations/aggregation.ts';
import { LIMITS } from '../request/limits.ts';
import { javaDouble } from '../response/numbers.ts';
import { bucketsOnPath, listOnPath, orNull, pathReader, valueResult } from './paths.ts';

/** `min_bucket` and its kin, which sum up a number over the buckets of a sibling. */
export function acrossBuckets(name: 'min' | 'max' | 'avg' | 'sum' | 'stats'): AggregationCompiler {
  return (body) => {
    const members = body.members(['buckets_path', 'gap_policy', ...(name === 'stats' ? [] : ['format' as const])]);
    const resultOf = valueResult(members.format);
    const path = body.required('buckets_path', members.buckets_path);
    const read = pathReader(members.gap_policy);
    return {
      kind: 'pipeline',
      paths: [path],
      inBucket(parent, siblings) {
        const [buckets, rest] = bucketsOnPath(parent, path.string());
        const hasDoubles = ['histogram', 'dterms'].includes(listOnPath(siblings, path.string()).resultType);
        const found = buckets
          .map((bucket) => ({ bucket, value: read(bucket, rest) }))
          .filter(({ value }) => !Number.isNaN(value));
        const fold = (combine: (a: number, b: number) => number, start: number): number =>
          found.reduce((all, { value }) => combine(all, value), start);
        const sum = fold((a, b) => a + b, 0);
        const stats = {
          count: found.length,
          min: orNull(fold(Math.min, Infinity)),
          max: orNull(fold(Math.max, -Infinity)),
          avg: orNull(sum / found.length),
          sum,
        };
        if (name === 'stats') return stats;
        if (name === 'avg' || name === 'sum') return resultOf(stats[name] ?? Number.NaN);
        const keys = found
          .filter(({ value }) => value === stats[name])
          .map(({ bucket }) =>
            String(bucket.key_as_string ?? (hasDoubles ? javaDouble(bucket.key as number) : bucket.key)),
          );
        return { ...resultOf(stats[name] ?? Number.NaN), keys };
      },
    };
  };
}

/** Each percentile is the value nearest to its rank. */
export const percentilesBucket: AggregationCompiler = (body) => {
  const members = body.members(['buckets_path', 'gap_policy', 'percents', 'keyed']);
  const path = body.required('buckets_path', members.buckets_path);
  const read = pathReader(members.gap_policy);
  const percents = (members.percents ?? body.holding([1, 5, 25, 50, 75, 95, 99]))
    .items(LIMITS.filters)
    .map((percent) => {
      if (percent.number(0) > 100) throw percent.expected('a number from 0 to 100');
      return percent.number();
    });
  const isKeyed = members.keyed?.boolean() ?? true;
  return {
    kind: 'pipeline',
    paths: [path],
    inBucket(parent) {
      const [buckets, rest] = bucketsOnPath(parent, path.string());
      const sorted = Float64Array.from(buckets, (bucket) => read(bucket, rest))
        .filter((value) => !Number.isNaN(value))
        .sort();
      const values = percents.map((key) => ({
        key,
        value: sorted[Math.round((key / 100) * (sorted.length - 1))] ?? null,
      }));
      return {
        values: isKeyed ? Object.fromEntries(values.map(({ key, value }) => [javaDouble(key), value])) : values,
      };
    },
  };
};
