/** A weighed query's rows and scores in one segment. Each clause gives a sorted list, and lists are merged in pairs. */

import { assert, type Workspace } from '@ordinaldb/runtime';
import { findPhrase } from './phrases.ts';
import { firstHits, type Hits, newHits, type SegmentText } from './segment-text.ts';
import type { Phrase, TermSet, TextQuery } from './text-query.ts';

/** Hits, with how many clauses each row has matched. */
interface Tally extends Hits {
  readonly counts?: Int32Array;
}

/** What BM25 needs beside a query's weights. */
export interface Norms {
  readonly meanLength: number;
  readonly ignoresLength?: boolean;
}

export class Evaluation {
  readonly #text: SegmentText;
  readonly #space: Workspace;
  readonly #norms: Norms;

  constructor(text: SegmentText, norms: Norms) {
    this.#text = text;
    this.#space = text.space;
    this.#norms = norms;
  }

  /** Rows that are not `among` some may be left out. */
  hitsOf(query: TextQuery, among?: Int32Array): Hits {
    this.#space.checkStop();
    switch (query.kind) {
      case 'word':
      case 'phrase':
        return this.#score(this.#frequencies(query, among), query.weight);
      case 'any': {
        const hits = this.#anyTerm(query.terms);
        hits.scores.fill(query.weight);
        return hits;
      }
      case 'combination': {
        const { clauses, minimum, sharedWeight } = query;
        if (sharedWeight !== undefined) return this.#score(this.#frequencies(query, among), sharedWeight);
        if (clauses.length === 1 && minimum === 1) return this.hitsOf(clauses[0], among);
        const needed =
          minimum < clauses.length
            ? []
            : clauses.flatMap((each) => (each.kind === 'word' && !each.synonyms ? each.term : []));
        const rows = this.#rowsOfRarest(needed, among);
        return this.#atLeast(
          minimum,
          clauses.map((clause) => () => this.hitsOf(clause, rows)),
        );
      }
      default:
        assert(false, 'a query is weighed before it is run');
    }
  }

  /** How often each row has a word, a phrase, or any of several. */
  #frequencies(query: TextQuery, among: Int32Array | undefined): Hits {
    if (query.kind === 'phrase') return this.#phrase(query, among);
    if (query.kind === 'combination')
      return this.#atLeast(
        1,
        query.clauses.map((clause) => () => this.#frequencies(clause, among)),
      );
    assert(query.kind === 'word', 'a reading is words or a phrase');
    if (!query.synonyms) return this.#postings(query.term, among);
    return this.#atLeast(
      1,
      [query.term, ...query.synonyms].map((term) => () => this.#postings(term, among)),
    );
  }

  #postings(term: string, among: Int32Array | undefined): Hits {
    if (among?.length === 0) return newHits(this.#space, 0);
    return this.#keep(this.#text.postingsOf(this.#text.ordinalOf(term)), among);
  }

  #keep(hits: Hits, among: Int32Array | undefined): Hits {
    if (!among) return hits;
    const { rows, scores } = hits;
    return firstHits(
      hits,
      this.#space.kernels.keepAmong(rows.byteOffset, scores.byteOffset, rows.length, among.byteOffset, among.length),
    );
  }

  /** Of some terms that a match must all have. The others are then scored and merged for these rows alone. */
  #rowsOfRarest(terms: readonly string[], among: Int32Array | undefined): Int32Array | undefined {
    if (terms.length === 0) return among;
    const counts = terms.map((term) => this.#text.rowCountOf(this.#text.ordinalOf(term)));
    return this.#postings(terms[counts.indexOf(Math.min(...counts))], among).rows;
  }

  /** Turns frequencies into scores. */
  #score(hits: Hits, weight: number): Hits {
    const { rows, scores } = hits;
    if (rows.length === 0) return hits;
    const { meanLength, ignoresLength } = this.#norms;
    const lengths = ignoresLength ? 0 : this.#text.lengthsOf(rows).byteOffset;
    this.#space.kernels.scoreFrequencies(scores.byteOffset, lengths, rows.length, weight, meanLength);
    return hits;
  }

  #anyTerm(terms: TermSet): Hits {
    const [text, space] = [this.#text, this.#space];
    const ordinals: number[] = [];
    text.forEachTerm(terms, (ordinal) => ordinals.push(ordinal));
    if (ordinals.length <= 1) return text.postingsOf(ordinals[0] ?? 0);
    const wordCount = 2 * Math.ceil(text.rowCount / 64);
    const words = new Int32Array(space.heap.buffer, space.zeroed(wordCount * 4), wordCount);
    for (const ordinal of ordinals) {
      this.#space.checkStop();
      space.scope(() => {
        const { rows } = text.postingsOf(ordinal);
        for (let index = 0; index < rows.length; index++) words[rows[index] >>> 5] |= 1 << rows[index];
      });
    }
    const hits = newHits(space, space.kernels.countBitmap(words.byteOffset, wordCount * 32));
    space.kernels.bitmapToSelection(words.byteOffset, wordCount * 32, hits.rows.byteOffset);
    return hits;
  }

  /** Rows that have every word are read for their positions. A match that is off by `n` moves counts 1 / (1 + n). */
  #phrase(phrase: Phrase, among: Int32Array | undefined): Hits {
    const text = this.#text;
    const { slots } = phrase;
    const rows = this.#rowsOfRarest(
      slots.flatMap(({ terms }) => (terms.length === 1 ? terms : [])),
      among,
    );
    const hits = this.#atLeast(
      slots.length,
      slots.map(
        ({ terms }) =>
          () =>
            this.#keep(this.#anyTerm({ among: terms }), rows),
      ),
    );
    if (hits.rows.length === 0) return hits;
    const positions = slots.map((): number[] => []);
    const wanted = new Map<number, number[][]>();
    const isWanted = new Uint8Array(1024);
    for (const [slot, { terms }] of slots.entries()) {
      for (const ordinal of terms.map((term) => text.ordinalOf(term)).filter(Boolean)) {
        wanted.set(ordinal, [...(wanted.get(ordinal) ?? []), positions[slot]]);
        isWanted[ordinal & 1023] = 1;
      }
    }
    let count = 0;
    text.forEachToken(
      hits.rows,
      (ordinal, position) => {
        if (isWanted[ordinal & 1023]) for (const list of wanted.get(ordinal) ?? []) list.push(position);
      },
      (index) => {
        this.#space.checkStop();
        let frequency = 0;
        findPhrase(phrase, positions, (_, moves) => {
          frequency += 1 / (1 + moves);
        });
        for (const list of positions) list.length = 0;
        if (frequency === 0) return;
        hits.rows[count] = hits.rows[index];
        hits.scores[count++] = frequency;
      },
    );
    return firstHits(hits, count);
  }

  #atLeast(minimum: number, clauses: readonly (() => Hits)[]): Hits {
    if (clauses.length < minimum) return newHits(this.#space, 0);
    const tally = (first: number, end: number): Tally => {
      if (end - first === 1) return clauses[first]();
      const middle = (first + end) >>> 1;
      // A row needs this many of these clauses, even if it has all the others.
      const needed = minimum - (clauses.length - (end - first));
      const left = tally(first, middle);
      return left.rows.length === 0 && needed > end - middle
        ? left
        : merge(this.#space, left, tally(middle, end), needed);
    };
    const { rows, scores } = tally(0, clauses.length);
    return { rows, scores };
  }
}

