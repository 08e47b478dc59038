import { VARCHAR } from '@ordinaldb/columns';
import type { AggregateCall, Expression, OrdinalStrategy } from '@ordinaldb/exec';
import type { Named } from '../aggregations/aggregation.ts';
import { FIELD_KEYS, type FieldOptions, fieldOptions } from '../aggregations/field-options.ts';
import type { NestedLevel } from '../fields/nested.ts';
import { docCountCall } from '../metrics/metric.ts';
import type { Context } from '../request/context.ts';
import type { Json } from '../request/json.ts';
import { LIMITS } from '../request/limits.ts';
import { type Order, parseOrder } from './order.ts';
import { termFilter } from './term-filter.ts';

const KEYS = [
  'size',
  'order',
  'min_doc_count',
  'include',
  'exclude',
  'execution_hint',
  'show_term_doc_count_error',
] as const;
/** These trade accuracy or memory in Elasticsearch. They are checked, and change nothing. */
export const TUNING_KEYS = ['shard_size', 'shard_min_doc_count', 'collect_mode'] as const;

const STRATEGIES = { map: 'segment', global_ordinals: 'global' } as const;

export interface TermsRequest extends FieldOptions {
  readonly place: Json;
  readonly children: readonly Named[];
  readonly docCount: AggregateCall;
  readonly size: number;
  readonly minDocCount: number;
  readonly order: Order;
  /** Whether the group with this key may be a bucket. */
  readonly admits: (key: Expression) => Expression;
  readonly strategy: OrdinalStrategy | undefined;
  readonly showsError: boolean;
  /** The nested objects that are its rows, if they are not documents. */
  readonly levels: readonly NestedLevel[];
}

export function parseTerms(body: Json, context: Context, children: readonly Named[]): TermsRequest {
  const members = body.members([...FIELD_KEYS, ...KEYS, ...TUNING_KEYS]);
  members.shard_size?.integer(1);
  members.shard_min_doc_count?.integer(0);
  members.collect_mode?.choice(['depth_first', 'breadth_first']);
  const options = fieldOptions(body, members, context, VARCHAR);
  const docCount = docCountCall(context);
  return {
    ...options,
    place: body,
    children,
    docCount,
    // A size past the limit is fine for as long as the buckets themselves are not.
    size: Math.min(members.size?.integer(1) ?? 10, LIMITS.buckets + 1),
    minDocCount: Math.min(members.min_doc_count?.integer(0) ?? 1, Number.MAX_SAFE_INTEGER),
    order: parseOrder(members.order, docCount, children, context),
    admits: termFilter(options, members.include, members.exclude),
    strategy: members.execution_hint && STRATEGIES[members.execution_hint.choice(['map', 'global_ordinals'])],
    levels: context.mapping.levels,
    showsError: members.show_term_doc_count_error?.boolean() ?? false,
  };
}
