/** The metrics of how values are spread. Percentiles are exact: each is the value that has so many percent of all below it. */

import { DOUBLE } from '@ordinaldb/columns';
import type { AggregateCall, Expression } from '@ordinaldb/exec';
import { call, caseOf, cast, compare, constant, isNull, newColumn, not } from '@ordinaldb/exec';
import type { AggregationCompiler } from '../aggregations/aggregation.ts';
import { FIELD_KEYS } from '../aggregations/field-options.ts';
import type { Json } from '../request/json.ts';
import { javaDouble } from '../response/numbers.ts';
import { derivedOf } from './derived.ts';
import { aggregateCall, asDouble, metricSource, resultOf } from './metric.ts';
import { numericOptions, statsOf, valueLabel } from './statistics.ts';

const PERCENTS = [1, 5, 25, 50, 75, 95, 99];
const MOST_PERCENTS = 128;

const number = (value: number): Expression => constant(value, DOUBLE);

export const extendedStats: AggregationCompiler = (body, context) => {
  const members = body.members([...FIELD_KEYS, 'sigma']);
  const sigma = members.sigma?.number(0) ?? 2;
  const options = numericOptions(body, context, 'extended_stats', members);
  const basic = statsOf(options);
  const value = asDouble(metricSource(options).value);
  const squares = aggregateCall('sum', call('multiply', [value, value]));
  const [count, sum, mean] = ['count', 'sum', 'avg'].map((name) =>
    cast((basic.calls.get(name) as AggregateCall).column, DOUBLE),
  );
  const scatter = call('subtract', [squares.column, call('divide', [call('multiply', [sum, sum]), count])]);
  const derived = new Map<string, Expression>();
  for (const [suffix, lost] of [
    ['', 0],
    ['_population', 0],
    ['_sampling', 1],
  ] as const) {
    const quotient = call('divide', [scatter, call('subtract', [count, number(lost)])]);
    const variance = caseOf(
      [
        [compare(count, '=', number(lost)), number(Number.NaN)],
        [compare(quotient, '<', number(0)), number(0)],
      ],
      quotient,
    );
    const deviation = call('sqrt', [variance]);
    derived.set(`variance${suffix}`, variance).set(`std_deviation${suffix}`, deviation);
    for (const [end, sign] of [
      ['upper', 1],
      ['lower', -1],
    ] as const) {
      derived.set(`std_${end}${suffix}`, call('add', [mean, call('multiply', [deviation, number(sign * sigma)])]));
    }
  }
  return {
    ...basic,
    calls: new Map([...basic.calls, ['sum_of_squares', squares]]),
    derived,
    result(row) {
      const bounds: Record<string, unknown> = {};
      const result: Record<string, unknown> = { ...basic.result(row), sum_of_squares: row(squares.column) };
      for (const [name, expression] of derived) {
        const found = row(squares.column) === null ? null : derivedOf(expression, row);
        const isBound = /^std_(upper|lower)/.test(name);
        (isBound ? bounds : result)[isBound ? name.slice('std_'.length) : name] = Number.isNaN(found) ? 'NaN' : found;
      }
      return { ...result, std_deviation_bounds: bounds };
    },
  };
};

export const weightedAverage: AggregationCompiler = (body, context) => {
  const members = body.members(['value', 'weight']);
  const [values, weights] = (['value', 'weight'] as const).map((key) =>
    metricSource(numericOptions(body.required(key, members[key]), context, 'weighted_avg')),
  );
  if (weights.unnesting) throw body.refuse('a weight with several values is not supported.', 'UNSUPPORTED');
  const [value, weight] = [asDouble(values.value), asDouble(weights.value)];
  const total = aggregateCall('sum', call('multiply', [value, weight]));
  const divisor = { ...aggregateCall('sum', weight), filter: not(isNull(value)) };
  const mean = call('divide', [total.column, divisor.column]);
  return {
    kind: 'metric',
    unnesting: values.unnesting,
    calls: new Map([
      ['total', total],
      ['weight', divisor],
    ]),
    derived: new Map([['value', mean]]),
    result: (row) => ({ value: row(divisor.column) ? derivedOf(mean, row) : null }),
  };
};

function atPoints(
  kind: string,
  key: 'percents' | 'values',
  callAt: (value: Expression, point: Json, isHdr: boolean) => AggregateCall,
): AggregationCompiler {
  return (body, context) => {
    const members = body.members([...FIELD_KEYS, key, 'keyed', 'tdigest', 'hdr']);
    // These tune an estimate, and the answer here is exact.
    members.tdigest?.members(['compression', 'execution_hint']).compression?.number(0);
    const digits = members.hdr?.members(['number_of_significant_value_digits']).number_of_significant_value_digits;
    if (digits && digits.integer(0) > 5) throw digits.expected('a whole number from 0 to 5');
    const options = numericOptions(body, context, kind, members);
    const { value, unnesting } = metricSource(options);
    const listed = key === 'values' ? body.required(key, members[key]) : (members[key] ?? body.holding(PERCENTS));
    const points = listed.oneOrMany(MOST_PERCENTS).sort((a, b) => a.number() - b.number());
    if (points.length === 0) throw listed.expected('at least one number');
    const calls = new Map(
      points.map((point) => [javaDouble(point.number()), callAt(asDouble(value), point, members.hdr !== undefined)]),
    );
    const isKeyed = members.keyed?.boolean() ?? true;
    return {
      kind: 'metric',
      resultType: `${members.hdr ? 'hdr' : 'tdigest'}_${kind}`,
      unnesting,
      calls,
      result(row) {
        const found = [...calls].map(([name, each]) => {
          const result = resultOf(each, row);
          return { name, result, label: key === 'percents' ? valueLabel(result, options) : undefined };
        });
        if (!isKeyed)
          return {
            values: found.map(({ name, result, label }) => ({
              key: Number(name),
              value: result,
              ...(label && { value_as_string: label }),
            })),
          };
        return {
          values: Object.fromEntries(
            found.flatMap(({ name, result, label }) => [
              [name, result],
              ...(label ? [[`${name}_as_string`, label]] : []),
            ]),
          ),
        };
      },
    };
  };
}

export const percentiles = atPoints('percentiles', 'percents', (value, point, isHdr) => {
  if (point.number(0) > 100) throw point.expected('a number from 0 to 100');
  return {
    column: newColumn('percentile', DOUBLE),
    name: 'quantile_disc',
    argument: value,
    // A rank that falls between two values gives the greater, or with `hdr` the lesser, as in OpenSearch.
    second: number(Math.min(1, point.number() / 100 + (isHdr ? 0 : 1e-12))),
  };
});

export const percentileRanks = atPoints('percentile_ranks', 'values', (value, point) =>
  aggregateCall('avg', call('multiply', [cast(compare(value, '<=', number(point.number())), DOUBLE), number(100)])),
);

export const medianAbsoluteDeviation: AggregationCompiler = (body, context) => {
  const members = body.members([...FIELD_KEYS, 'compression']);
  members.compression?.number(Number.MIN_VALUE);
  const options = numericOptions(body, context, 'median_absolute_deviation', members);
  const { value, unnesting } = metricSource(options);
  const deviation: AggregateCall = { column: newColumn('deviation', DOUBLE), name: 'mad', argument: asDouble(value) };
  return {
    kind: 'metric',
    unnesting,
    calls: new Map([['value', deviation]]),
    result: (row) => ({
      value: resultOf(deviation, row),
      value_as_string: valueLabel(resultOf(deviation, row), options),
    }),
  };
};
