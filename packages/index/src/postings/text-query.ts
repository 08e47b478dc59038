/** What can be asked of one column's tokens, as plain data. */

import { compareScalars } from '@ordinaldb/columns';
import { requireLater } from '@ordinaldb/runtime';

export type TextQuery = (Word | Phrase | AnyTerm | Expansion | Combination) & {
  /** Of a whole query: scores every row as if it had one word, as Lucene does without norms. */
  readonly ignoresLength?: boolean;
};

/** Scores by BM25. `weight` is the boost until the query is weighed, and then the boost times the term's idf. */
export interface Word {
  readonly kind: 'word';
  readonly term: string;
  /** Terms that count as this one: their frequencies add up, and they have the idf of the commonest. */
  readonly synonyms?: readonly string[];
  readonly weight: number;
}

/** Matches where each slot has one of its terms at its position, give or take `slop` moves in all. */
export interface Phrase {
  readonly kind: 'phrase';
  readonly slots: readonly { readonly terms: readonly string[]; readonly position: number }[];
  readonly slop: number;
  readonly weight: number;
  /** Makes the last slot a prefix, of up to so many terms. */
  readonly expansions?: number;
}

/** Matches any term of a set, and scores `weight`. */
export interface AnyTerm {
  readonly kind: 'any';
  readonly terms: TermSet;
  readonly weight: number;
}

/** Stands for the first `expansions` terms of a set, or the nearest of one that has `near`. Each scores as a word. */
export interface Expansion {
  readonly kind: 'expansion';
  readonly terms: TermSet;
  readonly expansions: number;
  /** Whose idf a term has. Sharing that of the commonest keeps a rare misspelling from winning. */
  readonly rarity: 'own' | 'shared' | 'none';
  readonly weight: number;
}

/** Matches where at least `minimum` clauses do, which is 1 or more, and adds their scores. */
export interface Combination {
  readonly kind: 'combination';
  readonly clauses: readonly TextQuery[];
  readonly minimum: number;
  /**
   * Makes the clauses readings of one phrase, which score as Lucene's span query does: their frequencies add up, and the
   * weight is multiplied by the sum of the idfs of all their terms.
   */
  readonly sharedWeight?: number;
}

/** The terms that meet all the conditions given. */
export interface TermSet {
  readonly among?: readonly string[];
  readonly prefix?: string;
  readonly least?: { readonly term: string; readonly isIncluded: boolean };
  readonly greatest?: { readonly term: string; readonly isIncluded: boolean };
  /** In RE2's syntax, of the whole term. */
  readonly pattern?: string;
  /** A text that the pattern is known to need somewhere, which is quicker to look for. */
  readonly infix?: string;
  readonly near?: { readonly term: string; readonly edits: number; readonly swaps: boolean };
}

const re2js = requireLater<typeof import('re2js')>('re2js');

/** Segments share most of their terms, so up to this many verdicts of a pattern are kept for the next. */
const MOST_VERDICTS = 2 ** 18;
const patternTests = new WeakMap<TermSet, (term: string) => boolean>();

function patternTest(set: TermSet, pattern: string): (term: string) => boolean {
  const known = patternTests.get(set);
  if (known) return known;
  const re2 = re2js().RE2JS;
  const expression = re2.compile(pattern, re2.DOTALL);
  const verdicts = new Map<string, boolean>();
  const test = (term: string): boolean => {
    const verdict = verdicts.get(term) ?? expression.matches(term);
    if (verdicts.size < MOST_VERDICTS) verdicts.set(term, verdict);
    return verdict;
  };
  patternTests.set(set, test);
  return test;
}

export function termTest(set: TermSet): (term: string) => boolean {
  const { among, prefix = '', least, greatest, pattern, near } = set;
  const listed = among && new Set(among);
  const fits = pattern === undefined ? undefined : patternTest(set, pattern);
  return (term) =>
    term.startsWith(prefix) &&
    (!listed || listed.has(term)) &&
    (!least || compareScalars(term, least.term) >= Number(!least.isIncluded)) &&
    (!greatest || compareScalars(greatest.term, term) >= Number(!greatest.isIncluded)) &&
    (!fits || fits(term)) &&
    (!near || editDistance(term, near) <= near.edits);
}

/** In code points. Any distance above `edits` may come out as another such. */
export function editDistance(text: string, { term, edits, swaps }: NonNullable<TermSet['near']>): number {
  if (Math.abs(text.length - term.length) > 2 * edits) return edits + 1;
  const [left, right] = [[...text], [...term]];
  let older: number[] = [];
  let previous = [0, ...right.map((_, index) => index + 1)];
  for (const [row, char] of left.entries()) {
    const current = [row + 1];
    for (const [column, other] of right.entries()) {
      const isSwap = swaps && char === right[column - 1] && other === left[row - 1];
      const changed = Math.min(previous[column] + Number(char !== other), isSwap ? older[column - 1] + 1 : Infinity);
      current.push(Math.min(changed, previous[column + 1] + 1, current[column] + 1));
    }
    if (Math.min(...current) > edits) return edits + 1;
    [older, previous] = [previous, current];
  }
  return previous[right.length];
}
