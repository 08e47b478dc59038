/** The queries of whole values. On a text field these are its tokens, as they were indexed. */

import type { Scalar } from '@ordinaldb/columns';
import { anyItem, type Expression, FALSE, isIn, or } from '@ordinaldb/exec';
import { inverseFrequency } from '@ordinaldb/index';
import { type DateNotation, dateNotation } from '../dates/notation.ts';
import { atTermPrecision, type Span, soleValue } from '../fields/field-type.ts';
import type { Field } from '../fields/mapping.ts';
import { ID } from '../mapping/stored-index.ts';
import type { Context } from '../request/context.ts';
import type { Json } from '../request/json.ts';
import { LIMITS } from '../request/limits.ts';
import {
  type Clause,
  COMMON_KEYS,
  fieldQuery,
  finished,
  inSpan,
  isString,
  NOTHING,
  type QueryCompiler,
  unscored,
  wordClause,
} from './clause.ts';
import { hasValue } from './exists.ts';
import { anyCasePattern } from './pattern.ts';
import { patternClause } from './term-sets.ts';

/** BM25's `f / (f + k1)`, for a value that occurs once in a field of the mean length. */
const ONCE = 1 / 2.2;

export const term = fieldQuery(['value', 'case_insensitive'], (field, value, members, context) =>
  members.case_insensitive?.boolean()
    ? patternClause(field, value, 'case_insensitive', { pattern: anyCasePattern(value) }, context)
    : termClause(field, value, context),
);

export function termClause(
  field: Field,
  value: Json,
  context: Context,
  dates: DateNotation = dateNotation(context.now, field),
): Clause {
  if (field.type.name === 'text') return wordClause(field, { kind: 'word', term: value.text(), weight: 1 }, context);
  const span = field.type.span(value, dates);
  const test = isIgnored(field, span) ? FALSE : anyItem(field.stored, (item) => inSpan(item, span));
  const isRanked = field.type.name === 'boolean' || (isString(field) && !field.name.startsWith('_'));
  if (!isRanked) return unscored(test);
  const score = context.tables.statistic(
    [test, hasValue(field)],
    ([count, total]) => inverseFrequency(count, total) * ONCE,
  );
  return { test, score, marks: [{ field: field.name, query: { kind: 'word', term: value.text(), weight: 1 } }] };
}

export const terms: QueryCompiler = (body, context) => {
  const [name, list] = body.only('field', COMMON_KEYS);
  if (list.isObject) throw list.refuse('a terms lookup is not supported. List the values.', 'UNSUPPORTED');
  const { [name]: _, ...members } = body.members([name, ...COMMON_KEYS]);
  return finished(termsClause(name, list, context), members, context);
};

export const ids: QueryCompiler = (body, context) => {
  const members = body.members(['values', ...COMMON_KEYS]);
  const list = members.values?.holding([members.values.value].flat());
  return finished(list ? termsClause(ID, list, context) : NOTHING, members, context);
};

function termsClause(name: string, list: Json, context: Context): Clause {
  const items = list.items(LIMITS.listedValues);
  const field = context.mapping.field(name, list);
  if (!field) return NOTHING;
  const query = {
    kind: 'any',
    terms: { among: isString(field) ? items.map((item) => item.text()) : [] },
    weight: 1,
  } as const;
  if (field.type.name === 'text') return wordClause(field, query, context);

  const dates = dateNotation(context.now, field);
  const points = new Set<Scalar>();
  const periods: Span[] = [];
  for (const item of items) {
    const span = field.type.span(item, dates);
    const { first, last } = span;
    if (first === undefined || last === undefined || first > last || isIgnored(field, span)) continue;
    if (soleValue(span) !== undefined || isOneMillisecond(span)) points.add(first);
    else periods.push(span);
  }
  // A date such as 2024-02-29 stands for a whole day, and costs as much as a range does.
  context.clauses.take(list, periods.length);
  const test = anyItem(field.stored, (value) => {
    const tests: Expression[] = periods.map((span) => inSpan(value, span));
    return or(points.size === 0 ? tests : [isIn(atTermPrecision(value), [...points]), ...tests]);
  });
  return unscored(test, [{ field: name, query }]);
}

function isIgnored({ longest }: Field, { first }: Span): boolean {
  return longest !== undefined && (first as string).length > longest;
}

/** Only timestamps, which are microseconds, have spans of several `bigint`s. */
function isOneMillisecond({ first, last }: Span): boolean {
  return typeof first === 'bigint' && last === first + 999n;
}
