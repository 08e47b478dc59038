/** The queries of whole values. On a text field these are its tokens, as they were indexed. */

import { BOOLEAN, DOUBLE, type Scalar } from '@ordinaldb/columns';
import { and, anyItem, cast, compare, type Expression, FALSE, isIn, not, or } from '@ordinaldb/exec';
import { inverseFrequency } from '@ordinaldb/index';
import { type DateNotation, dateNotation } from '../dates/notation.ts';
import type { Field } from '../fields/field.ts';
import { atTermPrecision, type Span, soleValue } from '../fields/field-type.ts';
import { normalized } from '../fields/values.ts';
import { ID } from '../mapping/stored-index.ts';
import type { Context } from '../request/context.ts';
import type { Json } from '../request/json.ts';
import { LIMITS } from '../request/limits.ts';
import { anyWildcard } from '../request/wildcards.ts';
import { scriptNumber } from '../scripts/expression.ts';
import { combine, matchCount } from './bool.ts';
import { type Clause, inSpan, isString, NOTHING, unscored } from './clause.ts';
import { COMMON_KEYS, fieldQuery, finished, inVariants, type QueryCompiler, wordClause } from './compiler.ts';
import { hasValue } from './exists.ts';
import { anyCasePattern } from './pattern.ts';
import { patternClause } from './term-sets.ts';
import { termsLookup } from './terms-lookup.ts';

export const term = fieldQuery(['value', 'case_insensitive'], (field, value, members, context) =>
  members.case_insensitive?.boolean()
    ? patternClause(field, value, 'case_insensitive', { pattern: anyCasePattern(normalized(field, value)) }, context)
    : termClause(field, value, context),
);

/** A keyword that matches scores 1, as in OpenSearch 3, and a boolean by its rarity. */
export function termClause(
  field: Field,
  given: Json,
  context: Context,
  dates: DateNotation = dateNotation(context.now, field),
): Clause {
  const value = normalized(field, given);
  const query = { kind: 'word', term: isString(field) ? value.text() : '', weight: 1 } as const;
  if (field.type.name === 'text') return wordClause(field, query, context);
  if (field.name === '_index') return indexClause(field, [value]);
  const span = field.type.span(value, dates);
  const test = isIgnored(field, span) ? FALSE : anyItem(field.stored, (item) => inSpan(item, span));
  if (field.type.name !== 'boolean') return unscored(test, isString(field) ? [{ field, query }] : []);
  const others = anyItem(field.stored, (item) => not(inSpan(item, span)));
  // BM25 of a term that occurs once in a row of one term, where a row that has both values has two.
  const score = context.tables.statistic(
    [test, others, hasValue(field)],
    context.mapping.levels,
    ([count, otherCount, total]) => inverseFrequency(count, total) / (1.3 + (0.9 * total) / (count + otherCount)),
  );
  return { test, score, marks: [] };
}

/** An index goes by its name, its aliases and its data stream, or by a pattern of one. */
function indexClause({ value, indices }: Field, patterns: readonly Json[]): Clause {
  const isNamed = anyWildcard(patterns.map((pattern) => pattern.text()));
  const named = indices.filter(({ name, meta }) =>
    [{ name }, ...meta.aliases, meta.stream ?? { name }].some((each) => isNamed(each.name)),
  );
  return named.length === 0
    ? NOTHING
    : unscored(
        isIn(
          value,
          named.map(({ name }) => name),
        ),
      );
}

export const terms: QueryCompiler = (body, context) => {
  const [name, list] = body.only('field', COMMON_KEYS);
  const { [name]: _, ...members } = body.members([name, ...COMMON_KEYS]);
  if (!list.isObject) return finished(termsClause(name, list, context), members, context);
  if (context.mapping.levels.length > 0)
    throw list.refuse('a terms lookup is not supported inside nested.', 'UNSUPPORTED');
  const lookUp = termsLookup(list, context);
  const test = context.tables.later(BOOLEAN, async () => termsClause(name, list.holding(await lookUp()), context).test);
  return finished(unscored(test), members, context);
};

/** Matches the documents that have as many of some terms as a field or a script says. */
export const termsSet = fieldQuery(
  ['terms', 'minimum_should_match_field', 'minimum_should_match_script'],
  (field, list, { minimum_should_match_field: name, minimum_should_match_script: script }, context) => {
    const should = list.items(LIMITS.clauses).map((item) => termClause(field, item, context));
    context.clauses.take(list, should.length);
    const given =
      script ??
      list.required('minimum_should_match_field', name).holding(`doc[${JSON.stringify(name?.string())}].value`);
    const { params, source = given.value } = given.isObject
      ? (given.value as { params?: object; source?: unknown })
      : {};
    const minimum = scriptNumber(given.holding({ source, params: { ...params, num_terms: should.length } }), context);
    if (should.length === 0) return NOTHING;
    const any = combine({ should });
    return { ...any, test: and([any.test, compare(cast(matchCount(should), DOUBLE), '>=', minimum)]) };
  },
);

export const ids: QueryCompiler = (body, context) => {
  const members = body.members(['values', ...COMMON_KEYS]);
  const list = members.values?.holding([members.values.value].flat());
  return finished(list ? termsClause(ID, list, context) : NOTHING, members, context);
};

function termsClause(name: string, list: Json, context: Context): Clause {
  const items = list.items(context.limit('max_terms_count', LIMITS.listedValues));
  return inVariants(name, list, context, (field) =>
    name === '_index'
      ? indexClause(field, items)
      : anyTerm(
          field,
          items.map((item) => normalized(field, item)),
          list,
          context,
        ),
  );
}

function anyTerm(field: Field, items: readonly Json[], list: Json, context: Context): Clause {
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
    if (soleValue(span) !== undefined || isOneMillisecond(field, span)) points.add(first);
    else periods.push(span);
  }
  // A date such as 2024-02-29 stands for a whole day, and costs as much as a range does.
  context.clauses.take(list, periods.length);
  const test = anyItem(field.stored, (value) => {
    const tests: Expression[] = periods.map((span) => inSpan(value, span));
    return or(points.size === 0 ? tests : [isIn(atTermPrecision(value), [...points]), ...tests]);
  });
  return unscored(test, [{ field, query }]);
}

function isIgnored({ longest }: Field, { first }: Span): boolean {
  return longest !== undefined && (first as string).length > longest;
}

/** Of a timestamp, which is microseconds. */
function isOneMillisecond({ definition }: Field, { first, last }: Span): boolean {
  return definition.type !== 'date_nanos' && typeof first === 'bigint' && last === first + 999n;
}
