/** The queries that name a set of terms by what they look like. */

import { VARCHAR } from '@ordinaldb/columns';
import { and, anyItem, call, constant } from '@ordinaldb/exec';
import { type Expansion, normalize, type TermSet, type TextQuery } from '@ordinaldb/index';
import type { Field } from '../fields/field.ts';
import { isMetadata } from '../fields/metadata.ts';
import { normalized, requireType } from '../fields/values.ts';
import type { Context } from '../request/context.ts';
import { type Json, type Members, quote } from '../request/json.ts';
import { LIMITS } from '../request/limits.ts';
import { type Clause, unscored } from './clause.ts';
import { fieldQuery, type QueryCompiler, wordClause } from './compiler.ts';
import { anyCasePattern, matchesPattern, translatePattern, translateWildcard } from './pattern.ts';

const KEYS = ['value', 'case_insensitive', 'rewrite'] as const;
const LONGEST_FUZZY_TERM = 255;

/** Of a text field it matches words, and of a keyword the whole value unless it is asked for `words`. */
export function patternClause(
  field: Field,
  place: Json,
  feature: string,
  terms: Pick<TermSet, 'prefix' | 'pattern'>,
  context: Context,
  words = field.type.name === 'text',
): Clause {
  requireType(field, ['keyword', 'text'], place, feature);
  const query = { kind: 'any', terms, weight: 1 } as const;
  if (words) return wordClause(field, query, context);
  const { prefix, pattern } = terms;
  const test = anyItem(field.value, (value) =>
    and([
      ...(prefix || pattern === undefined ? [call('starts_with', [value, constant(prefix ?? '', VARCHAR)])] : []),
      ...(pattern === undefined ? [] : [matchesPattern(value, pattern)]),
    ]),
  );
  return unscored(test, [{ field, query }]);
}

/** `rewrite` says whether the terms of a set score as words do. By default every match scores 1. */
function rewritten(
  field: Field,
  value: Json,
  feature: string,
  terms: Pick<TermSet, 'prefix' | 'pattern'>,
  rewrite: Json | undefined,
  context: Context,
): Clause {
  const scoring = scoringOf(rewrite);
  return scoring
    ? wordClause(asWords(field, value, feature), { kind: 'expansion', terms, weight: 1, ...scoring }, context)
    : patternClause(field, value, feature, terms, context);
}

function scoringOf(rewrite: Json | undefined): Pick<Expansion, 'expansions' | 'rarity'> | undefined {
  if (!rewrite || /^constant_score(_boolean|_blended)?$/.test(rewrite.string())) return undefined;
  const [found, kind, count = LIMITS.clauses] =
    /^scoring_boolean$|^top_terms_(boost_|blended_freqs_)?(\d+)$/.exec(rewrite.string()) ?? [];
  if (!found) throw rewrite.expected('"constant_score", "scoring_boolean" or the like of "top_terms_10"');
  return {
    expansions: Math.min(Number(count), LIMITS.clauses),
    rarity: kind === 'boost_' ? 'none' : kind ? 'shared' : 'own',
  };
}

export const prefix = fieldQuery(KEYS, (field, given, members, context) => {
  const value = normalized(field, given);
  const terms = members.case_insensitive?.boolean()
    ? { pattern: `${anyCasePattern(value)}.*` }
    : { prefix: value.text() };
  return rewritten(field, value, 'prefix', terms, members.rewrite, context);
});

const wildcardOfValue = fieldQuery(KEYS, (field, value, members, context) => {
  const terms = translateWildcard(normalizedPattern(field.normalizer, value), members.case_insensitive?.boolean());
  return rewritten(field, value, 'wildcard', terms, members.rewrite, context);
});

/** The pattern is its `value`, or its `wildcard`. */
export const wildcard: QueryCompiler = (body, context, inner) => {
  const [name, options] = body.only('field');
  const { wildcard: value, ...rest } = (options.isObject ? options.value : {}) as Record<string, unknown>;
  return wildcardOfValue(value === undefined ? body : body.holding({ [name]: { value, ...rest } }), context, inner);
};

