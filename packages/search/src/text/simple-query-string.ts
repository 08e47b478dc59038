/**
 * `simple_query_string`, for what people type into a search box: nothing in it is an error.
 *
 *   + and    | or    -not    "phrase"~slop    prefix*    word~edits    ( )
 *
 * As in Lucene the operators have no precedence, and `-a` is the clause "any document without a".
 */

import { TRUE } from '@ordinaldb/exec';
import type { Field } from '../fields/field.ts';
import { combine, minimumOf } from '../queries/bool.ts';
import { type Clause, NOTHING, unscored } from '../queries/clause.ts';
import { COMMON_KEYS, finished, type QueryCompiler } from '../queries/compiler.ts';
import type { Json } from '../request/json.ts';
import { checkDepth, LIMITS } from '../request/limits.ts';
import { fuzzyClause, type MatchOptions, matchClause, prefixClause } from './match.ts';
import { inFields, quotedIn, readFields } from './multi-match.ts';

const KEYS = [
  'query',
  'fields',
  'default_operator',
  'analyzer',
  'flags',
  'lenient',
  'analyze_wildcard',
  'minimum_should_match',
  'quote_field_suffix',
  'auto_generate_synonyms_phrase_query',
  'fuzzy_prefix_length',
  'fuzzy_max_expansions',
  'fuzzy_transpositions',
] as const;

/** The characters that each flag makes special. */
const FLAGS: Readonly<Record<string, string>> = {
  and: '+',
  or: '|',
  not: '-',
  prefix: '*',
  phrase: '"',
  precedence: '()',
  escape: '\\',
  whitespace: ' \t\n\r',
  fuzzy: '~',
  near: '≈',
  slop: '≈',
  none: '',
};

interface Leaves {
  word(text: string): Clause | undefined;
  prefix(text: string): Clause | undefined;
  fuzzy(text: string, edits: number): Clause | undefined;
  phrase(text: string, slop: number): Clause | undefined;
}

/** The clauses that the last run of one operator joins. */
interface Run {
  readonly isAnd: boolean;
  readonly clauses: Clause[];
  /** Whether it is one negated clause, which counts as an optional one. */
  isNegation?: boolean;
}

const joined = ({ isAnd, clauses, isNegation }: Run, minimum?: Json): Clause | undefined =>
  clauses.length <= 1 && !isNegation
    ? clauses[0]
    : combine(
        isAnd && !isNegation
          ? { must: clauses, minimum: minimumOf(minimum, 0) }
          : { should: clauses, minimum: minimumOf(minimum, clauses.length) },
      );

function parse(text: string, special: string, isAndUsual: boolean, leaves: Leaves, place: Json, depth = 1): Run {
  checkDepth(place, depth, LIMITS.queryDepth);
  let run: Run = { isAnd: isAndUsual, clauses: [] };
  let [at, negations] = [0, 0];
  let operator: string | undefined;
  const sees = (chars: string): boolean => at < text.length && chars.includes(text[at]) && special.includes(text[at]);
  const add = (given: Clause | undefined): void => {
    if (!given) return;
    const clause = negations % 2 === 0 ? given : combine({ should: [unscored(TRUE)], mustNot: [given] });
    const isAnd = operator ? operator === '+' : isAndUsual;
    run = isAnd === run.isAnd ? run : { isAnd, clauses: [joined(run) ?? []].flat() };
    run.isNegation = run.clauses.push(clause) === 1 && negations % 2 === 1;
    operator = undefined;
  };
  /** Reads up to one of the `ends`, and tells whether the last character was a bare `*`. */
  const read = (ends: string): [text: string, isPrefix: boolean] => {
    let [found, isPrefix] = ['', false];
    while (at < text.length && !sees(ends)) {
      isPrefix = sees('*') && found !== '';
      if (sees('\\')) at++;
      found += text[at++] ?? '';
    }
    return [found, isPrefix];
  };
  const ENDS = '"|+() \t\n\r';
  const amount = (): number => {
    at++;
    const [digits] = read(ENDS);
    return digits === '' ? 2 : /^\d+$/.test(digits) ? Number(digits) : 0;
  };

  while (at < text.length) {
    const start = at;
    if (sees('-')) {
      [at, negations] = [at + 1, negations + 1];
      continue;
    }
    if (sees('(')) {
      let open = 0;
      for (; at < text.length && (at === start || open > 0); at += sees('\\') ? 2 : 1)
        open += Number(sees('(')) - Number(sees(')'));
      if (open > 0) at = start + 1;
      else if (at === start + 2) operator = undefined;
      else add(joined(parse(text.slice(start + 1, at - 1), special, isAndUsual, leaves, place, depth + 1)));
    } else if (sees('"')) {
      at++;
      const [phrase] = read('"');
      if (at++ >= text.length) at = start + 1;
      else if (phrase === '') operator = undefined;
      else add(leaves.phrase(phrase, text[at] === '~' && special.includes('≈') ? amount() : 0));
    } else if (sees(ENDS)) {
      if (sees('+|') && run.clauses.length > 0) operator ??= text[at];
      at++;
    } else {
      const lead = sees('~') ? text[at++] : '';
      const [rest, isPrefix] = read(`${ENDS}~`);
      const [word, edits] = [lead + rest, sees('~') ? amount() : undefined];
      add(
        edits
          ? leaves.fuzzy(word, Math.min(edits, 2))
          : isPrefix && edits === undefined
            ? leaves.prefix(word.slice(0, -1))
            : leaves.word(word),
      );
    }
    negations = 0;
  }
  return run;
}

