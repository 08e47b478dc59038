import type { AggregateCall, AggregateName, Expression } from '@ordinaldb/exec';
import { DOUBLE } from '@ordinaldb/storage';
import type { AggregationCompiler } from '../aggregations/aggregation.ts';
import { FIELD_KEYS, type FieldOptions, fieldOptions } from '../aggregations/field-options.ts';
import { asNumber } from '../mapping/field-type.ts';
import type { Context } from '../request/context.ts';
import { type Json, quote } from '../request/json.ts';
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
        const label = labelOf(result, options);
        return label === undefined ? { value: result } : { value: result, value_as_string: label };
      },
    };
  };
}

export const stats: AggregationCompiler = (body, context) => {
  const options = numericOptions(body, context, 'stats');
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
        const label = labelOf(results[name], options);
        // Here alone, Elasticsearch writes the label of a boolean as a boolean.
        return [`${name}_as_string`, type.name === 'boolean' ? label === 'true' : label];
      });
      return { ...results, ...Object.fromEntries(labels) };
    },
  };
};

function numericOptions(body: Json, context: Context, kind: string): FieldOptions {
  const options = fieldOptions(body, body.members(FIELD_KEYS), context, DOUBLE);
  const { name, type } = options.field;
  if (type.name !== 'keyword') return options;
  throw body.refuse(`${kind} needs a number, date or boolean field, but ${quote(name)} is a keyword.`, 'TYPE_MISMATCH');
}

/** Only what adds dates up needs each one as a number. The others convert their one result. */
function statisticCall(name: AggregateName, value: Expression): AggregateCall {
  return aggregateCall(name, name === 'sum' || name === 'avg' ? asNumber(value) : value);
}

function labelOf(result: number | null, { field, dates }: FieldOptions): string | undefined {
  return result === null ? undefined : field.type.label?.(result, dates);
}
