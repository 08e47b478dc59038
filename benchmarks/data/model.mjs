import { MAX_TERM_BYTES } from './terms.mjs';

const SIZE = 10;

function termOf({ spell }, rank) {
  const bytes = Buffer.alloc(MAX_TERM_BYTES);
  return bytes.toString('latin1', 0, spell(rank, bytes, 0));
}

/** The true top 10 of a generated column over a range of rows, counted without any engine. */
export class TopTerms {
  #column;
  #end;
  #counts;
  #top = [];

  /** The range starts at row `from`. No rank reaches `rankLimit`. */
  constructor(column, from, rankLimit) {
    this.#column = column;
    this.#end = from;
    this.#counts = new Uint32Array(rankLimit);
  }

  /** Extends the range to just before row `end`. Counts only grow, so only a term just counted can enter the top. */
  upTo(end) {
    const counts = this.#counts;
    const from = this.#end;
    for (; this.#end < end; this.#end++) counts[this.#column.valueAt(this.#end)]++;
    this.#keepBest(this.#top);
    for (let row = from; row < end; row++) {
      const rank = this.#column.valueAt(row);
      const last = this.#top[SIZE - 1];
      if (last && counts[rank] < counts[last.rank]) continue;
      this.#keepBest([...this.#top.filter((other) => other.rank !== rank), { rank, term: termOf(this.#column, rank) }]);
    }
    return this.#top.map(({ term, rank }) => [term, counts[rank]]);
  }

  #keepBest(candidates) {
    const counts = this.#counts;
    this.#top = candidates.sort((a, b) => counts[b.rank] - counts[a.rank] || (a.term < b.term ? -1 : 1)).slice(0, SIZE);
  }
}