export const simpleQueryString: QueryCompiler = (body, context) => {
  const members = body.members([...KEYS, ...COMMON_KEYS]);
  const query = body.required('query', members.query);
  if (query.text().length > LIMITS.queryLength)
    throw query.refuse(`the query is longer than the limit of ${LIMITS.queryLength} characters.`, 'LIMIT_EXCEEDED');
  const flags = (members.flags?.text() ?? 'all')
    .split('|')
    .map((flag) => (members.flags ?? body).holding(flag === '-1' ? 'all' : flag));
  const special = flags
    .map((flag) => flag.choice(['all', ...Object.keys(FLAGS)]))
    .map((flag) => (flag === 'all' ? Object.values(FLAGS).join('') : FLAGS[flag]))
    .join('');
  const fields = readFields(members.fields, body, context, members.lenient?.boolean());
  const options: MatchOptions = {
    analyzer: members.analyzer,
    operator: members.default_operator,
    auto_generate_synonyms_phrase_query: members.auto_generate_synonyms_phrase_query,
    prefix_length: members.fuzzy_prefix_length,
    max_expansions: members.fuzzy_max_expansions,
    fuzzy_transpositions: members.fuzzy_transpositions,
  };
  let wordCount = 0;
  const leaf = (text: string, compile: (field: Field, text: Json) => Clause | undefined, among = fields) => {
    context.clauses.take(query);
    wordCount++;
    return inFields(among, 1, query, context, (field) => compile(field, query.holding(text)));
  };
  const leaves: Leaves = {
    word: (word) => leaf(word, (field, text) => matchClause('words', field, text, options, context)),
    prefix: (word) =>
      leaf(word, (field, text) =>
        prefixClause(field, text, members.analyze_wildcard?.boolean(), { ...options, operator: undefined }, context),
      ),
    fuzzy: (word, edits) =>
      leaf(word, (field, text) => fuzzyClause(field, text, { ...options, fuzziness: query.holding(edits) }, context)),
    phrase: (words, slop) =>
      leaf(
        words,
        (field, text) => matchClause('phrase', field, text, { ...options, slop: query.holding(slop) }, context),
        quotedIn(fields, members.quote_field_suffix, context),
      ),
  };
  if (query.text().trim() === '*') return finished(unscored(TRUE), members, context);
  const isAndUsual = members.default_operator?.choice(['and', 'or']) === 'and';
  let run = parse(query.text(), special, isAndUsual, leaves, query);
  if (members.minimum_should_match && wordCount === 1 && !run.isNegation && fields.length === 1) {
    // The minimum of a lone word is of the tokens that it is cut into.
    const own = { ...options, minimum_should_match: members.minimum_should_match };
    const word = (text: string) => leaf(text, (field, json) => matchClause('words', field, json, own, context));
    run = parse(query.text(), special, isAndUsual, { ...leaves, word }, query);
  }
  return finished(joined(run, members.minimum_should_match) ?? NOTHING, members, context);
};
