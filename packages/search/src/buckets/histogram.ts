/** The engine gives the buckets that have rows, with their metrics. The empty ones between are filled in here. */

import { DOUBLE } from '@ordinaldb/columns';
import { compare, constant, isNull, not } from '@ordinaldb/exec';
import type { AggregationCompiler } from '../aggregations/aggregation.ts';
import { isMetric } from '../aggregations/aggregation.ts';
import { FIELD_KEYS } from '../aggregations/field-options.ts';
import { measureGroups } from '../aggregations/measure.ts';
import type { Row } from '../aggregations/rows.ts';
import { EMPTY_ROW } from '../aggregations/rows.ts';
import type { Chosen } from '../aggregations/split.ts';
import { fill, groupsIn, where } from '../aggregations/split.ts';
import { printInstant } from '../dates/notation.ts';
import { docCountCall } from '../metrics/metric.ts';
import type { Json } from '../request/json.ts';
import { javaDouble } from '../response/numbers.ts';
import type { HistogramKind, Intervals } from './intervals.ts';
import { INTERVAL_KEYS, parseIntervals } from './intervals.ts';
import { compareBuckets, parseOrder, rankingMetrics } from './order.ts';

const KEYS = ['min_doc_count', 'extended_bounds', 'hard_bounds', 'order', 'keyed'] as const;

interface Ends {
  readonly min?: number;
  readonly max?: number;
}

export function histogram(kind: HistogramKind): AggregationCompiler {
  return (body, context, children) => {
    const members = body.members([...FIELD_KEYS, ...INTERVAL_KEYS[kind], ...KEYS]);
    const intervals = parseIntervals(kind, body, members, context);
    const { isDate, dates, field, buckets } = intervals;
    const minDocCount = members.min_doc_count?.integer(0) ?? 0;
    const extended = parseEnds(members.extended_bounds, intervals, true);
    const hard = parseEnds(members.hard_bounds, intervals, isDate);
    const key = { ...intervals.key, keepsAll: true };
    const docCount = docCountCall(context);
    const order = members.order && parseOrder(members.order, docCount, children, context);
    const early = [...new Set([...(order ? rankingMetrics(order) : []), ...children.filter(isMetric)])];
    const tests = [
      not(isNull(key.column)),
      ...(hard.min === undefined ? [] : [compare(key.column, '>=', constant(hard.min, DOUBLE))]),
      ...(hard.max === undefined ? [] : [compare(key.column, isDate ? '<' : '<=', constant(hard.max, DOUBLE))]),
    ];
    const label = (start: number): object => {
      const text = isDate
        ? printInstant(start, dates)
        : field.type.name === 'boolean'
          ? undefined
          : field.type.label?.(start, dates);
      return { ...(text !== undefined && { key_as_string: text }), key: start };
    };

    const choose = (rows: readonly Row[], before: number): Chosen[] => {
      const kept = rows.filter((row) => Number(row(docCount.column)) >= minDocCount);
      const filled = kept.map((row) => ({ term: row(key.column) as number, row })).sort((a, b) => a.term - b.term);
      const all: typeof filled = [];
      const padUntil = (first: number, isInside: (start: number) => boolean): void => {
        for (
          let start = first, last = Number.NaN;
          minDocCount === 0 && isInside(start) && start !== last;
          [last, start] = [start, buckets.next(start)]
        ) {
          context.buckets.check(body, before + all.push({ term: start, row: EMPTY_ROW }));
        }
      };
      let next = extended.min ?? Number.POSITIVE_INFINITY;
      for (const bucket of filled) {
        padUntil(next, (start) => start < bucket.term);
        all.push(bucket);
        next = buckets.next(bucket.term);
      }
      padUntil(next, (start) => start <= (extended.max ?? Number.NEGATIVE_INFINITY));
      if (order) all.sort((left, right) => compareBuckets(order, left, right));
      return all.map(({ term, row }) => ({ values: [term], row, label: label(term) }));
    };
    return {
      kind: 'bucketing',
      makes: 'series',
      async results(scope) {
        let count = 0;
        const chosen = (
          await groupsIn(scope, () => where(measureGroups(scope, [key], docCount, early), tests), body)
        ).map((rows) => {
          const list = choose(rows, count);
          count += list.length;
          return list;
        });
        return (await fill(scope, { place: body, keys: [key], docCount, children, early }, chosen)).map((list) => ({
          buckets: list,
        }));
      },
      entryOf: members.keyed?.boolean()
        ? (bucket) => [(bucket.key_as_string as string) ?? javaDouble(bucket.key as number), bucket]
        : undefined,
    };
  };
}

function parseEnds(json: Json | undefined, { read, buckets }: Intervals, rounds: boolean): Ends {
  const members = json?.members(['min', 'max']) ?? {};
  const [min, max] = [members.min, members.max].map((end) => (end && end.value !== null ? read(end) : undefined));
  if (min !== undefined && max !== undefined && min > max) throw (json as Json).refuse('"min" is above "max".');
  const round = (end: number | undefined): number | undefined =>
    end !== undefined && rounds ? buckets.round(end) : end;
  return { min: round(min), max: round(max) };
}
