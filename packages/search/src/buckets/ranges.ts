import { BIGINT, compareScalars, DOUBLE, TIMESTAMP, VARCHAR } from '@ordinaldb/columns';
import { and, anyItem, compare, constant, type Expression, isNull, isTrue, not, or, TRUE } from '@ordinaldb/exec';
import type { AggregationCompiler } from '../aggregations/aggregation.ts';
import { FIELD_KEYS, fieldOptions, requireNumbers } from '../aggregations/field-options.ts';
import { readInstant } from '../dates/notation.ts';
import { distanceFrom, readUnit } from '../fields/geo-point.ts';
import { parseBlock, printIp } from '../fields/ip.ts';
import { requireType } from '../fields/values.ts';
import { bounded } from '../queries/clause.ts';
import { hasValue } from '../queries/exists.ts';
import { LIMITS } from '../request/limits.ts';
import { javaDouble } from '../response/numbers.ts';
import { testBuckets } from './filters.ts';

/** `range` and `date_range`. A range includes its start and not its end. */
export function ranges(ofDates: boolean): AggregationCompiler {
  return (body, context, children) => {
    const members = body.members([...FIELD_KEYS, 'ranges', 'keyed', ...(ofDates ? (['time_zone'] as const) : [])]);
    const { field, missing, dates } = fieldOptions(body, members, context, ofDates ? TIMESTAMP : DOUBLE);
    requireNumbers(field, body, 'a range');
    const isDate = field.type.name === 'date';
    const hasLabels = isDate || members.format !== undefined;
    const items = body.required('ranges', members.ranges).items(LIMITS.filters);
    if (items.length === 0) throw body.refuse('"ranges" needs at least one range.');
    const parsed = items.map((item) => {
      const { key, ...ends } = item.members(['from', 'to', 'key']);
      const [from, to] = [ends.from, ends.to].map((end) => {
        if (!end || end.value === null) return undefined;
        const value = isDate ? readInstant(end, dates, false) : end.number();
        const span = field.type.span(isDate ? end.holding(new Date(value)) : end, dates);
        return { value, span, text: (hasLabels && field.type.label?.(value, dates)) || javaDouble(value) };
      });
      const [low, high] = [from?.value ?? Number.NEGATIVE_INFINITY, to?.value ?? Number.POSITIVE_INFINITY];
      const inRange = anyItem(field.value, (value) =>
        and([from ? bounded(value, '>=', from.span) : not(isNull(value)), to ? bounded(value, '<', to.span) : TRUE]),
      );
      const holdsMissing = missing && Number(missing.term) >= low && Number(missing.term) < high;
      const label = {
        key: key?.string() ?? `${from?.text ?? '*'}-${to?.text ?? '*'}`,
        ...(from && { from: from.value, ...(hasLabels && { from_as_string: from.text }) }),
        ...(to && { to: to.value, ...(hasLabels && { to_as_string: to.text }) }),
      };
      return { low, high, label, test: holdsMissing ? or([inRange, not(isTrue(hasValue(field)))]) : inRange };
    });
    parsed.sort((a, b) => compareScalars(a.low, b.low) || compareScalars(a.high, b.high));
    return testBuckets(parsed, members.keyed?.boolean() ?? false, body, children);
  };
}

const within = (values: Expression, from: string | number | undefined, to: string | number | undefined): Expression =>
  anyItem(values, (value) =>
    and([
      from === undefined ? not(isNull(value)) : compare(value, '>=', constant(from, value.type)),
      to === undefined ? TRUE : compare(value, '<', constant(to, value.type)),
    ]),
  );

export const ipRanges: AggregationCompiler = (body, context, children) => {
  const members = body.members(['field', 'ranges', 'keyed']);
  const { field } = fieldOptions(body, members, context, VARCHAR);
  if (field.indices.length > 0) requireType(field, ['ip'], body, 'ip_range');
  const parsed = body
    .required('ranges', members.ranges)
    .items(LIMITS.filters)
    .map((item) => {
      const { key, mask, ...ends } = item.members(['from', 'to', 'mask', 'key']);
      const [block, low, high] = [mask, ends.from, ends.to].map((end) => {
        const found = end && end.value !== null ? parseBlock(end.string()) : null;
        if (found === undefined) throw (end ?? item).expected('an IP address');
        return found ?? undefined;
      });
      const after = block && (BigInt(`0x${block.last}`) + 1n).toString(16).padStart(32, '0');
      const from = block && /^0+$/.test(block.first) ? undefined : (block ?? low)?.first;
      const to = after ? (after.length > 32 ? undefined : after) : high?.first;
      const texts = { ...(from && { from: printIp(from) }), ...(to && { to: printIp(to) }) };
      const label = { key: (key ?? mask)?.string() ?? `${texts.from ?? '*'}-${texts.to ?? '*'}`, ...texts };
      return { from: from ?? '', to: to ?? 'g', label, test: within(field.value, from, to) };
    });
  parsed.sort((a, b) => compareScalars(a.from, b.from) || compareScalars(a.to, b.to));
  return testBuckets(parsed, members.keyed?.boolean() ?? false, body, children);
};

/** `geo_distance`: rings around a point. */
export const distanceRanges: AggregationCompiler = (body, context, children) => {
  const members = body.members(['field', 'origin', 'ranges', 'unit', 'keyed', 'distance_type']);
  members.distance_type?.choice(['arc']);
  const { field } = fieldOptions(body, members, context, BIGINT, true);
  if (field.indices.length > 0) requireType(field, ['geo_point'], body, 'geo_distance');
  const [metres, unit] = [distanceFrom(field.value, body.required('origin', members.origin)), readUnit(members.unit)];
  const parsed = body
    .required('ranges', members.ranges)
    .items(LIMITS.filters)
    .map((item) => {
      const { key, ...ends } = item.members(['from', 'to', 'key']);
      const [from = 0, to] = [ends.from, ends.to].map((end) => (end && end.value !== null ? end.number(0) : undefined));
      const name = key?.string() ?? `${from === 0 ? '*' : javaDouble(from)}-${to === undefined ? '*' : javaDouble(to)}`;
      return {
        label: { key: name, from, ...(to !== undefined && { to }) },
        test: within(metres, from * unit, to && to * unit),
      };
    });
  parsed.sort(({ label: a }, { label: b }) => a.from - b.from || compareScalars(a.to ?? Infinity, b.to ?? Infinity));
  return testBuckets(parsed, members.keyed?.boolean() ?? false, body, children);
};
