import { VARCHAR } from '@ordinaldb/columns';
import type { AggregateCall } from '@ordinaldb/exec';
import type { AggregationCompiler, Metric } from '../aggregations/aggregation.ts';
import { FIELD_KEYS, fieldOptions } from '../aggregations/field-options.ts';
import type { ValuesSource } from '../aggregations/source.ts';
import { atTermPrecision } from '../fields/field-type.ts';
import { aggregateCall, metricSource, resultOf } from './metric.ts';

function counter({ unnesting }: ValuesSource, call: AggregateCall): Metric {
  return {
    kind: 'metric',
    unnesting,
    calls: new Map([['value', call]]),
    result: (row) => ({ value: resultOf(call, row) }),
  };
}

export const valueCount: AggregationCompiler = (body, context) => {
  const source = metricSource(fieldOptions(body, body.members(FIELD_KEYS), context, VARCHAR, true));
  return counter(source, aggregateCall('count', source.value));
};

/** Exact, so the keys that tune Elasticsearch's estimate change nothing. */
export const cardinality: AggregationCompiler = (body, context) => {
  const members = body.members([...FIELD_KEYS, 'precision_threshold', 'execution_hint']);
  members.precision_threshold?.integer(0);
  members.execution_hint?.string();
  const source = metricSource(fieldOptions(body, members, context, VARCHAR, true));
  return counter(source, aggregateCall('count', atTermPrecision(source.value), true));
};