/** The rows of both that have matched at least `needed` clauses between them. Frees the two. */
function merge(space: Workspace, left: Tally, right: Tally, needed: number): Tally {
  const [leftCount, rightCount] = [left.rows.length, right.rows.length];
  const hits = newHits(space, leftCount + rightCount);
  const counts = new Int32Array(space.heap.buffer, space.allocate(hits.rows.byteLength), hits.rows.length);
  let length = 0;
  for (let inLeft = 0, inRight = 0; inLeft < leftCount || inRight < rightCount; ) {
    const leftRow = inLeft < leftCount ? left.rows[inLeft] : 0x7fffffff;
    const rightRow = inRight < rightCount ? right.rows[inRight] : 0x7fffffff;
    let [score, count] = [0, 0];
    if (leftRow <= rightRow) {
      count += left.counts ? left.counts[inLeft] : 1;
      score += left.scores[inLeft++];
    }
    if (rightRow <= leftRow) {
      count += right.counts ? right.counts[inRight] : 1;
      score += right.scores[inRight++];
    }
    if (count < needed) continue;
    hits.rows[length] = Math.min(leftRow, rightRow);
    hits.scores[length] = score;
    counts[length++] = count;
  }
  for (const tally of [left, right]) for (const array of Object.values(tally)) space.free(array.byteOffset);
  return { ...firstHits(hits, length), counts };
}
