import type { Context } from '../request/context.ts';
import type { Json } from '../request/json.ts';
import { checkDepth, LIMITS } from '../request/limits.ts';
import { match, matchBoolPrefix, matchPhrase, matchPhrasePrefix } from '../text/match.ts';
import { multiMatch } from '../text/multi-match.ts';
import { queryString } from '../text/query-string.ts';
import { simpleQueryString } from '../text/simple-query-string.ts';
import { bool, boosting, constantScore, disMax, wrapper } from './bool.ts';
import { type Clause, NOTHING } from './clause.ts';
import { isUnsuited, perAnalysis, type QueryCompiler } from './compiler.ts';
import { exists } from './exists.ts';
import { distanceFeature, functionScore, scriptQuery, scriptScore } from './function-score.ts';
import { geoBoundingBox, geoDistance } from './geo.ts';
import { matchAll, matchNone } from './match-all.ts';
import { nested } from './nested.ts';
import { range } from './range.ts';
import { ids, term, terms, termsSet } from './term.ts';
import { fuzzy, prefix, regexp, wildcard } from './term-sets.ts';

const QUERIES = new Map<string, QueryCompiler>([
  ['bool', bool],
  ['boosting', boosting],
  ['constant_score', constantScore],
  ['dis_max', disMax],
  ['distance_feature', distanceFeature],
  ['exists', exists],
  ['function_score', functionScore],
  ['fuzzy', fuzzy],
  ['geo_bounding_box', geoBoundingBox],
  ['geo_distance', geoDistance],
  ['ids', ids],
  ['match', match],
  ['match_all', matchAll],
  ['match_bool_prefix', matchBoolPrefix],
  ['match_none', matchNone],
  ['match_phrase', matchPhrase],
  ['match_phrase_prefix', matchPhrasePrefix],
  ['multi_match', perAnalysis(multiMatch)],
  ['nested', nested],
  ['prefix', prefix],
  ['query_string', perAnalysis(queryString)],
  ['range', range],
  ['regexp', regexp],
  ['script', scriptQuery],
  ['script_score', scriptScore],
  ['simple_query_string', perAnalysis(simpleQueryString)],
  ['term', term],
  ['terms', terms],
  ['terms_set', termsSet],
  ['wildcard', wildcard],
  ['wrapper', wrapper],
]);

export function compileQuery(query: Json, context: Context, depth = 1): Clause {
  checkDepth(query, depth, LIMITS.queryDepth);
  context.clauses.take(query);
  const [kind, body] = query.only('query');
  const compile = QUERIES.get(kind);
  if (!compile) throw body.unknown('query', kind, [...QUERIES.keys()]);
  try {
    return compile(body, context, (inner, own = context) => compileQuery(inner, own, depth + 1));
  } catch (error) {
    // A pattern that no index has yet has no fields for a query to suit.
    if (context.tables.indices.length === 0 && isUnsuited(error)) return NOTHING;
    throw error;
  }
}
