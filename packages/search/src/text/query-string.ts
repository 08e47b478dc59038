import { TRUE } from '@ordinaldb/exec';
import { type DateNotation, dateNotation } from '../dates/notation.ts';
import type { Field } from '../fields/field.ts';
import { combine, minimumOf } from '../queries/bool.ts';
import { type Bound, boosted, type Clause, NOTHING, unscored } from '../queries/clause.ts';
import { COMMON_KEYS, finished, type QueryCompiler } from '../queries/compiler.ts';
import { existsClause, hasValue } from '../queries/exists.ts';
import { translatePattern, translateWildcard } from '../queries/pattern.ts';
import { rangeClause } from '../queries/range.ts';
import { patternClause } from '../queries/term-sets.ts';
import type { Json } from '../request/json.ts';
import { LIMITS } from '../request/limits.ts';
import { fuzzyClause, type MatchOptions, matchClause, prefixClause, unanalyzed } from './match.ts';
import { acrossFields, inFields, quotedIn, readFields, TYPES, type WeightedField } from './multi-match.ts';
import { type Group, type Leaf, type Node, type Occurrence, QueryParser } from './query-syntax.ts';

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
  'quote_analyzer',
  'quote_field_suffix',
  'fuzzy_rewrite',
  'max_determinized_states',
  'enable_position_increments',
  'escape',
] as const;

