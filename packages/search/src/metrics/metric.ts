import { BIGINT, type DataType, DOUBLE, type Scalar } from '@ordinaldb/columns';
import {
  type AggregateCall,
  type AggregateName,
  aggregateType,
  call,
  cast,
  type Expression,
  newColumn,
} from '@ordinaldb/exec';
import type { FieldOptions } from '../aggregations/field-options.ts';
import type { Row } from '../aggregations/rows.ts';
import type { ValuesSource } from '../aggregations/source.ts';
import { sourceOf } from '../aggregations/source.ts';
import { asNumber, termOf } from '../fields/field-type.ts';
import { orElse } from '../fields/values.ts';
import type { Context } from '../request/context.ts';
import { Json } from '../request/json.ts';

const DOC_COUNT = '_doc_count';

// Metrics of one field get one unnesting, so that they share a pass.
const sources = new WeakMap<Expression, ValuesSource>();

/** The values that a metric reads. As in Elasticsearch, a row's repeated keywords count once, but its numbers each. */
export function metricSource({ field, missing }: FieldOptions): ValuesSource {
  const source =
    sources.get(field.value) ??
    sourceOf(field, { distinct: field.type.name === 'keyword' || field.type.name === 'ip', outer: true });
  sources.set(field.value, source);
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
  return name === 'count' || name === 'sum' || name === 'total' ? 0 : null;
}

export const asDouble = (value: Expression): Expression => cast(asNumber(value), DOUBLE);

/** Counts a bucket's rows. A document that sums up several says how many in its field `_doc_count`. */
export function docCountCall({ mapping, tables }: Context): AggregateCall {
  const isWeighted = mapping.levels.length === 0 && tables.indices.some(({ fields }) => fields.has(DOC_COUNT));
  const weight = isWeighted ? mapping.field(DOC_COUNT, new Json(DOC_COUNT))?.value : undefined;
  if (!weight) return aggregateCall('count');
  const argument = orElse(cast(weight.type.kind === 'list' ? call('list_min', [weight]) : weight, BIGINT), 1n);
  return { column: newColumn('count', BIGINT), name: 'total', argument };
}
