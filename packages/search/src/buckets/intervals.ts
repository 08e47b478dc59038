/** How `histogram` and `date_histogram` cut values into buckets, alone or as sources of a `composite`. */

import { DOUBLE, itemType, TIMESTAMP } from '@ordinaldb/columns';
import type { BucketRule } from '@ordinaldb/exec';
import { Buckets, bucketOf, newColumn } from '@ordinaldb/exec';
import type { FIELD_KEYS, FieldOptions } from '../aggregations/field-options.ts';
import { fieldOptions, requireNumbers } from '../aggregations/field-options.ts';
import type { Key } from '../aggregations/scope.ts';
import { sourceOf } from '../aggregations/source.ts';
import { parseDuration } from '../dates/math.ts';
import { readInstant } from '../dates/notation.ts';
import { orElse } from '../fields/values.ts';
import type { Context } from '../request/context.ts';
import type { Json, Members } from '../request/json.ts';

export type HistogramKind = 'histogram' | 'date_histogram';

export const INTERVAL_KEYS = {
  histogram: ['interval', 'offset'],
  date_histogram: ['calendar_interval', 'fixed_interval', 'interval', 'offset', 'time_zone'],
} as const;

const CALENDAR: readonly (readonly [name: string, short: string, width: number, unit: BucketRule['unit']])[] = [
  ['second', '1s', 1000, 'millis'],
  ['minute', '1m', 60_000, 'millis'],
  ['hour', '1h', 3_600_000, 'millis'],
  ['day', '1d', 1, 'days'],
  ['week', '1w', 7, 'days'],
  ['month', '1M', 1, 'months'],
  ['quarter', '1q', 3, 'months'],
  ['year', '1y', 12, 'months'],
];

export interface Intervals extends FieldOptions {
  readonly buckets: Buckets;
  /** Its values are DOUBLEs: where each bucket starts. */
  readonly key: Key;
  readonly isDate: boolean;
  /** A value of the body, as a number or as milliseconds. */
  read(json: Json): number;
}

type IntervalMembers = Members<[...typeof FIELD_KEYS, ...typeof INTERVAL_KEYS.date_histogram]>;

export function parseIntervals(
  kind: HistogramKind,
  body: Json,
  members: IntervalMembers,
  context: Context,
  keepsNull = false,
): Intervals {
  const isDate = kind === 'date_histogram';
  const options = fieldOptions(body, members, context, isDate ? TIMESTAMP : DOUBLE);
  const { field, dates, missing } = options;
  requireNumbers(field, body, kind);
  const isDecimal = itemType(field.value.type).kind === 'decimal' && Number(members.interval?.value) >= 1e-6;
  const rule = isDate ? dateRule(body, members) : { ...numberRule(body, members), isDecimal };
  const buckets = new Buckets(rule);
  const source = sourceOf(
    { name: field.name, value: bucketOf(field.value, rule) },
    { distinct: true, outer: keepsNull || missing !== undefined },
  );
  const value = missing ? orElse(source.value, buckets.round(Number(missing.term))) : source.value;
  const read = (json: Json): number =>
    isDate || field.type.name === 'date' ? readInstant(json, dates, false) : json.number();
  return { ...options, buckets, key: { ...source, value, column: newColumn(field.name, DOUBLE) }, isDate, read };
}

function numberRule(body: Json, { interval, offset }: IntervalMembers): BucketRule {
  const width = body.required('interval', interval).number();
  if (width <= 0) throw (interval as Json).expected('a number above 0');
  return { width, unit: 'number', offset: offset?.number() ?? 0 };
}

export function dateRule(body: Json, members: IntervalMembers): BucketRule {
  const { calendar_interval: calendar, fixed_interval: fixed, interval: either, offset, time_zone: zone } = members;
  const [given, other] = [calendar, fixed, either].filter((json) => json !== undefined);
  if (!given || other) throw body.refuse('give one of "calendar_interval" and "fixed_interval".');
  const shift = offset ? (typeof offset.value === 'number' ? offset.value : parseDuration(offset.text())) : 0;
  if (shift === undefined) throw (offset as Json).expected('a duration such as "+6h"');
  const common = { offset: shift, zone: zone && !/^(UTC|Z)$/i.test(zone.string()) ? zone.string() : undefined };
  const [, , width, unit] = (!fixed && CALENDAR.find((names) => names.includes(given.text()))) || [];
  if (width && unit) return { ...common, width, unit };
  const millis = calendar ? undefined : parseDuration(given.text());
  if (millis && millis > 0) return { ...common, width: millis, unit: 'millis' };
  throw given.expected(
    calendar
      ? `one of ${CALENDAR.map(([name, short]) => `${name} (${short})`).join(', ')}`
      : 'a duration such as "30m"',
  );
}
