import { anyItem, type Expression, FALSE, isIn, or } from '@ordinaldb/exec';
import type { Scalar } from '@ordinaldb/storage';
import { dateNotation } from '../dates/notation.ts';
import { atTermPrecision, type Span, soleValue } from '../mapping/field-type.ts';
import { LIMITS } from '../request/limits.ts';
import { COMMON_KEYS, inSpan, type QueryCompiler } from './clause.ts';

export const terms: QueryCompiler = (body, { mapping, now, clauses }) => {
  const [name, list] = body.only('field', COMMON_KEYS);
  if (list.isObject) throw list.refuse('a terms lookup is not supported. List the values.', 'UNSUPPORTED');
  const items = list.items(LIMITS.listedValues);
  const field = mapping.field(name, list);
  if (!field) return FALSE;

  const dates = dateNotation(now);
  const points = new Set<Scalar>();
  const periods: Span[] = [];
  for (const item of items) {
    const span = field.type.span(item, dates);
    const { first, last } = span;
    if (first === undefined || last === undefined || first > last) continue;
    if (soleValue(span) !== undefined || isOneMillisecond(span)) points.add(first);
    else periods.push(span);
  }
  // A date such as 2024-02-29 stands for a whole day, and costs as much as a range does.
  clauses.take(list, periods.length);
  return anyItem(field.value, (value) => {
    const tests: Expression[] = periods.map((span) => inSpan(value, span));
    return or(points.size === 0 ? tests : [isIn(atTermPrecision(value), [...points]), ...tests]);
  });
};

/** Only timestamps, which are microseconds, have spans of several `bigint`s. */
function isOneMillisecond({ first, last }: Span): boolean {
  return typeof first === 'bigint' && last === first + 999n;
}
