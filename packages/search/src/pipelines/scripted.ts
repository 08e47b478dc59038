/** The pipelines that run a script on their parent's buckets. */

import type { AggregationCompiler, Pipeline, Reported } from '../aggregations/aggregation.ts';
import type { Json, Members } from '../request/json.ts';
import { LIMITS } from '../request/limits.ts';
import { interpret } from '../scripts/interpreter.ts';
import { readScript } from '../scripts/script.ts';
import { isNumber, toJson } from '../scripts/values.ts';
import { pathReader, valueResult } from './paths.ts';

const KEYS = ['buckets_path', 'script', 'gap_policy'] as const;

/** The paths by the names that the script has them under, and the script's result in a bucket. */
function onPaths(body: Json, members: Members<typeof KEYS>) {
  const given = body.required('buckets_path', members.buckets_path);
  const paths: [string, Json][] = given.isObject
    ? given.entries()
    : given
        .oneOrMany(LIMITS.listedFields)
        .map((path, index) => [Array.isArray(given.value) ? `_value${index}` : '_value', path]);
  const { block, params, source } = readScript(body.required('script', members.script));
  // The language `expression` has them as variables, and Painless as parameters.
  const run = interpret(block, ['params', ...paths.map(([name]) => name)], source);
  const read = pathReader(members.gap_policy);
  return {
    source,
    paths: paths.map(([, path]) => path),
    valuesIn: (bucket: Reported): number[] => paths.map(([, path]) => read(bucket, path.string())),
    run(values: readonly number[]): unknown {
      const named = paths.map(([name], index) => [name, values[index]] as const);
      const stored = named.map(([name, value]) => [name, Number.isFinite(value) ? toJson(value) : value]);
      return run({ ...Object.fromEntries(named), params: { ...params, ...Object.fromEntries(stored) } });
    },
  };
}

function numberFrom(result: unknown, source: Json): number {
  if (!isNumber(result)) throw source.refuse('the script must give a number.', 'BAD_VALUE');
  return Number(result);
}

export const bucketScript: AggregationCompiler = (body): Pipeline => {
  const members = body.members([...KEYS, 'format']);
  const { source, paths, valuesIn, run } = onPaths(body, members);
  const resultOf = valueResult(members.format);
  return {
    kind: 'pipeline',
    paths,
    needs: ['buckets', 'series'],
    onBuckets(buckets, report) {
      for (const bucket of buckets) {
        const values = valuesIn(bucket);
        const result = values.includes(Number.NaN) ? null : run(values);
        if (result !== null) report(bucket, resultOf(numberFrom(result, source)));
      }
      return buckets;
    },
  };
};

export const bucketSelector: AggregationCompiler = (body): Pipeline => {
  const { source, paths, valuesIn, run } = onPaths(body, body.members(KEYS));
  const isKept = (bucket: Reported): boolean => {
    const result = run(valuesIn(bucket));
    if (typeof result !== 'boolean') throw source.refuse('the script must give true or false.', 'BAD_VALUE');
    return result;
  };
  return { kind: 'pipeline', paths, needs: ['buckets', 'series'], onBuckets: (buckets) => buckets.filter(isKept) };
};

/** The window is the values before a bucket's own, moved on by `shift`. Gaps are in no window, and get no result. */
export const movingFunction: AggregationCompiler = (body): Pipeline => {
  const members = body.members([...KEYS, 'window', 'shift', 'format']);
  const path = body.required('buckets_path', members.buckets_path);
  const width = body.required('window', members.window).as('illegal_argument_exception').integer(1);
  const shift = members.shift?.integer(Number.MIN_SAFE_INTEGER) ?? 0;
  const { block, params, source } = readScript(body.required('script', members.script));
  const run = interpret(block, ['params', 'values'], source);
  const [read, resultOf] = [pathReader(members.gap_policy), valueResult(members.format)];
  return {
    kind: 'pipeline',
    paths: [path],
    needs: ['series'],
    onBuckets(buckets, report) {
      const filled = buckets.filter((bucket) => !Number.isNaN(read(bucket, path.string())));
      const values = filled.map((bucket) => toJson(read(bucket, path.string())));
      for (const [index, bucket] of filled.entries()) {
        const window = values.slice(Math.max(0, index + shift - width), Math.max(0, index + shift));
        report(bucket, resultOf(numberFrom(run({ params, values: window }), source)));
      }
      return buckets;
    },
  };
};
