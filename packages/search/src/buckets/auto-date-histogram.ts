/**
 * A date histogram with the finest interval that makes no more than so many buckets. An interval is a few units, and
 * the buckets count from the unit that has the earliest date. All the parents' buckets get the same interval.
 */

import { DOUBLE, TIMESTAMP } from '@ordinaldb/columns';
import { Buckets, bucketOf, caseOf, compare, constant, type Expression, isNull, newColumn, not } from '@ordinaldb/exec';
import type { AggregationCompiler } from '../aggregations/aggregation.ts';
import { FIELD_KEYS, fieldOptions, requireNumbers } from '../aggregations/field-options.ts';
import { EMPTY_ROW } from '../aggregations/rows.ts';
import { sourceOf } from '../aggregations/source.ts';
import { fill, groupsIn, where } from '../aggregations/split.ts';
import { printInstant } from '../dates/notation.ts';
import { orElse } from '../fields/values.ts';
import { aggregateCall, docCountCall, metricSource, resultOf } from '../metrics/metric.ts';
import { dateRule } from './intervals.ts';

const UNITS = [
  ['second', 's', [1, 5, 10, 30]],
  ['minute', 'm', [1, 5, 10, 30]],
  ['hour', 'h', [1, 3, 12]],
  ['day', 'd', [1, 7]],
  ['month', 'M', [1, 3]],
  ['year', 'y', [1, 5, 10, 20, 50, 100]],
] as const;
const MOST_BUCKETS = 2184;

/** The last of some ascending numbers that is not above a value, by halving. */
function floorAmong(value: Expression, starts: readonly number[]): Expression {
  const half = starts.length >> 1;
  if (half === 0) return caseOf([[not(isNull(value)), constant(starts[0], DOUBLE)]], constant(null, DOUBLE));
  const isLow = compare(value, '<', constant(starts[half], DOUBLE));
  return caseOf([[isLow, floorAmong(value, starts.slice(0, half))]], floorAmong(value, starts.slice(half)));
}

export const autoDateHistogram: AggregationCompiler = (body, context, children) => {
  const members = body.members([...FIELD_KEYS, 'buckets', 'minimum_interval', 'time_zone']);
  const options = fieldOptions(body, members, context, TIMESTAMP);
  const { field, missing, dates } = options;
  requireNumbers(field, body, 'auto_date_histogram');
  const most = members.buckets?.integer(1) ?? 10;
  if (most > MOST_BUCKETS) throw body.refuse(`"buckets" is above the limit of ${MOST_BUCKETS}.`, 'LIMIT_EXCEEDED');
  const finest =
    members.minimum_interval?.value === null
      ? undefined
      : members.minimum_interval?.choice(UNITS.map(([name]) => name));
  const units = UNITS.slice(
    Math.max(
      0,
      UNITS.findIndex(([name]) => name === finest),
    ),
  );
  const all = metricSource(options);
  const ends = [aggregateCall('min', all.value), aggregateCall('max', all.value)];
  const docCount = docCountCall(context);

  const choose = (least: number, greatest: number) => {
    for (const [index, [name, letter, widths]] of units.entries()) {
      const rule = dateRule(body, { calendar_interval: body.holding(name), time_zone: members.time_zone });
      const rounding = new Buckets(rule);
      const isLast = index === units.length - 1;
      const starts: number[] = [];
      const room = isLast ? Number.POSITIVE_INFINITY : most * widths[widths.length - 1];
      for (let start = rounding.round(least); start <= greatest && starts.length <= room; start = rounding.next(start))
        starts.push(start);
      const width =
        widths.find((each) => Math.ceil(starts.length / each) <= most) ?? (isLast ? widths.at(-1) : undefined);
      if (width) return { rule, interval: `${width}${letter}`, starts: starts.filter((_, at) => at % width === 0) };
    }
    return undefined;
  };
  return {
    kind: 'bucketing',
    makes: 'series',
    async results(scope) {
      const ranges = await groupsIn(scope, () => scope.group([], ends, all.unnesting), body);
      const found = ranges
        .flat()
        .flatMap((row) => ends.flatMap((end) => resultOf(end, row) ?? []))
        .sort((a, b) => a - b);
      const layout = found.length > 0 ? choose(found[0], found[found.length - 1]) : undefined;
      if (!layout) return scope.buckets.map(() => ({ buckets: [], interval: `1${units[0][1]}` }));
      const { rule, interval, starts } = layout;
      const source = sourceOf(
        { name: field.name, value: bucketOf(field.value, rule) },
        { distinct: true, outer: missing !== undefined },
      );
      const value = floorAmong(missing ? orElse(source.value, Number(missing.term)) : source.value, starts);
      const key = { ...source, value, column: newColumn(field.name, DOUBLE), keepsAll: true };
      const groups = await groupsIn(
        scope,
        () => where(scope.group([key], [docCount]), [not(isNull(key.column))]),
        body,
      );
      const chosen = groups.map((rows) => {
        const filled = new Map(rows.map((row) => [row(key.column), row]));
        const [first, last] = [
          starts.findIndex((start) => filled.has(start)),
          starts.findLastIndex((start) => filled.has(start)),
        ];
        return starts.slice(Math.max(0, first), last + 1).map((start) => ({
          values: [start],
          row: filled.get(start) ?? EMPTY_ROW,
          label: { key_as_string: printInstant(start, dates), key: start },
        }));
      });
      const lists = await fill(scope, { place: body, keys: [key], docCount, children, early: [] }, chosen);
      return lists.map((buckets) => ({ buckets, interval }));
    },
  };
};
