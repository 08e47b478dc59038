/** The queries that name a set of terms by what they look like. */

import { VARCHAR } from '@ordinaldb/columns';
import { and, anyItem, call, constant } from '@ordinaldb/exec';
import type { TermSet, TextQuery } from '@ordinaldb/index';
import type { Field } from '../fields/mapping.ts';
import type { Context } from '../request/context.ts';
import { type Json, quote } from '../request/json.ts';
import { LIMITS } from '../request/limits.ts';
import { type Clause, fieldQuery, type Members, requireKeyword, unscored, wordClause } from './clause.ts';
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
  requireKeyword(field, place, feature);
  const query = { kind: 'any', terms, weight: 1 } as const;
  if (words) return wordClause(field, query, context);
  const { prefix, pattern } = terms;
  const test = anyItem(field.value, (value) =>
    and([
      ...(prefix || pattern === undefined ? [call('starts_with', [value, constant(prefix ?? '', VARCHAR)])] : []),
      ...(pattern === undefined ? [] : [matchesPattern(value, pattern)]),
    ]),
  );
  return unscored(test, [{ field: field.name, query }]);
}

export const prefix = fieldQuery(KEYS, (field, value, members, context) => {
  const terms = members.case_insensitive?.boolean()
    ? { pattern: `${anyCasePattern(value)}.*` }
    : { prefix: value.text() };
  return patternClause(field, value, 'prefix', terms, context);
});

export const wildcard = fieldQuery(KEYS, (field, value, members, context) =>
  patternClause(field, value, 'wildcard', translateWildcard(value, members.case_insensitive?.boolean()), context),
);

export const regexp = fieldQuery([...KEYS, 'flags', 'max_determinized_states'], (field, value, members, context) => {
  members.flags?.choice(['all']);
  members.max_determinized_states?.integer(0);
  return patternClause(
    field,
    value,
    'regexp',
    { pattern: translatePattern(value, members.case_insensitive?.boolean()) },
    context,
  );
});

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
  const swaps = members.fuzzy_transpositions?.boolean() ?? true;
  return (term) => {
    const chars = [...term];
    const edits = fixed ? Number(fixed) : Number(chars.length >= Number(one)) + Number(chars.length >= Number(two));
    if (edits === 0 || chars.length > LONGEST_FUZZY_TERM) return { kind: 'word', term, weight: 1 };
    const terms = { prefix: chars.slice(0, prefixLength).join(''), near: { term, edits, swaps } };
    return { kind: 'fuzzy', terms, expansions, weight: 1 };
  };
}

/** A keyword is searched as a text of one token. */
export function asWords(field: Field, place: Json, feature: string): Field {
  if (field.type.name === 'text') return field;
  if (field.type.name !== 'keyword' || field.name.startsWith('_')) {
    throw place.refuse(
      `${feature} needs a text or keyword field, but ${quote(field.name)} is not one.`,
      'TYPE_MISMATCH',
    );
  }
  const columnIn: NonNullable<Field['words']>['columnIn'] = (index) => {
    const id = index.field(field.name)?.schema.id;
    return id === undefined ? undefined : { id, analyzer: 'keyword' };
  };
  return { ...field, words: { searchAnalyzer: 'keyword', columnIn } };
}

export const fuzzy = fieldQuery(
  ['value', 'fuzziness', 'prefix_length', 'max_expansions', 'transpositions', 'rewrite'],
  (field, value, members, context) => {
    const near = nearTerms({ ...members, fuzzy_transpositions: members.transpositions });
    return wordClause(asWords(field, value, 'fuzzy'), near(value.text()), context);
  },
);
