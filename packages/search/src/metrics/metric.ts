import {
  type AggregateCall,
  type AggregateName,
  aggregateType,
  cast,
  type Expression,
  newColumn,
} from '@ordinaldb/exec';
import { type DataType, DOUBLE, type Scalar } from '@ordinaldb/storage';
import type { Source } from '../aggregations/aggregation.ts';
import { type FieldOptions, orElse, sourceOf } from '../aggregations/field-options.ts';
import type { Row } from '../aggregations/rows.ts';
import { asNumber, termOf } from '../mapping/field-type.ts';
import type { Field } from '../mapping/mapping.ts';

// Metrics of one field get one unnesting, so that they share a pass.
const sources = new WeakMap<Field, Source>();

/** The values that a metric reads. As in Elasticsearch, a row's repeated keywords count once, but its numbers each. */
export function metricSource({ field, missing }: FieldOptions): Source {
  const source = sources.get(field) ?? sourceOf(field, { distinct: field.type.name === 'keyword', outer: true });
  sources.set(field, source);
  if (!missing) return source;
  const value =
    missing.stored === undefined
      ? orElse(cast(asNumber(source.value), DOUBLE), Number(missing.term))
      : orElse(source.value, missing.stored);
  return { ...source, value };
}

export function aggregateCall(name: AggregateName, argument?: Expression, distinct = false): AggregateCall {
  return { column: newColumn(name, aggregateType(name, argument?.type) as DataType), name, argument, distinct };
}

/** A call's result as the double that a response shows. The engine's exact sums are rounded here, once. */
export function resultOf({ name, column }: AggregateCall, row: Row): number | null {
  const value = row(column);
  if (value !== null) return Number(termOf(value as Scalar, column.type));
  return name === 'count' || name === 'sum' ? 0 : null;
}
