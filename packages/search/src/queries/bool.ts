/** The queries that are made of others. */

import { INTEGER } from '@ordinaldb/columns';
import { and, call, caseOf, compare, constant, type Expression, FALSE, isTrue, not, or } from '@ordinaldb/exec';
import type { Json } from '../request/json.ts';
import { parseJson } from '../request/json-text.ts';
import { LIMITS } from '../request/limits.ts';
import { type Clause, NOTHING, scoreOf, unscored } from './clause.ts';
import { COMMON_KEYS, finished, type QueryCompiler } from './compiler.ts';

const KEYS = ['must', 'filter', 'should', 'must_not', 'minimum_should_match', 'adjust_pure_negative'] as const;

export interface Parts {
  readonly must?: readonly Clause[];
  readonly filter?: readonly Clause[];
  readonly should?: readonly Clause[];
  readonly mustNot?: readonly Clause[];
  readonly minimum?: number;
}

export const bool: QueryCompiler = (body, context, inner) => {
  const members = body.members([...KEYS, ...COMMON_KEYS]);
  const [must, filter, should, mustNot] = [members.must, members.filter, members.should, members.must_not].map(
    (list) => (list && list.value !== null ? list.oneOrMany(LIMITS.clauses).map((query) => inner(query)) : []),
  );
  const minimum = minimumOf(members.minimum_should_match, should.length);
  const isNegative = must.length + filter.length + should.length === 0 && mustNot.length > 0;
  const adjusts = members.adjust_pure_negative?.boolean() ?? true;
  return finished(
    isNegative && !adjusts ? NOTHING : combine({ must, filter, should, mustNot, minimum }),
    members,
    context,
  );
};

export function combine({ must = [], filter = [], should = [], mustNot = [], minimum = 0 }: Parts): Clause {
  const required = [...must, ...filter];
  // A row without the field does not match, so it is not excluded.
  const excluded = mustNot.map(({ test }) => not(isTrue(test)));
  if (required.length + should.length === 0)
    return { ...unscored(and(excluded)), score: scoreOf(Number(mustNot.length === 0)) };
  const needed = required.length === 0 ? Math.max(minimum, 1) : minimum;
  const tests = [...required.map(({ test }) => test), ...(needed > 0 ? [atLeast(needed, should)] : []), ...excluded];
  const scores = [
    ...must.map(({ score }) => score),
    ...should.map((clause) => (needed === should.length ? clause.score : orZero(clause))),
  ];
  return {
    test: and(tests),
    score: scores.length > 0 ? sum(scores) : scoreOf(0),
    marks: [...required, ...should].flatMap(({ marks }) => marks),
  };
}

/** Matches if any clause does. The best one gives the score, and the others add `tieBreaker` times theirs. */
export function best(clauses: readonly Clause[], tieBreaker: number): Clause {
  if (clauses.length === 0) return NOTHING;
  const any = combine({ should: clauses });
  if (clauses.length === 1 || tieBreaker === 1) return any;
  const highest = call('greatest', clauses.map(orZero));
  const shares = [
    call('multiply', [highest, scoreOf(1 - tieBreaker)]),
    call('multiply', [any.score, scoreOf(tieBreaker)]),
  ];
  return { ...any, score: tieBreaker === 0 ? highest : sum(shares) };
}

export const disMax: QueryCompiler = (body, context, inner) => {
  const members = body.members(['queries', 'tie_breaker', ...COMMON_KEYS]);
  const clauses = body
    .required('queries', members.queries)
    .oneOrMany(LIMITS.clauses)
    .map((query) => inner(query));
  return finished(best(clauses, members.tie_breaker?.number(0) ?? 0), members, context);
};

export const constantScore: QueryCompiler = (body, context, inner) => {
  const members = body.members(['filter', ...COMMON_KEYS]);
  const { test, marks } = inner(body.required('filter', members.filter));
  return finished(unscored(test, marks), members, context);
};

export const boosting: QueryCompiler = (body, context, inner) => {
  const members = body.members(['positive', 'negative', 'negative_boost', ...COMMON_KEYS]);
  const positive = inner(body.required('positive', members.positive));
  const { test } = inner(body.required('negative', members.negative));
  const factor = caseOf(
    [[test, scoreOf(body.required('negative_boost', members.negative_boost).number(0))]],
    scoreOf(1),
  );
  return finished({ ...positive, score: call('multiply', [positive.score, factor]) }, members, context);
};

/** A query as JSON in Base64, which is how the Java clients pass one on. */
export const wrapper: QueryCompiler = (body, _context, inner) => {
  const encoded = body.required('query', body.members(['query']).query);
  let query: unknown;
  try {
    query = parseJson(Buffer.from(encoded.string(), 'base64').toString());
  } catch {
    throw encoded.expected('a query as JSON in Base64');
  }
  return inner(encoded.holding(query));
};

const orZero = ({ test, score }: Clause): Expression => caseOf([[test, score]], scoreOf(0));

function atLeast(count: number, clauses: readonly Clause[]): Expression {
  const tests = clauses.map(({ test }) => test);
  if (count > tests.length) return FALSE;
  if (count === 1) return or(tests);
  if (count === tests.length) return and(tests);
  return compare(matchCount(clauses), '>=', constant(count, INTEGER));
}

/** How many of one or more clauses a row matches. */
export const matchCount = (clauses: readonly Clause[]): Expression =>
  sum(clauses.map(({ test }) => caseOf([[test, constant(1, INTEGER)]], constant(0, INTEGER))));

/** Adds in a balanced tree, which stays shallow for thousands of clauses. */
function sum(numbers: readonly Expression[]): Expression {
  const half = numbers.length >> 1;
  return half === 0 ? numbers[0] : call('add', [sum(numbers.slice(0, half)), sum(numbers.slice(half))]);
}

/** Reads `2`, `-1`, `75%`, `-25%`, or rules such as `3<90%`, which hold only above that many clauses. */
export function minimumOf(json: Json | undefined, clauseCount: number): number {
  if (!json || json.value === null) return 0;
  let minimum = clauseCount;
  const rules = json
    .text()
    .split('<')
    .map((part) => part.trim())
    .join('<')
    .split(/\s+/);
  for (const rule of rules) {
    const match = /^(?:(\d+)<)?(-?\d+)(%?)$/.exec(rule);
    if (!match || (rules.length > 1 && match[1] === undefined)) {
      throw json.expected('a count such as 2 or -1, a share such as "75%", or a rule such as "3<90%"');
    }
    const [, above = -1, amount, percent] = match;
    if (clauseCount <= Number(above)) break;
    const count = percent ? Math.trunc((clauseCount * Number(amount)) / 100) : Number(amount);
    minimum = Number(amount) < 0 ? clauseCount + count : count;
  }
  return minimum;
}
