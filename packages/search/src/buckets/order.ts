/**
 * The order of buckets, in two forms that agree: sort keys, by which the engine picks the best of millions of groups,
 * and a comparison, which places the few buckets that it cannot rank.
 */

import { compareScalars, DOUBLE, isBig } from '@ordinaldb/columns';
import {
  type AggregateCall,
  and,
  type Column,
  cast,
  type Expression,
  newColumn,
  outputOf,
  type Plan,
  passOn,
  type SortKey,
  TRUE,
} from '@ordinaldb/exec';
import { suggest } from '@ordinaldb/runtime';
import { isMetric, type Metric, type Named } from '../aggregations/aggregation.ts';
import type { Row } from '../aggregations/rows.ts';
import { asNumber, type Term } from '../fields/field-type.ts';
import { orElse } from '../fields/values.ts';
import { derivedOf } from '../metrics/derived.ts';
import { aggregateCall, resultOf } from '../metrics/metric.ts';
import type { Context } from '../request/context.ts';
import { type Json, quote } from '../request/json.ts';
import { LIMITS } from '../request/limits.ts';

interface Criterion {
  /** A call, or a value that is derived from those of the metric. */
  readonly call: AggregateCall | Expression;
  readonly descending: boolean;
  /** Absent for the count of documents. */
  readonly metric?: Named<Metric>;
}

/** The key comes last: no two buckets share one, so nothing after it would matter. */
export interface Order {
  readonly criteria: readonly Criterion[];
  readonly keyDescending: boolean;
}

export function parseOrder(
  json: Json | undefined,
  docCount: AggregateCall,
  children: readonly Named[],
  context: Context,
): Order {
  if (!json) return { criteria: [{ call: docCount, descending: true }], keyDescending: false };
  const items = json.oneOrMany(LIMITS.orderCriteria);
  if (items.length === 0) throw json.refuse('expected something to order by, but found none.');
  const criteria: Criterion[] = [];
  let keyDescending: boolean | undefined;
  for (const item of items) {
    const entries = item.entries();
    const [path, direction] = entries.length > 1 ? entries[entries.length - 1] : item.only('thing to order by');
    if (entries.length > 1) {
      context.warn(item.remark(`only ${quote(path)}, the last key, counts. Use an array to order by several.`));
    }
    const descending = direction.choice(['asc', 'desc']) === 'desc';
    if (path === '_key' || path === '_term') {
      keyDescending ??= descending;
      continue;
    }
    const target = path === '_count' ? { call: docCount } : findMetric(path, direction, children, context);
    if (keyDescending === undefined) criteria.push({ ...target, descending });
  }
  return { criteria, keyDescending: keyDescending ?? false };
}

export function rankingMetrics({ criteria }: Order): Named<Metric>[] {
  return [...new Set(criteria.flatMap(({ metric }) => metric ?? []))];
}

/** A metric with no name is computed, but not reported. */
function filteredMetric(metric: Metric, test: Expression): Named<Metric> {
  const calls = new Map(
    [...metric.calls].map(([name, call]) => [name, { ...call, filter: and([test, call.filter ?? TRUE]) }]),
  );
  return { name: '', resultType: '', meta: undefined, children: [], aggregation: { ...metric, calls } };
}

/** Follows `name`, `name.member` or `name[member]`, each of which may come after `filter>`. */
function findMetric(
  path: string,
  place: Json,
  children: readonly Named[],
  context: Context,
): Omit<Criterion, 'descending'> {
  const [head, ...rest] = path.split('>');
  const outer = children.find(({ name }) => name === head || `${name}.doc_count` === head);
  if (outer?.aggregation.kind === 'bucketing' && outer.aggregation.test) {
    const test = context.need(outer.aggregation.test);
    const isCount = ['', '_count', 'doc_count'].includes(rest.join('>'));
    const { call, metric } = isCount
      ? { call: aggregateCall('count'), metric: undefined }
      : findMetric(rest.join('>'), place, outer.children, context);
    const counting: Metric = { kind: 'metric', calls: new Map([['value', call as AggregateCall]]), result: () => ({}) };
    return { call, metric: filteredMetric(metric?.aggregation ?? counting, test) };
  }
  if (
    outer?.aggregation.kind === 'bucketing' &&
    outer.aggregation.document &&
    ['', '_count', 'doc_count'].includes(rest.join('>'))
  ) {
    const call = aggregateCall('count', outer.aggregation.document, true);
    return {
      call,
      metric: filteredMetric({ kind: 'metric', calls: new Map([['value', call]]), result: () => ({}) }, TRUE),
    };
  }
  const known: string[] = ['_count', '_key'];
  for (const metric of children.filter(isMetric)) {
    for (const [member, call] of [...metric.aggregation.calls, ...(metric.aggregation.derived ?? [])]) {
      const plain = member === 'value' ? metric.name : `${metric.name}.${member}`;
      const spellings = [member, member.replace(/\.0$/, '')].flatMap((each) => [
        `${metric.name}.${each}`,
        `${metric.name}[${each}]`,
      ]);
      if ([plain, ...spellings].includes(path)) return { call, metric };
      known.push(plain);
    }
  }
  const cure = suggest(path, known) || ` Use one of ${known.map(quote).join(', ')}.`;
  throw place.refuse(
    `cannot order by ${quote(path)}, which is not a value of a metric directly inside these buckets.${cure}`,
  );
}

/** Elasticsearch starts a minimum at +∞ and a maximum at -∞, and puts an average of nothing last either way. */
function emptyComesFirst({ call, descending }: Criterion): boolean {
  return 'column' in call && call.name === (descending ? 'min' : 'max');
}

/** Metrics rank by the doubles that the response shows, so that equal ones fall to the next criterion. */
function rankOf(call: Criterion['call']): Expression {
  if (!('column' in call)) return call;
  const { name, column } = call;
  if (name === 'count') return column;
  const rank = name === 'sum' || isBig(column.type) ? cast(asNumber(column), DOUBLE) : column;
  return name === 'sum' ? orElse(rank, 0) : rank;
}

/** Readies groups to be sorted. A NULL key comes before those that it ties with. */
export function rankGroups(groups: Plan, order: Order, own: readonly Column[]): { input: Plan; keys: SortKey[] } {
  const ranks = order.criteria.map(({ call }) => {
    const value = rankOf(call);
    return { column: value.kind === 'column' ? value : newColumn('rank', value.type), value };
  });
  const computed = ranks.filter(({ column, value }) => column !== value);
  const keys = order.criteria.map((criterion, index) => ({
    column: ranks[index].column,
    descending: criterion.descending,
    nullsFirst: emptyComesFirst(criterion),
  }));
  return {
    input:
      computed.length === 0
        ? groups
        : { kind: 'project', input: groups, assignments: [...passOn(outputOf(groups)), ...computed] },
    keys: [...keys, ...own.map((column) => ({ column, descending: order.keyDescending, nullsFirst: true }))],
  };
}

export function compareBuckets(order: Order, left: { term: Term; row: Row }, right: { term: Term; row: Row }): number {
  for (const criterion of order.criteria) {
    const [first, second] = [left, right].map(({ row }) =>
      'column' in criterion.call ? resultOf(criterion.call, row) : derivedOf(criterion.call, row),
    );
    if (first === second) continue;
    if (first === null || second === null) return (first === null) === emptyComesFirst(criterion) ? -1 : 1;
    const sign = compareScalars(first, second);
    if (sign !== 0) return criterion.descending ? -sign : sign;
  }
  return compareScalars(left.term, right.term) * (order.keyDescending ? -1 : 1);
}