/** A pattern with wildcards, whose other characters are changed as an analyzer changes those of its tokens. */
export const normalizedPattern = (analyzer: string | undefined, pattern: Json): Json =>
  analyzer ? pattern.holding(pattern.text().replace(/[^*?\\]+/g, (text) => normalize(analyzer, text))) : pattern;

export const regexp = fieldQuery(
  [...KEYS, 'flags', 'flags_value', 'max_determinized_states'],
  (field, value, members, context) => {
    members.flags?.choice(['all']);
    // The Java clients write ALL as its bits.
    members.flags_value?.holding(members.flags_value.text()).choice(['255', '65535']);
    const longest = context.limit('max_regex_length', LIMITS.patternLength);
    if (value.text().length > longest)
      throw value.refuse(`the pattern is longer than the limit of ${longest} characters.`, 'LIMIT_EXCEEDED');
    members.max_determinized_states?.integer(0);
    const pattern = translatePattern(normalized(field, value), members.case_insensitive?.boolean());
    return rewritten(field, value, 'regexp', { pattern }, members.rewrite, context);
  },
);

export const FUZZY_KEYS = [
  'fuzziness',
  'prefix_length',
  'max_expansions',
  'fuzzy_transpositions',
  'fuzzy_rewrite',
] as const;

/** Reads the options once, and gives the query of the terms near a word. */
export function nearTerms(members: Members<typeof FUZZY_KEYS>): (term: string) => TextQuery {
  const text = members.fuzziness?.text() ?? 'AUTO';
  const match = /^(?:([012])(?:\.0)?|AUTO(?::(\d+),(\d+))?)$/i.exec(text);
  if (!match) throw (members.fuzziness as Json).expected('0, 1, 2, "AUTO" or the like of "AUTO:3,6"');
  const [, fixed, one = 3, two = 6] = match;
  const prefixLength = members.prefix_length?.integer(0) ?? 0;
  const expansions = Math.min(members.max_expansions?.integer(1) ?? 50, LIMITS.clauses);
  const scoring = members.fuzzy_rewrite
    ? scoringOf(members.fuzzy_rewrite)
    : ({ expansions, rarity: 'shared' } as const);
  const swaps = members.fuzzy_transpositions?.boolean() ?? true;
  return (term) => {
    const chars = [...term];
    const edits = fixed ? Number(fixed) : Number(chars.length >= Number(one)) + Number(chars.length >= Number(two));
    if (edits === 0 || chars.length > LONGEST_FUZZY_TERM) return { kind: 'word', term, weight: 1 };
    const terms = { prefix: chars.slice(0, prefixLength).join(''), near: { term, edits, swaps } };
    return scoring ? { kind: 'expansion', terms, weight: 1, ...scoring } : { kind: 'any', terms, weight: 1 };
  };
}

/** A keyword is searched as a text of one token. */
export function asWords(field: Field, place: Json, feature: string): Field {
  if (field.type.name === 'text') return field;
  if (field.type.name !== 'keyword' || isMetadata(field.name) || field.definition.type === 'flat_object') {
    throw place.refuse(
      `${feature} needs a text or keyword field, but ${quote(field.name)} is not one.`,
      'TYPE_MISMATCH',
    );
  }
  const columnIn: NonNullable<Field['words']>['columnIn'] = (index) => {
    const own = field.indices.includes(index) && field.stored.kind !== 'constant' && index.field(field.name);
    return own
      ? { id: own.schema.id, analyzer: 'keyword', owners: field.isNested ? own.owners?.id : undefined }
      : undefined;
  };
  return { ...field, words: { analyzer: 'keyword', searchAnalyzer: field.normalizer ?? 'keyword', columnIn } };
}

export const fuzzy = fieldQuery(
  ['value', 'fuzziness', 'prefix_length', 'max_expansions', 'transpositions', 'rewrite'],
  (field, value, members, context) => {
    const near = nearTerms({
      ...members,
      fuzzy_transpositions: members.transpositions,
      fuzzy_rewrite: members.rewrite,
    });
    return wordClause(asWords(field, value, 'fuzzy'), near(normalized(field, value).text()), context);
  },
);
