import { and, call, caseOf, compare, constant, type Expression, FALSE, isTrue, not, or } from '@ordinaldb/exec';
import { INTEGER } from '@ordinaldb/storage';
import type { Json } from '../request/json.ts';
import { LIMITS } from '../request/limits.ts';
import { COMMON_KEYS, type QueryCompiler } from './clause.ts';

const KEYS = ['must', 'filter', 'should', 'must_not', 'minimum_should_match', 'adjust_pure_negative'] as const;

export const bool: QueryCompiler = (body, _context, inner) => {
  const members = body.members([...KEYS, ...COMMON_KEYS]);
  const clauses = (list: Json | undefined): Expression[] =>
    list && list.value !== null ? list.oneOrMany(LIMITS.clauses).map(inner) : [];
  const required = [...clauses(members.must), ...clauses(members.filter)];
  const optional = clauses(members.should);
  // A row without the field does not match, so it is not excluded.
  const excluded = clauses(members.must_not).map((clause) => not(isTrue(clause)));
  const minimum = members.minimum_should_match ? minimumOf(members.minimum_should_match, optional.length) : 0;
  const adjusts = members.adjust_pure_negative?.boolean() ?? true;

  if (required.length + optional.length === 0) return adjusts || excluded.length === 0 ? and(excluded) : FALSE;
  const needed = required.length === 0 ? Math.max(minimum, 1) : minimum;
  return and([...required, ...(needed > 0 ? [atLeast(needed, optional)] : []), ...excluded]);
};

function atLeast(count: number, clauses: readonly Expression[]): Expression {
  if (count > clauses.length) return FALSE;
  if (count === 1) return or(clauses);
  if (count === clauses.length) return and(clauses);
  return compare(countTrue(clauses), '>=', constant(count, INTEGER));
}

/** Adds in a balanced tree, which stays shallow for thousands of clauses. */
function countTrue(clauses: readonly Expression[]): Expression {
  if (clauses.length === 1) return caseOf([[clauses[0], constant(1, INTEGER)]], constant(0, INTEGER));
  const half = clauses.length >> 1;
  return call('add', [countTrue(clauses.slice(0, half)), countTrue(clauses.slice(half))]);
}

/** Reads `2`, `-1`, `75%`, `-25%`, or rules such as `3<90%`, which hold only above that many clauses. */
function minimumOf(json: Json, clauseCount: number): number {
  if (json.value === null) return 0;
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
