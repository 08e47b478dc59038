import { DOUBLE } from '@ordinaldb/columns';
import type { AggregateCall, AggregateName, Expression } from '@ordinaldb/exec';
import type { AggregationCompiler, Metric } from '../aggregations/aggregation.ts';
import type { FieldMembers } from '../aggregations/field-options.ts';
import { FIELD_KEYS, type FieldOptions, fieldOptions, requireNumbers } from '../aggregations/field-options.ts';
import { asNumber } from '../fields/field-type.ts';
import type { Context } from '../request/context.ts';
import type { Json } from '../request/json.ts';
import { aggregateCall, metricSource, resultOf } from './metric.ts';

const STATS = ['count', 'min', 'max', 'avg', 'sum'] as const;

/** `min`, `max`, `sum` or `avg`. */
export function statistic(name: AggregateName): AggregationCompiler {
  return (body, context) => {
    const options = numericOptions(body, context, name);
    const { value, unnesting } = metricSource(options);
    const call = statisticCall(name, value);
    return {
      kind: 'metric',
      unnesting,
      calls: new Map([['value', call]]),
      result(row) {
        const result = resultOf(call, row);
        const label = valueLabel(result, options);
        return label === undefined ? { value: result } : { value: result, value_as_string: label };
      },
    };
  };
}

export const stats: AggregationCompiler = (body, context) => statsOf(numericOptions(body, context, 'stats'));

export function statsOf(options: FieldOptions): Metric {
  const { value, unnesting } = metricSource(options);
  const calls = new Map(STATS.map((name) => [name, statisticCall(name, value)]));
  return {
    kind: 'metric',
    unnesting,
    calls,
    result(row) {
      const results = Object.fromEntries([...calls].map(([name, call]) => [name, resultOf(call, row)]));
      const { type } = options.field;
      if (results.count === 0 || !type.label) return results;
      const labels = STATS.slice(1).map((name) => {
        const label = valueLabel(results[name], options);
        // Here alone, Elasticsearch writes the label of a boolean as a boolean.
        return [`${name}_as_string`, type.name === 'boolean' ? label === 'true' : label];
      });
      return { ...results, ...Object.fromEntries(labels) };
    },
  };
}

export function numericOptions(
  body: Json,
  context: Context,
  kind: string,
  members: FieldMembers = body.members(FIELD_KEYS),
): FieldOptions {
  const options = fieldOptions(body, members, context, DOUBLE);
  requireNumbers(options.field, body, kind);
  return options;
}

/** Only what adds dates up needs each one as a number. The others convert their one result. */
function statisticCall(name: AggregateName, value: Expression): AggregateCall {
  return aggregateCall(name, name === 'sum' || name === 'avg' ? asNumber(value) : value);
}

export function valueLabel(result: number | null, { field, dates }: FieldOptions): string | undefined {
  return result === null ? undefined : field.type.label?.(result, dates);
}
