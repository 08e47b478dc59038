/** BM25's part that depends on the whole table. As in Lucene, deleted rows count until their segment is merged. */

import { compareScalars } from '@ordinaldb/columns';
import type { SegmentText } from './segment-text.ts';
import { type Expansion, editDistance, type TermSet, type TextQuery } from './text-query.ts';

export interface Weighed {
  /** It has no `expansion` and no `expansions`. */
  readonly query: TextQuery;
  readonly meanLength: number;
  /** For each segment, about how many postings the query reads. */
  readonly costs: readonly number[];
}

/** Whether weighing a query passes over terms, rather than only finding some. */
export function readsTerms(query: TextQuery): boolean {
  if (query.kind === 'combination') return query.clauses.some(readsTerms);
  return query.kind === 'expansion' || (query.kind === 'phrase' && query.expansions !== undefined);
}

/** Those of a weighed query's words and phrases. */
function termsIn(query: TextQuery): readonly string[] {
  if (query.kind === 'combination') return query.clauses.flatMap(termsIn);
  if (query.kind === 'phrase') return query.slots.flatMap(({ terms }) => terms);
  return query.kind === 'word' ? [query.term, ...(query.synonyms ?? [])] : [];
}

export const inverseFrequency = (rowCount: number, total: number): number =>
  Math.log(1 + (total - rowCount + 0.5) / (rowCount + 0.5));

export function weighQuery(segments: readonly SegmentText[], given: TextQuery): Weighed {
  const sumOf = (read: (segment: SegmentText, index: number) => number): number =>
    segments.reduce((sum, segment, index) => sum + segment.space.scope(() => read(segment, index)), 0);
  let [total, totalLength] = [0, 0];
  for (const segment of segments) {
    const { totals } = segment;
    total += totals.rowCount;
    totalLength += totals.total;
  }
  const costs = segments.map(() => 0);
  const rowCountOf = (term: string): number =>
    sumOf((segment, index) => {
      const count = segment.rowCountOf(segment.ordinalOf(term));
      costs[index] += count;
      return count;
    });
  const idfOfAll = (terms: readonly string[]): number =>
    terms.map(rowCountOf).reduce((sum, count) => sum + (count > 0 ? inverseFrequency(count, total) : 0), 0);
  const termsOf = (set: TermSet, most = Number.POSITIVE_INFINITY): string[] => {
    const found = new Set<string>();
    for (const segment of segments) {
      let count = 0;
      segment.forEachTerm(set, (_, term) => found.add(term) && ++count < most);
    }
    return [...found].sort(compareScalars).slice(0, most);
  };

  const expand = ({ terms, expansions, rarity, weight }: Expansion): TextQuery => {
    const { near } = terms;
    const likeness = (term: string): number =>
      near ? 1 - editDistance(term, near) / Math.min([...term].length, [...near.term].length) : 1;
    const chosen = termsOf(terms, near ? undefined : expansions)
      .sort((left, right) => likeness(right) - likeness(left))
      .slice(0, expansions);
    const counts = chosen.map(rowCountOf);
    const commonest = Math.max(0, ...counts);
    const clauses = chosen.map((term, index): TextQuery => {
      const own = weight * Math.max(0, likeness(term));
      if (rarity === 'none') return { kind: 'any', terms: { among: [term] }, weight: own };
      return {
        kind: 'word',
        term,
        weight: own * inverseFrequency(rarity === 'own' ? counts[index] : commonest, total),
      };
    });
    return { kind: 'combination', clauses, minimum: 1 };
  };

  const weigh = (query: TextQuery): TextQuery => {
    switch (query.kind) {
      case 'word': {
        const rowCount = Math.max(...[query.term, ...(query.synonyms ?? [])].map(rowCountOf));
        return { ...query, weight: query.weight * inverseFrequency(rowCount, total) };
      }
      case 'phrase': {
        const { expansions, ...phrase } = query;
        const slots = query.slots.map((slot, index) =>
          expansions && index === query.slots.length - 1
            ? { ...slot, terms: [...new Set(slot.terms.flatMap((prefix) => termsOf({ prefix }, expansions)))] }
            : slot,
        );
        return { ...phrase, slots, weight: query.weight * idfOfAll(slots.flatMap(({ terms }) => terms)) };
      }
      case 'any':
        for (const term of query.terms.among ?? []) rowCountOf(term);
        if (!query.terms.among) for (const [index, { reader }] of segments.entries()) costs[index] += reader.rowCount;
        return query;
      case 'expansion':
        return expand(query);
      case 'combination': {
        const weighed = { ...query, clauses: query.clauses.map(weigh) };
        if (query.sharedWeight === undefined) return weighed;
        return { ...weighed, sharedWeight: query.sharedWeight * idfOfAll([...new Set(termsIn(weighed))]) };
      }
    }
  };
  const meanLength = totalLength / Math.max(1, total);
  return { query: { ...weigh(given), ignoresLength: given.ignoresLength }, meanLength, costs };
}
