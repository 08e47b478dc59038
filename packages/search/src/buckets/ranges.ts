import { compareScalars, DOUBLE, TIMESTAMP } from '@ordinaldb/columns';
import { and, anyItem, isNull, isTrue, not, or, TRUE } from '@ordinaldb/exec';
import type { AggregationCompiler } from '../aggregations/aggregation.ts';
import { FIELD_KEYS, fieldOptions, requireNumbers } from '../aggregations/field-options.ts';
import { readInstant } from '../dates/notation.ts';
import { bounded } from '../queries/clause.ts';
import { hasValue } from '../queries/exists.ts';
import { LIMITS } from '../request/limits.ts';
import { javaDouble } from '../response/numbers.ts';
import { testBuckets } from './filters.ts';
import { printInstant } from './intervals.ts';

/** `range` and `date_range`. A range includes its start and not its end. */
export function ranges(ofDates: boolean): AggregationCompiler {
  return (body, context, children) => {
    const members = body.members([...FIELD_KEYS, 'ranges', 'keyed', ...(ofDates ? (['time_zone'] as const) : [])]);
    const { field, missing, dates } = fieldOptions(body, members, context, ofDates ? TIMESTAMP : DOUBLE);
    requireNumbers(field, body, 'a range');
    const isDate = field.type.name === 'date';
    const items = body.required('ranges', members.ranges).items(LIMITS.filters);
    if (items.length === 0) throw body.refuse('"ranges" needs at least one range.');
    const parsed = items.map((item) => {
      const { key, ...ends } = item.members(['from', 'to', 'key']);
      const [from, to] = [ends.from, ends.to].map((end) => {
        if (!end || end.value === null) return undefined;
        const value = isDate ? readInstant(end, dates, false) : end.number();
        const span = field.type.span(isDate ? end.holding(new Date(value)) : end, dates);
        return { value, span, text: isDate ? printInstant(value, dates) : javaDouble(value) };
      });
      const [low, high] = [from?.value ?? Number.NEGATIVE_INFINITY, to?.value ?? Number.POSITIVE_INFINITY];
      const inRange = anyItem(field.value, (value) =>
        and([from ? bounded(value, '>=', from.span) : not(isNull(value)), to ? bounded(value, '<', to.span) : TRUE]),
      );
      const holdsMissing = missing && Number(missing.term) >= low && Number(missing.term) < high;
      const label = {
        key: key?.string() ?? `${from?.text ?? '*'}-${to?.text ?? '*'}`,
        ...(from && { from: from.value, ...(isDate && { from_as_string: from.text }) }),
        ...(to && { to: to.value, ...(isDate && { to_as_string: to.text }) }),
      };
      return { low, high, label, test: holdsMissing ? or([inRange, not(isTrue(hasValue(field)))]) : inRange };
    });
    parsed.sort((a, b) => compareScalars(a.low, b.low) || compareScalars(a.high, b.high));
    return testBuckets(parsed, members.keyed?.boolean() ?? false, body, children);
  };
}
