/** A weighed query's rows and scores in one segment. Each clause gives a sorted list, and lists are merged in pairs. */

import { assert, type Workspace } from '@ordinaldb/runtime';
import { findPhrase } from './phrases.ts';
import { firstHits, type Hits, newHits, type SegmentText } from './segment-text.ts';
import type { Phrase, TermSet, TextQuery } from './text-query.ts';

const K1 = 1.2;
const B = 0.75;
const EXACT_LENGTHS = 24;
const TABLED_LENGTHS = 256;

/** A length as Lucene keeps it in a byte: past 24, with four significant bits. Scores then rank as they do there. */
function roundLength(length: number): number {
  const shift = Math.max(0, 28 - Math.clz32(length - EXACT_LENGTHS));
  return length < EXACT_LENGTHS ? length : EXACT_LENGTHS + (((length - EXACT_LENGTHS) >>> shift) << shift);
}

/** Hits, with how many clauses each row has matched. */
interface Tally extends Hits {
  readonly counts?: Int32Array;
}

/** BM25's term for a row's length. */
export class Norms {
  readonly tabled = new Float64Array(TABLED_LENGTHS);
  readonly #meanLength: number;
  readonly #ignoresLength: boolean;

  constructor(meanLength: number, ignoresLength = false) {
    this.#meanLength = meanLength;
    this.#ignoresLength = ignoresLength;
  }

  /** Tables it too, so 0 in the table stands for one that is still to be worked out. */
  of(length: number): number {
    const norm = K1 * (1 - B + (B * (this.#ignoresLength ? 1 : roundLength(length))) / this.#meanLength);
    if (length < TABLED_LENGTHS) this.tabled[length] = norm;
    return norm;
  }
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

  hitsOf(query: TextQuery): Hits {
    this.#space.checkStop();
    switch (query.kind) {
      case 'word': {
        const text = this.#text;
        if (!query.synonyms) return this.#score(text.postingsOf(text.ordinalOf(query.term)), query.weight);
        const lists = [query.term, ...query.synonyms].map((term) => () => text.postingsOf(text.ordinalOf(term)));
        return this.#score(this.#atLeast(1, lists), query.weight);
      }
      case 'phrase':
        return this.#score(this.#phrase(query), query.weight);
      case 'any': {
        const hits = this.#anyTerm(query.terms);
        hits.scores.fill(query.weight);
        return hits;
      }
      case 'combination':
        if (query.clauses.length === 1 && query.minimum === 1) return this.hitsOf(query.clauses[0]);
        return this.#atLeast(
          query.minimum,
          query.clauses.map((clause) => () => this.hitsOf(clause)),
        );
      default:
        assert(false, 'a query is weighed before it is run');
    }
  }

  /** Turns frequencies into scores. */
  #score(hits: Hits, weight: number): Hits {
    const { rows, scores } = hits;
    if (rows.length === 0) return hits;
    const lengths = this.#text.lengthsOf(rows);
    const norms = this.#norms;
    const { tabled } = norms;
    for (let index = 0; index < rows.length; index++) {
      const length = lengths[index];
      const frequency = scores[index];
      scores[index] =
        (weight * frequency) / (frequency + ((length < TABLED_LENGTHS && tabled[length]) || norms.of(length)));
    }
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
  #phrase(phrase: Phrase): Hits {
    const text = this.#text;
    const { slots } = phrase;
    const hits = this.#atLeast(
      slots.length,
      slots.map(
        ({ terms }) =>
          () =>
            this.#anyTerm({ among: terms }),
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
