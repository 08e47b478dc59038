import type { Context } from '../request/context.ts';
import type { Json } from '../request/json.ts';
import { checkDepth, LIMITS } from '../request/limits.ts';
import { match, matchBoolPrefix, matchPhrase, matchPhrasePrefix } from '../text/match.ts';
import { multiMatch } from '../text/multi-match.ts';
import { queryString } from '../text/query-string.ts';
import { bool, boosting, constantScore, disMax } from './bool.ts';
import type { Clause, QueryCompiler } from './clause.ts';
import { exists } from './exists.ts';
import { matchAll, matchNone } from './match-all.ts';
import { range } from './range.ts';
import { ids, term, terms } from './term.ts';
import { fuzzy, prefix, regexp, wildcard } from './term-sets.ts';

const QUERIES = new Map<string, QueryCompiler>([
  ['bool', bool],
  ['boosting', boosting],
  ['constant_score', constantScore],
  ['dis_max', disMax],
  ['exists', exists],
  ['fuzzy', fuzzy],
  ['ids', ids],
  ['match', match],
  ['match_all', matchAll],
  ['match_bool_prefix', matchBoolPrefix],
  ['match_none', matchNone],
  ['match_phrase', matchPhrase],
  ['match_phrase_prefix', matchPhrasePrefix],
  ['multi_match', multiMatch],
  ['prefix', prefix],
  ['query_string', queryString],
  ['range', range],
  ['regexp', regexp],
  ['term', term],
  ['terms', terms],
  ['wildcard', wildcard],
]);

export function compileQuery(query: Json, context: Context, depth = 1): Clause {
  checkDepth(query, depth, LIMITS.queryDepth);
  context.clauses.take(query);
  const [kind, body] = query.only('query');
  const compile = QUERIES.get(kind);
  if (!compile) throw body.unknown('query', kind, [...QUERIES.keys()]);
  return compile(body, context, (inner) => compileQuery(inner, context, depth + 1));
}
