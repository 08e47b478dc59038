import { and, anyItem } from '@ordinaldb/exec';
import { type DateNotation, dateNotation } from '../dates/notation.ts';
import type { Field } from '../fields/field.ts';
import { normalized } from '../fields/values.ts';
import type { Context } from '../request/context.ts';
import type { Json } from '../request/json.ts';
import { type Bound, bounded, type Clause, unscored } from './clause.ts';
import { COMMON_KEYS, finished, inVariants, type QueryCompiler, wordClause } from './compiler.ts';
import { hasValue } from './exists.ts';

const BOUND_KEYS = ['gt', 'gte', 'lt', 'lte', 'from', 'to', 'include_lower', 'include_upper'] as const;

export const range: QueryCompiler = (body, context) => {
  const [name, options] = body.only('field');
  const members = options.members([...BOUND_KEYS, 'format', 'time_zone', 'relation', ...COMMON_KEYS]);
  const bounds = readBounds(options);
  members.relation?.choice(['intersects', 'contains', 'within']);
  const clause = inVariants(name, options, context, (field) =>
    rangeClause(field, bounds, dateNotation(context.now, field, field.type.name === 'date' ? members : {}), context),
  );
  return finished(clause, members, context);
};

export function rangeClause(
  field: Field,
  bounds: readonly [Bound, Json][],
  dates: DateNotation,
  context: Context,
): Clause {
  if (bounds.length === 0) return unscored(hasValue(field));
  if (field.type.name === 'text') {
    const ends = bounds.map(([bound, limit]) => [
      bound[0] === '>' ? 'least' : 'greatest',
      { term: limit.text(), isIncluded: bound[1] === '=' },
    ]);
    return wordClause(field, { kind: 'any', terms: Object.fromEntries(ends), weight: 1 }, context);
  }
  // One and the same item of an array must meet both bounds.
  return unscored(
    anyItem(field.value, (value) =>
      and(bounds.map(([bound, limit]) => bounded(value, bound, field.type.span(normalized(field, limit), dates)))),
    ),
  );
}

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
