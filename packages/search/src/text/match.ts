/** The queries whose text is analyzed. On a field that has no words, the text is one value. */

import { TRUE } from '@ordinaldb/exec';
import {
  ANALYZER_NAMES,
  analyze,
  phraseQuery,
  searchAnalyzerOf,
  type TextQuery,
  type Token,
  wordOf,
  wordQueries,
} from '@ordinaldb/index';
import { OrdinalError } from '@ordinaldb/runtime';
import type { DateNotation } from '../dates/notation.ts';
import type { Field } from '../fields/mapping.ts';
import { minimumOf } from '../queries/bool.ts';
import { type Clause, fieldQuery, type Members, NOTHING, unscored, wordClause } from '../queries/clause.ts';
import { termClause } from '../queries/term.ts';
import { asWords, FUZZY_KEYS, nearTerms } from '../queries/term-sets.ts';
import type { Context } from '../request/context.ts';
import type { Json } from '../request/json.ts';
import { LIMITS } from '../request/limits.ts';

export const MATCH_KEYS = [
  'query',
  'analyzer',
  'zero_terms_query',
  'lenient',
  'operator',
  'minimum_should_match',
  'auto_generate_synonyms_phrase_query',
  ...FUZZY_KEYS,
] as const;

export type MatchType = 'words' | 'bool_prefix' | 'phrase' | 'phrase_prefix';
export type MatchOptions = Members<[...typeof MATCH_KEYS, 'slop']> & { readonly dates?: DateNotation };

export function readAnalyzer(json: Json): string {
  const name = json.string();
  if (!ANALYZER_NAMES.includes(name)) throw json.unknown('analyzer', name, ANALYZER_NAMES);
  return name;
}

export function tokensOf(field: Field, text: Json, options: MatchOptions, context: Context): Token[] {
  const analyzer = options.analyzer ? searchAnalyzerOf(readAnalyzer(options.analyzer)) : field.words?.searchAnalyzer;
  const tokens = analyze(analyzer ?? 'keyword', text.text());
  context.clauses.take(text, Math.max(0, tokens.length - 1));
  return tokens;
}

/** How many of so many words must match. */
export function minimumFor(options: MatchOptions, count: number): number {
  if (options.operator?.choice(['and', 'or']) === 'and') return count;
  return count === 1 ? 1 : Math.max(1, minimumOf(options.minimum_should_match, count));
}

/** A value that does not suit the field matches nothing, rather than failing. */
export function leniently(isLenient: boolean | undefined, compile: () => Clause | undefined): Clause | undefined {
  try {
    return compile();
  } catch (error) {
    if (isLenient && error instanceof OrdinalError && ['BAD_VALUE', 'TYPE_MISMATCH'].includes(error.code))
      return NOTHING;
    throw error;
  }
}

/** Gives `undefined` for a text that has no tokens. */
export function matchClause(
  type: MatchType,
  given: Field,
  text: Json,
  options: MatchOptions,
  context: Context,
): Clause | undefined {
  const needsWords = type.endsWith('prefix') || (options.fuzziness && given.type.name === 'keyword');
  const field = needsWords && !given.words ? asWords(given, text, 'this query') : given;
  if (!field.words) return termClause(field, text, context, options.dates);
  const tokens = tokensOf(field, text, options, context);
  if (tokens.length === 0) return undefined;

  if (type === 'phrase' || type === 'phrase_prefix') {
    const expansions =
      type === 'phrase' ? undefined : Math.min(options.max_expansions?.integer(1) ?? 50, LIMITS.clauses);
    return wordClause(field, phraseQuery(tokens, { slop: options.slop?.integer(0) ?? 0, expansions }), context);
  }
  const near = options.fuzziness && nearTerms(options);
  const word = (terms: readonly string[], isLast: boolean): TextQuery => {
    const isPrefix = type === 'bool_prefix' && isLast;
    const each = isPrefix ? (prefix: string): TextQuery => ({ kind: 'any', terms: { prefix }, weight: 1 }) : near;
    return each ? { kind: 'combination', clauses: terms.map(each), minimum: 1 } : wordOf(terms);
  };
  const clauses = wordQueries(tokens, { word, isOrdered: options.auto_generate_synonyms_phrase_query?.boolean() });
  return wordClause(field, { kind: 'combination', clauses, minimum: minimumFor(options, clauses.length) }, context);
}

export function orZeroTerms(clause: Clause | undefined, { zero_terms_query: rule }: MatchOptions): Clause {
  const matchesAll = rule?.choice(['none', 'all']) === 'all';
  return clause ?? (matchesAll ? unscored(TRUE) : NOTHING);
}

function matching(type: MatchType, keys: readonly (keyof MatchOptions)[]) {
  return fieldQuery(keys, (field, text, members, context) => {
    const options = members as MatchOptions;
    return orZeroTerms(
      leniently(options.lenient?.boolean(), () => matchClause(type, field, text, options, context)),
      options,
    );
  });
}

const PHRASE_KEYS = ['query', 'analyzer', 'zero_terms_query', 'slop'] as const;

export const match = matching('words', MATCH_KEYS);
export const matchBoolPrefix = matching('bool_prefix', MATCH_KEYS);
export const matchPhrase = matching('phrase', PHRASE_KEYS);
export const matchPhrasePrefix = matching('phrase_prefix', [...PHRASE_KEYS, 'max_expansions']);
