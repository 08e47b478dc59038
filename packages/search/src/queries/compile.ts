import type { Expression } from '@ordinaldb/exec';
import type { Context } from '../request/context.ts';
import type { Json } from '../request/json.ts';
import { checkDepth, LIMITS } from '../request/limits.ts';
import { bool } from './bool.ts';
import type { QueryCompiler } from './clause.ts';
import { exists } from './exists.ts';
import { matchAll, matchNone } from './match-all.ts';
import { prefix } from './prefix.ts';
import { range } from './range.ts';
import { term } from './term.ts';
import { terms } from './terms.ts';

const QUERIES = new Map<string, QueryCompiler>([
  ['bool', bool],
  ['exists', exists],
  ['match_all', matchAll],
  ['match_none', matchNone],
  ['prefix', prefix],
  ['range', range],
  ['term', term],
  ['terms', terms],
]);

/** The predicate that is true of the rows that a query matches. */
export function compileQuery(query: Json, context: Context, depth = 1): Expression {
  checkDepth(query, depth, LIMITS.queryDepth);
  context.clauses.take(query);
  const [kind, body] = query.only('query');
  const compile = QUERIES.get(kind);
  if (!compile) throw body.unknown('query', kind, [...QUERIES.keys()]);
  return compile(body, context, (inner) => compileQuery(inner, context, depth + 1));
}
