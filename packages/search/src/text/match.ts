/** The queries whose text is analyzed. On a field that has no words, the text is one value. */

import { TRUE } from '@ordinaldb/exec';
import {
  analyze,
  phraseQuery,
  searchAnalyzerOf,
  type TextQuery,
  type Token,
  wordOf,
  wordQueries,
} from '@ordinaldb/index';
import { Analysis } from '../analysis/settings.ts';
import type { DateNotation } from '../dates/notation.ts';
import type { Field, Words } from '../fields/field.ts';
import { requireType } from '../fields/values.ts';
import { minimumOf } from '../queries/bool.ts';
import { type Clause, isString, NOTHING, unscored } from '../queries/clause.ts';
import { fieldQuery, isUnsuited, wordClause } from '../queries/compiler.ts';
import { termClause } from '../queries/term.ts';
import { asWords, FUZZY_KEYS, nearTerms, normalizedPattern, patternClause } from '../queries/term-sets.ts';
import type { Context } from '../request/context.ts';
import { type Json, type Members, quote } from '../request/json.ts';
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

/** An analyzer that the query names is looked up in the settings of the field's index. */
function analyzerFor({ indices, words, normalizer }: Field, { analyzer }: MatchOptions): string {
  if (!analyzer) return words?.searchAnalyzer ?? normalizer ?? 'keyword';
  return searchAnalyzerOf(
    (indices[0]?.analysis ?? new Analysis()).analyzer(analyzer.as('search_phase_execution_exception')),
  );
}

export function tokensOf(field: Field, text: Json, options: MatchOptions, context: Context): Token[] {
  const tokens = analyze(analyzerFor(field, options), text.text());
  context.clauses.take(text, Math.max(0, tokens.length - 1));
  return tokens;
}

/** How many of so many words must match. */
export function minimumFor(options: MatchOptions, count: number): number {
  // As in Elasticsearch, the minimum is of optional words, so with `and` any above 0 cannot be met.
  if (options.operator?.choice(['and', 'or']) === 'and')
    return count + Number(count > 1 && minimumOf(options.minimum_should_match, 0) > 0);
  return count === 1 ? 1 : Math.max(1, minimumOf(options.minimum_should_match, count));
}

/** A value that does not suit the field matches nothing, rather than failing. */
export function leniently(isLenient: boolean | undefined, compile: () => Clause | undefined): Clause | undefined {
  try {
    return compile();
  } catch (error) {
    if (isLenient && isUnsuited(error)) return NOTHING;
    throw error;
  }
}

/** The field whose words a query reads, if it reads words. A keyword's value is one word. */
function wordsIn(given: Field, type: MatchType, text: Json, options: MatchOptions): Field | undefined {
  const {
    words,
    type: { name },
    definition,
  } = given;
  if (type === 'phrase_prefix' && !words) requireType(given, ['text'], text, 'a phrase prefix');
  const needsWords = type === 'bool_prefix' || options.fuzziness || (options.analyzer && name === 'keyword');
  const field = needsWords && !words ? asWords(given, text, 'this query') : given;
  // The tokens of a column that SQL made are those of whichever analyzer is named.
  if (!words || definition.type !== 'keyword' || !options.analyzer) return field.words && field;
  const analyzer = given.indices[0].analysis.analyzer(options.analyzer);
  const columnIn: Words['columnIn'] = (index) => {
    const column = words.columnIn(index);
    return column && { ...column, analyzer };
  };
  return { ...field, words: { ...words, analyzer, columnIn } };
}

/** A query for each word of a text. */
export function queriesOfWords(tokens: readonly Token[], options: MatchOptions, endsInPrefix = false): TextQuery[] {
  const near = options.fuzziness && nearTerms(options);
  const word = (terms: readonly string[], isLast: boolean): TextQuery => {
    const each =
      endsInPrefix && isLast ? (prefix: string): TextQuery => ({ kind: 'any', terms: { prefix }, weight: 1 }) : near;
    return each ? { kind: 'combination', clauses: terms.map(each), minimum: 1 } : wordOf(terms);
  };
  return wordQueries(tokens, { word, isOrdered: options.auto_generate_synonyms_phrase_query?.boolean() });
}

/** Gives `undefined` for a text that has no tokens. */
export function matchClause(
  type: MatchType,
  given: Field,
  text: Json,
  options: MatchOptions,
  context: Context,
): Clause | undefined {
  const field = wordsIn(given, type, text, options);
  if (!field) return termClause(given, text, context, options.dates);
  const tokens = tokensOf(field, text, options, context);
  if (tokens.length === 0) return undefined;
  if (type === 'phrase' || type === 'phrase_prefix') {
    if (tokens.length > 1 && ['docs', 'freqs'].includes(field.definition.index_options ?? ''))
      throw text.refuse(
        `the index_options of ${quote(field.name)} keep no positions, which a phrase needs.`,
        'TYPE_MISMATCH',
      );
    const expansions =
      type === 'phrase' ? undefined : Math.min(options.max_expansions?.integer(1) ?? 50, LIMITS.clauses);
    return wordClause(field, phraseQuery(tokens, { slop: options.slop?.integer(0) ?? 0, expansions }), context);
  }
  const clauses = queriesOfWords(tokens, options, type === 'bool_prefix');
  return wordClause(field, { kind: 'combination', clauses, minimum: minimumFor(options, clauses.length) }, context);
}

/** A text of a query string that is not cut into words, with the changes that the field makes to characters. */
export const unanalyzed = (field: Field, text: Json, options: MatchOptions): Json =>
  isString(field) ? normalizedPattern(analyzerFor(field, options), text) : text;

/** `word*` in a query string. If it `isAnalyzed`, it may be several words, of which the last is a prefix. */
export function prefixClause(
  field: Field,
  text: Json,
  isAnalyzed: boolean | undefined,
  options: MatchOptions,
  context: Context,
): Clause | undefined {
  if (isAnalyzed && field.words)
    return matchClause('bool_prefix', field, text, { ...options, fuzziness: undefined }, context);
  return patternClause(
    field,
    text,
    'a prefix',
    { prefix: unanalyzed(field, text, options).text() },
    context,
    field.words !== undefined,
  );
}

/** `word~` in a query string. */
export function fuzzyClause(field: Field, text: Json, options: MatchOptions, context: Context): Clause {
  const query = nearTerms(options)(unanalyzed(field, text, options).text());
  return wordClause(field.words ? field : asWords(field, text, 'a fuzzy word'), query, context);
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
