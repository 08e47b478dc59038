/** From the tokens of a query's text to what is asked of postings, and the same questions asked of one text's tokens. */

import { OrdinalError } from '@ordinaldb/runtime';
import type { Token } from '../analysis/token.ts';
import { type Path, stretchesOf } from '../analysis/token-graph.ts';
import { phraseTokens } from './phrases.ts';
import { type Phrase, type TextQuery, termTest } from './text-query.ts';

/** The readings of one phrase. Each is a pass over the postings of its words. */
const MOST_READINGS = 1024;

const anyOf = (clauses: readonly TextQuery[]): TextQuery =>
  clauses.length === 1 ? clauses[0] : { kind: 'combination', clauses, minimum: 1 };

/** Terms at one position count as one word. */
export const wordOf = ([term, ...synonyms]: readonly string[]): TextQuery => ({
  kind: 'word',
  term,
  weight: 1,
  ...(synonyms.length > 0 && { synonyms }),
});

function phraseOf(path: Path, options: Pick<Phrase, 'slop' | 'expansions'>): TextQuery {
  const slots = path.flatMap((terms, position) => (terms.length > 0 ? { terms, position } : []));
  if (slots.length !== 1) return { kind: 'phrase', slots, weight: 1, ...options };
  const { expansions } = options;
  if (!expansions) return wordOf(slots[0].terms);
  return anyOf(
    slots[0].terms.map((prefix) => ({ kind: 'expansion', terms: { prefix }, expansions, rarity: 'own', weight: 1 })),
  );
}

export interface WordOptions {
  /** The query of the terms at one position. */
  word?(terms: readonly string[], isLast: boolean): TextQuery;
  /** Whether a reading of several words must have them in order. It must by default. */
  readonly isOrdered?: boolean;
}

/** A query for each word of a text. A word with several readings matches by any of them. */
export function wordQueries(
  tokens: readonly Token[],
  { word = wordOf, isOrdered = true }: WordOptions = {},
): TextQuery[] {
  return stretchesOf(tokens).map(({ paths }, index, { length }) =>
    anyOf(
      paths.flatMap((path): TextQuery | TextQuery[] => {
        const isLast = index === length - 1;
        if (path.length === 1 && paths.length === 1) return word(path[0], isLast);
        // Beside a longer reading, each term scores by its own rarity, as in Lucene.
        if (path.length === 1) return path[0].map((term) => word([term], isLast));
        const clauses = path.filter((terms) => terms.length > 0).map(wordOf);
        return isOrdered ? phraseOf(path, { slop: 0 }) : { kind: 'combination', clauses, minimum: clauses.length };
      }),
    ),
  );
}

/** Matches any reading of a text as a phrase. As in OpenSearch, the readings score as one unless there is slop. */
export function phraseQuery(tokens: readonly Token[], options: Pick<Phrase, 'slop' | 'expansions'>): TextQuery {
  let readings: (readonly string[])[][] = [[]];
  for (const { gap, paths } of stretchesOf(tokens)) {
    if (readings.length * paths.length > MOST_READINGS) {
      throw new OrdinalError(
        'LIMIT_EXCEEDED',
        `With its synonyms or its pinyin, the phrase has more than the limit of ${MOST_READINGS} readings. Shorten it.`,
      );
    }
    const holes = Array.from({ length: gap }, (): string[] => []);
    if (paths.length === 1) for (const reading of readings) reading.push(...holes, ...paths[0]);
    else readings = readings.flatMap((reading) => paths.map((path) => [...reading, ...holes, ...path]));
  }
  const clauses = readings.map((reading) => phraseOf(reading, options));
  if (clauses.length === 1 || options.slop > 0) return anyOf(clauses);
  return { kind: 'combination', clauses, minimum: 1, sharedWeight: 1 };
}

/** Gives the tokens of a text that take part in a query, whether or not the text has enough of its clauses. */
export function tokenFinder(query: TextQuery): (tokens: readonly Token[]) => Token[] {
  if (query.kind === 'phrase') return (tokens) => phraseTokens(query, tokens);
  if (query.kind === 'combination') {
    const finders = query.clauses.map(tokenFinder);
    return (tokens) => finders.flatMap((find) => find(tokens));
  }
  const test = termTest(query.kind === 'word' ? { among: [query.term, ...(query.synonyms ?? [])] } : query.terms);
  return (tokens) => tokens.filter(({ term }) => test(term));
}

/** Whether a row matches, given the tokens of each of its texts. */
export function rowTest(query: TextQuery): (texts: readonly (readonly Token[])[]) => boolean {
  if (query.kind === 'combination') {
    const tests = query.clauses.map(rowTest);
    return (texts) => tests.filter((test) => test(texts)).length >= query.minimum;
  }
  const find = tokenFinder(query);
  return (texts) => texts.some((tokens) => find(tokens).length > 0);
}
