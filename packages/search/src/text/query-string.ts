import { TRUE } from '@ordinaldb/exec';
import { dateNotation } from '../dates/notation.ts';
import type { Field } from '../fields/mapping.ts';
import { combine, minimumOf } from '../queries/bool.ts';
import {
  boosted,
  type Clause,
  COMMON_KEYS,
  finished,
  NOTHING,
  type QueryCompiler,
  unscored,
} from '../queries/clause.ts';
import { existsClause, hasValue } from '../queries/exists.ts';
import { translatePattern, translateWildcard } from '../queries/pattern.ts';
import { rangeClause } from '../queries/range.ts';
import { patternClause } from '../queries/term-sets.ts';
import { LIMITS } from '../request/limits.ts';
import { type MatchOptions, matchClause } from './match.ts';
import { inFields, readFields } from './multi-match.ts';
import { type Leaf, type Node, type Occurrence, QueryParser } from './query-syntax.ts';

const KEYS = [
  'query',
  'default_field',
  'fields',
  'default_operator',
  'analyzer',
  'lenient',
  'minimum_should_match',
  'phrase_slop',
  'tie_breaker',
  'type',
  'time_zone',
  'fuzziness',
  'fuzzy_prefix_length',
  'fuzzy_max_expansions',
  'fuzzy_transpositions',
  'allow_leading_wildcard',
  'analyze_wildcard',
  'auto_generate_synonyms_phrase_query',
] as const;

/** The analyzers that keep the case of their tokens, and so that of patterns. */
const CASE_KEEPERS = ['keyword', 'whitespace'];

export const queryString: QueryCompiler = (body, context) => {
  const members = body.members([...KEYS, ...COMMON_KEYS]);
  const query = body.required('query', members.query);
  if (query.text().length > LIMITS.queryLength) {
    throw query.refuse(`the query is longer than the limit of ${LIMITS.queryLength} characters.`, 'LIMIT_EXCEEDED');
  }
  const operator = members.default_operator;
  const isLenient = members.lenient?.boolean();
  const addsFields = members.type?.choice(['best_fields', 'most_fields']) === 'most_fields';
  const tieBreaker = members.tie_breaker?.number(0) ?? Number(addsFields);
  const allowsLeading = members.allow_leading_wildcard?.boolean() ?? true;
  const defaults = members.fields ?? members.default_field ?? body.holding('*');

  const inField = (leaf: Leaf, field: Field): Clause | undefined => {
    const dates = dateNotation(context.now, field, members);
    const options: MatchOptions = { analyzer: members.analyzer, operator, dates };
    const folded = (text: string) =>
      query.holding(field.words && !CASE_KEEPERS.includes(field.words.searchAnalyzer) ? text.toLowerCase() : text);
    const hasWords = field.words !== undefined;
    switch (leaf.kind) {
      case 'range':
        return rangeClause(
          field,
          leaf.bounds.map(([bound, text]) => [bound, field.type.name === 'text' ? folded(text) : query.holding(text)]),
          dates,
          context,
        );
      case 'regexp':
        return patternClause(
          field,
          query,
          'a regexp',
          { pattern: translatePattern(query.holding(leaf.text), hasWords) },
          context,
          hasWords,
        );
      case 'phrase':
        return matchClause(
          'phrase',
          field,
          query.holding(leaf.text),
          { ...options, slop: leaf.slop ? query.holding(leaf.slop) : members.phrase_slop },
          context,
        );
      case 'word': {
        if (leaf.written === '*') return unscored(hasValue(field));
        if (/[*?]/.test(leaf.written.replace(/\\./gs, ''))) {
          if (!allowsLeading && /^[*?]/.test(leaf.written))
            throw query.refuse('a word may not start with a wildcard.', 'BAD_VALUE');
          return patternClause(field, query, 'a wildcard', translateWildcard(folded(leaf.written)), context, hasWords);
        }
        const fuzzy = leaf.fuzziness !== undefined && {
          fuzziness: leaf.fuzziness ? query.holding(leaf.fuzziness) : (members.fuzziness ?? query.holding('AUTO')),
          prefix_length: members.fuzzy_prefix_length,
          max_expansions: members.fuzzy_max_expansions,
          fuzzy_transpositions: members.fuzzy_transpositions,
        };
        return matchClause('words', field, query.holding(leaf.text), { ...options, ...fuzzy }, context);
      }
    }
  };

  // A word that has no tokens drops out, and so does a group of only those.
  const compile = (node: Node, outerField?: string, minimum?: typeof query): Clause | undefined => {
    const name = node.field ?? outerField;
    let clause: Clause | undefined;
    if (node.kind === 'group') {
      const parts: Record<Occurrence, Clause[]> = { must: [], should: [], mustNot: [] };
      for (const { occurrence, node: inner } of node.clauses)
        parts[occurrence].push(...[compile(inner, name) ?? []].flat());
      const isEmpty = Object.values(parts).every(({ length }) => length === 0);
      clause = isEmpty
        ? undefined
        : combine({ ...parts, minimum: node.clauses.length > 1 ? minimumOf(minimum, parts.should.length) : 0 });
    } else if (name === '_exists_' && 'text' in node) {
      clause = existsClause(query.holding(node.text), context);
    } else if (node.kind === 'word' && node.written === '*' && (name ?? defaults.value) === '*') {
      clause = unscored(TRUE);
    } else if (node.kind === 'word' && node.written === '*' && name) {
      clause = existsClause(query.holding(name), context);
    } else {
      const fields = readFields(name === undefined ? defaults : query.holding(name), context, isLenient);
      clause = inFields(fields, tieBreaker, query, context, (field) => inField(node, field));
    }
    return clause && boosted(clause, node.boost ?? 1);
  };
  const tree = new QueryParser(query, operator?.choice(['and', 'or']) === 'and', context.clauses).parse();
  return finished(compile(tree, undefined, members.minimum_should_match) ?? NOTHING, members, context);
};