export const queryString: QueryCompiler = (body, context) => {
  const members = body.members([...KEYS, ...COMMON_KEYS]);
  const query = body.required('query', members.query);
  if (query.text().length > LIMITS.queryLength) {
    throw query.refuse(`the query is longer than the limit of ${LIMITS.queryLength} characters.`, 'LIMIT_EXCEEDED');
  }
  const operator = members.default_operator;
  const isLenient = members.lenient?.boolean();
  const type =
    members.type?.choice(['best_fields', 'most_fields', 'cross_fields', 'phrase', 'phrase_prefix', 'bool_prefix']) ??
    'best_fields';
  const tieBreaker = members.tie_breaker?.number(0) ?? TYPES[type][1];
  const allowsLeading = members.allow_leading_wildcard?.boolean() ?? true;
  const defaults = members.fields ?? members.default_field;
  if (members.fields && members.default_field && members.fields.oneOrMany(LIMITS.listedFields).length > 0)
    throw body.as('search_phase_execution_exception').refuse('give "fields" or "default_field", not both.');
  if (members.enable_position_increments?.boolean() === false)
    throw members.enable_position_increments.refuse('only true is supported.', 'UNSUPPORTED');
  members.max_determinized_states?.integer(0);
  const shared: MatchOptions = {
    analyzer: members.analyzer,
    operator,
    auto_generate_synonyms_phrase_query: members.auto_generate_synonyms_phrase_query,
  };
  const optionsOf = (field: Field): MatchOptions => ({ ...shared, dates: dateNotation(context.now, field, members) });

  const inField = (leaf: Leaf, field: Field, minimum: Json | undefined): Clause | undefined => {
    const options = optionsOf(field);
    if (leaf.kind === 'range') {
      const bounds = leaf.bounds.map(([bound, text]): [Bound, Json] => [
        bound,
        field.type.name === 'text' ? unanalyzed(field, query.holding(text), options) : query.holding(text),
      ]);
      return rangeClause(field, bounds, options.dates as DateNotation, context);
    }
    const text = query.holding(leaf.text);
    const hasWords = field.words !== undefined;
    if (leaf.kind === 'regexp') {
      const isFolded = unanalyzed(field, query.holding('A'), options).value === 'a';
      return patternClause(field, query, 'a regexp', { pattern: translatePattern(text, isFolded) }, context, hasWords);
    }
    if (leaf.kind === 'phrase') {
      const slop = leaf.slop ? query.holding(leaf.slop) : members.phrase_slop;
      return matchClause(
        'phrase',
        field,
        text,
        { ...options, analyzer: members.quote_analyzer ?? members.analyzer, slop },
        context,
      );
    }
    const wildcards = leaf.kind === 'word' ? leaf.written.replace(/\\./gs, '_') : '';
    if (wildcards === '*') return unscored(hasValue(field));
    if (/^[^*?]+\*$/.test(wildcards))
      return prefixClause(
        field,
        query.holding(leaf.text.slice(0, -1)),
        members.analyze_wildcard?.boolean(),
        options,
        context,
      );
    if (leaf.kind === 'word' && /[*?]/.test(wildcards)) {
      if (!allowsLeading && /^[*?]/.test(wildcards))
        throw query.as('search_phase_execution_exception').refuse('a word may not start with a wildcard.');
      const terms = translateWildcard(unanalyzed(field, query.holding(leaf.written), options));
      return patternClause(field, query, 'a wildcard', terms, context, hasWords);
    }
    if (leaf.kind === 'word' && leaf.fuzziness !== undefined) {
      const fuzzy = {
        fuzziness: leaf.fuzziness ? query.holding(leaf.fuzziness) : members.fuzziness,
        prefix_length: members.fuzzy_prefix_length,
        max_expansions: members.fuzzy_max_expansions,
        fuzzy_transpositions: members.fuzzy_transpositions,
        fuzzy_rewrite: members.fuzzy_rewrite,
      };
      return fuzzyClause(field, text, { ...options, ...fuzzy }, context);
    }
    return matchClause(
      TYPES[type][0],
      field,
      text,
      { ...options, minimum_should_match: minimum, slop: members.phrase_slop },
      context,
    );
  };

  const fieldsOf = (name: string | undefined): WeightedField[] =>
    readFields(name === undefined ? defaults : query.holding(name), body, context, isLenient);
  /** Whether the fields are the variants of one, in which words that follow each other are clauses of their group. */
  const isOne = (fields: readonly WeightedField[]): boolean =>
    fields.every(({ field }) => field.name === fields[0].field.name);

  // A word that has no tokens drops out, and so does a group of only those.
  const group = ({ clauses }: Group, name: string | undefined, minimum: Json | undefined): Clause | undefined => {
    if (clauses.length === 1 && !clauses[0].hasModifier) return compile(clauses[0].node, name, minimum);
    const kept: { occurrence: Occurrence; readonly clause: Clause }[] = [];
    for (const { occurrence, makesPrevious, node } of clauses) {
      const previous = kept.at(-1);
      if (makesPrevious && previous && previous.occurrence !== 'mustNot') previous.occurrence = makesPrevious;
      const fields = minimum && node.kind === 'words' ? fieldsOf(name) : [];
      const isSplit = node.kind === 'words' && fields.length > 0 && isOne(fields) && fields[0].field.words;
      const nodes = isSplit ? node.text.split(' ').map((text): Node => ({ kind: 'words', text })) : [node];
      for (const clause of nodes.flatMap((each) => compile(each, name) ?? [])) kept.push({ occurrence, clause });
    }
    if (kept.length === 0) return undefined;
    const parts: Record<Occurrence, Clause[]> = { must: [], should: [], mustNot: [] };
    for (const { occurrence, clause } of kept) parts[occurrence].push(clause);
    const needed = minimumOf(minimum, parts.should.length);
    return needed > parts.should.length ? NOTHING : combine({ ...parts, minimum: needed });
  };
  const compile = (node: Node, outerField?: string, minimum?: Json): Clause | undefined => {
    const name = node.field ?? outerField;
    const isStar = node.kind === 'word' && node.written === '*';
    let clause: Clause | undefined;
    if (node.kind === 'group') clause = group(node, name, node.boost === undefined ? minimum : undefined);
    else if (name === '_exists_' && 'text' in node) clause = existsClause(query.holding(node.text), context);
    else if (isStar && (name ?? defaults?.value ?? '*') === '*') clause = unscored(TRUE);
    else if (isStar && name) clause = existsClause(query.holding(name), context);
    else if (
      type === 'cross_fields' &&
      (node.kind === 'words' || (node.kind === 'word' && !/[*?]/.test(node.written) && node.fuzziness === undefined))
    )
      clause = acrossFields(
        fieldsOf(name),
        tieBreaker,
        query.holding(node.text),
        { ...shared, minimum_should_match: minimum },
        context,
      );
    else {
      const fields =
        node.kind === 'phrase' ? quotedIn(fieldsOf(name), members.quote_field_suffix, context) : fieldsOf(name);
      const own = isOne(fields) && node.boost === undefined ? minimum : undefined;
      clause = inFields(fields, tieBreaker, query, context, (field) => inField(node, field, own));
    }
    return clause && boosted(clause, node.boost ?? 1);
  };
  const tree = new QueryParser(
    members.escape?.boolean() ? query.holding(query.text().replace(/[-\\+!():^[\]"{}~*?|&/]/g, '\\$&')) : query,
    operator?.choice(['and', 'or']) === 'and',
    context.clauses,
  ).parse();
  return finished(compile(tree, undefined, members.minimum_should_match) ?? NOTHING, members, context);
};
