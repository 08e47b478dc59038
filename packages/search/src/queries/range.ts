import { and, anyItem, FALSE } from '@ordinaldb/exec';
import { dateNotation } from '../dates/notation.ts';
import type { Json } from '../request/json.ts';
import { type Bound, bounded, COMMON_KEYS, type QueryCompiler } from './clause.ts';
import { hasValue } from './exists.ts';

const BOUND_KEYS = ['gt', 'gte', 'lt', 'lte', 'from', 'to', 'include_lower', 'include_upper'] as const;

export const range: QueryCompiler = (body, { mapping, now }) => {
  const [name, options] = body.only('field');
  const members = options.members([...BOUND_KEYS, 'format', 'time_zone', ...COMMON_KEYS]);
  const bounds = readBounds(options);
  const dates = dateNotation(now, members.format, members.time_zone);
  const field = mapping.field(name, options);
  if (!field) return FALSE;
  if (bounds.length === 0) return hasValue(field);
  // One and the same item of an array must meet both bounds.
  return anyItem(field.value, (value) =>
    and(bounds.map(([bound, limit]) => bounded(value, bound, field.type.span(limit, dates)))),
  );
};

/** As in Elasticsearch, the last word on each end holds, and a null leaves the end open. */
function readBounds(options: Json): [Bound, Json][] {
  let lower: Json | undefined;
  let upper: Json | undefined;
  let includesLower = true;
  let includesUpper = true;
  for (const [key, member] of options.entries()) {
    if (key === 'gt' || key === 'gte') [lower, includesLower] = [member, key === 'gte'];
    else if (key === 'lt' || key === 'lte') [upper, includesUpper] = [member, key === 'lte'];
    else if (key === 'from') lower = member;
    else if (key === 'to') upper = member;
    else if (key === 'include_lower') includesLower = member.boolean();
    else if (key === 'include_upper') includesUpper = member.boolean();
  }
  const bounds: [Bound, Json][] = [];
  if (lower && lower.value !== null) bounds.push([includesLower ? '>=' : '>', lower]);
  if (upper && upper.value !== null) bounds.push([includesUpper ? '<=' : '<', upper]);
  return bounds;
}
